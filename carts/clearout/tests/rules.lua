-- Moves, combos, endings, undo and the score.

local bench = require "tests.helpers.bench"
local moves = require "rules.moves"
local rounds = require "rules.round"
local score = require "rules.score"

local move = bench.move
local COMBO = "1... 2... 2... 121."

test("a swap that makes three clears them, and what is above falls", function()
  local round = bench.round("2323 1121 3232")
  expect(bench.play(round, move(4, 2, "left")), true)
  expect({ bench.picture(round), round.matches, #round.history }, { "...3 2322 3232", 30, 1 })
end)

test("a match made by falling is the next link, and is worth more", function()
  local round = bench.round(COMBO)
  bench.play(round, move(2, 4, "left"))
  expect({ round.phase, round.link, round.matches, round.combos }, { "cleared", 2, 60, 300 })
end)

test("longer matches score more, and runs that cross count each piece once", function()
  expect({ score.match(3), score.match(4), score.combo(1), score.combo(3) }, { 30, 60, 0, 600 })
  local round = bench.round("..1. ..1. 1121")
  bench.play(round, move(4, 3, "left"))
  expect({ bench.picture(round), round.matches }, { ".... .... ...2", 90 })
end)

test("a swap that matches nothing stays in free play, and goes back in strict", function()
  local free, strict = bench.round("1121 2233"), bench.round("1121 2233", nil, true)
  expect(bench.play(free, move(1, 1, "down")), true)
  expect({ bench.picture(free), #free.history }, { "2121 1233", 1 })
  expect(bench.play(strict, move(1, 1, "down")), false)
  expect({ bench.picture(strict), #strict.history }, { "1121 2233", 0 })
end)

test("a piece slides into a gap and falls before it matches", function()
  local round = bench.round("...1 11.2", nil, true)
  expect(bench.play(round, move(4, 1, "left")), true)
  expect(bench.picture(round), ".... ...2")
end)

test("no move goes off the board, up into the air, from a gap, aslant or between twins", function()
  local round = bench.round("2... 1121")
  for _, refused in ipairs({
    move(1, 1, "left"),
    move(2, 2, "down"),
    move(2, 2, "up"),
    move(2, 1, "left"),
    move(1, 2, "right"),
    moves.new(1, 1, 1, 1),
    moves.new(1, 2, 2, 0),
  }) do
    expect(bench.play(round, refused), false)
  end
  expect({ bench.picture(round), #round.history }, { "2... 1121", 0 })
end)

test("the moves that the solver tries are exactly the legal ones", function()
  local round = bench.settle(rounds.new(300007, false))
  while not rounds.isOver(round) do
    local board, legal = round.board, 0
    for _, cell in ipairs(board:find()) do
      for _, way in ipairs({ "left", "right", "up", "down" }) do
        local one = move(cell.x, cell.y, way)
        if moves.isLegal(board, one, false) then
          legal = legal + (board:get(one.x2, one.y2) == 0 and 1 or 0.5) -- a swap has two ends
        end
      end
    end
    local candidates = moves.candidates(board, false)
    for _, one in ipairs(candidates) do
      expect(moves.isLegal(board, one, false), true)
    end
    expect(#candidates + 0.0, legal + 0.0)
    bench.play(round, round.book[board:key()])
  end
end)

test("a kind that is down to one or two is warned of once, until it is undone", function()
  local round = bench.round("2...1 11212")
  bench.play(round, move(4, 2, "left"))
  expect({ round.phase, round.stranded, bench.heard(round, "lost") }, { "ready", 1, 1 })
  bench.play(round, move(5, 1, "down"))
  expect({ round.stranded, bench.heard(round, "lost") }, { 1, 1 })
  rounds.undo(round)
  rounds.undo(round)
  expect(round.stranded, nil)
end)

test("free play is stuck when no kind has three, and strict when no move matches", function()
  local round = bench.round("2... 1121")
  bench.play(round, move(4, 2, "left"))
  expect(round.phase, "stuck")
  for isStrict, phase in pairs({ [false] = "ready", [true] = "stuck" }) do
    round = bench.round("1121...22", nil, isStrict)
    bench.play(round, move(4, 1, "left"))
    expect(round.phase, phase)
  end
end)

test(
  "undo puts back the board, score and swaps from any frame of a move, but not the clock",
  function()
    for frames = 0, 60 do
      local round = bench.round(COMBO)
      rounds.play(round, move(2, 4, "left"))
      for _ = 1, frames do
        rounds.step(round)
      end
      expect(rounds.undo(round), round.phase ~= "cleared")
      if round.phase ~= "cleared" then
        expect(
          { bench.picture(round), round.matches + round.combos, #round.history },
          { COMBO, 0, 0 }
        )
        expect({ round.phase, round.frames, rounds.undo(round) }, { "ready", frames, false })
      end
    end
  end
)

test("the receipt counts matches, time, swaps against par, and hints", function()
  local function finish(seconds, wasted, takesHint)
    local last = move(4, 1, "left")
    local round = bench.round("11.1", { last })
    for n = 1, wasted do
      bench.play(round, n % 2 == 1 and move(2, 1, "right") or move(3, 1, "left"))
    end
    if takesHint then bench.hint(round) end
    bench.play(round, last)
    round.frames = seconds * 60
    local bill = score.receipt(round)
    return { bill.matches, bill.time, bill.par, bill.hints, bill.total, bill.stars }
  end
  expect(finish(0, 0), { 30, 60, 1000, 0, 1090, 3 })
  expect(finish(6, 0, true), { 30, 30, 1000, -150, 910, 2 })
  expect(finish(99, 2), { 30, 0, 900, 0, 930, 2 })
  expect(finish(99, 20, true), { 30, 0, 0, -150, 0, 1 })
end)

test("moves are written down and read back", function()
  local list = { move(3, 1, "right"), move(2, 8, "up"), move(8, 4, "left"), move(1, 1, "down") }
  expect({ moves.format(list), moves.parse("31r 28u 84l ?? 11d") }, { "31r 28u 84l 11d", list })
end)

test("combos earn a fifth or more of the points for a board's own solution", function()
  local combos, total = 0, 0
  for number = 200001, bench.WHOLE and 200200 or 200020 do
    local round = bench.settle(rounds.new(number, false))
    while round.phase == "ready" do
      bench.play(round, round.book[round.board:key()])
    end
    round.frames = round.par * 4 * 60
    combos, total = combos + round.combos, total + score.receipt(round).total
  end
  bench.report("Combos: %.1f%% of the score on 6x6, at 4 s a swap", 100 * combos / total)
  assert(combos > total / 5)
end)
