-- Random boards, challenge numbers, and the computer's three strengths.

local boards = require "rules.board"
local campaigns = require "rules.campaign"
local hasty = require "tests.helpers.hasty"
local made = require "levels.random"
local menus = require "menus"
local needs = require "rules.needs"
local pieces = require "rules.pieces"
local share = require "tests.helpers.share"
local trial = require "tests.helpers.trial"

test("every random board has an answer that needs only ordinary pipes added", function()
  for seed = 1, share.of(100, 5000) do
    local level, answer = made.board(seed % 25 + 1, seed, 1)
    local path = boards.trace(answer)
    expect(needs.lacking(level.needs, needs.tally(answer, path, #path)), nil, "seed " .. seed)
    for x, y, piece in boards.each(boards.new(level)) do
      local wanted = answer.cells:get(x, y)
      expect(piece, pieces.isMovable(wanted) and pieces.EMPTY or wanted)
    end
  end
end)

local function dealsOf(code)
  local campaign, deals = campaigns.new("random", 1, code), {}
  for index = 1, 6 do
    local round = campaign.round
    deals[index] = table.concat(round.level.map) .. table.concat(round.plumbers[1].queue.shown)
    campaigns.advance(campaign)
  end
  return deals
end

test("a number gives the same boards, pipes and bonus round, whatever came before", function()
  local first = dealsOf(42)
  math.randomseed(99)
  expect(dealsOf(42), first)
  for index, deal in ipairs(dealsOf(43)) do
    expect(deal ~= first[index], true)
  end
end)

test("a number stands for the same game in every version", function()
  local board = ".....#....e......................S...........#......O............#...."
  expect(dealsOf(42)[1], board .. "32546")
end)

local function medianCleared(runs, skill)
  local cleared = {}
  for run = 1, runs do
    local depth = 0
    repeat
      depth = depth + 1
      local seed = 100 * run + depth
    until trial.play(made.board(depth, seed, 1), seed, skill).result == "failed"
    cleared[run] = depth - 1
  end
  table.sort(cleared)
  return cleared[(runs + 1) // 2]
end

test("a run ends, and goes further with a plan", function()
  local runs = share.of(1, 15)
  local planned = medianCleared(runs, share.of({ pace = 34 }, trial.STEADY))
  local unplanned = medianCleared(runs, { kind = hasty, pace = 20 })
  share.report("median boards cleared: %d with a plan, %d without", planned, unplanned)
  expect(planned > unplanned, true)
end)

-- The two change sides in each round.
local function winsOf(skill, other, count)
  local wins = 0
  for seed = 1, count do
    local side = seed % 2 + 1
    local skills = side == 1 and { skill, other } or { other, skill }
    local round = trial.play(made.arena(seed % 3 + 1, seed), seed, table.unpack(skills))
    if round.winner == side then wins = wins + 1 end
  end
  return wins
end

test("each rival beats the one below it", function()
  local count = share.of(1, 40)
  local ladder = { { name = "no plan", kind = hasty, pace = 20 }, table.unpack(menus.RIVALS) }
  for rung = share.of(3, 2), #ladder do
    local wins = winsOf(ladder[rung], ladder[rung - 1], count)
    share.report(
      "%s wins %d of %d against %s",
      ladder[rung].name,
      wins,
      count,
      ladder[rung - 1].name
    )
    if rung > 2 then expect(2 * wins > count, true, ladder[rung].name) end
  end
end)
