-- Draws the window: the sky, the stonework and the glass in the well.

local art = require "view.art"
local colors = require "view.colors"
local effects = require "view.effects"
local games = require "rules.game"
local layout = require "layout"
local modes = require "rules.modes"
local pieces = require "rules.pieces"
local wells = require "rules.well"

local window = {}

local TOP_ROW = wells.HIDDEN - 3 -- the highest that is on the screen
local BEAM_FRAMES, FLASH_FRAMES, BLAZE_FRAMES = 10, 8, 24
local DULL_EVERY = 2 -- frames for each row to go dull when the game is lost
local GLINT_EVERY = 45
local FLAME_Y, FLAME_EVERY = 165, 7

-- A great clear lets the light in: rays fan out from the little rose in the arch.
local function drawBlaze(fx)
  local place, left = fx.place, 1 - fx.since.blaze / BLAZE_FRAMES
  if left <= 0 then return end
  dither(left * 0.6)
  for ray = -3, 3 do
    local x, top = place.middle + ray * (44 - 14 * left), place.top + place.cell
    triFill(place.middle, top, x - 9, layout.SILL, x + 9, layout.SILL, fx.feat.color - 1)
  end
  dither()
end

---Draw it before the stonework.
---@param game Game
---@param fx Effects
function window.drawSky(game, fx)
  local place = fx.place
  clip(place.x - 3, place.top, place.width + 6, layout.SILL - place.top)
  local sky = colors.SKIES[(game.level - 1) % #colors.SKIES + 1]
  if games.inDanger(game) then sky = colors.DANGER_SKY end
  for shade = 0, colors.SKY_SHADES - 1 do
    colorSwap(colors.SKIES[1] + shade, sky + shade)
  end
  drawImage(image("sky"), place.middle - layout.WHOLE.width // 2, 0)
  colorSwap()
  drawBlaze(fx)
  clip()
end

local function drawBeam(fx)
  local left = 1 - fx.since.drop / BEAM_FRAMES
  if left <= 0 then return end
  local piece, size = fx.dropped.piece, fx.place.cell
  local length = fx.dropped.depth * size * left
  for _, cell in ipairs(piece.shape.cells) do
    local x, y = layout.cell(fx.place, piece.x + cell.x, piece.y + cell.y)
    dither(left * 0.3)
    rectFill(x, y - length, size, length, colors.glass(piece.kind, 0))
    dither(left * 0.55)
    rectFill(x, y - length / 2, size, length / 2, colors.glass(piece.kind, 0))
  end
  dither()
end

local function isFull(game, row)
  for _, full in ipairs(game.fullRows) do
    if full == row then return true end
  end
  return false
end

local function drawRow(game, place, row)
  local isBreaking = isFull(game, row)
  local isDull = game.phase == "lost"
    and not game.mode.deal
    and (wells.HEIGHT - row) * DULL_EVERY < game.age
  local sheetRow = isBreaking and art.FLASH_ROW or isDull and pieces.DULL or nil
  local left, y = layout.cell(place, 1, row)
  local well, size = game.well, place.cell
  for column = 1, wells.WIDTH do
    local value = well:get(column, row)
    if value ~= 0 and not (isBreaking and game.age >= effects.breaksAt(column)) then
      sprite(art.pane(place, value, sheetRow), left + (column - 1) * size, y)
    end
  end
end

-- Now and then the light catches one pane.
local function drawGlint(game, place, height)
  local turn, age = frame() // GLINT_EVERY, frame() % GLINT_EVERY
  local column, row = turn * 7 % wells.WIDTH + 1, wells.HEIGHT - turn * 3 % math.max(height, 1)
  local kind = game.well:get(column, row) // pieces.JOINS
  if game.phase ~= "falling" or age >= 12 or not pieces.NAMES[kind] then return end
  local x, y = layout.cell(place, column, row)
  sprite(age // 4 == 1 and art.GLINT or art.SMALL_GLINT, x - 2, y - 2)
end

local function drawStack(game, fx)
  local height = wells.stackHeight(game.well)
  for row = math.max(wells.HEIGHT + 1 - height, TOP_ROW), wells.HEIGHT do
    drawRow(game, fx.place, row)
  end
  drawGlint(game, fx.place, height)
  if fx.since.lock < FLASH_FRAMES and game.phase == "falling" and fx.sunk < 1 then
    tint(1, 0.8 * (1 - fx.since.lock / FLASH_FRAMES))
    art.piece(fx.place, fx.locked, 0, art.FLASH_ROW)
    tint()
  end
end

local function drawPiece(game, place)
  local piece = game.piece
  colorSwap(colors.WHITE, colors.glass(piece.kind, 1))
  colorSwap(colors.PALE, colors.glass(piece.kind, 0))
  art.piece(place, piece, wells.depth(game.well, piece), art.GHOST_ROW)
  colorSwap()
  art.piece(place, piece)
  -- It whitens as the lock delay runs out.
  dither(game.mode.deal and 0 or 0.5 * game.lock.frames / modes.lockDelay(game.level))
  colorSwap(colors.WHITE, colors.glass(piece.kind, 3))
  art.piece(place, piece, 0, art.FLASH_ROW)
  colorSwap()
  dither()
end

---@param game Game
function window.drawWall(game)
  drawImage(image("wall"), 0, 0)
  if game.phase ~= "lost" then
    local flicker = frame() // FLAME_EVERY
    sprite(art.FLAME + flicker % art.FLAME_FRAMES, layout.LEFT - 4, FLAME_Y)
    sprite(art.FLAME + (flicker * 3 + 1) % art.FLAME_FRAMES, layout.RIGHT - 4, FLAME_Y)
  end
end

---@param game Game
---@param fx Effects
function window.drawGlass(game, fx)
  clip(0, fx.place.top, layout.WIDTH, layout.SILL - fx.place.top)
  drawBeam(fx)
  local x, y = camera()
  camera(x, y - math.floor(fx.dip + fx.sunk))
  drawStack(game, fx)
  camera(x, y)
  if game.piece then drawPiece(game, fx.place) end
  clip()
  fx.shards:draw()
  fx.floaters:draw(colors.INK)
end

return window
