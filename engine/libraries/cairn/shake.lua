-- Screen shake: an offset for the camera that dies away. It has its own random stream, so adding
-- a shake never changes what the game deals.

local Random = require "cairn.random"

local DECAY = 0.8
local STILL = 0.5 -- pixels; anything weaker would not show

---@class Shake
---@field x integer
---@field y integer
---@field strength number
---@field decay number
---@field private random Random
local Shake = {}
Shake.__index = Shake

---@param decay? number the share of its strength that a shake keeps each frame
---@return Shake
function Shake.new(decay)
  local shake = { x = 0, y = 0, strength = 0, decay = decay or DECAY, random = Random.new(1) }
  return setmetatable(shake, Shake)
end

---Shakes by up to `pixels` each way, unless it is already shaking harder.
---@param pixels number
function Shake:add(pixels)
  self.strength = math.max(self.strength, pixels)
end

function Shake:update()
  local strength = self.strength
  if strength < STILL then
    self.x, self.y, self.strength = 0, 0, 0
    return
  end
  self.x = math.round(self.random:between(-strength, strength))
  self.y = math.round(self.random:between(-strength, strength))
  self.strength = strength * self.decay
end

return Shake
