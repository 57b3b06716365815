local app = require "main"
local board = require "rules.board"
local effort = require "tests.helpers.effort"
local match = require "match"
local pane = require "seat.pane"
local play = require "tests.helpers.play"
local review = require "review"

local RED, BLACK = board.RED, board.BLACK

local function startWithFriend()
  play.choose("Play")
  play.choose("A friend")
end

local function startAgainstPupil(fen, clock)
  local pupil, level = play.strength("Pupil")
  local entrants =
    { [RED] = { name = "You", player = 1 }, [BLACK] = { strength = pupil, name = "" } }
  app.begin(match.new({ course = "rivals", level = level, clock = clock }, entrants, fen))
end

test("the title plays itself, and A starts a fresh game", function()
  step(420)
  expect(#app.match.game.plies > 2, true)
  play.press("a a a")
  expect({ app.screens.name, play.texts() }, { "play", "" })
end)

test("a move by buttons gets an answer", function()
  play.press("a a a a left left left a")
  expect(play.texts(), "C2=5")
  step(60)
  expect(#app.match.game.plies, 2)
end)

test("a piece can be dragged, but not to a point that it cannot reach", function()
  play.press("a a a")
  for _, target in ipairs({ "b2", "c2" }) do
    press("b")
    local x, y = play.pointOf("b0")
    point(x, y, true)
    step()
    x, y = play.pointOf(target == "b2" and "b4" or target)
    point(x, y, true)
    step()
    point(x, y, false)
    step()
    expect(play.texts(), target == "c2" and "H8+7" or "")
  end
end)

test("as Black, the computer opens and Black is at the bottom", function()
  play.choose("Play")
  play.choose("Your side")
  play.choose("Computer")
  press("a")
  step(60)
  expect({ #app.match.game.plies, app.seats[1].bottom }, { 1, BLACK })
end)

test("at one machine the board turns to the side to move, unless told not to", function()
  startWithFriend()
  play.clickMove("h2e2")
  expect(app.seats[1].bottom, BLACK)
  press("start")
  play.choose("Turn board")
  press("b")
  expect({ app.seats[1].bottom, loadData().preferences.turnBoard }, { RED, false })
  play.clickMove("h9g7")
  expect(play.texts(), "C2=5 H8+7")
end)

test("a friend must agree to an undo", function()
  startWithFriend()
  play.clickMove("h2e2")
  play.fromMenu("Undo")
  play.choose("Decline")
  play.clickMove("h9g7")
  play.fromMenu("Undo")
  play.choose("Accept")
  expect(play.texts(), "C2=5")
end)

test("undo against the computer takes back both moves and their time", function()
  startAgainstPupil(nil, 2)
  local clocks = { [RED] = app.match.clocks[RED], [BLACK] = app.match.clocks[BLACK] }
  play.clickMove("h2e2")
  step(30)
  expect(#app.match.game.plies, 2)
  play.fromMenu("Undo")
  expect({ play.texts(), app.match.clocks }, { "", clocks })
end)

test("the computer takes a draw only when it is behind", function()
  startAgainstPupil()
  play.fromMenu("Offer a draw")
  expect(app.match.game.result, nil)
  startAgainstPupil("4k4/9/9/9/9/9/9/9/9/R2K5 w")
  play.fromMenu("Offer a draw")
  expect(app.match.game.result, { reason = "agreement" })
end)

test("pause stops the clock, and running out of time loses", function()
  startAgainstPupil(nil, 4)
  app.match.clocks[RED] = 200
  play.clickMove("h2e2")
  press("start")
  step(300)
  expect(app.match.game.result, nil)
  press("start")
  step(220)
  expect(app.match.game.result, { winner = BLACK, reason = "time" })
end)

test("short of time, the Master moves quickly", function()
  app.start({ course = "rivals", level = 6, clock = 4 })
  app.match.clocks[BLACK] = 200
  play.clickMove("a3a4")
  step(5)
  expect({ #app.match.game.plies, app.match.over }, { 2, false })
end)

test("resigning asks first, and A then starts again", function()
  play.press("a a a")
  play.fromMenu("Resign")
  expect(app.match.game.result, nil)
  play.choose("Give up")
  expect(app.match.game.result, { winner = BLACK, reason = "resignation" })
  step(110)
  press("a")
  expect(app.match.game.result, nil)
end)

test("a win is saved as its number of moves", function()
  startAgainstPupil("4k4/R8/1R7/9/9/9/9/9/9/3K5 w")
  play.clickMove("b7b9")
  step(40)
  expect({ app.seats[1].dialog.title, loadData().scores.Pupil }, { "You win in 1!", { 1 } })
  expect(app.records.progress:medal("rivals", 2), 3)
  expect(loadData().progress.summary, "1/6 rivals, 0/48 puzzles")
  step(40)
  play.choose("Next rival")
  expect(app.match.entrants[BLACK].name, "Clerk")
end)

test("a hint shows the winning move, and costs a star and the best score", function()
  startAgainstPupil("4k4/R8/1R7/9/9/9/9/9/9/3K5 w")
  play.clickBox("hint")
  step(30)
  play.clickMove(play.nameOf(app.match.hint.thought.move))
  expect({ app.match.award.stars, loadData().scores }, { 2 })
end)

test("a new game in the middle of one asks first", function()
  startAgainstPupil()
  play.clickMove("h2e2")
  play.fromMenu("New game")
  play.choose("Play on")
  expect(play.texts():sub(1, 4), "C2=5")
  play.fromMenu("New game")
  play.choose("Start anew")
  expect(play.texts(), "")
end)

test("a move that loses by repetition is held back until the player insists", function()
  local both = { [RED] = { name = "Red", player = 1 }, [BLACK] = { name = "Black", player = 1 } }
  app.begin(match.new({ course = "friend" }, both, "4k4/R8/9/9/9/9/9/9/9/3K5 w"))
  for name in ("a8a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8"):gmatch("%S+") do
    play.clickMove(name)
  end
  expect({ #app.match.game.plies, app.seats[1].dialog.note }, { 6, "by perpetual check" })
  play.choose("Think again")
  expect(#app.match.game.plies, 6)
  play.clickMove("a9a8")
  play.choose("Play it")
  step(40)
  play.clickMove("e8e9")
  expect(app.match.game.result, { winner = BLACK, reason = "perpetual check" })
end)

test("a refused move says why", function()
  startAgainstPupil("3k5/4r4/9/9/9/9/9/9/4R4/4K4 w")
  for name, why in pairs({ e0d0 = "facing", e1a1 = "check", e1d2 = "shape", e8e7 = "theirs" }) do
    press("b")
    play.clickMove(name)
    expect(app.seats[1].hand.refusal.why, why)
  end
end)

test("a review finds the blunder and the better move, and the game can go on from there", function()
  startWithFriend()
  for name in ("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h7 h9h7"):gmatch("%S+") do
    match.play(app.match, board.namedMove(name))
  end
  match.resign(app.match, RED)
  step(110)
  play.choose("Review")
  step(140)
  local browser, findings = app.seats[1].browser, app.match.review.findings
  expect(#findings, 9)
  press("down")
  step(4)
  expect({ #browser.shown.plies, review.fault(app.match.review, browser.index).sign }, { 6, "??" })
  play.clickBox("back")
  expect(#browser.shown.plies, 5)
  press("a")
  expect({ play.texts(), app.match.over }, { "C2=5 H8+7 H2+3 R9=8 R1=2", false })
end)

test("the move list scrolls while X is held, and a tap on X shows the guide", function()
  startWithFriend()
  local game, p = app.match.game, app.seats[1].pane
  for _ = 1, 12 do
    match.play(app.match, math.pick(game.legal))
  end
  expect({ pane.window(p, game) }, { 6, 3, 6 })
  hold("x up")
  step(30)
  expect({ pane.window(p, game) }, { 6, 1, 4 })
  hold("")
  step()
  expect(p.tab, "moves")
  press("x")
  expect(p.tab, "guide")
end)

test("random input plays on in flat memory", function()
  startWithFriend()
  local longest, early, late = play.atRandom(effort.RANDOM_FRAMES)
  expect(longest > 0, true)
  expect(late < early + 512, true, ("%.0f KiB, then %.0f"):format(early, late))
end)
