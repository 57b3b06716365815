-- The palette's swatches, the colour in hand, and the popup that edits it.

local Rect = require "ui.rect"
local commands = require "ui.commands"
local dialog = require "ui.dialog"
local files = require "project.files"
local overlay = require "ui.overlay"
local palette = require "documents.palette"
local pointer = require "ui.pointer"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local NONE = -1
local CHANNELS = { { "Red", theme.ERROR }, { "Green", theme.GOOD }, { "Blue", theme.COOL } }
local SHADINGS = { [1] = "Lighter", [-1] = "Darker" }
local POPUP_WIDTH, POPUP_HEIGHT = 150, 72

---@class Colors
---@field current integer
---@field shading (1|-1)? the tools lighten or darken, in place of painting that colour
---@field ramp {first: integer, last: integer}? the colours that they then keep to
local colors = { current = 7 }

local swatches, grid = Rect.new(0, 0, 0, 0), { across = 1, width = 1, height = 1 }

---@return TextDocument
function colors.document()
  return files.openSole("palette.hex")
end

---@param index integer
function colors.choose(index)
  colors.current, colors.shading, colors.ramp = index, nil, nil
end

local function count()
  return palette.count(files.palette())
end

local function currentColor()
  return palette.color(files.palette(), colors.current)
end

local function seal()
  colors.document():seal()
end

local function setColor(index, color)
  palette.set(colors.document(), files.palette(), index, color)
end

local function askForHex()
  dialog.prompt(
    "Colour " .. colors.current,
    "Six hex digits, such as ff8000.",
    palette.hex(currentColor()),
    function(value)
      local digits = value:match("^#?(%x%x%x%x%x%x)$")
      if not digits then return "That is not six hex digits." end
      setColor(colors.current, (">I3"):pack(tonumber(digits, 16)))
      seal()
    end
  )
end

local function drawPopup()
  if #currentColor() < 3 then return overlay.close() end
  local box =
    Rect.new(swatches.x - POPUP_WIDTH - 2 * theme.GAP, swatches.y, POPUP_WIDTH, POPUP_HEIGHT)
  overlay.panel(box)
  box = box:inset(theme.GAP + 2)
  local top = box:cutTop(theme.BUTTON, theme.GAP)
  local hex =
    { label = "#" .. palette.hex(currentColor()), hint = "Type or paste a colour", run = askForHex }
  widgets.button(top:cutRight(50, theme.GAP), hex)
  surface.fill(top.x, top.y, top.w, top.h, colors.current)
  for i, channel in ipairs(CHANNELS) do
    widgets.slider(box:cutTop(theme.ROW, 2), {
      label = channel[1],
      hint = "Images follow the change. The wheel or Shift makes it fine",
      color = channel[2] - 1,
      value = currentColor():byte(i),
      low = 0,
      high = 255,
      set = function(value)
        local old = currentColor()
        setColor(colors.current, old:sub(1, i - 1) .. string.char(value) .. old:sub(i + 1))
      end,
      finish = seal,
    })
  end
end

---Says why, if the palette cannot be changed.
---@return boolean
function colors.refusesEdits()
  local name = colors.document().name
  local _, problem = formats.readPalette(name, formats.text(files.bytes(name) or "000000"))
  if files.paletteIsFromArt() then
    problem = "The palette comes from the cart's pictures, so change its colours there."
  end
  if problem then status.complain(problem) end
  return problem ~= nil
end

local function edit()
  if colors.current == NONE or colors.refusesEdits() then return end
  overlay.show { draw = drawPopup }
end

local function add()
  if colors.refusesEdits() then return end
  local index = count()
  setColor(index, colors.current == NONE and "\0\0\0" or currentColor())
  seal()
  colors.choose(math.min(index, count() - 1))
  edit()
end

local function step(way)
  colors.choose((colors.current + 1 + way) % (count() + 1) - 1)
end

local BUTTONS = {
  {
    icon = "palette",
    keys = "P",
    hint = "Edit this colour",
    enabled = function()
      return colors.current ~= NONE
    end,
    run = edit,
  },
  {
    icon = "plus",
    hint = "Add a colour. Or drop a .hex, .gpl or .pal file on the window",
    enabled = function()
      return count() < palette.MAX_COLORS
    end,
    run = add,
  },
}

colors.commands = {
  BUTTONS[1],
  commands.new("Q [", "The colour before", step, -1),
  commands.new("W ]", "The next colour", step, 1),
}

local function swatchPlace(index)
  local across, width, height = grid.across, grid.width, grid.height
  return Rect.new(
    swatches.x + index % across * width,
    swatches.y + index // across * height,
    width,
    height
  )
end

local function swatchAt(x, y)
  x, y = swatches:clamp(x, y)
  return math.min(
    (y - swatches.y) // grid.height * grid.across + (x - swatches.x) // grid.width,
    count() - 1
  )
end

-- While shading, a drag chooses a ramp.
local function pressSwatch(event)
  local from, shading = swatchAt(event.x, event.y), colors.shading
  colors.choose(from)
  if event.clicks == 2 then edit() end
  local function move(x, y)
    local to = swatchAt(x, y)
    if to == from then return end
    colors.shading, colors.ramp = shading, { first = math.min(from, to), last = math.max(from, to) }
  end
  return { move = shading and move }
end

local function drawSwatches(total)
  local index, ramp = swatchAt(pointer.x, pointer.y), colors.shading and colors.ramp
  local hex = palette.hex(palette.color(files.palette(), index))
  pointer.area(swatches, {
    hint = ("Colour %d, #%s. A double click edits it"):format(index, hex),
    press = pressSwatch,
  })
  local left, top, across, width, height =
    swatches.x, swatches.y, grid.across, grid.width, grid.height
  for each = 0, total - 1 do
    surface.fill(left + each % across * width, top + each // across * height, width, height, each)
  end
  for each = ramp and ramp.first or 0, ramp and ramp.last or -1 do
    widgets.marker(swatchPlace(each):inset(2), theme.ACCENT)
  end
end

---Takes what it needs off the top of a column.
---@param column Rect
function colors.draw(column)
  local total = count()
  colors.current = math.min(colors.current, total - 1)
  if colors.ramp and colors.ramp.last >= total then colors.ramp = nil end
  grid.across = total <= 48 and 8 or 16
  grid.width = (column.w - widgets.SCROLLBAR) // grid.across
  grid.height = total <= 64 and math.min(grid.width, 12) or total <= 128 and 7 or 5
  swatches = column:cutTop(-(-total // grid.across) * grid.height, theme.GAP):moved(1, 0)
  swatches.w = grid.across * grid.width
  drawSwatches(total)

  local row = column:cutTop(theme.BUTTON, theme.GAP):moved(1, 0)
  local clear = row:cutLeft(theme.BUTTON + 1, theme.GAP + 1):inset(0, 1)
  pointer.area(clear, { hint = "Transparent", press = commands.bind(colors.choose, NONE) })
  widgets.checker(clear)
  widgets.outline(clear, theme.EDGE)
  row:cutRight(widgets.SCROLLBAR + 2)
  widgets.buttons(row, BUTTONS, true)
  local name = colors.current == NONE and "Transparent" or "Colour " .. colors.current
  widgets.label(row, SHADINGS[colors.shading] or name, theme.MUTED)
  if colors.shading then return end
  widgets.marker(
    (colors.current == NONE and clear or swatchPlace(colors.current)):inset(1),
    theme.BRIGHT
  )
end

return colors
