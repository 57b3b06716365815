-- Thinks of routes for the ooze. Each is a variation on the best so far: follow that for a while,
-- wander off, then make for whatever the level still needs, and rejoin it if it comes by.

local boards = require "rules.board"
local outlooks = require "bot.outlook"
local pieces = require "rules.pieces"

---@class Plan
---@field ways Way[] from the source on
---@field first (Way|false)[] by key: how it first passes each cell
---@field second table<integer, Way> by key: how it passes again, where it crosses itself
---@field stars integer
---@field loops integer
---@field drain integer
---@field cost? number see bot/judge.lua
---@field place? Door where the front piece of the queue belongs, if anywhere
---@field missing? integer pipes that are still to be laid
---@field isEnough? boolean it meets the level's needs

local plans = {}

local LONGEST_DETOUR = 5
local FAR = 40 -- stands for the distance to a target that cannot be reached
-- How strongly a way is liked, beside a whim of up to 1.
local LIKING = { nearer = 0.7, laid = 0.6, rejoins = 1.5, crosses = 0.8, blocked = -100 }

local exit, isStraight, random = outlooks.exit, pieces.isStraight, math.random

-- To copy, which is quicker than letting each plan's table grow.
local UNPASSED = {}
for key = 1, boards.COLUMNS * boards.ROWS do
  UNPASSED[key] = false
end

local function wayThrough(plan, door)
  local way = plan.first[door.key]
  if way and way.door ~= door then way = plan.second[door.key] end
  return way and way.door == door and way
end

local function isAllowed(outlook, plan, way)
  local key = way.door.key
  local earlier = plan.first[key]
  if earlier then
    local canCross = isStraight(earlier.piece) and isStraight(way.piece)
    if not canCross or earlier.piece == way.piece then return false end
  end
  return not outlook.locked[key] or exit(outlook, way.door) == way.to
end

local function hasWayOn(outlook, plan, door)
  for _, way in ipairs(door.ways) do
    if isAllowed(outlook, plan, way) then return true end
  end
  return false
end

-- With no target and no plan to rejoin, this wanders.
local function choose(outlook, plan, door, target, rejoin)
  local first, locked, laid = plan.first, outlook.locked, exit(outlook, door)
  local isFree = not first[door.key] and not locked[door.key]
  local distances = outlook.survey.distances[target]
  local best, most = nil, -math.huge
  for _, way in ipairs(door.ways) do
    if isFree or isAllowed(outlook, plan, way) then
      local liking, onward = random(), way.onward
      local key = onward and onward.key
      if way.to == laid then liking = liking + LIKING.laid end
      if not onward or (first[key] or locked[key]) and not hasWayOn(outlook, plan, onward) then
        liking = liking + LIKING.blocked
      else
        if target then liking = liking - LIKING.nearer * (distances[onward.number] or FAR) end
        if rejoin and wayThrough(rejoin, onward) then liking = liking + LIKING.rejoins end
        if first[key] then liking = liking + LIKING.crosses end
      end
      if liking > most then
        best, most = way, liking
      end
    end
  end
  return best
end

-- Returns the door that the way leads to.
local function add(plan, way)
  local ways, key, kind = plan.ways, way.door.key, way.door.kind
  ways[#ways + 1] = way
  if plan.first[key] then
    plan.second[key], plan.loops = way, plan.loops + 1
  else
    plan.first[key] = way
  end
  if kind == "bonus" then plan.stars = plan.stars + 1 end
  if kind == "drain" then plan.drain = 1 end
  return way.onward
end

-- What one variation sets out to do: a length, some stars in some order, and perhaps a drain.
local function newAim(outlook, ambition)
  local needs, survey, stars = outlook.needs, outlook.survey, {}
  for _, star in ipairs(survey.stars) do
    if needs.stars or ambition > 0 and random() < 0.5 then
      table.insert(stars, random(#stars + 1), star)
    end
  end
  local wantsDrain = needs.drain or ambition > 0 and random() < 0.5
  return {
    length = needs.pipes + random(0, ambition),
    stars = stars,
    drain = wantsDrain and math.pick(survey.drains) or nil,
  }
end

local function nextStar(aim, plan)
  while plan.first[aim.stars[#aim.stars]] do
    table.remove(aim.stars)
  end
  return aim.stars[#aim.stars]
end

-- The drain comes last, and only when going straight there would make the plan long enough.
local function targetOf(outlook, aim, plan, door)
  local toDrain = aim.drain and (outlook.survey.distances[aim.drain][door.number] or 0)
  local isTime = toDrain and #plan.ways + toDrain + 1 >= aim.length
  return nextStar(aim, plan) or isTime and aim.drain or nil
end

local function isFinished(outlook, aim, plan)
  if #plan.ways < aim.length or aim.drain or nextStar(aim, plan) then return false end
  return plan.loops >= (outlook.needs.loops or 0)
end

local function newPlan()
  local first = { table.unpack(UNPASSED) }
  return { ways = {}, first = first, second = {}, stars = 0, loops = 0, drain = 0 }
end

-- The way that the ooze has gone, or else the way that the old plan goes, if it still can.
local function keep(outlook, plan, old, door)
  if #plan.ways < outlook.wet then
    local laid = exit(outlook, door)
    for _, way in ipairs(door.ways) do
      if way.to == laid then return way end
    end
  end
  local way = wayThrough(old, door)
  return way and isAllowed(outlook, plan, way) and way or nil
end

---As much of a plan as can still be built. With no plan, what is wet already.
---@param outlook Outlook
---@param old Plan?
---@return Plan
function plans.follow(outlook, old)
  local plan, door = newPlan(), outlook.start
  while door do
    local way = keep(outlook, plan, old or plan, door)
    if not way then break end
    door = add(plan, way)
  end
  return plan
end

---@param outlook Outlook
---@param old Plan made for the same outlook
---@param ambition integer pipes that it may add past the goal
---@return Plan
function plans.vary(outlook, old, ambition)
  local plan, door = newPlan(), outlook.start
  for place = 1, random(outlook.wet, #old.ways) do
    door = add(plan, old.ways[place])
  end
  local aim, detourEnds = newAim(outlook, ambition), #plan.ways + random(0, LONGEST_DETOUR)
  local rejoin = random() < 0.7 and old or nil
  while door and not isFinished(outlook, aim, plan) do
    local way
    if #plan.ways < detourEnds then
      way = choose(outlook, plan, door)
    else
      way = rejoin and keep(outlook, plan, old, door)
        or choose(outlook, plan, door, targetOf(outlook, aim, plan, door), rejoin)
    end
    if not way then break end
    door = add(plan, way)
  end
  return plan
end

return plans
