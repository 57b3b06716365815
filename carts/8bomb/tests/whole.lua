-- seed 17
-- Any change to the rules changes how this game goes; whole.replay says how to record a new one.

local app = require "main"

test("a whole recorded game ends at its depth, which is saved", function()
  playReplay("tests/whole.replay")
  expect({ app.screens.name, app.run.game.players[1].depth }, { "over", 968 })
  expect(loadData().scores.depth, { 968 })
end)
