-- A computer player, for the demo and the races. It plays as a person does: it makes up its mind a
-- few times a second, holds its buttons in between, and is slow to notice what is new.
--
-- It calls bombs into a heap, jumps and stomps them before a fuse runs out, and keeps out of harm.

local Random = require "cairn.random"
local bombs = require "rules.bombs"
local chains = require "rules.chains"
local foresight = require "bot.foresight"
local physics = require "rules.physics"
local players = require "rules.players"

local SIGHT = 90 -- rows above and below it
local STEP, STEPS = 6, 7 -- it weighs this many spots to each side, this far apart
local CLIMB, DROP = 10, 60 -- rows that it expects to get up in one step, and to look down
local BRAKING = 12 -- frames of its present speed that it allows for
local URGENT = 120 -- frames; it stomps a heap, however small, with a fuse this short
local TIME_TO_CALL = 200 -- and calls for more while its fuses are longer than this
local STOMP_REACH = 14 -- pixels to the side from which it jumps for a bomb
local BOMB_COST, TRAVEL_COST, PICKUP_WORTH, HEAP_WORTH = 2, 0.2, 12, 1.5
local COLUMN_WIDTH, COLUMN_COST = 15, 6 -- it stands clear of where a rock or a geyser will pass
local MOVES = {
  { dx = 0, jump = false },
  { dx = -1, jump = false },
  { dx = 1, jump = false },
  { dx = 0, jump = true },
  { dx = -1, jump = true },
  { dx = 1, jump = true },
}

---@class View what it has noticed
---@field bombs Bomb[]
---@field hazards Hazard[]
---@field heap? Bomb that it means to stomp

---@class Skill
---@field pace integer frames between decisions, on average
---@field reaction integer frames before it notices something new
---@field heap number bombs that it likes to stomp at once; math.huge if it never stomps
---@field daydream? number the chance that it lets a decision go by

---@class Bot
---@field skill Skill
---@field random Random
---@field thinkIn integer
---@field way? number how far it last meant to roll
---@field buttons table<string, boolean>

local bot = {}

---A practised player: five decisions a second, and a quarter of a second to react.
---@type Skill
bot.SKILLED = { pace = 12, reaction = 15, heap = 4 }

---@param skill Skill
---@param seed? integer
---@return Bot
function bot.new(skill, seed)
  return { skill = skill, random = Random.new(seed), thinkIn = 1, buttons = {} }
end

