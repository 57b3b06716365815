-- Finds the way through the cart's menus with the buttons.

local app = require "main"
local Cards = require "view.cards"
local Game = require "game"

local Menus = {}

function Menus.moveTo(label)
  local menu = app.screens.menu
  for _ in ipairs(menu.items) do
    if menu.items[menu.index].label == label then return end
    press("down")
  end
  error("the menu has no " .. label, 2)
end

function Menus.choose(label)
  Menus.moveTo(label)
  press("a")
end

function Menus.set(label, name)
  Menus.moveTo(label)
  for _ = 1, 10 do
    local option = app.screens.menu:value(label)
    if option == name or option.name == name then return end
    press("right")
  end
  error(label .. " cannot be " .. name, 2)
end

---From the title to the end of a game's count to its start.
function Menus.start(mode, settings)
  Menus.choose(mode)
  for label, name in pairs(settings or {}) do
    Menus.set(label, name)
  end
  if app.screens.menu.items then Menus.moveTo("Play") end
  press("a")
  step(app.game.clock < 0 and Game.READY or 1)
  expect({ app.screens.name, app.game.settings.mode }, { "play", mode })
end

function Menus.awaitResult()
  for _ = 1, 600 do
    if app.screens.name == "over" then return step(Cards.RESULT_LOCK) end
    step(1)
  end
  error("the game did not end", 2)
end

function Menus.click(x, y)
  point(x, y, false)
  step(2)
  point(x, y, true)
  step(1)
  point(x, y, false)
  step(1)
end

---Closes the cart, and opens it again with the same save.
function Menus.restart()
  init()
  step(2)
end

return Menus
