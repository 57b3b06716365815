-- Where bombs come from: they fall by chance, more often with depth, and when a player calls.

local bombs = require "rules.bombs"
local layers = require "rules.layers"
local physics = require "rules.physics"

local BASE_CHANCE, DEPTH_PER_PERCENT = 0.25, 800 -- of a new bomb, in percent a frame
local HEAVIEST_AT = 800 -- the depth below which the rain gets no heavier
local LONGEST_LULL = 170 -- frames; after this, a bomb comes whatever the dice say
local CALM = 160 -- frames before the rain starts, so that the first blast comes alone
local MAX_BOMBS = 24
local DROP_HEIGHT = 50 -- above the screen, which leaves time for a warning
local CALL_AHEAD = 12
local OPENING_X, OPENING_Y, OPENING_WAIT = 64, -4, 36 -- a bomb on its way, with a short fuse

local rain = {}

---The chance, from 0 to 1, that a bomb appears in one frame.
---@param depth number
---@return number
function rain.chance(depth)
  return (BASE_CHANCE + math.min(depth, HEAVIEST_AT) / DEPTH_PER_PERCENT) / 100
end

---@param game Game
function rain.begin(game)
  game.lull = LONGEST_LULL
  game.bombs[1] = bombs.new("bomb", OPENING_X, game.start + OPENING_Y, OPENING_WAIT)
end

---Runs the rain for one frame.
---@param game Game
function rain.step(game)
  if game.age <= CALM or #game.bombs >= MAX_BOMBS then return end
  local player = game.players[game.age % #game.players + 1]
  game.lull = game.lull + 1
  if game.weather:float() >= rain.chance(player.depth) and game.lull < LONGEST_LULL then return end
  local x, y = game.weather:between(0, physics.WIDTH), player.camera - DROP_HEIGHT
  local kind = game.weather:pick(layers.at(player.y).bombs)
  game.lull = 0
  if game.ground:solid(x, y) then return end
  local bomb, drift = bombs.new(kind, x, y), bombs.KINDS[kind].drift
  if drift then bomb.vx = game.weather:between(-drift, drift) end
  table.insert(game.bombs, bomb)
end

---Drops a bomb just ahead of a player who has called for one, or on them if a wall is there.
---It falls from above the screen, or from the roof if that hangs lower.
---@param game Game
---@param player Player
function rain.answer(game, player)
  local x = player.x + player.facing * CALL_AHEAD
  if game.ground:solid(x, player.y - CALL_AHEAD) then x = player.x end
  local y = physics.roofOver(game.ground, x, player.y, player.y - player.camera + DROP_HEIGHT)
  local bomb = bombs.new(player.drills > 0 and "drill" or "bomb", x % physics.WIDTH, y)
  bomb.y, bomb.owner = y + bomb.radius, player
  table.insert(game.bombs, bomb)
  player.drills = math.max(0, player.drills - 1)
end

return rain