local function noticed(things, player, skill)
  local seen = {}
  for _, thing in ipairs(things) do
    local inSight = math.abs(thing.y - player.y) < SIGHT
    if inSight and thing.age >= skill.reaction then seen[#seen + 1] = thing end
  end
  return seen
end

-- The bomb with the most others in its reach, how many that makes, and their shortest fuse.
local function bestHeap(seen, player)
  local best, bestWorth, bestSize, bestFuse = nil, -math.huge, 0, math.huge
  for _, bomb in ipairs(seen) do
    local dx, dy = physics.between(player, bomb)
    if bomb.lit and players.mayStomp(player, bomb) and dy > -18 and math.abs(dx) < 40 then
      local size, fuse = 0, math.huge
      for _, other in ipairs(seen) do
        local _, _, distance = physics.between(bomb, other)
        if distance < chains.REACH and players.mayStomp(player, other) then
          size, fuse = size + 1, math.min(fuse, other.left)
        end
      end
      local worth = 10 * size + dy - math.abs(dx) / 2
      if worth > bestWorth then
        best, bestWorth, bestSize, bestFuse = bomb, worth, size, fuse
      end
    end
  end
  return best, bestSize, bestFuse
end

local function rate(game, view, spot)
  local worth = spot.y
  for _, bomb in ipairs(view.bombs) do
    if bomb.left < URGENT and not view.heap then
      local _, _, distance = physics.between(bomb, spot)
      worth = worth - math.max(0, 1.5 * bombs.killRadius(bomb) - distance) * BOMB_COST
    end
  end
  for _, hazard in ipairs(view.hazards) do
    if hazard.kind == "rock" or hazard.kind == "geyser" then
      local across = math.abs((physics.between(hazard, spot)))
      worth = worth - math.max(0, COLUMN_WIDTH - across) * COLUMN_COST
    end
  end
  if view.heap then worth = worth - math.abs(physics.between(view.heap, spot)) * HEAP_WORTH end
  for _, pickup in ipairs(game.pickups) do
    local _, _, distance = physics.between(pickup, spot)
    if distance < STEP then worth = worth + PICKUP_WORTH end
  end
  return worth
end

-- Follows the floor to each side as far as a wall, and returns the way to the best spot on it.
local function bestWay(game, player, view)
  local spot, best, bestWorth = {}, 0, -math.huge
  for side = -1, 1, 2 do
    local y = player.y
    for dx = 0, side * STEP * STEPS, side * STEP do
      spot.x = player.x + dx
      if game.ground:solid(spot.x, y - CLIMB) then break end
      y = physics.floorUnder(game.ground, spot.x, y - CLIMB, DROP) - player.radius
      spot.y = y
      local worth = rate(game, view, spot) - math.abs(dx) * TRAVEL_COST
      if worth > bestWorth then
        best, bestWorth = dx, worth
      end
    end
  end
  return best
end

-- Keeps the move that it wants if that looks safe, and otherwise finds the least risky.
local function safest(game, player, view, dx, jump)
  local dangers = foresight.dangers(game, player, view)
  if not dangers then return dx, jump, 0 end
  local least = foresight.risk(game, player, dangers, dx, jump)
  local bestDx, bestJump = dx, jump
  for _, move in ipairs(MOVES) do
    if least == 0 then break end
    if (player.grounded or not move.jump) and not (move.dx == dx and move.jump == jump) then
      local risk = foresight.risk(game, player, dangers, move.dx, move.jump)
      if risk < least then
        least, bestDx, bestJump = risk, move.dx, move.jump
      end
    end
  end
  return bestDx, bestJump, least
end

local function decide(mind, game, player)
  local skill, buttons = mind.skill, mind.buttons
  local view = {
    bombs = noticed(game.bombs, player, skill),
    hazards = noticed(game.hazards, player, skill),
  }
  local heap, size, fuse = bestHeap(view.bombs, player)
  local stomps = skill.heap < math.huge
  local ripe = stomps and heap and (size >= skill.heap or fuse < URGENT)
  view.heap = ripe and heap or nil

  local way = bestWay(game, player, view)
  local aim = way - player.vx * BRAKING
  local overHeap = view.heap and math.abs((physics.between(player, view.heap))) < STOMP_REACH
  local stuck = math.abs(way) > STEP and math.abs(player.vx) < 0.15 and mind.way == way
  local wantsJump = player.grounded and (overHeap or stuck)
  local dx, jump, risk =
    safest(game, player, view, math.abs(aim) > 2 and math.sign(aim) or 0, wantsJump)
  mind.way = way

  buttons.left, buttons.right, buttons.a = dx < 0, dx > 0, jump
  buttons.down = stomps and player.target ~= nil and (ripe or risk > 0)
  local settled = player.grounded and #game.chains == 0 and not (ripe or jump)
  buttons.b = settled and player.calls > 0 and fuse > TIME_TO_CALL and size < skill.heap
end

---The buttons to hold in this frame.
---@param mind Bot
---@param game Game
---@param player Player
---@return table<string, boolean>
function bot.think(mind, game, player)
  local buttons, skill = mind.buttons, mind.skill
  buttons.a, buttons.b, buttons.down = false, false, false
  mind.thinkIn = mind.thinkIn - 1
  if mind.thinkIn > 0 or not player.alive then return buttons end
  mind.thinkIn = mind.random:int(skill.pace - skill.pace // 3, skill.pace + skill.pace // 3)
  if mind.random:float() >= (skill.daydream or 0) then decide(mind, game, player) end
  return buttons
end

return bot
