-- The queue, and laying and replacing pipe.

local bench = require "tests.helpers.bench"
local pieces = require "rules.pieces"

local SLOW = { delay = 1000 }

test("pieces are laid from the front of a queue of five", function()
  local round = bench.round({ "E" }, SLOW)
  local shown = { table.unpack(round.plumbers[1].queue.shown) }
  expect(#shown, 5)
  for x = 1, 5 do
    bench.click(round, x, 3)
    expect(round.board.cells:get(x, 3), shown[x])
    expect(#round.plumbers[1].queue.shown, 5)
  end
  expect(round.score, 0)
end)

test("every seven pieces are the seven kinds", function()
  local round = bench.round({ "E" }, SLOW)
  for y = 2, 7 do
    local row = {}
    for x = 1, 7 do
      bench.click(round, x, y)
      row[x] = round.board.cells:get(x, y)
    end
    table.sort(row)
    expect(row, { 1, 2, 3, 4, 5, 6, 7 })
  end
end)

test("replacing costs 50 points and 30 frames", function()
  local round = bench.round({ "E-" }, SLOW)
  local piece = round.plumbers[1].queue.shown[1]
  bench.click(round, 2, 1)
  expect(round.score, -50)
  bench.wait(round, 28)
  bench.click(round, 5, 5)
  expect(
    { round.board.cells:get(2, 1), round.board.cells:get(5, 5) },
    { pieces.EMPTY, pieces.EMPTY }
  )
  bench.wait(round, 1)
  expect(round.board.cells:get(2, 1), piece)
end)

test("ooze that meets a replacement under way spills", function()
  local round = bench.round({ "E-" })
  round.plumbers[1].queue.shown[1] = pieces.CROSS
  bench.click(round, 2, 1)
  expect(bench.flow(round), {})
end)

test("pipe laid just ahead of the ooze carries it on", function()
  local round = bench.round({ "E-" })
  bench.wait(round, bench.DELAY + bench.PIPE_FRAMES - 1)
  round.plumbers[1].queue.shown[1] = pieces.ACROSS
  bench.click(round, 3, 1)
  bench.flow(round)
  expect(round.flows[1].filled, 2)
end)

test("wet pipe, obstacles and fixed pieces cannot be built on", function()
  local round = bench.round({ "E+#>O$w" })
  bench.wait(round, bench.DELAY)
  local before, queue = round.board.cells:format(), { table.unpack(round.plumbers[1].queue.shown) }
  for x = 1, 7 do
    bench.click(round, x, 1)
    expect(round.events[1].name, "refuse")
  end
  expect(
    { round.board.cells:format(), round.plumbers[1].queue.shown, round.score },
    { before, queue, 0 }
  )
end)

test("a stock runs out, and nothing is laid after it", function()
  local round = bench.round({ "E" }, { delay = 1000, stock = 6 })
  local lengths = {}
  for x = 1, 7 do
    bench.click(round, x, 3)
    lengths[x] = #round.plumbers[1].queue.shown
  end
  expect(lengths, { 5, 4, 3, 2, 1, 0, 0 })
  expect({ round.events[1].why, round.board.cells:get(7, 3) }, { "stock", pieces.EMPTY })
end)

test("patient ooze waits for the first pipe that is joined", function()
  local round = bench.round({ "E" }, { patient = true })
  bench.click(round, 5, 5)
  bench.wait(round, 100)
  expect(round.flows[1].elapsed, 0)
  bench.lay(round, "-", 2, 1)
  bench.wait(round, bench.DELAY)
  expect(round.flows[1].state, "running")
end)
