-- Balls that fall, roll on the ground and push each other, in a world that wraps sideways.
-- Distances are pixels and times are frames. Change a number here while the game runs.

local GRAVITY = 0.06
local MAX_SPEED = 5
local PASSES = 5 -- pushes out of the ground in one frame
local STRIDE = 2 -- the furthest that a ball goes between passes, so that it skips nothing
local FOOTING = 0.5 -- how squarely one ball must sit on another to stand on it
local PROBE, HEADROOM = 2, 12 -- rows between looks for a floor or a roof; the lowest roof
local WIDTH = 128

---@class Ball
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field radius number
---@field bounce number the share of its speed that it gets back from the ground
---@field grounded boolean
---@field carried boolean it stands on another ball
---@field impact number the speed that the ground took from it in this frame

local physics = { WIDTH = WIDTH }

---@param x number
---@param y number
---@param radius number
---@return Ball
function physics.ball(x, y, radius)
  return {
    x = x,
    y = y,
    vx = 0,
    vy = 0,
    radius = radius,
    bounce = 0,
    grounded = false,
    carried = false,
    impact = 0,
  }
end

---The shortest way from a to b, which may cross the edge of the world.
---@param a { x: number, y: number }
---@param b { x: number, y: number }
---@return number dx, number dy, number distance
function physics.between(a, b)
  local dx, dy = (b.x - a.x + WIDTH / 2) % WIDTH - WIDTH / 2, b.y - a.y
  return dx, dy, math.sqrt(dx * dx + dy * dy)
end

---The first solid row at or under a point, or the last row looked at.
---@param ground Terrain
---@param x number
---@param y number
---@param most number rows to look through
---@return number
function physics.floorUnder(ground, x, y, most)
  for row = y, y + most, PROBE do
    if ground:solid(x, row) then return row end
  end
  return y + most
end

---The top of the open air over a point, which may itself be a little under the floor.
---@param ground Terrain
---@param x number
---@param y number
---@param most number rows to look through
---@return number
function physics.roofOver(ground, x, y, most)
  for row = y - HEADROOM, y - most, -PROBE do
    if ground:solid(x, row) then return row + PROBE end
  end
  return y - most
end

local function pushOut(ball, dx, dy)
  ball.x, ball.y = ball.x + dx, ball.y + dy
  local length = math.sqrt(dx * dx + dy * dy)
  local nx, ny = dx / length, dy / length
  local inwards = -(ball.vx * nx + ball.vy * ny)
  if inwards <= 0 then return end
  local back = inwards * (1 + ball.bounce)
  ball.vx, ball.vy = ball.vx + nx * back, ball.vy + ny * back
  ball.impact = ball.impact + inwards
end

---Moves a ball by one frame.
---@param ball Ball
---@param ground Terrain
---@param grip number the share of its speed that a grounded ball keeps
function physics.move(ball, ground, grip)
  ball.vy = ball.vy + GRAVITY
  local speed = math.sqrt(ball.vx * ball.vx + ball.vy * ball.vy)
  if speed > MAX_SPEED then
    ball.vx, ball.vy = ball.vx * MAX_SPEED / speed, ball.vy * MAX_SPEED / speed
    speed = MAX_SPEED
  end

  local grounded, left = ball.carried, 1
  ball.carried, ball.impact = false, 0
  for _ = 1, PASSES do
    local share = speed * left > STRIDE and STRIDE / speed or left
    left = left - share
    ball.x, ball.y = ball.x + ball.vx * share, ball.y + ball.vy * share
    local dx, dy, touching = ground:collide(ball.x, ball.y, ball.radius)
    grounded = grounded or touching
    if dx ~= 0 or dy ~= 0 then
      pushOut(ball, dx, dy)
    elseif left == 0 then
      break
    end
  end

  ball.x, ball.grounded = ball.x % WIDTH, grounded
  if grounded then
    ball.vx, ball.vy = ball.vx * grip, ball.vy * grip
  end
end

local function bump(a, b)
  local dx, dy, distance = physics.between(a, b)
  local overlap = a.radius + b.radius - distance
  if overlap <= 0 then return end
  local nx, ny = 1, 0 -- two balls on one spot part sideways
  if distance > 0 then
    nx, ny = dx / distance, dy / distance
  end

  -- A ball with the ground under it does not give way to one on top.
  local aShare = 0.5
  if ny > FOOTING and b.grounded then
    aShare, a.carried = 1, true
  end
  if ny < -FOOTING and a.grounded then
    aShare, b.carried = 0, true
  end
  local bShare = 1 - aShare

  a.x, a.y = a.x - nx * overlap * aShare, a.y - ny * overlap * aShare
  b.x, b.y = b.x + nx * overlap * bShare, b.y + ny * overlap * bShare
  local closing = math.max(0, (a.vx - b.vx) * nx + (a.vy - b.vy) * ny)
  a.vx, a.vy = a.vx - nx * closing * aShare, a.vy - ny * closing * aShare
  b.vx, b.vy = b.vx + nx * closing * bShare, b.vy + ny * closing * bShare
end

---Parts the balls that overlap.
---@param balls Ball[]
function physics.separate(balls)
  for i = 2, #balls do
    local a = balls[i]
    for j = 1, i - 1 do
      local b = balls[j]
      local reach, dy = a.radius + b.radius, b.y - a.y
      if dy < reach and dy > -reach and (b.x - a.x + reach) % WIDTH < 2 * reach then bump(a, b) end
    end
  end
end

---Throws a ball away from a point, by force / distance.
---@param ball Ball
---@param from { x: number, y: number }
---@param force number
function physics.repel(ball, from, force)
  local dx, dy, distance = physics.between(from, ball)
  if distance < 1 then
    dx, dy, distance = 0, -1, 1
  end
  local push = math.min(force / distance, MAX_SPEED)
  ball.vx, ball.vy = ball.vx + dx / distance * push, ball.vy + dy / distance * push
end

return physics
