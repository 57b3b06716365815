-- Shows where blasts will kill. Rings that overlap merge into one shape with one outline, and a
-- bomb's ring fills from the middle as its fuse runs out.

local art = require "view.art"
local bombs = require "rules.bombs"
local physics = require "rules.physics"

local WIDTH = physics.WIDTH
local SHOWN_FOR, FILLS_FOR = 170, 90 -- the last frames of a fuse
local STRIPES, CHECKS = 0x1248, 0xa5a5 -- fixed to the screen, so that overlapping fills match
local HOLLOW = art.SAND -- stands for the inside of a shape, and is not drawn

local rings = {}

local outlines = newImage(WIDTH, WIDTH)

local function disc(bomb, radius, color)
  circFill(bomb.x, bomb.y, radius, color)
  if math.abs(bomb.x - WIDTH / 2) > WIDTH / 4 then
    circFill(art.twin(bomb.x), bomb.y, radius, color)
  end
end

local function discs(list, grow, color)
  for _, bomb in ipairs(list) do
    disc(bomb, bombs.killRadius(bomb) + grow, color)
  end
end

-- Every disc is drawn, and then every disc's inside is rubbed out: only the outer edge is left.
local function drawOutline(list)
  drawTo(outlines)
  clear(255)
  discs(list, 1, art.SKY)
  discs(list, 0, art.YELLOW)
  discs(list, -1, HOLLOW)
  drawTo()
  local x, y = camera()
  colorSwap(HOLLOW, 255)
  drawImage(outlines, 0, 0)
  colorSwap()
  camera(x, y)
end

---Draws the rings of the bombs that are about to blow, under the camera.
---@param game Game
---@param always? boolean for the whole of each fuse, as a lesson
function rings.draw(game, always)
  local shown = {}
  for _, bomb in ipairs(game.bombs) do
    if bomb.lit and (always or bomb.left < SHOWN_FOR) then shown[#shown + 1] = bomb end
  end
  if #shown == 0 then return end
  for _, bomb in ipairs(shown) do
    local radius = bombs.killRadius(bomb)
    if bomb.left < SHOWN_FOR then
      ditherPattern(STRIPES)
      disc(bomb, radius, art.RED)
    end
    if bomb.left < FILLS_FOR then
      ditherPattern(CHECKS)
      disc(bomb, radius * (1 - bomb.left / FILLS_FOR), art.RED)
    end
  end
  dither()
  drawOutline(shown)
end

return rings
