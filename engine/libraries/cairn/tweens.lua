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
---@field moving? integer see `noteName`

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

-- A tween that begins finds the one it takes over from in `list[target]`, the notes on its target:
-- which tween moves each field, and how many are `moving`. Replays depend on how many tables a game
-- makes, so the notes are no table of their own. They are extra fields of the target's first tween.
local function noteName(key)
  return type(key) == "string" and "." .. key or key -- apart from a tween's own fields
end

local function begin(list, tween)
  local notes, name = list[tween.target] or tween, noteName(tween.key)
  if notes[name] then
    notes[name].done = true
  else
    notes.moving = (notes.moving or 0) + 1
  end
  list[tween.target], notes[name] = notes, tween
  tween.from = tween.target[tween.key]
end

local function forget(list, tween)
  local notes, name = list[tween.target], noteName(tween.key)
  if not notes or notes[name] ~= tween then return end
  notes[name], notes.moving = nil, notes.moving - 1
  if notes.moving == 0 then list[tween.target] = nil end
end

local function dropDone(list)
  local kept = 0
  for i = 1, #list do
    local tween = list[i]
    if tween.done then
      forget(list, tween)
    else
      kept = kept + 1
      list[kept] = tween
    end
  end
  for i = #list, kept + 1, -1 do
    list[i] = nil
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
