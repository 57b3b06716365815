-- The map editor: a map to pan and zoom, beside the sheet from which its brush is taken.

local Canvas = require "paint.canvas"
local Rect = require "ui.rect"
local Sheet = require "paint.sheet"
local Viewport = require "paint.viewport"
local askToResize = require "paint.resize"
local commands = require "ui.commands"
local files = require "project.files"
local flagRow = require "paint.flag_row"
local live = require "project.live"
local pointer = require "ui.pointer"
local selection = require "paint.selection"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local MAX_SIDE = 1024
local LEAST_ZOOM, USUAL_ZOOM, MOST_ZOOM, GRID_ZOOM = 1, 16, 32, 8 -- pixels a tile
local SCREEN_TILES = 16
local ZOOMS = { LEAST_ZOOM, 2, 4, 8, USUAL_ZOOM, MOST_ZOOM }
local MARGIN = 8 -- pixels
local PREVIEW, MAP_WIDTH = 34, 480

local editor = {}

local sheet, brush, brushFromSheet = Sheet.new(), newRaster(1, 1, 0), true
local cameras = {} -- by document: where the map's corner is in the view, and the zoom

local sprites = files.sheet

-- A flipped tile is below -1, with its number in the low 28 bits.
local function nameOf(tile)
  if tile == -1 then return "Empty" end
  return tile >= 0 and "Sprite " .. tile or ("Sprite %d, flipped"):format(tile & 0xfffffff)
end

local function takeBlock(block)
  local across = Sheet.across(sprites())
  sheet:choose(sprites(), block)
  brush, brushFromSheet = newRaster(block.w, block.h), true
  for y = 0, block.h - 1 do
    for x = 0, block.w - 1 do
      brush:set(x, y, (block.y + y) * across + block.x + x)
    end
  end
end

local canvas = Canvas.new {
  kind = "tiles",
  picksBlocks = true,
  brush = function()
    return brush
  end,
  pick = function(cells)
    local tile, across, width, height = cells:get(0, 0), Sheet.across(sprites()), cells:size()
    brush, brushFromSheet = cells, tile >= 0 and width * height == 1
    if brushFromSheet then
      sheet:choose(sprites(), Rect.new(tile % across, tile // across, 1, 1))
    end
  end,
}

local function camera()
  local document = tabs.document()
  if not cameras[document] then
    local tall = document.stored and document:bounds().h * USUAL_ZOOM > canvas.view.h
    cameras[document] = { x = MARGIN, y = MARGIN, zoom = tall and Sheet.CELL or USUAL_ZOOM }
  end
  return cameras[document]
end

local viewport = Viewport.new(canvas, ZOOMS, camera)

local function aim()
  canvas:aim(tabs.document(), tabs.document():bounds())
  viewport:aim()
end

local toolbar, canvasCommands = canvas:commands(false)
local hand, zoomCommands = viewport:commands("Show the whole map")
table.insert(toolbar[1], hand)

editor.commands = commands.join(
  canvasCommands,
  zoomCommands,
  { hand },
  commands.arrows("", function(dx, dy)
    viewport:step(dx, dy)
  end)
)

function editor.key()
  aim()
  return false
end

function editor.keyUp(event)
  viewport:release(event)
end

function editor.leave()
  viewport:release()
end

function editor.companions()
  return { flagRow.document() }
end

function editor.undone()
  selection.set(canvas, nil)
end

function editor.position()
  local x, y = canvas:hovered()
  if not x or not y then return nil end
  local tile = canvas.document.content.cells:get(x, y)
  return ("%d, %d   %s"):format(x, y, nameOf(tile))
end

local function drawMap(room, document)
  local art = sprites().content.cells
  widgets.fill(room, theme.PANEL)
  local place = canvas:onScreen(canvas.bounds)
  widgets.outline(place:inset(-1), theme.EDGE)
  widgets.fill(place, theme.INK)
  surface.tiles(document.content.cells, art, canvas.x, canvas.y, canvas.zoom)
  if canvas.grid and canvas.zoom >= GRID_ZOOM then canvas:rule(1, 1) end
  if canvas.grid and canvas.zoom > LEAST_ZOOM then
    canvas:rule(SCREEN_TILES, live.news().height / Sheet.CELL, theme.FAINT)
  end
  pointer.area(room, viewport:area())
  canvas:drawMarks(function(cell)
    surface.tiles(brush, art, cell.x, cell.y, canvas.zoom)
  end)
end

local function drawBrush(row)
  local stage, tile, width, height = row:cutLeft(PREVIEW, theme.GAP), brush:get(0, 0), brush:size()
  local zoom = MOST_ZOOM
  while zoom > LEAST_ZOOM and math.max(width, height) * zoom > stage.w do
    zoom = zoom // 2
  end
  widgets.fill(stage, theme.INK, 2)
  local place = stage:centered(width * zoom, height * zoom)
  widgets.within(stage, function()
    surface.tiles(brush, sprites().content.cells, place.x, place.y, zoom)
  end)
  row = row:inset(0, 5)
  widgets.label(row:cutTop(theme.ROW), "Brush", theme.MUTED)
  widgets.label(
    row,
    width * height > 1 and width .. " x " .. height .. " tiles" or nameOf(tile),
    theme.TEXT
  )
end

local function drawColumn(column)
  column:cutTop(2)
  column:cutBottom(theme.GAP)
  drawBrush(column:cutTop(PREVIEW, theme.GAP))
  local tiles, width, height = {}, brush:size()
  for i = 0, brushFromSheet and width * height - 1 or -1 do
    tiles[i + 1] = brush:get(i % width, i // width)
  end
  local row = column:cutTop(flagRow.HEIGHT, theme.GAP)
  if #tiles > 0 then flagRow.draw(row, tiles) end
  sheet:draw(column, sprites(), {
    across = Sheet.across(sprites()),
    hint = "Click a tile to paint with, or drag out a block of them",
    unmarked = not brushFromSheet,
    choose = function(...)
      takeBlock(Rect.spanning(...))
      if canvas.tool == "eraser" or canvas.tool == "select" or canvas.tool == "hand" then
        canvas.tool = "pencil"
      end
    end,
  })
end

---@param room Rect
---@param document MapDocument
function editor.draw(room, document)
  local bar, bounds = widgets.toolbar(room), document:bounds()
  for _, group in ipairs(toolbar) do
    widgets.buttons(bar, group)
  end
  widgets.buttons(bar, zoomCommands)
  local resize = {
    icon = "resize",
    label = bounds.w .. " x " .. bounds.h,
    hint = "Resize the map",
    run = function()
      askToResize(document, "tiles", MAX_SIDE)
    end,
  }
  widgets.buttons(bar, { resize }, true)
  drawColumn(Sheet.cutColumn(room, MAP_WIDTH))
  widgets.fill(room:cutRight(1), theme.RAISED)
  canvas.view = room
  aim()
  widgets.within(room, function()
    drawMap(room, document)
  end)
end

return editor
