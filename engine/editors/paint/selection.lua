-- A selected rectangle of a canvas. Once moved, turned or pasted it floats: it remembers what it
-- covers, and so can be moved on without harm. Each move is an ordinary edit of the document, and
-- any other edit sets it down.

local Rect = require "ui.rect"

---@class Selection
---@field rect Rect
---@field cells Raster?
---@field covered Raster?
---@field stamp integer? the document's, for as long as those two hold

local selection = {}

local clipboards = {} ---@type table<string, Raster>

local function cellsIn(canvas, rect)
  return canvas.document.content.cells:copy(rect:unpack())
end

local function isFloating(canvas)
  return canvas.selection ~= nil and canvas.selection.stamp == canvas.document.stamp
end

local function put(canvas, cells, x, y)
  local rect = Rect.new(x, y, cells:size())
  local covered = cellsIn(canvas, rect)
  canvas.document:paste(canvas.bounds, cells, x, y, true)
  canvas.selection =
    { rect = rect, cells = cells, covered = covered, stamp = canvas.document.stamp }
end

local function take(canvas)
  if isFloating(canvas) then return canvas.selection.cells end
  return cellsIn(canvas, canvas.selection and canvas.selection.rect or canvas.bounds)
end

-- Takes the selection, or else all that is in view, off the document.
local function lift(canvas)
  local cells, rect = take(canvas), canvas.selection and canvas.selection.rect or canvas.bounds
  local beneath = isFloating(canvas) and canvas.selection.covered or newRaster(rect.w, rect.h)
  canvas.document:paste(canvas.bounds, beneath, rect.x, rect.y)
  return cells, rect
end

---Ends a change to the selection, which stays afloat.
---@param canvas Canvas
function selection.seal(canvas)
  local floating = isFloating(canvas)
  canvas.document:seal()
  if floating then canvas.selection.stamp = canvas.document.stamp end
end

---@param canvas Canvas
---@param rect Rect?
function selection.set(canvas, rect)
  canvas.selection = rect and { rect = rect }
end

---@param canvas Canvas
---@param dx integer
---@param dy integer
---@param copying boolean? whether the original stays
function selection.move(canvas, dx, dy, copying)
  local rect = canvas.selection.rect
  put(canvas, copying and take(canvas) or lift(canvas), rect.x + dx, rect.y + dy)
end

---@param canvas Canvas
---@param turn "flipX"|"flipY"|"clockwise"
function selection.turn(canvas, turn)
  local selected = canvas.selection ~= nil
  local cells, rect = lift(canvas)
  cells = (canvas.turned or cells.turned)(cells, turn)
  local width, height = cells:size()
  put(canvas, cells, rect.x + rect.w // 2 - width // 2, rect.y + rect.h // 2 - height // 2)
  selection.seal(canvas)
  if not selected then canvas.selection = nil end
end

---Slides all that is in view, around the edges.
---@param canvas Canvas
---@param dx integer
---@param dy integer
function selection.roll(canvas, dx, dy)
  local bounds = canvas.bounds
  canvas.document:fill(bounds, cellsIn(canvas, bounds), bounds.x + dx, bounds.y + dy)
  canvas.document:seal()
end

---@param canvas Canvas
function selection.copy(canvas)
  clipboards[canvas.kind] = take(canvas)
end

---@param canvas Canvas
function selection.erase(canvas)
  lift(canvas)
  canvas.document:seal()
  canvas.selection = nil
end

---@param canvas Canvas
---@param x integer
---@param y integer
---@return boolean pasted
function selection.paste(canvas, x, y)
  if not clipboards[canvas.kind] then return false end
  put(canvas, clipboards[canvas.kind], x, y)
  selection.seal(canvas)
  return true
end

return selection
