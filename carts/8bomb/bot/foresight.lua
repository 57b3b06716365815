-- How a bot keeps out of harm: it pictures where a move would take it over the next second, and
-- how near that passes to each blast and hazard that it has noticed.

local bombs = require "rules.bombs"
local hazards = require "rules.hazards"
local layers = require "rules.layers"
local physics = require "rules.physics"
local players = require "rules.players"

local HORIZON, GLANCE = 54, 2 -- frames that it looks ahead, and between looks at the dangers
local COMMIT = 30 -- frames for which it pictures a direction held
local MARGIN = 5 -- pixels that it likes to spare
local DRIFT = 14 -- frames for which it expects a bomb to keep rolling
local NONE = {}

---@class Danger a hazard or a blast, at one moment
---@field x number
---@field y number
---@field radius number
---@field kind? string of a hazard

local foresight = {}

local body = players.new(0, 0, 0) -- stands in for the player in every picture

local function add(dangers, t, danger)
  dangers[t] = dangers[t] or {}
  table.insert(dangers[t], danger)
end

-- A bomb in the air may blow late, since it waits for the ground.
local function foreseeBomb(dangers, bomb, player)
  local blast = {
    x = bomb.x + bomb.vx * math.min(bomb.left, DRIFT),
    y = bomb.y,
    radius = bombs.killRadius(bomb) - player.radius,
  }
  local last = bomb.left + (bomb.grounded and GLANCE or DRIFT)
  for t = math.max(1, bomb.left // GLANCE) * GLANCE, math.min(last, HORIZON), GLANCE do
    add(dangers, t, blast)
  end
end

local function foreseeHazard(dangers, hazard, game)
  local kind = hazards.KINDS[hazard.kind]
  if not kind.shape then return end
  local copy = physics.ball(hazard.x, hazard.y, hazard.radius) --[[@as Hazard]]
  copy.vx, copy.vy, copy.facing = hazard.vx, hazard.vy, hazard.facing
  for t = 1, HORIZON do
    local active = hazard.age + t - kind.warns
    if copy.gone or active > kind.lasts + GLANCE then return end
    if active >= 0 and kind.shape == "ball" then kind.move(game, copy) end
    if active > -GLANCE and t % GLANCE == 0 then
      add(dangers, t, { x = copy.x, y = copy.y, radius = copy.radius, kind = hazard.kind })
    end
  end
end

---What could hurt in the time that a bot looks ahead, by the frame; nil if nothing could.
---@param game Game
---@param player Player
---@param view View
---@return table<integer, Danger[]>?
function foresight.dangers(game, player, view)
  local dangers = {}
  for _, bomb in ipairs(view.bombs) do
    if bomb.left <= HORIZON then foreseeBomb(dangers, bomb, player) end
  end
  for _, hazard in ipairs(view.hazards) do
    foreseeHazard(dangers, hazard, game)
  end
  return next(dangers) and dangers or nil
end

---How dangerous a move looks: 0 if it is safe.
---@param game Game
---@param player Player
---@param dangers table<integer, Danger[]>
---@param dx integer the direction to hold
---@param jump boolean
---@return number
function foresight.risk(game, player, dangers, dx, jump)
  body.x, body.y, body.vx, body.vy = player.x, player.y, player.vx, player.vy
  body.grounded, body.wings = player.grounded, player.wings
  if jump then body.vy = body.vy - players.JUMP end
  local risk, grip = 0, layers.at(player.y).grip
  for t = 1, HORIZON do
    players.steer(body, t <= COMMIT and dx or 0)
    physics.move(body, game.ground, grip)
    for _, danger in ipairs(dangers[t] or NONE) do
      local gap = hazards.gap(danger, body)
      risk = math.max(risk, (MARGIN - gap) * (2 - t / HORIZON)) -- the later, the less it matters
    end
  end
  return risk
end

return foresight
