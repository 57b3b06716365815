-- The tracker's keys: the keyboard as a piano, and the edits of the steps under the cursor.

local commands = require "ui.commands"
local dialog = require "ui.dialog"
local edits = require "score.edits"
local model = require "score.model"
local panel = require "score.instrument_panel"
local session = require "score.session"
local status = require "ui.status"
local steps = require "score.steps"
local tabs = require "frame.tabs"
local tune = require "score.tune"
local tuneEdits = require "score.tune_edits"

local NOTE, LEVEL, EFFECT = 1, 2, 3
local NEW_PATTERN, PAGE = 16, 16

local entry = { octave = 4, advance = 1, recording = true, HIGHEST_OCTAVE = 8 }

-- By place, so that it is a piano on any layout: each row of letters has the black keys above it.
local PIANO = {}
for octave, row in ipairs {
  "Z S X D C V G B H N J M Comma L Period Semicolon Slash",
  "Q 2 W 3 E R 5 T 6 Y 7 U I 9 O 0 P",
} do
  local semitone = (octave - 1) * steps.OCTAVE
  for place in row:gmatch("%S+") do
    PIANO[place], semitone = semitone, semitone + 1
  end
end

local function blanks(count)
  local cells = {}
  for i = 1, count do
    cells[i] = steps.HOLD
  end
  return cells
end

---Gives the cursor's cell of the order list a new pattern.
---@param document TextDocument
---@param like Pattern? to copy
function entry.newPattern(document, like)
  local read, row = tune.settle()
  local cells = like and like.cells or blanks(row.length > 1 and row.length or NEW_PATTERN)
  local name = tuneEdits.addPattern(
    document,
    read,
    row,
    like and like.instrument or tune.instrument,
    cells,
    like and like.name
  )
  tuneEdits.setCell(document, tune.currentRow(), tune.channel, name)
end

-- Replaces steps of the cursor's channel with what `change` gives, each cell only once.
local function changeSteps(document, first, last, change)
  local done = {}
  for step = first, math.min(last, tune.currentRow().length - 1) do
    local part, index = model.locate(tune.currentRow(), tune.channel, step)
    local pattern = part and part.pattern
    if pattern and not done[pattern.name .. " " .. index] then
      done[pattern.name .. " " .. index] = true
      local cell = change(pattern.cells[index], part, step)
      if cell then edits.put(document, pattern, index, cell, steps.HOLD) end
    end
  end
end

local function changeSelected(change)
  local first, last = tune.selection()
  session.edit(function(document)
    changeSteps(document, first, last, change)
  end)
end

local function stepOn()
  local row = tune.currentRow()
  tune.anchor, tune.step = nil, (tune.step + entry.advance) % row.length
end

local function isVacant()
  local row = tune.currentRow()
  return not row.cells[tune.channel] or row.cells[tune.channel].word.text == "-"
end

-- Enters cells from the cursor on, in a new pattern if the channel has none.
local function enter(count, cellAt)
  return session.edit(function(document)
    if isVacant() then entry.newPattern(document) end
    changeSteps(document, tune.step, tune.step + count - 1, cellAt)
  end)
end

local function playKey(semitone)
  local read = tune.settle()
  local instrument = read.named.instruments[tune.instrument]
  local drum = panel.drumPitch(instrument)
  local pitch =
    math.clamp((drum or (entry.octave + 1) * steps.OCTAVE) + semitone, steps.LOWEST, steps.HIGHEST)
  session.preview(instrument, { kind = "note", length = 1, pitch = pitch })
  if not entry.recording then return end
  enter(1, function(old, part)
    local note = { kind = old.kind == "slide" and "slide" or "note", drum = false, timbre = false }
    note.pitch = math.round(pitch - part.transpose)
    if drum and semitone == 0 and part.transpose == 0 then
      note.kind, note.drum, note.pitch = "note", tune.instrument, false
    elseif tune.instrument ~= part.instrument then
      note.timbre = tune.instrument
    end
    return steps.with(old, note)
  end)
  stepOn()
end

local function mark(changesOf)
  changeSelected(function(old)
    return old.kind ~= "release" and steps.with(old, changesOf(old))
  end)
end

local function kindWithoutSlide(step)
  return (step.pitch or step.drum) and "note" or "hold"
end

local EFFECT_KEYS = {
  S = function(old)
    local slides = old.kind ~= "slide" and not old.drum
    return { kind = slides and "slide" or kindWithoutSlide(old) }
  end,
  V = function(old)
    return { vibrato = not old.vibrato }
  end,
}

