-- online 2
-- Run these with `cairn test`. `cairn api tests` lists what they can call.

local game = require "main"
local hero, friend = game.heroes[1], game.heroes[2]

test("a click fires at the pointer, and lights a lamp", function()
  step()
  point(148 - hero.viewX, 124 - hero.viewY)
  hold("fire")
  step(30)
  expect(game.lit, 1)
end)

test("the second player walks, and has a view of their own", function()
  tiltStick(0, -0.5, 2)
  step(20)
  expect({ hero.y, math.round(friend.y) }, { 168, 159 })
  assert(screenHash(1) ~= screenHash(2))
end)

test("the shades find those who stand still", function()
  chooseMenuItem("Skip to nightfall")
  step(40 * 60)
  expect(game.ending, "Snuffed out")
end)

test("every lamp can be reached, and lighting them all brings the dawn", function()
  step()
  for _, lamp in ipairs(game.lamps) do
    assert(hero.steps:get(lamp.x // 8 + 1, lamp.y // 8 + 3) >= 0)
    hero.x, hero.y = lamp.x, lamp.y + 18
    tiltStick(0, -1, 1, "right")
    press("fire")
    step(15)
  end
  expect(game.ending, "Dawn!")
end)
