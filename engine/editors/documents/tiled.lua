-- A Tiled map, as its XML. What that means is left to the game's own reader, which map/scene.lua
-- asks; the tiles that it reads are kept beside the text of their layers.

local Document = require "documents.document"
local Rect = require "ui.rect"
local TileLayer = require "documents.tile_layer"
local encoding = require "documents.encoding"
local setOf = require "set_of"
local xml = require "documents.xml"

local STEP_WEIGHT, CHILD_WEIGHT = 300, 16

---@class TiledContent
---@field root Element nil if the XML is damaged
---@field items (Element|string)[]
---@field mark string
---@field bytes string? that it was read from
---@field readOnly string? what keeps it from being edited
---@field hasCells boolean?
---@field problem string?
---@field weight integer

---@class TiledDocument: Document
---@field content TiledContent
---@field edit XmlEdit makes changes that can be undone
---@field revision integer counts those, done or undone
---@field painted table<TileLayer, true> since the last seal
local Tiled = Document.kind()

Tiled.LAYER_TAGS = setOf "layer objectgroup imagelayer group"

local function gatherLayers(parent, list)
  for _, child in ipairs(parent.children) do
    if Tiled.LAYER_TAGS[child.tag] then
      list[#list + 1] = child
      if child.tag == "group" then gatherLayers(child, list) end
    end
  end
  return list
end

local function whyReadOnly(root, text)
  local declared = text:match("^<%?xml[^>]-encoding%s*=%s*[\"']([%w-]+)")
  if not root or (declared and not declared:lower():find("^utf%-")) then
    return "it is not in UTF-8"
  end
  local infinite = root.attributes.infinite
  if infinite and infinite ~= "0" and infinite ~= "false" then return "it is an infinite map" end
  for _, layer in ipairs(gatherLayers(root, {})) do
    local data = xml.all(layer, "data")
    local inner = data[1] and xml.text(data[1]) or ""
    for _, sign in ipairs { "<!", "<?", "&", "<chunk" } do
      if inner:find(sign, 1, true) then return "a layer has more than tiles in its data" end
    end
    for _, side in ipairs(layer.tag == "layer" and { "width", "height" } or {}) do
      if #data ~= 1 or xml.number(layer, side) ~= xml.number(root, side) then
        return "a layer is not of the map's size"
      end
    end
  end
end

local function put(self, element, field, value)
  local old = element[field]
  local function setter(to)
    return function()
      element[field], self.revision = to, self.revision + 1
    end
  end
  local weight = field == "cells" and value.content.weight
    or STEP_WEIGHT + (field == "children" and CHILD_WEIGHT * #value or 0)
  self:flush()
  setter(value)()
  self:record { redo = setter(value), undo = setter(old), weight = weight }
end

---@param bytes string?
---@return TiledContent
function Tiled:decode(bytes)
  self.revision, self.painted = self.revision or 0, self.painted or {}
  self.edit = xml.edit(function(...)
    put(self, ...)
  end)
  local text, mark = encoding.decode(bytes or "")
  local root, items = xml.parse(text)
  local content = { root = root, items = items, mark = mark, bytes = bytes, weight = 3 * #text }
  content.readOnly = whyReadOnly(root, text)
  return content
end

---@return string
function Tiled:encode()
  local content = self.content
  if not content.root then return content.bytes end
  local text = xml.write(content.items, function(element)
    if element.cells then return element.cells:write(element) end
  end)
  return content.mark == "" and text or encoding.encode(text, content.mark)
end

function Tiled:flush()
  for layer in pairs(self.painted) do
    self.painted[layer] = nil
    layer:flush()
  end
end

---Takes back all but the first steps of the open group, as a drag does at each move.
---@param kept integer
function Tiled:rewind(kept)
  local steps = self.open and self.open.steps or {}
  while #steps > kept do
    local step = table.remove(steps)
    step.undo()
    self.open.weight = self.open.weight - step.weight
    self:noteChange()
  end
end

---In the reader's order: from the bottom, and a group before what it holds.
---@return Element[]
function Tiled:layers()
  return gatherLayers(self.content.root, {})
end

---@param cellsOf fun(index: integer): Raster
function Tiled:takeCells(cellsOf)
  for index, layer in ipairs(self:layers()) do
    if layer.tag == "layer" then
      xml.find(layer, "data").cells = TileLayer.of(self, cellsOf(index), false)
    end
  end
  self.content.hasCells = true
end

---The map with no cells, which is quick to read whatever its size.
---@return string
function Tiled:outline()
  return xml.write({ self.content.root }, function(element)
    if element.cells then return "", {}, "" end
    if element.tag ~= "layer" and element.tag ~= "map" then return end
    return xml.withAttribute(xml.withAttribute(element.open, "width", 0), "height", 0)
  end)
end

---@return Rect
function Tiled:bounds()
  local root = self.content.root
  return Rect.new(
    0,
    0,
    math.floor(xml.number(root, "width")),
    math.floor(xml.number(root, "height"))
  )
end

---Cuts or extends every layer at the right and the bottom.
---@param width integer
---@param height integer
function Tiled:resize(width, height)
  local bounds, sized = self:bounds(), { self.content.root }
  if width == bounds.w and height == bounds.h then return end
  for _, layer in ipairs(self:layers()) do
    local data = xml.find(layer, "data")
    if data and data.cells then
      local cells = data.cells.content.cells:copy(0, 0, width, height)
      self.edit.put(data, "cells", TileLayer.of(self, cells, true))
      sized[#sized + 1] = layer
    end
  end
  for _, element in ipairs(sized) do
    self.edit:set(element, "width", width)
    self.edit:set(element, "height", height)
  end
  self:seal()
end

local function highestId(parent, tags)
  local highest = 0
  for _, child in ipairs(parent.children) do
    if tags[child.tag] then highest = math.max(highest, xml.number(child, "id")) end
    if Tiled.LAYER_TAGS[child.tag] then highest = math.max(highest, highestId(child, tags)) end
  end
  return highest
end

---Takes numbers that no layer, or no object, has had.
---@param kind "layer"|"object"
---@param count integer?
---@return number first
function Tiled:takeIds(kind, count)
  local root, counter = self.content.root, "next" .. kind .. "id"
  local tags = kind == "layer" and Tiled.LAYER_TAGS or { object = true }
  local first = math.max(xml.number(root, counter), highestId(root, tags) + 1)
  self.edit:set(root, counter, first + (count or 1))
  return first
end

return Tiled
