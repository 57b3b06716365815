-- Shows and plays a recording, in the place of the sound or the music editor.

local files = require "project.files"
local meter = require "score.meter"
local pointer = require "ui.pointer"
local recordings = require "score.recordings"
local session = require "score.session"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local METER_WIDTH, FULL_PEAK, COLUMN_BYTES = 70, 128, 4

local view = { hushes = true }

local loaded, waveform, problem ---@type table?, Waveform?, string?

local function load()
  local document = tabs.document()
  if loaded ~= document.content then
    audition.stop(session.DECK)
    loaded = document.content
    waveform, problem = audition.loadRecording(session.DECK, document.name, loaded.bytes)
  end
  return waveform
end

local function isMusic()
  return tabs.document().name:find("^music/") ~= nil
end

-- A recording that has just been added plays on the other deck.
local function position()
  return audition.position(session.DECK) or audition.position(session.NOTE_DECK)
end

local function stop()
  audition.stop(session.DECK)
  audition.stop(session.NOTE_DECK)
end

---@param from integer?
local function play(from)
  stop()
  if load() then audition.play(session.DECK, from, session.looping) end
end

local TRANSPORT = {
  {
    icon = "play",
    keys = "Space",
    hint = "Play the recording, or stop",
    on = function()
      return position() ~= nil
    end,
    run = function()
      (position() and stop or play)()
    end,
  },
  session.loopSwitch(play, stop),
}

local SHAPE = {
  label = "Shape it",
  icon = "sound",
  keys = "Enter",
  hint = "Give it notes, a filter, an echo or a pan, in a sound of the same name",
  enabled = function()
    return load() ~= nil and not isMusic()
  end,
  run = function()
    recordings.makeSound(tabs.document().name, assert(waveform))
  end,
}

view.commands = { TRANSPORT[1], TRANSPORT[2], SHAPE }

function view.update()
  return meter.update(position() ~= nil)
end

function view.leave()
  stop()
  loaded = nil
end

view.undone = stop

function view.position()
  local shape = load()
  if not shape then return nil end
  local channels = shape.channels == 1 and "mono" or "stereo"
  return ("%.2f s, %d Hz, %s"):format(shape.length / shape.rate, shape.rate, channels)
end

local function drawChannel(lane, peaks, channel)
  local columns, middle, scale =
    #peaks // COLUMN_BYTES, lane.y + lane.h // 2, lane.h / 2 / FULL_PEAK
  for x = 0, lane.w - 1 do
    local first, low, high = x * columns // lane.w, 0, 0
    for column = first, math.max((x + 1) * columns // lane.w - 1, first) do
      local down, up = string.unpack("bb", peaks, column * COLUMN_BYTES + 2 * channel - 1)
      low, high = math.min(low, down), math.max(high, up)
    end
    local top = math.round(high * scale)
    rectFill(lane.x + x, middle - top, 1, top - math.round(low * scale) + 1, theme.COOL)
  end
end

local function drawWaveform(room, shape)
  local function xOf(sample)
    return room.x + math.floor(room.w * sample / shape.length)
  end
  pointer.area(room, {
    hint = (isMusic() and "Click to play from here" or "Click to play it")
      .. (shape.marksLoop and ". The green part is its loop" or ""),
    press = function(event)
      play(shape.length * (event.x - room.x) // room.w)
    end,
  })
  widgets.fill(room, theme.INK)
  if shape.marksLoop then
    local from = xOf(shape.loopStart)
    rectFill(from, room.y, xOf(shape.loopEnd) - from, room.h, theme.GOOD_DARK)
  end
  local lanes = room:inset(0)
  for channel = 1, shape.channels do
    local lane = lanes:cutTop(room.h // shape.channels)
    drawChannel(lane:inset(0, 2), shape.peaks, channel)
    if shape.channels > 1 then
      text(channel == 1 and "L" or "R", lane.x + 3, lane.y + 3, theme.MUTED)
    end
  end
  local at = position()
  if at then rectFill(xOf(at), room.y, 1, room.h, theme.ACCENT) end
end

-- The call that plays it, or else which file of its name the game plays in its place.
local function usage(name)
  local stem = name:match("^(.*%.)")
  for _, other in ipairs { stem .. (isMusic() and "music" or "sound"), stem .. "wav" } do
    if other ~= name and files.bytes(other) then
      return "The game plays " .. other:match("[^/]*$")
    end
  end
  return (isMusic() and 'playMusic("%s")' or 'playSound("%s")'):format(recordings.stem(name))
end

---@param room Rect
---@param document Document
function view.draw(room, document)
  local shape = load()
  if not shape then return widgets.placeholder(room, assert(problem)) end
  local bar = widgets.toolbar(room)
  widgets.buttons(bar, TRANSPORT)
  meter.draw(bar:cutLeft(METER_WIDTH, theme.GAP + 1))
  if not isMusic() then widgets.buttons(bar, { SHAPE }) end
  widgets.label(bar, usage(document.name), theme.FAINT, "right")
  drawWaveform(room:inset(theme.GAP, 2), shape)
end

---Wraps an editor, so that this view takes its place whenever the open file is a recording.
---@param editor Editor
---@return Editor
function view.sharing(editor)
  local function field(_, key)
    local name = tabs.current().file
    return (name and files.role(name) == "recording" and view or editor)[key]
  end
  return setmetatable({}, { __index = field })
end

return view
