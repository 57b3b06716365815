-- Terrain with automatic edges, kept in a tileset as Tiled's Wang sets. Such a set marks the edges
-- and corners of some tiles with colours, and each colour is a terrain. wang.c chooses the tiles.

local Rect = require "ui.rect"
local tilesets = require "map.tilesets"
local xml = require "documents.xml"

local PLACES = { corner = 0xaa, edge = 0x55, mixed = 0xff } -- a bit each, clockwise from the top
local COLORS = { "#ff0000", "#00ff00", "#0000ff", "#ff7700", "#00e9ff", "#ff00d8" } -- for Tiled
local UNMARKED, USUAL_WEIGHT, MAX_COLORS = "0,0,0,0,0,0,0,0", 1000, 254

---@class Terrain
---@field name string
---@field tileset Tileset
---@field set integer which of the tileset's Wang sets it is in
---@field color integer
---@field marks table<integer, integer[]> the set's colours at the eight places of a tile, by its id
---@field places integer
---@field joins boolean see wang.h
---@field flips integer
---@field lone integer?
---@field tiles string? as wang.h has them, once it is needed

local terrain = { PAINTED = newRaster(1, 1, 0x7fffffff) }

local known = setmetatable({}, { __mode = "k" }) ---@type table<Tileset, Terrain[]>

local function setsOf(element)
  return xml.all(xml.find(element, "wangsets"), "wangset")
end

