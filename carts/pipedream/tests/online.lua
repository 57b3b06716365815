-- online 2
-- name 1 Ann
-- name 2 WWWWWWWWWWWW
-- The cart with its players at two machines.

local app = require "main"
local drive = require "tests.helpers.drive"

test("a guest's a starts a duel, whatever the host played last, and saves nothing", function()
  app.records.progress:set("title", "Challenge")
  local before = loadData()
  drive.restart()
  press("a", 2)
  step(15)
  press("a", 2)
  drive.spill(1)
  expect({ app.session.campaign.wins, app.session.bots }, { { 0, 1 }, {} })
  expect(loadData(), before)
end)

test("a whole duel goes into each player's own record", function()
  press("a")
  repeat
    expect(loadPlayerData(2), nil)
    drive.leaveIntro()
    drive.spill(1)
    local goesOn = app.screens.menu.items[1].label == "Next"
    press("a")
  until not goesOn
  expect({ loadPlayerData(1), loadPlayerData(2), loadData() }, { { lost = 1 }, { won = 1 } })
end)

test("a team run is each player's best, and not in the host's save", function()
  savePlayerData({ team = 100 }, 1)
  savePlayerData({ team = 9000 }, 2)
  drive.choose("Team run")
  drive.leaveIntro()
  drive.round().score = 500
  drive.spill(1)
  expect({ loadPlayerData(1), loadPlayerData(2), loadData() }, { { team = 500 }, { team = 9000 } })
  expect(app.session.award, { best = 9000, isRecord = false })
end)

test("each player is shown which cursor is theirs", function()
  press("a")
  expect(screenHash(1) ~= screenHash(2), true)
end)

test("a guest lays pipe by pointer in a team run", function()
  drive.choose("Team run")
  drive.leaveIntro()
  local cell = drive.round().board.cells:find(0)[1]
  local x, y = require("layout").middle(cell.x, cell.y)
  local piece = drive.round().plumbers[2].queue.shown[1]
  point(x, y, true, 2)
  step()
  expect(drive.round().board.cells:get(cell.x, cell.y), piece)
end)
