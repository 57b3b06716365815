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

local CROSS, ACROSS, UPRIGHT = pieces.CROSS, pieces.ACROSS, pieces.UPRIGHT

-- When the nth piece of a kind should come: where it is shown, or else about once in each set.
local function arrival(outlook, piece, nth)
  local shown = outlook.arrivals[piece]
  if shown[nth] then return shown[nth] end
  return outlook.shown + (shown[1] and 6 or 3) + pieces.PIPE_COUNT * (nth - #shown - 1)
end

-- The places in a plan that have no pipe yet, each with the frames until the ooze is there. The
-- lists are reused, and may be longer than the count.
local gaps, dues = {}, {}

local function findGaps(outlook, plan)
  local ways, first, second, level = plan.ways, plan.first, plan.second, outlook.level
  local count, crosses, due = 0, 0, outlook.due
  for place = outlook.wet + 1, #ways do
    local way = ways[place]
    local door = way.door
    local key, isGap = door.key, false
    if not second[key] then
      isGap = outlooks.exit(outlook, door) ~= way.to
    elseif first[key] == way and outlook.cells[key] ~= CROSS then
      isGap, crosses = true, crosses + 1
    end
    if isGap then
      count = count + 1
      gaps[count], dues[count] = place, due
    end
    due = due + flows.framesFor(level, place, door.kind)
  end
  return count, crosses
end

local function travelCost(outlook, places)
  local at, presses = outlook.cursor, 0
  for draw = 1, outlook.shown do
    local door = places[draw]
    if door then
      at, presses = door, presses + math.abs(door.x - at.x) + math.abs(door.y - at.y)
    end
  end
  return presses * COST.travel
end

-- Deals the queue out to the gaps, earliest first. A cross that no loop needs serves as a straight.
local function buildingCost(outlook, plan, pace)
  local count, crosses = findGaps(outlook, plan)
  local taken, places, shown = { 0, 0, 0, 0, 0, 0, 0 }, {}, outlook.shown
  local cost, last, late = count * COST.pipe, 0, 0
  local spareCross = arrival(outlook, CROSS, crosses + 1)
  for index = 1, count do
    local way = plan.ways[gaps[index]]
    local door = way.door
    local piece = plan.second[door.key] and CROSS or way.piece
    local draw = arrival(outlook, piece, taken[piece] + 1)
    if spareCross < draw and (piece == ACROSS or piece == UPRIGHT) then
      crosses = crosses + 1
      draw, spareCross = spareCross, arrival(outlook, CROSS, crosses + 1)
    else
      taken[piece] = taken[piece] + 1
    end
    if outlook.cells[door.key] ~= pieces.EMPTY then cost = cost + COST.replacement end
    if draw <= shown then places[draw] = door end
    if draw > last then last = draw end
    local lateBy = draw + (draw > shown and MARGIN or 0) - dues[index] / (pace * PRESSES_A_PIECE)
    if lateBy > late then late = lateBy end
  end
  local overdrawn = math.max(last + (last > shown and MARGIN or 0) - outlook.stock, 0)
  plan.place, plan.missing = places[1], count
  return cost + last + late * COST.late + overdrawn * COST.overdrawn + travelCost(outlook, places)
end

local function shortfallCost(needs, plan)
  local others = math.max((needs.stars or 0) - plan.stars, 0)
    + math.max((needs.loops or 0) - plan.loops, 0)
    + math.max((needs.drain or 0) - plan.drain, 0)
  return math.max(needs.pipes - #plan.ways, 0) * COST.shortPipe + others * COST.shortOther
end

local function pointsOf(needs, plan)
  local points, goal, worth = plan.loops * flows.CROSSING_POINTS, needs.pipes, flows.POINTS
  for place, way in ipairs(plan.ways) do
    points = points + worth[way.door.kind][place > goal and 2 or 1]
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
