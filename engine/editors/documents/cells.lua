-- What images and maps share: a raster that tools paint on. A second raster holds the last sealed
-- state, so a step is just the rectangle that was touched, before and after.

local Document = require "documents.document"
local Rect = require "ui.rect"

local CELL_BYTES = 4

---@class CellsContent
---@field cells Raster
---@field sealed Raster
---@field original table what the kind needs to keep the unedited parts of the file
---@field problem string? why the file cannot be read; there are then no cells
---@field weight integer

---@class CellsDocument: Document
---@field content CellsContent
---@field touched Rect?
local Cells = Document.kind()

---@param cells Raster?
---@param original table
---@param problem string?
---@return CellsContent
function Cells.contentOf(cells, original, problem)
  cells = cells or newRaster(0, 0)
  local width, height = cells:size()
  return {
    cells = cells,
    sealed = cells:copy(0, 0, width, height),
    original = original,
    problem = problem,
    weight = 2 * width * height * CELL_BYTES,
  }
end

---@return Rect
function Cells:bounds()
  return Rect.new(0, 0, self.content.cells:size())
end

---Notes that those cells have been changed.
---@param rect Rect
function Cells:touch(rect)
  if rect:isEmpty() then return end
  self.touched = self.touched and self.touched:union(rect) or rect
  self:noteChange()
end

---@param rect Rect
---@param pattern Raster repeated from (x, y)
---@param x integer
---@param y integer
function Cells:fill(rect, pattern, x, y)
  rect = rect:overlap(self:bounds())
  self.content.cells:fill(rect.x, rect.y, rect.w, rect.h, pattern, x, y)
  self:touch(rect)
end

---@param bounds Rect
---@param pattern Raster
---@param x integer
---@param y integer
function Cells:flood(bounds, pattern, x, y)
  local cells = self.content.cells
  self:touch(Rect.new(cells:flood(bounds.x, bounds.y, bounds.w, bounds.h, pattern, x, y)))
end

---Gives each cell the colour that an ink has for what was there at the last seal.
---@param bounds Rect
---@param shape Rect
---@param ink string as paint/shades.lua describes it
---@param density integer how many cells of each square of four
---@param roundness integer the diameter of the shape's corners
function Cells:ink(bounds, shape, ink, density, roundness)
  local rect, content = shape:overlap(bounds), self.content
  local x, y, w, h = rect:unpack()
  content.cells:ink(
    content.sealed,
    x,
    y,
    w,
    h,
    shape.x,
    shape.y,
    shape.w,
    shape.h,
    ink,
    density,
    roundness
  )
  self:touch(rect)
end

---@param bounds Rect nothing outside it changes
---@param part Raster
---@param x integer
---@param y integer
---@param sheer boolean? whether its empty cells leave what is under them
function Cells:paste(bounds, part, x, y, sheer)
  local rect = Rect.new(x, y, part:size()):overlap(bounds):overlap(self:bounds())
  if rect:isEmpty() then return end
  self.content.cells:paste(part:copy(rect.x - x, rect.y - y, rect.w, rect.h), rect.x, rect.y, sheer)
  self:touch(rect)
end

---Puts back what was painted since the last seal, as a shape does while it is dragged out.
function Cells:revert()
  local rect, content = self.touched, self.content
  if not rect then return end
  content.cells:fill(rect.x, rect.y, rect.w, rect.h, content.sealed, 0, 0)
  self.touched = nil
  self:noteChange()
end

function Cells:flush()
  local rect, content = self.touched, self.content
  if not rect then return end
  self.touched = nil
  local before, after = content.sealed:copy(rect:unpack()), content.cells:copy(rect:unpack())
  if before:equals(after) then return end
  local function put(part)
    content.cells:paste(part, rect.x, rect.y)
    content.sealed:paste(part, rect.x, rect.y)
  end
  put(after)
  self:record {
    redo = function()
      put(after)
    end,
    undo = function()
      put(before)
    end,
    weight = 2 * rect.w * rect.h * CELL_BYTES,
  }
end

---Cuts or extends it at the right and the bottom.
---@param width integer
---@param height integer
function Cells:resize(width, height)
  local bounds, content = self:bounds(), self.content
  if content.problem or (width == bounds.w and height == bounds.h) then return end
  self:swap(Cells.contentOf(content.cells:copy(0, 0, width, height), content.original))
end

return Cells
