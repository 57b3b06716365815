-- Attacks, stone, and the rounds of a match.

local bench = require "tests.helpers.bench"
local games = require "rules.game"
local matches = require "rules.match"
local modes = require "rules.modes"
local scoring = require "rules.scoring"
local stone = require "rules.stone"
local wells = require "rules.well"

local DROP = { hard = true }

local function run(match, frames, first, second)
  for _ = 1, frames do
    matches.step(match, { first or {}, second or {} })
  end
end

local function newMatch()
  local match = matches.new(1)
  run(match, games.READY_FRAMES)
  return match, match.games[1], match.games[2]
end

local function aimQuad(game)
  bench.stack(game, "X......... " .. ("XXXXXXXXX. "):rep(4))
  bench.place(game, "I", 1, 8, 4)
end

local function gapAt(game, up)
  for x = 1, wells.WIDTH do
    if game.well:get(x, wells.HEIGHT + 1 - up) == 0 then return x end
  end
end

test("each clear attacks by the table", function()
  local function attacks(clears)
    local streak, rows = scoring.newStreak(), {}
    for i, clear in ipairs(clears) do
      rows[i] = scoring.award(streak, clear, 1).attack
    end
    return table.concat(rows, " ")
  end
  for spin, rows in pairs({ plain = { 0, 1, 2, 4 }, mini = { 0, 1 }, full = { 2, 4, 6 } }) do
    for lines, sent in ipairs(rows) do
      expect(attacks({ { lines = lines, spin = spin ~= "plain" and spin or nil } }), tostring(sent))
    end
  end
  expect(attacks({ { lines = 4 }, { lines = 0 }, { lines = 2, spin = "full" } }), "4 0 5")
  expect(attacks({ { lines = 2, isPerfect = true } }), "11")
  local singles = {}
  for i = 1, 13 do
    singles[i] = { lines = 1 }
  end
  expect(attacks(singles), "0 0 1 1 2 2 3 3 4 4 4 5 5")
end)

test("stone waits a second, and then comes in under a piece that clears nothing", function()
  local match, first, second = newMatch()
  aimQuad(first)
  run(match, 1, DROP)
  run(match, stone.WARNING - 2)
  run(match, 1, nil, DROP)
  expect({ stone.waiting(second.heap), second.well:count() }, { 4, 4 })
  run(match, 1, nil, DROP)
  expect({ stone.waiting(second.heap), second.well:count() }, { 0, 8 + 4 * 9 })
  expect(gapAt(second, 1), gapAt(second, 4), "one attack has one gap")
end)

test("an attack cancels waiting stone first, and any clear holds the rest off", function()
  local match, first, second = newMatch()
  stone.add(first.heap, 3, 0)
  aimQuad(first)
  run(match, 1, DROP)
  expect({ stone.waiting(first.heap), stone.waiting(second.heap) }, { 0, 1 })
  local game = bench.game(modes.VERSUS)
  stone.add(game.heap, 3, 0)
  bench.clear(game, 1)
  expect(stone.waiting(game.heap), 3)
end)

test("attacks in one frame cross, and favour neither side", function()
  local match, first, second = newMatch()
  aimQuad(first)
  aimQuad(second)
  run(match, 1, DROP, DROP)
  expect(first.heap.slabs, { { rows = 4, wait = stone.WARNING } })
  expect(second.heap.slabs, first.heap.slabs)
end)

test("eight rows come in at most, and each attack's gap is in a new column", function()
  local game = bench.game(modes.VERSUS)
  for _ = 1, 11 do
    stone.add(game.heap, 1, 0)
  end
  bench.drop(game)
  expect(stone.waiting(game.heap), 3)
  for up = 2, 8 do
    expect(gapAt(game, up) ~= gapAt(game, up - 1), true)
  end
end)

test("both sides get the same pieces, whatever stone they take", function()
  local match, first, second = newMatch()
  stone.add(second.heap, 2, 0)
  for _ = 1, 20 do
    run(match, 1, DROP, DROP)
    expect(second.queue, first.queue)
    first.well:fill(0)
    second.well:fill(0)
  end
end)

test("stone that buries the middle loses the round, and two rounds lose the match", function()
  local match = newMatch()
  for round = 1, 2 do
    stone.add(match.games[2].heap, 24, 0)
    run(match, 3, nil, DROP)
    expect({ match.wins, match.winner }, { { round, 0 }, round == 2 and 1 or nil })
    run(match, matches.REST_FRAMES + games.READY_FRAMES)
  end
  expect(match.round, 2)
end)

test("if both fill up at once, the round is played again", function()
  local match = newMatch()
  run(match, 20 + matches.REST_FRAMES, DROP, DROP)
  expect({ match.wins, match.round }, { { 0, 0 }, 2 })
end)

test("the level rises each half minute, so that a match ends", function()
  local game = bench.game(modes.VERSUS)
  bench.run(game, 30 * 60)
  expect(game.level, 2)
end)
