-- The pause and stuck screens.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local art = require "view.art"
local coach = require "view.coach"
local colors = require "view.colors"
local layout = require "layout"
local records = require "records"
local score = require "rules.score"

local MIDDLE = layout.MIDDLE
local SLAT = 6
local HELP = {
  "A 4 or a 5 must go at once.",
  ("Combos pay %d and up."):format(score.combo(2)),
  ("A hint costs %d and a ★,"):format(score.HINT),
  "even if you retry.",
}
local HELP_AFTER_HINTS = {
  HELP[1],
  HELP[2],
  "Hints stay on the bill until",
  ("you clear %d other boards."):format(records.FORGET_AFTER),
}

local cards = {}

local function drawShutter()
  rectFill(0, 0, layout.WIDTH, layout.COUNTER, colors.STEEL)
  for y = layout.COUNTER - 1, 0, -SLAT do
    line(0, y, layout.WIDTH, y, colors.STEEL_DARK)
  end
  rectFill(0, layout.COUNTER - 3, layout.WIDTH, 3, colors.STEEL_DARK)
  rectFill(MIDDLE - 8, layout.COUNTER - 4, 16, 2, colors.INK)
end

local function goal(round)
  if round.maker then return "Line up 3. Leave nothing!" end
  return ("★★★ %d swap%s, no hints"):format(round.par, round.par == 1 and "" or "s")
end

---The shutter hides the board, since the clock has stopped.
---@param screens Screens
---@param round Round
function cards.paused(screens, round)
  clip(0, layout.AWNING, layout.WIDTH, layout.COUNTER - layout.AWNING)
  camera(0, layout.COUNTER * (1 - Ease.outQuad(screens.age / 10)))
  drawShutter()
  art.chalkboard(14, 96, 62)
  Label.center("BACK IN A MINUTE", MIDDLE, 21, colors.TEAL_LIGHT)
  art.menu(screens.menus.paused)
  rectFill(3, 80, 122, 49, colors.CREAM, 1)
  Label.center(goal(round), MIDDLE, 84, colors.RED_DARK)
  for i, words in ipairs(round.hintsTaken > 0 and HELP_AFTER_HINTS or HELP) do
    Label.center(words, MIDDLE, 84 + i * 9, colors.INK)
  end
  camera()
  clip()
end

---@param screens Screens
---@param round Round
function cards.stuck(screens, round)
  camera(0, 110 * (1 - Ease.outBack((screens.age - 15) / 25)))
  art.chalkboard(12, 108, 78)
  text("STUCK!", MIDDLE, 18, colors.PINK, { align = "center", scale = 2, shadow = colors.INK })
  Label.center(coach.reason(round), MIDDLE, 34, colors.TEAL_LIGHT)
  art.menu(screens.menus.over)
  camera()
end

return cards
