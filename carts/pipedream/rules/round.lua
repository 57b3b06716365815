-- One board, from the first pipe to the last penalty. It draws nothing and reads no buttons: an
-- Intent goes in for each player in each frame, and what happened comes out as events for the view
-- and the sounds.
--
-- Alone, one plumber has one ooze. A team is two plumbers with one ooze, and a duel two of each.

local boards = require "rules.board"
local flows = require "rules.flow"
local laying = require "rules.laying"
local needs = require "rules.needs"
local pieces = require "rules.pieces"
local queues = require "rules.queue"
local site = require "rules.site"
local sliding = require "rules.sliding"

---@class Level
---@field name string
---@field tip string shown before the level starts
---@field map string[] in the letters that levels/laying.lua lists
---@field gapRows? integer[]
---@field gapColumns? integer[]
---@field needs Tally
---@field stock? integer pieces in the queue, if they can run out
---@field delay integer frames before the ooze starts
---@field patient? boolean the delay runs down only after the first move, and with a pipe joined
---@field pipeFrames integer frames that the ooze takes over one pipe
---@field quickening? integer frames less for each pipe than for the one before
---@field theme integer
---@field medals? {[1]: integer, [2]: integer} the points, or slides, for silver and for gold
---@field solution? Side[] makes it a sliding puzzle: moves of the gap that mend it
---@field bonus? integer makes it a bonus round: the length of its pipeline when mended
---@field duel? boolean

---@class Intent
---@field move? Side
---@field aim? Cell the one under the pointer
---@field act? boolean lay a pipe, or slide the blocks between `aim` and the gap
---@field hurry? boolean

---@class Plumber
---@field number integer
---@field flow Flow the ooze that this player looks after
---@field rival? Flow the other one, in a duel
---@field cursor Cell in a sliding puzzle, the gap
---@field queue Queue
---@field repair? {x: integer, y: integer, piece: integer, left: integer} a replacement under way

---@class Round
---@field level Level
---@field board Board
---@field flows Flow[]
---@field plumbers Plumber[]
---@field age integer frames
---@field begun boolean the board has been changed
---@field ending boolean an ooze has stopped, and the players can do no more
---@field sweepIn integer frames until the next unused pipe is taken away
---@field score integer
---@field slides integer blocks moved, in a sliding puzzle
---@field events Event[] of the last step
---@field result? "passed"|"failed"|"won"|"drawn" the last two are a duel's
---@field winner? integer

local rounds = {
  DUEL_LEAD = 4, -- pipes that a duellist must have in hand to hurry
  DUEL_HURRY = 2, -- how many times as fast both oozes then run
}

local QUEUE_LENGTHS = { 5, 4 } -- for one player, and for each of two
local UNUSED_POINTS = -100
local SWEEP_DELAY = 70
local SWEEP_INTERVAL = 7

local function newPlumber(round, number, seed, shown)
  local level, flow = round.level, round.flows[number] or round.flows[1]
  local plumber = { number = number, flow = flow }
  if level.duel then
    plumber.rival = round.flows[3 - number]
    plumber.queue = queues.new(seed, shown, nil, number == 2)
  else
    plumber.queue = queues.new(seed + number - 1, shown, level.stock)
  end
  if level.solution then
    plumber.cursor = round.board.cells:find(pieces.EMPTY)[1]
  else
    local start = number > #round.flows and flow.source or flow.stop -- a mate stands aside
    plumber.cursor =
      { x = math.clamp(start.x, 1, boards.COLUMNS), y = math.clamp(start.y, 1, boards.ROWS) }
  end
  return plumber
end

---@param level Level
---@param seed integer for the queues
---@param players integer
---@return Round
function rounds.new(level, seed, players)
  local round = {
    level = level,
    board = boards.new(level),
    flows = {},
    plumbers = {},
    age = 0,
    begun = false,
    ending = false,
    sweepIn = SWEEP_DELAY,
    score = 0,
    slides = 0,
    events = {},
  }
  for number, source in ipairs(round.board.sources) do
    round.flows[number] = flows.new(level, round.board, source)
  end
  for number = 1, players do
    round.plumbers[number] = newPlumber(round, number, seed, QUEUE_LENGTHS[players])
  end
  return round
