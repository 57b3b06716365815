-- Streams of random numbers apart from math.random's (SplitMix64). Equal seeds give equal streams:
-- the same pieces for two players, or a board that can be shared by its number.

---@class Random
---@field private state integer
local Random = {}
Random.__index = Random

---@param seed? integer drawn from math.random by default
---@return Random
function Random.new(seed)
  local state = math.tointeger(seed or math.random(0))
  if not state then error("Random.new: the seed must be a whole number", 2) end
  return setmetatable({ state = state }, Random)
end

---A float from 0 up to, but never, 1.
---@return number
function Random:float()
  local bits = self.state + 0x9e3779b97f4a7c15
  self.state = bits
  bits = (bits ~ bits >> 30) * 0xbf58476d1ce4e5b9
  bits = (bits ~ bits >> 27) * 0x94d049bb133111eb
  return ((bits ~ bits >> 31) >> 11) * 0x1p-53
end

---@param low number
---@param high number
---@return number
function Random:between(low, high)
  return low + (high - low) * self:float()
end

---A whole number from `low` to `high`, both included.
---@param low integer
---@param high integer
---@return integer
function Random:int(low, high)
  if low > high then error("int: the range is empty", 2) end
  return low + math.floor(self:float() * (high - low + 1))
end

---@generic T
---@param list T[]
---@return T item nil if the list is empty
function Random:pick(list)
  return list[self:int(1, math.max(#list, 1))]
end

---Shuffles the list in place.
---@generic T
---@param list T[]
---@return T[] list
function Random:shuffle(list)
  for i = #list, 2, -1 do
    local j = self:int(1, i)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

return Random
