-- The cells of a level, and where the ooze would run through them.

local pieces = require "rules.pieces"

---@alias Cell {x: integer, y: integer}
---@alias Source {x: integer, y: integer, to: Side}

---@class Board
---@field cells Grid
---@field sources Source[] from left to right: one, or two in a duel
---@field gaps table Grid:trace's options

local boards = { COLUMNS = 10, ROWS = 7 }

---@param level {map: string[], gapRows: integer[]?, gapColumns: integer[]?}
---@return Board
function boards.new(level)
  local board = {
    cells = grid.new(boards.COLUMNS, boards.ROWS),
    sources = {},
    gaps = { wrapRows = level.gapRows, wrapColumns = level.gapColumns },
  }
  for y, row in ipairs(level.map) do
    for x = 1, #row do
      local piece = pieces.BY_LETTER[row:sub(x, x)]
      board.cells:set(x, y, piece)
      if pieces.kind(piece) == "source" then
        table.insert(board.sources, { x = x, y = y, to = pieces.ALL[piece].spout })
      end
    end
  end
  table.sort(board.sources, function(a, b)
    return a.x < b.x
  end)
  return board
end

---@param board Board
---@return Board
function boards.copy(board)
  return { cells = board.cells:copy(), sources = board.sources, gaps = board.gaps }
end

---A number for a cell, to key tables by.
---@param x integer
---@param y integer
---@return integer
function boards.key(x, y)
  return (y - 1) * boards.COLUMNS + x
end

---@param x integer
---@param y integer
---@return boolean
function boards.contains(x, y)
  return x >= 1 and x <= boards.COLUMNS and y >= 1 and y <= boards.ROWS
end

local function has(list, wanted)
  for _, number in ipairs(list or {}) do
    if number == wanted then return true end
  end
  return false
end

---The cell on one side of another, which may be at the far end of a gap. Nothing at the wall.
---@param board Board
---@param x integer
---@param y integer
---@param side Side
---@return integer? x, integer? y
function boards.beyond(board, x, y, side)
  x, y = x + pieces.DX[side], y + pieces.DY[side]
  if boards.contains(x, y) then return x, y end
  if has(board.gaps.wrapRows, y) or has(board.gaps.wrapColumns, x) then
    return (x - 1) % boards.COLUMNS + 1, (y - 1) % boards.ROWS + 1
  end
  return nil, nil
end

---Loops over the board in reading order: `for x, y, piece in boards.each(board)`.
---@param board Board
---@return fun(): integer?, integer, integer
function boards.each(board)
  local x, y = 0, 1
  return function()
    x = x + 1
    if x > boards.COLUMNS then
      x, y = 1, y + 1
    end
    if y > boards.ROWS then return nil, 0, 0 end
    return x, y, board.cells:get(x, y)
  end
end

---The board drawn as text, as a level's `map` is.
---@param board Board
---@return string[]
function boards.map(board)
  local rows = {}
  for _, y, piece in boards.each(board) do
    local bare = piece == pieces.OBSTACLE and "#" or "."
    rows[y] = (rows[y] or "") .. (pieces.ALL[piece] and pieces.ALL[piece].letter or bare)
  end
  return rows
end

---The steps that the ooze would take after `start`, or the first source, and where it stops.
---@param board Board
---@param start? Source
---@return table[] steps
---@return table stop
function boards.trace(board, start)
  start = start or board.sources[1]
  return board.cells:trace(start.x, start.y, start.to, pieces.WAYS, board.gaps)
end

return boards
