local Challenge = require "cairn.challenge"
local Levels = require "cairn.levels"
local Menu = require "cairn.menu"
local Progress = require "cairn.progress"
local Scores = require "cairn.scores"
local Screens = require "cairn.screens"
local subject = require "main"

local STYLE = { color = 5, selected = 7, locked = 3, cell = 1 }

-- Runs screens every frame, and lists their events.
local function run(options)
  local screens, events = Screens.new(options), {}
  function subject.update()
    events[#events + 1] = screens:update()
  end
  step()
  return screens, events
end

local function presses(buttons)
  for name in buttons:gmatch("%S+") do
    press(name)
  end
end

local function click(x, y)
  point(x, y, true)
  step()
  point(x, y, false)
  step()
end

local function onPage(page)
  local screens, events = run { title = Menu.new { "Page" }, pages = { Page = page } }
  press("a")
  return screens, events
end

local function newPicker(layout)
  local progress = Progress.new { puzzles = { count = 23, ahead = 2 } }
  progress:record("puzzles", 1, 2)
  return Levels.new(progress, "puzzles", layout)
end

test("a picker starts on the next level, refuses a locked one, and runs on over pages", function()
  local picker = newPicker()
  local screens, events = onPage(picker)
  presses("up right right a")
  expect({ picker.level, events }, { 4, { "open" } })
  presses("down down down down down")
  expect({ picker.level, picker:shown() }, { 23, 21, 23 })
  presses("up up up up a")
  expect({ screens.name, screens.choice, events }, { "Page", 3, { "open", "choose" } })
end)

test("the pointer turns a picker's pages, chooses and goes back", function()
  local picker = newPicker()
  local screens, events = onPage(picker)
  click(118, 110)
  click(118, 110)
  expect({ picker:page() }, { 2, 2 })
  click(82, 110)
  click(picker:rect(1))
  click(10, 110)
  expect({ screens.choice, screens.name, events }, { 1, "title", { "open", "choose", "close" } })
end)

test("in a list, down moves by one and right by a page", function()
  local names = {}
  for level = 1, 23 do
    names[level] = level % 2 == 0 and "Rival" or { name = "Other" }
  end
  local picker = newPicker { names = names }
  onPage(picker)
  presses("left down right")
  expect({ picker.level, picker:page() }, { 9, 2, 4 })
  clear()
  local blank = screenHash()
  picker:draw(STYLE)
  assert(screenHash() ~= blank)
end)

test("each medal looks different in a single colour", function()
  local picker, seen = newPicker(), {}
  for medal = 0, 3 do
    picker.progress:record("puzzles", 2, medal)
    clear()
    picker:draw { color = 7, selected = 7 }
    expect(seen[screenHash()], nil)
    seen[screenHash()] = true
  end
end)

test("a dial is typed, turned and clicked, within its first digit's range", function()
  local dial = Challenge.new { first = { 1, 3 }, number = 1000 }
  local screens = onPage(dial)
  enter("9204x\b5")
  step()
  expect(dial.number, 2050)
  presses("down right up up")
  expect(dial.number, 1059)
  click(56, 42)
  click(72, 76)
  click(100, 90)
  expect(screens.choice, 1149)
  for _ = 1, 50 do
    press("x")
    assert(dial.number >= 1000 and dial.number <= 3999)
  end
  click(20, 90)
  expect(screens.name, "title")
end)

test("a dial shows every digit, and replaces a number that does not fit", function()
  local dial = Challenge.new { number = 42 }
  expect({ dial:format(), dial:format(7) }, { "0042", "0007" })
  for _, wrong in ipairs { 10000, -1, 1.5, "12" } do
    dial:set(wrong)
    assert(math.type(dial.number) == "integer" and #dial:format() == 4 and dial.number >= 0)
  end
end)

test("a challenge's seed never changes, and differs by number and by name", function()
  expect(Challenge.seed(0), 0xe220a8397b1dcdaf >> 33)
  expect(Challenge.seed(1234, "dig"), 1934028719)
  local seen = {}
  for number = 0, 999 do
    for _, name in ipairs { "", "dig", "gid" } do
      local seed = Challenge.seed(number, name)
      expect(seen[seed], nil)
      seen[seed] = true
    end
  end
end)

test("pages open from any menu and close to it, one at a time", function()
  local screens, events = run {
    paused = Menu.new { "Resume", "Options" },
    pages = { Options = Menu.new { "Keys", "Erase", "Back" }, Keys = Menu.new { "Back" } },
  }
  presses("a start down a a")
  expect({ screens.name, screens.base, screens:running() }, { "Keys", "paused", false })
  presses("b down a down a")
  expect({ screens.name, screens.choice, screens.menu.index }, { "paused", "Erase", 2 })
  expect(events, { "start", "pause", "open", "open", "close", "choose", "close" })
end)

test("a tap or a press on a hidden menu only brings it back", function()
  for _, hideAfter in ipairs { 30, "demo" } do
    local screens = run { hideAfter = hideAfter, demoAfter = 25 }
    step(30)
    expect({ screens.hidden, screens.demo }, { true, true })
    click(64, 75)
    click(64, 75)
    expect({ screens.name, screens.hidden, screens.demo }, { "title", false, hideAfter == 30 })
    step(40)
    press("a")
    expect({ screens.name, screens.hidden }, { "title", false })
    step(15)
    click(64, 75)
    expect(screens.name, "play")
  end
end)

test("a quiet game over outlasts mashing", function()
  local screens = run { overLock = 10, overQuiet = 8 }
  screens:show("over")
  presses(("b "):rep(30))
  expect(screens.name, "over")
  step(8)
  press("b")
  expect(screens.name, "title")
end)

test("a pause saves the tracked score", function()
  local scores = Scores.new()
  run { scores = scores }
  press("a")
  scores:track("endless", 34)
  scores:track("endless", 100)
  press("start")
  expect(Scores.new():best("endless"), 100)
end)
