-- The rules of the sliding puzzles.

local bench = require "tests.helpers.bench"
local boards = require "rules.board"
local made = require "levels.random"
local pieces = require "rules.pieces"
local rounds = require "rules.round"

local function tray(map)
  return bench.round(map, { solution = {} })
end

local function topRow(round)
  return boards.map(round.board)[1]:sub(1, 5)
end

test("a click slides the whole line of blocks towards the gap, and each counts", function()
  local round = tray({ "E-=L.", "+++++" })
  bench.click(round, 3, 2)
  expect(topRow(round), "E-=L.", "not in line with the gap")
  bench.click(round, 2, 1)
  expect({ topRow(round), round.slides }, { "E.-=L", 3 })
end)

test("blocks slide while the ooze flows, but not once it is in them", function()
  local round = tray({ "E-|.-" })
  bench.wait(round, bench.DELAY)
  bench.move(round, "left")
  expect(topRow(round), "E-.|-")
  bench.move(round, "left")
  bench.move(round, "up")
  expect({ topRow(round), round.slides }, { "E-.|-", 1 })
end)

test("unused blocks cost nothing", function()
  local round = tray({ "E-|.-" })
  bench.result(round)
  expect(round.score, 50)
end)

test("a bonus round pays 100 a pipe and cannot be lost", function()
  local round = rounds.new(made.bonus(1, 1, 1), 1, 1)
  expect(bench.flow(round)[1], 100)
  expect(bench.result(round), "passed")
end)

test("every bonus round has one gap, and is mended by legal slides", function()
  for seed = 1, 60 do
    local level = made.bonus(seed % 6 + 1, seed, 1)
    local round = rounds.new(level, 1, 1)
    expect(#round.board.cells:find(pieces.EMPTY), 1)
    for _, side in ipairs(level.solution) do
      bench.move(round, side)
    end
    expect({ round.flows[1].joined.pipes, round.flows[1].joined.drain }, { level.bonus, 1 })
  end
end)
