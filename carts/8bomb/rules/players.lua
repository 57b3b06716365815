-- A player: a ball that steers, jumps, dives and calls for bombs, with a camera that follows it.

local layers = require "rules.layers"
local physics = require "rules.physics"

local RADIUS = 4
local GROUND_STEERING, AIR_STEERING, WINGED_STEERING = 0.08, 0.02, 0.05
local JUMP = 2
local EARLY_JUMP = 6 -- a press this many frames before landing still counts
local JUMP_REST = 20 -- frames; brushing a slope on the way up must not give a second jump
local DIVE_SPEED, REBOUND = 3.5, 1.7
local AIM_ABOVE, AIM_BELOW = 10, 48 -- a dive finds a bomb that is between this far below
local AIM_WIDTH, AIM_SPREAD = 7, 0.25 -- and inside a cone that widens downwards
local MAX_CALLS, CALL_REFILL, CALL_REST = 3, 240, 20
local RECOVERY = 90 -- frames of safety after losing a shield or coming round
local HEAD_START = 900 -- frames for which a new player has a shield on loan
local KNOCKOUT = 240 -- frames out of a race
local ZONE_TOP, ZONE_BOTTOM = 32, 96 -- the camera keeps the player between these rows
local DEPTH_ROW, SINK = 76, 0.08 -- within them, it sinks until the greatest depth is on this row

---@class Player: Ball
---@field number integer
---@field alive boolean
---@field cause? string what last struck it
---@field downFor integer frames since it was struck down
---@field safeFor integer
---@field depth integer the greatest that it has reached
---@field camera number the row at the top of its screen
---@field watching number the row of its last chain, which the camera follows down
---@field facing integer -1 or 1
---@field jumps integer left until it lands
---@field sinceJump integer frames
---@field wantsJump integer frames that a press is still remembered
---@field diving boolean
---@field target? Bomb|Hazard what a dive would stomp
---@field calls integer bombs that it may call
---@field refill integer frames towards the next of those
---@field sinceCall integer frames
---@field hazardIn integer frames until its layer next sends something after it
---@field shield boolean
---@field loan integer frames left of the shield that it starts with
---@field wings integer frames left
---@field drills integer calls that will bring a drill
---@field gems integer
---@field flags integer
---@field longestChain integer

local players =
  { JUMP = JUMP, MAX_CALLS = MAX_CALLS, CALL_REFILL = CALL_REFILL, KNOCKOUT = KNOCKOUT }

---@param number integer
---@param x number
---@param depth integer of the ground that it stands on
---@return Player
function players.new(number, x, depth)
  local player = physics.ball(x, layers.SURFACE + depth - RADIUS, RADIUS) --[[@as Player]]
  player.number, player.facing = number, x > physics.WIDTH / 2 and -1 or 1
  player.alive, player.downFor, player.safeFor, player.loan = true, 0, 0, HEAD_START
  player.depth, player.camera, player.watching, player.hazardIn = depth, depth, 0, 0
  player.jumps, player.wantsJump, player.sinceJump, player.diving = 0, 0, JUMP_REST, false
  player.calls, player.refill, player.sinceCall = MAX_CALLS, 0, CALL_REST
  player.wings, player.drills, player.gems = 0, 0, 0
  player.flags, player.longestChain = 0, 0
  player.shield = depth > 0 -- in place of the gems that it would have found on the way down
  return player
end

---Steers for one frame.
---@param player Player
---@param dx integer
function players.steer(player, dx)
  local inAir = player.wings > 0 and WINGED_STEERING or AIR_STEERING
  player.vx = player.vx + dx * (player.grounded and GROUND_STEERING or inAir)
  if dx ~= 0 then player.facing = dx end
end

-- Only jumping spends a jump, so one who rolls off a ledge still has it.
local function jump(game, player, pad)
  player.sinceJump = player.sinceJump + 1
  local hasLanded = player.grounded and player.sinceJump > JUMP_REST
  if hasLanded then player.jumps = player.wings > 0 and 2 or 1 end
  if pad.pressed.a or pad.pressed.up then player.wantsJump = EARLY_JUMP end
  if player.wantsJump == 0 or player.jumps == 0 or player.diving then return end
  player.jumps, player.wantsJump, player.sinceJump = player.jumps - 1, 0, 0
  if player.wings > 0 and not player.grounded then player.vy = 0 end
  player.vy = player.vy - JUMP
  table.insert(game.events, { name = "jump", at = player })
end

---@param player Player
---@param thing Bomb|Hazard
---@return boolean
function players.mayStomp(player, thing)
  return thing.stompable == true and (thing.owner or player) == player
