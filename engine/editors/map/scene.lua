-- The map in the editor, as the game's own reader understands it. That is asked again whenever the
-- map's XML or a file that it uses changes. Cells are left out of this, since the editor has its
-- own. A CSV map is read as a Tiled map of one layer.

local Document = require "documents.document"
local Rect = require "ui.rect"
local files = require "project.files"
local palette = require "documents.palette"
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
---@field beneath MapLayer[] the CSV maps of its size, if it is drawn from their sheet
---@field tilesets Tileset[]
---@field properties table<string, any>
---@field tileWidth integer
---@field tileHeight integer
---@field tilesFit boolean each of its tiles just fills a cell
---@field bounds Rect in pixels

---@class Scene
---@field frozen boolean? a drag is keeping the model up to date by itself
local scene = { MAX_LAYERS = 256 }

local states = {} ---@type table<Document, MapState>
local given, answer, refusal = {}, nil, nil -- the reader's last files, and what it made of them
local model, seen = {}, {}

---@param name string
---@return string
function scene.endingOf(name)
  return name:lower():match("%.(%w+)$") or ""
end

-- The files that the reader needs for a map: its text, every tileset and template, and those
-- pictures whose names one of these seems to mention.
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
  all["palette.hex"] = palette.asHexFile(files.palette())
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

