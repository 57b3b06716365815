-- Moves the numbers in tables to new values over a number of frames.

local Ease = require "cairn.ease"

---@class Tween
---@field target table
---@field key any
---@field from? number read when the delay is over
---@field to number
---@field age integer negative during the delay
---@field frames number
---@field ease string
---@field done? boolean

---@class Tweens
---@field private list Tween[]
local Tweens = {}
Tweens.__index = Tweens

---@return Tweens
function Tweens.new()
  return setmetatable({ list = {} }, Tweens)
end

---Starts moving fields of `target`. A tween takes over from an older one on the same field when
---its delay is over, so delays make sequences.
---@param target table
---@param goals table<any, number>
---@param frames number
---@param ease? string a name from cairn.ease; "outQuad" by default
---@param delay? integer
function Tweens:to(target, goals, frames, ease, delay)
  ease = ease or "outQuad"
  if not Ease[ease] then error(("to: there is no easing named '%s'"):format(ease), 2) end
  for key, goal in pairs(goals) do
    if type(target[key]) ~= "number" then
      error(("to: the target's '%s' is not a number"):format(key), 2)
    end
    self.list[#self.list + 1] =
      { target = target, key = key, to = goal, age = -(delay or 0), frames = frames, ease = ease }
  end
end

local function begin(list, tween)
  for _, other in ipairs(list) do
    if other.from and other.target == tween.target and other.key == tween.key then
      other.done = true
    end
  end
  tween.from = tween.target[tween.key]
end

local function dropDone(list)
  for i = #list, 1, -1 do
    if list[i].done then table.remove(list, i) end
  end
end

function Tweens:update()
  for _, tween in ipairs(self.list) do
    tween.age = tween.age + 1
    if tween.age > 0 and not tween.done then
      if not tween.from then begin(self.list, tween) end
      tween.done = tween.age >= tween.frames
      local along = Ease[tween.ease](tween.age / tween.frames)
      tween.target[tween.key] = tween.done and tween.to or math.lerp(tween.from, tween.to, along)
    end
  end
  dropDone(self.list)
end

---Whether `target`, or anything, is moving or waiting to.
---@param target? table
---@return boolean
function Tweens:busy(target)
  for _, tween in ipairs(self.list) do
    if not target or tween.target == target then return true end
  end
  return false
end

---Leaves `target`, or everything, where it is now.
---@param target? table
function Tweens:stop(target)
  for _, tween in ipairs(self.list) do
    tween.done = not target or tween.target == target
  end
  dropDone(self.list)
end

return Tweens
