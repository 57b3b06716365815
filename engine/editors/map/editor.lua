-- The map editor: a map to pan and zoom, beside its layers and what the current one is edited with.
--
--   scene.lua  stage.lua             the map as it is read, and on the screen
--   layers.lua  layer_list.lua       edits to layers, and their list
--   brush.lua  tile_panel.lua        painting tiles; sheet.lua and the other panels are its parts
--   tilesets.lua  terrain.lua        edits to tilesets
--   objects.lua  object_*.lua        edits to objects, their tools and their picture

local Viewport = require "paint.viewport"
local brush = require "map.brush"
local commands = require "ui.commands"
local drawNotice = require "ui.notice"
local drawSettings = require "map.settings"
local flagRow = require "paint.flag_row"
local inspector = require "map.inspector"
local layerList = require "map.layer_list"
local layers = require "map.layers"
local objectTools = require "map.object_tools"
local objectView = require "map.object_view"
local panes = require "ui.panes"
local pointer = require "ui.pointer"
local scene = require "map.scene"
local selection = require "paint.selection"
local stage = require "map.stage"
local status = require "ui.status"
local terrain = require "map.terrain"
local theme = require "ui.theme"
local tilePanel = require "map.tile_panel"
local tilesets = require "map.tilesets"
local widgets = require "ui.widgets"

local MARGIN, USUAL_TILE = 8, 16
local ENLARGEMENTS = { 1, 2, 3, 4, 6, 8 }
local ANIMATION_TICKS, TICK_MS = 3, 1000 / 60
local COLUMN = { name = "tiles", side = "right", usual = 0.33, least = 143, leaves = 150 }

local editor = {}

local canvas, ticks, aimedAt = brush.canvas, 0, {}

local function onObjects()
  return (scene.layer() or {}).kind == "objects"
end

