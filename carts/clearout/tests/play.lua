-- The whole cart, through ordinary input.

local app = require "main"
local hands = require "tests.helpers.hands"
local layout = require "layout"

local SOAK_FRAMES = 4000
local settle, presses, click = hands.settle, hands.presses, hands.click
local openBoard, clearByButtons = hands.openBoard, hands.clearByButtons

-- The pixels between which the book's next move goes.
local function nextMove(round)
  local move = round.book[round.board:key()]
  local x1, y1 = layout.middle(round.size, move.x1, move.y1)
  return x1, y1, layout.middle(round.size, move.x2, move.y2)
end

test("the title plays itself, board after board, and saves nothing", function()
  local first = app.session.round
  while app.session.round == first do
    step()
  end
  expect({ first.phase, app.screens.name }, { "cleared", "title" })
  expect(loadData(), nil)
end)

test("buttons clear a free board; the score is saved; a deals another", function()
  presses("down a a")
  local round = settle()
  clearByButtons()
  expect({ round.phase, app.screens.name, app.result.isRecord }, { "cleared", "over", true })
  expect(loadData().scores["6x6"][1] > 1500, true)
  step(200)
  press("a")
  expect(settle().size, round.size)
  expect(app.session.round.number ~= round.number, true)
end)

test("free play's settings choose the size and the rule, which have their own scores", function()
  presses("down a down left down right up up a")
  expect({ settle().size.name, app.session.round.isStrict }, { "5x5", true })
  clearByButtons()
  expect(#loadData().scores["5x5 strict"], 1)
end)

test("the pointer clears a board by drags and by clicks", function()
  local round = openBoard(300123)
  while round.phase == "ready" do
    local x1, y1, x2, y2 = nextMove(round)
    if #round.history % 2 == 0 then
      point(x1, y1, true)
      step()
    else
      click(x1, y1)
    end
    click(x2, y2)
    settle()
  end
  expect({ round.phase, #round.history }, { "cleared", round.par })
end)

test("holding a swaps too, and a swap asked for during another waits its turn", function()
  local round = openBoard(112345)
  local before, cursor = round.board:copy(), app.session.cursor
  cursor.x, cursor.y = 3, 1
  hold("a")
  step()
  for _, buttons in ipairs({ "a down", "a", "a up", "" }) do
    hold(buttons)
    step()
  end
  step(30)
  expect({ #round.history, round.board:equals(before), cursor.isHolding }, { 2, true, false })
end)

test("the counter's buttons hint, undo and pause", function()
  local round, y = openBoard(200001), layout.BUTTON_ROW.y + 4
  click(layout.BUTTONS[2].x + 4, y)
  expect(round.hint.move ~= nil, true)
  local x1, y1, x2, y2 = nextMove(round)
  click(x1, y1)
  click(x2, y2)
  expect(#settle().history, 1)
  click(layout.BUTTONS[1].x + 4, y)
  expect(#round.history, 0)
  click(layout.BUTTONS[3].x + 4, y)
  expect(app.screens.name, "paused")
end)

test("pause stops the clock and hides the board; Retry deals the same one", function()
  local round = openBoard(500777)
  press("start")
  local frames = round.frames
  step(60)
  expect({ round.frames, getPixel(10, 60) >= require("view.colors").STEEL_DARK }, { frames, true })
  presses("down a")
  expect({ settle() ~= round, app.session.round.board:equals(round.board) }, { true, true })
end)

test("being stuck is game over, where b still undoes", function()
  local round = openBoard(100001)
  round.board = grid.parse("..... ..... ..... ..... 1121.")
  app.session.cursor.x, app.session.cursor.y = 4, 5
  presses("a left")
  settle()
  expect({ round.phase, app.screens.name }, { "stuck", "over" })
  step(60)
  press("b")
  expect({ round.phase, app.screens.name, round.board:count() }, { "ready", "play", 4 })
  expect(loadData().scores, nil)
end)

test("a challenge's number gives the rule too, and keeps a best of its own", function()
  local round = openBoard(612345)
  expect({ round.number, round.isStrict }, { 112345, true })
  clearByButtons()
  expect(app.kept.progress:best("challenges", 612345), loadData().scores["5x5 strict"][1])
  expect(app.kept.progress:best("challenges", 112345), nil)
end)

test("a tap on the demo only brings the menu back", function()
  step(300)
  local x, y = app.screens.menu:rect(1)
  click(x + 40, y + 4)
  expect({ app.screens.name, app.screens.hidden }, { "title", false })
  step(20)
  click(x + 40, y + 4)
  expect(app.screens.name, "Campaign")
end)

test("a alone leads from board to board, to the week's takings and back into play", function()
  for level = 3, 69 do
    app.kept.progress:record("campaign", level, 1)
  end
  presses("a a")
  for _, level in ipairs({ 1, 2 }) do
    expect(settle().level, level)
    clearByButtons()
    step(60)
    press("a")
  end
  presses("start down down a")
  app.pages.Campaign:select(70)
  press("a")
  clearByButtons()
  expect(loadData().progress.summary, "70 of 70 boards, 76 ★")
  step(60)
  press("a")
  step(150)
  expect(app.screens.name, "Takings")
  presses("a a a")
  expect(app.screens.name, "play")
end)

test("only three boards that are not cleared stand open", function()
  presses("a right right right a")
  expect(app.screens.name, "Campaign")
  presses("left a")
  expect(settle().level, 3)
end)

test("random input does no harm", function()
  local buttons = { "left", "right", "up", "down", "a", "a", "a left", "a down", "b", "x", "" }
  local swaps = 0
  for _ = 1, SOAK_FRAMES // 2 do
    hold(math.random(200) == 1 and "start" or math.pick(buttons))
    if math.random(8) == 1 then
      point(math.random(-9, 136), math.random(-9, 168), math.random(2) == 1)
    end
    step(2)
    if app.session.round.phase == "swapping" and not app.session.isDemo then swaps = swaps + 1 end
  end
  expect(swaps > 50, true, "it got into play")
end)
