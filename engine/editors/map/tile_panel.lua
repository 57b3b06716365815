-- The column beside a layer of tiles: the tileset and its sheet, under the brush, its terrains or
-- its animations.

local Rect = require "ui.rect"
local animationPanel = require "map.animation_panel"
local brush = require "map.brush"
local fields = require "map.fields"
local files = require "project.files"
local flagRow = require "paint.flag_row"
local layers = require "map.layers"
local menu = require "ui.menu"
local scene = require "map.scene"
local sheet = require "map.sheet"
local templates = require "map.templates"
local terrainPanel = require "map.terrain_panel"
local theme = require "ui.theme"
local tilesets = require "map.tilesets"
local widgets = require "ui.widgets"
local xml = require "documents.xml"

local PREVIEW, MOST_ZOOM, MOST_GAP = 26, 3, 256
local PAGE_HEIGHT = 59 -- of each, so that the sheet stays where it is
local PROBABILITY = { name = "probability", usual = 1, low = 0, high = 1000 }

local panel = {}

local page = "tiles" ---@type "tiles"|"terrain"|"animation"

local function pageCommand(name, icon, keys, hint)
  local function on()
    return page == name
  end
  local function open()
    page = name
  end
  local function run()
    if name == "tiles" then return open() end
    layers.whenLayered(open)
  end
  return { icon = icon, keys = keys, hint = hint, on = on, run = run }
end

panel.commands = {
  pageCommand("tiles", "stamp", "1", "Paint with tiles"),
  pageCommand("terrain", "terrain", "2", "Paint terrain, with automatic edges"),
  pageCommand("animation", "film", "3", "Animate tiles"),
}

---Settles what the brush paints with.
---@param model MapModel
function panel.aim(model)
  if not model.edit then page = "tiles" end
  brush.weaves = page == "terrain"
end

---@param cell integer
---@return string
function panel.nameOf(cell)
  if cell == -1 then return "Empty" end
  return ("Tile %d%s"):format(tilesets.numberOf(cell), cell < -1 and ", flipped" or "")
end

local function addFile(name)
  local model = scene.last()
  local function add(textOf)
    brush.first = tilesets.add(textOf)
    brush.renew()
  end
  if files.role(name) ~= "image" then
    return add(function(first)
      return templates.reference(model.document.name, first, name)
    end)
  end
  fields.askForTileSize("Tiles of " .. name, model.tileWidth, model.tileHeight, function(w, h)
    local picture = files.open(name)
    if picture:bounds().w < w or picture:bounds().h < h then
      return "The picture is smaller than that."
    end
    add(function(first)
      return templates.tileset(model.document.name, first, picture, w, h)
    end)
  end)
end

