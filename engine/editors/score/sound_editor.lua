-- The sound editor: presets, a graph to draw on, and the instrument of one layer.

local commands = require "ui.commands"
local graph = require "score.graph"
local icons = require "ui.icons"
local meter = require "score.meter"
local model = require "score.model"
local panel = require "score.instrument_panel"
local presets = require "score.presets"
local recordingView = require "score.recording_view"
local sampleControls = require "score.sample_controls"
local session = require "score.session"
local soundEdits = require "score.sound_edits"
local steps = require "score.steps"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local SLIDERS_ACROSS, SAMPLE_WIDTH = 5, 76

local editor = { hushes = true, position = graph.position }

local chosenLayer, loadedStamp = 1, nil

local function layer()
  return math.min(chosenLayer, #assert(session.model()).patterns)
end

local function load()
  local document = tabs.document()
  loadedStamp = document.stamp
  return audition.load(session.DECK, document.name, document:text())
end

local function isPlaying()
  return audition.position(session.DECK) ~= nil
end

local function play()
  if load() then audition.play(session.DECK, 0, session.looping) end
end

local function stop()
  audition.stop(session.DECK)
end

local function changed()
  if not (session.looping and isPlaying()) then play() end
end

local function edit(change)
  session.edit(change)
  changed()
end

local TARGET = {
  of = function(read)
    return read.instruments[layer()]
  end,
  changed = changed,
}

local TRANSPORT = {
  {
    icon = "play",
    keys = "Space",
    hint = "Play the sound",
    on = isPlaying,
    run = function()
      (session.looping and isPlaying() and stop or play)()
    end,
  },
  session.loopSwitch(play, stop),
}

local PRESETS = {}
for i, preset in ipairs(presets) do
  PRESETS[i] = {
    label = preset.label,
    keys = tostring(i),
    hint = "Replace the sound with a random " .. preset.label:lower() .. ". Again gives another",
    run = function()
      chosenLayer = 1
      session.edit(function(document)
        soundEdits.rewrite(document, preset.make())
      end)
      play()
    end,
  }
end

local function transpose(semitones)
  edit(function(document, read)
    soundEdits.transpose(document, read.patterns[layer()], semitones)
  end)
end

local function nextLayer()
  chosenLayer = layer() % #assert(session.model()).patterns + 1
end

editor.commands = session.guarded(commands.join(TRANSPORT, PRESETS, {
  commands.new("Up", "A semitone higher", transpose, 1),
  commands.new("Down", "A semitone lower", transpose, -1),
  commands.new("Shift+Up", "An octave higher", transpose, steps.OCTAVE),
  commands.new("Shift+Down", "An octave lower", transpose, -steps.OCTAVE),
  commands.new("Tab", "The next layer", nextLayer),
}))

function editor.update()
  local playing = isPlaying()
  if playing and loadedStamp ~= tabs.document().stamp then load() end
  return meter.update(playing)
end

editor.leave = stop

function editor.undone()
  if session.model() then changed() end
end

local function layerButtons(read)
  local list = {}
  for i = 1, #read.patterns do
    list[i] = {
      label = tostring(i),
      keys = "Tab",
      hint = "Layer " .. i .. ". All layers play at once",
      on = function()
        return layer() == i
      end,
      run = function()
        chosenLayer = i
      end,
    }
  end
  list[#list + 1] = {
    icon = "plus",
    hint = "Add a layer",
    enabled = function()
      return #read.patterns < model.grammar.layers
    end,
    run = function()
      session.edit(soundEdits.addLayer)
      chosenLayer = #read.patterns + 1
    end,
  }
  list[#list + 1] = {
    icon = "trash",
    hint = "Remove this layer",
    enabled = function()
      return #read.patterns > 1
    end,
    run = function()
      edit(function(document, now)
        soundEdits.removeLayer(document, now, layer())
      end)
    end,
  }
  return list
end

local function drawToolbar(bar)
  widgets.buttons(bar, TRANSPORT)
  for _, slider in ipairs(session.headerSliders("sound", changed)) do
    widgets.slider(bar:cutLeft(72, theme.GAP + 1), slider)
  end
  widgets.buttons(bar, PRESETS, true)
  icons.draw("dice", bar:cutRight(icons.SIZE).x, bar.y + 3, theme.MUTED)
end

local function drawInstrument(room, read)
  local bar, instrument = room:cutTop(theme.BUTTON, theme.GAP), read.instruments[layer()]
  widgets.label(bar:cutLeft(26), "Layer", theme.MUTED)
  widgets.buttons(bar, layerButtons(read))
  bar:cutLeft(2 * theme.GAP)
  widgets.label(bar:cutLeft(26), "Wave", theme.MUTED)
  panel.drawWaves(bar, instrument, TARGET)
  sampleControls.drawChooser(bar:cutLeft(SAMPLE_WIDTH, 2), instrument, TARGET)
  if model.wave(instrument) == "sample" then
    sampleControls.drawTuning(bar:cutLeft(SAMPLE_WIDTH, 2), instrument, TARGET)
  elseif not panel.WAVE_COLORS[model.wave(instrument)] then
    bar:cutLeft(widgets.label(bar, "its own", theme.PINK), theme.GAP)
  end
  local name = tabs.document().name:match("^sounds/(.*)%.")
  local call = ('playSound("%s")'):format(name)
  if textWidth(call) <= bar.w then widgets.label(bar, call, theme.FAINT, "right") end
  panel.drawTone(
    room:cutTop((panel.heights(SLIDERS_ACROSS)), theme.GAP),
    SLIDERS_ACROSS,
    instrument,
    TARGET
  )
  panel.drawEffects(room, SLIDERS_ACROSS, instrument, TARGET)
end

---@param room Rect
function editor.draw(room)
  local read = session.modelOrPlaceholder(room)
  if not read then return end
  drawToolbar(widgets.toolbar(room))
  room = room:inset(theme.GAP, 2)
  local tone, effects = panel.heights(SLIDERS_ACROSS)
  drawInstrument(room:cutBottom(theme.BUTTON + 2 * theme.GAP + tone + effects, theme.GAP + 1), read)
  graph.draw(
    room,
    read,
    { layer = layer(), playing = audition.position(session.DECK), changed = changed }
  )
end

return recordingView.sharing(editor)
