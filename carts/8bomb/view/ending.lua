-- The ending: the hero lands on the Great Eight, lights it, and rides it up through every layer
-- into the dawn, where it bursts into gold. All of it follows from one count of frames.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local art = require "view.art"
local backdrop = require "view.backdrop"
local cards = require "view.cards"
local layers = require "rules.layers"

local SIZE, MIDDLE = 128, 64
local LANDS, LIGHTS, LIFTS, SURFACES, BURSTS, HOME, ENDS = 50, 130, 240, 720, 780, 960, 1140
local FLOOR = layers.SURFACE + layers.BOTTOM + 60 -- of the vault
local VAULT_TOP, DAWN_TOP = FLOOR - 112, -34 -- the camera's first and last rows
local EIGHT_WIDTH, EIGHT_HEIGHT = 40, 55
local SHAFT = 34
local HOME_X = 14
local DAWN = { 23, 22, 21, 20, 24, 9 } -- the sky's colours, from the top down
local DAWN_BAND = 18
local FIREWORK_EVERY = 26
local GOLD = { art.YELLOW, art.WHITE, art.YELLOW, art.ORANGE }

-- stylua: ignore start
local SPARK = { speed = { 0.4, 1.4 }, life = { 8, 18 }, gravity = 0.03, colors = art.FIRE }
local EXHAUST = {
  speed = { 0.5, 2.5 }, angle = math.pi / 2, spread = 1.1, radius = 6,
  life = { 12, 24 }, size = { 3, 7 }, endSize = 0, colors = art.FIRE,
}
local FIREWORK = {
  speed = { 0.9, 1.2 }, drag = 0.04, gravity = 0.008,
  life = { 36, 60 }, size = 1, endSize = 0, colors = GOLD,
}
local SHOWER = {
  speed = { 0.3, 3 }, drag = 0.03, gravity = 0.012, radius = 12,
  life = { 80, 200 }, size = { 1, 2.2 }, endSize = 0.5, colors = GOLD,
}
-- stylua: ignore end

---@class Ending
---@field age integer
---@field ground Terrain
---@field particles Particles in the screen's coordinates

local ending = {}

---@return Ending
function ending.new()
  local ground = layers.newGround(layers.SURFACE, 8)
  for x = 0, SIZE, 8 do
    ground:dig(x, FLOOR - 49, 48)
  end
  ground:dig(MIDDLE, FLOOR - 100, SHAFT)
  stopMusic(LANDS)
  return { age = 0, ground = ground, particles = newParticles(600) }
end

local function cameraAt(age)
  return math.floor(
    math.lerp(VAULT_TOP, DAWN_TOP, Ease.inOutSine((age - LIFTS) / (SURFACES - LIFTS)))
  )
end

-- The screen row of the top of the Eight.
local function eightAt(age)
  local rise = 18 * Ease.inOutSine((age - LIFTS) / 90)
    + 22 * Ease.inOutSine((age - SURFACES + 60) / 90)
  return FLOOR - VAULT_TOP - EIGHT_HEIGHT - rise
end

---Runs one frame.
---@param scene Ending
---@return boolean isOver
function ending.step(scene)
  scene.age = scene.age + 1
  local age, particles = scene.age, scene.particles
  local y = eightAt(age)
  if age == LANDS then playSound("land") end
  if age == LIGHTS then playSound("stomp") end
  if age == LIFTS then playMusic("ending") end
  if age == LIFTS or age == BURSTS then playSound("blast", { pitch = 0.6 }) end
  if age > LIGHTS and age < LIFTS then
    particles:emit(MIDDLE, y, 1, SPARK)
    if age % (age < LIFTS - 40 and 16 or 6) == 0 then playSound("tick") end
  elseif age >= LIFTS and age < BURSTS then
    particles:emit(MIDDLE, y + EIGHT_HEIGHT, 3, EXHAUST)
    scene.ground:dig(MIDDLE + 4 * math.sin(age), cameraAt(age) + y - 10, SHAFT)
  elseif age == BURSTS then
    particles:emit(MIDDLE, y + EIGHT_HEIGHT / 2, 300, SHOWER)
  elseif age > BURSTS and age % FIREWORK_EVERY == 0 then
    particles:emit(math.random(10, 118), math.random(8, 60), 36, FIREWORK)
    if age < ENDS then playSound("gem", { pitch = math.pick { 1, 1.125, 1.5 }, volume = 0.4 }) end
  end
  particles:update()
  return age >= ENDS
end

local function drawDawn(top)
  local horizon = layers.SURFACE - top
  clear(DAWN[1])
  for i, color in ipairs(DAWN) do
    local y = horizon - (#DAWN - i + 1) * DAWN_BAND
    dither(0.5)
    rectFill(0, y - 4, SIZE, 4, color)
    dither()
    rectFill(0, y, SIZE, SIZE, color)
  end
  circFill(96, horizon - 18, 11, art.WHITE)
  for x = -8, SIZE, 34 do
    triFill(x - 28, horizon, x, horizon - 10 - x * 7 % 11, x + 28, horizon, DAWN[2])
  end
end

local function drawHero(age, seat)
  local x, y, pose = MIDDLE, seat, "stand"
  if age < LANDS then
    y, pose = math.lerp(-10, seat, Ease.inQuad(age / LANDS)), "fall"
  elseif age > LIGHTS - 40 and age < LIGHTS then
    y, pose =
      seat - 18 * math.sin((LIGHTS - age) / 40 * math.pi), age > LIGHTS - 16 and "dive" or "rise"
  elseif age >= BURSTS then
    local down = Ease.inOutSine((age - BURSTS) / (HOME - BURSTS))
    local hop = age > HOME and 8 * math.abs(math.sin((age - HOME) / 10)) or 0
    x, y =
      math.lerp(MIDDLE, HOME_X, down), math.lerp(seat, layers.SURFACE - DAWN_TOP - 4, down) - hop
    pose = "cheer"
    if age < HOME then art.draw(age // 5 % 2 == 0 and "wing1" or "wing2", x, y) end
  elseif age >= LIGHTS then
    pose = age < LIFTS + 60 and "scared" or "cheer"
  end
  art.figure(art.HERO, pose, x, y, false, true)
end

local function drawCaption(age, top)
  local words = age < LIFTS and "The Great Eight!"
    or age < SURFACES - 40 and layers.at(top + MIDDLE).name
  if age > BURSTS + 60 then words = "Gold for everyone!" end
  if words and age > LANDS then Label.center(words, MIDDLE, 117, art.WHITE, art.SKY) end
  if age > HOME then text("The End", MIDDLE, 36, art.WHITE, cards.LARGE) end
end

---@param scene Ending
function ending.draw(scene)
  local age = scene.age
  local top, y = cameraAt(age), eightAt(age)
  drawDawn(top)
  backdrop.draw(top, 0, SIZE, true)
  camera(0, top)
  scene.ground:draw()
  camera()
  scene.particles:draw()
  if age < BURSTS then
    local tremble = age > LIGHTS and age // 2 % 2 or 0
    drawImage(image("eight"), MIDDLE - EIGHT_WIDTH // 2 + tremble, y)
  elseif age < BURSTS + 16 then
    circFill(MIDDLE, y + EIGHT_HEIGHT / 2, 3 * (BURSTS + 16 - age), GOLD[(age - BURSTS) // 4 + 1])
  end
  drawHero(age, y - 4)
  drawCaption(age, top)
  dither(1 - age / 16)
  rectFill(0, 0, SIZE, SIZE, art.WHITE)
  dither()
end

return ending