local function camera()
  local model = scene.last()
  if not model.state.camera then
    local zoom = math.max(USUAL_TILE // model.tileWidth, 1)
    local tall = not model.document.beganBlank and model.bounds.h * zoom > stage.view.h
    zoom = math.min(tall and math.max(zoom // 2, 1) or zoom, ENLARGEMENTS[#ENLARGEMENTS])
    model.state.camera = { x = MARGIN, y = MARGIN, zoom = zoom }
  end
  return model.state.camera
end

local viewport = Viewport.new(stage --[[@as Canvas]], ENLARGEMENTS, camera)

function viewport.toolbox()
  return onObjects() and objectTools or canvas
end

-- The zooms to step through. They halve until a tile is one pixel or the whole map is tiny.
local function zoomsFor(model)
  local zooms, longest = commands.join(ENLARGEMENTS), math.max(model.bounds.w, model.bounds.h)
  while zooms[1] * math.min(model.tileWidth, model.tileHeight) > 1 and zooms[1] * longest > 64 do
    table.insert(zooms, 1, zooms[1] / 2)
  end
  return zooms
end

local function look(x, y)
  local at = camera()
  if stage.view:has(stage.toScreen(x, y)) then return end
  at.x, at.y =
    math.floor(stage.view.w / 2 - x * at.zoom), math.floor(stage.view.h / 2 - y * at.zoom)
end

function stage.press(_, event)
  local layer, weaving = scene.layer(), brush.weaves and brush.terrain()
  local paints = event.button == pointer.MAIN
    and canvas.tool ~= "picker"
    and canvas.tool ~= "select"
  if onObjects() then return objectTools.press(event) end
  if not layer or not layer.target then
    return status.complain(scene.hindrance(layer) or "Choose a layer of tiles or objects to edit")
  elseif paints and brush.weaves and not (weaving and terrain.hasTile(weaving)) then
    return status.complain("Make a terrain to paint with, or press 1 for plain tiles")
  end
  return canvas:press(event)
end

function canvas.refuses()
  local hindrance = scene.hindrance(scene.layer())
  if hindrance then status.complain(hindrance) end
  return hindrance ~= nil
end

local function switchToObjects()
  for _, layer in ipairs(scene.last().layers) do
    if layer.kind == "objects" and not layer.locked then scene.last().state.current = layer.key end
  end
  if not onObjects() then layers.add("objectgroup") end
end

local tileBar, canvasCommands = canvas:commands(false)
local hand, zoomCommands = viewport:commands("Show the whole map")
local RANDOM = commands.switch(brush, "random", {
  icon = "dice",
  keys = "D",
  hint = "Paint the brush's tiles at random",
})
local TO_OBJECTS = commands.new("P", "Place objects", layers.whenLayered, switchToObjects)
local TO_TYPE = commands.new("T", "Set the object's type", inspector.askForType)
local grid = tileBar[2][2]

-- With no selection, these turn the brush.
for i, turn in ipairs { "flipX", "flipY", "clockwise" } do
  local command, turnSelection = tileBar[3][i], tileBar[3][i].run
  command.enabled, command.hint = nil, command.hint .. ": the selection, or else the brush"
  function command.run()
    if canvas.selection then return turnSelection() end
    brush.cells = brush.turned(brush.cells, turn)
  end
end

local SHARED = commands.join(
  zoomCommands,
  { hand },
  layerList.commands,
  commands.arrows("", function(dx, dy)
    viewport:step(dx, dy)
  end)
)
local MODES = {
  tiles = {
    toolbar = {
      commands.join(tileBar[1], { hand }),
      commands.join({ RANDOM }, tileBar[2]),
      tileBar[3],
    },
    commands = commands.join(canvasCommands, { RANDOM, TO_OBJECTS }, tilePanel.commands, SHARED),
  },
  objects = {
    toolbar = {
      commands.join(objectTools.toolbar[1], { hand }),
      commands.join(objectTools.toolbar[2], { grid }),
      objectTools.toolbar[3],
    },
    commands = commands.join(objectTools.commands, { grid, TO_TYPE }, SHARED),
  },
  looking = { toolbar = { { hand }, { grid } }, commands = commands.join({ grid }, SHARED) },
}

editor.commands, editor.carry = MODES.tiles.commands, layers.carry

-- What tells one sheet from another, as far as the brush's block is concerned.
local function sheetKey(model)
  local tileset = brush.tileset()
  return tileset
    and ("%s %d %d %d"):format(
      model.document.name,
      tileset.first,
      tileset.count,
      brush.across(tileset)
    )
end

local function aim()
  local model = scene.model()
  if model.problem then
    editor.commands = {}
    return model
  end
  local layer = scene.layer()
  local mode = onObjects() and MODES.objects
    or layer and layer.target and MODES.tiles
    or MODES.looking
  if model ~= aimedAt.model then
    local key = sheetKey(model)
    if key ~= aimedAt.sheet and brush.fromSheet then brush.renew() end
    aimedAt, viewport.zooms = { model = model, sheet = sheetKey(model) }, zoomsFor(model)
  end
  editor.commands, stage.bounds, canvas.view = mode.commands, model.bounds, stage.view
  if layer and layer.target then canvas:aim(layer.target, layer.target:bounds()) end
  tilePanel.aim(model)
  if not stage.view:isEmpty() then viewport:aim() end
  return model, mode
end

function editor.key()
  aim()
  return false
end

editor.keyUp, editor.leave = viewport.release, viewport.release

function editor.companions()
  return commands.join({ flagRow.document() }, tilesets.documents())
end

function editor.undone()
  selection.set(canvas, nil)
end

function editor.update()
  local model = scene.last()
  ticks = ticks + 1
  for _, tileset in ipairs(ticks % ANIMATION_TICKS == 0 and model.tilesets or {}) do
    if tileset.animated and stage.zoom >= 1 then
      stage.time = math.floor(ticks * TICK_MS)
      return true
    end
  end
end

function editor.position()
  if scene.last().problem or not stage.view:has(pointer.x, pointer.y) then return nil end
  if editor.commands ~= MODES.tiles.commands then
    local x, y = stage.toMap(pointer.x, pointer.y)
    return ("%d, %d"):format(math.floor(x), math.floor(y))
  end
  local x, y = canvas:hovered()
  return x
    and y
    and ("%d, %d   %s"):format(x, y, tilePanel.nameOf(canvas.document.content.cells:get(x, y)))
end

local function drawColumn(column, model)
  column:cutTop(2)
  column:cutBottom(theme.GAP)
  layerList.draw(column, model)
  column:cutTop(theme.GAP)
  local layer = scene.layer()
  if layer and layer.kind == "objects" then
    if objectTools.tool == "tile" and model.edit then
      tilePanel.draw(column:cutBottom(column.h // 2), model, true)
    end
    inspector.draw(column, layer, look)
  elseif not model.readOnly then
    tilePanel.draw(column, model)
  end
end

local function drawMap(model, mode)
  stage.draw(model, canvas.grid)
  pointer.area(stage.view, viewport:area())
  objectView.draw(model, mode == MODES.objects and objectTools.handled() or nil)
  objectTools.drawMarks()
  if mode ~= MODES.tiles then return end
  canvas:drawMarks(function(place)
    if brush.weaves or scene.hindrance(scene.layer()) then return end
    brush.drawCells(canvas.brush(), place.x, place.y, stage.zoom, stage.view)
  end)
end

---@param room Rect
function editor.draw(room)
  local model = scene.model()
  if model.problem then return widgets.placeholder(room, assert(aim().problem)) end
  local bar = widgets.toolbar(room)
  if model.readOnly then drawNotice(room, "lock", model.readOnly) end
  local column, drawEdge = panes.cut(room, COLUMN)
  stage.view = room
  local _, mode = aim()
  ---@cast mode table
  for _, group in ipairs(model.readOnly and MODES.looking.toolbar or mode.toolbar) do
    widgets.buttons(bar, group)
  end
  widgets.buttons(bar, zoomCommands)
  drawSettings(bar, model)
  drawColumn(column:inset(theme.GAP, 0), model)
  widgets.within(room, function()
    drawMap(model, mode)
  end)
  drawEdge()
end

return editor
