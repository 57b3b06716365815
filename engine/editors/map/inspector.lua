-- The column beside a layer of objects: the fields and properties of those that are selected, or
-- else a list of them all.

local fields = require "map.fields"
local icons = require "ui.icons"
local objects = require "map.objects"
local pointer = require "ui.pointer"
local scene = require "map.scene"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"
local xml = require "documents.xml"

---@type any[][] each field, its label and its least value
local SIDES = { { "x", "X" }, { "y", "Y" }, { "w", "Width", 0 }, { "h", "Height", 0 } }
local ICONS =
  { ellipse = "oval", point = "pin", tile = "stamp", polyline = "line", polygon = "line" }

local inspector = { top = 0 }

local shownFor

local function entriesOf(object)
  local entries = {
    fields.word("Type", object.type, objects.change),
    fields.word("Name", object.name, objects.change),
  }
  for i = 1, (object.points or object.shape == "point") and 2 or #SIDES do
    local field, label, least = table.unpack(SIDES[i])
    entries[#entries + 1] = fields.number(label, object[field], least, nil, function(value)
      objects.reshape(function(each)
        if not least or not each.points and each.shape ~= "point" then each[field] = value end
      end)
    end)
  end
  entries[#entries + 1] = fields.number(
    "Angle",
    math.deg(object.angle),
    -360,
    360,
    function(degrees)
      objects.change(function(edit, element)
        edit:set(
          element,
          "rotation",
          (degrees ~= 0 or element.attributes.template) and degrees or nil
        )
      end)
    end
  )
  return fields.addProperties(entries, object.properties, object.element and objects.change)
end

local function listed(object, look)
  local function run()
    objects.select { object }
    look(object.x + object.w / 2, object.y + object.h / 2)
  end
  local label = object.name ~= "" and object.name
    or object.type ~= "" and object.type
    or object.shape
  local note = xml.spell(object.x) .. ", " .. xml.spell(object.y)
  return { label = label, note = note, icon = ICONS[object.shape] or "box", run = run }
end

local function drawEntry(row, entry, hint, hindrance)
  local function press()
    if hindrance then return status.complain(hindrance) end
    entry.run()
  end
  if pointer.area(row, { hint = hint, press = press }) then widgets.fill(row, theme.RAISED, 2) end
  row = row:inset(2, 0)
  if entry.icon then icons.lead(row, entry.icon, theme.MUTED) end
  local note = entry.note == "" and "none" or entry.note
  local label =
    row:cutLeft(math.min(textWidth(entry.label), note and row.w * 2 // 3 or row.w), theme.GAP)
  widgets.label(label, entry.label, theme.TEXT)
  if note then
    widgets.label(row, note, entry.note == "" and theme.FAINT or theme.BRIGHT, "right")
  end
end

---Asks for the type of the selected objects, if there are any.
---@return false?
function inspector.askForType()
  local object = objects.selection()[1]
  if not object or scene.hindrance(object.owner) then return false end
  entriesOf(object)[1].run()
end

---@param column Rect
---@param layer MapLayer
---@param look fun(x: number, y: number) brings a place of the map into view
function inspector.draw(column, layer, look)
  local chosen = objects.selection()
  local entries = chosen[1] and entriesOf(chosen[1])
  local count, heading = entries and #entries or #layer.objects, column:cutTop(theme.ROW)
  local title = #chosen > 1 and #chosen .. " objects" or chosen[1] and "Object" or "Objects"
  widgets.label(heading, count > 0 and title or "Click the map to place one", theme.MUTED)
  local rows, subject =
    math.min(column.h // theme.ROW, count), chosen[1] and chosen[1].element or layer.key
  inspector.top, shownFor = subject == shownFor and inspector.top or 0, subject
  widgets.scrollRows(column, inspector, rows, count)
  for i = inspector.top + 1, inspector.top + rows do
    if entries then
      local hint = entries[i].label:gsub("…", "")
        .. ". mapObjects gives it to the game. Click to change it"
      drawEntry(column:cutTop(theme.ROW), entries[i], hint, scene.hindrance(layer))
    else
      drawEntry(column:cutTop(theme.ROW), listed(layer.objects[i], look), "Select it")
    end
  end
end

return inspector
