-- A frame around a sheet that may be too large for it. Its bars and the wheel scroll the sheet, and
-- it follows the part that is chosen.
local Rect = require "ui.rect"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

---@class Scroller
---@field x integer the pixels that are scrolled out of view
---@field y integer
---@field chosen Rect as it was last drawn
local Scroller = {}
Scroller.__index = Scroller

---@return Scroller
function Scroller.new()
  return setmetatable({ x = 0, y = 0, chosen = Rect.new(0, 0, 0, 0) }, Scroller)
end

---The part of a room in which a sheet shows, if it is not too wide.
---@param room Rect
---@return Rect
function Scroller.viewOf(room)
  return Rect.new(room.x, room.y, room.w - widgets.SCROLLBAR, room.h):inset(1)
end

---Draws all but the sheet itself.
---@param room Rect
---@param sheet Rect at (0, 0), in the screen's pixels like the next two
---@param chosen Rect
---@param step Rect how far a notch of the wheel scrolls
---@return Rect place of the whole sheet
---@return Rect seen the part of that which shows
function Scroller:draw(room, sheet, chosen, step)
  local bars = { y = room:cutRight(widgets.SCROLLBAR) }
  bars.x = room:cutBottom(sheet.w > room.w and widgets.SCROLLBAR or 0)
  local view = room:inset(1)
  for axis, size in pairs { x = "w", y = "h" } do
    local at, from = self[axis], chosen[axis]
    if not chosen:equals(self.chosen) and not pointer.dragging() then
      at = math.min(math.max(at, from + chosen[size] - view[size]), from)
    end
    self[axis] = math.clamp(at, 0, math.max(sheet[size] - view[size], 0))
    widgets.scrollbar(bars[axis], self[axis], view[size], sheet[size], function(to)
      self[axis] = to
    end)
  end
  self.chosen = chosen
  local place = sheet:moved(view.x - self.x, view.y - self.y)
  local seen = place:overlap(view)
  local function wheel(event)
    self.x = self.x + step.w * (event.shift and -event.y or event.x)
    self.y = self.y - step.h * (event.shift and 0 or event.y)
  end
  pointer.area(seen, { wheel = wheel })
  widgets.outline(seen:inset(-1), theme.RAISED)
  widgets.fill(seen, theme.INK)
  return place, seen
end

return Scroller
