-- online 2
-- name 1 Ann
-- name 2 WWWWWWWWWWWW
-- The cart with its players at two machines.

local Menus = require "tests.helpers.menus"
local View = require "view"
local app = require "main"

test("the wells carry the players' names, cut to fit", function()
  expect({ View.nameOf(app.game, 1), View.nameOf(app.game, 2) }, { "Ann", "WWWWW…" })
end)

test("a match goes into each player's own record, and leaves the host's save alone", function()
  hold("b")
  for _ = 1, 6000 do
    if not app.game.over then step() end
  end
  hold("")
  Menus.awaitResult()
  step(30)
  Menus.choose("Title")
  Menus.start("Versus", { Level = "Hard" })
  expect({ loadPlayerData(1), loadPlayerData(2), loadData() }, { { lost = 1 }, { won = 1 } })
end)
