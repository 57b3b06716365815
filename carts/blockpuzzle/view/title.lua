-- The title: its logo and menu, which make way for the demo when they are left alone.

local Colors = require "view.colors"
local Ease = require "cairn.ease"
local Game = require "game"
local Label = require "cairn.label"
local Sea = require "view.sea"
local Ui = require "view.ui"

local LETTER_WIDTH, LETTER_HEIGHT = 24, 28 -- logo.png's slots
local LETTER_PLACES = { 8, 27, 45, 68, 85, 101 }
local LOGO_BAND = 12 -- rows hidden, where the demo has its names
local AWAY_TIME, HELP_TIME = 30, 200
local ABOUT = {
  [Game.ENDLESS] = "Match three, and stay afloat",
  [Game.PUZZLES] = "Learn combos, chains, rocks",
  [Game.LADDER] = "Beat all nine, to the abyss",
  [Game.TIME_ATTACK] = "Two minutes to score",
  [Game.CHALLENGE] = "A number to share and beat",
  [Game.VERSUS] = "Play a friend, or any rival",
}
local HELP = {
  "Ⓐ or drag: swap   Ⓑ raise",
  "Line up three of a kind",
  "Falling matches make chains",
  "Match by a rock to break it",
}

local Title = { HIDE_AFTER = 480 }

local function drawLogo(age)
  for i, x in ipairs(LETTER_PLACES) do
    local y = math.lerp(60, 7, Ease.outBack((age - 3 * i) / 30)) + 2 * math.sin(frame() / 20 - i)
    local region = { (i - 1) * LETTER_WIDTH, 0, LETTER_WIDTH, LETTER_HEIGHT }
    drawImage(image("logo"), x, y, { region = region })
  end
end

local function helpLine(screens, menu)
  if not screens.hidden then return ABOUT[menu.items[menu.index].label], Colors.PALE end
  if screens.age % HELP_TIME > HELP_TIME * 0.6 then return "Press Ⓐ", Colors.GOLD end
  return HELP[screens.age // HELP_TIME % #HELP + 1], Colors.PALE
end

---@param screens Screens
---@param rival? Rival
function Title.draw(screens, rival)
  local menu = screens.menus.title
  local away = screens.hidden and Ease.inBack((screens.idle - Title.HIDE_AFTER) / AWAY_TIME) or 0
  camera(0, away * screenHeight())
  if screens.demo then
    tint(1, 0.6)
    rectFill(0, 0, 128, menu.y, Colors.WATER + 1)
    tint()
    rectFill(0, 0, 128, LOGO_BAND, Colors.WATER + 1)
  else
    Sea.drawPair(rival, 113)
  end
  Ui.card(menu.y - 3, #menu.items * menu.rowHeight + 6)
  menu:draw(Ui.MENU)
  drawLogo(screens.previous and screens.age + 60 or screens.age)
  camera()
  local help, color = helpLine(screens, menu)
  rectFill(0, 147, 128, 13, Colors.INK)
  Label.center(help, Ui.MIDDLE, 150, color)
end

return Title
