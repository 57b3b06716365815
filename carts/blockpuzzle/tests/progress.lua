-- The way from an empty save onwards, and what is kept of it.

local app = require "main"
local Board = require "rules.board"
local Game = require "game"
local Hands = require "tests.helpers.hands"
local Layout = require "view.layout"
local Menus = require "tests.helpers.menus"
local Puzzles = require "puzzles"
local Records = require "records"
local Rivals = require "rivals"
local Setup = require "setup"
local Title = require "view.title"
local Well = require "tests.helpers.well"

local function solve(answer)
  Hands.play(app.game, answer, function(buttons)
    hold(buttons)
    step(1)
  end)
  Menus.awaitResult()
end

local function medal(course, number)
  return app.records.progress:medal(course, number)
end

local function lose(seat)
  app.game.seats[seat].board.lost = true
  Menus.awaitResult()
end

local function best(mode)
  return Records.list(app.records, Setup.settings(app.setup, mode))[1]
end

step(2)

test("`a` alone gets into play, whichever mode was played last", function()
  for _, item in ipairs(app.setup.title.items) do
    app.records.progress:set("mode", item.label)
    Menus.restart()
    press("a")
    press("a")
    expect({ app.screens.name, app.game.settings.mode }, { "play", item.label })
  end
end)

test("once the demo has the screen, a tap or a press only brings the menu back", function()
  step(Title.HIDE_AFTER)
  expect({ app.screens.demo, app.screens.hidden, app.game.clock > 0 }, { true, true, true })
  point(64, 48, true)
  step(1)
  point(64, 48, false)
  step(1)
  expect({ app.screens.name, app.screens.hidden }, { "title", false })
  app.screens:hide()
  press("a")
  expect({ app.screens.name, loadData() }, { "title" })
end)

test("the first game is calm, and waits while its coach marks three matches", function()
  Menus.start(Game.ENDLESS)
  local board, coach = app.game.seats[1].board, app.game.coach
  step(120)
  expect({ board.level.name, board.rise }, { "Calm", 0 })
  local pad = app.game.seats[1].pad
  for _ = 1, 3000 do
    local mark = board.anchored and not pad.held.a and coach.mark
    if mark then board.cursor = { x = mark.x, y = mark.y } end
    pad:hold(mark and "a" or "")
    Game.step(app.game)
    if not coach.text then break end
  end
  expect({ coach.text, board.score >= 90, board.rise > 0 }, { nil, true, true })
  lose(1)
  press("a")
  expect({ app.screens.name, app.game.coach }, { "play" })
end)

test("the coach lets the stack go when no match can be made", function()
  Menus.start(Game.ENDLESS)
  local board = Well.new("123451", { rising = true }).board
  app.game.seats[1].board = board
  step(10)
  expect({ board.anchored, board.rise > 0 }, { false, true })
end)

test("a solved puzzle keeps its stars, opens another, and Next goes on", function()
  Menus.start(Game.PUZZLES)
  expect(app.records.progress:isOpen(Game.PUZZLES, 4), false)
  solve(Puzzles.get(1).answer)
  press("a")
  expect({ app.screens.name, app.game.settings.number }, { "play", 2 })
  Menus.restart()
  expect({ medal(Game.PUZZLES, 1), app.records.progress:isOpen(Game.PUZZLES, 4) }, { 3, true })
  expect(loadData().progress.summary, "1/60 puzzles, 0/9 rivals")
end)

test(
  "a hint's cost stays through retries and restarts, until ten other puzzles are solved",
  function()
    local function solveNumber(number)
      Menus.choose(Game.PUZZLES)
      app.screens.menu:select(number)
      press("a")
      solve(Puzzles.get(number).answer)
      return app.records.stars
    end
    Menus.start(Game.PUZZLES)
    press("y")
    press("start")
    Menus.choose("Retry")
    expect(app.game.attempt.hinted, { true })
    Menus.restart()
    expect({ solveNumber(1), solveNumber(1) }, { 1, 1 })
    for _, number in ipairs { 2, 2, 3, 4, 5, 6, 7, 8, 9, 10 } do
      expect(solveNumber(number), 3)
    end
    expect({ solveNumber(1), solveNumber(11), solveNumber(1) }, { 1, 3, 3 })
    expect(medal(Game.PUZZLES, 1), 3)
  end
)

test("a picker that was left on a padlock opens on something to play", function()
  for _, mode in ipairs { Game.PUZZLES, Game.LADDER } do
    Menus.restart()
    Menus.choose(mode)
    press("down")
    press("b")
    press("a")
    press("a")
    expect({ app.screens.name, app.game.settings.number }, { "play", 1 }, mode)
  end
end)

