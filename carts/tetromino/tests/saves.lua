-- What is kept: bests, stars, choices, and the saves of the first release. `init()` stands for
-- closing the cart and opening it again.

local app = require "main"
local drive = require "tests.helpers.drive"
local games = require "rules.game"
local records = require "records"
local settings = require "settings"

test("a save of the first release opens with its scores and settings", function()
  saveData({
    scores = { Marathon = { 326692 }, Sprint = { 4274 } },
    settings = { Level = 3, Repeat = "Fast", ["↑ key"] = "Drops" },
  })
  for _ = 1, 2 do
    init()
    local kept = app.kept
    expect({ kept.scores:best("Marathon"), kept.scores:best("Sprint") }, { 326692, 4274 })
    expect(settings.handling(kept.progress, 1), { delay = 8, every = 1, soft = 60, up = "drop" })
    expect(loadData().progress.summary, "6 of 96 stars, 0 of 8 rivals")
    drive.solo()
    expect(app.play.games[1].level, 3)
  end
end)

test("a save full of the wrong things opens as a new one", function()
  local choices = { delay1 = "soon", every1 = 99, up1 = {}, ["First level"] = "top" }
  local kept = { course = 7, Solo = "First level", Versus = 99, Dig = 1.5, Challenge = -1 }
  saveData({
    settings = 3,
    scores = { Sprint = "x" },
    progress = { choices = choices, kept = kept },
  })
  init()
  drive.keys("a a")
  expect(
    { app.play.level, app.play.games[1].level, app.play.handling.delay },
    { "Marathon", 1, 10 }
  )
end)

test("closing in a pause, or in play, keeps every point", function()
  for _, keys in ipairs({ "Solo y y y start", "Solo y y y y y", "Challenge y y y" }) do
    drive.choose(keys:match("%a+"))
    enter("2000")
    step()
    press("a")
    step(games.READY_FRAMES)
    drive.keys(keys:match(" .*"))
    local play = app.play
    init()
    expect(records.best(app.kept, play.course, play.level), play.games[1].score, keys)
  end
end)

test("the mode, first level, shaft and challenge number are remembered", function()
  drive.choose("Solo")
  drive.keys("up up right right up up up a")
  init()
  drive.keys("a a")
  expect({ app.play.level, app.play.games[1].level }, { "Endless", 3 })
  local cases = { { "Dig", "down a" }, { "Lessons", "right a" }, { "Challenge", "x a" } }
  for _, case in ipairs(cases) do
    init()
    drive.choose(case[1])
    drive.keys(case[2])
    local level = app.play.level
    init()
    drive.keys("a a")
    expect({ app.play.course, app.play.level, level > 1 }, { case[1], level, true })
  end
end)

test("a bot clears 40 lines by the buttons, and its time is saved", function()
  drive.solo("Sprint")
  drive.bot(drive.FAST)
  local game = app.play.games[1]
  expect({ game.phase, game.lines >= 40, app.play.result.isRecord }, { "won", true, true })
  expect(loadData().scores.Sprint, { game.frames })
end)

test("a race that is lost keeps nothing, and a dug shaft opens another", function()
  drive.choose("Dig")
  press("a")
  drive.fillUp()
  local progress = app.kept.progress
  expect(
    { progress:medal("Dig", 1), progress:isOpen("Dig", 3), progress:best("Dig", 1) },
    { 0, false }
  )
  drive.choose("Retry")
  drive.bot({ pace = 2, think = 3, taste = "digger" })
  expect({ progress:medal("Dig", 1), progress:isOpen("Dig", 3) }, { 3, true })
  expect(progress:best("Dig", 1), app.play.games[1].frames)
  drive.choose("Next")
  expect(app.play.level, 2)
end)

test("beating a rival opens the next, and shows on the shelf", function()
  drive.choose("Versus")
  drive.keys("down a")
  expect(app.screens.name, "Versus", "the second rival is locked")
  drive.keys("up a")
  drive.bot(drive.FAST)
  init()
  expect(loadData().progress.summary, "3 of 96 stars, 1 of 8 rivals")
  drive.keys("a a")
  expect(app.play.rival, 2)
end)

test("a match's stars are for winning, for losing no round, and for staying low", function()
  local function stars(winner, lost, wasInDanger)
    local match = { winner = winner, wins = { 2, lost }, wasInDanger = { wasInDanger }, frames = 9 }
    return records.finish(app.kept, { course = "Versus", level = 1, match = match }).stars
  end
  expect(
    { stars(2, 2, true), stars(1, 1, true), stars(1, 0, true), stars(1, 0, false) },
    { 0, 1, 2, 3 }
  )
end)

test("a lesson that is only shown is not won", function()
  drive.choose("Lessons")
  drive.keys("a y")
  drive.choose("Show me")
  drive.choose("Retry")
  expect(app.kept.progress:medal("Lessons", 1), 0)
  drive.keys("right right right y")
  drive.choose("Next")
  expect({ app.kept.progress:medal("Lessons", 1), app.play.level }, { 1, 2 })
end)
