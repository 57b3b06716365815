-- Hints, on and off the planted solution.

local bench = require "tests.helpers.bench"
local rounds = require "rules.round"
local sizes = require "rules.sizes"

local BOARDS_A_SIZE = bench.WHOLE and 3 or 2 -- for each rule
local move = bench.move

-- Makes whatever matches are to hand, as a careless player would.
local function wander(round)
  for _ = 1, math.random(round.par) do
    local swaps = round.board:swaps()
    if #swaps == 0 or round.phase ~= "ready" then break end
    bench.play(round, math.pick(swaps))
  end
  if round.phase == "stuck" then rounds.undo(round) end
end

-- Does as the hints say, and returns how many moves they took back.
local function obey(round, why)
  local undos, hasMoved = 0, false
  while round.phase == "ready" do
    local hint = bench.hint(round)
    if hint.move then
      expect(bench.play(round, hint.move), true, why)
      hasMoved = true
    else
      expect({ hasMoved, rounds.undo(round) }, { false, true }, why .. ": no undo after a move")
      undos = undos + 1
    end
  end
  expect(round.phase, "cleared", why)
  return undos
end

for _, rule in ipairs({ "free", "strict" }) do
  test(
    ("in %s play, following hints clears a board from wherever the player got to"):format(rule),
    function()
      for index = 1, #sizes.ALL do
        for n = 1, BOARDS_A_SIZE do
          local round = bench.settle(rounds.new(index * 100000 + n, rule == "strict"))
          wander(round)
          obey(round, "board " .. round.number)
        end
      end
    end
  )
end

test("from the start, hints clear a board on par", function()
  local round = bench.settle(rounds.new(400042, false))
  expect(obey(round, "from the start"), 0)
  expect({ #round.history, round.hintsTaken }, { round.par, round.par })
end)

test("a hint finds a way that takes several moves that match nothing", function()
  local round = bench.round("1..2...1 2..1...2")
  expect(obey(round, "scattered"), 0)
end)

test("a hint passes over a match that would strand a piece", function()
  local round = bench.round("1... 11.1")
  expect(bench.hint(round).move, move(1, 1, "right"))
  expect(obey(round, "four of a kind"), 0)
end)

test("a lost position gets a count of undos, then the move, all for one price", function()
  local round = bench.round("11.1.1 232323")
  bench.play(round, move(4, 1, "left"))
  bench.play(round, move(6, 1, "left"))
  expect({ bench.hint(round).undos, round.hint.move }, { 2 })
  rounds.undo(round)
  expect(bench.hint(round).undos, 1)
  rounds.undo(round)
  expect({ bench.hint(round).move ~= nil, round.hintsTaken }, { true, 1 })
end)

test("thinking is spread over frames, stops the clock, and ends if the player moves", function()
  local round = bench.round("1..2...1 2..1...2")
  rounds.askHint(round)
  local tries = round.hint.triesLeft
  rounds.step(round)
  expect({ round.hint.isReady, round.frames }, { false, 0 })
  expect(tries - round.hint.triesLeft <= 100, true)
  rounds.play(round, move(1, 1, "right"))
  expect({ round.hint == nil, round.hintsTaken }, { true, 0 })
end)

test("a large book is cut back to the planted solution", function()
  local solvers = require "rules.solver"
  local planted, book = { start = 1, empty = false }, { start = 1, empty = false, found = 2 }
  solvers.trimBook(book, planted)
  expect(book.found, 2)
  for i = 1, 500 do
    book["position " .. i] = i
  end
  solvers.trimBook(book, planted)
  expect(book, planted)
end)
