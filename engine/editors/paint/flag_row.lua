-- The eight tile flags of the sprites being edited.

local dialog = require "ui.dialog"
local files = require "project.files"
local flags = require "documents.flags"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local COLORS = { [0] = 10, 17, 18, 22, 27, 26, 30, 31 }

local row = { HEIGHT = theme.LINE + theme.ROW }

---@return TextDocument
function row.document()
  return files.openSole("flags.txt")
end

local function askForName(flag, name)
  local body = 'Code can then use the name: mapHits(x, y, 8, 8, "solid").'
  dialog.prompt("Name flag " .. flag, body, name, function(value)
    local problem = flags.rename(row.document(), flag, value)
    row.document():seal()
    return problem
  end)
end

local function drawFlag(place, read, flag, sprites)
  local on, name = flags.has(read, sprites[1], flag), read.names[flag]
  local hovered = pointer.area(place, {
    hint = ("Tile flag %d%s. The right button names it"):format(
      flag,
      name ~= "" and ': "' .. name .. '"' or ""
    ),
    press = function(event)
      if event.button ~= pointer.MAIN then return askForName(flag, name) end
      for _, sprite in ipairs(sprites) do
        flags.set(row.document(), sprite, flag, not on)
      end
      row.document():seal()
    end,
  })
  widgets.fill(place, on and COLORS[flag] or hovered and theme.EDGE or theme.RAISED, 3)
  local ink = on and theme.INK or name ~= "" and COLORS[flag] or theme.FAINT
  widgets.label(place, tostring(flag), ink, "center")
end

---@param rect Rect of HEIGHT
---@param sprites integer[] the first one's flags are shown, and a click sets them all
function row.draw(rect, sprites)
  local read, heading = flags.read(row.document()), rect:cutTop(theme.LINE)
  if not read then
    widgets.label(rect, "flags.txt has an error", theme.ERROR_LIGHT)
    return
  end
  heading:cutLeft(widgets.label(heading, "Flags", theme.MUTED), theme.GAP)
  local width = rect.w // flags.COUNT
  for flag = 0, flags.COUNT - 1 do
    drawFlag(rect:cutLeft(width - 1, 1), read, flag, sprites)
    if flags.has(read, sprites[1], flag) and read.names[flag] ~= "" and heading.w > 0 then
      heading:cutLeft(widgets.label(heading, read.names[flag], COLORS[flag]), theme.GAP)
    end
  end
end

return row
