-- Bots at a person's speed play the ladder, the shafts and the solo modes. With WHOLE set, this
-- prints the figures that the README gives, in about four minutes.

local measure = require "tests.helpers.measure"
local modes = require "rules.modes"
local records = require "records"
local rivals = require "courses.rivals"
local shafts = require "courses.shafts"

local WHOLE = false
local ROUNDS, SEEDS = 40, 7

-- How many games were won, and the median result. A race that is lost counts as the slowest.
local function median(mode, player, seeds)
  local results, wins = {}, 0
  for seed = 1, seeds do
    local game = measure.game(mode, player, seed)
    local isWon = game.phase == "won"
    wins = wins + (isWon and 1 or 0)
    results[seed] = not mode.isRace and game.score or isWon and game.frames or math.huge
  end
  table.sort(results)
  return wins, results[(seeds + 1) // 2]
end

-- Prints a row for the three players, and returns the stars of the last.
local function report(mode)
  local cells, stars = { mode.name }, 0
  for _, player in ipairs(measure.PLAYERS) do
    local wins, result = median(mode, player, SEEDS)
    local shown = mode.isRace and result / 60 or result
    stars = records.stars(mode, result)
    table.insert(cells, ("%d won, %.0f, %d stars"):format(wins, shown, stars))
  end
  print(table.concat(cells, " | "))
  return stars
end

test("every rival beats the one three rungs below", function()
  for rung = 4, #rivals do
    expect(measure.rounds(rivals[rung - 3], rivals[rung], 1), 1, rivals[rung].name)
  end
end)

test("the expert digs out a shaft of each depth", function()
  for level = 1, #shafts, 4 do
    expect(median(shafts[level], measure.PLAYERS[3], 1), 1, shafts[level].name)
  end
end)

if not WHOLE then return end

test("each rival beats the one below more often than not", function()
  for rung = 2, #rivals do
    local wins, pace, attack = measure.rounds(rivals[rung - 1], rivals[rung], ROUNDS)
    print(
      ("%s: %d won, %.2f pieces/s, %.0f rows/min"):format(rivals[rung].name, wins, pace, attack)
    )
    expect(wins > ROUNDS // 2, true)
  end
end)

test("the expert earns two stars or more in each solo mode", function()
  for _, name in ipairs({ "Marathon", "Endless", "Sprint", "Ultra" }) do
    expect(report(modes.BY_NAME[name]) >= 2, true, name)
  end
end)

test("the expert earns gold in each shaft", function()
  for _, shaft in ipairs(shafts) do
    expect(report(shaft), 3, shaft.name)
  end
end)
