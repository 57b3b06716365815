-- A layer of a sound as lanes to draw on: pitch, level, and a row for each effect.

local Rect = require "ui.rect"
local icons = require "ui.icons"
local model = require "score.model"
local panel = require "score.instrument_panel"
local pointer = require "ui.pointer"
local session = require "score.session"
local soundEdits = require "score.sound_edits"
local steps = require "score.steps"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local LOW, HIGH = 24, 108 -- the pitches in view: C1 to C8
local LEAST_STEPS, MOST_STEPS, SPARE_STEPS = 32, 64, 4
local GUTTER, LEVEL_LANE, MARK_LANE = 36, 38, 11
local PENTATONIC = { [0] = 0, 0, 2, 2, 4, 4, 7, 7, 7, 9, 9, 12 }
local CHORDS = { [false] = "47", ["47"] = "37", ["37"] = "c" }

local graph = {}

---@class GraphOptions
---@field layer integer
---@field playing number? the position
---@field changed fun() after a stroke

local across, first = LEAST_STEPS, 0 -- steps in view, and scrolled out of it
local hovered ---@type string?

---What the pointer is on.
---@return string?
function graph.position()
  return hovered
end

local function nextWave(moment, wave)
  local current = moment.timbre or wave
  for i, each in ipairs(model.WAVES) do
    if each == current then return model.WAVES[i % #model.WAVES + 1] end
  end
  return model.WAVES[1]
end

-- For each row: the field that it sets, and the value that a press on a moment paints.
local MARKS = {
  {
    label = "Wave",
    field = "timbre",
    hint = "Gives a step the next wave. The right button gives it the layer's own",
    value = nextWave,
  },
  {
    label = "Slide",
    field = "struck",
    erased = true,
    hint = "A step slides from the one before, or is struck afresh",
    value = function(moment)
      return not moment.struck
    end,
  },
  {
    label = "Vibrato",
    field = "vibrato",
    hint = "Vibrato on a step",
    value = function(moment)
      return not moment.vibrato
    end,
  },
  {
    label = "Chord",
    field = "chord",
    hint = "Arpeggio on a step: major, minor or octave",
    value = function(moment)
      return CHORDS[moment.chord or false] or false
    end,
  },
}

local function columnOf(lane, index)
  local width = lane.w // across
  return Rect.new(lane.x + (index - first - 1) * width, lane.y, width - 1, lane.h)
end

local function indexAt(lane, x)
  return first + math.clamp((x - lane.x) // (lane.w // across), 0, across - 1) + 1
end

local function share(lane, y)
  return math.clamp((lane.y + lane.h - 1 - y) / (lane.h - 1), 0, 1)
end

local function heightOf(lane, amount)
  return lane.y + lane.h - 1 - math.round(math.clamp(amount, 0, 1) * (lane.h - 1))
end

local function pitchY(lane, pitch)
  return heightOf(lane, (pitch - LOW) / (HIGH - LOW))
end

local function pitchAt(lane, y, snapping)
  local pitch = math.round(math.lerp(LOW, HIGH, share(lane, y)))
  return snapping and pitch - pitch % steps.OCTAVE + PENTATONIC[pitch % steps.OCTAVE] or pitch
end

-- A quick drag leaves no gaps: the steps that it skips take the heights in between.
local function stroke(lane, event, options, changesAt)
  local lastIndex, lastY = indexAt(lane, event.x), event.y
  local function move(x, y, now)
    local index = indexAt(lane, x)
    local count = math.abs(index - lastIndex)
    session.adjust(function(document)
      for i = math.min(count, 1), count do
        local height = count == 0 and y or math.lerp(lastY, y, i / count)
        soundEdits.change(
          document,
          options.layer,
          lastIndex + i * math.sign(index - lastIndex),
          changesAt(height, now)
        )
      end
    end)
    lastIndex, lastY = index, y
  end
  move(event.x, event.y, event)
  return {
    move = move,
    finish = function()
      session.seal()
      options.changed()
    end,
  }
end

local function drawBackdrop(lane, label)
  if label then
    widgets.label(
      Rect.new(lane.x - GUTTER, lane.y, GUTTER - 2, MARK_LANE),
      label,
      theme.FAINT,
      "right"
    )
  end
  widgets.fill(lane, theme.INK)
  for index = first + 1, first + across do
    if (index - 1) % 4 == 0 and index > first + 1 then
      rectFill(columnOf(lane, index).x - 1, lane.y, 1, lane.h, theme.PANEL)
    end
  end
end

local function eachSounding(lane, moments, draw)
  for index = first + 1, math.min(first + across, #moments) do
    if moments[index].pitch then draw(columnOf(lane, index), moments[index], index) end
  end
end

local function drawPitches(lane, view, options)
  drawBackdrop(lane)
  for pitch = LOW, HIGH, steps.OCTAVE do
    local y = pitchY(lane, pitch)
    rectFill(lane.x, y, lane.w, 1, theme.PANEL)
    text(
      steps.nameOf(pitch),
      lane.x - 2,
      math.clamp(y - 3, lane.y, lane.y + lane.h - 6),
      theme.FAINT,
      { align = "right" }
    )
  end
  for _, moments in ipairs(view.others) do
    eachSounding(lane, moments, function(column, moment)
      rectFill(column.x, pitchY(lane, moment.pitch), column.w, 1, theme.EDGE)
    end)
  end
  eachSounding(lane, view.moments, function(column, moment, index)
    local y, color =
      pitchY(lane, moment.pitch), panel.WAVE_COLORS[moment.timbre or view.wave] or theme.PINK
    rectFill(
      column.x + 1,
      y,
      column.w - 2,
      lane.y + lane.h - y,
      moment.struck and theme.SELECTION or theme.PANEL
    )
    if moment.slides then
      line(
        column.x - 1,
        pitchY(lane, view.moments[index - 1].pitch),
        column.x + column.w - 1,
        y,
        color
      )
    end
    local cap = moment.slides and Rect.new(column.x + column.w - 3, y - 1, 3, 3)
      or Rect.new(column.x, y - 1, column.w, 3)
    widgets.fill(cap, (moment.struck or moment.slides) and color or theme.FAINT)
  end)
  local over = pointer.area(lane, {
    hint = "Draw the pitch. Shift keeps to a scale, and the right button erases",
    press = function(event)
      return stroke(lane, event, options, function(y, now)
        return { pitch = event.button == pointer.MAIN and pitchAt(lane, y, now.shift) }
      end)
    end,
  })
  if lane:has(pointer.x, pointer.y) then
    local index, pitch = indexAt(lane, pointer.x), pitchAt(lane, pointer.y, false)
    local column = columnOf(lane, index)
    hovered = ("Step %d   %s"):format(index, steps.nameOf(pitch))
    if over then rectStroke(column.x, pitchY(lane, pitch) - 1, column.w, 3, theme.BRIGHT) end
  end
end

local function drawLevels(lane, view, options)
  drawBackdrop(lane, "Level")
  eachSounding(lane, view.moments, function(column, moment)
    local y = heightOf(lane, moment.level / steps.FULL)
    rectFill(column.x, y, column.w, lane.y + lane.h - y, theme.GOOD_DARK)
    rectFill(column.x, y, column.w, math.min(2, lane.y + lane.h - y), theme.GOOD)
  end)
  local function levelAt(y)
    return math.round(share(lane, y) * steps.FULL)
  end
  pointer.area(lane, {
    hint = "Draw the volume of each step",
    press = function(event)
      return stroke(lane, event, options, function(y)
        return { level = event.button == pointer.MAIN and levelAt(y) or steps.FULL }
      end)
    end,
  })
  if lane:has(pointer.x, pointer.y) then
    hovered = ("Step %d   level %d"):format(indexAt(lane, pointer.x), levelAt(pointer.y))
  end
end

local function drawMark(column, moment, field, wave)
  local middle = column:centered(icons.SIZE, icons.SIZE)
  if field == "timbre" then
    local shape = moment.timbre or wave
    local color = moment.timbre and panel.WAVE_COLORS[shape] or theme.EDGE
    if panel.WAVE_COLORS[shape] and column.w >= icons.SIZE then
      return icons.draw(shape, middle.x, middle.y, color)
    end
    widgets.fill(column:inset(1, 3), color)
  elseif field == "chord" and moment.chord then
    widgets.label(
      column:inset(-1, 0),
      ({ ["47"] = "M", ["37"] = "m", c = "8" })[moment.chord] or "+",
      theme.PINK,
      "center"
    )
  else
    local on = moment[field]
    if field == "struck" then on = not on end -- its row marks the slides
    widgets.fill(
      on and column:inset(0, 3) or column:centered(1, 1),
      on and theme.COOL or theme.EDGE,
      1
    )
  end
end

local function drawMarks(lane, mark, view, options)
  drawBackdrop(lane, mark.label)
  eachSounding(lane, view.moments, function(column, moment)
    drawMark(column, moment, mark.field, view.wave)
  end)
  pointer.area(lane, {
    hint = mark.hint,
    press = function(event)
      local moment = view.moments[indexAt(lane, event.x)] or {}
      local value = event.button ~= pointer.MAIN and (mark.erased or false)
        or event.button == pointer.MAIN and mark.value(moment, view.wave)
      return stroke(lane, event, options, function()
        return { [mark.field] = value }
      end)
    end,
  })
end

---@param room Rect
---@param read Model
---@param options GraphOptions
function graph.draw(room, read, options)
  local view, length = { others = {}, wave = model.wave(read.instruments[options.layer]) }, 0
  for layer, pattern in ipairs(read.patterns) do
    length = math.max(length, #pattern.cells)
    if layer ~= options.layer then table.insert(view.others, steps.trace(pattern.tokens)) end
  end
  view.moments, hovered = steps.trace(read.patterns[options.layer].tokens), nil
  if not pointer.dragging() then across = length >= LEAST_STEPS and MOST_STEPS or LEAST_STEPS end
  first = math.clamp(first, 0, math.max(length + SPARE_STEPS - across, 0))

  room:cutLeft(GUTTER)
  room.w = math.max(room.w - room.w % across, across)
  local bar = room:cutBottom(length + SPARE_STEPS > MOST_STEPS and widgets.SCROLLBAR or 0)
  widgets.scrollbar(bar, first, across, bar.h > 0 and length + SPARE_STEPS or 0, function(at)
    first = at
  end)
  local lanes = room:inset(0)
  pointer.area(lanes, {
    wheel = function(event)
      first = first + (event.x - event.y) * SPARE_STEPS
    end,
  })
  for i = #MARKS, 1, -1 do
    drawMarks(room:cutBottom(MARK_LANE, 1), MARKS[i], view, options)
  end
  drawLevels(room:cutBottom(LEVEL_LANE, 2), view, options)
  drawPitches(room, view, options)
  local function rule(position, color)
    local x = lanes.x + math.floor((position - first) * (lanes.w // across))
    if lanes:has(x, lanes.y) then rectFill(x, lanes.y, 1, lanes.h, color) end
  end
  if read.loop then rule(read.loop.at - 1, theme.GOOD) end
  if options.playing then rule(options.playing, theme.BRIGHT) end
end

return graph
