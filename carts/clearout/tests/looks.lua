-- The pieces must be told apart by shape and shade, with no help from colour.

local art = require "view.art"
local colors = require "view.colors"
local moves = require "rules.moves"

local CLEARLY = 40 -- of 255, between two shades

local function shades(draw, kind, side)
  local list = {}
  resetDraw()
  clear(colors.CRATE)
  draw(kind, side // 2, side // 2)
  for i = 0, side * side - 1 do
    local r, g, b = paletteColor(getPixel(i % side, i // side))
    list[i + 1] = 0.3 * r + 0.59 * g + 0.11 * b
  end
  return list
end

test("in grey, any two kinds differ clearly in 30% of their pixels, large or small", function()
  for side, draw in pairs({ [14] = art.piece, [7] = art.icon }) do
    for kind = 1, moves.KINDS do
      for other = 1, kind - 1 do
        local one, two, unlike = shades(draw, kind, side), shades(draw, other, side), 0
        for i = 1, #one do
          if math.abs(one[i] - two[i]) >= CLEARLY then unlike = unlike + 1 end
        end
        assert(unlike >= #one * 0.3, ("%d and %d at %d: %d"):format(kind, other, side, unlike))
      end
    end
  end
end)
