-- A map's tilesets as XML, whether they are kept in the map or in .tsx files, and the edits to
-- them. A .tsx file stays a text document, whose whole text each edit replaces.

local Document = require "documents.document"
local encoding = require "documents.encoding"
local files = require "project.files"
local scene = require "map.scene"
local status = require "ui.status"
local templates = require "map.templates"
local xml = require "documents.xml"

local tilesets = {}

local parsed = Document.cached(function(document)
  return xml.parse(document:text())
end)

local function entryOf(tileset)
  local model = scene.last()
  local root = model.edit and model.document.content.root
  return xml.find(root, "tileset", "firstgid", tostring(tileset.first + 1))
end

local function documentOf(tileset)
  return tileset.file and scene.endingOf(tileset.file) == "tsx" and files.open(tileset.file) or nil
end

---@param cell integer
---@return integer number with no flips
function tilesets.numberOf(cell)
  return cell >= -1 and cell or cell & 0xfffffff
end

---@param cell integer
---@return Tileset?
function tilesets.holding(cell)
  local number = tilesets.numberOf(cell)
  for _, tileset in ipairs(scene.last().tilesets) do
    if number >= tileset.first and number < tileset.first + tileset.count then return tileset end
  end
end

---The open files of the map's tilesets, since an undo in the map editor may be of one of those.
---@return Document[]
function tilesets.documents()
  local list = {}
  for _, tileset in ipairs(scene.last().tilesets or {}) do
    list[#list + 1] = tileset.file and files.opened(tileset.file)
  end
  return list
end

---@param tileset Tileset
---@return Element? nil unless it is XML, and the map can be edited
function tilesets.element(tileset)
  if not scene.last().edit then return nil end
  if not tileset.file then return entryOf(tileset) end
  local document = documentOf(tileset)
  return document and (parsed(document))
end

---Makes a change, as one step of undo.
---@param tileset Tileset
---@param change fun(edit: XmlEdit, element: Element)
function tilesets.change(tileset, change)
  local element, document = tilesets.element(tileset), documentOf(tileset)
  if not element then
    return status.complain(scene.last().readOnly or ("Only Tiled can edit " .. tileset.name))
  elseif not document then
    return scene.change(function(edit)
      change(edit, element)
    end)
  end
  local text = document:text()
  local root, items = xml.parse(text)
  change(xml.edit(rawset), assert(root))
  local edited = xml.write(assert(items))
  if edited == text then return end
  document:load(encoding.encode(edited, document.content.mark))
  scene.conclude(document)
end

local function tileElement(edit, element, id)
  for _, tile in ipairs(xml.all(element, "tile")) do
    if xml.number(tile, "id") == id then return tile end
  end
  for _, child in ipairs(element.children) do
    if child.tag == "wangsets" or child.tag == "tile" and xml.number(child, "id") > id then
      return edit:add(element, "tile", { "id", id }, child --[[@as Element]])
    end
  end
  return edit:add(element, "tile", { "id", id })
end

---Changes the element of each tile, which is made if there is none, and dropped if it says nothing.
---@param tileset Tileset
---@param tiles integer[] their numbers in the map; any -1 is passed over
---@param change fun(edit: XmlEdit, element: Element)
function tilesets.changeTiles(tileset, tiles, change)
  tilesets.change(tileset, function(edit, parent)
    for _, tile in ipairs(tiles) do
      local element = tile >= 0 and tileElement(edit, parent, tile - tileset.first)
      if element then change(edit, element) end
      if element and element.open:find('^<tile id="%d+"/>$') then edit:remove(element) end
    end
  end)
end

---How likely the random brush and terrain are to take each tile. One that is not listed has 1.
---@param tileset Tileset
---@return table<integer, number> by its number in the map
function tilesets.probabilities(tileset)
  local found = {}
  for _, tile in ipairs(xml.all(tilesets.element(tileset), "tile")) do
    found[tileset.first + xml.number(tile, "id")] = tonumber(tile.attributes.probability)
  end
  return found
end

---Sets the size of a tileset's tiles, or their margin or spacing, and counts them again.
---@param edit XmlEdit
---@param element Element
---@param values table<string, integer> by attribute
function tilesets.cut(edit, element, values)
  for _, name in ipairs { "tilewidth", "tileheight", "spacing", "margin" } do
    if values[name] then edit:set(element, name, values[name]) end
  end
  local image, spacing = xml.find(element, "image"), xml.number(element, "spacing")
  if not image then return end
  local function count(side)
    local room = xml.number(image, side) - xml.number(element, "margin") + spacing
    return math.max(room, 0) // (xml.number(element, "tile" .. side) + spacing)
  end
  edit:set(element, "tilecount", count("width") * count("height"))
  edit:set(element, "columns", count("width"))
end

---@param textOf fun(first: integer): string gives the element, as templates.lua does
---@return integer first the number of its first tile
function tilesets.add(textOf)
  local model, first = scene.last(), 0
  for _, tileset in ipairs(model.tilesets) do
    if entryOf(tileset) then first = tileset.first + tileset.count end
  end
  scene.change(function(edit, document)
    local root = document.content.root
    for _, entry in ipairs(xml.all(root, "tileset")) do
      first = math.max(first, math.floor(xml.number(entry, "firstgid")))
    end
    local text = textOf(first):gsub("\n", root.indent)
    edit:insert(root, assert(xml.parse(text)), document:layers()[1])
  end)
  return first
end

local function isUsedIn(layer, tileset)
  local first, last = tileset.first, tileset.first + tileset.count - 1
  for _, object in ipairs(layer.objects) do
    local tile = tilesets.numberOf(object.cell)
    if tile >= first and tile <= last then return true end
  end
  return layer.target and maps.holdsTiles(layer.target.content.cells, first, last)
end

---Takes a tileset out of the map, unless a layer uses it. The others keep their numbers, and a file
---of its own stays.
---@param tileset Tileset
function tilesets.remove(tileset)
  for _, layer in ipairs(scene.last().layers) do
    if isUsedIn(layer, tileset) then
      return status.complain(('The layer "%s" has tiles of %s'):format(layer.name, tileset.name))
    end
  end
  local entry = entryOf(tileset)
  if not entry then return status.complain("Only Tiled can remove " .. tileset.name) end
  scene.change(function(edit)
    edit:remove(entry)
  end)
end

---Moves a tileset out of the map, to a file beside it that other maps can use too.
---@param tileset Tileset
---@param name string of that file
function tilesets.share(tileset, name)
  local entry, file = assert(entryOf(tileset)), files.open(name)
  local copy = xml.copy(entry)
  xml.edit(rawset):set(copy, "firstgid", nil)
  local bytes = templates.HEAD .. xml.write({ copy }):gsub("\r?\n ?", "\n") .. "\n"
  local document = scene.last().document
  local reference = assert(xml.parse(templates.reference(document.name, tileset.first, name)))
  Document.together({ document, file }, function()
    file:create(bytes)
    document.edit:insert(document.content.root, reference, entry)
    document.edit:remove(entry)
  end)
end

return tilesets
