-- The board's geometry and the pieces' numbers.
--
-- A square is an index into one flat array. Two spare rows and columns lie around the 9x10 points,
-- so a step is an addition, and a step off the board lands on `false`. Row 0 is Black's back rank
-- and column 0 is on Red's left. A piece is its kind times its side, and 0 is an empty point.
local board = {
  COLS = 9,
  ROWS = 10,
  STRIDE = 11,

  RED = 1,
  BLACK = -1,

  GENERAL = 1,
  ADVISOR = 2,
  ELEPHANT = 3,
  HORSE = 4,
  CHARIOT = 5,
  CANNON = 6,
  SOLDIER = 7,
}

local MARGIN = 2
local STRIDE = board.STRIDE

board.SIZE = (board.ROWS + 2 * MARGIN) * STRIDE

---@param col integer 0 to 8
---@param row integer 0 to 9
---@return integer
function board.square(col, row)
  return (row + MARGIN) * STRIDE + col + 1
end

---@param square integer
---@return integer col
---@return integer row
function board.place(square)
  return (square - 1) % STRIDE, (square - 1) // STRIDE - MARGIN
end

board.FIRST = board.square(0, 0)
board.LAST = board.square(board.COLS - 1, board.ROWS - 1)

-- Squares past this number are on Red's bank of the river.
board.RIVER = board.square(board.COLS - 1, 4)

-- The square as it lies for `side`, when Red's view of it is given, and the other way round.
---@param square integer
---@param side integer
---@return integer
function board.seenBy(square, side)
  return side == board.RED and square or board.FIRST + board.LAST - square
end

---@param piece integer
---@return integer side RED, BLACK, or 0 for an empty point
function board.sideOf(piece)
  return piece > 0 and board.RED or piece < 0 and board.BLACK or 0
end

-- A move is one integer: its origin in the second byte and its target in the first.
---@param from integer
---@param to integer
---@return integer
function board.move(from, to)
  return from << 8 | to
end

---@param move integer
---@return integer from
---@return integer to
function board.ends(move)
  return move >> 8, move & 255
end

-- A square by its name, such as "e2": files a to i from Red's left, ranks 0 to 9 from Red's side.
---@param name string
---@return integer
function board.named(name)
  return board.square(name:byte(1) - ("a"):byte(), ("9"):byte() - name:byte(2))
end

-- A move by its name, such as "h2e2".
---@param name string
---@return integer
function board.namedMove(name)
  return board.move(board.named(name), board.named(name:sub(3)))
end

-- Whether a square is on the far bank of the river for `side`.
---@param square integer
---@param side integer
---@return boolean
function board.isAcross(square, side)
  return (square > board.RIVER) ~= (side == board.RED)
end

---@type table<integer, boolean>
board.IN_PALACE = {}
for _, row in ipairs({ 0, 1, 2, 7, 8, 9 }) do
  for col = 3, 5 do
    board.IN_PALACE[board.square(col, row)] = true
  end
end

return board
