-- The tools for a layer of objects: selecting, dragging, resizing and placing them.

local Canvas = require "paint.canvas"
local Rect = require "ui.rect"
local brush = require "map.brush"
local commands = require "ui.commands"
local live = require "project.live"
local objectView = require "map.object_view"
local objects = require "map.objects"
local pointer = require "ui.pointer"
local scene = require "map.scene"
local stage = require "map.stage"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"
local xml = require "documents.xml"

local REACH, GRIP, LEAST_DRAG = 4, 3, 3 -- pixels on the screen

local TOOLS = {
  { "select", "select", "M", "Select and drag. Shift adds to the selection, and Ctrl+drag copies" },
  { "box", "box", "R", "Place a rectangle: click for one tile, or drag" },
  { "ellipse", "oval", "O", "Place an ellipse" },
  { "point", "pin", "P", "Place a point" },
  { "tile", "stamp", "B", "Place the brush's tile as an object" },
  { "polyline", "line", "L", "Draw a path. Enter ends it, and a click on its start closes it" },
}

local tools = { tool = "box", snaps = true }

local band ---@type Rect?
local path ---@type Element? the one that is being drawn

-- Rounds a place to the grid, or to whole pixels if snapping is off. Shift does the opposite.
local function snapped(x, y, event, round)
  local model, layer = scene.last(), assert(scene.layer())
  if tools.snaps == event.shift then return math.round(x), math.round(y) end
  round = round or math.round
  return round((x - layer.x) / model.tileWidth) * model.tileWidth + layer.x,
    round((y - layer.y) / model.tileHeight) * model.tileHeight + layer.y
end

---The object whose handles show.
---@return MapObject?
function tools.handled()
  local list = objects.selection()
  return #list == 1 and not scene.hindrance(scene.layer()) and list[1] or nil
end

-- The object under a place on the screen: the smallest, and one of the current layer if there is
-- any.
local function objectAt(x, y)
  local mapX, mapY = stage.toMap(x, y)
  local found, least, current = nil, math.huge, scene.layer()
  for _, layer in ipairs(scene.last().layers) do
    for _, object in ipairs(layer.shown and not layer.locked and layer.objects or {}) do
      local rank = object.w * object.h + (layer == current and 0 or 1e15)
      if rank <= least and objects.isAt(object, mapX, mapY, REACH / stage.zoom) then
        found, least = object, rank
      end
    end
  end
  return found
end

local function handleAt(object, event)
  for _, handle in ipairs(object and objectView.handles(object) or {}) do
    if math.max(math.abs(handle.x - event.x), math.abs(handle.y - event.y)) < GRIP then
      return handle
    end
  end
end

-- A drag that changes the selected objects. Each move starts again from how they were, so the step
-- of undo holds only the last. `begin` may make objects first, as a part of that step.
local function dragging(event, change, begin)
  local model, list, before, made = scene.last(), nil, {}, 0
  local document = model.document
  local function start()
    if begin then begin() end
    list = scene.model().problem and {} or objects.selection()
    for i, object in ipairs(list) do
      before[i] = objects.snapshot(object)
    end
    made, scene.frozen = document.open and #document.open.steps or 0, true
    Canvas.holdIfLarge(document:bounds())
  end
  local function move(x, y, now)
    if not list and math.abs(x - event.x) + math.abs(y - event.y) < LEAST_DRAG then return end
    if not list then start() end
    document:rewind(made)
    for i, object in ipairs(list or {}) do
      local was = before[i]
      object.x, object.y, object.w, object.h, object.points = was.x, was.y, was.w, was.h, was.points
      change(object, now, stage.toMap(x, y))
      objects.write(assert(model.edit), object, was)
    end
  end
  local function finish()
    document:seal()
    scene.model()
    scene.frozen = false
    if list and list[1] and list[1].points then scene.refresh() end -- for the box around them
    live.hold(0)
  end
  return { move = move, finish = finish }
end

local function carry(event, held)
  local fromX, fromY = stage.toMap(event.x, event.y)
  local heldX, heldY = held.x, held.y
  local function duplicate()
    objects.insert(objects.copies(), 0, 0)
  end
  return dragging(event, function(object, now, x, y)
    local toX, toY = snapped(heldX + x - fromX, heldY + y - fromY, now)
    object.x, object.y = object.x + toX - heldX, object.y + toY - heldY
  end, event.ctrl and duplicate or nil)
