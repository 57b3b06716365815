-- The text of new Tiled maps and tilesets, and the paths by which such files name others.

local xml = require "documents.xml"

local HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
local MAP = [[
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" ]] .. [[
tilewidth="%d" tileheight="%d" infinite="0" nextlayerid="2" nextobjectid="1">
 %s
 <layer id="1" name="%s" width="%d" height="%d">
  <data encoding="csv">%s</data>
 </layer>
</map>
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

---The file that a path in another leads to.
---@param from string
---@param path string
---@return string
function templates.resolve(from, path)
  local parts = {}
  for part in (from:gsub("[^/]*$", "") .. path):gmatch("[^/\\]+") do
    if part == ".." and #parts > 0 then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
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
---@param name string of its one layer
---@param cells Raster
---@return string
function templates.map(tileset, side, name, cells)
  local data, width, height = maps.writeCells(cells, "csv", "", "\n"), cells:size()
  return HEAD .. MAP:format(width, height, side, side, tileset, name, width, height, data)
end

---@param text string a map's
---@param count integer
---@return string text with that many more layers, of no size
function templates.withEmptyLayers(text, count)
  return (text:gsub("</map%s*>%s*$", ("<layer/>"):rep(count) .. "%0"))
end

return templates
