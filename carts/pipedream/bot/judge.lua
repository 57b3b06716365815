-- Puts a cost on a plan, counted in pieces drawn from the queue. A good plan uses the pieces that
-- are on show and a fair mix after them, and has each pipe in place before the ooze gets there.

local flows = require "rules.flow"
local outlooks = require "bot.outlook"
local pieces = require "rules.pieces"

local judge = {}

local PRESSES_A_PIECE = 4.5 -- moves of the cursor included
local COST = {
  pipe = 0.4, -- for each that is missing
  replacement = 0.8,
  travel = 0.2, -- for each press between the places of the pieces on show
  late = 4, -- for each piece's worth of time that the latest pipe is late by
  overdrawn = 3, -- for each piece past the stock
  shortPipe = 25,
  shortOther = 120, -- a star, a loop or the drain
}
local MARGIN = 3 -- pieces' worth of time, and of stock, to keep in hand

local CROSS = pieces.CROSS

-- When the nth piece of a kind should come: where it is shown, or else about once in each set.
local function arrival(outlook, piece, nth)
  local shown = outlook.arrivals[piece]
  if shown[nth] then return shown[nth] end
  return outlook.shown + (shown[1] and 6 or 3) + pieces.PIPE_COUNT * (nth - #shown - 1)
end

local function isBuilt(outlook, plan, way)
  if plan.crossed[way.key] then return outlook.cells[way.key] == CROSS end
  return outlooks.carries(outlook, way)
end

-- The ways that have no pipe yet, each with the frames until the ooze is there.
local function gapsIn(outlook, plan)
  local gaps, dues, crosses, due = {}, {}, 0, outlook.due
  for place = outlook.wet + 1, #plan.ways do
    local way = plan.ways[place]
    if plan.first[way.key] == way and not isBuilt(outlook, plan, way) then
      gaps[#gaps + 1], dues[#dues + 1] = way, due
      if plan.crossed[way.key] then crosses = crosses + 1 end
    end
    due = due + flows.framesFor(outlook.level, place, way.kind)
  end
  return gaps, dues, crosses
end

local function travelCost(outlook, places)
  local at, presses = outlook.cursor, 0
  for draw = 1, outlook.shown do
    local way = places[draw]
    if way then
      at, presses = way, presses + math.abs(way.x - at.x) + math.abs(way.y - at.y)
    end
  end
  return presses * COST.travel
end

-- Deals the queue out to the gaps, earliest first. A cross that no loop needs serves as a straight.
local function buildingCost(outlook, plan, pace)
  local gaps, dues, crosses = gapsIn(outlook, plan)
  local taken, places = { 0, 0, 0, 0, 0, 0, 0 }, {}
  local cost, last, late = #gaps * COST.pipe, 0, 0
  for index, way in ipairs(gaps) do
    local piece = plan.crossed[way.key] and CROSS or way.piece
    local draw = arrival(outlook, piece, taken[piece] + 1)
    if pieces.isStraight(piece) and arrival(outlook, CROSS, crosses + 1) < draw then
      crosses = crosses + 1
      draw = arrival(outlook, CROSS, crosses)
    else
      taken[piece] = taken[piece] + 1
    end
    if outlook.cells[way.key] ~= pieces.EMPTY then cost = cost + COST.replacement end
    places[draw], last = way, math.max(last, draw)
    local margin = draw > outlook.shown and MARGIN or 0
    late = math.max(late, draw + margin - dues[index] / (pace * PRESSES_A_PIECE))
  end
  local overdrawn = math.max(last + (last > outlook.shown and MARGIN or 0) - outlook.stock, 0)
  plan.place, plan.missing = places[1], #gaps
  return cost + last + late * COST.late + overdrawn * COST.overdrawn + travelCost(outlook, places)
end

local function shortfallCost(needs, plan)
  local others = math.max((needs.stars or 0) - plan.stars, 0)
    + math.max((needs.loops or 0) - plan.loops, 0)
    + math.max((needs.drain or 0) - plan.drain, 0)
  return math.max(needs.pipes - #plan.ways, 0) * COST.shortPipe + others * COST.shortOther
end

local function pointsOf(needs, plan)
  local points = plan.loops * flows.CROSSING_POINTS
  for place, way in ipairs(plan.ways) do
    points = points + flows.POINTS[way.kind][place > needs.pipes and 2 or 1]
  end
  return points
end

---Fills in a plan's `cost`, `place`, `missing` and `isEnough`.
---@param outlook Outlook
---@param plan Plan
---@param skill Skill
---@return Plan
function judge.weigh(outlook, plan, skill)
  local shortfall = shortfallCost(outlook.needs, plan)
  local reward = skill.greed and skill.greed * pointsOf(outlook.needs, plan) or 0
  plan.isEnough = shortfall == 0
  plan.cost = shortfall + buildingCost(outlook, plan, skill.pace) - reward
  return plan
end

return judge
