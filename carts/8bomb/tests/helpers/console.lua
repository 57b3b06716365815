-- Works the whole cart, as a person at the console would.

local app = require "main"
local bombs = require "rules.bombs"
local layers = require "rules.layers"

local console = {}

function console.stepUntil(done, most)
  for frames = 1, most do
    step()
    if done() then return frames end
  end
  error("it did not happen in " .. most .. " frames")
end

---Goes down the menu to an action, and chooses it.
function console.choose(label)
  local menu = app.screens.menu
  for _ = 1, #menu.items do
    if menu.items[menu.index].label == label then return press("a") end
    press("down")
  end
  error("the menu has no " .. label)
end

function console.click(x, y)
  point(x, y, true)
  step()
  point(x, y, false)
  step()
end

function console.player()
  return app.run.game.players[1]
end

---Drops a player into a hollow at a depth.
function console.sink(depth, number)
  local player = app.run.game.players[number or 1]
  player.y, player.vy = layers.SURFACE + depth - player.radius, 0
  app.run.game.ground:dig(player.x, player.y - 8, 12)
  step()
end

function console.blowUp()
  local player = console.player()
  player.loan, player.shield = 0, false
  table.insert(app.run.game.bombs, bombs.new("whopper", player.x, player.y - 8, 0))
  console.stepUntil(function()
    return app.screens.name == "over"
  end, 60)
end

function console.awaitResult()
  console.stepUntil(function()
    return app.screens.name == "over" and app.screens.menu
  end, 1300)
end

---Closes the cart and opens it again, with whatever it has saved.
function console.restart()
  app.run = nil
  init()
  step(2)
end

return console
