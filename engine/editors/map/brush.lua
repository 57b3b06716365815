-- Painting tiles: the brush, and the canvas on which the shared tools paint with it. The brush is a
-- block of tiles, which is stamped as it is or scattered at random, or else a terrain.

local Canvas = require "paint.canvas"
local Rect = require "ui.rect"
local scene = require "map.scene"
local stage = require "map.stage"
local terrain = require "map.terrain"
local tilesets = require "map.tilesets"

local PATTERN_SIDE = 251 -- after which a random fill repeats
local MOST_CHOICES, LIKELIEST = 1024, 20

---@class Brush
---@field cells Raster
---@field block Rect the part of the tileset that is chosen, in tiles
---@field first integer that tileset's first tile
---@field fromSheet boolean whether the cells are that block
---@field random boolean
---@field weaves boolean it paints the terrain
---@field terrainIndex integer among the tileset's
local brush = { cells = newRaster(1, 1, 0), block = Rect.new(0, 0, 1, 1), first = 0 }
brush.fromSheet, brush.random, brush.weaves, brush.terrainIndex = true, false, false, 1

local COLLECTION_ACROSS = 4

---@return Tileset?
function brush.tileset()
  return tilesets.holding(brush.first) or scene.last().tilesets[1]
end

---The tiles in a row of its sheet.
---@param tileset Tileset
---@return integer
function brush.across(tileset)
  return tileset.across or COLLECTION_ACROSS
end

