-- Draws the title and the pause screen, and the menus of every screen.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local Players = require "cairn.players"
local art = require "view.art"
local menus = require "menus"

local SIZE, MIDDLE = 128, 64
local LOGO_X, LOGO_Y, SPARK_X, SPARK_Y = 10, 1, 35, 8
local LEAVING_TIME = 24 -- left alone, the title clears the view for its demo
local HELP_TIME = 100 -- the mode's goal and each line of help take their turns
local HELP = { "◀▶ roll Ⓐ jump Ⓑ call bomb", "▼ in the air stomps a bomb" }
local GOALS = {
  Dig = "Get as deep as you can",
  Trials = "Cross one layer, quickly",
  Rivals = "Race the computer",
  Challenge = "Share a dig by its number",
  ["2 players"] = "Race a friend for five flags",
}
local CONTROLS = {
  { "◀▶", "Roll, and shove" },
  { "Ⓐ", "Jump" },
  { "▼", "Stomp, in the air" },
  { "Ⓑ", "Call a bomb" },
}

local cards = { LARGE = { align = "center", scale = 2, outline = art.SKY } }

---@param menu Menu
function cards.menu(menu)
  for i, item in ipairs(menu.items) do
    local x, y, width, height = menu:rect(i)
    local caption = item.options and item.label .. ": " .. menu:value(item.label) or item.label
    rectFill(x - 1, y - 1, width + 2, height + 1, art.SKY, 3)
    rectFill(x, y, width, height - 1, i == menu.index and art.RED or art.NAVY, 2)
    Label.center(caption, menu.x + 1, y + 1, i == menu.index and art.WHITE or art.SAND)
  end
  local x, y, _, height = menu:rect(menu.index)
  art.draw("bombLit", x - 7 + math.sin(frame() / 8), y + height / 2 - 0.5)
end

---Online, each racer's name over their record, on the side where they start.
---@param y number
function cards.racers(y)
  for player, label in ipairs { Label.left, Label.right } do
    local x = player == 1 and 3 or SIZE - 2
    label(Players.name(player, MIDDLE - 5), x, y, art.WHITE, art.SKY)
    label(Players.record(player), x, y + 9, art.YELLOW, art.SKY)
  end
end

local function helpLine(screens)
  if screens.hidden then return "Press Ⓐ" end
  return HELP[screens.idle // HELP_TIME] or GOALS[screens.menu:caption(screens.menu.index)]
end

---@param screens Screens
---@param best? number
function cards.title(screens, best)
  rectFill(0, SIZE - 10, SIZE, 10, art.SKY)
  Label.center(helpLine(screens), MIDDLE, SIZE - 8, art.TAN)
  local away = screens.hidden and Ease.inBack((screens.idle - menus.HIDE_AFTER) / LEAVING_TIME) or 0
  if away >= 1 then return end
  local y = math.lerp(-52, 0, Ease.outBounce(screens.age / 50) - away)
  drawImage(image("logo"), LOGO_X, LOGO_Y + y)
  circFill(SPARK_X, SPARK_Y + y, 1.5 + frame() // 4 % 2, art.ORANGE)
  circFill(SPARK_X, SPARK_Y + y, frame() // 3 % 2, art.WHITE)
  if best and playerCount() == 1 then
    Label.right("Best " .. best .. " m", 114, 41 + y, art.YELLOW, art.SKY)
  end
  if playerCount() > 1 and away == 0 then cards.racers(72) end
  camera(-100 * away, 0)
  cards.menu(screens.menus.title)
  camera()
end

---@param screens Screens
function cards.paused(screens)
  tint(0, 0.75)
  rectFill(0, 0, SIZE, SIZE, art.SKY)
  tint()
  text("Paused", MIDDLE, 10, art.SAND, cards.LARGE)
  for i, control in ipairs(CONTROLS) do
    Label.center(control[1], 26, 23 + 10 * i, art.YELLOW, art.SKY)
    Label.left(control[2], 37, 23 + 10 * i, art.SAND, art.SKY)
  end
  cards.menu(screens.menus.paused)
end

return cards
