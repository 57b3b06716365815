-- Draws a part of an image at any zoom, at a cost that depends only on how much of it shows.

local Rect = require "ui.rect"
local frames = require "documents.frames"
local widgets = require "ui.widgets"

local picture = {}

local scratch = newRaster(0, 0)

---@param cells Raster
---@param part Rect
---@param x integer where the part's corner goes
---@param y integer
---@param zoom number a whole number, or one over that
---@param seen Rect is covered, with copies of the part if it is larger
function picture.draw(cells, part, x, y, zoom, seen)
  if seen:isEmpty() or part:isEmpty() then return end
  local scale, step = math.ceil(zoom), math.max(math.round(1 / zoom), 1)
  local col, row = (seen.x - x) // scale, (seen.y - y) // scale
  local cols, rows = (seen.w - 1) // scale + 2, (seen.h - 1) // scale + 2
  local width, height = scratch:size()
  if cols > width or rows > height then
    scratch = newRaster(math.max(cols, width), math.max(rows, height))
  end
  scratch:sample(cols, rows, cells, col * step, row * step, step, part:unpack())
  widgets.within(seen, function()
    surface.image(scratch, 0, 0, cols, rows, x + col * scale, y + row * scale, scale)
  end)
end

---Draws the part once, as far as it is in `view`.
---@param cells Raster
---@param part Rect
---@param x integer
---@param y integer
---@param zoom number
---@param view Rect
function picture.drawOnce(cells, part, x, y, zoom, view)
  local place = Rect.new(x, y, math.ceil(part.w * zoom), math.ceil(part.h * zoom))
  picture.draw(cells, part, x, y, zoom, place:overlap(view))
end

---The greatest zoom at which so many pixels fit.
---@param width integer
---@param height integer
---@param room Rect
---@return number
function picture.fittingZoom(width, height, room)
  local zoom = math.min(math.max(room.w, 1) / width, math.max(room.h, 1) / height)
  return zoom >= 1 and math.floor(zoom) or 1 / math.ceil(1 / zoom)
end

---Draws a frame in the middle of a room, as large as fits.
---@param cells Raster
---@param frame Frame
---@param room Rect
function picture.drawFrame(cells, frame, room)
  local zoom = picture.fittingZoom(frame.width, frame.height, room)
  local place = room:centered(math.ceil(frame.width * zoom), math.ceil(frame.height * zoom))
  local x, y = place.x + math.floor(frame.left * zoom), place.y + math.floor(frame.top * zoom)
  picture.drawOnce(cells, frames.rect(frame), x, y, zoom, room)
end

return picture
