-- The controls of an instrument: a layer of a sound, or one of a tune's.

local menu = require "ui.menu"
local meter = require "score.meter"
local model = require "score.model"
local session = require "score.session"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local panel = {}

panel.WAVE_COLORS = {
  pulse = theme.ACCENT,
  triangle = theme.GOOD,
  saw = theme.WARM,
  sine = theme.COOL,
  noise = theme.MUTED,
  metal = theme.PURPLE,
  sample = theme.PINK,
}

local CONTROLS = model.grammar.instrument

local ARPEGGIOS = {
  { "No arpeggio" },
  { "Major", "0 4 7" },
  { "Minor", "0 3 7" },
  { "Fifth", "0 7" },
  { "Octave", "0 12" },
  { "Seventh", "0 4 7 10" },
}

local SEMITONES = 12 / math.log(2)

-- A setting that is silent without another.
local NEEDS = { lowsweep = CONTROLS.lowpass }

local TONE, EFFECTS = {}, {}
for _, control in ipairs(CONTROLS) do
  table.insert(control.isEffect and EFFECTS or TONE, control)
end

local function setNumber(control, target, value, usual)
  local settings = target.of(assert(session.model())).settings
  local old, needed = settings[control.key], NEEDS[control.key]
  if not old and value == usual then return end
  local values = { table.unpack(old and old.values or control) }
  values[control.index] = ("%g"):format(value)
  local needless = value == usual and (#values == 1 or control.isCutoff)
  session.set(target, control.key, not needless and table.concat(values, " ") or nil)
  if needed and value ~= usual and not settings[needed.key] then
    session.set(target, needed.key, table.concat(needed, " "))
  end
end

-- Makes a slider of a frequency move in semitones above its lowest. Its top is "Off".
local function bySemitones(slider, isSet)
  local low, high, set = slider.low, slider.high, slider.set
  local top = math.round(math.log(high / low) * SEMITONES)
  slider.shown = isSet and ("%g"):format(slider.value) or "Off"
  slider.value = isSet and math.log(slider.value / low) * SEMITONES or top
  slider.low, slider.high, slider.usual = 0, top, top
  function slider.set(place)
    set(place == top and high or math.round(low * math.exp(place / SEMITONES)))
  end
end

local function sliderFor(control, instrument, target)
  local slider = session.sliderOf(instrument, control)
  local usual = slider.usual
  slider.hint = slider.hint .. ". The right button resets it"
  function slider.set(value)
    -- So that a drag across the filter's top and back keeps its resonance.
    if control.isCutoff then tabs.document():cancel() end
    setNumber(control, target, value, usual)
  end
  function slider.finish()
    session.finish(target)
  end
  if control.isCutoff then bySemitones(slider, instrument.settings[control.key]) end
  return slider
end

local function drawArpeggio(place, instrument, target)
  local setting = instrument.settings.arpeggio
  local current, label = setting and table.concat(setting.values, " "), nil
  local items = {}
  for i, choice in ipairs(ARPEGGIOS) do
    local function run()
      session.set(target, "arpeggio", choice[2])
      session.finish(target)
    end
    items[i] = { label = choice[1], note = choice[2], current = choice[2] == current, run = run }
    if items[i].current then label = choice[1] end
  end
  menu.chooser(place, label or current, { hint = "Cycles each note through a chord" }, function()
    return items
  end)
end

---@param bar Rect
---@param instrument Owner
---@param target PanelTarget
function panel.drawWaves(bar, instrument, target)
  local list = {}
  for i, wave in ipairs(model.WAVES) do
    list[i] = {
      icon = wave,
      hint = "The " .. wave .. " wave",
      on = function()
        return model.wave(instrument) == wave
      end,
      run = function()
        session.set(target, "wave", wave)
        session.finish(target)
      end,
    }
  end
  widgets.buttons(bar, list)
end

local function rowsOf(controls, across)
  return -(-(#controls + 1) // across)
end

-- Lays sliders out down each column in turn, with `drawLast` in the place after them.
local function drawGrid(room, across, controls, instrument, target, drawLast)
  local rows = rowsOf(controls, across)
  local width, height =
    (room.w - 2 * (across - 1)) // across, math.min(room.h // rows - 1, theme.ROW)
  local column = room
  for i = 1, #controls + 1 do
    if (i - 1) % rows == 0 then column = room:cutLeft(width, 2) end
    local place = column:cutTop(height, 1)
    if controls[i] then
      widgets.slider(place, sliderFor(controls[i], instrument, target))
    else
      drawLast(place, instrument, target)
    end
  end
end

---The heights of the two groups of sliders, in rows of `across`.
---@param across integer
---@return integer tone, integer effects
function panel.heights(across)
  return rowsOf(TONE, across) * (theme.ROW + 1), rowsOf(EFFECTS, across) * (theme.ROW + 1)
end

---@param room Rect
---@param across integer
---@param instrument Owner
---@param target PanelTarget
function panel.drawTone(room, across, instrument, target)
  drawGrid(room, across, TONE, instrument, target, drawArpeggio)
end

---The filter, the echo and the pan.
---@param room Rect
---@param across integer
---@param instrument Owner
---@param target PanelTarget
function panel.drawEffects(room, across, instrument, target)
  drawGrid(room, across, EFFECTS, instrument, target, meter.draw)
end

---@param instrument Owner
---@return boolean
function panel.hasEffects(instrument)
  for _, control in ipairs(EFFECTS) do
    local value, usual = model.number(instrument, control)
    if control.index == 1 and value ~= usual then return true end
  end
  return false
end

---The pitch that an instrument plays when it is struck by name, if it is such a drum.
---@param instrument Owner?
---@return integer?
function panel.drumPitch(instrument)
  local setting = instrument and instrument.settings.note
  return setting and formats.pitch(setting.values[1])
end

return panel
