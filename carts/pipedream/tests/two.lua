-- The rules for two: the duel and the team.

local bench = require "tests.helpers.bench"
local boards = require "rules.board"
local campaigns = require "rules.campaign"
local made = require "levels.random"
local pieces = require "rules.pieces"
local rounds = require "rules.round"

local function duel(map, delay)
  return bench.round(map, { duel = true, goal = 0, delay = delay or 1000 }, 2)
end

test("the first to spill loses, and two at once draw", function()
  for map, winner in pairs({ ["E--.....-W"] = 1, ["E-.....--W"] = 2, ["E-......-W"] = false }) do
    local round = duel({ map }, 5)
    expect(bench.result(round), winner and "won" or "drawn")
    expect(round.winner, winner or nil)
  end
end)

test("a rival's pipeline and the cell at its end are out of bounds, but not loose pipe", function()
  local round = duel({ "E--......W", "|" })
  expect(bench.lay(round, "|", 3, 1, 2), "rival")
  expect(bench.lay(round, "|", 4, 1, 2), "rival")
  expect(bench.lay(round, "-", 1, 2, 2), nil)
end)

test("where both pipelines end either may build, but not so as to join them", function()
  local round = duel({ "E----.---W" })
  expect(bench.lay(round, "-", 6, 1), "join")
  expect(bench.lay(round, "+", 6, 1, 2), "join")
  expect(bench.lay(round, "r", 6, 1, 2), nil)
end)

test("a replacement that would join them by the time that it is done is lost", function()
  local round = duel({ "E--|.----W" })
  bench.lay(round, "-", 4, 1)
  bench.lay(round, "-", 5, 1, 2)
  bench.wait(round, 30)
  expect(boards.map(round.board)[1], "E--.-----W")
end)

test("a cell under repair is no one else's to build on", function()
  local round = bench.round({ "E.|" }, { delay = 1000 }, 2)
  bench.lay(round, "-", 3, 1)
  expect(bench.lay(round, "-", 3, 1, 2), "busy")
end)

test("both oozes may pass through one cross", function()
  local round = duel({ "..S", "E-+-", "..|", "..|" }, 5)
  bench.result(round)
  expect({ round.flows[1].filled, round.flows[2].filled }, { 3, 3 })
end)

test("neither player wins every tie for a cell", function()
  local winners = {}
  for wait = 0, 1 do
    local round, intent = duel({ "E........W" }), { aim = { x = 5, y = 5 }, act = true }
    bench.wait(round, wait)
    rounds.step(round, { intent, intent })
    winners[round.events[1].player] = true
  end
  expect(winners, { true, true })
end)

test("a lead of four hurries both oozes, until it is down to three", function()
  local round = duel({ "E-----.--W" }, 20)
  bench.hurry(round, 2)
  expect(rounds.isHurried(round), false)
  bench.hurry(round, 1)
  expect({ round.flows[1].elapsed, round.flows[2].elapsed }, { 3, 3 })
  round = duel({ "E----....W", "" }, 20)
  round.flows[2].duration = 1000
  bench.hurry(round, 1)
  bench.wait(round, 21)
  expect({ round.flows[1].filled, rounds.isHurried(round) }, { 1, false })
end)

test("an arena and its queues are mirror images, and both tanks have room", function()
  for seed = 1, 100 do
    local round = rounds.new(made.arena(seed % 5 + 1, seed), seed, 2)
    for _, row in ipairs(round.level.map) do
      expect(row:reverse():gsub("[EW]", { E = "W", W = "E" }), row)
    end
    for place, piece in ipairs(round.plumbers[1].queue.shown) do
      expect(round.plumbers[2].queue.shown[place], pieces.MIRRORED[piece])
    end
    local stop = round.flows[1].stop
    expect(#round.board.cells:region(stop.x, stop.y) >= 25, true, "seed " .. seed)
  end
end)

test("a duel goes to the first to win two rounds, and a draw counts for neither", function()
  local campaign, goesOn = campaigns.new("duel", 1, 7), {}
  for number, losers in ipairs({ { 1 }, { 1, 2 }, { 2 }, { 1 } }) do
    for _, loser in ipairs(losers) do
      campaign.round.flows[loser].duration = 1
    end
    for _ = 1, 100 do
      campaigns.step(campaign, { {}, {} })
    end
    goesOn[number] = campaigns.goesOn(campaign)
    campaigns.advance(campaign)
  end
  expect({ goesOn, campaign.wins }, { { true, true, true, false }, { 1, 2 } })
end)

test("a team builds one pipeline from two queues", function()
  local round = bench.round({ "E" }, { goal = 2 }, 2)
  bench.lay(round, "-", 2, 1, 1)
  bench.lay(round, "-", 3, 1, 2)
  expect({ bench.result(round), round.score }, { "passed", 100 })
end)
