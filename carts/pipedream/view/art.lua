-- The cart's sheets. Their cells are not 8 pixels, so they are images drawn by region.

local colors = require "view.colors"
local layout = require "layout"

local art = {
  MEDALS = { "bronze", "silver", "gold" },
  TRANSPARENT = 255,
  PICTURE_LIFE = 30, -- frames; then a kept picture is painted again, so that an edit shows
}

local BLOB_SIZE = 16
local MEDAL_WIDTH, MEDAL_HEIGHT, ICON_SIZE = 24, 28, 8

-- The columns of tiles.png, icons.png and blob.png.
local ICONS =
  { stars = 0, loops = 1, drain = 2, padlock = 3, bronze = 4, silver = 5, gold = 6, pipes = 7 }
local TILES = { floor = 0, cracked = 1, obstacle = 2, wall = 3, block = 4, blank = 5 }
local MOODS = { asleep = 0, calm = 1, happy = 2, worried = 3, sad = 4 }

local tileSheet, pipeSheet = image("tiles"), image("pipes")
local region = {}
local options = { region = region }

local function drawCell(sheet, size, column, row, x, y)
  region[1], region[2], region[3], region[4] = column * size, row * size, size, size
  drawImage(sheet, x, y, options)
end

---@param name "floor"|"cracked"|"obstacle"|"wall"|"block"|"blank"
---@param theme integer
---@param x number
---@param y number
function art.tile(name, theme, x, y)
  drawCell(tileSheet, layout.CELL, TILES[name], theme - 1, x, y)
end

---The part of a piece that lies behind the ooze.
---@param piece integer
---@param x number
---@param y number
function art.back(piece, x, y)
  drawCell(pipeSheet, layout.CELL, piece - 1, 0, x, y)
end

---The part that lies in front: collars, glints and markings.
---@param piece integer
---@param x number
---@param y number
function art.front(piece, x, y)
  drawCell(pipeSheet, layout.CELL, piece - 1, 1, x, y)
end

---@param piece integer
---@param x number
---@param y number
function art.piece(piece, x, y)
  art.back(piece, x, y)
  art.front(piece, x, y)
end

---@param name string a need, a medal or "padlock"
---@param x number
---@param y number
function art.icon(name, x, y)
  drawCell(image("icons"), ICON_SIZE, ICONS[name], 0, x, y)
end

---@param medal integer
---@param x number its middle
---@param y number
---@param scale number
function art.medal(medal, x, y, scale)
  drawImage(image("medals"), x, y, {
    region = { (medal - 1) * MEDAL_WIDTH, 0, MEDAL_WIDTH, MEDAL_HEIGHT },
    originX = MEDAL_WIDTH // 2,
    originY = MEDAL_HEIGHT // 2,
    scale = scale,
  })
end

---Turns the greens of the ooze pink for the second player, until `colorSwap()`.
---@param player integer
function art.dye(player)
  if player == 1 then return end
  for shade = 0, colors.OOZE_FOAM - colors.OOZE_GLOW do
    colorSwap(colors.OOZE_GLOW + shade, colors.PINK_GLOW + shade)
  end
  colorSwap(colors.OOZE_SHEEN, colors.PALE)
end

---The mascot.
---@param mood "asleep"|"calm"|"happy"|"worried"|"sad"
---@param beat integer frames between its bobs
---@param x number
---@param y number
function art.blob(mood, beat, x, y)
  drawCell(image("blob"), BLOB_SIZE, MOODS[mood], frame() // beat % 2, x, y)
end

return art
