-- online 2
-- name 1 Ann
-- name 2 WWWWWWWWWWWW
-- The cart with its racers at two machines.

local app = require "main"
local console = require "tests.helpers.console"
local layers = require "rules.layers"

test("a race goes into each racer's own record, and leaves the host's save alone", function()
  press("a", 2)
  for depth = 50, layers.BOTTOM, 50 do
    if not app.run.game.over then console.sink(depth, 2) end
  end
  console.awaitResult()
  expect({ loadPlayerData(1), loadPlayerData(2), loadData() }, { { lost = 1 }, { won = 1 } })
end)

test("the pause menu has none of the host's settings", function()
  press("a", 2)
  press("start", 2)
  expect({ app.screens.name, #app.screens.menu.items }, { "paused", 3 })
end)
