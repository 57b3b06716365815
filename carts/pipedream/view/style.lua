-- The looks that the title, the cards and the HUD share.

local art = require "view.art"
local colors = require "view.colors"
local layout = require "layout"

local style = {
  LEFT = { shadow = colors.INK },
  CENTER = { align = "center", shadow = colors.INK },
  RIGHT = { align = "right", shadow = colors.INK },
  WRAPPED = { align = "center", width = layout.WIDTH - 4, shadow = colors.INK },
  MENU = {
    color = colors.PALE,
    label = colors.SILVER,
    selected = colors.OOZE_FOAM,
    bar = colors.OOZE_DEEP,
    cell = colors.PANEL,
  },
  PANEL_WIDTH = 108,
}

local ICON_STEP, CHIP_GAP = 9, 4

---@param top integer
---@param height integer
function style.panel(top, height)
  local width = style.PANEL_WIDTH
  local left = layout.MIDDLE - width // 2
  tint(0, 0.5)
  rectFill(left + 2, top + 3, width, height, colors.INK, 3)
  tint()
  rectFill(left - 1, top - 1, width + 2, height + 2, colors.INK, 4)
  rectFill(left, top, width, height, colors.NIGHT, 3)
  rectStroke(left, top, width, height, colors.BRASS, 3)
end

---An icon with words after it.
---@param icon string
---@param words string|number
---@param x integer
---@param y integer
---@param color integer
---@return integer x where another may start
function style.chip(icon, words, x, y, color)
  art.icon(icon, x, y - 1)
  return x + ICON_STEP + text(words, x + ICON_STEP, y, color, style.LEFT) + CHIP_GAP
end

---The marks for silver and gold, which end at `right`.
---@param level Level
---@param right integer
---@param y integer
function style.marks(level, right, y)
  local silver, gold = level.medals[1], level.medals[2]
  local x = right - 2 * ICON_STEP - CHIP_GAP - textWidth(silver) - textWidth(gold)
  style.chip("gold", gold, style.chip("silver", silver, x, y, colors.PALE), y, colors.GOLD)
end

return style
