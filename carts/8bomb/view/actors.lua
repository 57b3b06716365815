-- Draws the players, the ghost and the bombs.

local art = require "view.art"
local bombs = require "rules.bombs"
local effects = require "view.effects"
local ghost = require "ghost"
local physics = require "rules.physics"
local players = require "rules.players"

local SCARE_TIME = 90
local WHISTLE_POSE = 20
local FADE_TIME = 120 -- what lasts only a while blinks for its last frames

local actors = {}

---Whether a thing with this many frames left is in the dark half of a blink.
---@param left integer
---@return boolean
function actors.blinking(left)
  return left < FADE_TIME and left % 8 < 4
end

-- In a race, a bomb wears the crest of whoever called it, or their flag if they have none.
local function drawOwner(outfit, x, y)
  if outfit.crest then return art.draw(outfit.crest, x, y - 2) end
  art.draw("flag", x + 1, y - 6)
end

local function drawBomb(bomb, x, age, outfit)
  local tipX, tipY = effects.fuseTip(bomb, x)
  line(x, bomb.y, tipX, tipY, art.TAN)
  local tremble = bomb.left < SCARE_TIME and age // 2 % 2 - 0.5 or 0
  if outfit then drawOwner(outfit, x + tremble, bomb.y) end
  art.draw(bomb.lit and bomb.kind .. "Lit" or bomb.kind, x + tremble, bomb.y)
  if bomb.flash > 0 then
    local size, corner = 2 * bomb.radius, 0.5 - bomb.radius
    ovalFill(x + tremble + corner, bomb.y + corner, size, size, art.WHITE)
  end
  if bomb.lit then circFill(tipX, tipY, age // 3 % 2, art.YELLOW) end
end

---Draws those of some bombs that lie between two rows.
---@param game Game
---@param fx Effects
---@param list Bomb[]
---@param top number
---@param bottom number
function actors.bombs(game, fx, list, top, bottom)
  for _, bomb in ipairs(list) do
    if bomb.y > top and bomb.y < bottom then
      local outfit = game.race and bomb.owner and fx.outfits[bomb.owner.number]
      drawBomb(bomb, bomb.x, game.age, outfit)
      if art.nearEdge(bomb.x) then drawBomb(bomb, art.twin(bomb.x), game.age, outfit) end
    end
  end
end

local function isScared(game, player)
  for _, bomb in ipairs(game.bombs) do
    if bomb.left < SCARE_TIME then
      local _, _, distance = physics.between(player, bomb)
      if distance < bombs.killRadius(bomb) + 2 * player.radius then return true end
    end
  end
  return false
end

local function pose(game, fx, player)
  if player.diving then return "dive" end
  if fx.squash[player.number] > 0 then return "squash" end
  if player.sinceCall < WHISTLE_POSE then return "whistle" end
  if isScared(game, player) then return "scared" end
  if not player.grounded and math.abs(player.vy) > 0.7 then
    return player.vy < 0 and "rise" or "fall"
  end
  if math.abs(player.vx) > 0.2 then return game.age // 5 % 2 == 0 and "step1" or "step2" end
  return (game.age + 50 * player.number) % 160 < 6 and "blink" or "stand"
end

-- In a race the spirit comes back down to where its owner fell.
local function drawSpirit(game, fx, player)
  local age = player.downFor
  local rise = game.race and 24 * math.sin(age / players.KNOCKOUT * math.pi) or age / 2
  local x, y = player.x + 3 * math.sin(age / 10), player.y - rise
  art.figure(fx.outfits[player.number], "ghost", x, y, player.facing < 0)
end

---@param game Game
---@param fx Effects
---@param player Player
function actors.player(game, fx, player)
  if not player.alive then return drawSpirit(game, fx, player) end
  local x, y, target = player.x, player.y, player.target
  if target and player.number <= fx.people then
    art.drawWrapped("target", target.x, target.y - target.radius - 5 - game.age // 6 % 2)
  end
  if player.safeFor % 6 >= 4 then return end
  if player.wings > 0 and not actors.blinking(player.wings) then
    art.drawWrapped(game.age // (player.grounded and 20 or 5) % 2 == 0 and "wing1" or "wing2", x, y)
  end
  art.figure(fx.outfits[player.number], pose(game, fx, player), x, y, player.facing < 0)
  local shielded = player.shield or player.loan > 0 and not actors.blinking(player.loan)
  if shielded then art.drawWrapped("bubble", x, y - 1, game.age // 12 % 2 == 0) end
end

---Draws the ghost of an earlier run, and says where it is.
---@param run Ghost
---@param age integer of the game
---@return number x, number y
function actors.ghost(run, age)
  local x, y, dx, hasEnded = ghost.at(run, age)
  dither(hasEnded and 0.5 or 0.75)
  art.figure(art.GHOST, hasEnded and "ghost" or "stand", x, y, dx < 0)
  dither()
  return x, y
end

return actors
