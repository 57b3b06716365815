-- One line of text being typed. It starts selected, so that typing replaces it.

local columns = require "code.columns"
local commands = require "ui.commands"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local WORD = "^[^%w_\x80-\xff]*[%w_\x80-\xff]*"

---@class Field
---@field value string
---@field caret integer the bytes before it
---@field selected boolean all of it
local Field = {}
Field.__index = Field

---@param value string
---@return Field
function Field.new(value)
  return setmetatable({ value = value, caret = #value, selected = value ~= "" }, Field)
end

local function replace(self, from, to, text)
  if self.selected then
    from, to = 0, #self.value
  end
  self.value = self.value:sub(1, from) .. text .. self.value:sub(to + 1)
  self.caret, self.selected = from + #text, false
end

---@param text string
function Field:type(text)
  replace(self, self.caret, self.caret, text:match("^%C*"))
end

---@param event Event
---@return boolean taken
function Field:key(event)
  local name, value = commands.nameOf(event, false), self.value
  local left, right = columns.step(value, self.caret, -1), columns.step(value, self.caret, 1)
  local moves = { Left = left, Right = right, Home = 0, End = #value }
  if self.selected then
    moves.Left, moves.Right = 0, #value
  end
  moves["Ctrl+Left"] = self.caret - #value:sub(1, self.caret):reverse():match(WORD)
  moves["Ctrl+Right"] = self.caret + #value:match(WORD, self.caret + 1)
  if moves[name] then
    self.caret, self.selected = moves[name], false
  elseif name == "Backspace" or name == "Ctrl+Backspace" then
    replace(self, event.ctrl and 0 or left, self.caret, "")
  elseif name == "Delete" then
    replace(self, self.caret, right, "")
  elseif name == "Ctrl+A" then
    self.selected = true
  elseif name == "Ctrl+C" or name == "Ctrl+X" then
    studio.setClipboard(value)
    if name == "Ctrl+X" then replace(self, 0, #value, "") end
  elseif name == "Ctrl+V" then
    self:type(studio.clipboard())
  else
    return false
  end
  return true
end

---@param rect Rect
---@param focused boolean
---@param onPress fun()?
function Field:draw(rect, focused, onPress)
  widgets.fill(rect, theme.INK, 2)
  widgets.outline(rect, focused and theme.ACCENT or theme.EDGE, 2)
  local inner = rect:inset(theme.GAP, 2)
  local caretX = columns.of(self.value, self.caret) * theme.CHAR
  local x, y = inner.x - math.max(caretX - inner.w + 1, 0), rect.y + (rect.h - 7) // 2
  pointer.area(rect, {
    press = function(event)
      self.caret, self.selected =
        columns.at(self.value, (event.x - x) / theme.CHAR), event.clicks > 1
      if onPress then onPress() end
    end,
  })
  widgets.within(inner:inset(-1, 0), function()
    local face = font("mono")
    if self.selected and focused then
      rectFill(x, y - 1, textWidth(self.value), 9, theme.COOL_DARK)
    end
    text(columns.expand(self.value, 0), x, y, theme.BRIGHT)
    if focused then rectFill(x + caretX - 1, y - 1, 1, 9, theme.ACCENT) end
    font(face)
  end)
end

return Field
