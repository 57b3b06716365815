-- The list of a map's layers, with the top one first, and the commands for them.

local Rect = require "ui.rect"
local commands = require "ui.commands"
local fields = require "map.fields"
local files = require "project.files"
local icons = require "ui.icons"
local layers = require "map.layers"
local menu = require "ui.menu"
local pointer = require "ui.pointer"
local scene = require "map.scene"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local INDENT, MOST_ROWS, DRAG_REACH = 6, 5, 3
local ICONS = { tiles = "map", values = "grid", image = "image", objects = "pin", group = "folder" }
local SETTINGS = {
  { label = "Opacity", name = "opacity", usual = 1, low = 0, high = 1 },
  { label = "Offset x", name = "offsetx", usual = 0 },
  { label = "Offset y", name = "offsety", usual = 0 },
  { label = "Parallax x", name = "parallaxx", usual = 1 },
  { label = "Parallax y", name = "parallaxy", usual = 1 },
}

local list = { top = 0 }

local revealed, anchor = nil, Rect.new(0, 0, 0, 0)
local drop ---@type {layer: MapLayer, side: "above"|"below"|"inside"}?

local function rowsOf(model, parent, rows)
  for index = #model.layers, parent + 1, -1 do
    local layer = model.layers[index]
    if layer.parent == parent then
      rows[#rows + 1] = layer
      if layer.kind == "group" then rowsOf(model, index, rows) end
    end
  end
  return rows
end

local function offerPictures()
  local entries = {}
  for _, name in ipairs(files.names()) do
    if files.role(name) == "image" and files.exists(name) then
      entries[#entries + 1] = menu.entry(name, "image", layers.add, "imagelayer", name)
    end
  end
  menu.show(anchor, entries)
end

local function offerKinds()
  menu.show(anchor, {
    menu.entry("Layer of tiles", ICONS.tiles, layers.add, "layer"),
    menu.entry("Layer of objects", ICONS.objects, layers.add, "objectgroup"),
    menu.entry("Picture…", ICONS.image, offerPictures),
    menu.entry("Group", ICONS.group, layers.add, "group"),
  })
end

local function showMenu(layer, from)
  local element = layer.element
  if not element then return menu.show(from, fields.addProperties({}, layer.properties)) end
  local function changer(change)
    scene.change(function(edit)
      change(edit, element)
    end)
  end
  local entries = {
    menu.entry("Rename…", "pencil", layers.askForName, layer),
    menu.entry("Move up", "up", layers.shift, layer, 1),
    menu.entry("Move down", "down", layers.shift, layer, -1),
    menu.entry("Duplicate", "copy", layers.duplicate, layer),
    menu.entry("Delete", "trash", layers.remove, layer),
  }
  for _, setting in ipairs(SETTINGS) do
    entries[#entries + 1] = fields.attribute(setting.label, element, changer, setting)
  end
  menu.show(from, fields.addProperties(entries, layer.properties, changer))
end

local function choose(layer)
  scene.last().state.current = layer.key
end

-- A press on the row of a CSV map that is shown beneath this one.
local function pressOther(layer, event, from)
  local model = scene.last()
  local function open()
    tabs.show(tabs.MAP, layer.name)
    scene.model().state.camera = model.state.camera
  end
  if event.button == pointer.MAIN or not model.edit then return open() end
  local copyIn = menu.entry("Copy it into a layer", "copy", layers.copyIn, layer.target)
  menu.show(from, { menu.entry("Edit it", "pencil", open), copyIn })
end

-- A command for the current layer, which must be one that can be edited.
local function command(keys, hint, action, argument)
  local function enabled()
    return (scene.layer() or {}).element ~= nil
  end
  local function run()
    action(scene.layer(), argument)
  end
  return { keys = keys, hint = hint, enabled = enabled, run = run }
end

local function step(way)
  local model, layer = scene.last(), scene.layer()
  local rows = rowsOf(model, 0, {})
  for i, row in ipairs(rows) do
    if row == layer and rows[i + way] then choose(rows[i + way]) end
  end
end

local ADD = {
  icon = "plus",
  keys = "N",
  hint = "Add a layer of tiles or objects",
  run = commands.bind(layers.whenLayered, offerKinds),
}
local DIM = {
  icon = "onion",
  keys = "Shift+D",
  hint = "Dim the other layers",
  on = function()
    return scene.last().state.dims
  end,
  run = function()
    scene.last().state.dims = not scene.last().state.dims
  end,
}
local MORE = command(nil, "Rename, move or delete the layer, or set its properties", function(layer)
  showMenu(layer, anchor)
end)
MORE.icon = "menu"

list.commands = {
  ADD,
  DIM,
  commands.new("PageUp", "Go to the layer above", step, -1),
  commands.new("PageDown", "Go to the layer below", step, 1),
  command("Shift+PageUp", "Move the layer up", layers.shift, 1),
  command("Shift+PageDown", "Move the layer down", layers.shift, -1),
  command("Shift+H", "Hide or show the layer", layers.toggleVisible),
  command("Shift+L", "Lock or unlock the layer", layers.toggleLock),
}

local function carry(layer, rows, room, fromY)
  local function move(_, y)
    if not drop and math.abs(y - fromY) < DRAG_REACH then return end
    local at = math.clamp((y - room.y) / theme.ROW + list.top, 0, #scene.last().layers - 0.1)
    local over = rows[math.floor(at) + 1]
    local lower = over.kind == "group" and "inside" or "below"
    drop, revealed = { layer = over, side = at % 1 < 0.5 and "above" or lower }, nil
  end
  local function finish()
    local to = drop
    drop = nil
    if to then layers.move(layer, assert(to.layer.element), to.side) end
  end
  return { move = move, finish = finish }
end

local function drawSwitch(place, icon, color, area)
  icons.draw(icon, place.x + 1, place.y + 1, pointer.area(place, area) and theme.BRIGHT or color)
end

local function drawRow(row, layer, rows, room)
  local whole, current = row:inset(0), layer == scene.layer()
  local other = layer.index > #scene.last().layers
  local hovered = pointer.area(whole, {
    hint = layer.element
        and "Drag to reorder. A double click renames, and the right button has more"
      or other and "A map of this size, shown beneath. Click to edit it. The right button has more"
      or layer.target and "The map that you are editing"
      or "The right button shows its properties",
    press = function(event)
      if other then return pressOther(layer, event, whole) end
      choose(layer)
      if scene.last().plain then return end
      if event.button ~= pointer.MAIN then return showMenu(layer, whole) end
      if layer.element and event.clicks > 1 then return layers.askForName(layer) end
      return layer.element and carry(layer, rows, room, event.y)
    end,
  })
  if current or hovered then widgets.fill(row, current and theme.COOL_DARK or theme.RAISED, 2) end
  drawSwitch(row:cutRight(theme.ROW), layer.visible and "eye" or "shut", theme.MUTED, {
    hint = layer.element and "Hide or show the layer, in the game too" or "Hide or show it here",
    keys = layer.element and "Shift+H",
    press = commands.bind(layers.toggleVisible, layer),
  })
  if layer.element then
    drawSwitch(row:cutRight(theme.ROW), "lock", layer.locked and theme.ACCENT or theme.FAINT, {
      hint = "Lock or unlock the layer",
      keys = "Shift+L",
      press = commands.bind(layers.toggleLock, layer),
    })
  end
  row:cutLeft(2 + INDENT * layer.depth)
  icons.lead(row, ICONS[layer.kind], theme.MUTED)
  local ink = not layer.shown and theme.FAINT
    or current and theme.BRIGHT
    or other and theme.MUTED
    or theme.TEXT
  widgets.label(row, layer.name, ink)
  if drop and drop.layer == layer then
    local side = drop.side
    local mark = side == "above" and whole:cutTop(1) or side == "below" and whole:cutBottom(1)
    widgets.outline(mark or whole, theme.ACCENT)
  end
end

local function drawRows(room, rows, count)
  local current = scene.layer()
  for i, layer in ipairs(rows) do
    local wanted = drop and drop.layer or current
    if layer == wanted and revealed ~= layer.key then
      list.top, revealed = math.clamp(list.top, i - count, i - 1), layer.key
    end
  end
  widgets.scrollRows(room, list, count, #rows)
  local left = room:inset(0)
  for i = list.top + 1, list.top + count do
    drawRow(left:cutTop(theme.ROW), rows[i], rows, room)
  end
end

---Takes its room off the top of the column.
---@param column Rect
---@param model MapModel
function list.draw(column, model)
  local rows, heading =
    commands.join(rowsOf(model, 0, {}), model.beneath), column:cutTop(theme.BUTTON, 2)
  anchor = heading:inset(0)
  if model.plain then
    local first = { icon = "layers", label = "Layers and objects" }
    widgets.button(heading, setmetatable(first, { __index = ADD }))
    if #rows == 1 then return end
  else
    widgets.buttons(heading, model.edit and { ADD, DIM, MORE } or { DIM }, true)
    widgets.label(heading, "Layers", theme.MUTED)
  end
  local count = math.min(#rows, math.max(MOST_ROWS, column.h // 4 // theme.ROW))
  drawRows(column:cutTop(count * theme.ROW), rows, count)
end

return list
