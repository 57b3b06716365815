-- The title: a painted scroll that rolls up to show the demo, and the menu under it.
local Ease = require "cairn.ease"
local Label = require "cairn.label"
local Players = require "cairn.players"
local colors = require "view.colors"
local layout = require "layout"
local match = require "match"
local overlays = require "view.overlays"
local setup = require "setup"

local ROLL_FRAMES = 50
local HELP_Y, PLAYERS_Y, NAME_WIDTH = 232, 212, 58
local BIRDS, BIRD_Y = 3, 92

local HELP = {
  Play = "Trap the enemy general",
  Lessons = "New to xiangqi? Start here",
  Puzzles = "Find the forced win",
  Challenge = "One number, one game for all",
  Pieces = "Icons are easier to learn",
  ["Host plays"] = "Red moves first",
  Clock = "Run out, and you lose",
}

local title = {}

local function drawBirds()
  for i = 1, BIRDS do
    local x = (frame() / 6 + 40 - i * 9) % (layout.WIDTH + 40) - 20
    local y, wings = BIRD_Y + i * 7 % 9, (frame() // 14 + i) % 2
    line(x - 2, y - wings, x, y, colors.SLATE)
    line(x, y, x + 2, y - wings, colors.SLATE)
  end
end

local function drawScroll(screens)
  local rolled =
    Ease.inOutCubic(screens.demo and (screens.age - setup.DEMO_AFTER) / ROLL_FRAMES or 0)
  local edge = math.round(math.lerp(layout.TITLE_HEIGHT, layout.BOARD_Y, rolled))
  clip(0, 0, layout.WIDTH, edge)
  drawImage(image("title"), 0, 0)
  drawBirds()
  clip()
  rectFill(0, edge - 2, layout.WIDTH, 2, colors.CRIMSON)
  if rolled == 1 then Label.center("X I A N G Q I", layout.MIDDLE, 3, colors.CRIMSON) end
end

local function helpLine(app, menu)
  local label, m = menu.items[menu.index].label, app.waiting
  if label == "Continue" then
    local against = m.plan.course == "friend" and "A friend" or m.entrants[-match.sideOf(m, 1)].name
    return ("%s, move %d"):format(against, #m.game.plies // 2 + 1)
  end
  local progress = app.records.progress
  local isNew = not online() and progress:tally("lessons") + progress:tally("rivals") == 0
  return label == "Play" and isNew and "New to xiangqi? Try Lessons" or HELP[label]
end

local function drawPlayers()
  Label.left(Players.name(1, NAME_WIDTH), 4, PLAYERS_Y, colors.CREAM)
  Label.right(Players.name(2, NAME_WIDTH), layout.WIDTH - 3, PLAYERS_Y, colors.CREAM)
  Label.left(Players.record(1), 4, PLAYERS_Y + 8, colors.GREY)
  Label.right(Players.record(2), layout.WIDTH - 3, PLAYERS_Y + 8, colors.GREY)
end

---@param app App
function title.draw(app)
  local menu = app.screens.menus.title
  drawScroll(app.screens)
  overlays.drawMenu(menu, true)
  if online() then drawPlayers() end
  Label.center(helpLine(app, menu), layout.MIDDLE, HELP_Y, colors.JADE)
end

return title
