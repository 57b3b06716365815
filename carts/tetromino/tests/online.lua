-- online 2
-- name 1 Ann
-- name 2 WWWWWWWWWWWW
-- Two machines: the lobby, each player's own settings, and each player's own picture.

local app = require "main"
local drive = require "tests.helpers.drive"
local games = require "rules.game"

local function begin()
  press("a", 1)
  press("a", 2)
  step(games.READY_FRAMES)
end

test("each player sets their own repeat in the lobby, and plays with it", function()
  expect(app.screens.name, "Two players")
  drive.keys("down left left left left down left up up", 2)
  begin()
  expect({ drive.repeats(12, 1), drive.repeats(8, 2) }, { { 0, 10, 12 }, { 0, 6, 7, 8 } })
end)

test("the host's settings are not the guest's", function()
  drive.keys("up up left", 1)
  init()
  begin()
  press("up", 1)
  press("up", 2)
  expect({ app.play.games[1].tally.pieces, app.play.games[2].tally.pieces }, { 1, 0 })
end)

test("a guest's settings go home with them, and the host's save gives them none", function()
  app.kept.progress:choose("delay1", 5)
  app.kept.progress:choose("delay2", 5)
  local before = loadData()
  init()
  drive.keys("up up left", 2)
  expect({ loadData(), loadPlayerData(2), loadPlayerData(1) }, { before, { up = "drop" } })
  init()
  begin()
  local host, guest = app.play.seats[1].controls.handling, app.play.seats[2].controls.handling
  expect({ host.delay, host.up, guest.delay, guest.up }, { 5, "turn", 10, "drop" })
end)

test("the title leads to no game that would count in the host's records", function()
  press("b", 2)
  expect({ app.screens.name, #app.screens.menu.items }, { "title", 1 })
end)

test("nothing starts until both are ready, and b takes that back", function()
  drive.keys("a b", 1)
  press("a", 2)
  expect(app.screens.name, "Two players")
  press("a", 1)
  expect(app.screens.name, "play")
end)

test("each sees their own side, in the lobby, in play and at the end", function()
  step()
  expect(screenHash(1) ~= screenHash(2), true)
  begin()
  expect({ app.play.isPair, screenHash(1) ~= screenHash(2) }, { false, true })
  drive.fillUp(1)
  step(60)
  expect({ app.play.match.winner, screenHash(1) ~= screenHash(2) }, { 2, true })
  expect({ loadPlayerData(1), loadPlayerData(2), loadData() }, { { lost = 1 }, { won = 1 } })
end)
