-- Things can be told apart without colour, and words fit their places.

local art = require "view.art"
local colors = require "view.colors"
local layout = require "layout"
local levels = require "rules.levels"
local ooze = require "view.ooze"
local pieces = require "rules.pieces"

local CLEARLY = 48 -- levels of grey, in 255
local ENOUGH = 4 -- pixels that differ by that much

local function greys(drawIt)
  resetDraw()
  clear(colors.NIGHT)
  drawIt()
  local list = {}
  for pixel = 0, layout.CELL * layout.CELL - 1 do
    local r, g, b = paletteColor(getPixel(pixel % layout.CELL, pixel // layout.CELL))
    list[pixel + 1] = 0.3 * r + 0.59 * g + 0.11 * b
  end
  return list
end

local function expectAllUnlike(count, drawNth)
  local pictures = {}
  for nth = 1, count do
    pictures[nth] = greys(function()
      drawNth(nth)
    end)
    for other = 1, nth - 1 do
      local unlike = 0
      for pixel, grey in ipairs(pictures[nth]) do
        if math.abs(grey - pictures[other][pixel]) >= CLEARLY then unlike = unlike + 1 end
      end
      expect(unlike >= ENOUGH, true, ("%d and %d"):format(other, nth))
    end
  end
end

test("every piece differs from every other in grey", function()
  expectAllUnlike(#pieces.ALL, function(piece)
    art.piece(piece, 0, 0)
  end)
end)

test("so do the medals", function()
  expectAllUnlike(#art.MEDALS, function(medal)
    art.icon(art.MEDALS[medal], 0, 0)
  end)
end)

test("so do the two oozes, and the beads that mark whose a dry pipe is", function()
  step(36)
  expectAllUnlike(5, function(nth)
    local player = nth % 2 + 1
    art.dye(player)
    if nth <= 2 then ooze.stream("left", "right", 0, 0, 0, 2, player) end
    if nth > 3 then ooze.bead("left", "right", 0, 0, player) end
  end)
end)

test("every tip fits in two lines", function()
  for course, count in pairs(levels.COUNT) do
    for number = 1, count do
      local tip = levels[course](number).tip
      expect(#textWrap(tip, layout.WIDTH - 4) <= 2, true, tip)
    end
  end
end)
