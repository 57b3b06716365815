-- What is drawn over the board: the banner across the river, menus and dialogs.
local Ease = require "cairn.ease"
local Label = require "cairn.label"
local colors = require "view.colors"
local effects = require "view.effects"
local layout = require "layout"

local BANNER_HEIGHT, UNROLL_FRAMES = 20, 7
local BANNER_TEXT = { align = "center", scale = 2, shadow = colors.MAROON }
local HEADING_HEIGHT, NOTE_HEIGHT, PADDING = 17, 11, 5
local STARS_HEIGHT, STAR_STEP, STAR_FRAMES = 16, 16, 9
local STAR_TEXT = { align = "center", scale = 2 }
local MENU_STYLE = {
  color = colors.SILVER,
  selected = colors.CREAM,
  label = colors.GREY,
  value = colors.GOLD,
  bar = colors.CRIMSON,
}
local LOCKED_STYLE = { color = colors.SILVER, selected = colors.SILVER }

local overlays = {}

---@param fx Effects
function overlays.drawBanner(fx)
  local banner = fx.banner
  if not banner then return end
  local open = math.min(banner.age, effects.BANNER_FRAMES - banner.age) / UNROLL_FRAMES
  local half = math.round(Ease.outQuad(open) * layout.MIDDLE)
  local y = layout.RIVER_Y - BANNER_HEIGHT // 2
  clip(layout.MIDDLE - half, y, 2 * half, BANNER_HEIGHT)
  rectFill(0, y, layout.WIDTH, BANNER_HEIGHT, colors.CRIMSON)
  rectStroke(-1, y + 1, layout.WIDTH + 2, BANNER_HEIGHT - 2, colors.GOLD)
  text(banner.text, layout.MIDDLE, y + 4, colors.CREAM, BANNER_TEXT)
  clip()
end

---@param menu Menu
---@param live boolean whether it takes input yet
function overlays.drawMenu(menu, live)
  menu:draw(live and MENU_STYLE or LOCKED_STYLE)
end

---@param dialog Dialog
function overlays.drawDialog(dialog)
  local menu = dialog.menu
  local left, menuY, width, rowHeight = menu:rect(1)
  local x, y = left - PADDING, menuY - HEADING_HEIGHT - (dialog.note and NOTE_HEIGHT or 0)
  local stars = dialog.stars and STARS_HEIGHT or 0
  y = y - stars
  local w, h = width + 2 * PADDING, menuY - y + #menu.items * rowHeight + PADDING
  tint(0, 0.4)
  rectFill(x + 2, y + 3, w, h, colors.INK, 2)
  tint()
  rectFill(x, y, w, h, colors.NIGHT, 2)
  rectStroke(x + 1, y + 1, w - 2, h - 2, colors.GOLD, 1)
  Label.center(dialog.title, menu.x, y + 6, colors.YELLOW)
  if dialog.note then Label.center(dialog.note, menu.x, y + 15, colors.SILVER) end
  for star = 1, dialog.stars and 3 or 0 do
    local lit = star <= dialog.stars and dialog.age >= star * STAR_FRAMES
    local color = lit and colors.YELLOW or colors.SLATE
    text("★", menu.x + 1 + (star - 2) * STAR_STEP, menuY - stars - 2, color, STAR_TEXT)
  end
  rectFill(left, menuY - 3, width, 1, colors.SLATE)
  overlays.drawMenu(menu, dialog.age >= dialog.lock)
end

return overlays
