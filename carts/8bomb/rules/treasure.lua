-- What lies in the ground: pickups and kegs that blasts uncover, and relics that they break.

local bombs = require "rules.bombs"
local layers = require "rules.layers"
local physics = require "rules.physics"

local SPACING = 13 -- one thing is buried every so many rows
local GOLDEN_STEP = 79 -- 128 over the golden ratio: neighbours in depth lie far apart
local JITTER = 16
local RADIUS, REACH = 3, 10
local GRIP = 0.9
local LIFE = 900 -- frames that a pickup lasts once it is loose
local GEMS_FOR_SHIELD = 5
local WINGS_TIME = 900
local DRILLS = 3
local PLANTS, PLANT_SPACING = { "grass", "flower", "grass", "sign", "grass", "flower" }, 21

local SAFE_ROWS, VAULT_ROWS = 45, 24 -- no keg lies this near the top, and nothing by the vault

-- The chance of each, in order; the rest are relics.
local FINDS = {
  { kind = "keg", chance = 0.12 },
  { kind = "gem", chance = 0.12 },
  { kind = "shield", chance = 0.01 },
  { kind = "wings", chance = 0.03 },
  { kind = "drills", chance = 0.03 },
}

---@class Buried
---@field kind string
---@field x number
---@field y number
---@field relic? boolean

---@class Pickup: Ball
---@field kind string
---@field life integer

local treasure = { GEMS_FOR_SHIELD = GEMS_FOR_SHIELD }

local EFFECTS = {}

function EFFECTS.shield(player)
  player.shield = true
end

function EFFECTS.wings(player)
  player.wings = WINGS_TIME
end

function EFFECTS.drills(player)
  player.drills = DRILLS
end

function EFFECTS.gem(player)
  player.gems = math.min(player.gems + 1, GEMS_FOR_SHIELD)
end

---Plants the surface.
---@param game Game
function treasure.begin(game)
  game.buriedTo, game.buriedX = layers.SURFACE + game.start + SPACING, game.geology:int(1, 128)
  if game.start > 0 then return end
  for i, kind in ipairs(PLANTS) do
    local x = i * PLANT_SPACING - game.geology:int(1, PLANT_SPACING // 2) - 2
    table.insert(game.buried, { kind = kind, x = x, y = layers.SURFACE, relic = true })
  end
end

local function choose(game, x, y)
  local roll, layer = game.geology:float(), layers.at(y)
  local tooSoon = y < layers.SURFACE + game.start + SAFE_ROWS
  for _, find in ipairs(FINDS) do
    if not (find.kind == "keg" and tooSoon) then roll = roll - find.chance end
    if roll < 0 then return { kind = find.kind, x = x, y = y } end
  end
  return { kind = game.geology:pick(layer.relics), x = x, y = y, relic = true }
end

---Stocks the ground down to row `bottom`, and drops what lies above row `top`.
---@param game Game
---@param top number
---@param bottom number
function treasure.stock(game, top, bottom)
  while game.buriedTo < math.min(bottom, layers.SURFACE + layers.BOTTOM - VAULT_ROWS) do
    game.buriedX = (game.buriedX + GOLDEN_STEP + game.geology:int(-JITTER, JITTER)) % physics.WIDTH
    table.insert(game.buried, choose(game, game.buriedX, game.buriedTo))
    game.buriedTo = game.buriedTo + SPACING
  end
  while game.buried[1] and game.buried[1].y < top do
    table.remove(game.buried, 1)
  end
end

---Sets a pickup loose.
---@param game Game
---@param kind string
---@param x number
---@param y number
function treasure.drop(game, kind, x, y)
  local pickup = physics.ball(x, y, RADIUS) --[[@as Pickup]]
  pickup.kind, pickup.life, pickup.bounce = kind, LIFE, 0.4
  table.insert(game.pickups, pickup)
end

local function release(game, thing)
  if thing.relic then
    table.insert(game.events, { name = "shatter", at = thing })
  elseif thing.kind == "keg" then
    local keg = bombs.new("keg", thing.x, thing.y)
    keg.lit = true
    table.insert(game.bombs, keg)
  else
    treasure.drop(game, thing.kind, thing.x, thing.y)
  end
end

---Frees whatever the digging has laid bare.
---@param game Game
function treasure.uncover(game)
  for i = #game.buried, 1, -1 do
    local thing = game.buried[i]
    local ground, x, y = game.ground, thing.x, thing.y
    local covered = ground:solid(x - RADIUS, y) and ground:solid(x + RADIUS, y)
    if y > layers.SURFACE then
      covered = covered and ground:solid(x, y - RADIUS) and ground:solid(x, y + RADIUS)
    end
    if not covered then release(game, table.remove(game.buried, i)) end
  end
end

local function collector(game, pickup)
  for _, player in ipairs(game.players) do
    local _, _, distance = physics.between(player, pickup)
    if player.alive and distance < REACH then return player end
  end
  return nil
end

---Moves the loose pickups, and hands them to players who touch them.
---@param game Game
function treasure.step(game)
  for i = #game.pickups, 1, -1 do
    local pickup = game.pickups[i]
    physics.move(pickup, game.ground, GRIP)
    pickup.life = pickup.life - 1
    local player = collector(game, pickup)
    if player then
      EFFECTS[pickup.kind](player)
      table.insert(game.events, { name = "collect", at = player, kind = pickup.kind })
    end
    if player or pickup.life == 0 then table.remove(game.pickups, i) end
  end
  for _, player in ipairs(game.players) do
    if player.gems == GEMS_FOR_SHIELD and player.alive and not player.shield then
      player.gems, player.shield = 0, true
      table.insert(game.events, { name = "collect", at = player, kind = "shield" })
    end
  end
end

return treasure
