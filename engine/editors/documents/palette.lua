-- Edits to palette.hex or palette.gpl that touch only the colour concerned.
-- A palette in memory is a string of three bytes a colour.

local palette = { MAX_COLORS = 255 }

local HEX, TRIPLE = "^%s*#?()%x%x%x%x%x%x()", "^%s*()%+?%d+%s+%+?%d+%s+%+?%d+()"

---@param colors string
---@return integer
function palette.count(colors)
  return #colors // 3
end

---@param colors string
---@param index integer from 0
---@return string color three bytes
function palette.color(colors, index)
  return colors:sub(3 * index + 1, 3 * index + 3)
end

---@param color string
---@return string
function palette.hex(color)
  return ("%02x%02x%02x"):format(color:byte(1, 3))
end

---The text of a .hex file.
---@param colors string
---@return string
function palette.asHexFile(colors)
  return (colors:gsub("...", function(color)
    return palette.hex(color) .. "\n"
  end))
end

---Replaces each colour of `wanted` with the nearest of `colors`, as reading a picture does.
---@param wanted string
---@param colors string
---@return string
function palette.nearest(wanted, colors)
  return (
    wanted:gsub("...", function(color)
      local pixel = formats.readImage(formats.writeImage(newRaster(1, 1, 0), color, ""), colors)
      return palette.color(colors, assert(pixel):get(0, 0))
    end)
  )
end

local function isGimp(document)
  return document.name:lower():find("%.gpl$") ~= nil
end

local function spell(document, color)
  return isGimp(document) and ("%d %d %d"):format(color:byte(1, 3)) or palette.hex(color)
end

---Sets a colour, or adds one at the end. A cart with no palette file gets one.
---@param document TextDocument
---@param colors string the palette as it is
---@param index integer
---@param color string
function palette.set(document, colors, index, color)
  if palette.color(colors, index) == color then return end
  if not document:bytes() then
    if document.removed then document:load("") end
    document:replaceAll(palette.asHexFile(colors))
  end
  local seen = 0
  for number, line in ipairs(document.content.lines) do
    local from, to = line:match(isGimp(document) and TRIPLE or HEX)
    if from and seen == index then
      document:replaceIn(number, from - 1, to - 1, spell(document, color))
      return
    end
    if from then seen = seen + 1 end
  end
  document:append(spell(document, color))
end

---Writes the file anew.
---@param document TextDocument
---@param colors string
function palette.replace(document, colors)
  local lines = colors:gsub("...", function(color)
    return spell(document, color) .. "\n"
  end)
  document:create((isGimp(document) and "GIMP Palette\n" or "") .. lines)
end

return palette
