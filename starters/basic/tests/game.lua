-- Run these with `cairn test`. `cairn api tests` lists what they can call.

local game = require "main"

test("holding right walks right", function()
  local start = game.x
  hold("right")
  step(10)
  assert(game.x > start)
end)

test("a caught gem scores, and the best is saved", function()
  game.gems = { { x = game.x, y = 100, speed = 0 } }
  step()
  expect(game.score, 1)
  expect(loadData(), { best = 1 })
end)
