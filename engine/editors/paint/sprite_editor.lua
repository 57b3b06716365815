-- The sprite editor: a block, a frame or all of an image on the easel, between the brush's options
-- and a column with the colours, the whole image and the preview.

local Focus = require "paint.focus"
local Rect = require "ui.rect"
local askToResize = require "paint.resize"
local brush = require "paint.brush"
local colors = require "paint.colors"
local commands = require "ui.commands"
local dialog = require "ui.dialog"
local drawNotice = require "ui.notice"
local easel = require "paint.easel"
local edits = require "paint.frame_edits"
local files = require "project.files"
local flagRow = require "paint.flag_row"
local frames = require "documents.frames"
local overview = require "paint.overview"
local pointer = require "ui.pointer"
local preview = require "paint.preview"
local selection = require "paint.selection"
local status = require "ui.status"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local timeline = require "paint.timeline"
local widgets = require "ui.widgets"

local SIZES = { 1, 2, 4 } -- of a block, in cells
local EASEL_WIDTH, SHEET_PREVIEW, PREVIEW = 300, 49, 81
local MAX_SIDE = edits.MAX_SIDE
local GROWTH = 4 -- rows of cells
local newSize = { w = 16, h = 16 } -- the last that was asked for

local canvas, viewport = brush.canvas, easel.viewport

local editor = {}

local sizeCommands = {}
for i, size in ipairs(SIZES) do
  sizeCommands[i] = {
    keys = tostring(i),
    hint = size == 1 and "Edit one cell" or ("Edit %d x %d cells"):format(size, size),
    on = function()
      local focus = Focus.current()
      local area, side = focus.block, size * focus.cell
      local inBlock = focus.mode == "block" or focus:isSheet() and not focus:isWhole()
      return inBlock and area.w == side and area.h == side
    end,
    run = function()
      local focus = Focus.current()
      local at, cell = focus:editedFrame() or focus.block, focus.cell
      focus:chooseBlock(Rect.new(at.x - at.x % cell, at.y - at.y % cell, size * cell, size * cell))
    end,
  }
end

local WHOLE = {
  keys = "4",
  label = "All",
  hint = "Edit the whole image",
  on = function()
    return Focus.current():isWhole()
  end,
  run = function()
    Focus.current().mode = "whole"
  end,
}

