-- The hero: running, jumping and getting hurt. Change these numbers as you play.

local Body = require "body"

local RUN_SPEED = 1.3
local GRIP, AIR_GRIP = 0.3, 0.15 -- the share of the wanted speed that is gained each frame
local JUMP_SPEED = 3.3
local GRAVITY = 0.19 -- while rising with the button held
local FALL_GRAVITY = 0.34 -- otherwise, so that a tap is a hop and landings are crisp
local MAX_FALL_SPEED = 4
local LATE_JUMP_FRAMES = 6 -- a jump still works this long after running off an edge
local EARLY_JUMP_FRAMES = 6 -- and when pressed this long before landing
local HURT_FRAMES = 45

local STAND, RUN, RISE, FALL, HURT = 0, 1, 3, 4, 5 -- cells of sprites.png

local Hero = {}

---@class Hero: Body
---@field facingLeft boolean?
---@field lateJump integer frames left in which the ground still counts
---@field earlyJump integer frames left in which the last press still counts
---@field hurt integer? frames left of falling off the screen

--- A hero who stands in the cell whose top left is at x, y.
---@param x number
---@param y number
---@return Hero
function Hero.new(x, y)
  return { x = x + 1, y = y + 1, w = 6, h = 7, dx = 0, dy = 0, lateJump = 0, earlyJump = 0 }
end

--- Throws the hero upwards.
---@param hero Hero
---@param speed number
function Hero.launch(hero, speed)
  hero.dy, hero.lateJump, hero.earlyJump = -speed, 0, 0
end

---@param hero Hero
function Hero.knockOut(hero)
  hero.hurt = HURT_FRAMES
  Hero.launch(hero, JUMP_SPEED)
  playSound("hurt")
end

local function run(hero)
  local direction = (button("right") and 1 or 0) - (button("left") and 1 or 0)
  hero.dx = math.lerp(hero.dx, direction * RUN_SPEED, hero.grounded and GRIP or AIR_GRIP)
  if direction ~= 0 then hero.facingLeft = direction < 0 end
end

local function jump(hero)
  hero.lateJump = hero.grounded and LATE_JUMP_FRAMES or hero.lateJump - 1
  hero.earlyJump = pressed("a") and EARLY_JUMP_FRAMES or hero.earlyJump - 1
  if hero.lateJump > 0 and hero.earlyJump > 0 then
    Hero.launch(hero, JUMP_SPEED)
    playSound("jump")
  end
  local gravity = hero.dy < 0 and button("a") and GRAVITY or FALL_GRAVITY
  hero.dy = math.min(hero.dy + gravity, MAX_FALL_SPEED)
end

---@param hero Hero
function Hero.update(hero)
  if hero.hurt then
    hero.hurt = hero.hurt - 1
    hero.dy = hero.dy + FALL_GRAVITY
    hero.y = hero.y + hero.dy
    return
  end
  run(hero)
  jump(hero)
  Body.move(hero)

  local _, rows = mapSize()
  -- Only the hero's middle counts, so that a brush with spikes is forgiven.
  local spiked = mapHits(hero.x + 2, hero.y + 2, hero.w - 4, 1, "hazard")
  if spiked or hero.y > rows * 8 then Hero.knockOut(hero) end
end

local function pose(hero)
  if hero.hurt then return HURT end
  if not hero.grounded then return hero.dy < 0 and RISE or FALL end
  if math.abs(hero.dx) > RUN_SPEED / 4 then return RUN + frame() // 6 % 2 end
  return STAND
end

---@param hero Hero
function Hero.draw(hero)
  sprite(pose(hero), hero.x - 1, hero.y - 1, hero.facingLeft)
end

return Hero