end

---Hurrying is allowed only while it cannot cost the player the round.
---@param round Round
---@param plumber Plumber
---@return boolean
function rounds.mayHurry(round, plumber)
  local flow = plumber.flow
  if round.level.duel then return flows.lead(flow) >= rounds.DUEL_LEAD end
  if round.level.bonus then return flow.joined.drain == 1 end
  local isSettled = plumber.queue.left == 0 and not plumber.repair -- nothing more can be done
  return isSettled or flows.isEnough(flow)
end

local function stepHurry(round, plumber, asked)
  local flow = plumber.flow
  if not (asked or flow.hurry) then return end
  local allowed = rounds.mayHurry(round, plumber)
  if not allowed and not flow.hurry then return site.refuse(round, plumber, "hurry") end
  if allowed and not asked then return end
  flows.setHurry(flow, not flow.hurry)
  site.report(round, { name = flow.hurry and "hurry" or "relax" })
end

---@param round Round
---@return boolean
function rounds.isHurried(round)
  return not round.ending and (round.flows[1].hurry or round.flows[#round.flows].hurry)
end

-- How many frames of the ooze's time pass in this one.
local function speedOf(round, flow)
  if round.level.patient and not (round.begun and flow.path[1]) then return 0 end
  if not rounds.isHurried(round) then return 1 end
  return round.level.duel and rounds.DUEL_HURRY or flow.duration / flows.HURRIED_FRAMES
end

local function stepFlow(round, flow)
  local state, done = flow.state, flow.done
  local fill = flows.step(flow, speedOf(round, flow))
  if fill then
    site.report(round, fill)
    local isGoal = flows.hasPassed(flow) and needs.lacking(round.level.needs, done)
    if isGoal then site.report(round, { name = "goal", x = fill.x, y = fill.y }) end
  end
  if flow.state ~= state then site.report(round, { name = flow.state, flow = flow }) end
end

local function conclude(round)
  if round.level.duel then
    for number, flow in ipairs(round.flows) do
      if not flows.isOver(flow) then round.winner = number end
    end
    round.result = round.winner and "won" or "drawn"
  else
    round.result = flows.hasPassed(round.flows[1]) and "passed" or "failed"
  end
  site.report(round, { name = round.result })
end

-- Takes away one unused pipe, or gives the result once there is none.
local function stepSweep(round)
  round.sweepIn = round.sweepIn - 1
  if round.sweepIn > 0 then return end
  round.sweepIn = SWEEP_INTERVAL
  if round.level.solution or round.level.duel then return conclude(round) end
  for x, y in boards.each(round.board) do
    if site.isLoose(round, x, y) then
      round.board.cells:set(x, y, pieces.EMPTY)
      return site.report(round, { name = "sweep", x = x, y = y, points = UNUSED_POINTS })
    end
  end
  conclude(round)
end

---@param round Round
---@param intents Intent[] one for each player
function rounds.step(round, intents)
  round.events = {}
  if round.result then return end
  if round.ending then return stepSweep(round) end
  round.age = round.age + 1
  local play = round.level.solution and sliding.step or laying.step
  for turn = 1, #round.plumbers do
    -- Two players take it in turns to go first, so that neither wins every tie for a cell.
    local plumber = round.plumbers[(round.age + turn) % #round.plumbers + 1]
    play(round, plumber, intents[plumber.number])
  end
  for number, plumber in ipairs(round.plumbers) do
    stepHurry(round, plumber, intents[number].hurry)
  end
  for _, flow in ipairs(round.flows) do
    stepFlow(round, flow)
  end
  round.ending = flows.isOver(round.flows[1]) or flows.isOver(round.flows[#round.flows])
end

return rounds
