local bombs = require "rules.bombs"
local effects = require "view.effects"
local rain = require "rules.rain"
local scene = require "tests.helpers.scene"

local near = scene.near

test("bombs come more often with depth", function()
  near(rain.chance(0), 0.0025, 1e-12)
  near(rain.chance(800), 0.0125, 1e-12)
  near(rain.chance(2000), 0.0125, 1e-12)
end)

test("a fuse lights on landing, first flashes after 100 frames and blows after 406", function()
  local game = scene.new()
  local bomb = scene.bomb(game, 10)
  bomb.y = -60
  repeat
    expect(bomb.lit, false)
    scene.run(game, 1)
  until bomb.grounded
  scene.run(game, 98)
  expect(bomb.flash, 0)
  scene.run(game, 1)
  expect(bomb.flash > 0, true)
  expect(scene.run(game, 400), { 306 })
end)

test("a bomb whose fuse has run out waits for the ground", function()
  local game = scene.new()
  local bomb = scene.bomb(game, 10, 0)
  bomb.y = 0
  expect(#scene.run(game, 40), 0)
  expect(#scene.run(game, 10), 1)
end)

test("a blast digs radius 25, kills within 18.75 and pushes by 30 / distance", function()
  local game, player = scene.new()
  scene.bomb(game, 64 - 19, 0)
  scene.run(game, 1)
  expect(
    { player.alive, game.ground:solid(45, 90), game.ground:solid(45, 91) },
    { true, false, true }
  )
  near(player.vx, 30 / 19, 1e-3)

  game, player = scene.new()
  player.x = 10
  scene.bomb(game, 128 + 10 - 18.5, 0)
  scene.run(game, 1)
  expect({ player.alive, game.over }, { false, true }, "across the edge")
end)

test("the fireball shrinks and darkens every fourth frame, and the shake dies away", function()
  local game = scene.new()
  local fx = effects.new(false)
  scene.bomb(game, 10, 0)
  local function run(frames)
    for _ = 1, frames do
      scene.run(game, 1)
      effects.step(fx, game)
    end
    return fx.fireballs[1]
  end
  local fireball = run(1)
  expect({ fireball.radius, fireball.stage, fx.shake.strength }, { 30, 1, 20 * 0.7 })
  expect({ run(4).radius, fireball.stage }, { 24, 2 })
  expect(run(27).stage, 8)
  expect(run(1), nil)
end)

test("a blast sets off the bombs and buried kegs that it reaches", function()
  local game = scene.new()
  scene.bomb(game, 0, 0)
  game.buried[1] = { kind = "keg", x = 0, y = 92 }
  game.buried[2] = { kind = "keg", x = 0, y = 108 }
  game.buried[3] = { kind = "keg", x = 0, y = 200 }
  expect(#scene.run(game, 300), 3)
  expect(#game.buried, 1)

  game = scene.new()
  local far, close = scene.bomb(game, 100), scene.bomb(game, 20)
  scene.bomb(game, 0, 0)
  scene.run(game, 1)
  expect({ close.left < 80, far.left }, { true, 405 })
end)

test("a drill bores a shaft, a cluster scatters and a whopper digs wide", function()
  local game = scene.new()
  scene.bomb(game, 0, 0, "drill")
  expect(scene.run(game, 60), { 33 })
  expect({ game.ground:solid(0, 124), game.ground:solid(14, 75) }, { false, true })

  game = scene.new()
  scene.bomb(game, 0, 0, "cluster")
  scene.run(game, 1)
  expect({ #game.bombs, game.bombs[1].kind }, { 3, "cracker" })

  game = scene.new()
  scene.bomb(game, 0, 0, "whopper")
  scene.run(game, 1)
  expect(game.ground:solid(0, 100), false)
end)

test("a limpet holds on to a slope until the ground goes", function()
  local game = scene.new()
  game.ground:dig(0, 70, 30)
  local limpet = scene.bomb(game, 20, nil, "limpet")
  scene.run(game, 100)
  near(limpet.x, 20, 1.5)
  local y = limpet.y
  game.ground:dig(20, y, 15)
  scene.run(game, 30)
  expect(limpet.y > y + 8, true)
end)

test("every kind of bomb blows in the end", function()
  for kind in pairs(bombs.KINDS) do
    local game = scene.new()
    scene.bomb(game, 0, nil, kind).y = -50
    expect(#scene.run(game, 900) > 0, true, kind)
  end
end)

test("a whistle calls a bomb from above the screen, but not twice in a moment", function()
  local game, player = scene.new()
  scene.run(game, 1, "b")
  scene.run(game, 1)
  scene.run(game, 1, "b")
  expect({ #game.bombs, game.bombs[1].y < player.camera }, { 1, true })
end)

test("a player has three calls, and gets one back every four seconds", function()
  local game, player = scene.new()
  for _ = 1, 4 do
    scene.run(game, 25, "b")
    scene.run(game, 1)
  end
  expect({ #game.bombs, player.calls }, { 3, 0 })
  scene.run(game, 240 - 104)
  expect(player.calls, 0)
  scene.run(game, 1)
  expect(player.calls, 1)
end)

test("a bomb called under a roof falls from the roof", function()
  local game, player = scene.new()
  game.ground:dig(64, 300, 25)
  player.y = 300
  scene.run(game, 60)
  scene.run(game, 90, "b")
  expect({ game.bombs[1].y > 300, game.bombs[1].lit }, { true, true })
end)

test("a lit bomb left far behind does not come down as a surprise", function()
  local game, player = scene.new()
  scene.bomb(game, 10)
  game.ground:dig(64, 300, 25)
  player.y = 300
  scene.run(game, 2)
  expect(game.bombs, {})
end)

local function give(game, kind)
  game.buried[1] = { kind = kind, x = 0, y = 80 }
  game.ground:dig(0, 80, 12)
  require("rules.treasure").uncover(game)
  game.pickups[1].x, game.pickups[1].y = game.players[1].x, game.players[1].y
  scene.run(game, 1)
end

test("five gems make a shield, which stops one blast", function()
  local game, player = scene.new()
  for _ = 1, 5 do
    expect(player.shield, false)
    give(game, "gem")
  end
  expect({ player.shield, player.gems }, { true, 0 })
  scene.bomb(game, 74, 0)
  scene.run(game, 1)
  expect({ player.alive, player.shield }, { true, false })
end)

test("wings give a second jump, and drills answer the whistle", function()
  local game, player = scene.new()
  give(game, "wings")
  give(game, "drills")
  scene.run(game, 20, "a")
  scene.run(game, 1)
  scene.run(game, 1, "a b")
  near(player.vy, -2 + 0.06, 1e-9)
  expect({ game.bombs[1].kind, player.drills }, { "drill", 2 })
end)

test("in a race a blast knocks out for a while, and five flags win", function()
  local game, player = scene.new { race = true }
  scene.bomb(game, player.x + 10, 0)
  scene.run(game, 1)
  expect({ player.alive, game.players[2].alive, game.over }, { false, true, false })
  scene.run(game, 240)
  expect(player.alive, true)

  for y = 60, 700, 10 do
    game.ground:dig(0, y, 12)
  end
  game.players[2].x, game.players[2].y, game.players[2].vx = 0, 60, 0
  scene.run(game, 300)
  expect({ game.over, game.winner.number, game.winner.flags, player.flags }, { true, 2, 5, 0 })
end)