test("the pointer alone picks a puzzle, undoes, asks for a hint, and pauses", function()
  local function drag(from, to)
    point(1 + from * Layout.CELL, Layout.BOTTOM - 5, true)
    step(1)
    point(1 + to * Layout.CELL, Layout.BOTTOM - 5, true)
    step(6)
    point(1 + to * Layout.CELL, Layout.BOTTOM - 5, false)
    step(1)
  end
  Menus.click(64, 58)
  Menus.click(12, 30)
  drag(2, 1)
  expect(app.game.attempt.verdict, "stuck")
  Menus.click(30, Layout.STRIP_Y + 4)
  expect(#app.game.attempt.moves, 0)
  Menus.click(100, Layout.STRIP_Y + 4)
  expect(app.game.attempt.hinted, { true })
  Menus.click(122, 4)
  expect(app.screens.name, "paused")
  Menus.click(64, 86)
  drag(5, 4)
  Menus.awaitResult()
end)

test("a win opens the next rival, with stars for chains; a loss opens nothing", function()
  Menus.start(Game.LADDER)
  lose(1)
  expect({ medal(Game.LADDER, 1), app.screens.menu.items[1].label }, { 0, "Retry" })
  for rung, chain in ipairs { 1, 2, 4 } do
    press("a")
    expect(app.game.seats[2].rival, Rivals[rung])
    app.game.clock, app.game.seats[1].board.bestChain = 0, chain
    lose(2)
    expect(medal(Game.LADDER, rung), rung)
  end
end)

test("the last rival leads to the ending, and that to the title", function()
  for rung = 1, #Rivals - 1 do
    app.records.progress:record(Game.LADDER, rung, 1)
  end
  Menus.restart()
  Menus.start(Game.LADDER)
  lose(2)
  press("a")
  expect({ app.screens.name, select(2, musicPosition()) }, { Setup.ENDING, "daylight" })
  press("a")
  expect(app.screens.name, "title")
end)

test("the title shows the rival who was chosen", function()
  Menus.choose(Game.VERSUS)
  Menus.set("Against", "Angler")
  press("b")
  local drawn, Sea = {}, require "view.sea"
  function Sea.drawCreature(creature)
    drawn[#drawn + 1] = creature
  end
  step(1)
  expect(Rivals[drawn[2]].name, "Angler")
end)

test("a challenge deals the same rows however it is played, and keeps its best", function()
  local function deal(buttons)
    local well, rows = Well.around(Board.copy(app.game.seats[1].board)), {}
    while well.board.rows < 5 do
      rows[well.board.rows + 1] = table.concat(well.board.nextRow)
      well:step(1, math.pick(buttons))
    end
    return { app.game.seats[1].board.loose:format(), rows }
  end
  Menus.choose(Game.CHALLENGE)
  enter("2468")
  step(1)
  press("a")
  local first = deal { "b" }
  app.game.clock, app.game.seats[1].board.score = 1, 340
  step(1)
  Menus.restart()
  Menus.start(Game.CHALLENGE)
  expect({ app.game.settings.number, best(Game.CHALLENGE) }, { 2468, 340 })
  expect(deal { "a", "left", "right", "down", "" }, first)
  Menus.restart()
  press("a")
  press("up")
  press("a")
  expect(deal({ "b" })[1] ~= first[1], true)
end)

test("the mode, level, rival and rocks are remembered", function()
  Menus.start(Game.VERSUS, { Against = "Crab", Level = "Hard", Rocks = "Classic" })
  Menus.restart()
  press("a")
  press("a")
  local settings = app.game.settings
  expect({ settings.bots[2].name, settings.level, settings.classic }, { "Crab", 4, true })
end)

test("pausing at 100 points and closing keeps 100", function()
  Menus.start(Game.ENDLESS)
  for _, score in ipairs { 34, 100 } do
    app.game.seats[1].board.score = score
    step(1)
  end
  press("start")
  expect(loadData().progress.summary, "0/60 puzzles, 0/9 rivals, best 100")
  Menus.restart()
  expect(best(Game.ENDLESS), 100)
end)

test("a save of the first release opens with its scores, and keeps them", function()
  local scores = {
    ["Endless Normal"] = { 3860 },
    ["Time attack Easy"] = { 9130 },
    ["Snail Normal"] = { 3928 },
    ["Crab Normal"] = { 3546 },
  }
  saveData { scores = scores }
  Menus.restart()
  local pages = app.setup.pages
  expect(app.setup.title.items[1].note, 3860, "the title opens on the level that has the scores")
  pages[Game.TIME_ATTACK]:set("Level", "Easy")
  pages[Game.ENDLESS]:set("Level", "Normal")
  pages[Game.VERSUS]:set("Level", "Normal")
  pages[Game.VERSUS]:set("Against", "Crab")
  expect(best(Game.TIME_ATTACK), scores["Time attack Easy"][1])
  expect(best(Game.ENDLESS), scores["Endless Normal"][1])
  expect(best(Game.VERSUS), scores["Crab Normal"][1])
  expect(loadData().progress.summary, "0/60 puzzles, 0/9 rivals, best " .. best(Game.ENDLESS))
  Menus.start(Game.ENDLESS)
  expect({ app.game.coach, loadData().scores }, { nil, scores })
end)
