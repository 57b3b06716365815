-- Finds the fewest slides that pass a sliding puzzle, by trying every sequence of each length.

local boards = require "rules.board"
local pieces = require "rules.pieces"

local solver = {}

local BLANK = pieces.BY_LETTER["="]

local function isMended(board, length)
  local path, stop = boards.trace(board)
  return stop.reason == "stop" and #path >= length
end

-- A blank that slides last changes nothing, so the board is traced only after a pipe has moved.
local function search(board, length, x, y, back, left)
  local cells = board.cells
  for _, side in ipairs(pieces.SIDES) do
    local nextX, nextY = x + pieces.DX[side], y + pieces.DY[side]
    local piece = side ~= back and cells:inside(nextX, nextY) and cells:get(nextX, nextY)
    if piece and pieces.isMovable(piece) then
      cells:swap(x, y, nextX, nextY)
      local found = piece ~= BLANK and isMended(board, length)
        or left > 1 and search(board, length, nextX, nextY, pieces.OPPOSITE[side], left - 1)
      cells:swap(x, y, nextX, nextY)
      if found then return true end
    end
  end
  return false
end

-- Whether a puzzle can be passed in this many slides or fewer.
function solver.canMend(level, slides)
  local board = boards.new(level)
  local gap = board.cells:find(pieces.EMPTY)[1]
  return slides > 0 and search(board, level.needs.pipes, gap.x, gap.y, nil, slides)
end

return solver
