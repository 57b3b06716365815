-- What a match adds to the screen: the stone that waits, the rival's face and well, and the lamps
-- for rounds won.

local Label = require "cairn.label"
local Players = require "cairn.players"
local art = require "view.art"
local colors = require "view.colors"
local games = require "rules.game"
local layout = require "layout"
local matches = require "rules.match"
local pieces = require "rules.pieces"
local rivals = require "courses.rivals"
local stone = require "rules.stone"
local wells = require "rules.well"

local versus = {}

local RIVAL = layout.RIVAL
local SHOWN = wells.HEIGHT - wells.HIDDEN
local SILL_Y, LAMP_STEP, NAME_WIDTH = 198, 8, 39

---@param play Play
---@param side integer
---@param width number
---@return string
function versus.name(play, side, width)
  if play.rival then return side == 1 and "You" or rivals[play.rival].name end
  return Players.name(side, width)
end

---A column as high as the stone that waits. It is broken while the stone is only on its way, and
---solid once the next piece that clears nothing will let it in.
---@param game Game
---@param place Place
function versus.drawMeter(game, place)
  local cell, y = place.cell, layout.SILL
  local width = cell - 4
  if games.isOver(game) then return end
  for _, slab in ipairs(game.heap.slabs) do
    local isDue = slab.wait == 0
    local color = not isDue and colors.FLAME or frame() % 16 < 4 and colors.WHITE or colors.RED
    for _ = 1, math.min(slab.rows, (y - place.y) // cell) do
      y = y - cell
      rectFill(place.meterX, y, width, cell, colors.INK)
      rectFill(place.meterX, y + 1, width, isDue and cell - 1 or cell // 2, color)
    end
  end
end

local function drawSmallWell(game)
  local well, piece, size = game.well, game.piece, RIVAL.cell
  local left, top = RIVAL.x - size, RIVAL.wellY - (wells.HIDDEN + 1) * size -- of column and row 0
  for row = wells.HEIGHT + 1 - math.min(wells.stackHeight(well), SHOWN), wells.HEIGHT do
    local y = top + row * size
    for column = 1, wells.WIDTH do
      local value = well:get(column, row)
      if value > 0 then
        rectFill(left + column * size, y, size, size, colors.glass(value // pieces.JOINS, 1))
      end
    end
  end
  for _, cell in ipairs(piece and piece.shape.cells or {}) do
    local column, row = piece.x + cell.x, piece.y + cell.y
    if row > wells.HIDDEN then
      rectFill(left + column * size, top + row * size, size, size, colors.glass(piece.kind, 2))
    end
  end
  local height = math.min(stone.waiting(game.heap), SHOWN) * RIVAL.cell
  rectFill(RIVAL.x - 1, RIVAL.wellY + SHOWN * RIVAL.cell - height, 1, height, colors.RED)
end

local function moodOf(game, other)
  if game.phase == "lost" or games.inDanger(game) or game.heap.slabs[1] then return "hurt" end
  return (game.phase == "won" or other.heap.slabs[1]) and "sly" or "calm"
end

local function drawLamps(wins, x, y, way)
  for lamp = 1, matches.WINS do
    sprite(lamp <= wins and art.LIT_LAMP or art.LAMP, x + (lamp - 1) * LAMP_STEP * way, y)
  end
end

local function drawSill(play, left)
  local wins, right = play.match.wins, 3 - left
  Label.left(versus.name(play, left, NAME_WIDTH), 3, SILL_Y, colors.FLAME)
  Label.right(versus.name(play, right, NAME_WIDTH), layout.WIDTH - 2, SILL_Y, colors.PALE)
  drawLamps(wins[left], layout.MIDDLE - 14, SILL_Y - 1, -1)
  drawLamps(wins[right], layout.MIDDLE + 6, SILL_Y - 1, 1)
  sprite(art.PAUSE, layout.MIDDLE - 4, SILL_Y - 1)
end

---@param play Play
---@param side integer whose screen it is
---@param isPaused boolean
function versus.drawRival(play, side, isPaused)
  local own, other = play.games[side], play.games[3 - side]
  local width, height = wells.WIDTH * RIVAL.cell, SHOWN * RIVAL.cell
  local bottom = RIVAL.wellY + height
  rectFill(RIVAL.x - 1, RIVAL.faceY - 1, width + 2, bottom - RIVAL.faceY + 2, colors.INK)
  rectFill(RIVAL.x - 1, bottom + 1, width + 2, 1, colors.DUST)
  art.face(play.rival or art.playerFace(3 - side), moodOf(other, own), RIVAL.x, RIVAL.faceY)
  local sky = games.inDanger(other) and colors.DANGER_SKY or colors.SKIES[1]
  rectFill(RIVAL.x, RIVAL.wellY, width, height, sky + 1)
  if not isPaused then drawSmallWell(other) end
  drawSill(play, side)
end

---@param play Play
function versus.drawPairSigns(play)
  for side, place in ipairs(layout.PAIR) do
    local mood = moodOf(play.games[side], play.games[3 - side])
    art.face(art.playerFace(side), mood, place.hold.x + 1, 37)
  end
  drawSill(play, 1)
end

return versus
