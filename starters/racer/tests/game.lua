local Kart = require "kart"
local game = require "main"

test("a good driver can win", function()
  repeat
    local steer, _, brake = Kart.think(game.you)
    tiltStick(steer, 0)
    hold(brake and "a b" or "a")
    step()
  until game.you.finish or frame() > 6000
  expect(game.order[1].driver.name, "You")
  step(1200)
  assert(game.order[4].finish)
end)

test("backing over the line takes the lap away", function()
  hold("a")
  step(280)
  expect(game.you.lap, 1)
  hold("b")
  step(500)
  expect(game.you.lap, 0)
end)
