-- A map's objects: which are selected, their geometry, and the edits to them.
--
-- The reader gives an object as a box that is turned about its top left corner, whatever point of it
-- the file's x and y stand for. So an edit changes that box, and `write` makes the file follow.

local scene = require "map.scene"
local xml = require "documents.xml"

local objects = {}

local selected = {} ---@type table<any, true>
local listed, listedFrom = {}, nil -- the last selection, and the objects of its layer
local clipboard = {} ---@type {text: string, x: number, y: number, offsetX: number, offsetY: number}[]

local function keyOf(object)
  return object.element or object
end

---@param object MapObject
---@return boolean
function objects.isSelected(object)
  return selected[keyOf(object)] == true
end

---Those of the current layer that are selected.
---@return MapObject[]
function objects.selection()
  local all = (scene.layer() or {}).objects
  if all ~= listedFrom then
    listed, listedFrom = {}, all
    for _, object in ipairs(all or {}) do
      if selected[keyOf(object)] then listed[#listed + 1] = object end
    end
  end
  return listed
end

---@param list (MapObject|Element)[]
function objects.select(list)
  selected, listedFrom = {}, nil
  for _, object in ipairs(list) do
    selected[keyOf(object)] = true
  end
end

---@param object MapObject
function objects.toggle(object)
  selected[keyOf(object)], listedFrom = not selected[keyOf(object)] or nil, nil
end

local function turned(x, y, angle)
  if angle == 0 then return x, y end
  local cos, sin = math.cos(angle), math.sin(angle)
  return x * cos - y * sin, x * sin + y * cos
end

---Where a place in an object's box is on the map.
---@param object MapObject
---@param x number
---@param y number
---@return number x, number y
function objects.outward(object, x, y)
  x, y = turned(x, y, object.angle)
  return object.x + x, object.y + y
end

---Where a place on the map is in an object's box.
---@param object MapObject
---@param x number
---@param y number
---@return number x, number y
function objects.inward(object, x, y)
  return turned(x - object.x, y - object.y, -object.angle)
end

local function distanceToLine(x, y, x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  local along =
    math.clamp(((x - x1) * dx + (y - y1) * dy) / math.max(dx * dx + dy * dy, 1e-9), 0, 1)
  return math.sqrt((x - x1 - along * dx) ^ 2 + (y - y1 - along * dy) ^ 2)
end

---@param object MapObject
---@param x number
---@param y number
---@param reach number how far off may still count
---@return boolean
function objects.isAt(object, x, y, reach)
  if math.abs(x - object.x) > object.w + object.h + reach then return false end
  x, y = objects.inward(object, x, y)
  local points = object.shape == "polyline" and object.points or {}
  for i = 3, #points, 2 do
    if distanceToLine(x, y, table.unpack(points, i - 2, i + 1)) <= reach then return true end
  end
  local slackX, slackY = math.max(reach - object.w / 2, 0), math.max(reach - object.h / 2, 0)
  local inside = x >= -slackX and y >= -slackY and x <= object.w + slackX and y <= object.h + slackY
  return inside and #points < 4
end

---How an object is, for `write` to compare with.
---@param object MapObject
---@return table
function objects.snapshot(object)
  local was = { x = object.x, y = object.y, w = object.w, h = object.h, angle = object.angle }
  local element = assert(object.element)
  was.points, was.fileX, was.fileY =
    object.points, xml.number(element, "x"), xml.number(element, "y")
  return was
end

---Makes the file agree with an object that has been moved, resized or given other points.
---@param edit XmlEdit
---@param object MapObject
---@param was table
function objects.write(edit, object, was)
  local element, layer = assert(object.element), object.owner
  scene.forgetReading()
  local oldX, oldY = objects.inward(was, was.fileX + layer.x, was.fileY + layer.y)
  local x, y =
    oldX * (was.w > 0 and object.w / was.w or 1), oldY * (was.h > 0 and object.h / was.h or 1)
  if object.points ~= was.points then
    local words = {}
    x, y = object.points[1], object.points[2]
    for i = 1, #object.points, 2 do
      words[#words + 1] = xml.spell(object.points[i] - x)
        .. ","
        .. xml.spell(object.points[i + 1] - y)
    end
    local shape = xml.find(element, object.shape) or edit:add(element, object.shape)
    edit:set(shape, "points", table.concat(words, " "))
  elseif object.w ~= was.w or object.h ~= was.h then
    edit:set(element, "width", object.w)
    edit:set(element, "height", object.h)
  end
  local dx, dy = turned(x - oldX, y - oldY, was.angle)
  dx, dy = dx + object.x - was.x, dy + object.y - was.y
  if dx ~= 0 then edit:set(element, "x", was.fileX + dx) end
  if dy ~= 0 then edit:set(element, "y", was.fileY + dy) end
end

---Changes the boxes of those that are selected, as one step of undo.
---@param change fun(object: MapObject)
function objects.reshape(change)
  scene.change(function(edit)
    for _, object in ipairs(objects.selection()) do
      local was = objects.snapshot(object)
      change(object)
      objects.write(edit, object, was)
    end
  end)
end

---Changes their elements, as one step of undo.
---@param change fun(edit: XmlEdit, element: Element)
function objects.change(change)
  scene.change(function(edit)
    for _, object in ipairs(objects.selection()) do
      change(edit, assert(object.element))
    end
  end)
end

---Tiled's number for a cell: one more than the tile's, with the flips on top.
---@param cell integer
---@return integer
function objects.gidOf(cell)
  if cell >= -1 then return cell + 1 end
  return (cell & 0xfffffff) + 1 | (cell >> 28 & 1) << 31 | (cell >> 29 & 1) << 30
end

---Adds one to the current layer and selects it. The step of undo is left open.
---@param attributes (string|number)[] its place and size on the map are given apart
---@param shape string? the element that tells its shape
---@param box number[] x and y, and then any width and height
---@return MapObject?
function objects.add(attributes, shape, box)
  local model, layer = scene.last(), assert(scene.layer())
  local edit, id = assert(model.edit), model.document:takeIds("object")
  local element = edit:add(assert(layer.element), "object", { "id", id, table.unpack(attributes) })
  for i, name in ipairs { "x", "y", "width", "height" } do
    edit:set(element, name, box[i] and box[i] - (layer[name] or 0))
  end
  if shape then edit:add(element, shape, shape == "polyline" and { "points", "0,0 0,0" } or nil) end
  objects.select { element }
  local object = not scene.model().problem and objects.selection()[1] or nil
  if object and (object.x ~= box[1] or object.y ~= box[2]) then -- a tile is placed by its anchor
    local was = objects.snapshot(object)
    object.x, object.y = box[1], box[2]
    objects.write(edit, object, was)
  end
  return object
end

---@return table[] copies of those that are selected, for `insert`
function objects.copies()
  local list = {}
  for i, object in ipairs(objects.selection()) do
    list[i] = object.element
      and {
        text = xml.write { object.element },
        x = object.x,
        y = object.y,
        offsetX = object.owner.x,
        offsetY = object.owner.y,
      }
  end
  return list
end

---Puts copies in the current layer and selects them. The step of undo is left open.
---@param list table[]
---@param dx number
---@param dy number
function objects.insert(list, dx, dy)
  local model, layer, made = scene.last(), assert(scene.layer()), {}
  local edit, first = assert(model.edit), model.document:takeIds("object", #list)
  for i, copy in ipairs(list) do
    made[i] = assert(xml.parse(copy.text))
    edit:insert(assert(layer.element), made[i])
    edit:set(made[i], "id", first + i - 1)
    edit:set(made[i], "x", xml.number(made[i], "x") + copy.offsetX - layer.x + dx)
    edit:set(made[i], "y", xml.number(made[i], "y") + copy.offsetY - layer.y + dy)
  end
  objects.select(made)
end

function objects.copy()
  local copies = objects.copies()
  if copies[1] then clipboard = copies end
end

---@param x number? where the first is to be, if not where it was
---@param y number?
function objects.paste(x, y)
  local first = clipboard[1]
  if not first then return end
  scene.change(function()
    objects.insert(clipboard, x and x - first.x or 0, y and y - first.y or 0)
  end)
end

return objects
