-- Pieces can be told apart with no colour.

local art = require "view.art"
local layout = require "layout"
local pieces = require "rules.pieces"

local LEAST_DIFFERENCE = { [8] = 6, [6] = 2 } -- pixels, by the size of a cell

-- Which of the pixels inside a pane are lighter than their mean.
local function pattern(place, kind)
  local lights, sum = {}, 0
  sprite(art.pane(place, kind * pieces.JOINS), 0, 0)
  for y = 1, place.cell - 3 do
    for x = 1, place.cell - 3 do
      local red, green, blue = paletteColor(getPixel(x, y))
      table.insert(lights, 3 * red + 6 * green + blue)
      sum = sum + lights[#lights]
    end
  end
  for i, light in ipairs(lights) do
    lights[i] = light * #lights > sum
  end
  return lights
end

test("every two kinds of pane have different patterns in black and white, at both sizes", function()
  for _, place in ipairs({ layout.WHOLE, layout.PAIR[1] }) do
    for kind = 1, #pieces.NAMES do
      for other = kind + 1, pieces.STONE do
        local first, different = pattern(place, kind), 0
        for i, isLight in ipairs(pattern(place, other)) do
          if isLight ~= first[i] then different = different + 1 end
        end
        expect(different >= LEAST_DIFFERENCE[place.cell], true, kind .. " and " .. other)
      end
    end
  end
end)
