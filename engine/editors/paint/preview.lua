-- The animation as the game plays it, while its frames are edited, and how long those are shown.

local Focus = require "paint.focus"
local edits = require "paint.frame_edits"
local frames = require "documents.frames"
local picture = require "paint.picture"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local USUAL_LONGEST, LONGEST, FRAME_MS = 30, 3600, 1000 / 60
local REST = 30 -- before one that has ended starts again

local preview = { shown = 1 }

local playing, time, rested = true, 0, 0

---@return boolean changed
function preview.update()
  local focus, before = Focus.current(), preview.shown
  if not focus.animation or not playing then return false end
  local tag = focus:played()
  time = time + 1
  local shown, ended = formats.frameAt(
    focus.animation.frames,
    tag.first,
    tag.last,
    tag.backwards,
    tag.bounces,
    tag.passes,
    time
  )
  preview.shown, rested = shown, ended and rested + 1 or 0
  if rested > REST then time = -1 end
  return preview.shown ~= before
end

preview.PLAY = {
  icon = "play",
  keys = "Enter",
  hint = "Play the animation in the preview, or stop it",
  on = function()
    return playing
  end,
  run = function()
    playing, time = not playing, -1
  end,
}

local function drawDuration(row, focus)
  local image, duration = focus.image, focus.animation.frames[focus.frame].duration
  widgets.slider(row, {
    label = "Time",
    hint = "How many of the game's frames the chosen ones are shown for",
    shown = ("%d (%d ms)"):format(duration, math.round(duration * FRAME_MS)),
    value = duration,
    low = 1,
    high = pointer.dragging() and math.max(duration, USUAL_LONGEST)
      or math.clamp(duration + 1, USUAL_LONGEST, LONGEST),
    set = function(value)
      local first, last = focus:range()
      edits.adjust(image, function(animation)
        for index = first, last do
          animation.frames[index].duration = value
        end
      end)
    end,
    finish = function()
      local data = frames.document(image)
      if data then data:seal() end
    end,
  })
end

---@param room Rect
---@param focus Focus of an image that has frames
function preview.draw(room, focus)
  local list = assert(focus.animation).frames
  if not playing or not list[preview.shown] then preview.shown = focus.frame end
  drawDuration(room:cutBottom(theme.ROW + 1, 2), focus)
  widgets.fill(room, theme.INK, 2)
  pointer.area(
    room,
    { hint = preview.PLAY.hint, keys = preview.PLAY.keys, press = preview.PLAY.run }
  )
  picture.drawFrame(focus.image.content.cells, list[preview.shown], room:inset(1))
end

return preview
