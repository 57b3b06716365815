-- A line of Lua being typed, in which Tab completes the game's names. The first Tab writes what
-- they all share and shows them, and the next ones go through them.

local Field = require "ui.field"
local Rect = require "ui.rect"
local dock = require "debug.dock"
local pointer = require "ui.pointer"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local OFFER_ROWS = 4

---@class Line
---@field field Field
---@field offers table? as workbench.complete gives them, and the `index` of the one that it has
local Line = {}
Line.__index = Line

---@param text string? it starts selected
---@return Line
function Line.new(text)
  return setmetatable({ field = Field.new(text or "") }, Line)
end

---@param text string
function Line:set(text)
  self.field, self.offers = Field.new(text), nil
  self.field.selected = false
end

---@param text string
function Line:type(text)
  self.field:type(text)
  self.offers = nil
end

local function write(self, name)
  local field, from = self.field, self.field.caret - self.offers.typed
  field.value = field.value:sub(1, from) .. name .. field.value:sub(field.caret + 1)
  field.caret, field.selected, self.offers.typed = from + #name, false, #name
end

local function complete(self, way)
  local offers = self.offers
  if offers then
    offers.index = ((offers.index or (way > 0 and 0 or 1)) + way - 1) % #offers + 1
    return write(self, offers[offers.index])
  end
  offers = workbench.complete(self.field.value:sub(1, self.field.caret))
  if #offers == 0 then return status.say("The game has no such name") end
  self.offers, offers.width = offers, 0
  for _, name in ipairs(offers) do
    offers.width = math.max(offers.width, textWidth(name) + 2 * theme.GAP)
  end
  write(self, offers[1]:sub(1, offers.shared))
  if #offers == 1 then self.offers = nil end
end

---@param event Event
---@return boolean taken
function Line:key(event)
  if event.place == "Tab" and not event.ctrl then
    complete(self, event.shift and -1 or 1)
    return true
  end
  local closes = self.offers ~= nil and event.place == "Esc"
  self.offers = nil
  return closes or self.field:key(event)
end

---@param rect Rect
---@param focused boolean
---@param placeholder string
---@param onPress fun()?
function Line:draw(rect, focused, placeholder, onPress)
  self.field:draw(rect, focused, function()
    dock.focused, self.offers = true, nil
    if onPress then onPress() end
  end)
  pointer.area(rect, { keys = "Tab", hint = "Completes a name of the running game" })
  if self.field.value == "" then
    widgets.label(rect:inset(theme.GAP + 2, 0), placeholder, theme.FAINT)
  end
end

---Takes room for the names, while they are on offer.
---@param room Rect
---@param cut fun(room: Rect, amount: integer, gap: integer?): Rect
function Line:drawOffers(room, cut)
  local offers = self.offers
  if not offers then return end
  local across = math.max(room.w // offers.width, 1)
  local rows = math.clamp(room.h // theme.LINE - 2, 1, OFFER_ROWS)
  local page = #offers > across * rows and math.max(across * rows - 1, 1) or #offers
  local first = ((offers.index or 1) - 1) // page * page
  local box = cut(room, math.min((#offers - 1) // across + 1, rows) * theme.LINE + 2, 1)
  widgets.fill(box, theme.RAISED, 2)
  for at = 0, math.min(page, #offers - first - 1) do
    local index, x, y = first + at + 1, at % across * offers.width, at // across * theme.LINE
    local cell = Rect.new(box.x + x, box.y + y + 1, math.min(offers.width, box.w), theme.LINE)
    local function press()
      write(self, offers[index])
      self.offers, dock.focused = nil, true
    end
    local label, color = offers[index], theme.BRIGHT
    if at == page then
      label, color =
        ("%d%s more"):format(#offers - index + 1, offers.hasMore and "+" or ""), theme.MUTED
    elseif
      pointer.area(cell, { keys = "Tab", hint = "Write " .. label, press = press })
      or index == offers.index
    then
      widgets.fill(cell, theme.COOL_DARK, 2)
    end
    widgets.label(cell:inset(theme.GAP - 1, 0), label, color)
  end
end

return Line
