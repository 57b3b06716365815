-- Works the whole cart, through its buttons and pointer.

local app = require "main"
local bots = require "bot.player"

local drive = {}

local QUICK = { pace = 2 }

function drive.round()
  return app.session.campaign.round
end

function drive.click(x, y)
  point(x, y, true)
  step()
  point(x, y, false)
  step()
end

local function indexOf(label)
  for index, item in ipairs(app.screens.menu.items) do
    if item.label == label then return index end
  end
  error("the menu has no " .. label)
end

function drive.select(label)
  while app.screens.menu.index ~= indexOf(label) do
    press("down")
  end
end

-- Chooses each label in turn, from whatever menu is showing.
function drive.choose(...)
  for _, label in ipairs({ ... }) do
    drive.select(label)
    press("a")
  end
end

function drive.clickOn(label)
  local x, y, width, height = app.screens.menu:rect(indexOf(label))
  drive.click(x + width // 2, y + height // 2)
end

function drive.leaveIntro()
  step(15)
  press("a")
end

function drive.startLevel(page)
  drive.choose(page or "Levels")
  press("a")
  drive.leaveIntro()
end

function drive.awaitCard()
  while not (app.screens.name == "over" and app.screens.menu) do
    step()
  end
end

-- Has the bot press the first player's buttons, until the card after the round takes input.
function drive.win()
  local round = drive.round()
  local bot = bots.new(round, 1, QUICK)
  while not round.ending do
    hold(bots.press(bot) or "")
    step()
  end
  hold("")
  drive.awaitCard()
end

-- Skips the wait of one ooze, which has no pipe and so spills.
function drive.spill(player)
  local round = drive.round()
  round.level.patient, round.flows[player or 1].duration = false, 1
  drive.awaitCard()
end

-- Starts the cart again from what it has saved, as closing and opening it would.
function drive.restart()
  init()
  step()
end

return drive
