-- The furniture. The wall, a plank and the ornaments are painted once and then stamped.

local layout = require "layout"

local WIDTH, HEIGHT = layout.WIDTH, layout.HEIGHT
local PLANK_HEIGHT, ORNAMENTS_WIDTH, ORNAMENTS_HEIGHT = 15, 84, 42

local room = {}

local function wall()
  clear(1)
  for y = 2, HEIGHT, 16 do
    for x = y % 32 == 2 and 4 or 12, WIDTH, 16 do
      setPixel(x, y - 1, 2)
      line(x - 1, y, x + 1, y, 2)
      setPixel(x, y + 1, 2)
    end
  end
end

local function plank(left, y, width)
  for row, level in ipairs { 1, 1, 1, 0.75, 0.5, 0.5, 0.25, 0.125 } do
    dither(level)
    rectFill(left, y + 6 + row, width, 1, 0)
  end
  dither()
  rectFill(left, y, width, 7, 13)
  rectFill(left, y, width, 2, 14)
  rectFill(left, y + 6, width, 1, 12)
  for x = left, left + width - 30, 23 do
    local from = x + math.random(0, 9)
    rectFill(from, y + math.random(3, 4), math.random(5, 14), 1, 12)
    rectFill(from + 8, y, math.random(4, 12), 1, 15)
  end
end

---Draws the television round its screen. The ornaments stand on it if they have the headroom.
---@param screen Area
---@param ornaments Image
function room.television(screen, ornaments)
  local set = { x = screen.x - 8, y = screen.y - 6, w = screen.w + 16, h = screen.h + 21 }
  local height = set.h - 2
  if set.y >= ORNAMENTS_HEIGHT - 2 then
    drawImage(ornaments, set.x + set.w - ORNAMENTS_WIDTH - 4, set.y - ORNAMENTS_HEIGHT)
  end
  rectFill(set.x + 4, set.y + 4, set.w, height - 2, 0, 6)
  rectFill(set.x, set.y, set.w, height, 4, 6)
  rectFill(set.x, set.y, set.w - 1, height - 2, 7, 6)
  rectFill(set.x + 1, set.y + 1, set.w - 2, height - 3, 6, 6)
  rectFill(screen.x - 3, screen.y - 3, screen.w + 6, screen.h + 6, 5, 3)
  rectFill(screen.x - 2, screen.y - 2, screen.w + 4, screen.h + 4, 0, 2)

  local y = screen.y + screen.h + 4
  text("C A I R N", screen.x + screen.w / 2, y, 3, { align = "center" })
  for x = screen.x + 2, screen.x + 24, 3 do
    rectFill(x, y + 1, 1, 5, 4)
  end
  for i, color in ipairs { 10, 18, 22, 26 } do
    rectFill(screen.x + screen.w - 28 + i * 5, y + 2, 4, 3, color)
  end
end

local function stone(x, y, w, h, dark, middle, light)
  ovalFill(x - 1, y - 1, w + 2, h + 2, 0)
  ovalFill(x, y, w, h, dark)
  ovalFill(x, y, w - 2, h - 2, middle)
  ovalFill(x + w / 5, y + 1, w / 2.5, h / 3, light)
end

local function cairn(x, floor)
  stone(x - 18, floor - 12, 36, 13, 3, 4, 5)
  stone(x - 13, floor - 21, 28, 11, 4, 5, 6)
  stone(x - 11, floor - 29, 20, 9, 5, 6, 7)
  stone(x - 5, floor - 36, 12, 8, 17, 18, 19)
end

local function plant(x, floor)
  local top = floor - 13
  for i, leaf in ipairs { { -11, -13 }, { 10, -15 }, { -6, -23 }, { 5, -26 }, { -1, -17 } } do
    local tipX, tipY = x + leaf[1], top + leaf[2]
    local midX, midY = x + leaf[1] * 0.55, top + leaf[2] * 0.6
    polyFill({ x, top, midX - 3, midY, tipX, tipY, midX + 3, midY }, i % 2 == 0 and 21 or 22)
    line(x, top, midX, midY, i % 2 == 0 and 20 or 21)
  end
  polyFill({ x - 7, top, x + 7, top, x + 5, floor - 1, x - 5, floor - 1 }, 16)
  polyFill({ x + 4, top, x + 7, top, x + 5, floor - 1, x + 3, floor - 1 }, 9)
  rectFill(x - 8, top - 1, 17, 4, 17)
  rectFill(x - 7, top + 3, 15, 1, 9)
end

---@class Furniture
---@field wall Image
---@field plank Image
---@field ornaments Image

---@return Furniture
function room.paint()
  local furniture = {
    wall = newImage(WIDTH, HEIGHT),
    plank = newImage(layout.CASE.w, PLANK_HEIGHT),
    ornaments = newImage(ORNAMENTS_WIDTH, ORNAMENTS_HEIGHT),
  }
  drawTo(furniture.wall)
  wall()
  drawTo(furniture.ornaments)
  cairn(22, ORNAMENTS_HEIGHT)
  plant(64, ORNAMENTS_HEIGHT)
  drawTo(furniture.plank)
  plank(0, 0, layout.CASE.w)
  drawTo()
  return furniture
end

return room
