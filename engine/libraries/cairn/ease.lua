-- Easing curves. Each takes progress, clamps it to 0..1, and returns 0 at the start and 1 at the
-- end. A curve is written once, as it eases in; "out" and "inOut" are its mirror images.
-- They are linear, and in, out or inOut with Quad, Cubic, Sine, Back, Elastic or Bounce.

local BACK = 1.70158 -- overshoots by a tenth
local BOUNCE = 2.75 -- the whole fall, in units of the first drop's time

local function bounce(t)
  t = (1 - t) * BOUNCE
  if t < 1 then return 1 - t * t end
  if t < 2 then return 1 / 4 - (t - 1.5) * (t - 1.5) end
  if t < 2.5 then return 1 / 16 - (t - 2.25) * (t - 2.25) end
  return 1 / 64 - (t - 2.625) * (t - 2.625)
end

local function easeIn(curve)
  return function(t)
    if t <= 0 then return 0 end
    if t >= 1 then return 1 end
    return curve(t)
  end
end

---@alias Curve fun(t: number): number

---@type table<string, Curve>
local Ease = {}

local function define(name, curve)
  local rise = easeIn(curve)
  Ease["in" .. name] = rise
  Ease["out" .. name] = function(t)
    return 1 - rise(1 - t)
  end
  Ease["inOut" .. name] = function(t)
    return t < 0.5 and rise(2 * t) / 2 or 1 - rise(2 - 2 * t) / 2
  end
end

Ease.linear = easeIn(function(t)
  return t
end)
define("Quad", function(t)
  return t * t
end)
define("Cubic", function(t)
  return t * t * t
end)
define("Sine", function(t)
  return 1 - math.cos(t * math.pi / 2)
end)
define("Back", function(t)
  return t * t * ((BACK + 1) * t - BACK)
end)
define("Elastic", function(t)
  return math.exp(7 * (t - 1)) * math.cos((t - 1) * 6.5 * math.pi)
end)
define("Bounce", bounce)

return Ease
