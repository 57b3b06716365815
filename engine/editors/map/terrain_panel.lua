-- Choosing, making and marking terrains, above the sheet.

local Rect = require "ui.rect"
local brush = require "map.brush"
local commands = require "ui.commands"
local dialog = require "ui.dialog"
local menu = require "ui.menu"
local pointer = require "ui.pointer"
local terrain = require "map.terrain"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local ZONE = 12 -- a third of the enlarged tile
local COLUMNS, ROWS = { 1, 2, 2, 2, 1, 0, 0, 0 }, { 0, 0, 1, 2, 2, 2, 1, 0 } -- of each place
local STYLE = { lineHeight = theme.LINE }
local LAYOUTS = "Drag out 3 x 3, 4 x 4 or 5 x 3 tiles below, then press +."

local panel = {}

local function askToCreate(tileset, from)
  local count = #terrain.all(tileset)
  dialog.askName("New terrain", nil, "terrain" .. count + 1, function(name)
    terrain.create(tileset, name, from)
    brush.terrainIndex = count + 1
  end)
end

local function askToAddBeside(current)
  dialog.askName("New terrain", nil, "", function(name)
    terrain.addBeside(current, name)
    for index, each in ipairs(terrain.all(assert(brush.tileset()))) do
      if each.set == current.set then brush.terrainIndex = index end
    end
  end)
end

local function askToRename(current)
  dialog.askName("Rename the terrain", nil, current.name, function(name)
    terrain.rename(current, name)
  end)
end

local function actions(tileset, current)
  return {
    menu.entry("New, to mark by corners", "plus", askToCreate, tileset, "corner"),
    menu.entry("New, to mark by edges", "plus", askToCreate, tileset, "edge"),
    menu.entry("New, to mark by corners and edges", "plus", askToCreate, tileset, "mixed"),
    current and menu.entry("New, to border on this one", "plus", askToAddBeside, current),
    current and menu.entry("Rename…", "pencil", askToRename, current),
    current and menu.entry("Delete", "trash", terrain.remove, current),
  }
end

local function entries(tileset, current)
  local list = {}
  for index, each in ipairs(terrain.all(tileset)) do
    local function run()
      brush.terrainIndex = index
    end
    list[index] = { label = each.name, icon = "terrain", current = each == current, run = run }
  end
  return commands.join(list, actions(tileset, current))
end

local function zoneOf(tile, place)
  local w, h = tile.w // 3, tile.h // 3
  local x, y = (tile.w - w) * COLUMNS[place] // 2, (tile.h - h) * ROWS[place] // 2
  return Rect.new(tile.x + x, tile.y + y, w, h)
end

local function drawMarks(current, id, tile)
  for place, color in ipairs(current.marks[id] or {}) do
    local zone = color > 0 and zoneOf(tile, place)
    if zone then
      widgets.fill(
        zone:inset(zone.w // 4),
        color == current.color and theme.ACCENT or theme.COOL_LIGHT
      )
    end
  end
end

local function drawTile(place, tileset, current)
  local id = brush.tiles()[1] - tileset.first
  widgets.fill(place, theme.INK)
  if id < 0 then return end
  maps.drawTile(tileset.first + id, place:unpack())
  drawMarks(current, id, place)
  for index = 1, #COLUMNS do
    local zone = zoneOf(place, index)
    local area = {
      hint = "Mark this part of the tile as the terrain, or take the mark away",
      press = commands.bind(terrain.toggle, current, id, index),
    }
    if current.places >> index - 1 & 1 == 1 and pointer.area(zone, area) then
      widgets.outline(zone, theme.BRIGHT)
    end
  end
end

---Takes its room off the top of the column.
---@param column Rect
---@param tileset Tileset
---@return TileSheetOptions
function panel.draw(column, tileset)
  local current, row = brush.terrain(), column:cutTop(theme.BUTTON, theme.GAP)
  local fits = brush.fromSheet and tileset.across and terrain.fits(brush.block)
  widgets.button(row:cutRight(theme.BUTTON, 1), {
    icon = "plus",
    hint = "Make a terrain of the block of tiles that is chosen below",
    run = function()
      if fits then return askToCreate(tileset, brush.block) end
      menu.show(row, actions(tileset))
    end,
  })
  local area = { hint = "The terrain to paint with. Its edges look after themselves" }
  menu.chooser(row, current and current.name or "No terrain", area, function()
    return entries(tileset, current)
  end)
  local help = column:cutTop(3 * ZONE, theme.GAP)
  if current then drawTile(help:cutLeft(3 * ZONE, theme.GAP), tileset, current) end
  STYLE.width = help.w
  local advice = current
      and terrain.hasTile(current)
      and "Paint with any tool. Click here to change marks."
    or current and "Choose a tile, and click its parts here."
    or LAYOUTS
  text(advice, help.x, help.y + 2, theme.MUTED, STYLE)
  return {
    hint = "Click a tile to see its marks, or drag out a block for a new terrain",
    chosen = function()
      brush.takeTerrainOf(brush.tiles()[1])
    end,
    mark = current and function(id, place)
      drawMarks(current, id, place)
    end,
  }
end

return panel
