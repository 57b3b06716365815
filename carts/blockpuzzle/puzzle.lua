-- What a puzzle is: a well that does not rise, a goal, and just enough swaps to meet it.
-- The puzzles themselves are in puzzles/, and attempt.lua follows a player through one.

local Board = require "rules.board"
local Stack = require "rules.stack"
local Tuning = require "rules.tuning"

local Puzzle = {}

---@class Puzzle
---@field goal "clear"|"combo"|"chain"|"break"
---@field size? integer of the combo or chain
---@field blocks string a drawing, as Stack.lay takes it
---@field fossils? string what its rocks break into
---@field answer string moves such as "c2 d1@1"
---@field tip string

---A swap, written "c2" for the third column and the next, in the second row from the floor.
---With "@1" it is made while the first match that the last plain move set off is still clearing.
---@class Move
---@field x integer
---@field y integer
---@field during? integer

---@param answer string
---@return Move[]
function Puzzle.parse(answer)
  local moves = {}
  for column, row, during in answer:gmatch("(%l)(%d+)@?(%d*)") do
    local x, y = ("abcde"):find(column), Board.FLOOR + 1 - tonumber(row)
    moves[#moves + 1] = { x = x, y = y, during = tonumber(during) }
  end
  return moves
end

---Whether it takes a swap while blocks are clearing.
---@param puzzle Puzzle
---@return boolean
function Puzzle.isTimed(puzzle)
  return puzzle.answer:find("@") ~= nil
end

---The well as the puzzle starts.
---@param puzzle Puzzle
---@return Board
function Puzzle.board(puzzle)
  local board = Board.new(Puzzle.isTimed(puzzle) and Tuning.TIMED_PUZZLE or Tuning.PUZZLE, 0)
  Stack.lay(board, puzzle.blocks, puzzle.fossils)
  board.anchored, board.swapsLeft = true, #Puzzle.parse(puzzle.answer)
  board.cursor.y = Board.FLOOR
  return board
end

local function isMet(puzzle, board)
  if puzzle.goal == "combo" then return board.bestCombo >= puzzle.size end
  if puzzle.goal == "chain" then return board.bestChain >= puzzle.size end
  return #board.slabs == 0 and (puzzle.goal == "break" or board.loose:count() == 0)
end

---How it stands, once the blocks have come to rest.
---@param puzzle Puzzle
---@param board Board
---@return "solved"|"stuck"|nil
function Puzzle.verdict(puzzle, board)
  if not Board.isStill(board) then return nil end
  if isMet(puzzle, board) then return "solved" end
  return (board.swapsLeft == 0 or board.loose:count() == 0) and "stuck" or nil
end

local WORDS = {
  clear = { "Clear all", "Some blocks are left." },
  combo = { "Combo of %d", "That was no combo of %d." },
  chain = { "Chain ×%d", "That was no chain of %d." },
  ["break"] = { "Break all", "A rock is still whole." },
}

---@param puzzle Puzzle
---@return string goal in a few words
---@return string failure what to say when it is missed
function Puzzle.describe(puzzle)
  local goal, failure = table.unpack(WORDS[puzzle.goal])
  return goal:format(puzzle.size), failure:format(puzzle.size)
end

return Puzzle
