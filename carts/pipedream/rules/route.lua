-- Lays a pipeline across a board by a random walk. Random boards and sliding puzzles are built
-- round one, which is how each is known to have an answer.

local boards = require "rules.board"
local pieces = require "rules.pieces"

local route = {}

-- A straight that stops the ooze lies across its way, and could be a cross instead.
local function isOpen(board, stop)
  if stop.reason ~= "blocked" then return false end
  local piece = board.cells:get(stop.x, stop.y)
  return piece == pieces.EMPTY or pieces.isStraight(piece)
end

-- Puts a piece where the ooze stops, one that leaves it somewhere to go if any does.
local function extend(board, stop, random)
  local x, y, from = stop.x, stop.y, stop.from
  local ahead = pieces.OPPOSITE[from]
  if pieces.isStraight(board.cells:get(x, y)) then
    board.cells:set(x, y, pieces.CROSS)
    return boards.trace(board, { x = x, y = y, to = ahead })
  end
  -- Straight on is listed twice, since fixed pieces can stand only on straights.
  local steps, nextStop
  for _, to in ipairs(random:shuffle({ ahead, table.unpack(pieces.SIDES) })) do
    if to ~= from then
      board.cells:set(x, y, pieces.find("pipe", from, to))
      steps, nextStop = boards.trace(board, { x = x, y = y, to = to })
      if isOpen(board, nextStop) then break end
    end
  end
  return steps, nextStop
end

-- True if it came to exactly that length, with an empty cell next.
local function walk(board, wanted, random)
  local steps, stop = boards.trace(board)
  local length = #steps
  while length < wanted and isOpen(board, stop) do
    steps, stop = extend(board, stop, random)
    length = length + 1 + #steps
  end
  return length == wanted
    and isOpen(board, stop)
    and board.cells:get(stop.x, stop.y) == pieces.EMPTY
end

---A copy of the board with a pipeline of `length` on it, of which the last piece is a drain. There
---must be room for one.
---@param board Board
---@param length integer
---@param random Random
---@return Board
function route.lay(board, length, random)
  local laid
  repeat
    laid = boards.copy(board)
  until walk(laid, length - 1, random)
  local _, stop = boards.trace(laid)
  laid.cells:set(stop.x, stop.y, pieces.find("drain", stop.from, "stop"))
  return laid
end

---Turns straights of the pipeline into fixed pieces, for as long as there are straights. Those near
---the source are left alone, so that the player has room to start.
---@param board Board
---@param kinds string[]
---@param random Random
function route.furnish(board, kinds, random)
  local straights, source = {}, board.sources[1]
  for _, step in ipairs((boards.trace(board))) do
    local isNear = math.abs(step.x - source.x) + math.abs(step.y - source.y) <= 2
    if not isNear and pieces.isStraight(board.cells:get(step.x, step.y)) then
      table.insert(straights, step)
    end
  end
  for index, step in ipairs(random:shuffle(straights)) do
    local kind = kinds[index]
    if kind then board.cells:set(step.x, step.y, pieces.find(kind, step.from, step.to)) end
  end
end

return route
