-- Light every lamp in the village. Leave the game running while you edit it: you are in hero.lua,
-- what chases you is in shades.lua, and the dusk is in light.lua. `cairn edit` paints the two maps.

local Hero = require "hero"
local Label = require "cairn.label"
local Light = require "light"
local Shades = require "shades"

local DUSK_FRAMES = 30 * 60 -- from day to full night
local LAMP, LIT_LAMP, GRAVE, HEART, NO_HEART, SIGHT, SHOT = 36, 37, 42, 56, 57, 58, 59 -- sprites
local INK, WHITE, YELLOW = 1, 7, 18
local FLARE = { speed = { 0.3, 1.5 }, drag = 0.05, colors = { 7, 18, 17 } }

local game = {}

-- The middle of each cell of the map that holds this tile.
local function findTiles(tile)
  local found, cols, rows = {}, mapSize()
  for row = 0, rows - 1 do
    for col = 0, cols - 1 do
      if getTile(col, row) == tile then found[#found + 1] = { x = col * 8 + 4, y = row * 8 + 4 } end
    end
  end
  return found
end

function init()
  resetMap()
  game.lamps, game.graves, game.walls = findTiles(LAMP), findTiles(GRAVE), mapGrid("solid")
  game.heroes, game.shots, game.shades, game.sparks = {}, {}, {}, newParticles()
  game.night, game.lit, game.ending = 0, 0, nil
  -- Online, every machine runs this same code, and Cairn brings it each player's input.
  for player = 1, playerCount() do
    game.heroes[player] = Hero.new(player, 108 + 16 * player, 168)
  end
  cursor(false)
  playMusic("dusk", { from = 0 })
  menuItem(1, "Skip to nightfall", function()
    game.night = 1
  end)
end

local function kindle(lamp, shot)
  lamp.litAt, game.lit = frame(), game.lit + 1
  setTile(lamp.x // 8, lamp.y // 8, LIT_LAMP)
  game.sparks:emit(lamp.x, lamp.y, 30, FLARE)
  playSound("kindle", { pitch = 2 ^ (game.lit / 6), pan = (lamp.x - shot.hero.x) / 64 })
  for _, hero in ipairs(game.heroes) do
    hero.hearts = math.min(hero.hearts + 1, Hero.HEARTS) -- which also revives a fallen friend
  end
end

-- Moves a shot, and gives whether it is spent.
local function fly(shot)
  local x, y = shot.x + shot.dx, shot.y + shot.dy
  local wallX, wallY = mapRay(shot.x, shot.y, x, y, "tall")
  shot.x, shot.y, shot.life = wallX or x, wallY or y, shot.life - 1
  game.sparks:emit(shot.x, shot.y, 1, { speed = 0.2, life = 12, colors = { 18, 17, 16 } })
  for _, lamp in ipairs(game.lamps) do
    local near = math.abs(shot.x - lamp.x) < 6 and math.abs(shot.y - lamp.y - 4) < 10
    if near and not lamp.litAt then kindle(lamp, shot) end
  end
  return Shades.strike(game, shot) or wallX or shot.life == 0
end

function update()
  if game.ending and pressed("start") then init() end
  local standing = false
  for _, hero in ipairs(game.heroes) do
    Hero.update(hero, game)
    standing = standing or hero.hearts > 0
  end
  for i = #game.shots, 1, -1 do
    if fly(game.shots[i]) then table.remove(game.shots, i) end
  end
  Shades.update(game)
  local pace = game.lit == #game.lamps and -8 or math.min(game.lit, 1) -- the sun waits for a lamp
  game.night = math.clamp(game.night + pace / DUSK_FRAMES, 0, 1)
  game.sparks:update()
  if not game.ending and (game.lit == #game.lamps or not standing) then
    game.ending, game.shades = standing and "Dawn!" or "Snuffed out", {}
    playMusic(standing and "dawn" or "dark")
  end
end

local function drawStatus(hero)
  rectFill(1, 1, 27, 11, INK, 3)
  rectFill(96, 1, 31, 11, INK, 3)
  for i = 1, Hero.HEARTS do
    sprite(i <= hero.hearts and HEART or NO_HEART, i * 8 - 5, 3)
  end
  sprite(LIT_LAMP, 117, 3)
  Label.right(game.lit .. "/" .. #game.lamps, 116, 4, WHITE)
  if game.ending then
    text(game.ending, 64, 24, YELLOW, { align = "center", scale = 2, outline = INK })
    Label.center("Press start to play again", 64, 114, WHITE, INK)
  elseif game.lit == 0 then
    Label.center("Fire a spark at each lamp", 64, 114, WHITE, INK)
  end
  if hero.mouse then sprite(SIGHT, hero.pointerX - 3, hero.pointerY - 3) end
end

-- In place of draw, this runs for the player at each screen, so each has a view of their own.
function drawFor(player)
  local me = game.heroes[player] or game.heroes[1]
  camera(me.viewX, me.viewY)
  map(0, 0, "ground")
  map()
  Light.draw(game, me.viewX, me.viewY)
  Shades.draw(game) -- after the darkness, so that their eyes shine
  for _, hero in ipairs(game.heroes) do
    Hero.draw(hero)
  end
  game.sparks:draw()
  for _, shot in ipairs(game.shots) do
    sprite(SHOT, shot.x - 3, shot.y - 3)
  end
  camera()
  drawStatus(me)
end

return game -- so that the tests can look at it
