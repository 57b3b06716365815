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
local POPUP_WIDTH, POPUP_HEIGHT = 150, 72

local colors = { current = 7 }

local swatches = Rect.new(0, 0, 0, 0)

---@return TextDocument
function colors.document()
  return files.openSole("palette.hex")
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

local function complainOfArt()
  status.complain("The palette comes from the cart's pictures, so change its colours there.")
end

local function edit()
  if colors.current == NONE then return end
  if files.paletteIsFromArt() then return complainOfArt() end
  local name = colors.document().name
  local _, problem = formats.readPalette(name, formats.text(files.bytes(name) or "000000"))
  if problem then return status.complain(problem) end
  overlay.show { draw = drawPopup }
end

local function add()
  if files.paletteIsFromArt() then return complainOfArt() end
  local index = count()
  setColor(index, colors.current == NONE and "\0\0\0" or currentColor())
  seal()
  colors.current = math.min(index, count() - 1)
  edit()
end

local function step(way)
  colors.current = (colors.current + 1 + way) % (count() + 1) - 1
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
    hint = "Add a colour to the palette",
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

local function swatch(place, index)
  local color = palette.color(files.palette(), index)
  pointer.area(place, {
    hint = index == NONE and "Transparent"
      or ("Colour %d, #%s. A double click edits it"):format(index, palette.hex(color)),
    press = function(event)
      colors.current = index
      if event.clicks == 2 then edit() end
    end,
  })
  if index == NONE then
    widgets.checker(place)
    widgets.outline(place, theme.EDGE)
  else
    surface.fill(place.x, place.y, place.w, place.h, index)
  end
  return index == colors.current and place or nil
end

---Takes what it needs off the top of a column.
---@param column Rect
function colors.draw(column)
  local total = count()
  colors.current = math.min(colors.current, total - 1)
  local across = total <= 48 and 8 or 16
  local width = (column.w - widgets.SCROLLBAR) // across
  local height = total <= 64 and math.min(width, 12) or total <= 128 and 7 or 5
  swatches = column:cutTop(-(-total // across) * height, theme.GAP):moved(1, 0)
  local marked
  for index = 0, total - 1 do
    local place = Rect.new(
      swatches.x + index % across * width,
      swatches.y + index // across * height,
      width,
      height
    )
    marked = swatch(place, index) or marked
  end
  local row = column:cutTop(theme.BUTTON, theme.GAP):moved(1, 0)
  marked = swatch(row:cutLeft(theme.BUTTON + 1, theme.GAP + 1):inset(0, 1), NONE) or marked
  row:cutRight(widgets.SCROLLBAR + 2)
  widgets.buttons(row, BUTTONS, true)
  widgets.label(
    row,
    colors.current == NONE and "Transparent" or "Colour " .. colors.current,
    theme.MUTED
  )
  if marked then widgets.marker(marked:inset(1), theme.BRIGHT) end
end

return colors
