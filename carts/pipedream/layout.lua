-- Where things are on the screen, for the view and the pointer alike.

local boards = require "rules.board"

---@alias Box {x: integer, y: integer, width: integer, height: integer}

local layout = {
  WIDTH = 128,
  HEIGHT = 144,
  MIDDLE = 64,
  CELL = 12,
  BOARD = { x = 4, y = 36, width = 120, height = 84 },
  PAUSE = { x = 116, y = 0, width = 12, height = 11 },
  TITLE_MENU = { y = 84, width = 84 },
  ONLINE_MENU = { y = 104, width = 84 },
  PAGE_MENU = { y = 52, width = 96 },
  CARD_MENU = { y = 89, width = 72 },
  PICKER = { y = 15, width = 126, rowHeight = 19 },
  DIAL_Y = 54,
}

local HURRY = { x = 105, y = 12, width = 21, height = 18 }
local SMALL_HURRY = { x = 53, y = 0, width = 22, height = 11 }

---Two queues leave no room for the large one.
---@param round Round
---@return Box
function layout.hurryButton(round)
  return #round.plumbers > 1 and SMALL_HURRY or HURRY
end

---The top left pixel of a cell.
---@param x integer
---@param y integer
---@return integer x, integer y
function layout.corner(x, y)
  return layout.BOARD.x + (x - 1) * layout.CELL, layout.BOARD.y + (y - 1) * layout.CELL
end

---@param x integer
---@param y integer
---@return integer x, integer y
function layout.middle(x, y)
  local left, top = layout.corner(x, y)
  return left + layout.CELL // 2, top + layout.CELL // 2
end

---@param box Box
---@param at {x: number, y: number}
---@return boolean
function layout.holds(box, at)
  return at.x >= box.x and at.x < box.x + box.width and at.y >= box.y and at.y < box.y + box.height
end

---@param at {x: integer, y: integer} a pixel
---@return {x: integer, y: integer}? cell
function layout.cellAt(at)
  local x = (at.x - layout.BOARD.x) // layout.CELL + 1
  local y = (at.y - layout.BOARD.y) // layout.CELL + 1
  return boards.contains(x, y) and { x = x, y = y } or nil
end

return layout
