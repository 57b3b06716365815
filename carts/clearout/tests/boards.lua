-- Making boards.

local bench = require "tests.helpers.bench"
local room = require "rules.room"
local rounds = require "rules.round"
local sizes = require "rules.sizes"

local BOARDS_A_SIZE = bench.WHOLE and 200 or 30
local MOST_FRAMES = 180

for index, size in ipairs(sizes.ALL) do
  test(
    ("%d boards of %s are full, and their solutions clear them"):format(BOARDS_A_SIZE, size.name),
    function()
      local seen, combos, swaps = {}, 0, 0
      for n = 1, BOARDS_A_SIZE do
        local number = index * 100000 + n * 499 % 100000
        local why = "board " .. number
        local round = rounds.new(number, true) -- strict, so each swap has to match
        local maker = round.maker
        for _ = 1, MOST_FRAMES do
          if round.maker then rounds.step(round) end
        end
        expect(round.phase, "opening", why)
        local board = bench.settle(round).board
        expect({ board:size() }, { size.width, size.height }, why)
        expect({ board:count(0), board:countMatches() }, { 0, 0 }, why)
        for kind = 1, 6 do
          expect(board:count(kind) >= 3, kind <= size.kinds, why)
        end
        expect(seen[board:key()], nil, why)
        seen[board:key()] = true

        for _, move in ipairs(maker.solution) do
          expect(bench.play(round, move), true, why)
          swaps, combos = swaps + 1, combos + (round.link > 1 and 1 or 0)
        end
        expect(
          { round.phase, round.board:count(), #round.history },
          { "cleared", 0, round.par },
          why
        )
        expect(round.link > 1, true, why .. " ends on a combo")
      end
      expect(combos > BOARDS_A_SIZE, true, "combos are planted before the last swap too")
      expect(combos < swaps / 2, true, "most swaps are plain")
    end
  )
end

test("a number always gives the same board, whatever the run's seed", function()
  math.randomseed(99)
  expect(bench.picture((bench.make(112345))), "13524 41314 13142 13414 55452")
  expect(
    bench.picture((bench.make(599999))),
    "36151336 12335236 65155364 62513244 31556553 11314364 63235462 12565116"
  )
end)

test("every challenge stands for one board and one rule, and keeps a board's own number", function()
  for challenge = 0, 999999, 9973 do
    local number, isStrict = sizes.fromChallenge(challenge)
    assert(sizes.of(number))
    expect({ sizes.toChallenge(number, isStrict), isStrict }, { challenge, number ~= challenge })
  end
  expect({ sizes.fromChallenge(612345) }, { 112345, true })
  expect({ sizes.format(sizes.toChallenge(500042, true)) }, { "#000042" })
end)

test("a number whose first digit is no size is refused", function()
  for _, number in ipairs({ 99999, 600000, -100000 }) do
    expectError(function()
      rounds.new(number, false)
    end, "no board has the number " .. number)
  end
end)

test("a frame of making adds only a few runs, and the clock waits", function()
  local round = rounds.new(500001, false)
  local maker, before = round.maker, 0
  while round.maker do
    rounds.step(round)
    expect(maker.board:count() - before <= 20, true)
    before = maker.board:count()
  end
  expect(bench.settle(round).frames, 0)
end)

test("a run is offered only where the rest can still be filled", function()
  local widths = {}
  for _, place in ipairs(room.places(grid.parse("....1 23232"))) do
    widths[place.width] = place.x
  end
  expect(widths, { [4] = 1 })
  expect(room.places(grid.parse("..1.. 23232")), {})
end)
