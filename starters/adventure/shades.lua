-- Shades rise from the graves after dusk, and find their way to the nearest hero.

local Hero = require "hero"

local SPEED, HASTE = 0.4, 0.05 -- pixels a frame, and more for each lamp that is lit
local MOST, RISE_EVERY, RISING_FRAMES = 20, 45, 50
local SHADE = 12 -- a sprite

local Shades = {}

local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

local function chase(shade, hero, speed)
  -- A grid counts from 1. In the hero's own cell there is no next one, so it makes straight for them.
  local col, row = hero.steps:downhill(shade.x // 8 + 1, shade.y // 8 + 1, { diagonals = true })
  local goal = col and { x = col * 8 - 4, y = row * 8 - 4 } or hero
  local angle = math.atan(goal.y - shade.y, goal.x - shade.x)
  shade.x, shade.y = shade.x + math.cos(angle) * speed, shade.y + math.sin(angle) * speed
  if distance(shade, hero) < 6 and Hero.hurt(hero) then shade.age = 0 end -- it fades, and rises again
end

---@param game table
function Shades.update(game)
  local grave = not game.ending and math.pick(game.graves)
  local due = frame() % RISE_EVERY == 0 and math.random() < game.night ^ 2
  if grave and due and #game.shades < MOST then
    table.insert(game.shades, { x = grave.x, y = grave.y + 8, age = 0 })
  end
  -- One search from each hero tells every shade the way, however many there are.
  for _, hero in ipairs(game.heroes) do
    hero.steps = game.walls:distances(hero.x // 8 + 1, hero.y // 8 + 1, { into = hero.steps })
  end
  for _, shade in ipairs(game.shades) do
    local prey
    for _, hero in ipairs(game.heroes) do
      local nearer = not prey or distance(shade, hero) < distance(shade, prey)
      if hero.hearts > 0 and nearer then prey = hero end
    end
    shade.age = shade.age + 1
    if prey and shade.age > RISING_FRAMES then chase(shade, prey, SPEED + HASTE * game.lit) end
  end
end

---@param game table
---@param shot table
---@return boolean hit
function Shades.strike(game, shot)
  for i, shade in ipairs(game.shades) do
    if distance(shot, { x = shade.x, y = shade.y - 4 }) < 7 then
      table.remove(game.shades, i)
      game.sparks:emit(shade.x, shade.y - 4, 14, { size = 2, endSize = 0, colors = { 31, 30, 29 } })
      playSound("poof", { pan = (shade.x - shot.hero.x) / 64 })
      return true
    end
  end
  return false
end

---@param game table
function Shades.draw(game)
  for _, shade in ipairs(game.shades) do
    dither(shade.age / RISING_FRAMES)
    spriteBlock(SHADE + shade.age // 12 % 2 * 2, shade.x - 8, shade.y - 13, 2, 2)
  end
  dither()
end

return Shades
