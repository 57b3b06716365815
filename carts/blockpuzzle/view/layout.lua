-- Where the wells are on the screen, and the way between pixels and cells.

local Board = require "rules.board"

local CELL = 10
local TOP = 24
local WIDTH, HEIGHT = Board.WIDTH * CELL, Board.ROWS * CELL
local LEFTS = { { 6 }, { 2, 66 } } -- by the number of seats

local Layout = {
  CELL = CELL,
  TOP = TOP,
  BOTTOM = TOP + HEIGHT,
  WIDTH = WIDTH,
  HEIGHT = HEIGHT,
  STRIP_Y = TOP + HEIGHT + 4, -- the buttons and gauges on the sea bed
  PANEL_X = 73, -- the readings beside a lone well
  PANEL_WIDTH = 51,
  PAUSE = { x = 116, y = 0, width = 12, height = 12 },
}

---The left edge of a seat's well.
---@param game Game
---@param seat integer
---@return integer
function Layout.left(game, seat)
  return LEFTS[#game.seats][seat]
end

---How far the next row is in, from 0 to 1.
---@param board Board
---@return number
function Layout.risen(board)
  return board.rise / board.rowTime
end

local function lift(board)
  return math.floor(Layout.risen(board) * CELL)
end

---A cell's top left corner: from the well's left edge, and from the top of the screen.
---@param board Board
---@param x number
---@param y number
---@return number x, number y
function Layout.corner(board, x, y)
  return (x - 1) * CELL, TOP + (y - Board.TOP) * CELL - lift(board)
end

---A seat's pointer as the rules take it; nil while it is up. The frame of its release still counts,
---as a quick flick may move and let go in one.
---@param game Game
---@param seat integer
---@return Grip?
function Layout.grip(game, seat)
  local at, board = game.seats[seat].pad.pointer, game.seats[seat].board
  if not (at.down or at.released) then return nil end
  local x = at.x - Layout.left(game, seat)
  local button = x >= 0 and x < WIDTH and "handle" or at.x >= Layout.PANEL_X and "hint" or nil
  return {
    x = 1 + x / CELL,
    y = Board.TOP + (at.y - TOP + lift(board)) / CELL,
    pressed = at.pressed,
    button = at.y >= Layout.BOTTOM + 2 and button or nil,
  }
end

return Layout
