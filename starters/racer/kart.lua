-- The race is flat: a kart is a point on the map, with a heading. Try these numbers as you drive.

local Track = require "track"

local PULL = 0.018 -- the share of its missing speed that a kart gains each frame
local TURN, SLIDE_TURN = 0.03, 0.05 -- radians a frame
local GRIP, SLIDE_GRIP = 0.16, 0.04 -- how fast its motion follows its nose
local ROUGH_SPEED, BOOST_SPEED, BOOST_FRAMES = 0.45, 1.6, 45
local SIZE = 6

local Kart = {}

-- `place` is on the starting grid, and `driver` is from data/race.json.
function Kart.new(place, driver)
  local x, y = Track.start.x - place * 16, Track.start.y + (place % 2 == 0 and 12 or -12)
  local kart = { driver = driver, x = x, y = y, dx = 0, dy = 0, angle = 0, speed = 0 }
  kart.steer, kart.boost, kart.lap, kart.left = 0, 0, 0, Track.left(x, y) or 0
  return kart
end

-- What the computer would do: how to steer, and whether to accelerate and to brake.
function Kart.think(kart)
  local x, y = Track.ahead(kart.x, kart.y, 6)
  local turn = (math.atan(y - kart.y, x - kart.x) - kart.angle + math.pi) % (2 * math.pi) - math.pi
  return math.clamp(turn * 3, -1, 1), true, math.abs(turn) > 0.9 and kart.speed > 1
end

-- Crossing the line makes what is left of the lap jump: up if forwards, and down if backwards.
local function countLaps(kart)
  local left = Track.left(kart.x, kart.y) or kart.left
  kart.lap, kart.left = kart.lap + math.round((left - kart.left) / Track.length), left
end

-- Gives true if it ran hard into the shore.
function Kart.drive(kart, steer, gas, brake)
  if Track.has("boost", kart.x, kart.y) then kart.boost = BOOST_FRAMES end
  kart.boost = math.max(kart.boost - 1, 0)
  kart.rough, kart.sliding = Track.has("rough", kart.x, kart.y), brake and kart.speed > 0.8
  local wanted = (gas and 1 or 0) - (brake and 0.35 or 0)
  wanted = kart.boost > 0 and BOOST_SPEED or wanted * (kart.rough and ROUGH_SPEED or 1)
  local pull = (kart.boost > 0 or kart.rough) and 3 * PULL or PULL
  kart.speed = math.lerp(kart.speed, wanted * kart.driver.topSpeed, pull)
  kart.steer = math.lerp(kart.steer, steer, 0.2)
  local turn = (kart.sliding and SLIDE_TURN or TURN) * math.clamp(kart.speed * 3, -1, 1)
  kart.angle = kart.angle + kart.steer * turn

  local grip = kart.sliding and SLIDE_GRIP or GRIP
  kart.dx = math.lerp(kart.dx, math.cos(kart.angle) * kart.speed, grip)
  kart.dy = math.lerp(kart.dy, math.sin(kart.angle) * kart.speed, grip)
  local x, y, hitX, hitY = mapMove(kart.x - 1, kart.y - 1, 2, 2, kart.dx, kart.dy, "sea")
  local blow = math.abs(hitX and kart.dx or hitY and kart.dy or 0)
  kart.x, kart.y = x + 1, y + 1
  kart.dx, kart.dy = hitX and -kart.dx or kart.dx, hitY and -kart.dy or kart.dy
  countLaps(kart)
  return blow > 0.5
end

-- Pushes a kart away from another, or from a tree. Gives true if they touch.
function Kart.bounce(kart, other)
  local x, y = kart.x - other.x, kart.y - other.y
  if kart == other or x * x + y * y > SIZE * SIZE then return false end
  local away = math.atan(y, x)
  kart.dx = kart.dx + math.cos(away) * 0.5
  kart.dy = kart.dy + math.sin(away) * 0.5
  return true
end

return Kart
