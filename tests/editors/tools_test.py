"""The prompt, the inspector, the profiler and a cart's tests, in the editors."""

from editors.rig import drive
from support import CairnTest

MAIN = """local ship = { x = 0, hp = 3, hull = 1.5, crew = { "Ada" } }
local work = require "work"
big = {}
for i = 1, 100000 do big[i] = i end
ship.ship = ship

function update()
  ship.x = ship.x + 1
  work.outer()
end
"""

WORK = """local work = {}

local function inner()
  local sum = 0
  for i = 1, 10000 do sum = sum + i end
  return sum
end

function work.outer()
  return inner() + coroutine.wrap(function() return inner() + 1 end)()
end

return work
"""

TESTS = """test("it moves", function()
  step(2)
  expect(frame(), 2)
end)

test("it adds", function()
  print("adding")
  expect(require("work").outer(), 1)
end)
"""


class ToolsTest(CairnTest):
    def test_by_keys_and_clicks(self):
        cart = self.cart(MAIN, {"work.lua": WORK, "tests/game.lua": TESTS})
        self.assertEqual(drive(self, cart, "tools.lua").count("ok "), 5)

    def test_history_and_watches_are_there_at_the_next_start(self):
        cart = self.cart("lives = 3")
        typing = """user.keys("Ctrl+7") user.type("x = 'é'") user.keys("Shift+Enter")
        user.type("lives = 9\\n") user.keys("Ctrl+8") user.type("lives\\n") user.wait(25)"""
        drive(self, cart, typing)
        again = """user.keys("Ctrl+7 Up Enter Ctrl+8") user.wait(2)
        local node = require("debug.inspector").values.tree:list()[1].node
        expect(node.label .. node.value, "lives9")
        expect(require("debug.transcript").text(), "> x = 'é'\\n> lives = 9\\n")"""
        drive(self, cart, again)

    def test_the_prompt_has_what_was_printed_before_it_opened(self):
        cart = self.cart(
            'function update() if frame() < 40 then print(frame(), ("x"):rep(9999)) end end'
        )
        script = """user.wait(45) user.keys("Ctrl+7") user.wait(2)
        expect(require("debug.transcript").text():gsub("x", ""), "……\\n36  …\\n37  …\\n38  …\\n39  …\\n")"""
        drive(self, cart, script)

    def test_f3_pauses_a_game_that_the_last_edit_has_just_mended(self):
        cart = self.cart("function update() assert(frame() < 3) end")
        script = """user.wait(10) user.keys("Home") user.type("--") user.keys("F3") user.wait(10)
        expect(studio.news().stopped, false)
        expect(debugger.news().paused, true)"""
        drive(self, cart, script)

    def test_a_first_test_is_offered_and_can_be_undone(self):
        script = """local run = require "debug.test_run"
        user.keys("Ctrl+T") repeat user.wait() until not run.going
        user.click("Make tests/game.lua") repeat user.wait() until not run.going
        expect(run.count(), 1)
        user.keys("Ctrl+Z") expect(files.bytes("tests/game.lua"), nil)"""
        drive(self, self.cart("function draw() end"), script)
