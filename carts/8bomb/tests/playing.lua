local app = require "main"
local console = require "tests.helpers.console"
local hazards = require "rules.hazards"
local layers = require "rules.layers"

local choose, stepUntil = console.choose, console.stepUntil

local BUTTONS = { "left", "right", "up", "down", "a", "b", "start" }

local function hasBlast()
  return #app.run.fx.fireballs > 0
end

test("the title plays itself, and the demo saves nothing", function()
  stepUntil(function()
    return console.player().longestChain > 1
  end, 900)
  console.player().alive = false
  local first = app.run
  step(125)
  expect({ app.screens.name, app.run ~= first, loadData() }, { "title", true })
end)

test("a tap on the demo only brings the menu back", function()
  step(340)
  console.click(64, 70)
  expect({ app.screens.name, app.screens.hidden }, { "title", false })
  step(20)
  console.click(64, 70)
  expect(app.screens.name, "play")
end)

test("the first blast comes within five seconds, and spares a player who stands still", function()
  press("a")
  stepUntil(hasBlast, 300)
  expect(console.player().alive, true)
end)

test("a newcomer who runs into the first blast lives, but only once", function()
  press("a")
  hold("right")
  stepUntil(hasBlast, 300)
  local player = console.player()
  expect({ player.alive, player.loan, player.shield }, { true, 0, false })
end)

test("a lesson stays until it is done, and is not given again", function()
  press("a")
  step(400)
  expect(app.run.coach.words, "Press Ⓑ to call a bomb.")
  press("b")
  console.restart()
  press("a")
  expect(app.run.coach.words, "Ⓐ jumps. Above a bomb,\npress ▼ to stomp it!")
end)

test("a new layer brings its name, its advice and its tune", function()
  press("a")
  console.sink(520)
  expect(app.run.coach.words, "— Old Sea —\nNever jump under a puffer.")
  expect(select(2, musicPosition()), "sea")
end)

test("each layer's hazard is heard when it strikes near the player", function()
  press("a")
  local game, player = app.run.game, console.player()
  for _, layer in ipairs(layers.LIST) do
    game.age, game.hazards, game.buried, player.hazardIn = 1000, {}, {}, 0
    player.safeFor = 1000
    game.ground:dig(player.x, layers.SURFACE + layer.depth + 60, 40)
    console.sink(layer.depth + 100)
    stepUntil(function()
      game.bombs = {} -- a blast might destroy it first
      local hazard = game.hazards[1]
      return hazard and hazard.age == hazards.KINDS[hazard.kind].warns
    end, 400)
    expect(soundPlaying(layer.hazard), true, layer.name)
  end
end)

test("pausing stops the world", function()
  press("a")
  press("start")
  local age = app.run.game.age
  step(20)
  expect(app.run.game.age, age)
  press("start")
  expect(app.run.game.age, age + 1)
end)

test("the world runs on at game over, and one press retries", function()
  press("a")
  console.sink(123)
  console.blowUp()
  local age, depth = app.run.game.age, console.player().depth
  step(45)
  expect({ app.run.game.age, loadData().scores.depth }, { age + 45, { depth } })
  step(25)
  press("a")
  expect({ app.screens.name, app.run.game.age, app.run.best }, { "play", 1, depth })
end)

test("a button held or mashed through a death does not skip the result", function()
  for _, name in ipairs { "a", "b" } do
    console.restart()
    press("a")
    console.blowUp()
    hold(name)
    step(100)
    for _ = 1, 10 do
      press(name)
      step(8)
    end
    expect(app.screens.name, "over")
  end
end)

test("the bottom of the world brings the ending, and keeps the time", function()
  press("a")
  step(60)
  console.sink(3000)
  local time = app.run.game.time
  expect({ app.ending ~= nil, loadData().scores }, { true, { depth = { 3000 }, time = { time } } })
  console.awaitResult()
  expect(select(2, musicPosition()), "ending")
  choose("Retry")
  expect({ app.ending == nil, app.run.game.age }, { true, 1 })
end)

test("a rival plays by itself, and beating it opens the next", function()
  choose("Rivals")
  press("down")
  press("a")
  expect(app.screens.name, "Rivals", "the second is locked")
  press("up")
  press("a")
  stepUntil(function()
    return app.run.game.players[2].longestChain > 0
  end, 1200)
  console.player().flags, console.player().alive = 4, true
  console.sink(app.run.game.flagDepth)
  console.awaitResult()
  choose("Next")
  expect({ app.run.rival.name, app.run.game.layer }, { "Brick", 2 })
end)

test("losing to a rival opens nothing", function()
  choose("Rivals")
  press("a")
  app.run.game.players[2].flags = 4
  console.sink(100, 2)
  console.awaitResult()
  expect(
    { app.screens.menu:caption(1), app.saved.progress:isOpen("Rivals", 2) },
    { "Retry", false }
  )
end)

test("two can race at one machine", function()
  choose("2 players")
  hold("right", 2)
  step(20)
  local first, second = table.unpack(app.run.game.players)
  expect({ first.x, second.x > 112 }, { 20, true })
end)

test("a friend is told the controls, whatever lessons the save has had", function()
  for _, lesson in ipairs { 1, 5 } do
    app.saved.progress:set("lesson", lesson)
    console.restart()
    choose("2 players")
    step(240)
    expect(app.run.coach.words, "Ⓑ calls a bomb. Jump with Ⓐ,\nthen press ▼ to stomp it!")
    step(210)
    expect({ app.saved.progress:get("lesson"), app.run.coach.words }, { lesson })
  end
end)

test("online, each racer sees through their own camera", function()
  choose("2 players")
  console.sink(190, 2)
  step(60)
  expect(screenHash(1), screenHash(2), "at one machine")
  rawset(_G, "online", function()
    return true
  end)
  expect(screenHash(1) ~= screenHash(2) and screenHash(1) ~= screenHash(), true)
end)

test("random input breaks nothing", function()
  for _ = 1, 400 do
    for player = 1, 2 do
      hold(math.pick(BUTTONS) .. " " .. math.pick { "left", "right" }, player)
    end
    point(math.random(-9, 140), math.random(-9, 140), math.random() < 0.2)
    step(math.random(16))
    for _, player in ipairs(app.run.game.players) do
      expect(player.x >= 0 and player.x <= 128 and player.y < math.huge, true)
    end
  end
end)
