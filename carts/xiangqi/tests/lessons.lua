local app = require "main"
local board = require "rules.board"
local layout = require "layout"
local lessons = require "learn.lessons"
local match = require "match"
local moves = require "rules.moves"
local play = require "tests.helpers.play"
local position = require "rules.position"
local puzzles = require "learn.puzzles"
local records = require "records"
local tutor = require "learn.tutor"

test("every kind of piece has a lesson", function()
  expect(#lessons, records.COURSES.lessons.count)
  local taught = {}
  for _, lesson in ipairs(lessons) do
    taught[lesson[1].hunter or 0] = true
  end
  for kind = board.GENERAL, board.SOLDIER do
    expect(taught[kind], true)
  end
end)

test("every exercise starts from a legal position, and its text fits", function()
  for _, exercises in ipairs({ puzzles, table.unpack(lessons) }) do
    for _, exercise in ipairs(exercises) do
      expect(moves.inCheck(position.fromFen(exercise.fen), board.BLACK), false, exercise.fen)
      local room = exercises == puzzles and 3 or layout.PANE_LINES
      expect(#textWrap(exercise.text, layout.WIDTH - 5) <= room, true, exercise.text)
    end
  end
end)

test("the hints lead through every lesson without a miss", function()
  for level in ipairs(lessons) do
    app.start({ course = "lessons", level = level })
    local m = app.match
    while not m.over do
      if match.canHint(m, board.RED) then match.askHint(m, board.RED) end
      if m.hint and m.hint.thought.move then match.play(m, m.hint.thought.move) end
      match.step(m)
      tutor.step(m)
      expect(m.tuition.verdict ~= "missed", true, tutor.exercise(m).fen)
    end
    step()
  end
  expect(loadData().progress.summary, "8/8 lessons")
end)

test("a soldier that has gone past its prey starts again", function()
  app.start({ course = "lessons", level = 4 })
  for name in ("c3c4 c4c5"):gmatch("%S+") do
    play.clickMove(name)
  end
  step(80)
  for name in ("g4g5 g5g6"):gmatch("%S+") do
    play.clickMove(name)
  end
  step(100)
  expect({ app.match.game.fen, app.match.helps }, { lessons[4][2].fen, 1 })
end)
