-- The debugger, worked by keys and clicks. Runs on debugger_test.py's cart.

local user = ...

local files = require "project.files"
local margin = require "debug.margin"
local openFiles = require "code.open_files"
local panel = require "debug.panel"
local session = require "debug.session"
local tabs = require "frame.tabs"
local values = require("debug.values").ofDebugger

local expect = user.expect
local main = files.open("main.lua")

local function waitUntil(condition)
  for _ = 1, 500 do
    user.wait()
    if condition() then return end
  end
  error("waited in vain", 2)
end

local function caret()
  return openFiles.page().cursor.caret.line
end

local function stopsAt(place)
  waitUntil(session.stopped)
  user.wait()
  expect(("%s:%d in %d"):format(tabs.CODE.file, caret(), session.news.frame), place)
end

local function clickMargin(line, button)
  local x, y, pixel = user.placeOf(line, 0)
  user.drag { x - 12 * pixel, y, button = button }
end

local function rows()
  user.wait()
  local shown = {}
  for i, row in ipairs(values.tree:list()) do
    shown[i] = row.node.label .. (row.node.type == "number" and "=" .. row.node.value or "")
  end
  return table.concat(shown, " ")
end

for line, name in pairs {
  ["x = ships[i].p|os.x + 1"] = "ships[i].pos.x",
  ["list[a.|b] = 1"] = "a.b",
  ["print(a..|b)"] = "b",
  ["x = 1|2"] = false,
} do
  expect(panel.nameAt((line:gsub("|", "")), line:find("|") - 1) or false, name)
end

-- A breakpoint with a condition, which stops a game that has the keys.
clickMargin(7, 2)
user.type("only\nframe() == 30 +\n")
expect(next(margin.breakpoints(main)), nil)
user.keys("Backspace Enter")
tabs.giveKeys(true)
stopsAt("main.lua:7 in 30")
expect(tabs.gameHasKeys(), true)

user.keys("Shift+F7")
stopsAt("main.lua:3 in 30")
expect(rows(), "Locals by=2 Upvalues ship File Globals")
user.click("ship: ")
expect(rows(), "Locals by=2 Upvalues ship hp=2 x=58 File Globals")
user.click("update: ")
expect(caret(), 7)
user.keys("Alt+E")
user.type("ship.x * 2\n")
expect(rows():match("^%S+ %S+ %S+"), "ship.x * 2=116")
user.keys("Esc")
expect(main:modified(), false)

user.mouse("move", user.find("hp: "))
user.drag { user.find("Who set this? Go back to the line that last changed hp") }
stopsAt("main.lua:8 in 20")
expect(session.news.note, "This line changes ship.hp from 3 to 2")
user.keys("F6")
stopsAt("main.lua:7 in 20")

-- The middle of the picture is the rectangle's.
local x, y = user.find("Click a pixel")
user.drag { x, y - 23 }
stopsAt("main.lua:13 in 19")

-- The middle of the plot is the middle of the run.
user.keys("Alt+E")
user.type("ship.x")
user.keys("Alt+P Esc")
waitUntil(function()
  return session.news.plotted == 29
end)
user.click("Frames 1 to 29")
stopsAt("main.lua:14 in 15")
expect(debugger.plotAt(15), "30")

-- The breakpoint and the place follow an edit, which the caret is left at.
user.keys("Ctrl+Home")
user.type("-- new\n")
user.wait(40)
expect(next(margin.breakpoints(main)), 8)
expect(session.stopped() and session.lineOf(1), 15)
expect(caret(), 2)
clickMargin(8)
expect(next(margin.breakpoints(main)), nil)

-- An error opens at its line, and the fix goes on from there.
user.keys("F5")
stopsAt("main.lua:10 in 50")
expect(session.news.failed, true)
user.keys("Ctrl+6 End")
user.type(" -- no")
user.wait(40)
expect(session.open, false)
user.keys("Ctrl+/ Ctrl+S")
waitUntil(function()
  return session.news.frame > 60
end)

-- One that the user has only just typed leaves them alone.
user.keys("Ctrl+End Up Up End")
user.type(" nope()")
user.keys("Ctrl+Home")
waitUntil(session.stopped)
expect(session.open or caret(), 1)
user.keys("Ctrl+E")
expect(session.open and caret(), 14)
user.keys("Ctrl+Z Ctrl+S")

user.open("tests/bug.replay")
user.click("Run this replay")
stopsAt("main.lua:15 in 45")
expect(tabs.gameHasKeys(), false)

-- Ctrl+click asks a game that is playing.
user.keys("F5 Ctrl+6")
user.wait(3)
user.drag { x, y - 23, ctrl = true }
waitUntil(session.stopped)
expect(caret(), 14)
print("ok")
