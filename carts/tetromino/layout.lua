-- Where things are on the screen. It matches wall.png and pair.png.

local wells = require "rules.well"

---@class Box
---@field x number
---@field y number
---@field width number
---@field height number

---@class Place: Box where one well is, and what belongs to it
---@field cell integer pixels a side
---@field middle number
---@field top number the highest pixel of its window
---@field hold Box a tap here holds the piece
---@field next Box and here gives it a half turn
---@field previewY number the middle of the held piece, and of the next
---@field previewStep number
---@field previews integer
---@field meterX number where the waiting stone shows
---@field target { x: number, y: number } where its attacks fly to

local layout = {}

layout.WIDTH, layout.HEIGHT, layout.MIDDLE = 128, 208, 64
layout.SILL = 192
layout.LEFT, layout.RIGHT = 11, 117 -- the middles of the two piers
layout.PAUSE = { x = layout.MIDDLE - 8, y = layout.SILL, width = 16, height = 16 }
layout.CARD = { x = 16, y = 38, width = 96, height = 152 }
layout.LESSON_CARD = { x = 24, y = 38, width = 80, height = 72 } -- it leaves the stone in view
layout.RIVAL = { x = 1, faceY = 62, wellY = 84, cell = 2 } -- on the left pier

---@type Place
layout.WHOLE = {
  x = 24,
  y = 32,
  width = 80,
  height = 160,
  cell = 8,
  middle = layout.MIDDLE,
  top = 0,
  hold = { x = 0, y = 0, width = 23, height = layout.SILL },
  next = { x = 106, y = 0, width = 22, height = layout.SILL },
  previewY = 49,
  previewStep = 15,
  previews = 5,
  meterX = 20,
  target = { x = layout.LEFT, y = 120 },
}

local function half(x, meterX, targetX)
  return {
    x = x,
    y = 72,
    width = 60,
    height = 120,
    cell = 6,
    middle = x + 30,
    top = 60,
    hold = { x = x + 3, y = 0, width = 22, height = 58 },
    next = { x = x + 35, y = 0, width = 22, height = 58 },
    previewY = 27,
    previewStep = 12,
    previews = 3,
    meterX = meterX,
    target = { x = targetX, y = layout.SILL - 12 },
  }
end

---@type Place[] for two people at one screen
layout.PAIR = { half(1, 62, 65), half(67, 64, 63) }

---The top left pixel of a cell of a well.
---@param place Place
---@param column number
---@param row number
---@return number x, number y
function layout.cell(place, column, row)
  return place.x + (column - 1) * place.cell, place.y + (row - wells.HIDDEN - 1) * place.cell
end

---@param box Box
---@param at { x: number, y: number }
---@return boolean
function layout.contains(box, at)
  return at.x >= box.x and at.x < box.x + box.width and at.y >= box.y and at.y < box.y + box.height
end

return layout
