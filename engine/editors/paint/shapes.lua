-- Lines, rectangles and ellipses as runs of cells, each given to `paint` as a rectangle.

local Rect = require "ui.rect"

---@alias Painter fun(rect: Rect)

local shapes = {}

---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param paint Painter
function shapes.line(x1, y1, x2, y2, paint)
  local steps = math.max(math.abs(x2 - x1), math.abs(y2 - y1))
  for i = 0, steps do
    local share = i / math.max(steps, 1)
    paint(Rect.new(x1 + math.round((x2 - x1) * share), y1 + math.round((y2 - y1) * share), 1, 1))
  end
end

---@param rect Rect
---@param solid boolean
---@param paint Painter
function shapes.box(rect, solid, paint)
  if solid then return paint(rect) end
  for _, cut in ipairs { rect.cutLeft, rect.cutRight, rect.cutTop, rect.cutBottom } do
    paint(cut(rect:inset(0), 1))
  end
end

-- The cells outside the ellipse at each end of a row. The radii are a little under half the
-- sides, which rounds small circles as pixel artists do.
local function marginOf(rect, row)
  if row < 0 or row >= rect.h then return rect.w end
  local dy = (row + 0.5 - rect.h / 2) / (rect.h / 2 - 0.1)
  local half = (rect.w / 2 - 0.1) * math.sqrt(math.max(1 - dy * dy, 0))
  return math.clamp(math.ceil(rect.w / 2 - half - 0.5), 0, (rect.w - 1) // 2)
end

---@param rect Rect
---@param solid boolean
---@param paint Painter
function shapes.oval(rect, solid, paint)
  local least = marginOf(rect, rect.h // 2)
  for row = 0, rect.h - 1 do
    local margin = marginOf(rect, row) - least
    local run = Rect.new(rect.x + margin, rect.y + row, rect.w - 2 * margin, 1)
    local inner = math.max(marginOf(rect, row - 1), marginOf(rect, row + 1)) - least
    local thickness = solid and rect.w or math.max(inner - margin, 1)
    paint(run:cutLeft(thickness))
    paint(run:cutRight(thickness))
  end
end

return shapes
