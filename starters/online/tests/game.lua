-- online 2
-- name 2 Ann
-- Run these with `cairn test`. `cairn api tests` lists what they can call.

local game = require "main"

test("each player has a name, a view and a hat of their own", function()
  press("b", 2)
  expect({ game.penguins[2].name, loadPlayerData(2).hat, loadPlayerData(1) }, { "Ann", 3 })
  assert(screenHash(1) ~= screenHash(2))
end)

test("the last one on the ice wins, and takes the star home", function()
  game.penguins[2].score = 2
  for _, player in ipairs { 1, 3, 4 } do
    game.penguins[player].x = 0
  end
  step(130)
  expect({ game.winner.player, loadPlayerData(2).stars, loadData() }, { 2, 1 })
end)
