-- The ooze. ooze.png has a straight stretch for each player, which is bent to fit each way through:
-- every pixel of a cell knows how far along the pipe it lies, and how far across. So one routine
-- gives all 16 fill animations, and an elbow takes exactly as long as a straight.
--
-- Full pipes that look alike share a picture. Only the tip is drawn pixel by pixel.

local art = require "view.art"
local colors = require "view.colors"
local layout = require "layout"
local pieces = require "rules.pieces"

local ooze = {}

local CELL = layout.CELL
local HALF = CELL / 2
local BREADTH = 8 -- of one stretch, with the glow on each side
local BORE = 2 -- from the middle of a pipe to its wall
local TIP_CURVE = 0.5 -- how far the edges lag behind the middle, by distance squared
local TIP_WOBBLE = 0.35
local FOAM_DEPTH = 1.1
local BEAD_FRAMES = 72
local TRANSPARENT = art.TRANSPARENT
local BLANK = string.char(TRANSPARENT):rep(CELL * CELL)

local texture = image("ooze")
-- [player][from][to] = { row, places, along, across, pictures, since }, made as needed. `row` is the
-- middle of that player's stretch in ooze.png. The next three are lists with an item for each pixel
-- of the stream, whose place in the cell counts from 0 in reading order.
local ways = { {}, {} }

-- For a point measured from the cell's middle: pixels along the pipe, and from its centre line.
local function bend(from, to, x, y)
  local inX, inY, outX, outY = pieces.DX[from], pieces.DY[from], pieces.DX[to], pieces.DY[to]
  if to == pieces.OPPOSITE[from] then return x * outX + y * outY + HALF, x * outY - y * outX end
  local toEntry, toExit = HALF - (x * inX + y * inY), HALF - (x * outX + y * outY)
  local turn = inX * outY - inY * outX
  local radius = math.sqrt(toEntry * toEntry + toExit * toExit)
  return math.atan(toEntry, toExit) / (math.pi / 2) * CELL, (HALF - radius) * turn
end

