"""The debugger in the editors."""

from editors.rig import drive
from support import CairnTest

MAIN = """local ship = { x = 0, hp = 3 }
local function move(by)
  ship.x = ship.x + by
end

function update()
  move(2)
  if frame() == 20 then ship.hp = ship.hp - 1 end
  if frame() == 50 then ship.crew.size = 1 end
end
function draw()
  clear(1)
  rectFill(40, 40, 48, 48, 8)
end
"""


class DebuggerTest(CairnTest):
    def test_by_keys_and_clicks(self):
        cart = self.cart(MAIN, {"tests/bug.replay": "cairn-replay 2\nreport\nend 45\n"})
        self.assertIn("ok", drive(self, cart, "debugging.lua"))
