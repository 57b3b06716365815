-- Crossing, spilling, the special pieces and what each is worth.

local bench = require "tests.helpers.bench"

local function pointsOf(map, fields)
  return (bench.flow(bench.round(map, fields)))
end

test("ooze crosses itself for 500 more", function()
  expect(pointsOf({ ".r7", "E+J", ".|." }), { 50, 50, 50, 50, 550, 50 })
end)

test("ooze spills at an empty cell, an obstacle, the wall and the source", function()
  for _, map in ipairs({ { "E-." }, { "E-#" }, { "-W" }, { "EJ" }, { "E7", "LJ" } }) do
    local round = bench.round(map)
    bench.flow(round)
    expect(round.flows[1].state, "spilled", map[1])
  end
end)

test("a level is passed at its goal, and failed one short", function()
  expect(bench.result(bench.round({ "E---" }, { goal = 3 })), "passed")
  expect(bench.result(bench.round({ "E---" }, { goal = 4 })), "failed")
end)

test("pipes pay 50, and 100 past the goal", function()
  expect(pointsOf({ "E----" }, { goal = 2 }), { 50, 50, 100, 100 })
end)

test("bonus pipes and reservoirs pay 500, and 1000 past the goal", function()
  expect(pointsOf({ "E$O$O" }, { goal = 2 }), { 500, 500, 1000, 1000 })
  expect(pointsOf({ "S", "%", "0", "%", "0" }, { goal = 2 }), { 500, 500, 1000, 1000 })
end)

test("a reservoir takes four times as long", function()
  local _, frames = bench.flow(bench.round({ "EO" }))
  expect(frames, bench.DELAY + 4 * bench.PIPE_FRAMES)
end)

test("a one-way pipe takes ooze one way", function()
  expect(
    { #pointsOf({ "E>" }), #pointsOf({ "<W" }), #pointsOf({ "S", "v" }), #pointsOf({ "^", "N" }) },
    { 1, 1, 1, 1 }
  )
  expect(
    { #pointsOf({ "E<" }), #pointsOf({ ">W" }), #pointsOf({ "S", "^" }), #pointsOf({ "v", "N" }) },
    { 0, 0, 0, 0 }
  )
end)

test("the drain ends the flow for 1000, by its open side only", function()
  local round = bench.round({ "E-w-" }, { goal = 2 })
  expect(bench.flow(round), { 50, 1000 })
  expect(round.flows[1].state, "drained")
  expect(bench.result(round), "passed")
  expect(pointsOf({ "E-e" }), { 50 })
end)

test("the drain does not make up for a short pipeline", function()
  expect(bench.result(bench.round({ "E-w" }, { goal = 3 })), "failed")
end)

test("ooze wraps round through gaps only", function()
  expect(#pointsOf({ "-W......--" }, { gapRows = { 1 } }), 3)
  expect(#pointsOf({ "-W......--" }, { gapRows = { 2 }, gapColumns = { 1 } }), 1)
  expect(#pointsOf({ "N", ".", ".", ".", ".", "|", "|" }, { gapColumns = { 1 } }), 2)
end)

test("a level may need stars, loops and the drain, however long the pipeline", function()
  local function resultOf(map, needs)
    needs.pipes = 1
    return bench.result(bench.round(map, { needs = needs }))
  end
  expect(resultOf({ "E$$" }, { stars = 2 }), "passed")
  expect(resultOf({ "E$-.$" }, { stars = 2 }), "failed")
  expect(resultOf({ ".r7", "E+J" }, { loops = 1 }), "passed")
  expect(resultOf({ "E++" }, { loops = 1 }), "failed")
  expect(resultOf({ "E-w" }, { drain = 1 }), "passed")
  expect(resultOf({ "E--.w" }, { drain = 1 }), "failed")
end)

test("each unused pipe costs 100, but fixed pieces cost nothing", function()
  local round = bench.round({ "E+.|", "$O>L" })
  bench.result(round)
  expect(round.score, 50 - 2 * 100)
end)