---@param event Event
---@return boolean taken
function entry.key(event)
  if event.ctrl or event.alt or event.shift then return false end
  local name = commands.nameOf(event, false)
  if tune.column == NOTE and PIANO[event.place] then
    if not event.repeated then playKey(PIANO[event.place]) end
  elseif tune.column == LEVEL and name:find("^%x$") then
    mark(function()
      return { level = tonumber(name, 16) }
    end)
    stepOn()
  elseif tune.column == EFFECT and name:find("^%x$") then
    mark(function(old)
      return {
        chord = (old.chord and #old.chord < model.grammar.chordDigits and old.chord or "")
          .. name:lower(),
      }
    end)
  elseif tune.column == EFFECT and EFFECT_KEYS[name] then
    mark(EFFECT_KEYS[name])
  else
    return false
  end
  return true
end

local function clearSteps()
  changeSelected(function(old)
    return not steps.isBlank(old) and steps.HOLD
  end)
end

local function clear()
  if tune.column == NOTE then
    clearSteps()
  elseif tune.column == LEVEL then
    mark(function()
      return { level = false }
    end)
  else
    mark(function(old)
      return { chord = false, vibrato = false, kind = kindWithoutSlide(old) }
    end)
  end
end

local function release()
  enter(1, function()
    return steps.RELEASE
  end)
  stepOn()
end

-- Pushes the rest of the pattern down, or pulls it up. Its length stays.
local function shift(down)
  session.edit(function(document)
    local part, index = tune.located()
    if not part then return end
    local function pattern()
      return edits.read(document).named.patterns[part.pattern.name]
    end
    local length = #part.pattern.cells
    edits.splice(document, pattern(), down and index or length + 1, 0, { steps.HOLD })
    edits.splice(document, pattern(), down and length + 1 or index, 1, {})
  end)
end

local function transpose(semitones)
  changeSelected(function(old)
    return old.pitch
      and steps.with(
        old,
        { pitch = math.clamp(old.pitch + semitones, steps.LOWEST, steps.HIGHEST) }
      )
  end)
end

local function copy()
  local list, row = {}, tune.currentRow()
  local first, last = tune.selection()
  for step = first, last do
    local part, index = model.locate(row, tune.channel, step)
    list[#list + 1] = steps.write(part and part.pattern.cells[index] or steps.HOLD)
  end
  studio.setClipboard(table.concat(list, " "))
end

-- Steps written as in the file, such as "C4 . E4:9*2". The compiler judges them, in this tune.
local function enterText(text)
  local document, pasted = tabs.document(), "\npattern pasted_steps\n" .. text:gsub("[|,%c]", " ")
  local read, problem = model.read(document.name, document:text() .. pasted)
  if not read then return edits.withoutPlace(assert(problem)) end
  local cells, first = read.named.patterns.pasted_steps.cells, tune.step
  return enter(#cells, function(_, _, step)
    return cells[step - first + 1]
  end)
end

local function askForSteps()
  local part, index = tune.located()
  local old = steps.write(part and part.pattern.cells[index] or steps.HOLD)
  dialog.prompt(
    "Write steps",
    "As in the file: C4, F#3:9, C4+47, >G4*4, C4~, kick, . or -",
    old,
    enterText
  )
end

local function moveDown(count, selecting)
  local read, row = tune.settle()
  local index, step = tune.row, tune.step + count
  if not selecting and step < 0 and tune.step == 0 and index > 1 then
    index, step = index - 1, math.maxinteger
  elseif not selecting and tune.step == row.length - 1 and count > 0 and index < #read.rows then
    index, step = index + 1, 0
  end
  tune.moveTo(index, step, tune.channel, selecting)
end

local function moveAcross(columns)
  local total = tune.channels((tune.settle())) * EFFECT
  local at = ((tune.channel - 1) * EFFECT + tune.column - 1 + columns) % total
  tune.column = at % EFFECT + 1
  tune.moveTo(tune.row, tune.step, at // EFFECT + 1)
end

local function selectAll()
  tune.moveTo(tune.row, 0, tune.channel)
  tune.moveTo(tune.row, math.maxinteger, tune.channel, true)
end

local function cut()
  copy()
  clearSteps()
end

local function paste()
  local problem = enterText(studio.clipboard())
  if problem then status.complain("Cannot paste: " .. problem) end
end

local function moveToStep(step, selecting)
  tune.moveTo(tune.row, step, tune.channel, selecting)
end

local function changeOctave(way)
  entry.octave = math.clamp(entry.octave + way, 0, entry.HIGHEST_OCTAVE)
end

local new = commands.new

entry.commands = {
  new("Left", nil, moveAcross, -1),
  new("Right", nil, moveAcross, 1),
  new("Up", nil, moveDown, -1),
  new("Down", nil, moveDown, 1),
  new("PageUp", nil, moveDown, -PAGE),
  new("PageDown", nil, moveDown, PAGE),
  new("Home", nil, moveToStep, 0),
  new("End", nil, moveToStep, math.maxinteger),
  new("Tab", "The next channel", moveAcross, EFFECT),
  new("Shift+Tab", "The channel before", moveAcross, -EFFECT),
  new("1 -", "Release the note", release),
  new("Delete", "Clear", clear),
  new("Insert", "Push the rest of the pattern down", shift, true),
  new("Backspace", "Pull the rest of the pattern up", shift, false),
  new("Enter", "Write steps as text", askForSteps),
  new("Ctrl+Up", "A semitone higher", transpose, 1),
  new("Ctrl+Down", "A semitone lower", transpose, -1),
  new("Ctrl+Right", "An octave higher", transpose, steps.OCTAVE),
  new("Ctrl+Left", "An octave lower", transpose, -steps.OCTAVE),
  new("[", "Play an octave lower", changeOctave, -1),
  new("]", "Play an octave higher", changeOctave, 1),
  new("Ctrl+A", "Select the channel", selectAll),
  new("Ctrl+C", "Copy", copy),
  new("Ctrl+X", "Cut", cut),
  new("Ctrl+V", "Paste", paste),
}

return entry
