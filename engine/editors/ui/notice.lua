-- A strip across the top of an editor, such as one that says why its file is read-only.
local icons = require "ui.icons"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local COLORS = { lock = theme.COOL_DARK, warning = theme.ERROR_DARK }

---Takes the strip off the room.
---@param room Rect
---@param icon "lock"|"warning"
---@param message string
return function(room, icon, message)
  local strip = room:cutTop(theme.BUTTON)
  pointer.area(strip, { hint = message })
  widgets.fill(strip, COLORS[icon])
  strip = strip:inset(theme.GAP, 0)
  icons.lead(strip, icon, theme.BRIGHT)
  widgets.label(strip, message, theme.BRIGHT)
end
