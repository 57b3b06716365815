-- Catch the gems. Leave the game running while you edit this: each save shows up at once, and the
-- score and the falling gems stay as they are. Try a different GRAVITY first.

local GRAVITY = 0.02
local SPEED = 1.5
local FRAMES_PER_GEM = 50
local GROUND = 112

local HERO, GEM = 0, 2 -- cells of sprites.png
local SKY, GRASS, EARTH, WHITE = 24, 22, 12, 7 -- `cairn api palette` lists them

local game = { x = 60, facingLeft = false, walking = false, gems = {}, score = 0, best = 0 }

function init()
  local saved = loadData()
  game.best = saved and saved.best or 0
end

local function moveHero()
  local direction = (button("right") and 1 or 0) - (button("left") and 1 or 0)
  game.x = math.clamp(game.x + direction * SPEED, 0, 120)
  game.walking = direction ~= 0
  if game.walking then game.facingLeft = direction < 0 end
end

local function catch()
  game.score = game.score + 1
  playSound("catch")
  if game.score > game.best then
    game.best = game.score
    saveData { best = game.best }
  end
end

local function moveGems()
  if frame() % FRAMES_PER_GEM == 1 then
    table.insert(game.gems, { x = math.random(16, 104), y = -8, speed = 0 })
  end
  for i = #game.gems, 1, -1 do -- backwards, so that removing one skips none
    local gem = game.gems[i]
    gem.speed = gem.speed + GRAVITY
    gem.y = gem.y + gem.speed
    if gem.y > GROUND - 14 and math.abs(gem.x - game.x) < 8 then
      table.remove(game.gems, i)
      catch()
    elseif gem.y > GROUND - 4 then
      table.remove(game.gems, i)
      game.score = 0
    end
  end
end

function update()
  moveHero()
  moveGems()
end

function draw()
  clear(SKY)
  rectFill(0, GROUND, 128, 16, EARTH)
  rectFill(0, GROUND, 128, 3, GRASS)
  for _, gem in ipairs(game.gems) do
    sprite(GEM, gem.x, gem.y)
  end
  local stride = game.walking and frame() // 6 % 2 or 0
  sprite(HERO + stride, game.x, GROUND - 8, game.facingLeft)
  text("Gems " .. game.score, 3, 3, WHITE)
  text("Best " .. game.best, 126, 3, WHITE, { align = "right" })
  text("← → to catch", 64, 118, WHITE, { align = "center" })
end

return game -- so that the tests can look at it
