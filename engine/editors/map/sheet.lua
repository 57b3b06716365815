-- A tileset's tiles side by side, on which the brush's block is chosen.

local Rect = require "ui.rect"
local Scroller = require "ui.scroller"
local brush = require "map.brush"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local MOST_ZOOM, LARGE_TILE = 4, 24

---@class TileSheetOptions
---@field hint string
---@field choose fun(block: Rect)? in place of taking it as the brush
---@field chosen fun()? once the button is let go
---@field mark fun(id: integer, place: Rect)? draws over a tile

local sheet = {}

local scroller = Scroller.new()

local function cellSize(tileset, room)
  local width, height = tileset.tileWidth, tileset.tileHeight
  local zoom = room.w / (brush.across(tileset) * width)
  local least = math.min(LARGE_TILE / math.max(width, height), 1)
  zoom = zoom >= 1 and math.min(math.floor(zoom), MOST_ZOOM) or math.max(zoom, least)
  return math.max(math.floor(width * zoom), 1), math.max(math.floor(height * zoom), 1)
end

local function drawTiles(tileset, cells, corner, mark)
  for row = cells.y, cells.y + cells.h - 1 do
    for col = cells.x, cells.x + cells.w - 1 do
      local id, w, h = row * brush.across(tileset) + col, corner.w, corner.h
      local x, y = corner.x + col * w, corner.y + row * h
      local own = not tileset.across and maps.tile(tileset.first + id)
      if own then
        local zoom = math.min(w / own.w, h / own.h, MOST_ZOOM)
        w, h = own.w * zoom, own.h * zoom
      end
      if id < tileset.count then maps.drawTile(tileset.first + id, x, y, w, h) end
      if mark then mark(id, Rect.new(x, y, corner.w, corner.h)) end
    end
  end
end

local function areaOf(tileset, cellAt, options)
  local col, row = cellAt(pointer.x, pointer.y)
  local tile = tileset.first + row * brush.across(tileset) + col
  local area = { hint = ("Tile %d. %s"):format(tile, options.hint) }
  function area.press(event)
    local fromX, fromY = cellAt(event.x, event.y)
    if options.choose then return options.choose(Rect.new(fromX, fromY, 1, 1)) end
    local function move(x, y)
      brush.take(tileset, Rect.spanning(fromX, fromY, cellAt(x, y)))
    end
    move(event.x, event.y)
    return { move = move, finish = options.chosen }
  end
  return area
end

---@param room Rect
---@param tileset Tileset
---@param options TileSheetOptions
function sheet.draw(room, tileset, options)
  local across, block = brush.across(tileset), brush.block
  local all = Rect.new(0, 0, across, -(-tileset.count // across))
  local w, h = cellSize(tileset, Scroller.viewOf(room))
  local chosen, step =
    Rect.new(block.x * w, block.y * h, block.w * w, block.h * h), Rect.new(0, 0, w, h)
  local place, seen = scroller:draw(room, Rect.new(0, 0, all.w * w, all.h * h), chosen, step)
  local corner = step:moved(place.x, place.y)
  local function cellAt(x, y)
    return all:clamp((x - corner.x) // w, (y - corner.y) // h)
  end

  pointer.area(seen, areaOf(tileset, cellAt, options))
  widgets.within(seen, function()
    local left, top = cellAt(seen.x, seen.y)
    local cells = Rect.spanning(left, top, cellAt(seen.x + seen.w - 1, seen.y + seen.h - 1))
    drawTiles(tileset, cells, corner, options.mark)
  end)
  if not brush.fromSheet then return end
  widgets.within(seen:inset(-2), function()
    widgets.marker(chosen:moved(place.x, place.y), theme.BRIGHT)
  end)
end

return sheet
