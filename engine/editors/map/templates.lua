-- The text of new Tiled maps and tilesets, and the paths by which such files name others.

local xml = require "documents.xml"

local HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
local MAP = [[
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" ]]
  .. [[tilewidth="%d" tileheight="%d" infinite="0" nextlayerid="%d" nextobjectid="1">
 %s
%s</map>
]]
local LAYER = [[
 <layer id="%d" name="%s" width="%d" height="%d">
  <data encoding="csv">%s</data>
 </layer>
]]
local TILESET = [[
<tileset firstgid="%d" name="%s" tilewidth="%d" tileheight="%d" tilecount="%d" columns="%d">
  <image source="%s" width="%d" height="%d"/>
 </tileset>]]

local templates = { HEAD = HEAD }

---@param from string the name of the file that the path will be in
---@param to string
---@return string
function templates.path(from, to)
  for folder in from:gmatch("[^/]*/") do
    if to:sub(1, #folder) ~= folder then break end
    from, to = from:sub(#folder + 1), to:sub(#folder + 1)
  end
  return ("../"):rep(select(2, from:gsub("/", ""))) .. to
end

---The element by which a map has a tileset of its own, cut from a picture.
---@param map string its name
---@param first integer the number of its first tile
---@param picture ImageDocument
---@param width integer of a tile
---@param height integer
---@return string
function templates.tileset(map, first, picture, width, height)
  local size, name = picture:bounds(), xml.escape(picture.name:match("([^/]*)%.%a+$"))
  local across, path = size.w // width, xml.escape(templates.path(map, picture.name))
  local count = across * (size.h // height)
  return TILESET:format(first + 1, name, width, height, count, across, path, size.w, size.h)
end

---The element by which a map uses a tileset's file.
---@param map string
---@param first integer
---@param file string
---@return string
function templates.reference(map, first, file)
  local path = xml.escape(templates.path(map, file))
  return ('<tileset firstgid="%d" source="%s"/>'):format(first + 1, path)
end

---@param tileset string its element
---@param side integer of a tile
---@param names string[] of its layers
---@param cells Raster what each of those holds
---@return string
function templates.map(tileset, side, names, cells)
  local layers, width, height = {}, cells:size()
  for id, name in ipairs(names) do
    local data = maps.writeCells(cells, "csv", "", "\n")
    layers[id] = LAYER:format(id, xml.escape(name), width, height, data)
  end
  return HEAD .. MAP:format(width, height, side, side, #names + 1, tileset, table.concat(layers))
end

return templates
