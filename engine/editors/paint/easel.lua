-- The sprite editor's picture: what is being edited at its zoom, over the onion skin or among its
-- own copies, with the grid and the mirrors' axes.

local Rect = require "ui.rect"
local Viewport = require "paint.viewport"
local brush = require "paint.brush"
local commands = require "ui.commands"
local frames = require "documents.frames"
local picture = require "paint.picture"
local pointer = require "ui.pointer"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local ZOOMS = { 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64 }
local GRID_ZOOM, LEAST_CELL = 6, 8 -- the pixels across that are worth ruling
local TILED_COPIES = 3
local SKINS = { [0] = {}, { -1 }, { -1, 1 } }
local SKIN_NOTICES = {
  [0] = "No onion skin",
  "Onion skin: the frame before",
  "Onion skin: the frames before and after",
}

local canvas, camera = brush.canvas, { x = 0, y = 0, zoom = 1 }
local skin = 0

local easel = {}

easel.viewport = Viewport.new(canvas, ZOOMS, function()
  return camera
end)

function easel.fit()
  local bounds, times = canvas.bounds, canvas.wraps and TILED_COPIES or 1
  local zoom = picture.fittingZoom(bounds.w * times, bounds.h * times, canvas.view:inset(theme.GAP))
  easel.viewport:fit(math.clamp(zoom, canvas.wraps and 1 / 4 or 0, ZOOMS[#ZOOMS]))
  easel.viewport:aim()
  camera.fitted =
    { x = camera.x, y = camera.y, zoom = camera.zoom, view = canvas.view, bounds = bounds }
end

---Points the canvas at what is being edited. That is fitted to the view when its size changes, and
---also when the view's size does, unless the user has zoomed or panned.
---@param focus Focus
function easel.aim(focus)
  canvas:aim(focus.image, focus:area())
  camera = focus.camera
  local was, bounds = camera.fitted, canvas.bounds
  local untouched = was and was.x == camera.x and was.y == camera.y and was.zoom == camera.zoom
  local resized = not was or was.bounds.w ~= bounds.w or was.bounds.h ~= bounds.h
  if resized or was and untouched and not was.view:equals(canvas.view) then return easel.fit() end
  easel.viewport:aim()
end

---Puts a pixel in the middle of the view.
---@param x integer
---@param y integer
function easel.lookAt(x, y)
  local view, at = canvas.view, canvas:onScreen(Rect.new(x, y, 1, 1))
  easel.viewport:pan(view.x + view.w // 2 - at.x, view.y + view.h // 2 - at.y)
  easel.viewport:aim()
end

local function drawSkin(focus, cells, place)
  local own, seen = focus:editedFrame(), place:overlap(canvas.view)
  if not own or skin == 0 or focus:neighbor(1) == focus.frame then return end
  widgets.fill(seen, theme.MUTED)
  for _, way in ipairs(SKINS[skin]) do
    local other = focus.animation.frames[focus:neighbor(way)]
    local x = place.x + math.floor((other.left - own.left) * canvas.zoom)
    local y = place.y + math.floor((other.top - own.top) * canvas.zoom)
    picture.drawOnce(cells, frames.rect(other), x, y, canvas.zoom, seen)
  end
  surface.dim(seen:unpack())
end

local function drawGrid(focus, place)
  local zoom = canvas.zoom
  if zoom >= GRID_ZOOM then canvas:rule(1, 1) end
  local inCells = focus.mode == "block" or focus:isSheet()
  if inCells and zoom >= 1 and focus.cell * zoom >= LEAST_CELL then
    canvas:rule(focus.cell, focus.cell, theme.FAINT)
  end
  for _, frame in ipairs(focus:isWhole() and focus.animation and focus.animation.frames or {}) do
    widgets.outline(canvas:onScreen(frames.rect(frame)), theme.COOL)
  end
  if canvas.wraps then widgets.outline(place:inset(-1), theme.FAINT) end
end

local function drawAxes()
  local around = canvas:onScreen(canvas:reach())
  if brush.mirrorX then
    rectFill(around.x + around.w // 2, around.y, 1, around.h, theme.COOL_LIGHT)
  end
  if brush.mirrorY then
    rectFill(around.x, around.y + around.h // 2, around.w, 1, theme.COOL_LIGHT)
  end
end

local function drawDab(place)
  local x, y = canvas:hovered()
  if not x or not y then return end
  local seen = canvas.wraps and canvas.view or canvas:onScreen(canvas:reach())
  picture.drawOnce(
    brush.dab(x, y),
    Rect.new(0, 0, brush.size, brush.size),
    place.x,
    place.y,
    canvas.zoom,
    seen:overlap(canvas.view)
  )
end

---@param room Rect
---@param focus Focus
function easel.draw(room, focus)
  canvas.view = room
  easel.aim(focus)
  local cells, place = focus.image.content.cells, canvas:onScreen(canvas.bounds)
  local seen = canvas.wraps and room or place:overlap(room)
  pointer.area(room, easel.viewport:area())
  widgets.fill(room, theme.INK)
  widgets.within(room, function()
    widgets.outline(place:inset(-1), theme.EDGE)
    widgets.checker(seen)
    drawSkin(focus, cells, place)
    picture.draw(cells, canvas.bounds, place.x, place.y, canvas.zoom, seen)
    if canvas.grid then drawGrid(focus, place) end
    drawAxes()
    canvas:drawMarks(drawDab)
  end)
end

easel.TILED = commands.switch(canvas, "wraps", {
  icon = "tiled",
  keys = "Shift+T",
  hint = "Show it tiled. Strokes then go round its edges",
}, easel.fit)
easel.ONION = {
  icon = "onion",
  keys = "K",
  hint = "Onion skin: the frame before, both neighbours, or off",
  on = function()
    return skin > 0
  end,
  run = function()
    skin = (skin + 1) % (#SKINS + 1)
    status.say(SKIN_NOTICES[skin])
  end,
}

return easel
