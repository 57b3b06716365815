-- What the sprite and map editors share: a document's cells on the screen, the tool in hand, and
-- the commands for both.

local Rect = require "ui.rect"
local commands = require "ui.commands"
local live = require "project.live"
local pointer = require "ui.pointer"
local selection = require "paint.selection"
local status = require "ui.status"
local theme = require "ui.theme"
local tools = require "paint.tools"
local widgets = require "ui.widgets"

local LARGE = 256 * 256 -- cells
local DASHES = 0xc936

---@class Canvas
---@field kind string canvases of one kind share a clipboard
---@field brush fun(): Raster
---@field pick fun(cells: Raster)
---@field turned (fun(cells: Raster, turn: string): Raster)? in place of Raster:turned
---@field picksBlocks boolean?
---@field tools table<string, function>? an editor's own, like those of paint/tools.lua
---@field document CellsDocument
---@field bounds Rect the cells that can be edited
---@field x integer where cell (0, 0) is on the screen
---@field y integer
---@field zoom number pixels a cell; under 1 for a picture that is shrunk
---@field wraps boolean? the bounds are shown repeated, and any copy can be painted on
---@field view Rect the part of the screen that it has
---@field tool string
---@field solid boolean
---@field grid boolean
---@field selection Selection?
---@field picking Rect?
---@field lastCell {x: integer, y: integer}?
local Canvas = {}
Canvas.__index = Canvas

local TOOLS = {
  { "pencil", "B", "Pencil. Shift+click draws a line from the last cell" },
  { "eraser", "E", "Eraser" },
  { "fill", "G", "Fill" },
  { "line", "L", "Line. Shift keeps it straight" },
  { "box", "R", "Rectangle. Shift makes a square" },
  { "oval", "O", "Ellipse. Shift makes a circle" },
  { "picker", "I", "Pick from the picture, as the right button does" },
  { "select", "M", "Select, then drag to move, or Ctrl+drag to copy" },
}

---@param fields table `kind`, `brush`, `pick`, and any of `picksBlocks`, `tools`, `painter`, `flood` and `nib`
---@return Canvas
function Canvas.new(fields)
  fields.tool, fields.solid, fields.grid = "pencil", false, true
  fields.x, fields.y, fields.zoom, fields.view = 0, 0, 1, Rect.new(0, 0, 0, 0)
  return setmetatable(fields, Canvas)
end

---@param document CellsDocument
---@param bounds Rect
function Canvas:aim(document, bounds)
  if document ~= self.document or not bounds:equals(self.bounds) then
    self.selection, self.lastCell = nil, nil
  end
  self.document, self.bounds = document, bounds
end

---@param x integer on the screen
---@param y integer
---@return integer x, integer y
function Canvas:cellAt(x, y)
  return math.floor((x - self.x) / self.zoom), math.floor((y - self.y) / self.zoom)
end

local function wrapped(self, x, y)
  local bounds = self.bounds
  if not self.wraps or bounds:isEmpty() then return x, y end
  return bounds.x + (x - bounds.x) % bounds.w, bounds.y + (y - bounds.y) % bounds.h
end

---The cells that the tools may change.
---@return Rect
function Canvas:reach()
  return self.selection and self.selection.rect:overlap(self.bounds) or self.bounds
end

---How a stroke paints each of its runs of cells. A brush of several cells repeats from where the
---stroke began, so its copies line up. An editor may replace this, `flood` and `nib`.
---@param brush Raster
---@param x integer
---@param y integer
---@return Painter
function Canvas:painter(brush, x, y)
  local reach = self:reach()
  return function(rect)
    self.document:fill(rect:overlap(reach), brush, x, y)
  end
end

---@param brush Raster
---@param x integer
---@param y integer
function Canvas:flood(brush, x, y)
  self.document:flood(self:reach(), brush, x, y)
end

---The cells to mark under the pointer.
---@param x integer
---@param y integer
---@return Rect
function Canvas:nib(x, y)
  return self.tool == "pencil" and Rect.new(x, y, self.brush():size()) or Rect.new(x, y, 1, 1)
end

---Says why, if the document cannot be changed.
---@return boolean
function Canvas:refuses()
  if self.document.readOnly then status.complain(self.document.readOnly) end
  return self.document.readOnly ~= nil
end

---@param cells Rect
---@return Rect
function Canvas:onScreen(cells)
  local zoom = self.zoom
  local x, y = self.x + math.floor(cells.x * zoom), self.y + math.floor(cells.y * zoom)
  return Rect.new(x, y, math.ceil(cells.w * zoom), math.ceil(cells.h * zoom))
end

---The cell under the pointer, if that is one that can be edited.
---@return integer? x, integer? y
function Canvas:hovered()
  local x, y = wrapped(self, self:cellAt(pointer.x, pointer.y))
  if self.view:has(pointer.x, pointer.y) and self.bounds:has(x, y) then return x, y end
end

---Keeps a large document's edits from the game until the drag ends with `live.hold(0)`.
---@param bounds Rect the document's
function Canvas.holdIfLarge(bounds)
  if bounds.w * bounds.h > LARGE then live.hold(math.maxinteger) end
end

