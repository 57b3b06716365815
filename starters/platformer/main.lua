-- Climb to the flag. Leave the game running while you edit it: the jump is in hero.lua, what you
-- meet is in things.lua, and the level is map.csv, which `cairn edit` can paint.

local Hero = require "hero"
local Label = require "cairn.label"
local Things = require "things"

local START = { x = 24, y = 152 }
local LOOK_AHEAD = 12 -- pixels that the camera leads the hero by
local CAMERA_PULL = 0.08 -- the share of the way there that it moves each frame
local COIN_ICON = 16
local SKY, INK, WHITE, YELLOW = 27, 1, 7, 18

---@class Game
local game = {}

-- Moves the camera towards the hero, and keeps it inside the map.
local function follow(pull)
  local hero, view, cols, rows = game.hero, game.camera, mapSize()
  local x = hero.x + hero.w / 2 - 64 + (hero.facingLeft and -LOOK_AHEAD or LOOK_AHEAD)
  view.x = math.lerp(view.x, math.clamp(x, 0, cols * 8 - 128), pull)
  view.y = math.lerp(view.y, math.clamp(hero.y - 72, 0, rows * 8 - 128), pull)
end

function init()
  resetMap()
  game.home = START -- where the hero comes back after a fall
  game.hero = Hero.new(START.x, START.y)
  game.camera = { x = 0, y = 0 }
  game.things, game.woken, game.sparks = {}, {}, newParticles()
  game.coins, game.allCoins, game.time, game.won = 0, Things.countCoins(), 0, false
  follow(1)
  playMusic("trail")
end

function update()
  if game.won and pressed("start") then init() end
  if not game.won then game.time = game.time + 1 end
  Hero.update(game.hero)
  Things.update(game)
  if game.hero.hurt == 0 then game.hero = Hero.new(game.home.x, game.home.y) end
  if not game.hero.hurt then follow(CAMERA_PULL) end
  Things.wake(game)
  game.sparks:update()
end

-- Repeats a picture across the screen. The smaller its `pace`, the further away it seems.
local function drawScenery(name, top, pace)
  local picture = image(name)
  local width = picture:size()
  local x, y = -(game.camera.x * pace % width), top - game.camera.y * pace
  drawImage(picture, x, y)
  drawImage(picture, x + width, y)
end

local function drawScore()
  sprite(COIN_ICON, 3, 3)
  Label.left(game.coins .. "/" .. game.allCoins, 14, 4, WHITE, INK)
  Label.right(Label.clock(game.time), 125, 4, WHITE, INK)
  if game.won then
    text("Summit!", 64, 24, YELLOW, { align = "center", scale = 2, outline = INK })
    Label.center("Enter to climb again", 64, 112, WHITE, INK)
  elseif game.hero.x < 64 then
    Label.center("← → run   Z jump", 64, 112, WHITE, INK)
  end
end

function draw()
  clear(SKY)
  drawScenery("mountains", 14, 0.1)
  drawScenery("forest", 84, 0.3)

  camera(math.round(game.camera.x), math.round(game.camera.y))
  map()
  Things.draw(game)
  Hero.draw(game.hero)
  game.sparks:draw()
  camera()

  drawScore()
end

return game -- so that the tests can look at it
