-- The pieces that the screens are made of: cards, headings, readings, buttons and stars.

local Colors = require "view.colors"
local Label = require "cairn.label"
local Layout = require "view.layout"

local INK, WHITE, GOLD, WATER = Colors.INK, Colors.WHITE, Colors.GOLD, Colors.WATER
local MIDDLE, PANEL_X, PANEL_WIDTH = 64, Layout.PANEL_X, Layout.PANEL_WIDTH
local CARD_WIDTH = 124 -- it hides the readings beside the well, rather than cutting them
local SPEECH_TOP, SPEECH_HEIGHT, SPEECH_WIDTH = 11, 30, 118
local STAR, NO_STAR, STAR_STEP = 140, 142, 17 -- sprites of 16 by 16

local Ui = {
  MIDDLE = MIDDLE,
  SPEECH_WIDTH = SPEECH_WIDTH,
  MENU = { color = WHITE, selected = GOLD, label = Colors.QUIET, bar = WATER + 5 },
  -- stylua: ignore
  PICKER = { color = WHITE, selected = GOLD, locked = WATER + 6, cell = WATER + 3, bar = WATER + 5 },
}

---@param top number
---@param height number
function Ui.card(top, height)
  rectFill(MIDDLE - CARD_WIDTH // 2, top, CARD_WIDTH, height, WATER + 1, 4)
  rectStroke(MIDDLE - CARD_WIDTH // 2, top, CARD_WIDTH, height, Colors.QUIET, 4)
end

---@param heading string
---@param y number
function Ui.heading(heading, y)
  text(heading, MIDDLE, y, GOLD, { align = "center", scale = 2, shadow = INK })
end

---Centred lines, wrapped to a card's width.
---@param words string
---@param y number
---@param color integer
function Ui.paragraph(words, y, color)
  text(words, MIDDLE, y, color, { align = "center", width = SPEECH_WIDTH })
end

---A card across the top of a game, with up to three lines of advice.
---@param words string
---@param color? integer
function Ui.speech(words, color)
  Ui.card(SPEECH_TOP, SPEECH_HEIGHT)
  local height = textHeight(words, { width = SPEECH_WIDTH })
  Ui.paragraph(words, SPEECH_TOP + (SPEECH_HEIGHT - height) // 2 + 1, color or WHITE)
end

---A name and its value, on a line of a card.
---@param y number
---@param name string|number
---@param value string|number
function Ui.fact(y, name, value)
  text(name, MIDDLE - 42, y, Colors.QUIET)
  Label.right(value, MIDDLE + 43, y, WHITE)
end

---A box in the panel beside a lone well.
---@param row integer from 0
---@param name string
---@param value string|number
---@param color? integer|false
function Ui.reading(row, name, value, color)
  local y = Layout.TOP - 2 + row * 21
  tint(1, 0.75)
  rectFill(PANEL_X, y, PANEL_WIDTH, 19, WATER + 1, 3)
  tint()
  text(name, PANEL_X + 4, y + 2, Colors.QUIET)
  Label.right(value, PANEL_X + PANEL_WIDTH - 3, y + 11, color or WHITE)
end

---A button on the sea bed.
---@param caption string
---@param x number
---@param width number
---@param isLit boolean
function Ui.button(caption, x, width, isLit)
  rectFill(x, Layout.STRIP_Y, width, 11, Colors.SAND, 2)
  Label.center(caption, x + width // 2, Layout.STRIP_Y + 2, Colors.SAND + (isLit and 7 or 4))
end

---Three large stars, of which some are earned.
---@param earned number
---@param y number
function Ui.stars(earned, y)
  for star = 1, 3 do
    spriteBlock(star <= earned and STAR or NO_STAR, MIDDLE - 8 + (star - 2) * STAR_STEP, y, 2, 2)
  end
end

return Ui
