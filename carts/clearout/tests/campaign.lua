-- The campaign's boards: proved, true to their day, and graded.

local bench = require "tests.helpers.bench"
local campaign = require "campaign"
local coach = require "view.coach"
local layout = require "layout"
local moves = require "rules.moves"
local player = require "tests.helpers.player"
local score = require "rules.score"
local search = require "tests.helpers.search"

local PROVE_EVERY = bench.WHOLE and 1 or 6
local PLAYS = bench.WHOLE and 20 or 1 -- of each board, by each stand-in

local function hasCount(board, least, most)
  for kind = 1, moves.KINDS do
    if board:count(kind) >= least and board:count(kind) <= most then return true end
  end
  return false
end

test("every board is at rest, unlike the others, and cleared on par by its solution", function()
  local seen = {}
  expect(#require("boards"), campaign.COUNT)
  for level = 1, campaign.COUNT do
    local round, why = bench.settle(campaign.round(level)), "board " .. level
    local start, longest, _, day = round.board:copy(), 0, campaign.day(level)
    expect({ start:countMatches(), #start:copy():fall(), seen[start:key()] }, { 0, 0 }, why)
    seen[start:key()] = true
    for _, move in ipairs(moves.parse(campaign.puzzle(level)[2])) do
      expect({ bench.play(round, move), round.isLost }, { true, false }, why)
      longest = math.max(longest, round.link)
    end
    expect({ round.phase, score.receipt(round).stars }, { "cleared", 3 }, why)
    local isTrueToItsDay = {
      not (hasCount(start, 4, 5) or hasCount(start, 7, 8)),
      hasCount(start, 4, 5),
      hasCount(start, 6, 8),
      longest >= 3,
    }
    expect(isTrueToItsDay[day] or round.isStrict, true, why)
  end
end)

test("no board can be cleared under par", function()
  for level = math.random(PROVE_EVERY), campaign.COUNT, PROVE_EVERY do
    local round = campaign.round(level)
    expect(search.fewest(round.board, round.isStrict, round.par - 1), nil, "board " .. level)
  end
end)

test("every lesson fits between the notice and the cat", function()
  for level = 1, campaign.COUNT do
    local says = campaign.puzzle(level).says
    local top = says and coach.bubble(says, campaign.round(level).size)
    expect(not top or top > layout.AWNING + 11, true, "board " .. level)
  end
end)

test("the notice splits the count of the piece under the cursor", function()
  local round = bench.settle(campaign.round(24))
  expect(coach.notice(round, { x = 1, y = 2 }), "8 bunches: 3+5 or 4+4")
  expect(coach.notice(round, { x = 1, y = 1 }), "3 berries: one line")
  expect(coach.notice(round, { x = 5, y = 1 }), nil)
end)

local function measure(day, counts)
  local clean, onPar, cleared, times = 0, 0, 0, {}
  for level = (day - 1) * campaign.A_DAY + 1, day * campaign.A_DAY do
    for _ = 1, PLAYS do
      local round = campaign.round(level)
      local setbacks = player.play(round, counts)
      if round.phase == "cleared" then
        cleared, clean = cleared + 1, clean + (setbacks == 0 and 1 or 0)
        onPar = onPar + (#round.history == round.par and 1 or 0)
      end
      times[#times + 1] = round.phase == "cleared" and round.frames // 60 or math.maxinteger
    end
  end
  table.sort(times)
  local figures = { clean = clean / #times, seconds = times[#times // 2] }
  bench.report(
    "%s, %s: %.0f%% with no undo, %.0f%% on par, %.0f%% cleared, median %d s",
    campaign.DAYS[day].name,
    counts and "counting" or "careless",
    100 * figures.clean,
    100 * onPar / #times,
    100 * cleared / #times,
    figures.seconds
  )
  return figures
end

test("the week gets harder, and on the counting days it pays to count", function()
  local counting, careless = {}, {}
  for _, day in ipairs(bench.WHOLE and { 1, 2, 3, 4, 5, 6, 7 } or { 1, 2, 3, 6 }) do
    counting[day] = measure(day, true)
    if bench.WHOLE or day == 2 then careless[day] = measure(day, false) end
  end
  assert(counting[1].seconds < counting[3].seconds and counting[3].seconds < counting[6].seconds)
  assert(counting[2].clean > careless[2].clean)
end)
