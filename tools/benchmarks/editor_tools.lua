-- For editor_tools.py. Prints what each activity costs, in milliseconds of processor time.

local user, cart = ...

local inspector = require "debug.inspector"
local run = require "debug.test_run"

local FRAMES = 600

local spent = 0
for _, name in ipairs { "onEvent", "update", "draw" } do
  local original = _G[name]
  _G[name] = function(...)
    local began = studio.clock()
    local result = original(...)
    spent = spent + studio.clock() - began
    return result
  end
end

-- The editors' share of each frame, and the mean of all the rest, which is mostly the game's.
local function measure(title, action)
  user.wait(30)
  local times, own, began = {}, 0, studio.clock()
  for frame = 1, FRAMES do
    spent = 0
    if action then action() end
    user.wait()
    times[frame], own = spent, own + spent
  end
  local rest = (studio.clock() - began - own) / FRAMES
  table.sort(times)
  local figures = { own / FRAMES, times[FRAMES * 99 // 100], times[FRAMES], rest }
  print(cart .. ": " .. title, table.unpack(figures))
end

local function watch(expression, opens)
  user.type(expression .. "\n")
  user.keys("PageUp PageUp PageUp PageUp PageUp PageUp " .. opens)
end

user.wait(600)
measure("no panel")
user.keys("Ctrl+8")
if cart == "large" then
  watch("things", "Right")
  watch("named", "Right")
  watch("ring", ("Right Down "):rep(40))
else
  watch("app.run.game", "Right")
end
measure(("values, %d rows"):format(#inspector.values.tree:list()))
user.keys("Ctrl+9")
measure("profile")
if cart == "large" then return end
user.keys("Ctrl+T")
measure("tests", function()
  assert(run.going)
end)
