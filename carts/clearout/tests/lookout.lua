-- Telling the player that a board is lost.

local bench = require "tests.helpers.bench"
local campaign = require "campaign"
local coach = require "view.coach"
local moves = require "rules.moves"
local rounds = require "rules.round"
local search = require "tests.helpers.search"
local sizes = require "rules.sizes"

local move = bench.move

test("four on the floor are lost, though no kind is short, until that is undone", function()
  local round = bench.round("1..... 1..11.")
  bench.play(round, move(5, 2, "right"))
  expect(round.isLost, false)
  bench.play(round, move(1, 1, "right"))
  expect({ round.isLost, round.stranded, bench.heard(round, "lost") }, { true, nil, 1 })
  expect({ coach.notice(round, { x = 1, y = 2 }) }, { "No way to clear it! Undo?", true })
  bench.play(round, move(6, 2, "left"))
  rounds.undo(round)
  expect({ round.isLost, bench.heard(round, "lost") }, { true, 1 })
  rounds.undo(round)
  expect(round.isLost, false)
end)

-- Makes random moves that strand nothing until the game says that it is lost, and tallies when.
local function check(round, tally, room)
  while round.phase == "ready" and not round.isLost do
    local choices = search.successors(round.board, round.isStrict)
    local choice = math.pick(choices)
    for _ = 1, 20 do
      if moves.stranded(choice.board) then choice = math.pick(choices) end
    end
    bench.play(round, choice.move)
    if round.phase ~= "ready" or round.stranded then return end
    local waited = 0
    while round.lookout and round.lookout.solver do
      rounds.step(round)
      waited = waited + 1
    end
    local fewest, gaveUp = search.fewest(round.board, round.isStrict, nil, room)
    if fewest then expect(round.isLost, false, bench.picture(round)) end
    if gaveUp then tally.unknown = tally.unknown + 1 end
    if not (fewest or gaveUp) then
      local when = not round.isLost and "never" or waited == 0 and "atOnce" or "later"
      tally[when], tally.longest =
        tally[when] + 1, math.max(tally.longest, round.isLost and waited or 0)
    end
  end
end

local function newTally()
  return { atOnce = 0, later = 0, never = 0, unknown = 0, longest = 0 }
end

local function report(name, tally)
  local line = "%s: %d told as they land, %d up to %d frames later, %d never, %d too large to check"
  bench.report(line, name, tally.atOnce, tally.later, tally.longest, tally.never, tally.unknown)
end

test("on the campaign's strict days, every loss is told as the pieces land", function()
  local tally = newTally()
  for level = 41, campaign.COUNT do
    for _ = 1, bench.WHOLE and 20 or 1 do
      check(bench.settle(campaign.round(level)), tally)
    end
  end
  report("Campaign", tally)
  expect({ tally.atOnce > 10, tally.later, tally.never }, { true, 0, 0 })
end)

test("on random strict boards, a warning is never wrong", function()
  for index = 1, bench.WHOLE and #sizes.ALL or 2 do
    local tally = newTally()
    for n = 1, bench.WHOLE and 20 or 2 do
      check(bench.settle(rounds.new(index * 100000 + n, true)), tally, 10000)
    end
    report(sizes.ALL[index].name, tally)
    assert(tally.atOnce > 0)
  end
end)

test("with free swaps, every loss among the last few pieces is told as they land", function()
  local tally, pictures = newTally(), { "1..... 1.11..", ".2.1.. 121121", "1...1. 2121.2" }
  for _ = 1, bench.WHOLE and 200 or 10 do
    for _, picture in ipairs(pictures) do
      check(bench.round(picture), tally)
    end
  end
  report("Free endings", tally)
  expect({ tally.atOnce > 0, tally.later, tally.never }, { true, 0, 0 })
end)

test("a frame's search is bounded, and so is the whole of it", function()
  local round = bench.settle(rounds.new(500001, true))
  bench.play(round, round.board:swaps()[1])
  local lookout = round.lookout
  while lookout.solver do
    local before = lookout.triesLeft
    rounds.step(round)
    assert(before - lookout.triesLeft <= 400 and lookout.triesLeft >= 0)
  end
end)
