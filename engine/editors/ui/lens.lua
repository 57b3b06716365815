-- The part of the window that holds code. Its pixels have a size of their own, which is the text size.

local Rect = require "ui.rect"
local pointer = require "ui.pointer"
local preferences = require "project.preferences"
local status = require "ui.status"
local theme = require "ui.theme"

local SIZES = { 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8 } -- the window's pixels to one of the font's
local LEAST_ROOMY = 1.5 -- the usual size, in a window that is enlarged at all

local lens = {}

-- Its place in SIZES.
local function sizeIndex()
  local scale = surface.scale()
  local wanted = tonumber(preferences.get("text-size"))
    or math.max(scale / 2, math.min(scale, LEAST_ROOMY))
  local index = 1
  while SIZES[index + 1] and SIZES[index + 1] <= wanted do
    index = index + 1
  end
  return index
end

---@param way integer 1 is larger, -1 smaller, and 0 lets it follow the window again
function lens.resize(way)
  local size = SIZES[math.clamp(sizeIndex() + way, 1, #SIZES)]
  preferences.set("text-size", way ~= 0 and tostring(size) or nil)
  status.say(("Text size %g"):format(SIZES[sizeIndex()]))
end

---Calls `draw` with the same room, measured in the lens's pixels. So are the areas that it lists,
---and their events. Only one lens can be drawn in a picture.
---@param room Rect
---@param draw fun(room: Rect, ratio: number) also gets the lens's pixels to one of the surface's
function lens.draw(room, draw)
  local size, x, y, w, h = SIZES[sizeIndex()], clip()
  local ratio = surface.scale() / size
  clip(x, y, w, h)
  surface.openLens(room.x, room.y, room.w, room.h, math.floor(2 * size))
  clear(theme.INK)
  pointer.enter { rect = room:inset(0), ratio = ratio }
  local ok, fault =
    pcall(draw, Rect.new(0, 0, math.ceil(room.w * ratio), math.ceil(room.h * ratio)), ratio)
  pointer.enter(nil)
  surface.closeLens()
  clip(x, y, w, h)
  if not ok then error(fault, 0) end
end

return lens
