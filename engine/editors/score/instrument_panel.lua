-- The controls of an instrument: a layer of a sound, or one of a tune's.

local edits = require "score.edits"
local menu = require "ui.menu"
local model = require "score.model"
local session = require "score.session"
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
  local slider = session.sliderOf(instrument, control)
  local usual = slider.usual
  slider.hint = slider.hint .. ". The right button resets it"
  function slider.set(value)
    local old = target.of(assert(session.model())).settings[control.key]
    local values = { table.unpack(old and old.values or control) }
    values[control.index] = ("%g"):format(value)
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
  for i, wave in ipairs(model.WAVES) do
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
  return setting and formats.pitch(setting.values[1])
end

return panel
