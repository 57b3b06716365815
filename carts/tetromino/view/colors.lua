-- Names for the colours of palette.hex.

local pieces = require "rules.pieces"

local colors = {
  INK = 0,
  SHADOW = 1,
  STONE = 3,
  DUST = 5,
  PALE = 6,
  WHITE = 7,
  BRASS = 8,
  GOLD = 9,
  FLAME = 10,
  GREEN = 30,
  RED = 34,
}

-- Each sky is a ramp of four from this colour. sky.png is painted in the first.
colors.SKIES = { 12, 44, 48, 52 }
colors.DANGER_SKY = 56
colors.SKY_SHADES = 4

local GLASS, GLASS_SHADES = 16, 4

---@param kind integer of piece; stone is grey
---@param shade integer from 0, the darkest, to 3
---@return integer
function colors.glass(kind, shade)
  if kind >= pieces.STONE then return colors.STONE + 1 + shade end
  return GLASS + (kind - 1) * GLASS_SHADES + shade
end

---A piece's colours from white to dark, for a particle's life.
---@param kind integer
---@return integer[]
function colors.fading(kind)
  local dark = colors.glass(kind, 0)
  return { dark + 3, dark + 2, dark + 2, dark + 1, dark + 1, dark }
end

return colors
