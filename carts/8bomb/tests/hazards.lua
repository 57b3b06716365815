local hazards = require "rules.hazards"
local layers = require "rules.layers"
local scene = require "tests.helpers.scene"

-- A player standing in a layer, and the hazard that it has just sent.
local function meet(layer, seed)
  local game, player = scene.new { layer = layer, seed = seed or 1 }
  game.age, player.hazardIn, player.depth = 1000, 0, math.max(player.depth, 50)
  scene.run(game, 1)
  player.hazardIn = math.maxinteger
  return game, player, game.hazards[1]
end

local function untilStrike(game, hazard, early)
  scene.run(game, hazards.KINDS[hazard.kind].warns - hazard.age - early)
end

test("every layer has a hazard, a tune, a cave and a ground of its own", function()
  local seen = {}
  for number, layer in ipairs(layers.LIST) do
    local _, _, hazard = meet(number)
    local tune, cave =
      readFile("music/" .. layer.id .. ".music"), readFile("caves/" .. layer.id .. ".png")
    for _, own in ipairs { hazard.kind, tune, cave, layer.colors[2] } do
      expect(seen[own], nil, layer.name)
      seen[own] = true
    end
  end
end)

test("every hazard gives a second's warning, in which even touching it is safe", function()
  for number = 1, #layers.LIST do
    local game, player, hazard = meet(number)
    for _ = 1, 58 do
      player.x, player.y = hazard.x, hazard.y - 3
      scene.run(game, 1)
    end
    expect(player.alive, true, hazard.kind)
    player.x, player.y, hazard.age = hazard.x, hazard.y - 3, hazards.KINDS[hazard.kind].warns
    scene.run(game, 1)
    expect(player.alive, hazard.kind == "mole", hazard.kind)
  end
end)

test("a mole tosses a bomb", function()
  local game, _, mole = meet(1)
  untilStrike(game, mole, 1)
  local bomb = scene.bomb(game, mole.x)
  scene.run(game, 20)
  expect(bomb.y < 50, true)
end)

test("a rock hits a player who stays in its dust, and misses one who rolls out", function()
  for _, case in ipairs { { "", false }, { "right", true } } do
    local game, player, rock = meet(2)
    player.x = rock.x
    scene.run(game, 20, case[1])
    scene.run(game, 140)
    expect({ player.alive, game.hazards }, { case[2], {} })
  end
end)

test("a player can roll under a puffer, but not jump", function()
  local game, player, puffer = meet(3)
  untilStrike(game, puffer, 0)
  scene.run(game, 100, "right")
  expect(player.alive, true)
  player.x, player.vx = puffer.x, 0
  scene.run(game, 30, "a")
  expect(player.cause, "puffer")
end)

test("a burr runs a player over, unless it is stomped", function()
  local game, player = meet(4)
  scene.run(game, 150)
  expect(player.cause, "burr")

  local burr
  game, player, burr = meet(4)
  untilStrike(game, burr, -10)
  scene.stomp(game)
  expect({ player.alive, burr.gone, burr.age < 150 }, { true, true, true })
end)

test("a low beam must be jumped, and a high one must not", function()
  local heights = {}
  for seed = 1, 6 do
    for _, buttons in ipairs { "", "a" } do
      local game, player, beam = meet(5, seed)
      local isLow = beam.y > player.y - 8
      heights[isLow] = true
      untilStrike(game, beam, 20)
      scene.run(game, 80, buttons)
      expect(player.alive, isLow == (buttons == "a"))
    end
  end
  expect(heights, { [true] = true, [false] = true })
end)

test("a geyser cuts a bomb's fuse short", function()
  local game, player, geyser = meet(6)
  player.x = geyser.x + 50
  local bomb = scene.bomb(game, geyser.x)
  untilStrike(game, geyser, -1)
  expect({ bomb.left < 80, player.alive }, { true, true })
end)

test("the flood reaches a player who waits, and keeps up with one who dives", function()
  local game, player = meet(7)
  scene.run(game, 700)
  expect(player.cause, "flood")

  local flood
  game, player, flood = meet(7)
  untilStrike(game, flood, 0)
  game.ground:dig(64, 2800, 25)
  player.y = 2800
  scene.run(game, 60)
  scene.near(player.y - flood.y, 106, 8)
end)