---@param event Event
---@return Drag
function Canvas:press(event)
  local tool = event.button == pointer.MAIN and self.tool or "picker"
  local pressedX, pressedY = self:cellAt(event.x, event.y)
  local x, y = wrapped(self, pressedX, pressedY)
  local shiftX, shiftY = x - pressedX, y - pressedY
  local carries = self.selection and self.selection.rect:has(x, y)
  if tool ~= "picker" and (tool ~= "select" or carries) and self:refuses() then return {} end
  local stroke = (self.tools and self.tools[tool] or tools[tool])(self, x, y, event)
  Canvas.holdIfLarge(self.document:bounds())
  return {
    move = function(toX, toY, now)
      toX, toY = self:cellAt(toX, toY)
      toX, toY = toX + shiftX, toY + shiftY
      if stroke.move and (toX ~= x or toY ~= y) then stroke.move(toX, toY, now) end
      x, y = toX, toY
    end,
    finish = function()
      if stroke.finish then stroke.finish() end
      selection.seal(self)
      live.hold(0)
    end,
  }
end

---Draws lines around blocks of cells.
---@param across integer
---@param down number
---@param color integer? or else faint ones
function Canvas:rule(across, down, color)
  local seen, step = self:onScreen(self.bounds):overlap(self.view), across * self.zoom
  local function draw(x, y, w, h)
    if color then return rectFill(x, y, w, h, color) end
    surface.rule(x, y, w, h)
  end
  for x = seen.x + (self.x - seen.x - 1) % step + 1, seen.x + seen.w - 1, step do
    draw(x, seen.y, 1, seen.h)
  end
  step = math.floor(down * self.zoom)
  for y = seen.y + (self.y - seen.y - 1) % step + 1, seen.y + seen.h - 1, step do
    draw(seen.x, y, seen.w, 1)
  end
end

---Draws the selection, and where the tool would paint.
---@param preview fun(place: Rect) draws the brush
function Canvas:drawMarks(preview)
  local x, y = self:hovered()
  if x and y and pointer.over(self.view) then
    local place = self:onScreen(self:nib(x, y))
    if self.tool == "pencil" and not self.document.readOnly then preview(place) end
    widgets.outline(place:inset(-1), theme.INK)
    widgets.outline(place, theme.BRIGHT)
  end
  local marked = self.picking or self.selection and self.selection.rect
  if marked then
    widgets.outline(self:onScreen(marked):inset(-1), theme.INK)
    ditherPattern(DASHES)
    widgets.outline(self:onScreen(marked):inset(-1), self.picking and theme.ACCENT or theme.BRIGHT)
    ditherPattern()
  end
end

local function toolCommands(self)
  local list = {}
  for i, tool in ipairs(TOOLS) do
    list[i] =
      commands.choice(self, "tool", tool[1], { icon = tool[1], keys = tool[2], hint = tool[3] })
  end
  return list
end

local function switch(self, field, keys, hint)
  return commands.switch(self, field, { icon = field, keys = keys, hint = hint })
end

local function turnCommands(self, mayTakeAll)
  local function command(icon, turn, keys, hint)
    return {
      icon = icon,
      keys = keys,
      hint = hint,
      enabled = function()
        return mayTakeAll or self.selection ~= nil
      end,
      run = function()
        if not self:refuses() then selection.turn(self, turn) end
      end,
    }
  end
  return {
    command("flipX", "flipX", "H", "Flip left to right"),
    command("flipY", "flipY", "V", "Flip top to bottom"),
    command("rotate", "clockwise", "T", "Turn clockwise"),
  }
end

local function clipboardCommands(self, mayTakeAll)
  local function hasTarget()
    return mayTakeAll or self.selection ~= nil
  end
  local function paste()
    if self:refuses() then return end
    local x, y = self:hovered()
    if mayTakeAll or not x or not y then
      x, y = self.bounds:clamp(self:cellAt(self.view.x, self.view.y))
    end
    if selection.paste(self, x, y) then self.tool = "select" end
  end
  local function deselect()
    if not self.selection then return false end
    selection.set(self, nil)
  end
  local function copy()
    selection.copy(self)
  end
  local function erase()
    if not self:refuses() then selection.erase(self) end
  end
  local function cut()
    copy()
    erase()
  end
  local function selectAll()
    selection.set(self, self.bounds)
  end
  return {
    { keys = "Ctrl+C", hint = "Copy", enabled = hasTarget, run = copy },
    { keys = "Ctrl+X", hint = "Cut", enabled = hasTarget, run = cut },
    { keys = "Ctrl+V", hint = "Paste", run = paste },
    { keys = "Delete Backspace", hint = "Erase", enabled = hasTarget, run = erase },
    { keys = "Ctrl+A", hint = "Select all", run = selectAll },
    { keys = "Esc Enter", run = deselect },
  }
end

---@param mayTakeAll boolean whether commands act on all that is in view when nothing is selected
---@return Command[][] toolbar groups of buttons
---@return Command[] all
function Canvas:commands(mayTakeAll)
  local toolbar = {
    toolCommands(self),
    {
      switch(self, "solid", "F", "Fill rectangles and ellipses"),
      switch(self, "grid", "Ctrl+G", "Show the grid"),
    },
    turnCommands(self, mayTakeAll),
  }
  local nudges = commands.arrows("", function(dx, dy)
    if not self.selection then return false end
    if self:refuses() then return end
    selection.move(self, dx, dy)
    selection.seal(self)
  end)
  return toolbar, commands.join(nudges, clipboardCommands(self, mayTakeAll), table.unpack(toolbar))
end

return Canvas
