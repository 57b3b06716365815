-- Each row of the score table, and the T-spins that earn them.

local bench = require "tests.helpers.bench"
local games = require "rules.game"
local scoring = require "rules.scoring"

local ROWS = {
  { "lines", { 0, 100, 300, 500, 800 } },
  { "T-spins", { 400, 800, 1200, 1600 }, spin = "full" },
  { "mini T-spins", { 100, 200, 400 }, spin = "mini" },
  { "perfect clears", { 0, 100 + 800, 300 + 1200, 500 + 1800, 800 + 2000 }, isPerfect = true },
}

for _, row in ipairs(ROWS) do
  test(row[1] .. " score by the table, times the level", function()
    for i, points in ipairs(row[2]) do
      local clear = { lines = i - 1, spin = row.spin, isPerfect = row.isPerfect }
      expect(scoring.award(scoring.newStreak(), clear, 1).points, points)
      expect(scoring.award(scoring.newStreak(), clear, 7).points, 7 * points)
    end
  end)
end

-- Turns a T into a stack, and locks it. Returns the points and the lines.
local function spin(picture, facing, x, up, way)
  local game = bench.game()
  bench.stack(game, picture)
  bench.place(game, "T", facing, x, up)
  games.step(game, { turn = way })
  return { bench.drop(game), game.lines }
end

test("a T-spin triple", function()
  local picture = [[
    XX........
    X.........
    X.XXXXXXXX
    X..XXXXXXX
    X.XXXXXXXX
  ]]
  expect(spin(picture, 0, 2, 5, 1), { 1600, 3 })
end)

test("a T-spin double, single and with no line", function()
  expect(spin("XX........ X...XXXXXX XX.XXXXXXX", 1, 2, 3, 1), { 1200, 2 })
  expect(spin("XX........ X...XXXXXX XX.XXXXXX.", 1, 2, 3, 1), { 800, 1 })
  expect(spin("XX........ X...XXXXX. XX.XXXXXX.", 1, 2, 3, 1), { 400, 0 })
end)

test("with a front corner open it is a mini, and the wall counts as filled", function()
  expect(spin(".XXXXXXXXX", 0, 1, 3, 1), { 200, 1 })
  expect(spin(".XXXXXXXX.", 0, 1, 3, 1), { 100, 0 })
end)

test("the fifth test makes a mini full", function()
  expect(spin("XX........ X......... X.XXXXXXXX X..XXXXXXX X..XXXXXXX", 0, 2, 5, 1), { 1200, 2 })
end)

test("two corners, or a fall after the turn, is no T-spin", function()
  expect(spin("X...XXXXXX XX.XXXXXXX X.XXXXXXXX", 1, 2, 4, 1), { 300, 2 })
  local game = bench.game()
  bench.stack(game, ".XXXXXXXXX")
  bench.place(game, "T", 1, 0, 5).kick = 1
  expect(bench.drop(game), 100 + 2 * 2)
end)

test("back-to-back is half as much again, until a plain clear", function()
  local streak, points = scoring.newStreak(), {}
  for i, clear in ipairs({
    { lines = 4 },
    { lines = 2, spin = "full" },
    { lines = 0, spin = "full" },
    { lines = 1, spin = "mini" },
    { lines = 4 },
    { lines = 1 },
    { lines = 4 },
  }) do
    points[i] = scoring.award(streak, clear, 1).points
    scoring.award(streak, { lines = 0 }, 1)
  end
  expect(points, { 800, 1800, 400, 300, 1200, 100, 800 })
end)

test("a combo adds 50 for each clear before, until a piece clears nothing", function()
  local game = bench.game("Marathon", 2)
  expect({ bench.clear(game, 1), bench.clear(game, 1), bench.clear(game, 2) }, { 200, 300, 800 })
  bench.drop(game)
  expect(bench.clear(game, 1), 200)
end)

test("emptying the well is a perfect clear", function()
  local game = bench.game()
  bench.stack(game, "XXXXXX....")
  bench.place(game, "I", 0, 7, 2)
  expect({ bench.drop(game), game.well:count() }, { 900, 0 })
end)

test("a soft drop scores 1 a row and a hard drop 2, at any level", function()
  local game = bench.game("Marathon", 3)
  bench.place(game, "O", 0, 1, 12)
  expect(bench.drop(game), 20)
  bench.place(game, "O", 0, 5, 12)
  bench.run(game, 25, { soft = 20 })
  expect({ game.score, game.tally.pieces }, { 30, 1 })
end)
