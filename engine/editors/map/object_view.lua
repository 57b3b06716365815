-- Drawing a map's objects over its layers, with the handles of the one that is selected.

local Rect = require "ui.rect"
local objects = require "map.objects"
local scene = require "map.scene"
local stage = require "map.stage"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local COLORS = { theme.COOL_LIGHT, theme.GOOD_LIGHT, theme.PINK, theme.WARM, theme.ERROR_LIGHT }
local OVAL_POINTS, MOST_LABELS, LABEL_WIDTH, MARGIN = 24, 60, 80, 24
local PAN = 32 -- pixels
local SPECK = 8 -- pixels of width and height together
local SMALL = 12 -- pixels on the screen: a smaller side has no handle in its middle

---@class Handle
---@field x integer on the screen
---@field y integer
---@field sideX integer? -1 for the left side, 1 for the right, or 0
---@field sideY integer?
---@field point integer? the index of a point's x
---@field between boolean? it is half way from that point to the next

local view = {}

local function onScreen(object, x, y)
  return stage.toScreen(objects.outward(object, x, y))
end

local function pointHandles(object)
  local list, points = {}, object.points
  for i = 1, #points, 2 do
    local x, y = onScreen(object, points[i], points[i + 1])
    local following = (i + 1) % #points + 1
    list[#list + 1] = { x = x, y = y, point = i }
    local toX, toY = onScreen(object, points[following], points[following + 1])
    local joined = following > i or object.shape == "polygon"
    if joined and math.abs(toX - x) + math.abs(toY - y) >= 2 * SMALL then
      list[#list + 1] = { x = (x + toX) // 2, y = (y + toY) // 2, point = i, between = true }
    end
  end
  return list
end

---@param object MapObject
---@return Handle[]
function view.handles(object)
  if object.points then return pointHandles(object) end
  local list, wide, tall = {}, object.w * stage.zoom > 2 * SMALL, object.h * stage.zoom > 2 * SMALL
  for i = 0, object.shape == "point" and -1 or 8 do
    local sideX, sideY = 1 - i % 3, 1 - i // 3
    if (sideX ~= 0 or wide and sideY ~= 0) and (sideY ~= 0 or tall and sideX ~= 0) then
      local x, y = onScreen(object, (sideX + 1) * object.w / 2, (sideY + 1) * object.h / 2)
      list[#list + 1] = { x = x + sideX, y = y + sideY, sideX = sideX, sideY = sideY }
    end
  end
  return list
end

local function outlineOf(object)
  local w, h = object.w, object.h
  if object.shape ~= "ellipse" then return object.points or { 0, 0, w, 0, w, h, 0, h } end
  local points = {}
  for i = 1, OVAL_POINTS do
    local angle = 2 * math.pi * i / OVAL_POINTS
    points[2 * i - 1], points[2 * i] = (1 + math.cos(angle)) * w / 2, (1 + math.sin(angle)) * h / 2
  end
  return points
end

local function drawOutline(object, color, shift)
  local x, y = stage.toScreen(object.x, object.y)
  if object.shape == "point" or object.w == 0 and object.h == 0 then
    circStroke(x + shift, y + shift, 3, color)
    return rectFill(x + shift, y + shift, 1, 1, color)
  elseif object.angle == 0 and not object.points then
    local place = stage.place(object.x, object.y, object.w, object.h):moved(shift, shift)
    if object.shape == "ellipse" then
      return ovalStroke(place.x, place.y, place.w, place.h, color)
    end
    return widgets.outline(
      place,
      color,
      object.shape == "capsule" and math.min(place.w, place.h) // 2 or nil
    )
  end
  local points = outlineOf(object)
  for i = 1, #points - (object.shape == "polyline" and 2 or 0), 2 do
    local following = (i + 1) % #points + 1
    local toX, toY = onScreen(object, points[following], points[following + 1])
    x, y = onScreen(object, points[i], points[i + 1])
    line(x + shift, y + shift, toX + shift, toY + shift, color)
  end
end

local function drawLabel(object, color)
  local label = object.name ~= "" and object.name or object.type
  if label == "" then return end
  label = widgets.shorten(label:match("^%C*"), LABEL_WIDTH)
  local x, y = stage.toScreen(object.x + (object.angle == 0 and object.w / 2 or 0), object.y)
  local width = textWidth(label) + 3
  local place = Rect.new(x - width // 2, y - theme.LINE - 4, width, theme.LINE)
  if place.y < stage.view.y and y >= stage.view.y then
    place.y = y + math.floor(object.h * stage.zoom) + 4
  end
  widgets.fill(place, theme.INK, 2)
  widgets.label(place, label, color, "center")
end

-- Objects of one type have one colour.
local typeColors = setmetatable({ [""] = theme.TEXT }, {
  __index = function(known, name)
    known[name] = COLORS[formats.hash(name) % #COLORS + 1]
    return known[name]
  end,
})

local near = setmetatable({}, { __mode = "k" }) -- by layer

-- Those in or around the view. A map may have thousands, so they are looked through again only after
-- an edit or a long pan.
---@return MapObject[]
local function nearView(model, layer)
  local left, top = stage.toMap(stage.view.x, stage.view.y)
  local key = table.concat({
    left * stage.zoom // PAN,
    top * stage.zoom // PAN,
    stage.zoom,
    stage.view.w,
    stage.view.h,
    model.document.revision or 0,
  }, " ")
  if near[layer] and near[layer].key == key then return near[layer].list end
  local margin, list = (PAN + MARGIN) / stage.zoom, {}
  local right, bottom = stage.toMap(stage.view.x + stage.view.w, stage.view.y + stage.view.h)
  for _, object in ipairs(layer.objects) do
    local x, y, size = object.x, object.y, object.w + object.h + margin
    if x + size >= left and x - size <= right and y + size >= top and y - size <= bottom then
      list[#list + 1] = object
    end
  end
  near[layer] = { key = key, list = list }
  return list
end

local function drawObject(object, color, current, faded, detailed)
  local pictured, zoom = object.cell ~= -1 and object.visible, stage.zoom
  if pictured then
    local x, y = stage.toScreen(object.x, object.y)
    maps.drawTile(object.cell, x, y, object.w * zoom, object.h * zoom, object.angle)
    if not current then return end
  end
  if detailed then drawOutline(object, theme.INK, 1) end
  drawOutline(object, color, 0)
  if detailed and not faded then drawLabel(object, color) end
end

-- Where there are many, they have no labels, and small ones in a shrunken map are only specks.
local function drawLayer(model, layer)
  local zoom, faded, current = stage.zoom, stage.fades(model, layer), layer == scene.layer()
  local list, x, y, fill = nearView(model, layer), stage.x, stage.y, rectFill
  local detailed = #list <= MOST_LABELS
  local speck = not detailed and zoom < 1 and SPECK / zoom or -1
  for i = 1, #list do
    local object = list[i]
    local color = (faded or not object.visible) and theme.FAINT or typeColors[object.type]
    if object.w + object.h <= speck then
      fill(x + object.x * zoom, y + object.y * zoom, 2, 2, color)
    else
      drawObject(object, color, current, faded, detailed)
    end
  end
  for _, object in ipairs(current and objects.selection() or {}) do
    drawOutline(object, theme.ACCENT, 0)
  end
end

---@param model MapModel
---@param handled MapObject? the one whose handles show
function view.draw(model, handled)
  for _, layer in ipairs(model.layers) do
    if layer.shown and layer.objects[1] then drawLayer(model, layer) end
  end
  for _, handle in ipairs(handled and view.handles(handled) or {}) do
    local box = Rect.new(handle.x, handle.y, 1, 1):inset(handle.between and -1 or -2)
    widgets.fill(box, handle.between and theme.MUTED or theme.BRIGHT)
    if not handle.between then widgets.outline(box, theme.INK) end
  end
end

return view
