-- A game's own Lua, with no drawing: 300 balls bounce, and those that share a cell push apart.
local Ball = {}
Ball.__index = Ball

function Ball:move()
  self.x, self.y = self.x + self.dx, self.y + self.dy
  if self.x < 0 or self.x > 127 then self.dx = -self.dx end
  if self.y < 0 or self.y > 127 then self.dy = -self.dy end
end

function Ball:push(other)
  local dx, dy = self.x - other.x, self.y - other.y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance > 0 and distance < 4 then
    self.dx = math.max(-1, math.min(1, self.dx + dx / distance * 0.1))
    self.dy = math.max(-1, math.min(1, self.dy + dy / distance * 0.1))
  end
end

local balls = {}
for i = 1, 300 do
  local ball = { x = i * 37 % 127, y = i * 91 % 113, dx = i % 7 / 7 - 0.4, dy = i % 5 / 5 - 0.4 }
  balls[i] = setmetatable(ball, Ball)
end

function update()
  local cells = {}
  for _, ball in ipairs(balls) do
    ball:move()
    local key = math.floor(ball.x / 16) + math.floor(ball.y / 16) * 10
    cells[key] = cells[key] or {}
    for _, other in ipairs(cells[key]) do
      ball:push(other)
    end
    table.insert(cells[key], ball)
  end
end
