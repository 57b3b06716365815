-- Outlined words take long to draw and seldom change, so they are painted once and kept as images.

local stills = {}

local LIFE = 30 -- frames; then all are dropped, so that an edit shows and unused ones go

local kept, since = {}, 0

---The image of a name. If there is none, `paint(...)` draws it, so call this with no clip or dither.
---@param name string must tell it from every other picture
---@param width integer
---@param height integer
---@param paint function
---@param ... any
---@return Image
function stills.get(name, width, height, paint, ...)
  if frame() - since >= LIFE then
    kept, since = {}, frame()
  end
  if not kept[name] then
    kept[name] = newImage(width, height)
    local cameraX, cameraY = camera()
    drawTo(kept[name])
    paint(...)
    drawTo()
    camera(cameraX, cameraY)
  end
  return kept[name]
end

return stills
