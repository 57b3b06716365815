-- An image in small, on which a block of 8 x 8 cells is chosen.

local Rect = require "ui.rect"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local USUAL_WIDTH = 128

---@class Sheet
---@field block Rect in cells
---@field scrollX integer
---@field scrollY integer
---@field reveal boolean? scroll to the block
local Sheet = { CELL = 8 }
Sheet.__index = Sheet

---@return Sheet
function Sheet.new()
  return setmetatable({ block = Rect.new(0, 0, 1, 1), scrollX = 0, scrollY = 0 }, Sheet)
end

---Takes the column that a sheet stands in off the right of an editor's room.
---@param room Rect
---@param wanted integer the width to be left, without which the sheet is not doubled
---@return Rect
function Sheet.cutColumn(room, wanted)
  local zoom = room.w - wanted >= 2 * USUAL_WIDTH and 2 or 1
  local column = room:cutRight(zoom * USUAL_WIDTH + widgets.SCROLLBAR + 2 * theme.GAP + 2)
  widgets.fill(column, theme.PANEL)
  return column:inset(theme.GAP, 0)
end

---@param document ImageDocument
---@return Rect cells any at the edges may be partly outside
function Sheet.cellsOf(document)
  local bounds = document:bounds()
  return Rect.new(0, 0, -(-bounds.w // Sheet.CELL), -(-bounds.h // Sheet.CELL))
end

---The sprites in a row, as the game counts them.
---@param document ImageDocument
---@return integer
function Sheet.across(document)
  return math.max(document:bounds().w // Sheet.CELL, 1)
end

---Moves the block, as far as it stays on the image.
---@param document ImageDocument
---@param block Rect
function Sheet:choose(document, block)
  local cells = Sheet.cellsOf(document)
  block.x = math.max(math.min(block.x, cells.w - block.w), 0)
  block.y = math.max(math.min(block.y, cells.h - block.h), 0)
  self.reveal = self.reveal or block.x ~= self.block.x or block.y ~= self.block.y
  self.block = block
end

local function scroll(self, view, width, height, cell)
  local block = self.block
  if self.reveal then
    self.scrollX =
      math.min(math.max(self.scrollX, (block.x + block.w) * cell - view.w), block.x * cell)
    self.scrollY =
      math.min(math.max(self.scrollY, (block.y + block.h) * cell - view.h), block.y * cell)
  end
  self.scrollX = math.clamp(self.scrollX, 0, math.max(width - view.w, 0))
  self.scrollY = math.clamp(self.scrollY, 0, math.max(height - view.h, 0))
  self.reveal = false
end

local function areaOf(self, cells, cell, view, options)
  local function cellAt(x, y)
    return cells:clamp((x - view.x + self.scrollX) // cell, (y - view.y + self.scrollY) // cell)
  end
  local col, row = cellAt(pointer.x, pointer.y)
  local number = options.across and ("Sprite %d. "):format(row * options.across + col) or ""
  local area = { hint = number .. options.hint }
  function area.wheel(event)
    self.scrollX = self.scrollX + cell * (event.shift and -event.y or event.x)
    self.scrollY = self.scrollY - cell * (event.shift and 0 or event.y)
  end
  function area.press(event)
    local fromX, fromY = cellAt(event.x, event.y)
    local function move(x, y)
      options.choose(fromX, fromY, cellAt(x, y))
    end
    move(event.x, event.y)
    return { move = move }
  end
  return area
end

---@class SheetOptions
---@field hint string
---@field choose fun(fromX: integer, fromY: integer, toX: integer, toY: integer) as a drag goes on
---@field across integer? sprites in a row, if the image is the sprite sheet
---@field unmarked boolean? the block is not shown

---@param room Rect
---@param document ImageDocument
---@param options SheetOptions
function Sheet:draw(room, document, options)
  local zoom = math.max(room.w // USUAL_WIDTH, 1)
  local bounds, cell, bar = document:bounds(), zoom * Sheet.CELL, room:cutRight(widgets.SCROLLBAR)
  local width, height = bounds.w * zoom, bounds.h * zoom
  local under = room:cutBottom(width > room.w and widgets.SCROLLBAR or 0)
  local view = room:inset(1)
  scroll(self, view, width, height, cell)
  widgets.scrollbar(bar, self.scrollY, view.h, height, function(at)
    self.scrollY = at
  end)
  widgets.scrollbar(under, self.scrollX, view.w, width, function(at)
    self.scrollX = at
  end)

  local x, y = view.x - self.scrollX, view.y - self.scrollY
  local seen = Rect.new(x, y, width, height):overlap(view)
  widgets.outline(seen:inset(-1), theme.RAISED)
  widgets.fill(seen, theme.INK)
  pointer.area(seen, areaOf(self, Sheet.cellsOf(document), cell, view, options))
  widgets.within(seen, function()
    surface.image(document.content.cells, 0, 0, bounds.w, bounds.h, x, y, zoom)
  end)
  if options.unmarked then return end
  local block = self.block
  widgets.within(seen:inset(-2), function()
    local place = Rect.new(x + block.x * cell, y + block.y * cell, block.w * cell, block.h * cell)
    widgets.marker(place, theme.BRIGHT)
  end)
end

return Sheet
