-- Runs a lesson or a puzzle, which is a match with a row of exercises. The tutor plays Black,
-- judges each of Red's moves, and takes back those that miss the goal.
local board = require "rules.board"
local computer = require "computer.player"
local hunt = require "learn.hunt"
local match = require "match"
local mate = require "learn.mate"
local position = require "rules.position"
local rules = require "rules"

local LANDING = 14 -- frames for a move to land
local REPLY_PAUSE = 40
local VERDICT_PAUSE = 80 -- frames to take in a success or a miss

-- Answers a first move that is known to be wrong, which is quicker than proving it so again.
---@type Strength
local REFUTER = { name = "Refuter", depth = 6, nodes = 8000, pace = computer.PACE, whim = 0 }

---@class Exercise with neither `mateIn` nor `hunter`, any legal move passes
---@field fen string
---@field text string what to do
---@field mateIn? integer the goal is to win in this many moves
---@field key? string the only first move that does so, if that has been proved
---@field hunter? integer the goal is to take every black soldier with this kind of piece

---@class Tuition
---@field exercises Exercise[]
---@field index integer the present one
---@field verdict? "passed"|"missed" while that is being shown

local tutor = {}

---@param m Match
---@return Exercise
function tutor.exercise(m)
  return m.tuition.exercises[m.tuition.index]
end

local function setBoard(m, fen)
  local hunter = tutor.exercise(m).hunter
  match.setGame(m, rules.new(fen))
  m.tuition.verdict = nil
  if hunter then m.game.legal = hunt.moves(m.game.pos, hunter) end
end

---@param m Match
---@param exercises Exercise[]
function tutor.begin(m, exercises)
  m.tuition = { exercises = exercises, index = 1 }
  setBoard(m, exercises[1].fen)
end

-- How many moves Red has left to win in.
---@param m Match
---@return integer
function tutor.movesLeft(m)
  return tutor.exercise(m).mateIn - (#m.game.plies + 1) // 2
end

-- Starts on the move that a hint should show.
---@param m Match
---@return Thought
function tutor.advise(m)
  local exercise, game = tutor.exercise(m), m.game
  return computer.thoughtOf(function()
    if exercise.hunter then return hunt.solve(game.pos, exercise.hunter) end
    if exercise.key and #game.plies == 0 then return board.namedMove(exercise.key) end
    return exercise.mateIn and mate.attack(game.pos, tutor.movesLeft(m)) or game.legal[1]
  end)
end

-- The board stays as it is, with no legal moves, until the verdict has been seen.
local function pronounce(m, verdict)
  local tuition, game = m.tuition, m.game
  if verdict == "passed" and tuition.index == #tuition.exercises then
    return match.finish(m, board.RED, game.result and game.result.reason or "practice")
  end
  tuition.verdict, game.result, game.legal = verdict, nil, {}
  m.turnAge, m.thought = 0, nil
  if verdict == "missed" then m.helps = m.helps + 1 end
  match.note(m, verdict)
end

local function moveOn(m)
  local tuition = m.tuition
  if tuition.verdict == "passed" then tuition.index = tuition.index + 1 end
  if tuition.verdict == "passed" or tutor.exercise(m).hunter then
    return setBoard(m, tutor.exercise(m).fen)
  end
  repeat
    rules.undo(m.game)
  until m.game.pos.side == board.RED
  tuition.verdict = nil
  match.setGame(m, m.game)
end

local function judgeHunt(m, hunter)
  local pos = m.game.pos
  if hunt.preyLeft(pos) == 0 then return pronounce(m, "passed") end
  local fen = position.toFen(pos.cells)
  if hunter == board.SOLDIER then -- the only piece that can leave its prey behind for good
    m.thought = m.thought
      or computer.thoughtOf(function()
        return hunt.solve(position.fromFen(fen), hunter)
      end)
    computer.think(m.thought)
    if m.thought.routine then return end
    if not m.thought.move then return pronounce(m, "missed") end
  end
  setBoard(m, fen)
end

local function judgeAttack(m, exercise)
  local game, left = m.game, tutor.movesLeft(m)
  if game.result then
    return pronounce(m, game.result.winner == board.RED and "passed" or "missed")
  end
  local strayed = exercise.key and game.plies[1].move ~= board.namedMove(exercise.key)
  m.thought = m.thought
    or strayed and computer.ponder(game, REFUTER)
    or computer.thoughtOf(function()
      return mate.defend(game.pos, left)
    end)
  local reply = computer.think(m.thought)
  if not reply or m.turnAge < REPLY_PAUSE then return end
  local escapes = strayed or m.thought.value == left
  match.play(m, reply)
  if escapes then pronounce(m, "missed") end
end

-- One frame.
---@param m Match
function tutor.step(m)
  local exercise = tutor.exercise(m)
  if m.over or m.turnAge < LANDING then return end
  if m.tuition.verdict then
    if m.turnAge >= VERDICT_PAUSE then moveOn(m) end
  elseif m.game.pos.side == board.BLACK then
    if exercise.hunter then return judgeHunt(m, exercise.hunter) end
    if exercise.mateIn then return judgeAttack(m, exercise) end
    pronounce(m, "passed")
  end
end

return tutor
