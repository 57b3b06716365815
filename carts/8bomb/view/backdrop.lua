-- Draws what is behind the ground: the sky, and each layer's cave, which moves at half speed.

local layers = require "rules.layers"

local TILE = 128
local BLEND, BLEND_STEPS = 24, 3 -- one cave fades into the next over this many rows

local backdrop = {}

-- Fills screen rows `from` to `to` with a cave, as seen with the world's row `top` at row 0.
local function drawCave(layer, top, from, to)
  if from >= to then return end
  local picture, y = image("caves/" .. layer.id), -(top // 2 % TILE)
  clip(0, from, TILE, to - from)
  drawImage(picture, 0, y)
  drawImage(picture, 0, y + TILE)
end

---Fills `height` rows of the screen from `screenY`, and leaves the clip set to them.
---@param top integer the row of the world that is at `screenY`
---@param screenY integer
---@param height integer
---@param noSky? boolean leaves the rows above the surface as they are
function backdrop.draw(top, screenY, height, noSky)
  local origin, bottom = top - screenY, screenY + height
  clip(0, screenY, TILE, height)
  if top < layers.SURFACE and not noSky then
    local _, skyHeight = image("sky"):size()
    drawImage(image("sky"), 0, layers.SURFACE - skyHeight + math.max(top, 0) // 3 - origin)
  end
  local _, first = layers.at(top)
  local _, last = layers.at(top + height + BLEND)
  for number = first, last do
    local layer = layers.LIST[number]
    local border = layers.SURFACE + layer.depth - origin
    for step = 1, number > first and BLEND_STEPS or 0 do
      local from = border - BLEND + (step - 1) * BLEND // BLEND_STEPS
      dither(step / (BLEND_STEPS + 1))
      drawCave(layer, origin, math.max(from, screenY), math.min(border, bottom))
    end
    dither()
    drawCave(layer, origin, math.max(border, screenY), bottom)
  end
  clip(0, screenY, TILE, height)
end

return backdrop
