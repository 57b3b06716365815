-- A game with all that surrounds it: who plays which side, the clocks, hints, and offers that need
-- consent. It reads no input and draws nothing; it notes what happened in `events`.
local Players = require "cairn.players"
local board = require "rules.board"
local computer = require "computer.player"
local rules = require "rules"

local RED, BLACK = board.RED, board.BLACK
local SECOND = 60
local MINUTE = 60 * SECOND
local COMPUTER_PAUSE = 40 -- the fewest frames that it takes, so that its moves can be followed
local MOVES_IN_HAND = 10 -- that the computer keeps time for
local RETRY_HELPS = 3 -- what going back into a finished game counts as

---@type Strength
local ADVISER =
  { name = "Adviser", depth = 40, nodes = 20000, pace = computer.PACE, whim = 0, book = true }

---@class TimeControl
---@field name string
---@field frames? integer each side's time; with none, the clocks count up
---@field increment? integer frames added for each move

---@class Entrant
---@field name string
---@field player? integer the person who plays this side; both sides may have the same
---@field strength? Strength or else the computer's strength; the tutor has neither

---@alias OfferKind "undo"|"draw"|"again"|"title" the last two come after the game

---@class MatchEvent
---@field kind "move"|"undo"|"offer"|"declined"|"hint"|"passed"|"missed"|"over"
---@field side? integer who moved, or who made the offer

---@class Hint
---@field thought Thought its move, once that is found
---@field whole boolean whether it shows the move, or so far only the piece

---@class Match
---@field plan Plan
---@field game Game
---@field entrants table<integer, Entrant> by side
---@field control TimeControl
---@field clocks table<integer, integer> frames, by side
---@field spent integer[] the frames that each ply took
---@field turnAge integer frames since the last move, or the end
---@field offer? { kind: OfferKind, from: integer }
---@field asked table<string, boolean> the offers made since the last move
---@field thought? Thought
---@field hint? Hint for this turn
---@field helps integer the hints, undos and missed tries so far
---@field tuition? Tuition in a lesson or a puzzle
---@field over boolean
---@field award? Award
---@field review? Review once somebody has asked for it
---@field sequel? "again"|"title" what both sides have agreed to do next
---@field events MatchEvent[]

local match = {}

---@type TimeControl[]
match.CONTROLS = {
  { name = "None" },
  { name = "3 min +2s", frames = 3 * MINUTE, increment = 2 * SECOND },
  { name = "10 min +5s", frames = 10 * MINUTE, increment = 5 * SECOND },
  { name = "30 min", frames = 30 * MINUTE },
}

match.SIDE_NAMES = { [RED] = "Red", [BLACK] = "Black" }

---@param plan Plan
---@param entrants table<integer, Entrant> by side
---@param fen? string
---@return Match
function match.new(plan, entrants, fen)
  local control = match.CONTROLS[plan.clock or 1]
  return {
    plan = plan,
    game = rules.new(fen),
    entrants = entrants,
    control = control,
    clocks = { [RED] = control.frames or 0, [BLACK] = control.frames or 0 },
    spent = {},
    turnAge = 0,
    asked = {},
    helps = 0,
    over = false,
    events = {},
  }
end

-- The side that a person plays: Red, if they play both.
---@param m Match
---@param player integer
---@return integer
function match.sideOf(m, player)
  return m.entrants[RED].player == player and RED or BLACK
end

