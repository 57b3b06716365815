-- Where the map is on the screen, and the picture of its layers and grid. A Viewport pans and zooms
-- it as it would a Canvas whose cells were the map's pixels.

local Rect = require "ui.rect"
local files = require "project.files"
local live = require "project.live"
local scene = require "map.scene"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local SCREEN_WIDTH = 128
local LEAST_GRID, LEAST_SCREEN_GRID = 8, 32 -- pixels between lines

---@class Stage
---@field view Rect
---@field bounds Rect
---@field x integer
---@field y integer
---@field zoom number
---@field press fun(self: Stage, event: Event): Drag? set by the editor
---@field time integer of animated tiles, in ms
local stage = { view = Rect.new(0, 0, 0, 0), x = 0, y = 0, zoom = 1, time = 0 }

local last = {} -- what the picture of the layers shows

---@param x number in the map
---@param y number
---@return integer x, integer y
function stage.toScreen(x, y)
  return stage.x + math.floor(x * stage.zoom), stage.y + math.floor(y * stage.zoom)
end

---@param x number on the screen
---@param y number
---@return number x, number y
function stage.toMap(x, y)
  return (x - stage.x) / stage.zoom, (y - stage.y) / stage.zoom
end

---@param x number in the map
---@param y number
---@param w number
---@param h number
---@return Rect
function stage.place(x, y, w, h)
  local left, top = stage.toScreen(x, y)
  local right, bottom = stage.toScreen(x + w, y + h)
  return Rect.new(left, top, math.max(right - left, 1), math.max(bottom - top, 1))
end

local function isWithin(model, layer, group)
  while layer and layer ~= group do
    layer = model.layers[layer.parent]
  end
  return layer ~= nil
end

---@param model MapModel
---@param layer MapLayer
---@return boolean
function stage.fades(model, layer)
  return model.state.dims and not isWithin(model, layer, scene.layer())
end

local function layersOf(model)
  local list = {}
  for _, group in ipairs { model.beneath, model.layers } do
    for _, layer in ipairs(group) do
      local cells = layer.target and layer.target.content.cells
      local faded = group == model.beneath or stage.fades(model, layer)
      if layer.shown then
        list[#list + 1] = { index = layer.index, cells = cells, faded = faded }
      end
    end
  end
  return list
end

-- The cells that a stroke under way has painted, as pixels of the picture. A tile may reach out of
-- its cell, so this is known only of a map whose tiles are all of its own size.
local function painted(model, step)
  local layer, width, height = scene.layer(), model.tileWidth, model.tileHeight
  local cells = layer and layer.target and layer.target.touched
  if not layer or not cells or not model.tilesFit then return nil end
  local x, y = layer.x + cells.x * width, layer.y + cells.y * height
  return Rect.new(x // step, y // step, cells.w * width // step + 2, cells.h * height // step + 2)
end

-- The picture is kept from one frame to the next, and only what may have changed is made again.
local function drawLayers(model, seen)
  local zoom, step = math.ceil(stage.zoom), math.ceil(1 / stage.zoom)
  local x, y = (seen.x - stage.x) // zoom, (seen.y - stage.y) // zoom
  local shot = Rect.new(x, y, stage.view.w // zoom + 2, stage.view.h // zoom + 2)
  local now =
    { model = model, step = step, time = stage.time, bright = model.state.dims and scene.layer() }
  now.clock, now.painted = files.clock(), painted(model, step)
  local changed = now.clock == last.clock and Rect.new(0, 0, 0, 0)
    or now.painted and last.painted and last.stroke == model.document.open and now.painted:union(
      last.painted
    )
    or shot
  for _, field in ipairs { "model", "step", "time", "bright" } do
    if now[field] ~= last[field] then changed = shot end
  end
  last, now.stroke = now, model.document.open
  maps.compose(
    model.state.level,
    layersOf(model),
    x,
    y,
    shot.w,
    shot.h,
    step,
    stage.time,
    changed:unpack()
  )
  maps.show(stage.x + x * zoom, stage.y + y * zoom, zoom)
end

local function rule(seen, x, y, across, down, draw)
  local left, top = stage.toMap(seen.x, seen.y)
  local right, bottom = stage.toMap(seen.x + seen.w, seen.y + seen.h)
  for at = left - (left - x) % across + across, right, across do
    draw(stage.toScreen(at, 0), seen.y, 1, seen.h)
  end
  for at = top - (top - y) % down + down, bottom, down do
    draw(seen.x, select(2, stage.toScreen(0, at)), seen.w, 1)
  end
end

local function brightLine(x, y, w, h)
  rectFill(x, y, w, h, theme.FAINT)
end

local function drawGrid(model, seen)
  local layer, width, height = scene.layer() or { x = 0, y = 0 }, model.tileWidth, model.tileHeight
  if math.min(width, height) * stage.zoom >= LEAST_GRID then
    rule(seen, layer.x, layer.y, width, height, surface.rule)
  end
  if SCREEN_WIDTH * stage.zoom >= LEAST_SCREEN_GRID then
    rule(seen, 0, 0, SCREEN_WIDTH, live.news().height, brightLine)
  end
end

---@param model MapModel
---@param grid boolean
function stage.draw(model, grid)
  local place = stage.place(model.bounds:unpack())
  local seen = place:overlap(stage.view)
  widgets.outline(place:overlap(stage.view:inset(-2)):inset(-1), theme.EDGE)
  widgets.fill(seen, theme.INK)
  widgets.within(seen, function()
    drawLayers(model, seen)
    if grid then drawGrid(model, seen) end
  end)
end

return stage
