local app = require "main"
local board = require "rules.board"
local mate = require "learn.mate"
local play = require "tests.helpers.play"
local puzzles = require "learn.puzzles"
local records = require "records"
local rules = require "rules"

local function prove(puzzle)
  local game, winners = rules.new(puzzle.fen), {}
  expect(game.check, false, puzzle.name)
  for _, move in ipairs(game.legal) do
    rules.play(game, move)
    local _, survived = play.finish(mate.defend, game.pos, puzzle.mateIn - 1)
    if survived < puzzle.mateIn - 1 then winners[play.nameOf(move)] = survived + 2 end
    rules.undo(game)
  end
  expect(winners, { [puzzle.key] = puzzle.mateIn }, puzzle.name)
end

test("each puzzle has one first move that wins in time, and it wins no sooner", function()
  expect(#puzzles, records.COURSES.puzzles.count)
  for _, puzzle in ipairs(puzzles) do
    prove(puzzle)
  end
end)

local function waitForTurn()
  while
    not app.match.over and (app.match.game.pos.side ~= board.RED or app.match.tuition.verdict)
  do
    step()
  end
end

local function followHints()
  while not app.match.over do
    play.press("y y")
    while not app.match.hint.thought.move do
      step()
    end
    play.clickMove(play.nameOf(app.match.hint.thought.move))
    waitForTurn()
  end
end

test("the hints solve a puzzle of each length, for fewer stars", function()
  for _, level in ipairs({ 1, 11, 25, 42 }) do
    app.start({ course = "puzzles", level = level })
    followHints()
    expect(app.match.award.moves, puzzles[level].mateIn)
    expect(app.records.progress:medal("puzzles", level), level == 1 and 2 or 1)
  end
end)

test("solving one unaided earns three stars, opens another and leads to the next", function()
  play.choose("Puzzles")
  press("a")
  expect(app.records.progress:isOpen("puzzles", 7), false)
  play.clickMove(puzzles[1].key)
  step(90)
  expect({ app.seats[1].dialog.stars, app.records.progress:isOpen("puzzles", 7) }, { 3, true })
  play.choose("Next")
  expect(app.match.game.fen, puzzles[2].fen)
end)

test("a wrong move is answered and taken back, first or later", function()
  app.start({ course = "puzzles", level = 11 })
  play.clickMove("e2a2")
  waitForTurn()
  expect({ #app.match.game.plies, app.match.helps }, { 0, 1 })
  play.clickMove(puzzles[11].key)
  waitForTurn()
  play.clickMove("e2a2")
  waitForTurn()
  expect({ #app.match.game.plies, app.match.helps, app.match.over }, { 2, 2, false })
end)

test("the cost of a hint stays through starting over and closing", function()
  app.start({ course = "puzzles", level = 1 })
  press("y")
  play.fromMenu("Start over")
  play.reopen()
  app.start({ course = "puzzles", level = 1 })
  play.clickMove(puzzles[1].key)
  expect(app.match.award.stars, 2)
end)
