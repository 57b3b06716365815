-- A game in any mode: its boards, who plays them, its clock and how it ends.

local Attempt = require "attempt"
local Board = require "rules.board"
local Bot = require "bot"
local Coach = require "coach"
local Garbage = require "rules.garbage"
local Pad = require "cairn.pad"
local Puzzles = require "puzzles"
local Rules = require "rules"
local Tuning = require "rules.tuning"

local Game = {
  -- The modes, as the title's menu names them.
  ENDLESS = "Endless",
  PUZZLES = "Puzzles",
  LADDER = "Rivals",
  TIME_ATTACK = "Time attack",
  CHALLENGE = "Challenge",
  VERSUS = "Versus",

  READY = 120, -- frames before the start
  TIME_LIMIT = 2 * 60 * 60,
  HURRY = 10 * 60, -- the last frames of a time attack
}

---@class GameSettings
---@field mode string
---@field level? integer a puzzle has its own
---@field number? integer of the puzzle, the rung or the challenge
---@field seed integer
---@field classic? boolean
---@field ready? integer frames before the start, if not the usual
---@field bots? table<integer, Rival> for each seat that the computer takes
---@field coached? boolean
---@field hinted? table<integer, boolean> the puzzle's moves that earlier tries gave away

---@class Seat
---@field board Board
---@field pad Pad a person's is filled before each step
---@field grip? Grip
---@field rival? Rival
---@field bot? Bot

---@class Game
---@field settings GameSettings
---@field seats Seat[]
---@field clock integer frames of play; negative before the start
---@field over boolean
---@field winner? integer a seat; nil for a draw, or with one board
---@field attempt? Attempt
---@field coach? Coach

local function newSeat(settings, i)
  local rival = settings.bots and settings.bots[i]
  return {
    board = Rules.new(Tuning.LEVELS[settings.level], settings.seed, settings.classic),
    pad = Pad.new(),
    rival = rival,
    bot = rival and Bot.new(rival, settings.seed + i),
  }
end

---@param settings GameSettings
---@return Game
function Game.new(settings)
  local game, mode = { settings = settings, over = false }, settings.mode
  if mode == Game.PUZZLES then
    local attempt, board = Attempt.new(Puzzles.get(settings.number), settings.hinted)
    game.attempt, game.seats = attempt, { { board = board, pad = Pad.new() } }
  elseif mode == Game.VERSUS or mode == Game.LADDER then
    game.seats = { newSeat(settings, 1), newSeat(settings, 2) }
  else
    game.seats = { newSeat(settings, 1) }
    game.coach = settings.coached and Coach.new(game.seats[1].board) or nil
  end
  local isUnhurried = game.attempt or game.coach
  game.clock = isUnhurried and 0 or -(settings.ready or Game.READY)
  return game
end

---The frames left in a time attack or a challenge; nil in other modes.
---@param game Game
---@return integer?
function Game.timeLeft(game)
  local mode = game.settings.mode
  if mode ~= Game.TIME_ATTACK and mode ~= Game.CHALLENGE then return nil end
  return math.clamp(Game.TIME_LIMIT - game.clock, 0, Game.TIME_LIMIT)
end

local IDLE = Pad.new()

-- When time is up the player's hands come off, but a chain that is running plays out and scores.
local function stepAlone(game, seat)
  local timeUp = Game.timeLeft(game) == 0
  Rules.step(seat.board, timeUp and IDLE or seat.pad, not timeUp and seat.grip or nil)
  if game.coach then Coach.step(game.coach, seat.board) end
  game.over = seat.board.lost or timeUp and not Board.isBusy(seat.board)
end

local function stepVersus(game, one, two)
  Rules.step(one.board, one.pad, one.grip)
  Rules.step(two.board, two.pad, two.grip)
  Garbage.receive(one.board, two.board)
  Garbage.receive(two.board, one.board)
  game.over = one.board.lost or two.board.lost
  if one.board.lost ~= two.board.lost then game.winner = one.board.lost and 2 or 1 end
end

---@param game Game
function Game.step(game)
  if not game.over then game.clock = game.clock + 1 end
  local playing = game.clock > 0 and not game.over
  for _, seat in ipairs(game.seats) do
    if not playing then
      Rules.wait(seat.board, not game.over and seat.pad or nil)
    elseif seat.bot then
      seat.pad:hold(Bot.think(seat.bot, seat.board))
    end
  end
  if not playing then return end
  if game.attempt then
    Attempt.step(game.attempt, game.seats[1])
    game.over = game.attempt.verdict == "solved"
  elseif game.seats[2] then
    stepVersus(game, game.seats[1], game.seats[2])
  else
    stepAlone(game, game.seats[1])
  end
end

return Game
