-- Hurrying pays double, and can never be what loses a round.

local bench = require "tests.helpers.bench"
local levels = require "rules.levels"
local made = require "levels.random"
local rounds = require "rules.round"

test("hurrying is quick and pays double", function()
  local round = bench.round({ "E--$" }, { goal = 1 })
  bench.hurry(round)
  local points, frames = bench.flow(round)
  expect(points, { 100, 200, 2000 })
  expect(frames, 4 * 8 - 1)
end)

test("hurrying the last moment of a pipe does not double it", function()
  local round = bench.round({ "E--" }, { goal = 2 })
  bench.wait(round, bench.DELAY + bench.PIPE_FRAMES - 5)
  bench.hurry(round)
  expect(bench.flow(round), { 50, 100 })
end)

test("it is refused at the start of every kind of round, and costs no time", function()
  local all = { made.board(1, 1, 1), made.bonus(1, 1, 1), made.arena(1, 1) }
  for course, count in pairs(levels.COUNT) do
    for number = 1, count do
      table.insert(all, levels[course](number))
    end
  end
  for _, level in ipairs(all) do
    local round = rounds.new(level, 1, level.duel and 2 or 1)
    bench.hurry(round)
    expect(round.events[1].why, "hurry", level.name)
    bench.wait(round, 20)
    expect(round.flows[1].elapsed, level.patient and 0 or 21, level.name)
  end
end)

test("it is refused while any need is not joined up", function()
  for _, needs in ipairs({ { pipes = 3 }, { pipes = 1, stars = 1 }, { pipes = 1, drain = 1 } }) do
    local round = bench.round({ "E--.$w" }, { needs = needs })
    bench.hurry(round)
    expect(round.flows[1].hurry, false)
    bench.lay(round, "-", 4, 1)
    bench.hurry(round)
    expect(round.flows[1].hurry, true)
  end
end)

test("it stops by itself when the pipeline is broken", function()
  local round = bench.round({ "E---" }, { goal = 3, delay = 1000 })
  bench.hurry(round)
  bench.lay(round, "|", 4, 1)
  expect(round.flows[1].hurry, false)
end)

test("it is allowed once the stock is gone, since nothing more can be done", function()
  local round = bench.round({ "E" }, { stock = 1 })
  bench.click(round, 5, 5)
  bench.hurry(round)
  expect(round.flows[1].hurry, true)
end)