end

-- The nearest of some things that is in plain sight below the player, and can be stomped.
local function aim(game, player, things)
  local best, nearest = nil, math.huge
  for _, thing in ipairs(things) do
    local below = thing.y - player.y
    if below > AIM_ABOVE and below < AIM_BELOW and players.mayStomp(player, thing) then
      local dx, dy, distance = physics.between(player, thing)
      local inCone = math.abs(dx) < AIM_WIDTH + dy * AIM_SPREAD and distance < nearest
      if inCone and not game.ground:solid(player.x + dx / 2, player.y + dy / 2) then
        best, nearest = thing, distance
      end
    end
  end
  return best
end

-- A dive steers itself to its target, and returns that once it is stomped.
local function dive(player)
  local target = player.target
  if not target or target.gone or not target.stompable then
    player.vx, player.vy, player.target = 0, DIVE_SPEED, nil
    return nil
  end
  local dx, dy, distance = physics.between(player, target)
  if distance > player.radius + target.radius + DIVE_SPEED then
    player.vx, player.vy = dx / distance * DIVE_SPEED, dy / distance * DIVE_SPEED
    return nil
  end
  player.vx, player.vy, player.diving, player.target = 0, -REBOUND, false, nil
  return target
end

local function stomp(game, player, pad)
  if player.grounded then
    player.diving, player.target = false, nil
  elseif player.diving then
    return dive(player)
  else
    player.target = aim(game, player, game.hazards) or aim(game, player, game.bombs)
    player.diving = pad.pressed.down
    if player.diving then table.insert(game.events, { name = "dive", at = player }) end
  end
  return nil
end

local function call(game, player, pad)
  player.sinceCall = player.sinceCall + 1
  player.refill = player.calls < MAX_CALLS and player.refill + 1 or 0
  if player.refill >= CALL_REFILL then
    player.calls, player.refill = player.calls + 1, 0
  end
  if not pad.pressed.b or player.sinceCall < CALL_REST then return false end
  table.insert(game.events, { name = player.calls > 0 and "whistle" or "puff", at = player })
  if player.calls == 0 then return false end
  player.calls, player.sinceCall = player.calls - 1, 0
  return true
end

local function follow(player)
  local deepest = math.max(layers.SURFACE + player.depth, player.watching)
  local short = math.max(0, deepest - DEPTH_ROW - player.camera)
  local camera = player.camera + short * SINK
  player.camera = math.clamp(camera, player.y - ZONE_BOTTOM, player.y - ZONE_TOP)
end

local function countDown(player)
  if player.safeFor > 0 then player.safeFor = player.safeFor - 1 end
  if player.loan > 0 then player.loan = player.loan - 1 end
  if player.wings > 0 then player.wings = player.wings - 1 end
  if player.wantsJump > 0 then player.wantsJump = player.wantsJump - 1 end
end

local function lieDown(game, player)
  player.downFor = player.downFor + 1
  if not game.race or player.downFor < KNOCKOUT then return end
  player.alive, player.safeFor, player.vx, player.vy = true, RECOVERY, 0, 0
  table.insert(game.events, { name = "revive", at = player })
end

---Runs a player for one frame.
---@param game Game
---@param player Player
---@param pad Pad
---@return boolean called for a bomb
---@return Bomb|Hazard|nil stomped
function players.step(game, player, pad)
  if not player.alive then
    lieDown(game, player)
    return false
  end
  countDown(player)
  players.steer(player, pad.dx)
  jump(game, player, pad)
  local stomped = stomp(game, player, pad)
  physics.move(player, game.ground, layers.at(player.y).grip)
  if player.impact > 1 then table.insert(game.events, { name = "land", at = player }) end
  follow(player)
  if not game.over then
    local depth = math.round(player.y + RADIUS - layers.SURFACE)
    player.depth = math.clamp(depth, player.depth, game.goal)
  end
  return call(game, player, pad), stomped
end

---Something deadly has reached the player.
---@param game Game
---@param player Player
---@param cause string a kind of bomb or of hazard
function players.hurt(game, player, cause)
  if not player.alive or player.safeFor > 0 or game.over then return end
  player.cause = cause
  if player.shield or player.loan > 0 then
    player.shield = player.shield and player.loan > 0 -- the loan goes first
    player.loan, player.safeFor = 0, RECOVERY
    table.insert(game.events, { name = "saved", at = player })
  else
    player.alive, player.downFor, player.diving, player.target = false, 0, false, nil
    table.insert(game.events, { name = "die", at = player })
  end
end

return players