local function newWay(from, to, player)
  local way = { row = (player - 0.5) * BREADTH, places = {}, along = {}, across = {} }
  for place = 0, CELL * CELL - 1 do
    local along, across = bend(from, to, place % CELL + 0.5 - HALF, place // CELL + 0.5 - HALF)
    if math.abs(across) < BREADTH / 2 then
      local nth = #way.places + 1
      way.places[nth], way.along[nth], way.across[nth] = place, along, across
    end
  end
  way.pictures, way.since = {}, frame()
  return way
end

local function wayThrough(from, to, player)
  local known = ways[player]
  known[from] = known[from] or {}
  known[from][to] = known[from][to] or newWay(from, to, player)
  return known[from][to]
end

-- A full pipe's colours, row by row.
local function paint(way, shift)
  local picture, length, row = { BLANK:byte(1, -1) }, texture:size(), way.row
  local along, across = way.along, way.across
  for nth, place in ipairs(way.places) do
    picture[place + 1] = texture:get((along[nth] + shift) % length, row + across[nth])
      or TRANSPARENT
  end
  return string.char(table.unpack(picture))
end

local function drawFull(way, x, y, shift)
  if frame() - way.since >= art.PICTURE_LIFE then
    way.pictures, way.since = {}, frame()
  end
  way.pictures[shift] = way.pictures[shift] or paint(way, shift)
  setPixels(x, y, CELL, CELL, way.pictures[shift])
end

local function drawTip(way, x, y, shift, reach)
  local sway, length, row = math.sin(frame() / 9) * TIP_WOBBLE, texture:size(), way.row
  local alongs, acrosses = way.along, way.across
  for nth, place in ipairs(way.places) do
    local along, across = alongs[nth], acrosses[nth]
    local isWall = across <= -BORE or across >= BORE
    local aside = not isWall and across or across < 0 and -BORE or BORE
    local depth = reach - along - aside * (aside * TIP_CURVE + sway)
    if depth > 0 then
      local color = depth < FOAM_DEPTH and not isWall and colors.OOZE_FOAM
        or texture:get((along + shift) % length, row + across)
      setPixel(x + place % CELL, y + place // CELL, color or TRANSPARENT)
    end
  end
end

---Draws the ooze in one cell.
---@param from Side
---@param to Side
---@param x integer
---@param y integer
---@param shift integer how far along the stream the cell begins, in pixels
---@param filled number how far the tip is past the cell's start, in cells
---@param player integer
function ooze.stream(from, to, x, y, shift, filled, player)
  local way = wayThrough(from, to, player)
  if filled < 1.5 then
    drawTip(way, x, y, shift, filled * CELL)
  else
    drawFull(way, x, y, shift % texture:size())
  end
end

---A bead that runs through a dry pipe, to show that it is joined up and which way the ooze will go.
---The first player's is a dot, and the second's a ring.
---@param from Side
---@param to Side
---@param x integer
---@param y integer
---@param player integer
function ooze.bead(from, to, x, y, player)
  local along = frame() % BEAD_FRAMES / BEAD_FRAMES
  local entry, exit = HALF * (1 - along) * (1 - along), HALF * along * along
  local left = math.round(x + HALF + pieces.DX[from] * entry + pieces.DX[to] * exit)
  local top = math.round(y + HALF + pieces.DY[from] * entry + pieces.DY[to] * exit)
  if player == 1 then return rectFill(left - 1, top - 1, 2, 2, colors.OOZE) end
  rectStroke(left - 2, top - 2, 4, 4, colors.OOZE, 1)
end

---A square vessel, filled from the bottom, with waves and bubbles.
---@param x integer
---@param y integer
---@param size integer
---@param filled number from 0 to 1
function ooze.tank(x, y, size, filled)
  local now = frame()
  rectFill(x, y, size, size, colors.NIGHT)
  for column = 0, size - 1 do
    local wave = math.sin(now / 8 + column * 0.8) * 0.6
    local depth = math.clamp(math.round(filled * (size + 1) + wave), 0, size)
    rectFill(x + column, y + size - depth, 1, depth, colors.OOZE_LIGHT)
    rectFill(x + column, y + size - depth // 2, 1, depth // 2, colors.OOZE)
    if depth > 0 and depth < size then setPixel(x + column, y + size - depth, colors.OOZE_FOAM) end
    local bubble = (now // 6 + column * 5) % (size + 4)
    if column % 3 == 1 and bubble < depth then
      setPixel(x + column, y + size - 1 - bubble, colors.OOZE_FOAM)
    end
  end
end

-- Each lobe of a puddle: its offset and radius, as shares of the puddle's size.
local LOBES = {
  { 0, 0, 0.75 },
  { 0.7, 0.25, 0.5 },
  { -0.6, 0.4, 0.45 },
  { 0.1, -0.65, 0.4 },
  { -0.65, -0.4, 0.3 },
  { 0.25, 0.85, 0.3 },
  { 1.2, -0.6, 0.12 },
}
-- Painted in order, each inside the last: the colour, pixels of inset, and a nudge to the light.
local COATS = {
  { colors.OOZE_GLOW, -1, 0 },
  { colors.OOZE_DARK, 0, 0 },
  { colors.OOZE, 1, -0.5 },
  { colors.OOZE_LIGHT, 3.5, -1.5 },
}

---@param x number
---@param y number
---@param size number
function ooze.puddle(x, y, size)
  local radii = {}
  for i, lobe in ipairs(LOBES) do
    radii[i] = lobe[3] * size + math.sin(frame() / 20 + i * 2) * 0.4
  end
  for _, coat in ipairs(COATS) do
    for i, lobe in ipairs(LOBES) do
      local radius = radii[i] - coat[2]
      circFill(x + lobe[1] * size + coat[3], y + lobe[2] * size + coat[3], radius, coat[1])
    end
  end
  for i, lobe in ipairs(LOBES) do
    local swell = (frame() + i * 23) % 70 / 70 * lobe[3] * size * 0.4
    circStroke(x + lobe[1] * size, y + lobe[2] * size, swell - 0.5, colors.OOZE_FOAM)
  end
end

return ooze
