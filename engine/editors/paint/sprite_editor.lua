-- The sprite editor: a square of the image enlarged, beside its colours, flags and the whole sheet.

local Canvas = require "paint.canvas"
local Rect = require "ui.rect"
local Sheet = require "paint.sheet"
local animation = require "paint.animation"
local askToResize = require "paint.resize"
local colors = require "paint.colors"
local commands = require "ui.commands"
local files = require "project.files"
local flagRow = require "paint.flag_row"
local pointer = require "ui.pointer"
local selection = require "paint.selection"
local status = require "ui.status"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local CELL = Sheet.CELL
local SIZES = { 1, 2, 4 } -- of the view, in cells
local CANVAS_WIDTH = 300
local MAX_SIDE, GROWTH = 4096, 4 * CELL

local editor = {}

local sheet = Sheet.new()
local canvas = Canvas.new {
  kind = "pixels",
  brush = function()
    return newRaster(1, 1, colors.current)
  end,
  pick = function(cells)
    colors.current = cells:get(0, 0)
  end,
}

local function isSheet()
  return tabs.current().file == files.SHEET and files.tileSize() == CELL
end

local function choose(x, y, size)
  local document = tabs.document()
  sheet:choose(document, Rect.new(x, y, size, size))
  local block = sheet.block
  local pixels = Rect.new(block.x * CELL, block.y * CELL, size * CELL, size * CELL)
  canvas:aim(document, pixels:overlap(document:bounds()))
end

local function aim()
  choose(sheet.block.x, sheet.block.y, sheet.block.w)
end

local function spritesInView()
  local list, block, across = {}, sheet.block, Sheet.across(tabs.document())
  for y = block.y, block.y + block.h - 1 do
    for x = block.x, math.max(math.min(block.x + block.w, across) - 1, block.x) do
      list[#list + 1] = y * across + x
    end
  end
  return list
end

local sizeCommands = {}
for i, size in ipairs(SIZES) do
  sizeCommands[i] = {
    keys = tostring(i),
    label = tostring(size * CELL),
    hint = ("Edit %d x %d pixels at a time"):format(size * CELL, size * CELL),
    on = function()
      return sheet.block.w == size
    end,
    run = function()
      choose(sheet.block.x, sheet.block.y, size)
    end,
  }
end

local GROW = {
  icon = "plus",
  label = "Rows",
  hint = "Lengthen the sheet. It never widens, since that would renumber the sprites",
  enabled = function()
    return tabs.document():bounds().h < MAX_SIDE
  end,
  run = function()
    local bounds = tabs.document():bounds()
    tabs.document():resize(bounds.w, math.min(bounds.h + GROWTH, MAX_SIDE))
    sheet.scrollY = math.maxinteger
    status.say(("The sheet is now %d x %d"):format(bounds.w, tabs.document():bounds().h))
  end,
}

local RESIZE = {
  icon = "resize",
  hint = "Resize the image",
  run = function()
    askToResize(tabs.document(), "pixels", MAX_SIDE)
  end,
}

local toolbar, canvasCommands = canvas:commands(true)

editor.commands = commands.join(
  canvasCommands,
  sizeCommands,
  colors.commands,
  commands.arrows("", function(dx, dy)
    local block = sheet.block
    choose(block.x + dx * block.w, block.y + dy * block.h, block.w)
  end),
  commands.arrows("Shift+", function(dx, dy)
    selection.roll(canvas, dx, dy)
  end)
)

function editor.key()
  aim()
  return false
end

editor.update = animation.update

function editor.companions()
  return { colors.document(), flagRow.document() }
end

function editor.undone()
  selection.set(canvas, nil)
end

function editor.position()
  local x, y = canvas:hovered()
  local sprite = isSheet() and "Sprite " .. spritesInView()[1] or nil
  return x and ("%d, %d   %s"):format(x, y, sprite or "") or sprite
end

local function zoomByWheel(event)
  for i, size in ipairs(SIZES) do
    if size == sheet.block.w then return sizeCommands[math.clamp(i - event.y, 1, #SIZES)].run() end
  end
end

local function drawCanvas(room, document)
  widgets.fill(room, theme.INK)
  local side, bounds = sheet.block.w * CELL, canvas.bounds
  local zoom = math.max((math.min(room.w, room.h) - 2 * theme.GAP) // side, 1)
  local square = room:centered(side * zoom, side * zoom)
  canvas.view, canvas.zoom = room, zoom
  canvas.x, canvas.y = square.x - bounds.x * zoom, square.y - bounds.y * zoom
  local place = canvas:onScreen(bounds)
  widgets.outline(place:inset(-1), theme.EDGE)
  widgets.checker(place)
  surface.image(
    document.content.cells,
    bounds.x,
    bounds.y,
    bounds.w,
    bounds.h,
    place.x,
    place.y,
    zoom
  )
  if canvas.grid then canvas:rule(1, 1) end
  if canvas.grid then canvas:rule(CELL, CELL, theme.FAINT) end
  pointer.area(room, {
    press = function(event)
      return canvas:press(event)
    end,
    wheel = zoomByWheel,
  })
  widgets.within(room, function()
    canvas:drawMarks(function(cell)
      if colors.current >= 0 then surface.fill(cell.x, cell.y, cell.w, cell.h, colors.current) end
    end)
  end)
end

local function drawColumn(column, document)
  column:cutTop(2)
  column:cutBottom(theme.GAP)
  colors.draw(column)
  animation.draw(column:cutBottom(animation.SIDE, theme.GAP), document, sheet.block)
  if isSheet() then flagRow.draw(column:cutBottom(flagRow.HEIGHT, theme.GAP), spritesInView()) end
  sheet:draw(column, document, {
    across = isSheet() and Sheet.across(document) or nil,
    hint = "Choose what to edit. The arrow keys do too",
    choose = function(_, _, x, y)
      local size = sheet.block.w
      choose(x - x % size, y - y % size, size)
    end,
  })
end

---@param room Rect
---@param document ImageDocument
function editor.draw(room, document)
  aim()
  local bar = widgets.toolbar(room)
  for _, group in ipairs(toolbar) do
    widgets.buttons(bar, group)
  end
  widgets.buttons(bar, sizeCommands)
  widgets.buttons(bar, { isSheet() and GROW or RESIZE }, true)
  drawColumn(Sheet.cutColumn(room, CANVAS_WIDTH), document)
  drawCanvas(room, document)
end

return editor
