-- The controls that every editor is made of. Each draws itself and lists its area.

local Rect = require "ui.rect"
local icons = require "ui.icons"
local pointer = require "ui.pointer"
local theme = require "ui.theme"

local CAPITAL_HEIGHT = 6
local CORNER, ICON_GAP = 2, 3
local CHECKER, CHECKER_TILE = 3, 96
local LEAST_THUMB = 10
local FINE_DRAG = 4 -- pixels a step, with Shift

local WHEEL_ROWS = 3

local widgets = { SCROLLBAR = 5 }

---@param rect Rect
---@param color integer
---@param radius integer?
function widgets.fill(rect, color, radius)
  rectFill(rect.x, rect.y, rect.w, rect.h, color, radius)
end

---@param rect Rect
---@param color integer
---@param radius integer?
function widgets.outline(rect, color, radius)
  rectStroke(rect.x, rect.y, rect.w, rect.h, color, radius)
end

---Calls `draw` with all drawing kept inside a rectangle.
---@param rect Rect
---@param draw fun()
function widgets.within(rect, draw)
  local x, y, w, h = clip()
  clip((x and y and w and h and rect:overlap(Rect.new(x, y, w, h)) or rect):unpack())
  draw()
  clip(x, y, w, h)
end

---@param label string
---@param width integer
---@return string
function widgets.shorten(label, width)
  if textWidth(label) <= width then return label end
  label = label:sub(1, math.max(width, 0))
  while label ~= "" and textWidth(label .. "…") > width do
    label = label:sub(1, utf8.offset(label, -1) - 1)
  end
  return label .. "…"
end

