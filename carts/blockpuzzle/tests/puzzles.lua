-- The proof of the puzzles, and the rules of an attempt at one.

local Attempt = require "attempt"
local Board = require "rules.board"
local Game = require "game"
local Hands = require "tests.helpers.hands"
local Puzzle = require "puzzle"
local Puzzles = require "puzzles"
local Share = require "tests.helpers.share"
local Solver = require "tests.helpers.solver"
local Ui = require "view.ui"

local function begin(number)
  return Game.new { mode = Game.PUZZLES, number = number, seed = 0 }
end

local function tap(game, button)
  for _, held in ipairs { button, "" } do
    game.seats[1].pad:hold(held)
    Game.step(game)
  end
  return game.seats[1].board
end

test("every puzzle starts at rest, is its own, and has a tip that fits", function()
  local seen = {}
  for number = 1, Puzzles.COUNT do
    local game, puzzle = begin(number), Puzzles.get(number)
    local board = tap(game, "")
    expect({ Board.isStill(board), game.attempt.verdict }, { true }, "puzzle " .. number)
    expect(Board.ROWS - Board.headroom(board) <= 8, true, "the height of " .. number)
    expect(#textWrap(puzzle.tip, Ui.SPEECH_WIDTH) <= 3, true, "the tip of " .. number)
    expect(seen[board.loose:key()], nil, "puzzle " .. number)
    seen[board.loose:key()] = number
  end
end)

test("every answer wins on the buttons, at three presses a second", function()
  for number = 1, Puzzles.COUNT do
    local game = begin(number)
    Hands.play(game, Puzzles.get(number).answer)
    expect(game.over, true, "puzzle " .. number)
    expect(game.attempt.moves, game.attempt.answer, "puzzle " .. number)
  end
end)

local function prove(number)
  local puzzle, game = Puzzles.get(number), begin(number)
  local swaps, timed = #Puzzle.parse(puzzle.answer), Puzzle.isTimed(puzzle)
  local answer = assert(Solver.solve(puzzle, swaps, timed), "it has no answer")
  Hands.play(game, answer)
  expect(game.over, true, "the solver's answer wins")
  expect(Solver.solve(puzzle, swaps - 1, true), nil, "a shorter answer")
  if timed then expect(Solver.solve(puzzle, swaps, false), nil, "an answer with no timing") end
end

for number = 1, Puzzles.COUNT do
  if Share.WHOLE or number % 3 == 0 and number <= 50 then
    test(("the solver proves puzzle %d, and that it needs every swap"):format(number), function()
      prove(number)
    end)
  end
end

test("the solver finds nothing where there is nothing", function()
  expect(Solver.solve({ goal = "clear", blocks = "1..1.1", answer = "a1" }, 2, true), nil)
  expect(Solver.solve({ goal = "clear", blocks = "1..1.1", answer = "a1" }, 3, true), "a1 b1 e1")
end)

test("with no swaps left a puzzle is stuck; b takes one back, and a starts again", function()
  local game = begin(4)
  local start = game.seats[1].board.loose:format()
  Hands.play(game, "a1 e1")
  expect({ game.attempt.verdict, game.over }, { "stuck", false })
  expect({ tap(game, "b").swapsLeft, game.attempt.verdict }, { 1 })
  Hands.play(game, "e1")
  expect({ tap(game, "a").swapsLeft, game.seats[1].board.loose:format() }, { 2, start })
  Hands.play(game, "a1 b1")
  expect({ game.over, Attempt.stars(game.attempt) }, { true, 3 })
end)

test("a swap of nothing is free, and none can be made past the limit", function()
  local game = begin(21)
  tap(game, "up")
  tap(game, "left")
  expect(tap(game, "left").cursor.x, 1)
  expect(tap(game, "a").swapsLeft, 1)
  game.seats[1].board.cursor = { x = 3, y = Board.FLOOR }
  tap(game, "a")
  tap(game, "right")
  tap(game, "right")
  tap(game, "a")
  expect(#game.attempt.moves, 1)
end)

test("an undo in the middle of a chain forgets the chain", function()
  local game = begin(21)
  local start = game.seats[1].board.loose:format()
  tap(game, "a")
  while game.seats[1].board.bestChain < 2 do
    tap(game, "")
  end
  local board = tap(game, "b")
  expect({ board.loose:format(), board.bestChain, game.over }, { start, 0, false })
end)

test("a hint takes back wrong moves only, marks the next, and costs stars", function()
  local game = begin(6)
  local attempt = game.attempt
  Hands.play(game, "d1 c1")
  local board = tap(game, "y")
  expect({ #attempt.moves, Attempt.hint(attempt, board) }, { 1, attempt.answer[2] })
  tap(game, "y")
  expect(attempt.hinted, { [2] = true }, "asking twice gives no more")
  Hands.play(game, "e1")
  expect(Attempt.hint(attempt, game.seats[1].board), nil)
  Hands.play(game, "e1")
  expect({ game.over, Attempt.stars(attempt) }, { true, 2 })
end)

test("hints alone lead through every puzzle, for one star", function()
  for number = 1, Puzzles.COUNT do
    local game = begin(number)
    for _ = 1, 2000 do
      local board = game.seats[1].board
      local move = Attempt.hint(game.attempt, board)
      if game.over then break end
      if move then board.cursor = { x = move.x, y = move.y } end
      tap(game, move and "a" or Board.isStill(board) and "y" or "")
    end
    expect({ game.over, Attempt.stars(game.attempt) }, { true, 1 }, "puzzle " .. number)
  end
end)
