-- Thinks of routes for the ooze. Each is a variation on the best so far: follow that for a while,
-- wander off, then make for whatever the level still needs, and rejoin it if it comes by.

local outlooks = require "bot.outlook"
local pieces = require "rules.pieces"

---@class Plan
---@field ways Way[] from the source on
---@field through table<Door, Way>
---@field first table<integer, Way> by key: how it first passes each of its cells
---@field crossed table<integer, boolean> by key: the cells that it passes twice
---@field stars integer
---@field loops integer
---@field drain integer
---@field cost? number see bot/judge.lua
---@field place? Way where the front piece of the queue belongs, if anywhere
---@field missing? integer pipes that are still to be laid
---@field isEnough? boolean it meets the level's needs

local plans = {}

local LONGEST_DETOUR = 5
local FAR = 40 -- stands for the distance to a target that cannot be reached
-- How strongly a way is liked, beside a whim of up to 1.
local LIKING = { nearer = 0.7, laid = 0.6, rejoins = 1.5, crosses = 0.8, blocked = -100 }

local carries, isStraight, random = outlooks.carries, pieces.isStraight, math.random

local function isAllowed(outlook, plan, way)
  local earlier = plan.first[way.key]
  if earlier then
    local canCross = isStraight(earlier.piece) and isStraight(way.piece)
    if not canCross or earlier.piece == way.piece then return false end
  end
  return not outlook.locked[way.key] or carries(outlook, way)
end

local function leadsOn(outlook, plan, way)
  local door = way.onward
  if not door then return false end
  if not plan.first[door.key] and not outlook.locked[door.key] then return true end
  for _, onward in ipairs(door.ways) do
    if isAllowed(outlook, plan, onward) then return true end
  end
  return false
end

-- With no target and no plan to rejoin, this wanders.
local function choose(outlook, plan, door, target, rejoin)
  local best, most = nil, -math.huge
  for _, way in ipairs(door.ways) do
    if isAllowed(outlook, plan, way) then
      local liking, onward = random(), way.onward
      if carries(outlook, way) then liking = liking + LIKING.laid end
      if not leadsOn(outlook, plan, way) then
        liking = liking + LIKING.blocked
      else
        if target then liking = liking - LIKING.nearer * (onward.distance[target] or FAR) end
        if rejoin and rejoin[onward] then liking = liking + LIKING.rejoins end
        if plan.first[onward.key] then liking = liking + LIKING.crosses end
      end
      if liking > most then
        best, most = way, liking
      end
    end
  end
  return best
end

local function add(plan, way)
  plan.ways[#plan.ways + 1], plan.through[way.door] = way, way
  if plan.first[way.key] then
    plan.crossed[way.key], plan.loops = true, plan.loops + 1
  else
    plan.first[way.key] = way
  end
  if way.kind == "bonus" then plan.stars = plan.stars + 1 end
  if way.kind == "drain" then plan.drain = 1 end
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
local function targetOf(aim, plan, door)
  local isTime = aim.drain and #plan.ways + (door.distance[aim.drain] or 0) + 1 >= aim.length
  return nextStar(aim, plan) or isTime and aim.drain or nil
end

local function isFinished(outlook, aim, plan)
  if #plan.ways < aim.length or aim.drain or nextStar(aim, plan) then return false end
  return plan.loops >= (outlook.needs.loops or 0)
end

local function newPlan()
  return { ways = {}, through = {}, first = {}, crossed = {}, stars = 0, loops = 0, drain = 0 }
end

-- The way that the ooze has gone, or else the way that the old plan goes, if it still can.
local function keep(outlook, plan, old, door)
  if #plan.ways < outlook.wet then
    for _, way in ipairs(door.ways) do
      if carries(outlook, way) then return way end
    end
  end
  local way = old.through[door]
  return way and isAllowed(outlook, plan, way) and way or nil
end

---As much of a plan as can still be built, up to a length. With no plan, what is wet already.
---@param outlook Outlook
---@param old Plan?
---@param length? number
---@return Plan
---@return Door? next where it stops
function plans.follow(outlook, old, length)
  local plan, door = newPlan(), outlook.start
  while door and #plan.ways < (length or math.huge) do
    local way = keep(outlook, plan, old or plan, door)
    if not way then break end
    add(plan, way)
    door = way.onward
  end
  return plan, door
end

---@param outlook Outlook
---@param old Plan
---@param ambition integer pipes that it may add past the goal
---@return Plan
function plans.vary(outlook, old, ambition)
  local plan, door = plans.follow(outlook, old, random(outlook.wet, #old.ways))
  local aim, detourEnds = newAim(outlook, ambition), #plan.ways + random(0, LONGEST_DETOUR)
  local rejoin = random() < 0.7 and old.through or nil
  while door and not isFinished(outlook, aim, plan) do
    local way
    if #plan.ways < detourEnds then
      way = choose(outlook, plan, door)
    else
      way = rejoin and keep(outlook, plan, old, door)
        or choose(outlook, plan, door, targetOf(aim, plan, door), rejoin)
    end
    if not way then break end
    add(plan, way)
    door = way.onward
  end
  return plan
end

return plans
