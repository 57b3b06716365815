local app = require "main"
local console = require "tests.helpers.console"
local ghost = require "ghost"

local choose = console.choose

local function challenge(digits)
  choose("Challenge")
  enter(digits)
  step()
  press("a")
end

test("a save of the first release opens with its scores, and they stay", function()
  saveData { scores = { depth = { 389, 120 } } }
  console.restart()
  expect(loadData().progress.summary, "Best 389 m, 0/21 stars, 0/5 rivals")
  press("a")
  expect(app.run.best, 389)
  console.sink(150)
  expect(loadData().scores.depth, { 389, 150, 120 })
end)

test("a save full of the wrong things does no harm", function()
  local kept = { lesson = 2.5, ["ghost Dig"] = { path = "x", depth = 1 }, ["last Trials"] = 99 }
  kept["last mode"], kept["last Challenge"] = 7, "x"
  saveData { scores = { depth = "deep" }, progress = { kept = kept } }
  console.restart()
  press("a")
  step(30)
  expect({ app.run.mode, app.run.ghost }, { "Dig" })
end)

test("closing at any moment keeps the depth, paused or not", function()
  press("a")
  console.sink(34)
  console.sink(100)
  expect(loadData().progress.summary, "Best 100 m, 0/21 stars, 0/5 rivals")
  press("start")
  console.restart()
  expect(app.saved.scores:best("depth"), 100)
end)

test("the mode, the level, the number and the ghost's setting are remembered", function()
  press("a")
  console.sink(520)
  console.restart()
  choose("Trials")
  expect(app.screens.menu.level, 3, "a dig opens the trials that it reaches")
  press("up")
  press("a")
  press("start")
  choose("Ghost")
  console.restart()
  press("a")
  press("a")
  expect(
    { app.run.mode, app.run.level, app.screens.menus.paused:value("Ghost") },
    { "Trials", 2, "off", 2 }
  )

  console.restart()
  challenge("0042")
  console.restart()
  press("a")
  press("a")
  expect({ app.run.mode, app.run.level }, { "Challenge", 42 })
end)

test("a trial gives stars by its time, and keeps the best", function()
  choose("Trials")
  press("a")
  for _, case in ipairs { { 33, 1, 1 }, { 20, 3, 3 }, { 31, 2, 3 } } do
    step(6)
    app.run.game.age = case[1] * 60
    console.sink(200)
    console.awaitResult()
    expect({ app.run.result.medal, app.saved.progress:medal("Trials", 1) }, { case[2], case[3] })
    choose("Retry")
  end
  expect({ app.saved.progress:best("Trials", 1), app.run.ghost.time }, { 1201, 1201 })
  expect(loadData().progress.summary, "3/21 stars, 0/5 rivals")
end)

test("a challenge is the same game for everyone, and has a best of its own", function()
  local function outcome(digits, wait)
    console.restart()
    step(wait)
    challenge(digits)
    hold("right")
    step(700)
    hold("")
    local game = app.run.game
    return { console.player().x, console.player().depth, #game.bombs, game.buried }
  end
  local first = outcome("1234", 0)
  expect(outcome("1234", 77), first)
  expect(outcome("1235", 0)[1] ~= first[1], true)
  expect(
    { app.saved.progress:best("Challenge", 1234), app.saved.scores:best("depth") },
    { first[2] }
  )
end)

test("the ghost retraces the best run, and a worse run leaves it be", function()
  press("a")
  hold("left")
  step(59)
  hold("")
  local age, x = app.run.game.age, console.player().x
  console.sink(90)
  step(12)
  console.blowUp()
  console.awaitResult()
  choose("Retry")
  local best = app.run.ghost
  expect({ (ghost.at(best, age)), best.depth >= 90 }, { math.floor(x), true })

  press("start")
  local shown = screenHash()
  app.run.ghost = nil
  step()
  expect(screenHash() ~= shown, true, "it is drawn")
  press("start")
  console.sink(20)
  console.blowUp()
  console.restart()
  press("a")
  expect(app.run.ghost, best)
end)

test("a ghost goes the short way across the edge of the world", function()
  local run = { path = string.pack("<Bi2Bi2", 126, 60, 2, 66) }
  expect({ ghost.at(run, 9) }, { 0, 63, 4, false })
  expect({ ghost.at(run, 999) }, { 2, 66, 0, true })
end)
