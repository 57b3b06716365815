-- The pictures, and the small parts that several screens share.

local colors = require "view.colors"
local layout = require "layout"

local CELL = layout.CELL
local ICON = 7 -- goods.png has a row of pieces, and these under them
local MENU_STYLE =
  { color = colors.CREAM, selected = colors.INK, value = colors.GOLD, bar = colors.GOLD }

local art = {}

art.NAMES = { -- for one, and for more
  { "berry", "berries" },
  { "banana", "bananas" },
  { "bunch", "bunches" },
  { "pear", "pears" },
  { "orange", "oranges" },
  { "fish", "fish" },
}

art.PICKER_STYLE = { -- for the dial too
  color = colors.CREAM,
  selected = colors.WHITE,
  locked = colors.STEEL_DARK,
  medal = colors.GOLD,
  cell = colors.INK,
  bar = colors.TEAL,
}

local goods = image("goods")
local region = {} -- reused with the options, so that drawing makes no garbage
local plain, scaled = { region = region }, { region = region }

local function drawGoods(kind, top, side, x, y, scaleX, scaleY)
  local half = side // 2
  region[1], region[2], region[3], region[4] = (kind - 1) * CELL, top, side, side
  if scaleX == 1 and scaleY == 1 then return drawImage(goods, x - half, y - half, plain) end
  scaled.originX, scaled.originY, scaled.scaleX, scaled.scaleY = half, half, scaleX, scaleY
  drawImage(goods, x, y, scaled)
end

---A piece, by its middle.
---@param kind integer
---@param x number
---@param y number
---@param scaleX? number
---@param scaleY? number as `scaleX`, if not given
function art.piece(kind, x, y, scaleX, scaleY)
  drawGoods(kind, 0, CELL, x, y, scaleX or 1, scaleY or scaleX or 1)
end

---A half-size piece, by its middle.
---@param kind integer
---@param x number
---@param y number
function art.icon(kind, x, y)
  drawGoods(kind, CELL, ICON, x, y, 1, 1)
end

---Makes all drawing one colour, until `colorSwap()`.
---@param color integer
function art.silhouette(color)
  for from = 0, colors.COUNT - 1 do
    colorSwap(from, color)
  end
end

---A framed chalkboard in the middle of the screen.
---@param y number
---@param width integer
---@param height integer
function art.chalkboard(y, width, height)
  local x = layout.MIDDLE - width // 2
  rectFill(x - 1, y - 1, width + 2, height + 3, colors.INK, 3)
  rectFill(x, y, width, height, colors.WOOD, 2)
  line(x + 2, y, x + width - 3, y, colors.WOOD_LIGHT)
  rectFill(x + 2, y + 2, width - 4, height - 4, colors.TEAL_DARK)
  line(x + 2, y + 2, x + width - 3, y + 2, colors.INK)
end

---@param menu Menu
function art.menu(menu)
  menu:draw(MENU_STYLE)
end

return art