-- The other CSV maps of a map's size.
local function plainOthers(document)
  local list, size = {}, document:bounds()
  for _, name in ipairs(files.names()) do
    local other = files.role(name) == "map" and name ~= document.name and files.open(name)
    local bounds = other and not other.removed and #list < MOST_BENEATH and other:bounds()
    if bounds and bounds.w == size.w and bounds.h == size.h then list[#list + 1] = other end
  end
  return list
end

local function readPlain(document)
  local sheet, side, others = files.sheet(), files.tileSize(), plainOthers(document)
  local tileset = templates.tileset(PLAIN_NAME, 0, sheet, side, side)
  local text = templates.map(tileset, side, "", newRaster(0, 0))
  local picture = sheet:bytes() or sheet:encoded("blank")
  text = templates.withEmptyLayers(text, #others)
  read(PLAIN_NAME, { [PLAIN_NAME] = text, [files.MAIN] = "", [sheet.name] = picture })
  return { document }, others
end

-- Whether its tiles have the numbers and the size of those of CSV maps.
local function usesSheet(document)
  local root = document.content.root
  local entry = xml.find(root, "tileset", "firstgid", "1")
  local source = entry and (xml.find(entry, "image") or entry).attributes.source or ""
  return source:find("%f[%w]sprites%.") and xml.number(root, "tilewidth") == files.tileSize()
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
  local own = document:layers()
  local others = usesSheet(document)
      and #own + MOST_BENEATH <= scene.MAX_LAYERS
      and plainOthers(document)
    or {}
  read(name, withNeeds(name, templates.withEmptyLayers(document:outline(), #others)))
  return own, others
end

local function describeLayer(made, layer, source)
  local group = made.layers[layer.parent]
  layer.depth, layer.key =
    group and group.depth + 1 or 0, source or made.state.level .. ":" .. layer.name
  if source and source.tag then
    layer.element, layer.target = source, (xml.find(source, "data") or {}).cells
    layer.locked = source.attributes.locked == "1" or group and group.locked
  elseif source then
    layer.target, layer.name = source, source.name
  end
  local chosen = made.state.visible[layer.key]
  if chosen ~= nil or source and not source.tag then layer.visible = chosen ~= false end
  layer.shown = layer.visible and (not group or group.shown)
  local elements = xml.all(layer.element, "object")
  for i, object in ipairs(layer.objects) do
    object.owner, object.element = layer, elements[i]
  end
end

-- The CSV maps beneath were given to the reader as empty layers after the map's own.
local function describeLayers(made, all, own, others)
  made.layers, made.beneath = {}, {}
  for index, layer in ipairs(all) do
    local other = own and others[index - #own]
    layer.index = index
    describeLayer(made, layer, other or own and own[index])
    table.insert(other and made.beneath or made.layers, layer)
  end
end

local function build(document)
  local plain = files.role(document.name) == "map"
  states[document] = states[document] or { level = 1, visible = {}, dims = false }
  local made = { document = document, state = states[document], plain = plain }
  local sources, others = (plain and readPlain or readLayered)(document)
  if not answer or #answer.levels == 0 then
    made.problem = refusal or document.name .. " has no levels."
    made.tilesets, made.layers = {}, {} -- for a menu that was opened before
    return made
  end
  made.state.level = math.min(made.state.level, #answer.levels)
  local level = answer.levels[made.state.level]
  made.levels, made.tilesets = answer.levels, answer.tilesets
  made.tileWidth, made.tileHeight = math.max(level.tileWidth, 1), math.max(level.tileHeight, 1)
  made.properties, made.bounds = level.properties, Rect.new(0, 0, level.width, level.height)
  made.tilesFit = answer.tileSide == level.tileWidth and answer.tileSide == level.tileHeight
  if sources then
    local size = document:bounds()
    made.bounds = Rect.new(0, 0, size.w * level.tileWidth, size.h * level.tileHeight)
    made.edit = document.edit
  else
    local tool = scene.endingOf(document.name) == "ldtk" and "LDtk" or "Tiled"
    local reason = document.content.readOnly or "only .tmx and .csv maps are written here"
    made.readOnly = ("Read-only: %s. Edit it in %s."):format(reason, tool)
  end
  describeLayers(made, level.layers, sources, others)
  return made
end

---Has the next `model` look at the map afresh.
function scene.refresh()
  seen = {}
end

---Brings the model of the map in view up to date. Painting its cells needs no new reading.
---@return MapModel
function scene.model()
  local document = tabs.document()
  local painted = Document.clock() == document.stamp
    and files.clock() - document.stamp == seen.rereads
  local same = seen.revision == document.revision and (seen.clock == files.clock() or painted)
  if seen.content ~= document.content or not (same or scene.frozen) then model = build(document) end
  seen.content, seen.revision, seen.clock = document.content, document.revision, files.clock()
  seen.rereads = files.clock() - Document.clock()
  return model
end

---Call it after changing the model's objects in place, so that the last reading is not used again.
function scene.forgetReading()
  given = {}
end

---The model as it was last brought up to date.
---@return MapModel
function scene.last()
  return model
end

---The layer that the tools work on: the chosen one, or else the top one of tiles.
---@return MapLayer?
function scene.layer()
  local usual, current = model.layers[#model.layers], model.state.current
  local reread -- the same layer, after its file has changed on disk
  for _, layer in ipairs(model.layers) do
    if layer.key == current then return layer end
    if layer.kind == "tiles" then usual = layer end
    if layer.element and current and layer.element.open == current.open then reread = layer end
  end
  return reread or usual
end

---Why a layer's tiles or objects cannot be changed, if they cannot.
---@param layer MapLayer?
---@return string?
function scene.hindrance(layer)
  if model.readOnly or not layer then return model.readOnly or "Add a layer first" end
  if layer.locked then return ('The layer "%s" is locked'):format(layer.name) end
  if not layer.shown then return ('The layer "%s" is hidden'):format(layer.name) end
end

---Ends a step of undo, or takes it back and says why if the map can no longer be read.
---@param document Document the map, or one of its tilesets
function scene.conclude(document)
  document:seal()
  local problem = scene.model().problem
  if not problem then return end
  document:retract()
  status.complain(problem)
  scene.model()
end

---Makes a change to the map's XML, as one step of undo.
---@param change fun(edit: XmlEdit, document: TiledDocument)
function scene.change(change)
  local document = model.document
  if not model.edit then
    return status.complain(model.problem or model.readOnly or "This map has no layers")
  end
  change(model.edit, document)
  scene.conclude(document)
end

return scene
