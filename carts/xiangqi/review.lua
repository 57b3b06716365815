-- Goes through a finished game, a frame's work at a time, and finds where it was won and lost.
local computer = require "computer.player"
local notation = require "rules.notation"
local rules = require "rules"

local EVEN_ODDS = 300 -- a lead of this much is halfway from a level game to a sure win

-- How far a move must lower its maker's prospects, which run from -1 to 1, to earn each name.
local FAULTS = {
  { name = "A blunder", sign = "??", loss = 0.45 },
  { name = "A mistake", sign = "?", loss = 0.22 },
}

---@class Finding
---@field prospects number Red's, from -1 to 1
---@field best? integer the move that the computer would make
---@field bestText? string
---@field side integer who is to move

---@class Review
---@field game Game the one under review
---@field scout Game as far as the analysis has got
---@field findings Finding[] for the position before each ply, and then for the last
---@field thought? Thought

local review = {}

---@param game Game
---@return Review
function review.new(game)
  return { game = game, scout = rules.new(game.fen), findings = {} }
end

---@param r Review
---@return boolean
function review.isDone(r)
  return #r.findings > #r.game.plies
end

local function examine(r)
  local scout, side = r.scout, r.scout.pos.side
  if scout.result then return { prospects = scout.result.winner or 0, side = side } end
  -- Online a late input repeats several frames at once, so each has to be short.
  local pace = online() and 60 or computer.PACE
  r.thought = r.thought
    or computer.ponder(scout, { name = "Critic", depth = 8, nodes = 4000, pace = pace, whim = 0 })
  local best = computer.think(r.thought)
  if not best then return nil end
  local lead = r.thought.value * side
  return {
    prospects = lead / (math.abs(lead) + EVEN_ODDS),
    best = best,
    bestText = notation.write(scout.pos, best),
    side = side,
  }
end

-- One frame of analysis.
---@param r Review
function review.step(r)
  local finding = not review.isDone(r) and examine(r)
  if not finding then return end
  r.findings[#r.findings + 1], r.thought = finding, nil
  if not review.isDone(r) then rules.play(r.scout, r.game.plies[#r.findings].move) end
end

-- What was wrong with a ply, if anything has been found.
---@param r Review
---@param index integer
---@return { name: string, sign: string }?
function review.fault(r, index)
  local before, after = r.findings[index], r.findings[index + 1]
  if not (before and after) or before.best == r.game.plies[index].move then return nil end
  for _, fault in ipairs(FAULTS) do
    if (before.prospects - after.prospects) * before.side >= fault.loss then return fault end
  end
  return nil
end

return review
