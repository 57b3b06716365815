-- The map in the editor, as the game's own reader understands it. That is asked again whenever the
-- map's XML or a file that it uses changes. Cells are left out of this, since the editor has its
-- own. A CSV map is read as a layered one, with the others of its size for the lower layers.

local Rect = require "ui.rect"
local files = require "project.files"
local setOf = require "set_of"
local status = require "ui.status"
local tabs = require "frame.tabs"
local templates = require "map.templates"
local xml = require "documents.xml"

local PICTURES, PARTS = setOf "png aseprite ase", setOf "tsx tsj tx tj ldtkl"
local PLAIN_NAME, MOST_BENEATH = "map.tmx", 32

---As mapObjects gives it, and more.
---@class MapObject
---@field x number
---@field y number
---@field w number
---@field h number
---@field angle number
---@field name string
---@field type string
---@field shape string
---@field points number[]?
---@field cell integer its tile with the flips, or -1
---@field visible boolean
---@field properties table<string, any>
---@field element Element?
---@field owner MapLayer

---@class MapLayer
---@field name string
---@field kind "tiles"|"values"|"image"|"objects"|"group"
---@field index integer
---@field parent integer 0 if it is in no group
---@field depth integer
---@field x integer its offset
---@field y integer
---@field visible boolean
---@field shown boolean it is visible, and so are its groups
---@field locked boolean? it or one of its groups
---@field properties table<string, any>
---@field objects MapObject[]
---@field key any what it is known by from one reading to the next
---@field element Element? if the map is a Tiled one that can be edited
---@field target CellsDocument? what painting on it changes

---@class Tileset
---@field name string
---@field file string? nil if it is kept in the map
---@field first integer
---@field count integer
---@field across integer? nil if each tile is a picture of its own
---@field tileWidth integer
---@field tileHeight integer
---@field animated boolean

---What the editor remembers of each map.
---@class MapState
---@field level integer
---@field current any the key of a layer
---@field visible table<any, boolean> by key, for layers whose files are not written
---@field dims boolean
---@field camera Camera?

---@class MapModel
---@field document any
---@field state MapState
---@field problem string? if it cannot be read; it then has nothing more
---@field readOnly string?
---@field plain boolean it is a CSV file
---@field edit XmlEdit? if it is a Tiled map that can be edited
---@field levels table[]
---@field layers MapLayer[] from the bottom
---@field tilesets Tileset[]
---@field properties table<string, any>
---@field tileWidth integer
---@field tileHeight integer
---@field bounds Rect in pixels

---@class Scene
---@field frozen boolean? a drag is keeping the model up to date by itself
local scene = {}

local states = {} ---@type table<Document, MapState>
local given, answer, refusal = {}, nil, nil -- the reader's last files, and what it made of them
local model, seen = nil, {}

---@param name string
---@return string
function scene.endingOf(name)
  return name:lower():match("%.(%w+)$") or ""
end

local function hexOf(color)
  return ("%02x%02x%02x\n"):format(color:byte(1, 3))
end