local function offerFiles(anchor)
  local entries, used = {}, {}
  for _, tileset in ipairs(scene.last().tilesets) do
    used[tileset.file or ""] = true
  end
  for _, name in ipairs(files.names()) do
    local isImage = files.role(name) == "image"
    if
      (isImage or scene.endingOf(name):find("^ts[xj]$"))
      and files.exists(name)
      and not used[name]
    then
      entries[#entries + 1] = menu.entry(name, isImage and "image" or "map", addFile, name)
    end
  end
  menu.show(anchor, entries)
end

local function addCutting(entries, tileset, element)
  local function cut(values)
    tilesets.change(tileset, function(edit, own)
      tilesets.cut(edit, own, values)
    end)
  end
  local width, height = tileset.tileWidth, tileset.tileHeight
  local function askForSize()
    fields.askForTileSize("Tiles of " .. tileset.name, width, height, function(w, h)
      cut { tilewidth = w, tileheight = h }
    end)
  end
  entries[#entries + 1] = { label = "Tile size", note = width .. " x " .. height, run = askForSize }
  for _, label in ipairs { "Margin", "Spacing" } do
    entries[#entries + 1] = fields.number(
      label,
      xml.number(element, label:lower()),
      0,
      MOST_GAP,
      function(value)
        cut { [label:lower()] = math.round(value) }
      end
    )
  end
end

local function removeTileset(tileset)
  tilesets.remove(tileset)
  brush.renew()
end

local function tilesetEntries(anchor, current)
  local model, entries = scene.last(), {}
  local function add(...)
    entries[#entries + 1] = menu.entry(...)
  end
  for _, tileset in ipairs(model.tilesets) do
    add(tileset.name, "map", brush.take, tileset, Rect.new(0, 0, 1, 1))
    entries[#entries].current, entries[#entries].note = tileset == current, tileset.file
  end
  if not model.edit then return entries end
  add("Add a tileset…", "plus", offerFiles, anchor)
  local element = current and tilesets.element(current)
  if element and current.across then addCutting(entries, current, element) end
  local file = element
    and model.document.name:match("^(.-)[^/]*$") .. current.name:gsub("[^%w_-]", "_") .. ".tsx"
  if
    file
    and not current.file
    and formats.checkNewName(file)
    and files.role(file)
    and not files.exists(file)
  then
    add("Share with other maps, as " .. file, "file", tilesets.share, current, file)
  end
  if #model.tilesets > 1 then add("Remove " .. current.name, "trash", removeTileset, current) end
  return entries
end

local function tileEntries(tileset)
  local tiles = brush.tiles()
  local tile, element = maps.tile(tiles[1]), tilesets.element(tileset)
  if not tile or not element then
    return fields.addProperties({}, tile and tile.properties or {})
  end
  local function changer(change)
    tilesets.changeTiles(tileset, tiles, change)
  end
  local own = xml.find(element, "tile", "id", tostring(tiles[1] - tileset.first))
  local entries = {
    fields.word("Type", tile.type or "", changer),
    fields.attribute("Probability", own, changer, PROBABILITY),
  }
  return fields.addProperties(entries, tile.properties, changer)
end

local function drawBrush(row, model, tileset)
  local frame, width, height = row:cutLeft(PREVIEW, theme.GAP), brush.cells:size()
  local w, h = width * model.tileWidth, height * model.tileHeight
  local zoom = math.min((PREVIEW - 2) / math.max(w, h), MOST_ZOOM)
  zoom = zoom > 1 and math.floor(zoom) or zoom
  widgets.fill(frame, theme.INK, 2)
  widgets.within(frame, function()
    local place = frame:centered(math.floor(w * zoom), math.floor(h * zoom))
    brush.drawCells(brush.cells, place.x, place.y, zoom, frame)
  end)
  if not model.plain and brush.fromSheet then
    local place = row:cutRight(theme.BUTTON):centered(theme.BUTTON, theme.BUTTON)
    local function run()
      menu.show(place, tileEntries(tileset))
    end
    widgets.button(
      place,
      { icon = "tag", hint = "The type and properties of these tiles", run = run }
    )
  end
  row = row:inset(0, 1)
  widgets.label(row:cutTop(theme.ROW), brush.random and "Random brush" or "Brush", theme.MUTED)
  local name = width * height > 1 and width .. " x " .. height .. " tiles"
  widgets.label(row, name or panel.nameOf(brush.cells:get(0, 0)), theme.TEXT)
end

local function drawTiles(column, model, tileset)
  drawBrush(column:cutTop(PREVIEW, theme.GAP), model, tileset)
  local row, tiles = column:cutTop(flagRow.HEIGHT, theme.GAP), {}
  for _, tile in ipairs(brush.fromSheet and brush.tiles() or {}) do
    if tile >= 0 then tiles[#tiles + 1] = tile end
  end
  if #tiles > 0 then flagRow.draw(row, tiles) end
  return { hint = "Click a tile to paint with, or drag out a block of them" }
end

---@param column Rect
---@param model MapModel
---@param bare boolean? only the tileset and its sheet
function panel.draw(column, model, bare)
  local tileset, canvas = brush.tileset(), brush.canvas
  if not model.plain then
    local row = column:cutTop(theme.BUTTON, theme.GAP)
    if model.edit and not bare then widgets.buttons(row, panel.commands) end
    local area = { hint = "Choose a tileset, or add one" }
    menu.chooser(row, tileset and tileset.name or "No tileset", area, function()
      return tilesetEntries(row, tileset)
    end)
  end
  if not tileset then return end
  local top = column:cutTop(bare and 0 or PAGE_HEIGHT)
  local options = bare and { hint = "Click a tile to place it as an object" }
    or page == "terrain" and terrainPanel.draw(top, tileset)
    or page == "animation" and animationPanel.draw(top, tileset)
    or drawTiles(top, model, tileset)
  options.chosen = options.chosen
    or function()
      if canvas.tool == "eraser" or canvas.tool == "select" or canvas.tool == "hand" then
        canvas.tool = "pencil"
      end
    end
  sheet.draw(column, tileset, options)
end

return panel
