-- What each colour of a palette becomes when it is shaded.
-- An ink is a string of 256 bytes: the new colour for each old one, with 255 for transparent.

local palette = require "documents.palette"

local LEAST_STEP = 4 -- of brightness, from 0 to 255
local HUE_WEIGHT, NEIGHBOR_WEIGHT = 4, 0.25

local shades = {}

---@param change fun(color: integer): integer?
---@return string ink
function shades.ink(change)
  local bytes = {}
  for color = 0, 255 do
    bytes[color + 1] = (change(color) or color) & 255
  end
  return string.char(table.unpack(bytes))
end

local function measure(colors)
  local list = {}
  for index = 0, palette.count(colors) - 1 do
    local red, green, blue = palette.color(colors, index):byte(1, 3)
    local light = 0.299 * red + 0.587 * green + 0.114 * blue
    list[index] = { light = light, red = 0.713 * (red - light), blue = 0.564 * (blue - light) }
  end
  return list
end

-- The most alike that is lighter or darker. Palettes are laid out in ramps, so a neighbour is
-- preferred.
local function nextShade(list, index, way)
  local own, best, least = list[index], nil, math.huge
  for other = 0, own and #list or -1 do
    local color = list[other]
    local step = (color.light - own.light) * way
    local cost = step ^ 2 + HUE_WEIGHT * ((color.red - own.red) ^ 2 + (color.blue - own.blue) ^ 2)
    if math.abs(other - index) == 1 then cost = cost * NEIGHBOR_WEIGHT end
    if step >= LEAST_STEP and cost < least then
      best, least = other, cost
    end
  end
  return best
end

local known = {}

---@param colors string a palette
---@param way 1|-1 lighter, or darker
---@param ramp {first: integer, last: integer}? the only colours to change, and to change them to
---@return string ink
function shades.step(colors, way, ramp)
  if known.colors ~= colors then known = { colors = colors, list = measure(colors) } end
  local list = known.list
  if ramp then
    local step = list[ramp.last].light >= list[ramp.first].light and way or -way
    return shades.ink(function(color)
      local inside = color >= ramp.first and color <= ramp.last
      return inside and math.clamp(color + step, ramp.first, ramp.last) or nil
    end)
  end
  known[way] = known[way]
    or shades.ink(function(color)
      return nextShade(list, color, way)
    end)
  return known[way]
end

return shades
