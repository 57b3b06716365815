-- A plan says what is to be played, in a few plain values that can be saved. This makes the match.
local board = require "rules.board"
local computer = require "computer.player"
local match = require "match"

local RED, BLACK = board.RED, board.BLACK

-- The demo also runs online, where a rollback repeats several frames at once, so it thinks slowly.
---@type Strength
local DEMO = { name = "Demo", depth = 3, nodes = 2000, pace = 30, whim = 40, book = true }

---@class Plan
---@field course "rivals"|"friend"|"challenge"|"lessons"|"puzzles"|"demo"
---@field level? integer which rival, lesson or puzzle, or the challenge's number
---@field side? integer player 1's; Red unless given
---@field clock? integer one of match.CONTROLS; none unless given

local plans = {}

local YOU = { name = "You", player = 1 }

local function newDuel(plan, you, them, fen)
  local side = plan.side or RED
  return match.new(plan, { [side] = you, [-side] = them }, fen)
end

local function newTuition(plan, title, exercises)
  local m = match.new(plan, { [RED] = YOU, [BLACK] = { name = title } })
  require("learn.tutor").begin(m, exercises)
  return m
end

local MAKERS = {}

function MAKERS.rivals(plan)
  local strength = computer.STRENGTHS[plan.level]
  return newDuel(plan, YOU, { name = strength.name, strength = strength })
end

function MAKERS.friend(plan)
  local names, side = match.SIDE_NAMES, plan.side or RED
  local friend = { name = names[-side], player = online() and 2 or 1 }
  return newDuel(plan, { name = names[side], player = 1 }, friend)
end

function MAKERS.challenge(plan)
  local garrison = require "garrison"
  local defender = { name = ("No. %04d"):format(plan.level), strength = garrison.DEFENDER }
  return newDuel(plan, YOU, defender, garrison.deal(plan.level))
end

function MAKERS.lessons(plan)
  local lesson = require("learn.lessons")[plan.level]
  return newTuition(plan, lesson.name, lesson)
end

function MAKERS.puzzles(plan)
  local puzzle = require("learn.puzzles")[plan.level]
  return newTuition(plan, ("%d. %s"):format(plan.level, puzzle.name), { puzzle })
end

function MAKERS.demo(plan)
  local entrant = { name = DEMO.name, strength = DEMO }
  return newDuel(plan, entrant, entrant)
end

---@param plan Plan
---@return Match
function plans.newMatch(plan)
  return MAKERS[plan.course](plan)
end

-- The same plan at another level, or with player 1 on another side.
---@param plan Plan
---@param changes { level: integer?, side: integer? }
---@return Plan
function plans.vary(plan, changes)
  return {
    course = plan.course,
    level = changes.level or plan.level,
    side = changes.side or plan.side,
    clock = plan.clock,
  }
end

return plans
