-- How loud the editors' sound is in each speaker.

local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local FALL, SILENT = 0.85, 0.001

local meter = {}

local levels, wasPlaying = { 0.0, 0.0 }, false

---Call it every frame.
---@param playing boolean
---@return boolean moving whether the bars or the playhead have moved
function meter.update(playing)
  local moving = playing or wasPlaying or levels[1] + levels[2] > 0
  wasPlaying = playing
  for side, level in ipairs { audition.levels() } do
    level = math.max(level, levels[side] * FALL)
    levels[side] = level > SILENT and level or 0
  end
  return moving or levels[1] + levels[2] > 0
end

---Two bars, which grow outwards from the middle.
---@param rect Rect
function meter.draw(rect)
  pointer.area(rect:inset(0), { hint = "How loud the left and the right speaker are" })
  widgets.fill(rect, theme.INK, 2)
  local inner = rect:inset(3, 0)
  widgets.label(inner:cutLeft(theme.CHAR + 1), "L", theme.FAINT)
  widgets.label(inner:cutRight(theme.CHAR + 1), "R", theme.FAINT, "right")
  inner = inner:centered(inner.w, 4)
  local left = inner:cutLeft(inner.w // 2, 1)
  for side, half in ipairs { left, inner } do
    widgets.fill(half, theme.PANEL)
    local cut = side == 1 and half.cutRight or half.cutLeft
    widgets.fill(cut(half, math.round(half.w * math.sqrt(levels[side]))), theme.GOOD)
  end
end

return meter