---@return Terrain?
function brush.terrain()
  local tileset = brush.tileset()
  local all = tileset and terrain.all(tileset) or {}
  return all[math.min(brush.terrainIndex, #all)]
end

---The tiles of the chosen block, in rows. Any that the tileset lacks is -1.
---@return integer[]
function brush.tiles()
  local tileset, block, list = brush.tileset(), brush.block, {}
  for i = 0, tileset and block.w * block.h - 1 or -1 do
    ---@cast tileset Tileset
    local id = (block.y + i // block.w) * brush.across(tileset) + block.x + i % block.w
    list[i + 1] = id < tileset.count and tileset.first + id or -1
  end
  return list
end

---@param tileset Tileset
---@param block Rect
function brush.take(tileset, block)
  brush.first, brush.block, brush.fromSheet = tileset.first, block, true
  brush.cells = newRaster(block.w, block.h)
  for i, tile in ipairs(brush.tiles()) do
    brush.cells:set((i - 1) % block.w, (i - 1) // block.w, tile)
  end
end

---Takes its block again from another map's tileset, or from one that has changed.
function brush.renew()
  local tileset = brush.tileset()
  if not tileset then return end
  local across = brush.across(tileset)
  local block = brush.block:overlap(Rect.new(0, 0, across, -(-tileset.count // across)))
  brush.take(tileset, block:isEmpty() and Rect.new(0, 0, 1, 1) or block)
end

---Makes it that of the first terrain that a tile is part of, if there is one.
---@param tile integer
function brush.takeTerrainOf(tile)
  local tileset, current = tilesets.holding(tile), brush.terrain()
  if not tileset or current and terrain.hasTile(current, tile - tileset.first) then return end
  for index, each in ipairs(terrain.all(tileset)) do
    if terrain.hasTile(each, tile - tileset.first) then
      brush.terrainIndex = index
      return
    end
  end
end

local function pick(cells)
  local tile, width, height = tilesets.numberOf(cells:get(0, 0)), cells:size()
  local tileset = width * height == 1 and tilesets.holding(tile)
  if tileset then
    local id, across = tile - tileset.first, brush.across(tileset)
    brush.take(tileset, Rect.new(id % across, id // across, 1, 1))
    brush.takeTerrainOf(tile)
  end
  brush.cells, brush.fromSheet = cells, tileset and true or false
end

---@param cells Raster
---@param turn "flipX"|"flipY"|"clockwise"
---@return Raster turned with each of its tiles turned too
function brush.turned(cells, turn)
  return maps.turnTiles(cells:turned(turn), turn)
end

-- Each of the brush's cells, so many times over that it is as likely as its tileset says.
local function scattered()
  local tileset, width, height = brush.tileset(), brush.cells:size()
  local chances, highest = tileset and tilesets.probabilities(tileset) or {}, 0
  local cells, count, weights = brush.cells, math.min(width * height, MOST_CHOICES), {}
  for i = 0, count - 1 do
    weights[i] =
      math.clamp(chances[tilesets.numberOf(cells:get(i % width, i // width))] or 1, 0, 1e6)
    highest = math.max(highest, weights[i])
  end
  local most = math.min(LIKELIEST, 4096 // count)
  local choices, used = newRaster(count * most, 1), 0
  for i = 0, count - 1 do
    local share = highest > 0 and math.ceil(most * weights[i] / highest) or 1
    choices:fill(used, 0, share, 1, cells:copy(i % width, i // width, 1, 1), 0, 0)
    used = used + share
  end
  return maps.scatter(choices:copy(0, 0, used, 1), PATTERN_SIDE, math.random(0, 0x7fffffff))
end

local canvas = Canvas.new { kind = "tiles", picksBlocks = true, pick = pick, turned = brush.turned }
brush.canvas = canvas

function canvas.brush()
  return (brush.random or brush.weaves) and brush.cells:copy(0, 0, 1, 1) or brush.cells
end

-- What a stroke paints with, and the terrain that is then to be given its edges.
local function inkFor(usual)
  local weaving = brush.weaves and brush.terrain()
  if weaving then return terrain.PAINTED, weaving end
  return brush.random and canvas.tool ~= "eraser" and scattered() or usual
end

function canvas:painter(usual, x, y)
  local ink, weaving = inkFor(usual)
  local paint = Canvas.painter(self, ink, x, y)
  if not weaving then return paint end
  return function(rect)
    if rect:overlap(self:reach()):isEmpty() then return end
    paint(rect)
    terrain.settle(weaving, self.document, rect, self:reach(), self.tool == "eraser")
  end
end

function canvas:flood(usual, x, y)
  local ink, weaving = inkFor(usual)
  Canvas.flood(self, ink, x, y)
  local flooded = weaving and self.document.touched
  if weaving and flooded then
    terrain.settle(weaving, self.document, flooded, self:reach(), false)
  end
end

function canvas.cellAt(_, x, y)
  local model, layer = scene.last(), assert(scene.layer())
  local mapX, mapY = stage.toMap(x, y)
  return math.floor((mapX - layer.x) / model.tileWidth),
    math.floor((mapY - layer.y) / model.tileHeight)
end

function canvas.onScreen(_, cells)
  local layer, width, height =
    assert(scene.layer()), scene.last().tileWidth, scene.last().tileHeight
  local x, y = layer.x + cells.x * width, layer.y + cells.y * height
  return stage.place(x, y, cells.w * width, cells.h * height)
end

---Draws cells as a map would, each tile standing on the bottom left corner of its cell.
---@param cells Raster
---@param x number
---@param y number
---@param zoom number
---@param view Rect outside which nothing need be drawn
function brush.drawCells(cells, x, y, zoom, view)
  local across, down = scene.last().tileWidth * zoom, scene.last().tileHeight * zoom
  local width, height = cells:size()
  if width * height > MOST_CHOICES then return end
  for row = 0, math.min(height - 1, math.ceil((view.y + view.h - y) / down)) do
    for col = 0, math.min(width - 1, math.ceil((view.x + view.w - x) / across)) do
      local cell = cells:get(col, row)
      local tile = maps.tile(cell)
      if tile then
        local w, h = tile.w * zoom, tile.h * zoom
        if cell < -1 and cell & 1 << 30 ~= 0 then
          w, h = h, w
        end
        maps.drawTile(cell, x + col * across, y + (row + 1) * down - h, w, h)
      end
    end
  end
end

return brush
