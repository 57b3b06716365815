-- The line at the bottom: the hint for what is under the pointer, or else the latest notice, and
-- at the right where the cursor is.

local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local NOTICE_FRAMES, TROUBLE_FRAMES = 150, 480

local status = {}

local notice, noticeColor, framesLeft = "", theme.TEXT, 0

---@param message string
function status.say(message)
  notice, noticeColor, framesLeft = message, theme.GOOD_LIGHT, NOTICE_FRAMES
end

---@param message string
function status.complain(message)
  notice, noticeColor, framesLeft = message, theme.ERROR_LIGHT, TROUBLE_FRAMES
end

---@return boolean changed
function status.update()
  framesLeft = math.max(framesLeft - 1, -1)
  return framesLeft >= 0
end

---Whether it has no notice or hint to show.
---@return boolean
function status.isIdle()
  local area = pointer.hinted()
  return framesLeft <= 0 and not (area and area.hint)
end

---@param rect Rect
---@param position string?
function status.draw(rect, position)
  widgets.fill(rect, theme.PANEL)
  rect = rect:inset(theme.GAP + 1, 0)
  if position then rect:cutRight(widgets.label(rect, position, theme.MUTED, "right"), theme.GAP) end
  local area = pointer.hinted()
  if framesLeft > 0 then
    widgets.label(rect, notice:match("^[^\n]*"), noticeColor)
  elseif area and area.hint then
    if area.keys then
      local keys = area.keys:match("^%S+")
      local cap = rect:cutLeft(textWidth(keys) + 5, theme.GAP):inset(0, 2)
      widgets.fill(cap, theme.EDGE, 2)
      widgets.label(cap, keys, theme.ACCENT_LIGHT, "center")
    end
    widgets.label(rect, area.hint, theme.TEXT)
  end
end

return status
