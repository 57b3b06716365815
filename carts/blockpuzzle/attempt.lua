-- A player's way through one puzzle: the moves so far, taking them back, and hints.

local Board = require "rules.board"
local Puzzle = require "puzzle"
local Rules = require "rules"

local Attempt = {}

---@class Attempt
---@field puzzle Puzzle
---@field answer Move[]
---@field moves Move[] those that the player has made
---@field rests { board: Board, moves: integer }[] each position in which the blocks came to rest
---@field matches integer since the last of those
---@field hinted table<integer, boolean> which of the answer's moves have been given away
---@field verdict? "solved"|"stuck"

local function noteRest(attempt, board)
  table.insert(attempt.rests, { board = Board.copy(board), moves = #attempt.moves })
  attempt.matches = 0
end

---@param puzzle Puzzle
---@param hinted? table<integer, boolean> from an earlier try
---@return Attempt attempt
---@return Board board
function Attempt.new(puzzle, hinted)
  local attempt = { puzzle = puzzle, moves = {}, rests = {}, matches = 0, hinted = hinted or {} }
  local board = Puzzle.board(puzzle)
  attempt.answer = Puzzle.parse(puzzle.answer)
  noteRest(attempt, board)
  return attempt, board
end

-- Goes back to the last rest that came after no more than so many moves. The cursor stays put.
local function rewind(attempt, seat, moves)
  local rests = attempt.rests
  while rests[#rests].moves > moves do
    table.remove(rests)
  end
  local rest, board = rests[#rests], Board.copy(rests[#rests].board)
  board.cursor, board.drag, board.presses = seat.board.cursor, nil, {}
  board.events = { { kind = "undo" } }
  attempt.moves = table.move(attempt.moves, 1, rest.moves, 1, {})
  seat.board, attempt.matches = board, 0
end

-- How many of the player's first moves are the answer's.
local function onTrack(attempt)
  for i, move in ipairs(attempt.moves) do
    local right = attempt.answer[i]
    if move.x ~= right.x or move.y ~= right.y or move.during ~= right.during then return i - 1 end
  end
  return #attempt.moves
end

-- Takes back any wrong moves, and gives away the next right one. Those that must follow it during
-- the clear come with it, as there would be no time to ask.
local function giveHint(attempt, seat)
  rewind(attempt, seat, math.min(onTrack(attempt), #attempt.answer - 1))
  local place = #attempt.moves + 1
  repeat
    attempt.hinted[place], place = true, place + 1
  until not (attempt.answer[place] and attempt.answer[place].during)
  seat.board.events = { { kind = "hint" } }
end

local function play(attempt, seat)
  local board = seat.board
  Rules.step(board, seat.pad, seat.grip)
  for _, event in ipairs(board.events) do
    if event.kind == "match" then attempt.matches = attempt.matches + 1 end
    if event.kind == "swap" then
      local during = attempt.matches > 0 and attempt.matches or nil
      table.insert(attempt.moves, { x = event.block.x - 1, y = event.block.y, during = during })
    end
  end
  local hasMoved = #attempt.moves > attempt.rests[#attempt.rests].moves
  if hasMoved and Board.isStill(board) then noteRest(attempt, board) end
end

---One frame. Taking a move back gives the seat another board.
---@param attempt Attempt
---@param seat Seat
function Attempt.step(attempt, seat)
  local went, tap = seat.pad.pressed, seat.grip and seat.grip.pressed and seat.grip
  local before = attempt.verdict
  if went.y or tap and tap.button == "hint" then
    giveHint(attempt, seat)
  elseif (went.b or tap and tap.button == "handle") and #attempt.moves > 0 then
    rewind(attempt, seat, #attempt.moves - 1)
  elseif (went.a or went.x or tap) and attempt.verdict == "stuck" then
    rewind(attempt, seat, 0)
  else
    play(attempt, seat)
  end
  attempt.verdict = Puzzle.verdict(attempt.puzzle, seat.board)
  if attempt.verdict and not before then Board.report(seat.board, { kind = attempt.verdict }) end
end

---The move that a hint points to, once it is time to make it.
---@param attempt Attempt
---@param board Board
---@return Move?
function Attempt.hint(attempt, board)
  local place = #attempt.moves + 1
  local move = attempt.hinted[place] and attempt.answer[place]
  if not move or onTrack(attempt) < #attempt.moves then return nil end
  local isDue = move.during == attempt.matches and #board.clears > 0
  return (isDue or not move.during and Board.isStill(board)) and move or nil
end

---Three stars with no hint, two with some, and one if the whole answer was given away.
---@param attempt Attempt
---@return integer
function Attempt.stars(attempt)
  local given = 0
  for place in ipairs(attempt.answer) do
    if attempt.hinted[place] then given = given + 1 end
  end
  return given == 0 and 3 or given < #attempt.answer and 2 or 1
end

return Attempt
