local physics = require "rules.physics"
local scene = require "tests.helpers.scene"

-- Heaps bombs beside and under the player, who then stands on them.
local function heap(game, player, count)
  local list = {}
  for i = 1, count do
    list[i] = scene.bomb(game, player.x + (i % 2 * 2 - 1) * (i // 2) * 8)
  end
  player.y = player.y - 8
  scene.run(game, 4)
  return list
end

test("each link of a chain digs deeper than the last, and none hurts", function()
  local depths = {}
  for count = 1, 5 do
    local game, player = scene.new()
    heap(game, player, count)
    expect(#scene.stomp(game), count)
    expect({ player.alive, player.longestChain }, { true, count })
    depths[count] = player.depth
  end
  expect(depths, { 8, 24, 48, 80, 120 })
end)

test("the fourth link and each after it leaves a gem", function()
  local game, player = scene.new()
  heap(game, player, 5)
  scene.stomp(game)
  expect(player.gems + #game.pickups, 2)
end)

test("a keg that a chain lays bare joins it, and a far bomb does not", function()
  local game, player = scene.new()
  local far = scene.bomb(game, 0)
  game.buried[1] = { kind = "keg", x = 64, y = 80 }
  heap(game, player, 1)
  scene.stomp(game)
  expect({ player.longestChain, far.gone }, { 2 })
end)

test("a dive finds a bomb a little to the side, and otherwise goes straight down", function()
  local game = scene.new()
  scene.bomb(game, 64 + 12)
  expect(#scene.stomp(game), 1)

  local player
  game, player = scene.new()
  scene.bomb(game, 64 + 24)
  expect({ scene.stomp(game), player.x, player.diving }, { {}, 64, false })
end)

test("a chain works across the edge of the world", function()
  local game, player = scene.new()
  player.x = 1
  scene.bomb(game, 120)
  scene.bomb(game, 10)
  expect(#scene.stomp(game), 2)
  expect(physics.floorUnder(game.ground, 1, 70, 60) > 90, true)
end)

test("a racer cannot stomp or gather a bomb that the other called", function()
  local game, player = scene.new { race = true }
  local theirs = heap(game, player, 1)[1]
  theirs.owner = game.players[2]
  expect(scene.stomp(game), {})

  game, player = scene.new { race = true }
  heap(game, player, 3)[3].owner = game.players[2]
  scene.stomp(game)
  expect(player.longestChain, 2)
end)

test(
  "a flag goes to whoever digs through its line, though the other falls through first",
  function()
    local game, player = scene.new { race = true }
    local other = game.players[2]
    heap(game, player, 5)
    other.x = player.x + 8
    other.y = other.y - 8
    scene.stomp(game)
    expect({ player.flags, other.flags, other.alive, other.depth > 100 }, { 1, 0, true, true })
  end
)