local GROW = {
  icon = "plus",
  label = "Rows",
  hint = "Lengthen the sheet. It never widens, since that would renumber the sprites",
  enabled = function()
    return tabs.document():bounds().h < MAX_SIDE
  end,
  run = function()
    local focus = Focus.current()
    local bounds = focus.image:bounds()
    focus.image:resize(bounds.w, math.min(bounds.h + GROWTH * focus.cell, MAX_SIDE))
    focus:place(focus.block:moved(0, -(-bounds.h // focus.cell) * focus.cell - focus.block.y))
    if not focus:isWhole() then focus:chooseBlock(focus.block) end
    status.say(("The sheet is now %d x %d"):format(bounds.w, focus.image:bounds().h))
  end,
}

local RESIZE = {
  icon = "resize",
  hint = "Resize the image, or its frames",
  run = function()
    local focus = Focus.current()
    if not focus.animation then return askToResize(focus.image, "pixels", MAX_SIDE) end
    local frame = focus.animation.frames[focus.frame]
    local body = "Width x height in pixels. Each frame's top left stays in place. "
      .. "They are laid out in order, and what is in no frame is dropped."
    dialog.askSize(
      "Resize the frames",
      body,
      { w = frame.width, h = frame.height },
      MAX_SIDE,
      function(...)
        return frames.of(focus.image) and edits.layOut(focus.image, ...)
      end
    )
  end,
}

local function step(dx, dy)
  local focus = Focus.current()
  if focus:isWhole() then return viewport:step(dx, dy) end
  if focus:editedFrame() and not focus:isSheet() then return timeline.step(dx + dy) end
  focus:chooseBlock(focus.block:moved(dx * focus.block.w, dy * focus.block.h))
end

local toolbar, canvasCommands = canvas:commands(true)
local hand, zoomCommands = viewport:commands("Fit it in view", easel.fit)
table.insert(toolbar[1], 4, brush.REPLACE)
table.insert(toolbar[1], hand)

editor.commands = commands.join(
  canvasCommands,
  { brush.REPLACE, hand, brush.LARGER, brush.SMALLER, easel.TILED, WHOLE },
  brush.INKS,
  brush.MIRRORS,
  zoomCommands,
  sizeCommands,
  colors.commands,
  timeline.commands,
  commands.arrows("", step),
  commands.arrows("Shift+", function(dx, dy)
    if not canvas:refuses() then selection.roll(canvas, dx, dy) end
  end)
)

function editor.start()
  local tab = assert(tabs.of(files.SHEET))
  tab.file = files.standIn(tab.file or "") or tab.file
end

function editor.created(document)
  local body = "Width x height in pixels: that of one frame, if it is to be animated."
  dialog.askSize("Size of " .. document.name, body, newSize, MAX_SIDE, function(width, height)
    newSize.w, newSize.h = width, height
    document:resize(width, height)
  end)
end

function editor.key()
  easel.aim(Focus.current())
  return false
end

editor.keyUp, editor.leave = viewport.release, viewport.release
editor.update = preview.update
editor.carry = edits.carry

function editor.companions()
  return { colors.document(), flagRow.document(), (frames.document(tabs.document())) }
end

function editor.undone()
  selection.set(canvas, nil)
end

function editor.position()
  local focus, parts, zoom, x, y = Focus.current(), {}, canvas.zoom, canvas:hovered()
  local frame = focus:editedFrame()
  if x and y and frame then
    x, y = x - frame.x + frame.left, y - frame.y + frame.top
  end
  if x then parts[1] = x .. ", " .. y end
  if frame then parts[#parts + 1] = ("Frame %d/%d"):format(focus.frame, #focus.animation.frames) end
  if focus:isSheet() then
    parts[#parts + 1] = "Sprite " .. focus:sprites()[1]
  elseif not frame then
    parts[#parts + 1] = canvas.bounds.w .. " x " .. canvas.bounds.h
  end
  if not pointer.hinted() then parts[#parts + 1] = math.round(100 * zoom) .. "%" end
  return table.concat(parts, "   ")
end

local function drawOptions(strip, editable)
  widgets.fill(strip, theme.PANEL)
  strip = strip:inset(0)
  strip:cutLeft(theme.GAP)
  strip:cutTop(editable and 0 or theme.GAP)
  strip.w, brush.LARGER.label = theme.BUTTON, tostring(brush.size)
  local function resize(event)
    brush.resize(event.y)
  end
  local groups = { { brush.LARGER }, brush.INKS, brush.MIRRORS, { easel.TILED }, zoomCommands }
  if editable then pointer.area(strip:inset(0):cutTop(theme.BUTTON), { wheel = resize }) end
  for index = editable and 1 or #groups - 1, #groups do
    for _, command in ipairs(groups[index]) do
      widgets.button(strip:cutTop(theme.BUTTON, 1), command)
    end
    strip:cutTop(theme.GAP)
  end
end

local function drawColumn(column, focus)
  column:cutTop(2)
  column:cutBottom(theme.GAP)
  colors.draw(column)
  if focus.animation then
    local height = focus:isSheet() and SHEET_PREVIEW or PREVIEW
    preview.draw(column:cutBottom(height * column.w // 135, theme.GAP), focus)
  elseif not focus.image.readOnly then
    widgets.buttons(column:cutBottom(theme.BUTTON, theme.GAP), { timeline.ANIMATE })
  end
  if focus:isSheet() then
    flagRow.draw(column:cutBottom(flagRow.HEIGHT, theme.GAP), focus:sprites())
  end
  local view = canvas.view
  local left, top = canvas:cellAt(view.x, view.y)
  local inView = Rect.spanning(left, top, canvas:cellAt(view.x + view.w - 1, view.y + view.h - 1))
  overview.draw(column, focus, inView:overlap(canvas.bounds))
end

---@param room Rect
function editor.draw(room)
  local focus, bar = Focus.current(), widgets.toolbar(room)
  local readOnly, leftOut = focus.image.readOnly, focus.animation and focus.animation.leftOut or 0
  for _, group in ipairs(toolbar) do
    widgets.buttons(bar, group)
  end
  for i, size in ipairs(SIZES) do
    sizeCommands[i].label = tostring(size * focus.cell)
  end
  widgets.buttons(bar, commands.join(sizeCommands, { WHOLE }))
  if not readOnly then widgets.buttons(bar, { focus:isSheet() and GROW or RESIZE }, true) end
  local column = overview.cutColumn(room, EASEL_WIDTH)
  if readOnly then drawNotice(room, "lock", readOnly) end
  local problem = focus.problem
    or leftOut > 0 and ("Its last %d frames are too much to show."):format(leftOut)
  if problem then drawNotice(room, "warning", problem) end
  if focus.animation then timeline.draw(room, focus) end
  drawOptions(room:cutLeft(theme.BUTTON + 2 * theme.GAP), not readOnly)
  easel.draw(room, focus)
  drawColumn(column, focus)
end

return editor
