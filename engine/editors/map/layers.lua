-- Edits to a Tiled map's layers, and making a CSV map into such a map.

local Document = require "documents.document"
local Tiled = require "documents.tiled"
local TileLayer = require "documents.tile_layer"
local dialog = require "ui.dialog"
local files = require "project.files"
local scene = require "map.scene"
local status = require "ui.status"
local tabs = require "frame.tabs"
local templates = require "map.templates"
local xml = require "documents.xml"

local MAX_TILE = (1 << 28) - 2
local SHARED_TILESET, FIRST_NAME = "sprites.tsx", "tiles"
local TOO_LARGE = "It has a number that is too large for a Tiled map."
local NAMES = { layer = "tiles", objectgroup = "objects", group = "group" }

local layers = {}

local function freeName(stem)
  local taken = {}
  for _, layer in ipairs(scene.last().layers) do
    taken[layer.name] = true
  end
  local name, number = stem, 1
  while taken[name] do
    number = number + 1
    name = stem:gsub("%d+$", "") .. number
  end
  return name
end

-- The layer next to one in its group: above it if `way` is 1, and below if -1.
local function neighborOf(element, way)
  local siblings, at = {}, 0
  for _, child in ipairs(element.parent.children) do
    if Tiled.LAYER_TAGS[child.tag] then siblings[#siblings + 1] = child end
    if child == element then at = #siblings end
  end
  return siblings[at + way]
end

local function hasRoom()
  local room = #scene.last().layers < scene.MAX_LAYERS
  if not room then status.complain(("A map has at most %d layers"):format(scene.MAX_LAYERS)) end
  return room
end

-- A new layer is stored as the others are.
local function addData(edit, document, element, cells)
  local bounds, form = document:bounds(), { "encoding", "csv" }
  for _, layer in ipairs(document:layers()) do
    local data = xml.find(layer, "data")
    if data and data.attributes.compression then
      form = { "encoding", "base64", "compression", "zlib" }
    end
  end
  edit:set(element, "width", bounds.w)
  edit:set(element, "height", bounds.h)
  local layer = TileLayer.of(document, cells:copy(bounds:unpack()), true)
  edit.put(edit:add(element, "data", form), "cells", layer)
end

---Adds a layer above the current one, and makes it the current one. A picture goes at the bottom,
---where it hides nothing.
---@param tag "layer"|"objectgroup"|"group"|"imagelayer"
---@param picture string? the file of an image layer
function layers.add(tag, picture)
  if not hasRoom() then return end
  local model, below = scene.last(), (scene.layer() or {}).element
  scene.change(function(edit, document)
    local name = freeName(picture and picture:match("([^/]*)%.%w+$") or NAMES[tag])
    local parent = not picture and below and below.parent or document.content.root
    local following = below and neighborOf(below, 1)
    if picture then following = model.layers[1] and model.layers[1].element end
    local element =
      edit:add(parent, tag, { "id", document:takeIds("layer"), "name", name }, following)
    if tag == "layer" then addData(edit, document, element, newRaster(0, 0)) end
    if picture then
      edit:add(element, "image", { "source", templates.path(document.name, picture) })
    end
    model.state.current = element
  end)
end

local function fitsTiled(cells)
  return not maps.holdsTiles(cells, MAX_TILE + 1)
end

---Copies a CSV map of the same size into a new layer at the bottom.
---@param source CellsDocument
function layers.copyIn(source)
  if not fitsTiled(source.content.cells) then return status.complain(TOO_LARGE) end
  if not hasRoom() then return end
  scene.change(function(edit, document)
    local fields =
      { "id", document:takeIds("layer"), "name", freeName(source.name:match("([^/]*)%.")) }
    local element = edit:add(document.content.root, "layer", fields, document:layers()[1])
    addData(edit, document, element, source.content.cells)
    scene.last().state.current = element
  end)
end

-- Gives a copy of a layer ids and cells of its own.
local function makeDistinct(edit, document, element)
  local objects = xml.all(element, "object")
  edit:set(element, "id", document:takeIds("layer"))
  local first = #objects > 0 and document:takeIds("object", #objects)
  for i, object in ipairs(objects) do
    edit:set(object, "id", first + i - 1)
  end
  for _, child in ipairs(element.children) do
    if Tiled.LAYER_TAGS[child.tag] then makeDistinct(edit, document, child) end
    if child.cells then
      local cells = child.cells.content.cells
      edit.put(child, "cells", TileLayer.of(document, cells:copy(0, 0, cells:size()), true))
    end
  end
end

---@param layer MapLayer
function layers.duplicate(layer)
  if not hasRoom() then return end
  local state, element = scene.last().state, assert(layer.element)
  scene.change(function(edit, document)
    state.current = xml.copy(element)
    edit:insert(assert(element.parent), state.current, neighborOf(element, 1))
    edit:set(state.current, "name", freeName(element.attributes.name or ""))
    makeDistinct(edit, document, state.current)
  end)
end

---@param layer MapLayer
function layers.remove(layer)
  local element = assert(layer.element)
  scene.last().state.current = neighborOf(element, -1) or neighborOf(element, 1) or element.parent
  scene.change(function(edit)
    edit:remove(element)
  end)
end

---@param layer MapLayer
---@param to Element another layer
---@param side "above"|"below"|"inside"
function layers.move(layer, to, side)
  local element, group = assert(layer.element), to
  while group and group ~= element do
    group = group.parent
  end
  local parent = side == "inside" and to or assert(to.parent)
  local following = side == "below" and to or side == "above" and neighborOf(to, 1) or nil
  local stays = parent == element.parent and following == neighborOf(element, 1)
  if group or stays or following == element then return end
  scene.change(function(edit)
    edit:remove(element)
    edit:insert(parent, element, following)
  end)
end

---Swaps it with the next, or at the end of its group takes it out.
---@param layer MapLayer
---@param way 1|-1
function layers.shift(layer, way)
  local element = assert(layer.element)
  local to = neighborOf(element, way) or assert(element.parent)
  if to.tag ~= "map" then layers.move(layer, to, way > 0 and "above" or "below") end
end

---@param layer MapLayer
---@param name string an attribute
---@param value string|number|nil
function layers.set(layer, name, value)
  scene.change(function(edit)
    edit:set(assert(layer.element), name, value)
  end)
end

---@param layer MapLayer
function layers.toggleVisible(layer)
  if layer.element then return layers.set(layer, "visible", layer.visible and 0 or nil) end
  scene.last().state.visible[layer.key] = not layer.visible
  scene.refresh()
end

---@param layer MapLayer
function layers.toggleLock(layer)
  layers.set(layer, "locked", layer.element.attributes.locked ~= "1" and 1 or nil)
end

---@param layer MapLayer
function layers.askForName(layer)
  local map = scene.last().document.name:gsub("%.%w+$", "")
  local body = ('Code calls it "%s:NAME".'):format(map)
  dialog.askName("Rename the layer", body, layer.element.attributes.name or "", function(name)
    layers.set(layer, "name", name)
  end)
end

local function mendPaths(edit, element, from, to)
  local attributes = element.attributes
  local name = attributes.source and "source"
    or attributes.template and "template"
    or attributes.type == "file" and "value"
  local path = name and attributes[name] or ""
  if name and path:find("^[^/\\:][^:]*$") then
    edit:set(element, name, templates.path(to, templates.resolve(from, path)))
  end
  for _, child in ipairs(element.children) do
    if child.tag then mendPaths(edit, child, from, to) end
  end
end

---Copies or renames a map. In another folder, it still names the same tilesets and pictures.
---@param source Document
---@param copy TiledDocument?
---@param action fun()
function layers.carry(source, copy, action)
  local moves = copy and copy.edit and source.name:match("^.*/") ~= copy.name:match("^.*/")
  if not copy or not moves then return action() end
  Document.together({ copy }, function()
    action()
    if copy.content.root then mendPaths(copy.edit, copy.content.root, source.name, copy.name) end
  end)
end

local function convert(source, name)
  local sheet, side, cells = files.sheet(), files.tileSize(), source.content.cells
  if files.exists(name) then return name .. " exists already." end
  if not fitsTiled(cells) then return TOO_LARGE end
  if sheet:isAbsent() then sheet:create() end
  local tileset = templates.tileset(name, 0, sheet, side, side)
  local shared = xml.parse(formats.text(files.bytes(SHARED_TILESET) or ""))
  local image = xml.find(shared, "image", "source", sheet.name)
  if shared and image and xml.number(shared, "tilewidth") == side then
    tileset = templates.reference(name, 0, SHARED_TILESET)
  end
  local document = files.open(name)
  Document.together({ document, source }, function()
    document:create(templates.map(tileset, side, FIRST_NAME, cells))
    if not source:isAbsent() then source:swap(nil) end
  end)
  document.renamedFrom = source
  tabs.show(tabs.current(), name)
end

---Runs something that needs a layered map. For a CSV map, it first offers to make one.
---@param action fun()?
function layers.whenLayered(action)
  local model = scene.last()
  if model.readOnly then return status.complain(model.readOnly) end
  if not model.plain then return action and action() end
  local name = model.document.name:gsub("%.%w+$", ".tmx")
  local function accept()
    local problem = convert(model.document, name)
    if problem then return problem end
    local made = scene.model()
    made.state.camera = model.state.camera
    if action and made.edit then action() end
  end
  if model.document:isAbsent() and not accept() then return end
  dialog.ask {
    title = "Make it a layered map?",
    body = ("Layers, objects, terrain and animated tiles need Tiled's format, so %s becomes %s. "):format(
      model.document.name,
      name
    ) .. "Code that names it with no ending works as before.",
    choices = { { label = "Make it layered", run = accept }, { label = "Cancel" } },
  }
end

return layers
