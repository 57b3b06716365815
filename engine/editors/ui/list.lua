-- Rows that scroll, of which one is the current one and any can be clicked.

local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

---@class List
---@field top integer rows scrolled out of view
---@field current integer? as it was last drawn
---@field hint string
---@field drawRow fun(row: Rect, item: any)
local List = {}
List.__index = List

---@param hint string
---@param drawRow fun(row: Rect, item: any)
---@return List
function List.new(hint, drawRow)
  return setmetatable({ top = 0, hint = hint, drawRow = drawRow }, List)
end

---It scrolls to the current row whenever that is another.
---@param room Rect
---@param items any[]
---@param current integer?
---@param choose fun(item: any)
function List:draw(room, items, current, choose)
  local rows = math.max(room.h // theme.LINE, 1)
  if current and current ~= self.current then
    self.top = math.clamp(self.top, current - rows, current - 1)
  end
  self.current = current
  widgets.scrollRows(room, self, rows, #items)
  for index = self.top + 1, math.min(self.top + rows, #items) do
    local row = room:cutTop(theme.LINE)
    local function press()
      choose(items[index])
    end
    if pointer.area(row, { hint = self.hint, press = press }) or index == current then
      widgets.fill(row, index == current and theme.COOL_DARK or theme.RAISED)
    end
    widgets.within(row, function()
      self.drawRow(row:inset(theme.GAP, 0), items[index])
    end)
  end
end

return List
