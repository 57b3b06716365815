-- The controls of an instrument: a layer of a sound, or one of a tune's.

local edits = require "score.edits"
local menu = require "ui.menu"
local model = require "score.model"
local session = require "score.session"
local steps = require "score.steps"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local panel = {}

panel.WAVES = { "pulse", "triangle", "saw", "sine", "noise", "metal" }
panel.WAVE_COLORS = {
  pulse = theme.ACCENT,
  triangle = theme.GOOD,
  saw = theme.WARM,
  sine = theme.COOL,
  noise = theme.MUTED,
  metal = theme.PURPLE,
}

-- `needs` are the numbers that a setting must have, for those that are not being set.
local CONTROLS = {
  { key = "volume", label = "Volume", high = 15, usual = 15, hint = "How loud it is" },
  {
    key = "duty",
    label = "Width",
    low = 1,
    high = 99,
    usual = 50,
    hint = "The pulse's width, in percent",
  },
  { key = "transpose", label = "Transpose", low = -24, high = 24, hint = "Semitones up or down" },
  { key = "attack", label = "Attack", high = 60, hint = "Frames for a note to swell" },
  {
    key = "decay",
    label = "Decay",
    high = 90,
    hint = "Frames for it to fall to the sustain level",
  },
  {
    key = "sustain",
    label = "Sustain",
    high = 15,
    usual = 15,
    hint = "The level while it is held",
  },
  {
    key = "release",
    label = "Release",
    high = 60,
    usual = 2,
    hint = "Frames for it to fade once let go",
  },
  {
    key = "length",
    label = "Length",
    high = 60,
    hint = "Lets each note go after this many frames",
  },
  {
    key = "slide",
    label = "Bend",
    low = -240,
    high = 240,
    step = 4,
    hint = "Semitones a second, for as long as it sounds",
  },
  {
    key = "sweep",
    label = "Sweep",
    low = -48,
    high = 48,
    needs = { 0, 6 },
    hint = "Swoops to each note from this many semitones away",
  },
  {
    key = "sweep",
    index = 2,
    label = "Sweep time",
    high = 60,
    usual = 6,
    needs = { 0, 6 },
    hint = "Frames that the swoop takes",
  },
  { key = "vibrato", label = "Vibrato", high = 3, step = 0.05, hint = "Its depth in semitones" },
  {
    key = "vibrato",
    index = 2,
    label = "Vibrato rate",
    high = 30,
    usual = 6,
    needs = { 0 },
    hint = "Times a second",
  },
  {
    key = "hiss",
    label = "Hiss",
    high = 15,
    needs = { 0, 6 },
    hint = "A burst of noise with each note",
  },
}

local ARPEGGIOS = {
  { "No arpeggio" },
  { "Major", "0 4 7" },
  { "Minor", "0 3 7" },
  { "Fifth", "0 7" },
  { "Octave", "0 12" },
  { "Seventh", "0 4 7 10" },
}

---@class PanelTarget
---@field of fun(read: Model): Owner the instrument
---@field changed fun() called after each change, to let it be heard

local function set(target, key, values)
  session.adjust(function(document, read)
    edits.set(document, target.of(read), key, values)
  end)
end

local function finish(target)
  session.seal()
  target.changed()
end

local function sliderFor(control, instrument, target)
  local index, usual = control.index or 1, control.usual or 0
  if control.key == "sustain" and (model.number(instrument, "decay") or 0) > 0 then usual = 0 end
  local slider =
    { label = control.label, hint = control.hint .. ". The right button resets it", usual = usual }
  slider.low, slider.high, slider.step = control.low or 0, control.high, control.step
  slider.value = model.number(instrument, control.key, index) or usual
  function slider.set(value)
    local old = target.of(assert(session.model())).settings[control.key]
    local values = { table.unpack(old and old.values or control.needs or {}) }
    values[index] = ("%g"):format(value)
    local needless = value == usual and #values == 1
    if old or value ~= usual then
      set(target, control.key, not needless and table.concat(values, " ") or nil)
    end
  end
  function slider.finish()
    finish(target)
  end
  return slider
end

local function drawArpeggio(place, instrument, target)
  local setting = instrument.settings.arpeggio
  local current, label = setting and table.concat(setting.values, " "), nil
  local items = {}
  for i, choice in ipairs(ARPEGGIOS) do
    local function run()
      set(target, "arpeggio", choice[2])
      finish(target)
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
  for i, wave in ipairs(panel.WAVES) do
    list[i] = {
      icon = wave,
      hint = "The " .. wave .. " wave",
      on = function()
        return model.wave(instrument) == wave
      end,
      run = function()
        set(target, "wave", wave)
        finish(target)
      end,
    }
  end
  widgets.buttons(bar, list)
end

---The height of the sliders, in rows of `across`.
---@param across integer
---@return integer
function panel.height(across)
  return -(-(#CONTROLS + 1) // across) * (theme.ROW + 1)
end

---@param room Rect
---@param across integer
---@param instrument Owner
---@param target PanelTarget
function panel.drawSliders(room, across, instrument, target)
  local rows = -(-(#CONTROLS + 1) // across)
  local width, height =
    (room.w - 2 * (across - 1)) // across, math.min(room.h // rows - 1, theme.ROW)
  local column = room
  for i = 1, #CONTROLS + 1 do
    if (i - 1) % rows == 0 then column = room:cutLeft(width, 2) end
    local place = column:cutTop(height, 1)
    if CONTROLS[i] then
      widgets.slider(place, sliderFor(CONTROLS[i], instrument, target))
    else
      drawArpeggio(place, instrument, target)
    end
  end
end

---The pitch that an instrument plays when it is struck by name, if it is such a drum.
---@param instrument Owner?
---@return integer?
function panel.drumPitch(instrument)
  local setting = instrument and instrument.settings.note
  return setting and steps.pitchOf(setting.values[1])
end

return panel
