-- What is kept from one run to the next.

local app = require "main"
local drive = require "tests.helpers.drive"

-- All that the first version of the game wrote, after a game in each of its modes.
local FIRST_VERSION = { scores = { laying = { 100 }, sliding = { 200 } } }

local function progress()
  return app.records.progress
end

test("a save of the first version opens with its scores, shows them and keeps them", function()
  drive.choose("Levels")
  local without = screenHash()
  saveData(FIRST_VERSION)
  drive.restart()
  drive.choose("Levels")
  expect(screenHash() ~= without, true, "the picker shows the best run")
  press("a")
  drive.leaveIntro()
  drive.win()
  expect(loadData().scores.laying, { drive.round().score, FIRST_VERSION.scores.laying[1] })
  expect(loadData().scores.sliding, FIRST_VERSION.scores.sliding)
end)

test("passing a level keeps a medal and a best, opens another, and tells the shelf", function()
  drive.startLevel("Slide puzzles")
  expect(progress():isOpen("sliding", 3), false)
  drive.win()
  drive.restart()
  expect({ progress():medal("sliding", 1), progress():best("sliding", 1) }, { 3, 1 })
  expect({ progress():isOpen("sliding", 3), progress():isOpen("sliding", 4) }, { true, false })
  expect(app.screens.pages["Slide puzzles"].level, 2)
  expect(loadData().progress.summary, "0/30 levels, 1/20 puzzles, 1 gold")
end)

test("losing keeps no medal, and a locked level cannot be started", function()
  drive.startLevel()
  drive.spill()
  drive.choose("Pick a level")
  press("down")
  press("a")
  expect({ app.screens.name, progress():medal("laying", 1) }, { "Levels", 0 })
end)

test("a pause at 100 points, soon after 34, saves 100, and it counts once", function()
  drive.choose("Challenge")
  press("a")
  drive.leaveIntro()
  local code = app.session.campaign.code
  for _, score in ipairs({ 34, 100 }) do
    drive.round().score = score
    step()
  end
  press("start")
  expect({ loadData().scores.random, progress():best("challenge", code) }, { { 100 }, 100 })
  drive.choose("Title")
  expect(loadData().scores.random, { 100 })
end)

test("the level, the number and the computer's strength are remembered", function()
  drive.choose("Levels")
  press("right")
  press("a")
  drive.restart()
  drive.choose("Challenge")
  enter("0042")
  step()
  press("a")
  drive.restart()
  drive.choose("Two players", "Computer")
  drive.restart()
  local pages = app.screens.pages
  expect({ pages["Levels"].level, pages["Challenge"].number }, { 2, 42 })
  expect(pages["Two players"]:value("Computer").name, "Fair")
end)

test("a save full of the wrong things still opens", function()
  for _, wrong in ipairs({ "x", -3, 2.5, 1e300, 0 / 0, {} }) do
    local kept = { title = wrong, two = wrong, laying = wrong, sliding = wrong, challenge = wrong }
    saveData({ scores = wrong, progress = { kept = kept, results = wrong, choices = wrong } })
    drive.restart()
    drive.choose("Two players", "Back")
    drive.startLevel()
    expect(app.session.campaign.number, 1)
  end
end)
