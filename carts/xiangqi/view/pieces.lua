-- The pictures in sprites.png. Each is 2x2 cells, drawn by its middle.
local colors = require "view.colors"

local BLOCK_ROW = 32 -- cells from one row of pictures to the next
local HALF = 7
local MARKS = { dot = 128, ring = 130, shadow = 132, cross = 134, lamp = 136 }
local RED_DISC = { face = colors.CRIMSON, colors.CREAM, colors.RED, colors.MAROON }
local BLACK_DISC = { face = colors.CREAM, colors.INK, colors.SLATE, colors.ASH }

local pieces = {}

-- The sheet's rows are red characters, black characters, red icons and black icons.
---@param piece integer
---@param x number
---@param y number
---@param icons boolean
function pieces.draw(piece, x, y, icons)
  local row = (icons and 2 or 0) + (piece < 0 and 1 or 0)
  spriteBlock(row * BLOCK_ROW + (math.abs(piece) - 1) * 2, x - HALF, y - HALF, 2, 2)
end

-- A piece's character or icon without its disc.
---@param piece integer
---@param x number
---@param y number
---@param icons boolean
---@param color integer
function pieces.drawFace(piece, x, y, icons, color)
  local disc = piece > 0 and RED_DISC or BLACK_DISC
  for _, part in ipairs(disc) do
    colorSwap(part, colors.NONE)
  end
  colorSwap(disc.face, color)
  pieces.draw(piece, x, y, icons)
  colorSwap()
end

---@param name "dot"|"ring"|"shadow"|"cross"|"lamp"
---@param x number
---@param y number
---@param color? integer in place of the mark's cream
function pieces.drawMark(name, x, y, color)
  if color then colorSwap(colors.CREAM, color) end
  spriteBlock(MARKS[name], x - HALF, y - HALF, 2, 2)
  colorSwap()
end

return pieces