---@param m Match
---@param kind string a MatchEvent's
---@param side? integer
function match.note(m, kind, side)
  m.events[#m.events + 1] = { kind = kind, side = side }
end

local function beginTurn(m)
  m.turnAge, m.offer, m.thought, m.hint, m.asked = 0, nil, nil, nil, {}
end

-- Puts another position on the board.
---@param m Match
---@param game Game
function match.setGame(m, game)
  m.game = game
  beginTurn(m)
end

---@param m Match
---@param winner? integer
---@param reason string
function match.finish(m, winner, reason)
  rules.finish(m.game, { winner = winner, reason = reason })
  m.over = true
  beginTurn(m)
  match.note(m, "over")
end

local function charge(m, side, frames)
  m.clocks[side] = m.clocks[side] + (m.control.frames and -frames or frames)
end

---@param m Match
---@param move integer a legal one
function match.play(m, move)
  local side, increment = m.game.pos.side, m.control.increment or 0
  rules.play(m.game, move)
  -- The clocks wait for the first move.
  m.spent[#m.game.plies] = (#m.game.plies > 1 and m.turnAge or 0) - increment
  charge(m, side, -increment)
  beginTurn(m)
  match.note(m, "move", side)
  local result = not m.tuition and m.game.result -- the tutor says when an exercise is over
  if result then match.finish(m, result.winner, result.reason) end
end

-- Makes a fresh match go on from the first plies of a finished one.
---@param m Match
---@param finished Match
---@param count integer
---@return Match m
function match.branch(m, finished, count)
  local played = {}
  for i = 1, count do
    played[i], m.spent[i] = finished.game.plies[i].move, finished.spent[i]
    charge(m, i % 2 == 1 and RED or BLACK, m.spent[i])
  end
  match.setGame(m, rules.replay(m.game.fen, played))
  m.helps = finished.helps + RETRY_HELPS
  return m
end

-- Hints and undos would make challenges unfair to compare, and online a hint would be cheating.
---@param m Match
---@return boolean
function match.hasHints(m)
  return not online() and m.plan.course ~= "challenge"
end

---@param m Match
---@param side integer
---@return boolean
function match.canHint(m, side)
  local isTurn = m.game.pos.side == side and #m.game.legal > 0
  return match.hasHints(m) and isTurn and not (m.hint and m.hint.whole)
end

-- In a puzzle the first hint shows only which piece to move.
---@param m Match
---@param side integer
function match.askHint(m, side)
  if not match.canHint(m, side) then return end
  if m.hint then
    m.hint.whole = true
  else
    local thought = m.tuition and require("learn.tutor").advise(m)
      or computer.ponder(m.game, ADVISER)
    m.hint = { thought = thought, whole = m.plan.course ~= "puzzles" }
  end
  m.helps = m.helps + 1
  match.note(m, "hint", side)
end

-- Goes back to before `side`'s last move, on the clocks too.
local function undo(m, side)
  local game = m.game
  charge(m, game.pos.side, -m.turnAge)
  repeat
    rules.undo(game)
    charge(m, game.pos.side, -table.remove(m.spent))
  until game.pos.side == side
  m.helps = m.helps + 1
  beginTurn(m)
  match.note(m, "undo", side)
end

-- During the game each offer can be made once a turn, so that nobody is pestered.
---@param m Match
---@param side integer
---@param kind OfferKind
---@return boolean
function match.canOffer(m, side, kind)
  local game = m.game
  if m.offer then return false end
  if kind == "again" or kind == "title" then return m.over end
  if m.over or m.tuition or m.plan.course == "challenge" or m.asked[kind .. side] then
    return false
  end
  return kind == "draw" or #game.plies >= (game.pos.side == side and 2 or 1)
end

-- Settles the open offer.
---@param m Match
---@param accepted boolean
function match.answer(m, accepted)
  local offer = assert(m.offer, "there is no offer to answer")
  m.offer = nil
  if not accepted then
    match.note(m, "declined", offer.from)
  elseif offer.kind == "undo" then
    undo(m, offer.from)
  elseif offer.kind == "draw" then
    match.finish(m, nil, "agreement")
  else
    m.sequel = offer.kind --[[@as "again"|"title"]]
  end
end

-- The offer stands until it is answered or a move is made. The computer answers at once.
---@param m Match
---@param side integer
---@param kind OfferKind
function match.offer(m, side, kind)
  if not match.canOffer(m, side, kind) then return end
  m.offer, m.asked[kind .. side] = { kind = kind, from = side }, true
  if m.entrants[-side].strength then
    match.answer(m, kind ~= "draw" or computer.acceptsDraw(m.game, -side))
  else
    match.note(m, "offer", side)
  end
end

---@param m Match
---@param side integer
function match.resign(m, side)
  if not m.over then match.finish(m, -side, "resignation") end
end

-- Short of time, the computer spends no more than a share of what is left on one move.
local function withinTime(m, strength)
  local nodes = m.clocks[m.game.pos.side] // MOVES_IN_HAND * strength.pace
  if not m.control.frames or nodes >= strength.nodes then return strength end
  return setmetatable({ nodes = nodes }, { __index = strength })
end

-- One frame of the clocks and of the computer's thinking.
---@param m Match
function match.step(m)
  local game = m.game
  local side = game.pos.side
  m.turnAge = m.turnAge + 1
  if m.over then return end
  if m.hint then computer.think(m.hint.thought) end
  if #game.plies > 0 then charge(m, side, 1) end
  if m.control.frames and m.clocks[side] <= 0 then return match.finish(m, -side, "time") end

  local strength = m.entrants[side].strength
  if not strength then return end
  m.thought = m.thought or computer.ponder(game, withinTime(m, strength))
  local move = computer.think(m.thought)
  if move and m.turnAge >= COMPUTER_PAUSE then match.play(m, move) end
end

-- Hands over the oldest event that nobody has taken yet.
---@param m Match
---@return MatchEvent?
function match.nextEvent(m)
  return table.remove(m.events, 1)
end

-- What to call a side: its colour, or online its player, cut to a width.
---@param m Match
---@param side integer
---@param width number
---@return string
function match.nameOf(m, side, width)
  local player = online() and m.entrants[side].player
  return player and Players.name(player, width) or match.SIDE_NAMES[side]
end

return match