-- A picture is given only if the start of its name is in one of the texts.
local function withNeeds(name, text)
  local all, texts, names = { [name] = text, [files.MAIN] = "" }, { text }, files.names()
  for _, each in ipairs(names) do
    if PARTS[scene.endingOf(each)] and files.bytes(each) then
      all[each] = files.bytes(each)
      texts[#texts + 1] = formats.text(all[each])
    end
  end
  texts[1] = formats.text(text)
  for _, each in ipairs(names) do
    local start = PICTURES[scene.endingOf(each)] and each:match("[^/]*$"):match("^[%w_ .-]*")
    for _, user in ipairs(start and texts or {}) do
      if user:find(start, 1, true) then all[each] = files.bytes(each) end
    end
  end
  return all
end

local function read(name, all)
  all["palette.hex"] = files.palette():gsub("...", hexOf)
  local same = true
  for _, set in ipairs { all, given } do
    for file in pairs(set) do
      same = same and all[file] == given[file]
    end
  end
  if not same then
    given, answer, refusal = all, maps.open(name, all)
  end
  return answer
end

local function readPlain(document)
  local targets, names, size = {}, {}, document:bounds()
  for _, name in ipairs(files.names()) do
    local other = files.role(name) == "map" and name ~= document.name and files.open(name)
    local bounds = other and not other.removed and #targets < MOST_BENEATH and other:bounds()
    if bounds and bounds.w == size.w and bounds.h == size.h then targets[#targets + 1] = other end
  end
  targets[#targets + 1] = document
  for i, target in ipairs(targets) do
    names[i] = target.name
  end
  local sheet, side = files.sheet(), files.tileSize()
  local text =
    templates.map(templates.tileset(PLAIN_NAME, 0, sheet, side, side), side, names, newRaster(0, 0))
  local picture = sheet:bytes() or sheet:encoded("blank")
  read(PLAIN_NAME, { [PLAIN_NAME] = text, [files.MAIN] = "", [sheet.name] = picture })
  return targets
end

local function readLayered(document)
  local name, content = document.name, document.content
  if not content.hasCells then
    if not read(name, withNeeds(name, document:bytes() or "")) then return end
    if not content.root or content.readOnly then return end
    document:takeCells(function(index)
      return maps.cells(1, index)
    end)
  end
  read(name, withNeeds(name, document:outline()))
  return document:layers()
end

local function describeLayers(made, sources)
  for index, layer in ipairs(made.layers) do
    local group, source = made.layers[layer.parent], sources and sources[index]
    layer.index, layer.depth = index, group and group.depth + 1 or 0
    layer.key = source or made.state.level .. ":" .. layer.name
    if made.plain then
      layer.target = source
    elseif source then
      layer.element, layer.target = source, (xml.find(source, "data") or {}).cells
      layer.locked = source.attributes.locked == "1" or group and group.locked
    end
    local chosen = not layer.element and made.state.visible[layer.key]
    if not layer.element and chosen ~= nil then layer.visible = chosen end
    layer.shown = layer.visible and (not group or group.shown)
    local elements = xml.all(layer.element, "object")
    for i, object in ipairs(layer.objects) do
      object.owner, object.element = layer, elements[i]
    end
  end
end

local function build(document)
  local plain = files.role(document.name) == "map"
  states[document] = states[document] or { level = 1, visible = {}, dims = plain }
  local made = { document = document, state = states[document], plain = plain }
  local sources = (plain and readPlain or readLayered)(document)
  if not answer or #answer.levels == 0 then
    made.problem = refusal or document.name .. " has no levels."
    return made
  end
  made.state.level = math.min(made.state.level, #answer.levels)
  local level = answer.levels[made.state.level]
  made.levels, made.tilesets, made.layers = answer.levels, answer.tilesets, level.layers
  made.tileWidth, made.tileHeight = level.tileWidth, level.tileHeight
  made.properties, made.bounds = level.properties, Rect.new(0, 0, level.width, level.height)
  if sources then
    local size = document:bounds()
    made.bounds = Rect.new(0, 0, size.w * level.tileWidth, size.h * level.tileHeight)
    made.edit = document.edit
  else
    local tool = scene.endingOf(document.name) == "ldtk" and "LDtk" or "Tiled"
    local reason = document.content.readOnly or "only .tmx and .csv maps are written here"
    made.readOnly = ("Read-only: %s. Edit it in %s."):format(reason, tool)
  end
  describeLayers(made, sources)
  return made
end

---Has the next `model` look at the map afresh.
function scene.refresh()
  seen = {}
end

---@param stroking boolean? only cells can be changing, so other files need not be looked at
---@return MapModel
function scene.model(stroking)
  local document = tabs.document()
  local same = seen.content == document.content
    and (scene.frozen or seen.revision == document.revision)
    and (scene.frozen or stroking or seen.clock == files.clock())
  if not same then
    model = build(document)
    seen = { content = document.content, revision = document.revision, clock = files.clock() }
  end
  return model
end

---The model as it was last brought up to date.
---@return MapModel
function scene.last()
  return model
end

---The layer that the tools work on: the chosen one, or else the top one of tiles.
---@return MapLayer?
function scene.layer()
  local usual = model.layers[#model.layers]
  if model.plain then return usual end
  for _, layer in ipairs(model.layers) do
    if layer.key == model.state.current then return layer end
    if layer.kind == "tiles" then usual = layer end
  end
  return usual
end

---Why a layer's tiles or objects cannot be changed, if they cannot.
---@param layer MapLayer?
---@return string?
function scene.hindrance(layer)
  if model.readOnly or not layer then return model.readOnly or "Add a layer first" end
  if layer.locked then return ('The layer "%s" is locked'):format(layer.name) end
  if not layer.shown then return ('The layer "%s" is hidden'):format(layer.name) end
end

---Makes a change to the map's XML, as one step of undo.
---@param change fun(edit: XmlEdit, document: TiledDocument)
function scene.change(change)
  local document = model.document
  if not model.edit then return status.complain(model.readOnly or "This map has no layers") end
  change(model.edit, document)
  document:seal()
  scene.model()
end

return scene
