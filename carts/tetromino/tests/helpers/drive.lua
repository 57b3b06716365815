-- Works the whole cart through its buttons and pointer.

local app = require "main"
local bots = require "bot.player"
local games = require "rules.game"

local drive = {}

drive.FAST = { pace = 2, think = 3, taste = "quads", holds = true }

function drive.keys(names, player)
  for name in names:gmatch("%S+") do
    press(name, player)
  end
end

-- Chooses the action of that name on the menu that shows, once there is one.
function drive.choose(label)
  while not app.screens.menu do
    step()
  end
  local menu = app.screens.menu
  for _ = 1, #menu.items do
    if menu.items[menu.index].label == label then return press("a") end
    press("down")
  end
  error("no " .. label .. " on this menu")
end

-- Starts a solo mode from the title, and returns its first piece.
function drive.solo(mode)
  drive.choose("Solo")
  drive.choose(mode or "Marathon")
  step(games.READY_FRAMES)
  return app.play.games[1].piece
end

-- A bot takes player 1's buttons until the game is over.
function drive.bot(skill)
  local bot = bots.new(skill, 1)
  while app.screens.name == "play" do
    hold(bots.play(bot, app.play.games[1]))
    step()
  end
  hold("")
  step()
end

-- Drops pieces where they appear until the game is over.
function drive.fillUp(player)
  while app.screens.name == "play" do
    press("y", player)
  end
end

function drive.stroke(x, y, dx, dy, frames)
  for i = 0, frames do
    point(x + dx * i // frames, y + dy * i // frames, true)
    step()
  end
  point(x + dx, y + dy, false)
  step()
end

function drive.click(x, y)
  drive.stroke(x, y, 0, 0, 1)
end

-- The frames, from 0, in which a held direction moves a player's piece.
function drive.repeats(frames, player)
  local piece, moves = app.play.games[player or 1].piece, {}
  piece.x = 1
  hold("right", player)
  for held = 0, frames do
    local x = piece.x
    step()
    if piece.x ~= x then moves[#moves + 1] = held end
  end
  hold("", player)
  step()
  return moves
end

return drive
