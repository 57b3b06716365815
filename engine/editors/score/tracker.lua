-- One row of the order list, step by step, with its channels side by side. A pattern that comes
-- round again is shown faintly: editing it there edits the pattern.

local Rect = require "ui.rect"
local model = require "score.model"
local pointer = require "ui.pointer"
local steps = require "score.steps"
local theme = require "ui.theme"
local tune = require "score.tune"
local widgets = require "ui.widgets"

local LINE, KEPT_STEPS, WHEEL_STEPS = theme.LINE, 3, 4
local LEVEL_WIDTH, EFFECT_SHARE = 9, 0.3
local HINTS = {
  "Z to M and Q to U play notes, 1 releases, Delete clears, Enter writes any step",
  "The level: 0 to 9, then A to F",
  "S slides, V adds vibrato, and digits make an arpeggio, such as 47",
}
local MARK_COLORS = { nil, theme.GOOD, theme.PINK } -- a note has its instrument's
local INSTRUMENT_COLORS = { 19, 27, 23, 11, 31, 15, 26, 17 }

local tracker = { GUTTER = 18 }

local top, followed = 0, nil

---@param read Model
---@param name string?
---@return integer
function tracker.colorOf(read, name)
  for i, instrument in ipairs(read.instruments) do
    if instrument.name == name then return INSTRUMENT_COLORS[(i - 1) % #INSTRUMENT_COLORS + 1] end
  end
  return theme.TEXT
end

---The strip of a channel, in the tracker or the order list.
---@param room Rect
---@param channel integer
---@param count integer
---@return Rect
function tracker.channelOf(room, channel, count)
  local width = (room.w - tracker.GUTTER - widgets.SCROLLBAR) // count
  return Rect.new(room.x + tracker.GUTTER + (channel - 1) * width, room.y, width - 1, room.h)
end

local function columnsOf(place)
  place = place:inset(2, 0)
  local effect = place:cutRight(math.floor(place.w * EFFECT_SHARE))
  local level = place:cutRight(LEVEL_WIDTH)
  return { place, level, effect }
end

local function labelsOf(cell, part)
  local note = cell.kind == "release" and "off"
    or cell.drum
    or cell.pitch and steps.nameOf(cell.pitch + part.transpose)
  local effect = (cell.kind == "slide" and ">" or "")
    .. (cell.chord or "")
    .. (cell.vibrato and "~" or "")
  return note, cell.level and ("%X"):format(math.round(cell.level)), effect ~= "" and effect or nil
end

local function drawCell(columns, read, part, cell, echo)
  local note, level, effect = labelsOf(cell, part)
  for i, label in ipairs { note or false, level or false, effect or false } do
    local column = columns[i]
    if label then
      local color = echo and theme.FAINT or MARK_COLORS[i]
      color = color or tracker.colorOf(read, cell.drum or cell.timbre or part.instrument)
      widgets.label(column, label, color, i > 1 and "center" or nil)
    elseif not echo then
      rectFill(column.x + (i == 1 and 3 or column.w // 2), column.y + LINE // 2, 1, 1, theme.EDGE)
    end
  end
end

local function drawChannel(strip, read, channel, lastStep)
  local place, here = strip:cutTop(LINE), channel == tune.channel
  local columns, first, last = columnsOf(place), tune.selection()
  for step = top, lastStep do
    local part, index, echo = model.locate(read.rows[tune.row], channel, step)
    local selected = here and tune.anchor and step >= first and step <= last
    if selected then widgets.fill(place, theme.SELECTION) end
    if here and step == tune.step then
      widgets.fill(columns[tune.column]:inset(-1, 0), theme.COOL_DARK, 1)
    end
    if part then
      if index == 1 and step > 0 then rectFill(place.x, place.y, place.w, 1, theme.EDGE) end
      drawCell(columns, read, part, part.pattern.cells[index], echo)
    end
    place.y = place.y + LINE
    for _, column in ipairs(columns) do
      column.y = place.y
    end
  end
end

local function addAreas(room, count)
  local function stepAt(y)
    return math.max(top + (y - room.y) // LINE, 0)
  end
  for channel = 1, count do
    for index, column in ipairs(columnsOf(tracker.channelOf(room, channel, count))) do
      pointer.area(column:inset(-2, 0), {
        hint = HINTS[index],
        press = function(event)
          tune.column = index
          tune.moveTo(tune.row, stepAt(event.y), channel, event.shift)
          return {
            move = function(_, y)
              tune.moveTo(tune.row, stepAt(y), channel, stepAt(y) ~= (tune.anchor or tune.step))
            end,
          }
        end,
      })
    end
  end
end

local function scroll(rows, length)
  local cursor = tune.row .. " " .. tune.step
  if cursor ~= followed then
    local kept = pointer.dragging() and 0 or KEPT_STEPS
    top = math.max(math.min(top, tune.step - kept), tune.step + kept + 1 - rows)
  end
  top, followed = math.clamp(top, 0, math.max(length - rows, 0)), cursor
end

---@param room Rect
function tracker.draw(room)
  local read, row = tune.settle()
  local count, rows, beat =
    tune.channels(read), room.h // LINE, model.number(read.header, model.grammar.tune.beat)
  local playingRow, playingStep = tune.playing()
  scroll(rows, row.length)
  widgets.fill(room, theme.INK)
  pointer.area(room, {
    wheel = function(event)
      top = top - event.y * WHEEL_STEPS
    end,
  })
  addAreas(room, count)
  local lastStep = math.min(top + rows, row.length) - 1
  for step = top, lastStep do
    local strip, onBeat =
      Rect.new(room.x, room.y + (step - top) * LINE, room.w, LINE), step % beat == 0
    local heard = playingRow == tune.row and playingStep == step
    local shade = heard and theme.GOOD_DARK
      or step == tune.step and theme.RAISED
      or onBeat and theme.PANEL
    if shade then widgets.fill(strip, shade) end
    widgets.label(
      strip:inset(0):cutLeft(tracker.GUTTER - 3),
      tostring(step),
      onBeat and theme.MUTED or theme.EDGE,
      "right"
    )
  end
  for channel = 1, count do
    local strip = tracker.channelOf(room, channel, count)
    rectFill(strip.x - 1, room.y, 1, room.h, theme.RAISED)
    drawChannel(strip, read, channel, lastStep)
  end
  widgets.scrollbar(room:cutRight(widgets.SCROLLBAR), top, rows, row.length, function(at)
    top = at
  end)
end

return tracker
