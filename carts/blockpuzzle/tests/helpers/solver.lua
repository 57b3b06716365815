-- Solves puzzles by trying every swap on copies of the real board, under the real rules.
-- A swap is made when the blocks are at rest or, if asked for, while a match is clearing. Those
-- are made at a person's pace, so the cursor has to get there in time.

local Board = require "rules.board"
local Hand = require "rules.hand"
local Pad = require "cairn.pad"
local Puzzle = require "puzzle"
local Rules = require "rules"

local Solver = { PACE = 20, REACTION = 30 } -- frames for a press, and to notice a match

local IDLE = Pad.new()

-- Counts the matches since the blocks were last at rest, which is what a move's "@" refers to.
local function tick(board)
  Rules.step(board, IDLE)
  for _, event in ipairs(board.events) do
    if event.kind == "match" then board.matches = board.matches + 1 end
  end
end

local function isSteady(board)
  return not board.moving and board.states.swapping == 0
end

local function awaitNextMatch(board)
  local matches = board.matches
  repeat
    tick(board)
  until Board.isStill(board) or board.matches > matches and isSteady(board)
  return board
end

-- The board after a move, or nil if the clear is over before the cursor can get there.
local function after(parent, x, y)
  local board = Board.copy(parent)
  if Board.isStill(board) then
    board.matches = 0
  else
    local presses = math.abs(x - board.cursor.x) + math.abs(y - board.cursor.y) + 1
    local clears = #board.clears
    for _ = 1, Solver.REACTION + presses * Solver.PACE do
      tick(board)
      if #board.clears < clears then return nil end
    end
  end
  if not Hand.swap(board, x, y) then return nil end
  board.cursor.x, board.cursor.y = x, y
  repeat
    tick(board)
  until isSteady(board)
  return board
end

-- Spares playing out the last swaps that plainly match nothing. Only rocks could make that wrong.
local function isWasted(board, x, y)
  if board.swapsLeft > 1 or #board.slabs > 0 or #board.clears > 0 then return false end
  local trial = board.loose:copy(board.scratch)
  trial:swap(x, y, x + 1, y)
  return trial:countMatches() == 0 and trial:resolve() == 0
end

local function isHopeless(puzzle, board)
  if puzzle.goal ~= "clear" or #board.slabs > 0 then return false end
  for color = 1, board.level.colors do
    local count = board.loose:count(color)
    if count == 1 or count == 2 then return true end
  end
  return false
end

local function keyOf(board)
  local key = board.loose:key() .. board.swapsLeft
  for _, slab in ipairs(board.slabs) do
    key = key .. " " .. slab.blocks[1].x .. slab.blocks[1].y
  end
  return key
end

local explore

local function tryEverySwap(search, board, suffix)
  for y = Board.FLOOR, Board.TOP, -1 do
    for x = 1, Board.WIDTH - 1 do
      local left, right = board.loose:get(x, y), board.loose:get(x + 1, y)
      local worthTrying = left ~= right and left >= 0 and right >= 0 and not isWasted(board, x, y)
      local child = worthTrying and after(board, x, y)
      local rest = child and explore(search, child)
      if rest then
        return (" %s%d%s%s"):format(("abcde"):sub(x, x), Board.FLOOR + 1 - y, suffix, rest)
      end
    end
  end
end

function explore(search, board)
  if not Board.isStill(board) then
    local canSwap = search.timed and board.swapsLeft > 0
    return explore(search, awaitNextMatch(Board.copy(board)))
      or canSwap and tryEverySwap(search, board, "@" .. board.matches)
  end
  local verdict, key = Puzzle.verdict(search.puzzle, board), keyOf(board)
  if verdict then return verdict == "solved" and "" end
  if search.seen[key] or isHopeless(search.puzzle, board) then return nil end
  search.seen[key] = true
  return tryEverySwap(search, board, "")
end

---An answer of at most so many swaps, or nil if there is none. `timed` allows those during clears.
function Solver.solve(puzzle, swaps, timed)
  local board = Puzzle.board(puzzle)
  board.swapsLeft = swaps
  local answer = explore({ puzzle = puzzle, timed = timed, seen = {} }, board)
  return answer and answer:sub(2) or nil
end

return Solver
