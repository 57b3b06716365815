-- The market around the board. The sun sets as the stall sells out.

local colors = require "view.colors"
local layout = require "layout"

local WIDTH, COUNTER, AWNING = layout.WIDTH, layout.COUNTER, layout.AWNING
local TOWN_Y = 50
local STRIPE = 8
local DUSK = { colors.MAUVE, colors.PINK, colors.AMBER } -- bands that rise from the horizon
local BAND, BLEND = 22, 3 -- pixels: a band; each of the dithered steps above it
local CAT = { width = 24, height = 13, breath = 45 }

local stall = {}

local function drawSky(dusk)
  clear(colors.SKY)
  for i, color in ipairs(DUSK) do
    local y = math.lerp(100, AWNING - 4, dusk) + (i - 1) * BAND
    for step = 1, 4 do
      dither(step / 4)
      rectFill(0, y + step * BLEND, WIDTH, step < 4 and BLEND or COUNTER, color)
    end
  end
  dither()
  circFill(108, math.lerp(32, 66, dusk), 7.5, colors.GOLD_LIGHT)
  for i = 1, 3 do
    local x, y = (frame() * (2 + i) / 60 + i * 57) % (WIDTH + 30) - 28, 18 + i * 10
    rectFill(x, y, 24, 5, colors.WHITE, 2)
    ovalFill(x + 4, y - 4, 11, 8, colors.WHITE)
    ovalFill(x + 12, y - 2, 8, 6, colors.WHITE)
  end
end

-- It lies on the crate, and rides down with it.
local function drawCat(size, fx)
  local x, y = layout.corner(size, 1, fx.topRow)
  y = math.round(y) - CAT.height - 2
  local pose = fx.catAwake > 0 and 2 or frame() // CAT.breath % 2
  drawImage(image("cat"), x + 4, y, { region = { pose * CAT.width, 0, CAT.width, CAT.height } })
end

---What lies behind the board.
---@param round Round
---@param fx Effects
function stall.drawBack(round, fx)
  drawSky(fx.dusk)
  drawImage(image("town"), 0, TOWN_Y)
  for x = -1, WIDTH, WIDTH - 3 do
    rectFill(x, AWNING, 5, COUNTER, colors.WOOD_DARK)
    rectFill(x + 1, AWNING, 3, COUNTER, colors.WOOD)
  end
  drawCat(round.size, fx)
end

local function drawAwning(stripe, shade)
  for x = 0, WIDTH - 1, STRIPE do
    local isPale = x // STRIPE % 2 == 1
    local flap = math.sin(frame() / 25 - x / 18) > 0.6 and -1 or 0
    rectFill(x, AWNING, STRIPE, 11 + flap, shade, 3)
    rectFill(x, AWNING - 4, STRIPE, 14 + flap, isPale and colors.CREAM or stripe, 3)
    rectFill(x, 0, STRIPE, AWNING + 1, isPale and colors.CREAM_DARK or shade)
  end
end

local function drawCounter()
  rectFill(0, COUNTER, WIDTH, layout.HEIGHT - COUNTER, colors.WOOD_DARK)
  rectFill(0, COUNTER, WIDTH, 2, colors.WOOD_LIGHT)
  rectFill(0, COUNTER + 2, WIDTH, 1, colors.WOOD)
  rectFill(0, COUNTER + 3, WIDTH, 1, colors.INK)
  for x = 7, WIDTH, 16 do
    line(x, COUNTER + 4, x, layout.HEIGHT, colors.CRATE_LIGHT)
  end
end

---What lies in front of it.
---@param day integer each has its own awning
function stall.drawFront(day)
  drawAwning(table.unpack(colors.AWNINGS[day]))
  drawCounter()
end

return stall
