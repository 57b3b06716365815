local app = require "main"
local board = require "rules.board"
local garrison = require "garrison"
local effort = require "tests.helpers.effort"
local play = require "tests.helpers.play"
local rules = require "rules"

local function labels()
  local found = {}
  for i, item in ipairs(app.screens.menu.items) do
    found[i] = item.label
  end
  return table.concat(found, " ")
end

test("a game continues after closing, with its clocks, its help and its past", function()
  app.start({ course = "rivals", level = 2, side = board.RED, clock = 3 })
  press("y")
  play.clickMove("h2e2")
  step(100)
  press("start")
  local before = app.match
  play.reopen()
  hold("a")
  step()
  expect(app.match ~= before, true)
  for _, field in ipairs({ "game", "plan", "clocks", "spent", "helps" }) do
    expect(app.match[field], before[field], field)
  end
  hold("")
  step()
  play.fromMenu("Undo")
  expect(play.texts(), "")
end)

test("a lesson leaves the kept game alone, another game asks, and the end forgets it", function()
  app.start({ course = "rivals", level = 1 })
  play.clickMove("h2e2")
  app.start({ course = "lessons", level = 1 })
  play.clickMove("h0h3")
  play.reopen()
  play.choose("Play")
  play.choose("A friend")
  expect(app.screens.name, "Replace")
  play.choose("Start anew")
  play.clickMove("b2e2")
  play.reopen()
  play.choose("Continue")
  expect({ play.texts(), app.seats[1].side }, { "C8=5", board.BLACK })
  play.fromMenu("Resign")
  play.choose("Give up")
  play.reopen()
  expect(labels(), "Play Lessons Puzzles Challenge Pieces")
end)

test("a kept game that makes no sense is not offered", function()
  local plan, clocks = { course = "rivals", level = 1 }, { 0, 0 }
  for _, kept in ipairs({
    7,
    {},
    { plan = plan, plies = "1:1", clocks = clocks, helps = 0 },
    { plan = plan, plies = "", clocks = { "x" }, helps = 0 },
    { plan = { course = "rivals", level = 99 }, plies = "", clocks = clocks, helps = 0 },
  }) do
    app.records.progress:set("game", kept)
    play.reopen()
    expect(labels(), "Play Lessons Puzzles Challenge Pieces")
  end
end)

test("the rival, side, clock and pieces are remembered", function()
  play.choose("Pieces")
  play.choose("Play")
  play.choose("Your side")
  play.choose("Clock", 1, 2)
  play.choose("Computer")
  play.press("down down a")
  play.reopen()
  play.press("a a a")
  expect(app.match.plan, { course = "rivals", level = 3, side = board.BLACK, clock = 3 })
  expect(app.preferences[1].icons, true)
end)

test("a save from the first release opens with its scores and preferences", function()
  saveData({
    scores = { Pupil = { 23 }, Master = { 61 } },
    preferences = { icons = true, turnBoard = true, music = false },
  })
  play.reopen()
  local progress, scores = app.records.progress, app.records.scores
  expect({ scores:best("Pupil"), scores:best("Master") }, { 23, 61 })
  expect({ progress:tally("rivals") }, { 2, 6 })
  expect(app.preferences[1], { icons = true, turnBoard = true, music = false })
  expect(loadData().scores, { Pupil = { 23 }, Master = { 61 } })
end)

test("a challenge's number gives the same game whatever the luck, with no help", function()
  local games = {}
  for seed = 1, 2 do
    math.randomseed(seed)
    app.records.progress:set("game", nil)
    play.reopen()
    play.choose("Challenge")
    if seed == 1 then enter("0042") end -- the second time it is remembered
    step()
    play.press("a y")
    play.clickMove(play.nameOf(app.match.game.legal[1]))
    step(40)
    expect({ app.match.plan.level, #app.match.game.plies, app.match.helps }, { 42, 2, 0 })
    games[seed] = app.match.game
  end
  expect(games[1], games[2])
  expect(games[1].fen, "2b1ka3/4a4/2n5b/8p/4p4/2PN5/6PN1/5C3/3RA4/2B1KA3 w")
  expect(garrison.deal(43) ~= games[1].fen, true)
end)

test("challenges start calmly, and can be won", function()
  for number = 1, 50 do
    local game = rules.new(garrison.deal(number))
    expect({ game.result, game.check }, { nil, false })
    if number <= effort.CHALLENGES_WON then
      local sides = { [board.RED] = play.strength("Captain"), [board.BLACK] = garrison.DEFENDER }
      expect(play.out(game, sides).winner, board.RED, game.fen)
      print(("challenge %d: won in %d"):format(number, (#game.plies + 1) // 2))
    end
  end
end)
