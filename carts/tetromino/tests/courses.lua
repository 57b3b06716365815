-- The shafts and the lessons.

local bench = require "tests.helpers.bench"
local games = require "rules.game"
local lessons = require "courses.lessons"
local measure = require "tests.helpers.measure"
local solver = require "tests.helpers.solver"
local stone = require "rules.stone"
local wells = require "rules.well"

for number, lesson in ipairs(lessons) do
  test(("lesson %d is won by its answer, through the buttons"):format(number), function()
    local game = measure.game(lesson, { pace = 6, think = 3, answer = lesson.answer }, 1)
    expect({ game.phase, game.tally.pieces }, { "won", #lesson.deal })
    if lesson.needs then
      expect(solver.solve(lesson, lesson.needs), {}, "with no " .. lesson.needs)
    end
    if lesson.needs then expect(#solver.solve(lesson) > 0, true) end
  end)
end

test("a lesson's piece waits to be dropped, and the last one ends it", function()
  local game = bench.game(lessons[4])
  local piece = game.piece
  local y = piece.y
  bench.run(game, 200)
  expect(piece.y, y)
  bench.run(game, 200, { soft = 20 })
  expect(game.piece == piece, true)
  games.step(game, { hold = true })
  bench.drop(game)
  games.step(game, { hold = true })
  expect({ game.phase, game.held }, { "falling" })
  bench.drop(game)
  expect(game.phase, "lost")
end)

test("the half turn's lesson can be won with a and b a frame apart, in either order", function()
  for _, first in ipairs({ -1, 1 }) do
    local game = bench.game(lessons[12])
    games.step(game, { turn = 1 })
    games.step(game, { soft = math.huge })
    games.step(game, { turn = first })
    games.step(game, { turn = 2, amends = true })
    bench.drop(game)
    expect(game.phase, "won")
  end
end)

test("a shaft is topped up from below, and won when its last row goes", function()
  local mode = { name = "Dig", isRace = true, shaft = { rows = 7, kept = 3, run = 1 } }
  local game = bench.game(mode)
  expect({ game.well:count(), game.dig.buried }, { 3 * 9, 4 })
  game = measure.game(mode, measure.PLAYERS[2], 1)
  expect({ game.phase, game.lines >= 7, stone.waiting(game.heap) }, { "won", true, 0 })
  for y = 1, wells.HEIGHT do
    expect(stone.isInRow(game.well, y), false)
  end
end)

test("a rising shaft sends stone by the clock, and no more than it has", function()
  local game = bench.game({ name = "Dig", shaft = { rows = 4, kept = 2, run = 1, every = 100 } })
  bench.run(game, 99)
  expect(stone.waiting(game.heap), 0)
  bench.run(game, 1)
  expect(stone.waiting(game.heap), 1)
  bench.run(game, 400)
  expect(stone.waiting(game.heap), 2)
end)
