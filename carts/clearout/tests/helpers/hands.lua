-- Works the whole cart through ordinary input.

local app = require "main"
local bot = require "bot"
local rounds = require "rules.round"

local hands = {}

function hands.settle()
  repeat
    step()
  until app.session.round.phase == "ready" or rounds.isOver(app.session.round)
  return app.session.round
end

function hands.presses(buttons)
  for name in buttons:gmatch("%S+") do
    press(name)
  end
end

function hands.click(x, y)
  point(x, y, true)
  step()
  point(x, y, false)
  step()
end

-- From the title, by way of the dial.
function hands.openBoard(challenge)
  hands.presses("up a")
  enter(tostring(challenge))
  step()
  press("start")
  return hands.settle()
end

-- Follows the book, to the end or for a number of swaps.
function hands.clearByButtons(swaps)
  while app.screens.name == "play" and #app.session.round.history ~= swaps do
    hold(bot.think(app.session.round, app.session.cursor))
    step()
  end
  hold("")
end

return hands