end

local function span(side, size, to)
  if side == 0 then return 0, size end
  local fixed = side > 0 and 0 or size
  if to == fixed then return 0, size end
  return math.min(fixed, to), math.abs(to - fixed)
end

local function resize(event, handle)
  return dragging(event, function(object, now, mapX, mapY)
    local x, y = objects.inward(object, snapped(mapX, mapY, now))
    x, object.w = span(handle.sideX, object.w, x)
    y, object.h = span(handle.sideY, object.h, y)
    object.x, object.y = objects.outward(object, x, y)
  end)
end

local function spliced(points, at, removed, ...)
  local list = table.move(points, 1, at - 1, 1, {})
  table.move({ ... }, 1, select("#", ...), at, list)
  return table.move(points, at + removed, #points, #list + 1, list)
end

local function movePoint(event, handle)
  local at = handle.point + (handle.between and 2 or 0)
  return dragging(event, function(object, now, x, y)
    local removed = handle.between and 0 or 2
    object.points = spliced(object.points, at, removed, objects.inward(object, snapped(x, y, now)))
  end)
end

local function removePoint(handle)
  objects.reshape(function(object)
    if #object.points > (object.shape == "polygon" and 6 or 4) then
      object.points = spliced(object.points, handle.point, 2)
    end
  end)
end

local function selectAround(event)
  local kept = event.shift and objects.selection() or {}
  local function move(x, y)
    band = Rect.spanning(event.x, event.y, x, y)
    local list = commands.join(kept)
    for _, object in ipairs(scene.layer().objects) do
      local place = stage.place(object.x, object.y, object.w, object.h)
      if not place:overlap(band):isEmpty() then list[#list + 1] = object end
    end
    objects.select(list)
  end
  objects.select(kept)
  return {
    move = move,
    finish = function()
      band = nil
    end,
  }
end

local function placeBox(event, shape)
  local model, mapX, mapY = scene.last(), stage.toMap(event.x, event.y)
  local fromX, fromY = snapped(mapX, mapY, event, math.floor)
  objects.add({}, shape, { fromX, fromY, model.tileWidth, model.tileHeight })
  return dragging(event, function(object, now, x, y)
    local left, top = snapped(math.min(x, mapX), math.min(y, mapY), now, math.floor)
    local right, bottom =
      snapped(math.max(x, mapX) + 0.01, math.max(y, mapY) + 0.01, now, math.ceil)
    object.x, object.y = left, top
    object.w, object.h = math.max(right - left, 1), math.max(bottom - top, 1)
  end)
end

-- A click adds a point to the path, or closes it, or starts one.
local function drawPath(event, object)
  local x, y = stage.toMap(event.x, event.y)
  x, y = snapped(x, y, event)
  local handle = object and object.element == path and handleAt(object, event)
  if not object or object.element ~= path then
    object = objects.add({}, "polyline", { x, y })
    path = object and object.element
    return movePoint(event, { point = 3 })
  elseif handle and handle.point == 1 and not handle.between and #object.points >= 6 then
    objects.change(function(edit, element)
      local open = assert(xml.find(element, "polyline"))
      edit:add(element, "polygon", { "points", open.attributes.points }, open)
      edit:remove(open)
    end)
  elseif event.clicks == 1 then
    local unbegun = object.w == 0 and object.h == 0
    local at = unbegun and 3 or #object.points + 1
    return objects.reshape(function(each)
      each.points = spliced(each.points, at, 2, objects.inward(each, x, y))
    end)
  end
  path = nil
end

local function place(event)
  if tools.tool == "box" or tools.tool == "ellipse" then
    return placeBox(event, tools.tool == "ellipse" and "ellipse" or nil)
  end
  local x, y = stage.toMap(event.x, event.y)
  local cell = brush.cells:get(0, 0)
  local tile = maps.tile(cell)
  local object
  if tools.tool == "point" then
    object = objects.add({}, "point", { snapped(x, y, event) })
  elseif tile then
    x, y = snapped(x, y, event, math.floor)
    object = objects.add({ "gid", objects.gidOf(cell) }, nil, { x, y, tile.w, tile.h })
  else
    return status.complain("Choose a tile first")
  end
  event.ctrl = false
  return object and carry(event, object)
end

---@param event Event
---@return Drag?
function tools.press(event)
  local handled, object = tools.handled(), objectAt(event.x, event.y)
  local handle, main = handleAt(handled, event), event.button == pointer.MAIN
  local placing = main and tools.tool ~= "select" and not scene.last().readOnly
  if placing and scene.hindrance(scene.layer()) then
    return status.complain(assert(scene.hindrance(scene.layer())))
  elseif placing and tools.tool == "polyline" then
    return drawPath(event, handled)
  elseif handle and main then
    return (handle.point and movePoint or resize)(event, handle)
  elseif handle and handle.point and not handle.between then
    return removePoint(handle)
  elseif placing and not (object and objects.isSelected(object)) then
    return place(event)
  elseif not object then
    return selectAround(event)
  end
  scene.last().state.current = object.owner.key
  if event.shift and not placing then return objects.toggle(object) end
  if not objects.isSelected(object) then objects.select { object } end
  return main and not scene.hindrance(object.owner) and carry(event, object) or nil
end

function tools.drawMarks()
  if band then widgets.outline(band, theme.BRIGHT) end
end

-- A command that changes the layer, and unless `always` its selected objects.
local function editing(keys, hint, action, always)
  local function run(event)
    if not always and #objects.selection() == 0 then return false end
    local hindrance = scene.hindrance(scene.layer())
    if hindrance then return status.complain(hindrance) end
    action(event)
  end
  return { keys = keys, hint = hint, run = run }
end

local function remove()
  objects.change(function(edit, element)
    edit:remove(element)
  end)
end

local function cut()
  objects.copy()
  remove()
end

local function paste()
  if not stage.view:has(pointer.x, pointer.y) then return objects.paste() end
  local x, y = stage.toMap(pointer.x, pointer.y)
  objects.paste(snapped(x, y, commands.CHOSEN, math.floor))
end

local function duplicate()
  scene.change(function()
    objects.insert(objects.copies(), scene.last().tileWidth, 0)
  end)
end

local function flipping(turn)
  return function()
    scene.change(function(edit)
      for _, object in ipairs(objects.selection()) do
        local gid = objects.gidOf(object.cell) ~ 1 << (turn == "flipX" and 31 or 30)
        if object.cell ~= -1 then edit:set(assert(object.element), "gid", gid) end
      end
    end)
  end
end

local function deselect()
  if #objects.selection() == 0 then return false end
  if not path or tools.tool ~= "polyline" then objects.select {} end
  path = nil
end

tools.toolbar = { {}, {}, {} }
for i, tool in ipairs(TOOLS) do
  local function on()
    return tools.tool == tool[1]
  end
  local function run()
    tools.tool, path = tool[1], nil
  end
  tools.toolbar[1][i] = { icon = tool[2], keys = tool[3], hint = tool[4], on = on, run = run }
end
tools.toolbar[2][1] = commands.switch(tools, "snaps", {
  icon = "tiled",
  keys = "S",
  hint = "Snap to the grid. Shift in a drag does the opposite",
})
for i, command in ipairs {
  editing("H", "Flip a tile left to right", flipping("flipX")),
  editing("V", "Flip a tile top to bottom", flipping("flipY")),
  editing("Ctrl+D", "Duplicate", duplicate),
  editing("Delete Backspace", "Delete", remove),
} do
  command.icon, tools.toolbar[3][i] = ({ "flipX", "flipY", "copy", "trash" })[i], command
end

tools.commands = commands.join(
  commands.arrows("", function(dx, dy, event)
    local model = scene.last()
    if model.readOnly then return false end
    return editing(nil, nil, function()
      objects.reshape(function(object)
        object.x = object.x + dx * (event.shift and model.tileWidth or 1)
        object.y = object.y + dy * (event.shift and model.tileHeight or 1)
      end)
    end).run(event)
  end, true),
  {
    commands.new("Ctrl+C", "Copy", objects.copy),
    editing("Ctrl+X", "Cut", cut),
    editing("Ctrl+V", "Paste", paste, true),
    commands.new("Ctrl+A", "Select all", function()
      objects.select(scene.layer().objects)
    end),
    { keys = "Esc Enter", run = deselect },
  },
  table.unpack(tools.toolbar)
)

return tools
