-- A list that drops down. Typing narrows it.

local Field = require "ui.field"
local Rect = require "ui.rect"
local commands = require "ui.commands"
local icons = require "ui.icons"
local overlay = require "ui.overlay"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local LEAST_WIDTH, ROW, PAD = 110, 13, 3

---@class MenuEntry
---@field label string
---@field note string? at the right
---@field icon string?
---@field current boolean?
---@field run fun()

local menu = {}

---An entry that calls `action` with the arguments that follow.
---@param label string
---@param icon string?
---@param action function
---@param ... any
---@return MenuEntry
function menu.entry(label, icon, action, ...)
  return { label = label, icon = icon, run = commands.bind(action, ...) }
end

local function narrow(state, items)
  state.items, state.focus, state.top = {}, 1, 0
  for _, item in ipairs(items) do
    if item.label:lower():find(state.field.value:lower(), 1, true) then
      table.insert(state.items, item)
      if item.current and state.field.value == "" then state.focus = #state.items end
    end
  end
  state.reveal = true
end

local function choose(item)
  overlay.close()
  item.run()
end

local function drawItem(row, item, focused)
  local hovered = pointer.area(row, { press = commands.bind(choose, item) })
  if focused or hovered then widgets.fill(row, focused and theme.COOL_DARK or theme.RAISED, 2) end
  row = row:inset(theme.GAP, 0)
  if item.icon then icons.lead(row, item.icon, theme.MUTED) end
  if item.note then row:cutRight(widgets.label(row, item.note, theme.MUTED, "right")) end
  widgets.label(row, item.label, item.current and theme.ACCENT or theme.BRIGHT)
end

local function draw(room, state, anchor, width)
  local filtered = state.field.value ~= ""
  local extra = 2 * PAD + (filtered and theme.BUTTON + PAD or 0)
  local rows = math.clamp(#state.items, 1, math.max((room.h - 3 * ROW - extra) // ROW, 1))
  local box =
    Rect.new(anchor.x, anchor.y + anchor.h + 2, math.min(width, room.w), rows * ROW + extra)
  box.x = math.max(math.min(box.x, room.x + room.w - box.w - PAD), room.x)
  box.y = math.min(box.y, room.y + room.h - box.h - PAD)
  if state.reveal then state.top = math.clamp(state.top, state.focus - rows, state.focus - 1) end
  state.top, state.reveal = math.clamp(state.top, 0, math.max(#state.items - rows, 0)), false

  overlay.panel(box)
  pointer.area(box, {
    wheel = function(event)
      state.top = state.top - event.y
    end,
  })
  box = box:inset(PAD)
  if filtered then state.field:draw(box:cutTop(theme.BUTTON, PAD), true) end
  if #state.items > rows then
    local function scroll(top)
      state.top = top
    end
    widgets.scrollbar(box:cutRight(widgets.SCROLLBAR), state.top, rows, #state.items, scroll)
  end
  if #state.items == 0 then widgets.label(box, "Nothing matches", theme.FAINT, "center") end
  for index = state.top + 1, math.min(state.top + rows, #state.items) do
    drawItem(box:cutTop(ROW), state.items[index], index == state.focus)
  end
end

---@param anchor Rect what it hangs from
---@param items MenuEntry[]
function menu.show(anchor, items)
  local state, width = { field = Field.new("") }, LEAST_WIDTH
  for _, item in ipairs(items) do
    width = math.max(width, textWidth(item.label .. (item.note or "")) + 3 * theme.BUTTON)
  end
  narrow(state, items)
  local shown = {}
  function shown.draw(room)
    draw(room, state, anchor, width)
  end
  function shown.type(text)
    state.field:type(text)
    narrow(state, items)
  end
  function shown.key(event)
    local way = ({ Up = -1, Down = 1 })[event.place]
    if way and #state.items > 0 then
      state.focus, state.reveal = (state.focus + way - 1) % #state.items + 1, true
    elseif event.place == "Enter" or event.place == "NumEnter" then
      if state.items[state.focus] then choose(state.items[state.focus]) end
    elseif state.field:key(event) then
      narrow(state, items)
    end
  end
  overlay.show(shown)
end

---A button that shows the choice in force, and drops down the others.
---@param rect Rect
---@param label string
---@param area Area its `press` is set here
---@param itemsOf fun(): MenuEntry[]
function menu.chooser(rect, label, area, itemsOf)
  function area.press()
    menu.show(rect, itemsOf())
  end
  widgets.fill(rect, pointer.area(rect, area) and theme.EDGE or theme.RAISED, 2)
  local inner = rect:inset(theme.GAP, 0)
  local arrow = inner:cutRight(icons.SIZE - 2)
  icons.draw("down", arrow.x - 1, arrow.y + (arrow.h - icons.SIZE) // 2, theme.MUTED)
  widgets.label(inner, label, theme.BRIGHT)
end

return menu
