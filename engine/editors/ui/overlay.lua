-- What lies over the editors and takes all their input: one dialog, menu or popup at a time.

local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

---@class Overlay
---@field draw fun(room: Rect)
---@field key fun(event: Event)?
---@field type fun(text: string)?
---@field insists boolean? Esc and a click beside it do not close it
---@field dims boolean?
---@field closed fun()?

local overlay = {}

local current ---@type Overlay?

---@return Overlay?
function overlay.current()
  return current
end

function overlay.close()
  local closing = current
  current = nil
  if closing and closing.closed then closing.closed() end
end

---@param shown Overlay
function overlay.show(shown)
  overlay.close()
  current = shown
end

---@param event Event
function overlay.key(event)
  if not current then return end
  if event.place == "Esc" and not current.insists then
    overlay.close()
  elseif current.key then
    current.key(event)
  end
end

---The box that an overlay stands on.
---@param rect Rect
function overlay.panel(rect)
  pointer.area(rect, { press = function() end })
  widgets.fill(rect:moved(0, 2):inset(-1), theme.INK, 4)
  widgets.fill(rect, theme.PANEL, 3)
  widgets.outline(rect, theme.FAINT, 3)
end

---@param room Rect
function overlay.draw(room)
  local shown = current
  if not shown then return end
  if shown.dims then surface.dim(room:unpack()) end
  pointer.area(room, {
    press = function()
      if not shown.insists then overlay.close() end
    end,
  })
  shown.draw(room)
end

return overlay
