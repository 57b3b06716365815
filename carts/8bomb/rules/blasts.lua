-- What a blast does: it digs, hurts, pushes, sets off other bombs and lays treasure bare.

local bombs = require "rules.bombs"
local hazards = require "rules.hazards"
local physics = require "rules.physics"
local players = require "rules.players"
local treasure = require "rules.treasure"

local PUSH_PER_RADIUS = 30 / 25
local SCATTER_VX, SCATTER_VY = 0.7, -1.8

local blasts = {}

local function scatter(game, bomb, count)
  for i = 1, count do
    local side = i - (count + 1) / 2
    local cracker = bombs.new("cracker", (bomb.x + side * 2 * bomb.radius) % physics.WIDTH, bomb.y)
    cracker.vx, cracker.vy = side * SCATTER_VX, SCATTER_VY
    table.insert(game.bombs, cracker)
  end
end

local function throwAbout(game, bomb, radius)
  local force = radius * PUSH_PER_RADIUS
  for _, player in ipairs(game.players) do
    local _, _, distance = physics.between(bomb, player)
    if distance < bombs.killRadius(bomb) then players.hurt(game, player, bomb.kind) end
    physics.repel(player, bomb, force)
  end
  for _, other in ipairs(game.bombs) do
    local _, _, distance = physics.between(bomb, other)
    if distance < radius then bombs.prime(other) end
    physics.repel(other, bomb, force)
  end
  for _, pickup in ipairs(game.pickups) do
    physics.repel(pickup, bomb, force)
  end
  scatter(game, bomb, bombs.KINDS[bomb.kind].scatters or 0)
end

---Blows up a bomb that is no longer among the game's.
---@param game Game
---@param bomb Bomb
---@param chain? Chain that it is a link of. All its force then goes into the ground.
function blasts.blow(game, bomb, chain)
  local radius = chain and chain.radius or bombs.KINDS[bomb.kind].blast
  local removed = game.ground:dig(bomb.x, bomb.y, radius)
  local event = { name = "blast", at = bomb, radius = radius, removed = removed, chain = chain }
  table.insert(game.events, event)
  if not chain then throwAbout(game, bomb, radius) end
  hazards.destroy(game, bomb, radius)
  treasure.uncover(game)
end

return blasts