local function marksOf(set)
  local marks = {}
  for _, tile in ipairs(xml.all(set, "wangtile")) do
    local colors = {}
    for color in (tile.attributes.wangid or ""):gmatch("%d%d?%d?") do
      colors[#colors + 1] = math.min(tonumber(color) or 0, MAX_COLORS + 1)
    end
    local id = math.tointeger(xml.number(tile, "tileid"))
    if id and #colors == 8 then marks[id] = colors end
  end
  return marks
end

-- In a set that is drawn for joining up, a corner never has a colour that its edges lack.
local function joinsUp(marks, color)
  for _, colors in pairs(marks) do
    for corner = 2, 8, 2 do
      local between = colors[corner - 1] == color and colors[corner % 8 + 1] == color
      if colors[corner] == color and not between then return false end
    end
  end
  return true
end

-- A bit for each of the eight ways to flip a tile that the tileset allows.
local function flipsOf(element)
  local allowed = (xml.find(element, "transformations") or {}).attributes or {}
  local across, down = allowed.hflip == "1", allowed.vflip == "1"
  if allowed.rotate == "1" then return (across or down) and 0xff or 0x69 end
  return across and down and 0xf or across and 0x3 or down and 0x5 or 0x1
end

---@param tileset Tileset
---@return Terrain[]
function terrain.all(tileset)
  if known[tileset] then return known[tileset] end
  local list, element = {}, tilesets.element(tileset)
  for index, set in ipairs(setsOf(element)) do
    local marks, kind, colors = marksOf(set), set.attributes.type, xml.all(set, "wangcolor")
    for color = 1, math.min(#colors, MAX_COLORS) do
      local name, tile = colors[color].attributes.name or "", xml.number(colors[color], "tile", -1)
      list[#list + 1] = {
        name = name ~= "" and name or set.attributes.name or "",
        tileset = tileset,
        set = index,
        color = color,
        marks = marks,
        places = PLACES[kind] or PLACES.mixed,
        joins = kind == "edge" or kind ~= "corner" and joinsUp(marks, color),
        flips = flipsOf(element),
        lone = tile >= 0 and tile < tileset.count and not marks[tile] and tileset.first + tile
          or nil,
      }
    end
  end
  known[tileset] = list
  return list
end

---@param which Terrain
---@param id integer? of a tile; any, if there is none
---@return boolean
function terrain.hasTile(which, id)
  for each, colors in pairs(which.marks) do
    for _, color in ipairs((id or each) == each and colors or {}) do
      if color == which.color then return true end
    end
  end
  return false
end

local function packTiles(which)
  local tileset, tiles = which.tileset, {}
  local chances = tilesets.probabilities(tileset)
  for id = 0, tileset.count - 1 do
    local number, colors = tileset.first + id, which.marks[id]
    if colors then
      local weight = math.ceil(math.clamp(chances[number] or 1, 0, 1000) * USUAL_WEIGHT)
      tiles[#tiles + 1] = ("i4i4BBBBBBBB"):pack(number, weight, table.unpack(colors))
    end
  end
  return table.concat(tiles)
end

---Gives tiles to the cells in a rectangle that have been painted with PAINTED.
---@param which Terrain
---@param layer CellsDocument
---@param rect Rect
---@param reach Rect
---@param erases boolean
function terrain.settle(which, layer, rect, reach, erases)
  which.tiles = which.tiles or packTiles(which)
  local brush = { erases = erases }
  for _, field in ipairs { "flips", "places", "joins", "color", "lone" } do
    brush[field] = which[field]
  end
  local content, seed = layer.content, math.random(0, 0x7fffffff)
  local x, y, w, h = rect:unpack()
  x, y, w, h =
    maps.settle(content.cells, content.sealed, which.tiles, brush, seed, x, y, w, h, reach:unpack())
  layer:touch(Rect.new(x, y, w, h))
end

local function writeMarks(edit, set, id, colors)
  local text, tile = table.concat(colors, ","), xml.find(set, "wangtile", "tileid", tostring(id))
  if text == UNMARKED then return tile and edit:remove(tile) end
  edit:set(tile or edit:add(set, "wangtile", { "tileid", id }), "wangid", text)
end

local function addColor(edit, set, name, tile)
  local color = COLORS[#xml.all(set, "wangcolor") % #COLORS + 1]
  local attributes = { "name", name, "color", color, "tile", tile, "probability", 1 }
  edit:add(set, "wangcolor", attributes, xml.find(set, "wangtile"))
end

---Whether a block of that size is one of the layouts that make a terrain.
---@param block Rect
---@return boolean
function terrain.fits(block)
  return block.w == block.h and (block.w == 3 or block.w == 4) or block.w == 5 and block.h == 3
end

-- Each layout starts with a square of 3 x 3. That of 4 x 4 adds a column and a row that are one tile
-- thick, and a lone tile. That of 5 x 3 adds the four inner corners, around a hole.
local function marksAt(block, x, y)
  if block.w == 5 and x > 2 then
    local colors = { 1, 1, 1, 1, 1, 1, 1, 1 }
    if y < 2 then colors[({ 4, 6, 2, 8 })[x - 2 + 2 * y]] = 0 end
    return y < 2 and colors or nil
  end
  local edges, colors = { y == 1 or y == 2, x < 2, y < 2, x == 1 or x == 2 }, {}
  for side = 1, 4 do
    local corner = block.w == 5 and edges[side] and edges[side % 4 + 1]
    colors[2 * side - 1], colors[2 * side] = edges[side] and 1 or 0, corner and 1 or 0
  end
  return colors
end

---Makes a Wang set with one terrain.
---@param tileset Tileset
---@param name string
---@param from Rect|"corner"|"edge"|"mixed" a block of its tiles that `fits`, or a kind to mark by hand
function terrain.create(tileset, name, from)
  local block = type(from) == "table" and from or Rect.new(0, 0, 0, 0)
  local kind = type(from) == "string" and from or block.w == 5 and "mixed" or "edge"
  local function idAt(x, y)
    return (block.y + y) * (tileset.across or 0) + block.x + x
  end
  tilesets.change(tileset, function(edit, element)
    local sets = xml.find(element, "wangsets") or edit:add(element, "wangsets")
    local set = edit:add(sets, "wangset", { "name", name, "type", kind, "tile", -1 })
    addColor(edit, set, name, block.w == 4 and idAt(3, 3) or block == from and idAt(1, 1) or -1)
    for i = 0, block.w * block.h - 1 do
      local colors = marksAt(block, i % block.w, i // block.w)
      if colors then writeMarks(edit, set, idAt(i % block.w, i // block.w), colors) end
    end
  end)
end

local function change(which, action)
  tilesets.change(which.tileset, function(edit, element)
    local set = setsOf(element)[which.set]
    action(edit, set, xml.all(set, "wangcolor"))
  end)
end

---Adds a terrain that can border on this one.
---@param which Terrain
---@param name string
function terrain.addBeside(which, name)
  change(which, function(edit, set)
    addColor(edit, set, name, -1)
  end)
end

---@param which Terrain
---@param name string
function terrain.rename(which, name)
  change(which, function(edit, set, colors)
    edit:set(colors[which.color], "name", name)
    if #colors == 1 then edit:set(set, "name", name) end
  end)
end

---@param which Terrain
function terrain.remove(which)
  change(which, function(edit, set, colors)
    if #colors == 1 then
      local sets = set.parent
      edit:remove(set)
      return #sets.children == 0 and edit:remove(sets)
    end
    edit:remove(colors[which.color])
    for id, old in pairs(which.marks) do
      local new = {}
      for place, color in ipairs(old) do
        new[place] = color == which.color and 0 or color > which.color and color - 1 or color
      end
      writeMarks(edit, set, id, new)
    end
  end)
end

---Marks a place of a tile as this terrain, or takes the mark away.
---@param which Terrain
---@param id integer
---@param place integer from 1, clockwise from the top
function terrain.toggle(which, id, place)
  local colors = table.move(which.marks[id] or { 0, 0, 0, 0, 0, 0, 0, 0 }, 1, 8, 1, {})
  colors[place] = colors[place] == which.color and 0 or which.color
  change(which, function(edit, set)
    writeMarks(edit, set, id, colors)
  end)
end

return terrain
