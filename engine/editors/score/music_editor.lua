-- The music editor: the order list over a tracker, beside the instrument in hand.

local commands = require "ui.commands"
local dialog = require "ui.dialog"
local entry = require "score.entry"
local menu = require "ui.menu"
local meter = require "score.meter"
local model = require "score.model"
local order = require "score.order"
local panel = require "score.instrument_panel"
local recordingView = require "score.recording_view"
local sampleControls = require "score.sample_controls"
local session = require "score.session"
local status = require "ui.status"
local steps = require "score.steps"
local theme = require "ui.theme"
local tracker = require "score.tracker"
local tune = require "score.tune"
local tuneEdits = require "score.tune_edits"
local widgets = require "ui.widgets"
local words = require "score.words"

local SIDE_WIDTH, SLIDER_WIDTH = 96, 66
local LONGEST_PATTERN = 128 -- that the slider makes

local editor = { hushes = true, leave = tune.stop }

local shown = { group = "tone" }

local function instrumentOf(read)
  return read.named.instruments[tune.instrument]
end

local function preview()
  local instrument = instrumentOf(tune.settle())
  local pitch = panel.drumPitch(instrument) or (entry.octave + 1) * steps.OCTAVE
  if not tune.playing() then
    session.preview(instrument, { kind = "note", length = 1, pitch = pitch })
  end
end

local TARGET = { of = instrumentOf, changed = preview }

local function player(icon, keys, hint, solo)
  local function on()
    return tune.playing() ~= nil and tune.isSoloing() == solo
  end
  return {
    icon = icon,
    keys = keys,
    hint = hint,
    on = on,
    run = function(event)
      if on() or (event.kind == "key" and tune.playing() and not solo) then return tune.stop() end
      tune.play(solo)
    end,
  }
end

local TRANSPORT = {
  player("play", "Space", "Play from this row, or stop", false),
  player("loop", "Shift+Space", "Play this row over and over while you edit it", true),
  commands.switch(entry, "recording", {
    icon = "record",
    keys = "Ctrl+Space",
    hint = "While it is on, the notes that you play are written down",
  }),
}

local function takeInstrument(name)
  tune.instrument = name
  preview()
end