---One line, in the middle of the rectangle's height.
---@param rect Rect
---@param label string
---@param color integer
---@param align "left"|"center"|"right"?
---@return integer width
function widgets.label(rect, label, color, align)
  local width = textWidth(label)
  if width > rect.w + 1 then
    label = widgets.shorten(label, rect.w + 1)
    width = textWidth(label)
  end
  local spare = rect.w - width + 1
  local x = rect.x + (align == "right" and spare or align == "center" and spare // 2 or 0)
  text(label, x, rect.y + (rect.h - CAPITAL_HEIGHT) // 2, color)
  return width
end

local function contentWidth(command)
  return textWidth(command.label) + (command.icon and icons.SIZE + ICON_GAP or 0)
end

---@param command Command
---@return integer
function widgets.widthOf(command)
  return command.label and contentWidth(command) + 2 * theme.GAP + 1 or theme.BUTTON
end

---@param rect Rect
---@param command Command
---@param flat boolean? with no face until it is hovered
function widgets.button(rect, command, flat)
  local enabled = not command.enabled or command.enabled()
  local on = command.on and command.on()
  local hovered = pointer.area(rect, {
    hint = command.hint,
    keys = command.keys,
    press = function(event)
      if enabled then command.run(event) end
    end,
  }) and enabled
  local face = on and theme.ACCENT or hovered and theme.EDGE or not flat and theme.RAISED
  local ink = on and theme.INK
    or not enabled and theme.EDGE
    or hovered and theme.BRIGHT
    or theme.TEXT
  if face then widgets.fill(rect, face, CORNER) end
  local x = rect.x + (rect.w - (command.label and contentWidth(command) or icons.SIZE)) // 2
  if command.icon then
    icons.draw(command.icon, x, rect.y + (rect.h - icons.SIZE) // 2, ink)
    x = x + icons.SIZE + ICON_GAP
  end
  if command.label then text(command.label, x, rect.y + (rect.h - CAPITAL_HEIGHT) // 2, ink) end
end

---Takes a row of buttons off the left of `bar`, or its right.
---@param bar Rect
---@param list Command[]
---@param fromRight boolean?
function widgets.buttons(bar, list, fromRight)
  local total = -1
  for _, command in ipairs(list) do
    total = total + widgets.widthOf(command) + 1
  end
  local room = (fromRight and bar.cutRight or bar.cutLeft)(bar, total, theme.GAP + 1)
  for _, command in ipairs(list) do
    widgets.button(room:cutLeft(widgets.widthOf(command), 1), command)
  end
end

---Takes the toolbar off the top of an editor's room.
---@param room Rect
---@return Rect bar as high as a button
function widgets.toolbar(room)
  local bar = room:cutTop(theme.TOOLBAR)
  widgets.fill(bar, theme.PANEL)
  return bar:inset(theme.GAP, (theme.TOOLBAR - theme.BUTTON) // 2)
end

---@class Slider
---@field label string
---@field hint string
---@field value number
---@field low number
---@field high number
---@field step number?
---@field usual number? what the second button resets it to; shown fainter
---@field color integer?
---@field shown string? in place of the number
---@field set fun(value: number)
---@field finish fun()?

local function sliderArea(rect, slider)
  local step = slider.step or 1
  local function set(value)
    slider.set(math.clamp(math.round(value / step) * step, slider.low, slider.high))
  end
  local function setOnce(value)
    set(value)
    if slider.finish then slider.finish() end
  end
  local area = { hint = slider.hint }
  function area.wheel(event)
    setOnce(slider.value + event.y * step)
  end
  function area.press(event)
    if event.button ~= pointer.MAIN then return setOnce(slider.usual or slider.value) end
    local function move(x)
      if event.shift then return set(slider.value + (x - event.x) // FINE_DRAG * step) end
      set(math.lerp(slider.low, slider.high, (x - rect.x) / math.max(rect.w - 1, 1)))
    end
    move(event.x)
    return { move = move, finish = slider.finish }
  end
  return area
end

---@param rect Rect
---@param slider Slider
function widgets.slider(rect, slider)
  local hovered = pointer.area(rect, sliderArea(rect, slider))
  local function place(value)
    return math.round(rect.w * math.clamp((value - slider.low) / (slider.high - slider.low), 0, 1))
  end
  local usual, from, to = slider.value == slider.usual, place(0), place(slider.value)
  widgets.fill(rect, hovered and theme.EDGE or theme.RAISED, CORNER)
  widgets.within(
    Rect.new(rect.x + math.min(from, to), rect.y, math.abs(to - from), rect.h),
    function()
      widgets.fill(rect, slider.color or usual and theme.EDGE or theme.COOL_DARK, CORNER)
    end
  )
  local inner = rect:inset(3, 0)
  local shown = slider.shown or ("%g"):format(slider.value)
  inner:cutRight(widgets.label(inner, shown, usual and theme.MUTED or theme.BRIGHT, "right"))
  widgets.label(inner, slider.label, usual and theme.MUTED or theme.BRIGHT)
end

---Nothing is drawn if all of it is in view.
---@param rect Rect an upright strip, or a level one
---@param at number how much is scrolled out of view
---@param seen number
---@param total number
---@param set fun(at: integer)
function widgets.scrollbar(rect, at, seen, total, set)
  if total <= seen then return end
  local place, size = "y", "h"
  if rect.w > rect.h then
    place, size = "x", "w"
  end
  local thumb = rect:inset(1)
  thumb[size] = math.max(math.floor(rect[size] * seen / total), LEAST_THUMB)
  local travel = math.max(rect[size] - thumb[size], 1)
  thumb[place] = rect[place] + math.round(travel * math.min(at / (total - seen), 1))
  local hovered = pointer.area(rect, {
    press = function(event)
      local grip = event[place] - thumb[place]
      if grip < 0 or grip >= thumb[size] then grip = thumb[size] // 2 end
      local function move(x, y)
        local share = ((place == "x" and x or y) - grip - rect[place]) / travel
        set(math.round(math.clamp(share, 0, 1) * (total - seen)))
      end
      move(event.x, event.y)
      return { move = move }
    end,
  })
  widgets.fill(thumb, hovered and theme.MUTED or theme.EDGE, 1)
end

local checkers ---@type Image?

local function makeCheckers()
  local tile, x, y, w, h = newImage(CHECKER_TILE, CHECKER_TILE), clip()
  drawTo(tile)
  for row = 0, CHECKER_TILE // CHECKER - 1 do
    for col = 0, CHECKER_TILE // CHECKER - 1 do
      local color = (row + col) % 2 == 0 and theme.PANEL or theme.RAISED
      rectFill(col * CHECKER, row * CHECKER, CHECKER, CHECKER, color)
    end
  end
  drawTo()
  clip(x, y, w, h)
  return tile
end

---What shows through where art is transparent.
---@param rect Rect
function widgets.checker(rect)
  checkers = checkers or makeCheckers()
  widgets.within(rect, function()
    for y = rect.y, rect.y + rect.h, CHECKER_TILE do
      for x = rect.x, rect.x + rect.w, CHECKER_TILE do
        drawImage(checkers, x, y)
      end
    end
  end)
end

---A frame that shows on any colour.
---@param rect Rect
---@param color integer
function widgets.marker(rect, color)
  widgets.outline(rect:inset(-2), theme.INK)
  widgets.outline(rect:inset(-1), color)
end

---In place of an editor that has nothing to show.
---@param room Rect
---@param message string
---@param command Command?
function widgets.placeholder(room, message, command)
  widgets.fill(room, theme.INK)
  local style = { width = room.w * 2 // 3, align = "center", lineHeight = theme.LINE }
  local place = room:centered(room.w, textHeight(message, style) + 2 * theme.BUTTON)
  text(message, place.x + place.w // 2, place.y, theme.MUTED, style)
  if not command then return end
  local row = place:cutBottom(theme.BUTTON)
  widgets.button(row:centered(widgets.widthOf(command), row.h), command)
end

---Scrolls rows by the wheel, and by a bar that it takes off the room's right if there are too many.
---@param room Rect
---@param list {top: integer} has how many are scrolled out of view
---@param seen integer
---@param total integer
---@return boolean hovered
function widgets.scrollRows(room, list, seen, total)
  local function scroll(top)
    list.top = math.clamp(top, 0, math.max(total - seen, 0))
  end
  local function wheel(event)
    scroll(list.top - event.y * math.clamp(seen // WHEEL_ROWS, 1, WHEEL_ROWS))
  end
  scroll(list.top)
  local hovered = pointer.area(room:inset(0), { wheel = wheel })
  local bar = room:cutRight(total > seen and widgets.SCROLLBAR or 0)
  widgets.scrollbar(bar, list.top, seen, total, scroll)
  return hovered
end

return widgets
