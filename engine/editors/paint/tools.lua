-- The painting tools, which work alike on pixels and on tiles. Each is a function from a press on
-- a cell to the stroke that follows, in cells.

local Rect = require "ui.rect"
local selection = require "paint.selection"
local shapes = require "paint.shapes"

---@class Stroke
---@field move fun(x: integer, y: integer, event: Event)?
---@field finish fun()?

---@type table<string, fun(canvas: Canvas, x: integer, y: integer, event: Event): Stroke>
local tools = {}

local EMPTY = newRaster(1, 1)

local function freehand(canvas, brush, x, y, event)
  local paint, width, height = canvas:painter(brush, x, y), brush:size()
  local function stamp(cell)
    paint(Rect.new(cell.x - (cell.x - x) % width, cell.y - (cell.y - y) % height, width, height))
  end
  local last = event.shift and canvas.lastCell or { x = x, y = y }
  local function move(toX, toY)
    shapes.line(last.x, last.y, toX, toY, stamp)
    last = { x = toX, y = toY }
    canvas.lastCell = last
  end
  move(x, y)
  return { move = move }
end

function tools.pencil(canvas, x, y, event)
  return freehand(canvas, canvas.brush(), x, y, event)
end

function tools.eraser(canvas, x, y, event)
  return freehand(canvas, EMPTY, x, y, event)
end

function tools.fill(canvas, x, y)
  canvas:flood(canvas.brush(), x, y)
  return {}
end

-- With Shift a line keeps to eight directions, and a box or an oval to equal sides.
local function evened(dx, dy, mayBeStraight)
  local longer, shorter = math.max(math.abs(dx), math.abs(dy)), math.min(math.abs(dx), math.abs(dy))
  if mayBeStraight and 2 * shorter < longer then
    return math.abs(dx) == longer and dx or 0, math.abs(dy) == longer and dy or 0
  end
  return dx < 0 and -longer or longer, dy < 0 and -longer or longer
end

local function shapeTool(name)
  return function(canvas, x, y, event)
    local paint = canvas:painter(canvas.brush(), x, y)
    local function move(toX, toY, now)
      local dx, dy = toX - x, toY - y
      if now.shift then
        dx, dy = evened(dx, dy, name == "line")
      end
      canvas.document:revert()
      if name == "line" then return shapes.line(x, y, x + dx, y + dy, paint) end
      shapes[name](Rect.spanning(x, y, x + dx, y + dy), canvas.solid, paint)
    end
    move(x, y, event)
    return { move = move }
  end
end

tools.line, tools.box, tools.oval = shapeTool("line"), shapeTool("box"), shapeTool("oval")

function tools.picker(canvas, x, y)
  x, y = canvas.bounds:clamp(x, y)
  local function move(toX, toY)
    toX, toY = canvas.bounds:clamp(toX, toY)
    canvas.picking = canvas.picksBlocks and Rect.spanning(x, y, toX, toY)
      or Rect.new(toX, toY, 1, 1)
  end
  local function finish()
    canvas.pick(canvas.document.content.cells:copy(canvas.picking:unpack()))
    canvas.picking = nil
    if canvas.tool == "picker" or canvas.tool == "eraser" then canvas.tool = "pencil" end
  end
  move(x, y)
  return { move = move, finish = finish }
end

local function carry(canvas, x, y, copying)
  return {
    move = function(toX, toY)
      if not canvas.selection then return end
      selection.move(canvas, toX - x, toY - y, copying)
      x, y, copying = toX, toY, false
    end,
  }
end

function tools.select(canvas, x, y, event)
  if canvas.selection and canvas.selection.rect:has(x, y) then
    return carry(canvas, x, y, event.ctrl)
  end
  selection.set(canvas, nil)
  x, y = canvas.bounds:clamp(x, y)
  return {
    move = function(toX, toY)
      selection.set(canvas, Rect.spanning(x, y, canvas.bounds:clamp(toX, toY)))
    end,
  }
end

return tools
