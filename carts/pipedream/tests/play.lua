-- The whole cart, through its buttons and pointer.

local app = require "main"
local drive = require "tests.helpers.drive"
local layout = require "layout"
local levels = require "rules.levels"
local pieces = require "rules.pieces"

local round = drive.round

local function tapUntilPlaying()
  for _ = 1, 4 do
    if app.screens.name == "play" and not app.session.intro then return true end
    press("a")
    step(20)
  end
  return false
end

local function unlockAll()
  for course, count in pairs(levels.COUNT) do
    for number = 1, count do
      app.records.progress:record(course, number, 1)
    end
  end
end

test("a alone gets into play, and lays no pipe on the way", function()
  expect(tapUntilPlaying(), true)
  expect({ app.session.campaign.number, round().board.cells:count() }, { 1, 1 })
end)

test("a alone gets back into whichever mode was played last", function()
  local ways = {
    sliding = { "Slide puzzles" },
    random = { "Challenge" },
    team = { "Two players", "Team run" },
    duel = { "Two players", "Duel the computer" },
  }
  for mode, labels in pairs(ways) do
    drive.choose(table.unpack(labels))
    tapUntilPlaying()
    drive.restart()
    expect({ tapUntilPlaying(), app.session.campaign.mode }, { true, mode })
    drive.restart()
  end
end)

test("the title plays itself, and saves nothing", function()
  step(600)
  expect({ app.screens.name, round().flows[1].filled > 0 }, { "title", true })
  expect(loadData(), nil)
end)

test("a tap or a press on the demo only brings the menu back", function()
  step(360)
  drive.clickOn("Random boards")
  expect({ app.screens.name, app.screens.hidden }, { "title", false })
  step(360)
  press("a")
  expect({ app.screens.name, app.screens.hidden }, { "title", false })
end)

test("b with no pipe laid does not end the game", function()
  drive.choose("Random boards")
  drive.leaveIntro()
  press("b")
  step(120)
  expect({ app.screens.name, round().flows[1].state }, { "play", "waiting" })
end)

test("the pointer alone starts, lays, pauses, hurries and goes on", function()
  step(2)
  drive.clickOn("Levels")
  drive.click(app.screens.menu:rect(1))
  step(15)
  drive.click(64, 100)
  local piece = round().plumbers[1].queue.shown[1]
  drive.click(layout.middle(9, 6))
  expect({ round().board.cells:get(9, 6), round().board.cells:count() }, { piece, 2 })
  drive.click(layout.PAUSE.x, layout.PAUSE.y)
  drive.clickOn("Resume")
  expect({ app.screens.name, round().board.cells:count() }, { "play", 2 })
  round().level.needs = { pipes = 1 }
  round().plumbers[1].queue.shown[1] = pieces.ACROSS
  drive.click(layout.middle(4, 4))
  drive.click(layout.hurryButton(round()).x, layout.hurryButton(round()).y)
  drive.awaitCard()
  drive.clickOn("Next")
  expect(app.session.campaign.number, 2)
end)

test("a pause stops the ooze, and resuming lays no pipe", function()
  drive.choose("Random boards")
  drive.leaveIntro()
  press("start")
  local elapsed = round().flows[1].elapsed
  step(30)
  expect(round().flows[1].elapsed, elapsed)
  press("a")
  expect({ app.screens.name, round().begun }, { "play", false })
end)

test("a retry goes straight into the level that was lost", function()
  drive.choose("Levels")
  press("right")
  press("a")
  drive.leaveIntro()
  drive.spill()
  press("a")
  expect({ app.screens.name, app.session.campaign.number }, { "play", 2 })
  expect(app.session.intro, nil)
end)

test("a retry keeps a dialled number, and rolls a random one afresh", function()
  drive.choose("Challenge")
  enter("0042")
  step()
  press("a")
  press("start")
  drive.choose("Retry")
  expect(app.session.campaign.code, 42)
  press("start")
  drive.choose("Title", "Random boards")
  local code = app.session.campaign.code
  press("start")
  drive.choose("Retry")
  expect(app.session.campaign.code ~= code, true)
end)

test("a world ends in a bonus round, and the run's total is carried through it", function()
  unlockAll()
  app.screens.pages["Levels"]:select(6)
  drive.startLevel()
  drive.win()
  local total = round().score
  press("b")
  expect(round().level.name, "Bonus Round")
  drive.leaveIntro()
  drive.win()
  total = total + round().score
  press("a")
  expect({ round().level.name, loadData().scores.laying }, { "One Way Street", { total } })
end)

test("the last puzzle ends the run, and leads back to the picker", function()
  unlockAll()
  app.screens.pages["Slide puzzles"]:select(levels.COUNT.sliding)
  drive.startLevel("Slide puzzles")
  drive.win()
  press("a")
  expect(app.screens.name, "Slide puzzles")
  press("b")
  expect(app.screens.name, "title")
end)

test("two at one machine each work a cursor, and the computer works its own", function()
  drive.choose("Two players", "Duel")
  drive.leaveIntro()
  press("a", 2)
  expect(round().plumbers[2].cursor.x, 9)
  expect({ round().board.cells:get(2, round().board.sources[1].y), round().begun }, { 0, true })
  press("start", 2)
  drive.choose("Title", "Two players", "Duel the computer")
  drive.leaveIntro()
  press("a", 2)
  expect(round().begun, false)
  step(400)
  expect(round().begun, true)
end)

test("random input does no harm", function()
  local buttons = { "left", "right", "up", "down", "a", "a", "b", "x", "start", "" }
  local seen = {}
  for _ = 1, 500 do
    hold(math.pick(buttons), math.random(2))
    point(math.random(-8, 136), math.random(-8, 152), math.random() < 0.1)
    step(4)
    seen[app.screens.name] = true
  end
  expect({ seen.title, seen.play, seen.paused }, { true, true, true })
end)
