-- online 2
-- name 1 Ann
-- name 2 Bo 龍
local app = require "main"
local board = require "rules.board"
local chat = require "chat"
local effort = require "tests.helpers.effort"
local layout = require "layout"
local play = require "tests.helpers.play"
local script = require "view.script"

local RED, BLACK = board.RED, board.BLACK

local function say(player, keys)
  press("y", player)
  enter(keys, player)
  step(2)
end

test("each player has their own side at the bottom, and a pointer to match", function()
  press("a")
  expect(screenHash(1) ~= screenHash(2), true)
  local fromX, y = layout.pointOf(board.named("h2"), RED)
  local toX = layout.pointOf(board.named("e2"), RED)
  for player = 1, 2 do
    play.click(fromX, y, player)
    play.click(toX, y, player)
  end
  expect(play.texts(), "C2=5 C2=5")
end)

test("nobody moves out of turn or moves the other's pieces", function()
  press("a")
  play.clickMove("h2e2", 2)
  play.clickMove("h7e7", 2)
  play.clickMove("h7e7", 1)
  expect(play.texts(), "")
end)

test("one player's choice of icons leaves the other's picture alone", function()
  press("a")
  press("start", 2)
  play.choose("Pieces", 2)
  expect({ app.preferences[1].icons, app.preferences[2].icons }, { false, true })
  expect(app.seats[1].dialog, nil)
end)

test("a player's pieces and results go home with them, and leave the host's save alone", function()
  saveData({ preferences = { icons = true } })
  local before = loadData()
  play.reopen()
  play.choose("Clock", 2)
  play.choose("Play", 2)
  expect({ app.preferences[1].icons, app.preferences[2].icons }, { true, false })
  play.fromMenu("Pieces", 2)
  play.fromMenu("Resign", 1)
  play.choose("Give up", 1)
  expect(loadData(), before)
  expect({ loadPlayerData(1).lost, loadPlayerData(2) }, { 1, { icons = true, won = 1 } })
  play.reopen()
  expect(app.preferences[2].icons, true)
end)

test("both can write at once, with backspace over whole characters", function()
  press("a")
  say(1, "olé\b\b\bhi")
  say(2, "ça va?\n")
  enter("\n", 1)
  press("start", 1)
  expect(app.chat.lines, {
    { player = 2, text = "Bo: ça va?", first = true },
    { player = 1, text = "Ann: hi", first = true },
  })
  expect(app.seats[1].dialog, nil, "the Enter that sends does not also open the menu")
end)

test("a pad can send a stock phrase, and a blank message is not sent", function()
  press("a")
  say(1, "  \n")
  for name in ("y down a"):gmatch("%S+") do
    press(name, 2)
  end
  expect(app.chat.lines, { { player = 2, text = "Bo: 你好 Hello!", first = true } })
end)

test("every ready phrase can be shown, on one line", function()
  for _, phrase in ipairs(chat.PHRASES) do
    for character in phrase:gmatch(utf8.charpattern) do
      expect(script.has(character), true, character)
    end
    expect(script.wrap(phrase, layout.CHAT_WIDTH - 6), { phrase })
  end
end)

test("a typed character with no picture is left out, and the player is told", function()
  press("a")
  say(1, "好é龍ש")
  expect(app.seats[1].pane.draft, { text = "好é", phrase = 0, refused = true })
end)

test("each player reviews alone, nobody gets hints, and the host's saved game is safe", function()
  app.records.progress:set("game", { plies = "the host's" })
  press("a")
  play.clickBox("hint")
  expect(app.match.hint, nil)
  play.clickMove("h2e2", 1)
  play.fromMenu("Resign", 1)
  play.choose("Give up", 1)
  step(110)
  play.choose("Review", 2)
  play.press("right a", 2)
  expect({ app.seats[1].browser, #app.seats[2].browser.shown.plies }, { nil, 1 })
  expect(screenHash(1) ~= screenHash(2), true)
  expect(app.records.progress:get("game"), { plies = "the host's" })
end)

test("a long message is cut and wrapped to fit, and old lines go", function()
  press("a")
  for _ = 1, 20 do
    press("y")
    for _ = 1, 6 do
      enter(("W"):rep(20))
      step()
    end
    expect(#app.seats[1].pane.draft.text, 80)
    press("a")
  end
  expect(#app.chat.lines, 60)
  for _, said in ipairs(app.chat.lines) do
    expect(textWidth(said.text) <= layout.CHAT_WIDTH, true)
  end
end)

test("a draw needs the other's consent, and a move withdraws the offer", function()
  press("a")
  play.fromMenu("Offer a draw", 1)
  expect({ app.seats[1].dialog == nil, app.seats[2].dialog.title }, { true, "Ann offers a draw" })
  play.clickMove("h2e2", 1)
  expect(app.seats[2].dialog, nil)
  play.fromMenu("Offer a draw", 2)
  play.choose("Accept", 1)
  expect(app.match.game.result, { reason = "agreement" })
  expect(loadPlayerData(2), { drawn = 1 })
end)

test("undo goes back to the asker's move", function()
  press("a")
  play.clickMove("h2e2", 1)
  play.clickMove("h9g7", 2)
  play.clickMove("h0g2", 1)
  play.fromMenu("Undo", 2)
  play.choose("Accept", 1)
  expect(play.texts(), "C2=5")
end)

test("the menu does not stop the clocks", function()
  press("a")
  play.clickMove("h2e2", 1)
  press("start", 2)
  local before = app.match.clocks[BLACK]
  step(30)
  expect(app.match.clocks[BLACK], before + 30)
end)

test("a rematch changes sides and keeps the chat", function()
  press("a")
  say(1, "gg\n")
  play.fromMenu("Resign", 1)
  play.choose("Give up", 1)
  step(110)
  expect(
    { app.seats[1].dialog.title, app.seats[2].dialog.title },
    { "You lose  0W 1L", "You win!  1W 0L" }
  )
  play.choose("Play again", 1)
  say(1, "one mo")
  step(40)
  play.choose("Accept", 2)
  expect({ app.seats[1].bottom, app.seats[2].bottom }, { BLACK, RED })
  expect(app.chat.lines, { { player = 1, text = "Ann: gg", first = true } })
  expect(app.seats[1].pane.draft.text, "one mo")
end)

test("random input from both plays on in flat memory", function()
  press("a")
  local longest, early, late = play.atRandom(effort.RANDOM_FRAMES)
  expect(longest > 0, true)
  expect(late < early + 512, true, ("%.0f KiB, then %.0f"):format(early, late))
end)