local function nextInstrument(way)
  local list = tune.settle().instruments
  for i, instrument in ipairs(list) do
    if instrument.name == tune.instrument then
      return takeInstrument(list[(i - 1 + way) % #list + 1].name)
    end
  end
end

editor.commands = session.guarded(
  commands.join(TRANSPORT, order.commands, order.rowCommands, order.loopCommands, entry.commands, {
    commands.new("Alt+Left", "The instrument before", nextInstrument, -1),
    commands.new("Alt+Right", "The next instrument", nextInstrument, 1),
  })
)

function editor.key(event)
  return session.model() ~= nil and entry.key(event)
end

function editor.update()
  return meter.update(tune.update())
end

function editor.position()
  if not session.model() then return nil end
  return ("Row %d, step %d"):format(tune.row, tune.step)
end

-- `of` finds the pattern or instrument again, since the file may change while the question is open.
local function askToRename(old, of, renamed)
  dialog.prompt("Rename " .. old, "Letters, digits and _.", old, function(name)
    if not name:find("^%a[%w_]*$") then return "That is no name." end
    local problem = session.edit(function(document, read)
      if of(read) then tuneEdits.rename(document, read, of(read), name) end
    end)
    if not problem and renamed then renamed(name) end
    return problem
  end)
end

local function instrumentItems(read, choose)
  local items = {}
  for i, instrument in ipairs(read.instruments) do
    local name = instrument.name
    items[i] = menu.entry(name, nil, choose, name)
    items[i].current = name == tune.instrument
  end
  return items
end

local function addInstrument()
  local name
  session.edit(function(document, read)
    name = tuneEdits.addInstrument(document, read, instrumentOf(read))
  end)
  takeInstrument(name)
end

local function removeInstrument()
  local problem = session.edit(function(document, read)
    words.removeAll(document, instrumentOf(read).words)
  end)
  if problem then status.complain("The tune still plays " .. tune.instrument) end
end

local function groupButton(label, hint, group)
  return commands.choice(shown, "group", group, { label = label, hint = hint })
end

local function drawSliders(room, instrument)
  local bar = room:cutTop(theme.ROW + 1, 2)
  local effects = panel.hasEffects(instrument) and "Effects ●" or "Effects"
  widgets.button(
    bar:cutLeft(bar.w * 2 // 5, 1),
    groupButton("Tone", "The instrument's level, envelope and pitch", "tone")
  )
  widgets.button(bar, groupButton(effects, "The instrument's filter, echo and pan", "effects"))
  local drawGroup = shown.group == "effects" and panel.drawEffects or panel.drawTone
  drawGroup(room, 1, instrument, TARGET)
end

local function drawInstrument(room, read)
  local instrument, top = instrumentOf(read), room:cutTop(theme.BUTTON, 2)
  local area = { keys = "Alt+Right", hint = "The instrument that notes are played with" }
  menu.chooser(top, tune.instrument or "No instrument", area, function()
    local items = instrumentItems(read, takeInstrument)
    items[#items + 1] = { label = "New instrument", icon = "plus", run = addInstrument }
    if instrument then
      items[#items + 1] = menu.entry(
        "Rename…",
        "pencil",
        askToRename,
        instrument.name,
        instrumentOf,
        takeInstrument
      )
      items[#items + 1] = { label = "Remove", icon = "trash", run = removeInstrument }
    end
    return items
  end)
  if not instrument then return end
  rectFill(top.x, top.y + 2, 2, top.h - 4, tracker.colorOf(read, instrument.name))
  panel.drawWaves(room:cutTop(theme.BUTTON, 2), instrument, TARGET)
  sampleControls.drawChooser(room:cutTop(theme.ROW + 1, 2), instrument, TARGET)
  if model.wave(instrument) == "sample" then
    sampleControls.drawTuning(room:cutTop(theme.ROW + 1, 2), instrument, TARGET)
  end
  room:cutTop(2)
  drawSliders(room, instrument)
end

local function drawPattern(bar, read)
  local part = tune.located()
  if not part then
    widgets.label(bar, "Play a note to start a pattern here", theme.FAINT, "right")
    return
  end
  local name = part.pattern.name
  local function of(now)
    return now.named.patterns[name]
  end
  widgets.slider(bar:cutRight(SLIDER_WIDTH, 2), {
    label = "Steps",
    hint = "The length of the pattern under the cursor. The wheel or Shift makes it fine",
    value = #part.pattern.cells,
    low = 1,
    high = LONGEST_PATTERN,
    set = function(length)
      session.adjust(function(document)
        document:cancel() -- so that a drag that goes short and back loses no notes
        tuneEdits.setLength(document, of(assert(session.model())), length)
      end)
    end,
    finish = session.seal,
  })
  menu.chooser(
    bar,
    name,
    { hint = "The pattern under the cursor: its instrument and its name" },
    function()
      local items = instrumentItems(read, function(instrument)
        session.edit(function(document, now)
          tuneEdits.setInstrument(document, of(now), instrument)
        end)
        takeInstrument(instrument)
      end)
      for _, item in ipairs(items) do
        item.current, item.label =
          item.label == part.pattern.instrument, "Play it on " .. item.label
      end
      items[#items + 1] = menu.entry("Rename…", "pencil", askToRename, name, of)
      return items
    end
  )
end

local function entrySlider(field, slider)
  slider.value, slider.set = entry[field], function(value)
    entry[field] = value
  end
  return slider
end

local function drawToolbar(bar)
  widgets.buttons(bar, TRANSPORT)
  local sliders = commands.join(session.headerSliders("tune"), {
    entrySlider("octave", {
      label = "Octave",
      hint = "Of the Z key. [ and ] change it too",
      low = 0,
      high = entry.HIGHEST_OCTAVE,
    }),
    entrySlider("advance", {
      label = "Advance",
      hint = "Steps that the cursor moves after a note",
      low = 0,
      high = 8,
      usual = 1,
    }),
  })
  local width = math.min(bar.w // #sliders - 2, 2 * SLIDER_WIDTH)
  for _, slider in ipairs(sliders) do
    widgets.slider(bar:cutLeft(width, 2), slider)
  end
end

---@param room Rect
function editor.draw(room)
  if not session.modelOrPlaceholder(room) then return end
  local read = tune.settle()
  drawToolbar(widgets.toolbar(room))
  room = room:inset(theme.GAP, 2)
  drawInstrument(room:cutRight(SIDE_WIDTH, theme.GAP), read)
  order.draw(room:cutTop(order.ROWS * theme.ROW, 3))
  local bar = room:cutTop(theme.BUTTON, 3)
  widgets.buttons(bar, order.rowCommands)
  widgets.buttons(bar, order.loopCommands)
  drawPattern(bar, read)
  tracker.draw(room)
end

return recordingView.sharing(editor)
