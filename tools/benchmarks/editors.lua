-- For editors.py. A frame is its events, update and a whole picture of 640 x 360, in processor time.
-- Handing an edit to the game and keeping the safety copy, which happen once editing pauses, are
-- timed apart.

local user = ...

local files = require "project.files"
local live = require "project.live"
local recovery = require "project.recovery"
local tabs = require "frame.tabs"

local FRAMES = 400

local spent, pauses = 0, { flush = 0, keep = 0, reload = 0 }

local function timed(owner, name, note)
  local original = owner[name]
  owner[name] = function(...)
    local began = studio.clock()
    local result = original(...)
    note(studio.clock() - began)
    return result
  end
end

for _, name in ipairs { "onEvent", "update", "draw" } do
  timed(_G, name, function(time)
    spent = spent + time
  end)
end
for name, owner in pairs { encode = live, flush = live, keep = recovery } do
  local pause = name == "encode" and "flush" or name
  timed(owner, name, function(time)
    spent, pauses[pause] = spent - time, math.max(pauses[pause], time)
  end)
end

local function measure(title, action)
  local times = {}
  pauses = { flush = 0, keep = 0, reload = 0 }
  for frame = 1, FRAMES do
    spent = 0
    action(frame)
    user.wait()
    times[frame] = spent
  end
  user.wait(60)
  pauses.reload = pauses.flush > 0.1 and live.news().reloadTime or 0
  print(title, pauses.flush, pauses.reload, pauses.keep, table.concat(times, "\t"))
end

local function circling(frame)
  return 150 + math.floor(120 * math.cos(frame / 9)), 190 + math.floor(120 * math.sin(frame / 7))
end

local function stroke(frame)
  local x, y = circling(frame)
  user.mouse(frame == 1 and "press" or frame == FRAMES and "release" or "move", x, y)
end

local function measureMap(name)
  measure(name .. ": painting", stroke)
  user.keys("0")
  measure(name .. ": panning, zoomed out", function(frame)
    user.keys(frame % 20 < 10 and "Right" or "Left")
  end)
  user.keys("R F")
  measure(name .. ": rectangle, zoomed out", stroke)
end

if files.exists("map.tmx") then
  user.open("map.tmx")
  user.keys("P M")
  measure("layers: dragging an object", function(frame)
    local x, y = circling(frame)
    if frame == 1 then user.mouse("press", require("map.stage").toScreen(72, 136)) end
    user.mouse(frame == FRAMES and "release" or "move", x, y)
  end)
  assert(tabs.document():modified())
  user.keys("PageDown Shift+D")
  return measureMap("layers")
end

user.open("main.lua")
measure("code: paging", function()
  user.keys("PageDown")
end)
user.keys("Ctrl+Home")
local LINE = "rectFill(things.x, 2, 3, 4, 5) -- typed\n"
local function typing(frame)
  local at = (frame - 1) % #LINE + 1
  user.type(LINE:sub(at, at))
end
measure("code: typing at the top", typing)
user.keys("Ctrl+End")
measure("code: typing at the end", typing)
user.keys("Ctrl+F")
user.type("absent")
measure("code: finding nothing", function()
  user.keys("Enter")
end)
user.keys("Ctrl+Shift+F")
measure("code: finding in all files", function(frame)
  if frame % 8 == 0 then return user.keys("Ctrl+A Backspace") end
  user.type(("thing.sp"):sub(frame % 8, frame % 8))
end)
user.keys("Esc Alt+Shift+O")
measure("code: completing members", function(frame)
  if frame % 8 == 0 then return user.keys("Enter") end
  user.type(("things."):sub(frame % 8, frame % 8))
end)
user.keys("Alt+Shift+O Ctrl+G")
user.type("5004\n")
measure("code: going to a definition", function(frame)
  user.keys(frame % 2 == 1 and "Alt+G" or "Alt+Left")
end)

user.open("map.csv")
measureMap("map")
user.open("sprites.png")
measure("sprites: painting", stroke)
user.keys("Ctrl+N")
user.type("large\n1024\n")
user.keys("G")
user.drag { circling(0) }
user.keys("B X Y J" .. (" S"):rep(10))
measure("sprites: shading 1024x1024", stroke)
user.keys("J X Y Ctrl+N")
user.type("hero\n32\n")
user.keys("G")
user.drag { 150, 150 }
user.keys("B N Enter K K Shift+T" .. (" N"):rep(63) .. (" A"):rep(7))
measure("sprites: 64 frames, tiled", stroke)
tabs.show(tabs.list[4])
user.wait()
measure("sound: drawing", stroke)
tabs.show(tabs.list[5])
user.keys("Space")
measure("music: playing", function() end)
