-- What outlasts closing the game. Calling `init` again starts the cart afresh from its save.

local app = require "main"
local campaign = require "campaign"
local hands = require "tests.helpers.hands"
local records = require "records"
local score = require "rules.score"

-- What the first release saved after two boards.
local RELEASED = { scores = { ["6x6"] = { 2240 }, ["5x5 strict"] = { 1830 } } }

local presses, settle = hands.presses, hands.settle

local function takeHint()
  press("x")
  while not app.session.round.hint.isReady do
    step()
  end
end

test("a save of the released game opens with its scores", function()
  saveData(RELEASED)
  init()
  presses("down a a")
  hands.clearByButtons(1)
  expect(app.kept.scores:best(records.mode(app.session.round.size, false)), 2240)
  hands.clearByButtons()
  local scores = loadData().scores
  expect({ #scores["6x6"], scores["5x5 strict"] }, { 2, RELEASED.scores["5x5 strict"] })
end)

test("a game continues after closing, with its score, clock and undo", function()
  for _, way in ipairs({ "a a", "down a a", "down a down down right up up a" }) do
    saveData({})
    for level = 1, 54 do
      records.new().progress:record("campaign", level, 1)
    end
    init()
    presses(way)
    hands.clearByButtons(3)
    local before = settle()
    step(100)
    press("start")
    init()
    press("a")
    local after = settle()
    for _, field in ipairs({ "level", "number", "isStrict", "matches", "combos", "frames", "par" }) do
      expect(after[field], before[field], field)
    end
    press("b")
    expect({ #after.history, after.board:equals(before.history[3].board) }, { 2, true })
    hands.clearByButtons()
    expect({ after.phase, records.gameInHand(app.kept) }, { "cleared" })
  end
end)

test("closing in the middle of the last swap still clears the board", function()
  presses("a a")
  hands.clearByButtons(1)
  init()
  press("a")
  expect({ settle().phase, app.kept.progress:medal("campaign", 1) }, { "cleared", 3 })
end)

test("a saved game that makes no sense is dropped, or followed as far as it can be", function()
  for _, game in ipairs({ 5, {}, { level = 999 }, { number = -1 }, { level = 1.5 } }) do
    if type(game) == "table" then
      game.moves, game.frames = "", 0
    end
    saveData({ progress = { kept = { game = game, debts = { 1, {} }, challenge = "x" } } })
    init()
    expect(app.inHand, nil)
  end
  app.kept.progress:set("game", { level = 5, moves = "51l 99r 41l", frames = 7 })
  init()
  press("a")
  expect(#settle().history, 1)
end)

test("the cost of hints stays through a retry, a restart and the other rule", function()
  hands.openBoard(200001)
  for swaps = 1, 6 do
    takeHint()
    hands.clearByButtons(swaps)
    settle()
  end
  presses("start down a")
  local round = settle()
  hands.clearByButtons()
  expect({ score.receipt(round).hints, score.receipt(round).stars }, { -900, 2 })
  init()
  expect(hands.openBoard(700001).hintsTaken, 6)
end)

test("hints are forgotten once ten other boards have been cleared", function()
  presses("a a")
  settle()
  presses("a left")
  settle()
  takeHint()
  local function owedAfter(level)
    records.finish(app.kept, { level = level }, campaign.round(level))
    return records.hintsOwed(app.kept, campaign.round(1))
  end
  for level = 1, records.FORGET_AFTER do
    expect({ owedAfter(level), owedAfter(level) }, { 1, 1 })
  end
  expect(owedAfter(11), 0)
end)

test("the size, the rule and the last number are remembered", function()
  presses("down a down right down right up up a")
  local challenge = app.session.order.number
  init()
  expect(app.pages.Challenge.number, challenge)
  presses("down a a")
  expect({ settle().size.name, app.session.round.isStrict }, { "7x6", true })
end)
