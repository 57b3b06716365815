-- Makes a sliding puzzle: lay a pipeline, fill the rest of the tray with blank blocks but for one
-- gap, then walk the gap about. Only legal slides are used, so walking it back mends the pipeline.

local boards = require "rules.board"
local pieces = require "rules.pieces"
local route = require "rules.route"

local puzzle = {}

local SCRAMBLES = 20 -- tried on one pipeline, before laying another
local BLANK = pieces.BY_LETTER["="]

local function slidesOf(board, x, y, back)
  local sides = {}
  for _, side in ipairs(pieces.SIDES) do
    local nextX, nextY = boards.beyond(board, x, y, side)
    local piece = nextX and nextY and board.cells:get(nextX, nextY)
    if side ~= back and pieces.isMovable(piece) then table.insert(sides, side) end
  end
  return sides
end

-- Returns the moves that undo it, and how many of them move a pipe.
local function scramble(board, start, slides, random)
  local x, y, solution, pipesMoved = start.x, start.y, {}, 0
  board.cells:set(x, y, pieces.EMPTY)
  for _ = 1, slides do
    local side = random:pick(slidesOf(board, x, y, solution[1]))
    if not side then break end
    board.cells:swap(x, y, x + pieces.DX[side], y + pieces.DY[side])
    if board.cells:get(x, y) ~= BLANK then pipesMoved = pipesMoved + 1 end
    x, y = x + pieces.DX[side], y + pieces.DY[side]
    table.insert(solution, 1, pieces.OPPOSITE[side])
  end
  return solution, pipesMoved
end

---A tray whose pipeline is broken, though not at the very source.
---@param tray Board with its source and walls
---@param length integer of the mended pipeline, with its drain
---@param slides integer
---@param random Random
---@return string[] map
---@return Side[] solution
function puzzle.new(tray, length, slides, random)
  while true do
    local solved = route.lay(tray, length, random)
    local spare = solved.cells:find(pieces.EMPTY)
    for _, cell in ipairs(spare) do
      solved.cells:set(cell.x, cell.y, BLANK)
    end
    for _ = 1, SCRAMBLES do
      local board = boards.copy(solved)
      local solution, pipesMoved = scramble(board, random:pick(spare), slides, random)
      local path, stop = boards.trace(board)
      local isBroken = #path >= 1 and stop.reason ~= "stop"
      if isBroken and #solution == slides and 2 * pipesMoved >= slides then
        return boards.map(board), solution
      end
    end
  end
end

return puzzle
