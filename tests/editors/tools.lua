-- The tools under the code, worked by keys and clicks. Runs on tools_test.py's cart.

local user = ...

local files = require "project.files"
local inspector = require "debug.inspector"
local openFiles = require "code.open_files"
local profiler = require "debug.profiler"
local run = require "debug.test_run"
local session = require "debug.session"
local tabs = require "frame.tabs"
local transcript = require "debug.transcript"

local expect = user.expect
local tests = {}

local function caret()
  return tabs.CODE.file .. ":" .. openFiles.page().cursor.caret.line
end

local function value(expression)
  return debugger.list("value", nil, expression, 0, 1)[1].value
end

local function shown(label)
  user.wait(2)
  for _, row in ipairs(inspector.values.tree:list()) do
    if row.node.label == label then return row.node.value or true end
  end
end

local function finishTests()
  repeat
    user.wait()
  until not run.going
  return ("%d passed, %d failed"):format(run.count())
end

function tests.typing_at_the_prompt()
  user.open("main.lua")
  local edited = files.clock()
  user.keys("Esc F3")
  user.wait(2)
  assert(session.news.paused and not tabs.gameHasKeys())
  user.type("shi")
  user.keys("Tab")
  user.type(".h")
  user.keys("Tab Tab Tab Shift+Tab")
  user.type(" = 8\nship.hp\nship.h")
  user.keys("Tab")
  user.click("Write hull")
  user.type("\nwork.outer(nil .. 1)\n")
  expect(
    transcript.text():match("^.-nil %.%. 1%)"),
    "> ship.hp = 8\n> ship.hp\n8\n> ship.hull\n1.5\n> work.outer(nil .. 1)"
  )
  user.keys("Ctrl+Z")
  expect(value("ship.hp"), "3")
  user.keys("Ctrl+Y Ctrl+Delete Ctrl+L")
  studio.setClipboard("for i = 1, 3000 do -- many\r\n\tprint(('é'):rep(i % 2), i)\r\nend\r\n")
  user.keys("Ctrl+V Enter PageUp PageUp")
  user.wait()
  expect(select(2, transcript.text():gsub("\n", "")), 2000)
  user.keys("Up Up Up Up Down Ctrl+C")
  expect(studio.clipboard(), "ship.hull")
  user.keys("Ctrl+A")
  user.type("update\n")

  local x, y = user.find("Completes a name")
  user.drag { x, y - 11 }
  expect(caret(), "main.lua:7")
  user.keys("Esc F3 F5")
  assert(tabs.gameHasKeys())
  expect(files.clock(), edited)
end

function tests.the_inspector_is_live()
  user.click("The game's values")
  user.click("ship: ")
  local before = tonumber(shown("x"))
  user.wait(30)
  assert(tonumber(shown("x")) > before)
  user.keys("Down Down Down Enter Up Shift+Up Enter")
  expect(shown("hull"), "2.6")
  user.keys("Up Up Enter")
  user.type("{ work.ou")
  user.keys("Tab")
  user.type(" \n")
  expect(value("#ship.crew"), "1") -- the line has an error, so it stays to be mended
  user.type(", 2 }\n")
  expect(value("#ship.crew"), "2")
  user.keys("Ctrl+Z Ctrl+Z")
  expect(value("ship.crew[1] .. ship.hull"), '"Ada1.6"')
  user.click("Take back the last change")
  user.keys("Ctrl+Y")
  expect(shown("hull"), "1.6")
  user.keys("Ctrl+Z Ctrl+Z Left Left")
  expect(shown("hull"), nil)
  expect(#files.modified(), 0)
end

function tests.the_inspector_reaches_any_field()
  user.type("big\n")
  user.click("big: ")
  expect(shown("[100]"), "100")
  user.keys(("PageDown "):rep(20) .. ("Up "):rep(5))
  assert(#inspector.values.tree:list() < 120)
  user.click("90001 to 100000")
  user.keys(("Down "):rep(100) .. "Right")
  expect(shown("[100000]"), "100000")
  user.keys("Ctrl+8")
end

function tests.the_profile()
  user.keys("Ctrl+9")
  user.wait(31)
  local rows = {}
  for _, row in ipairs(profiler.rows) do
    rows[row.place] = row
  end
  local inner, outer = rows["work.lua:3"], rows["work.lua:9"]
  expect(profiler.rows[1], inner)
  expect(("%s %g %g"):format(inner.name, inner.calls, outer.calls), "inner 2 1")
  assert(outer.own < inner.own and outer.total > 0.8 * inner.own)
  user.click("Open inner")
  expect(caret(), "work.lua:3")
  require("debug.places").open("cairn/label.lua", 9)
  expect(caret(), "cairn/label.lua:9")
  assert(#tabs.document().content.lines > 9 and not files.exists("cairn/label.lua"))
  user.keys("Ctrl+9")
end

function tests.the_tests()
  user.keys("Ctrl+T")
  expect(finishTests(), "1 passed, 1 failed")
  expect(run.results[2].said, "adding\n")
  user.open("tests/game.lua")
  user.keys("Ctrl+Home Enter Enter")
  user.click("Open the line that failed")
  expect(caret(), "tests/game.lua:10")
  user.keys("End Left Backspace")
  user.type("100010001")
  user.mouse("move", user.find("Open the line that failed"))
  user.click("Run only this")
  expect(finishTests(), "2 passed, 0 failed")

  user.keys("Home")
  user.type("while true do end ")
  user.keys("Ctrl+T")
  repeat
    user.wait()
  until run.results[2]
  local frame = session.news.frame
  user.wait(5)
  expect(session.news.frame, frame + 5)
  user.click("Stop the tests")
  expect(finishTests() .. ", " .. run.trouble, "1 passed, 0 failed, Stopped")

  user.type("(")
  user.keys("Ctrl+T Ctrl+Home")
  expect(finishTests(), "0 passed, 1 failed")
  user.open("main.lua")
  user.keys("Ctrl+E")
  expect(tabs.CODE.file, "tests/game.lua")
end

user.run(tests)
