-- A sound or tune in its parts, each with the words that it was read from. The engine's compiler
-- reads the text, and this gathers what it reports. The text is the only truth: an edit
-- changes words, and the model is read again.

local Document = require "documents.document"
local steps = require "score.steps"

---The slider for one of a setting's numbers. As a list, it is the numbers that a new setting needs.
---@class Control: Slider
---@field key string the setting's name
---@field index integer which of its numbers
---@field isEffect boolean
---@field isCutoff boolean it moves by semitones, and its top takes the setting away

---@class Setting
---@field words Word[] its name, then its values
---@field values string[]

---An instrument, or the file as a whole.
---@class Owner
---@field name string?
---@field nameWord Word?
---@field words Word[] all of its own
---@field settings table<string, Setting> "wave" stands for "table", "harmonics" and "sample" too
---@field text string its settings, with a comma before each
---@field sustain number? its default, where that follows from the decay
---@field last Word? after which another setting can go
---@field first Word? or else before which

---@class Pattern
---@field name string
---@field nameWord Word?
---@field instrument string?
---@field instrumentWord Word?
---@field words Word[]
---@field tokens {word: Word, step: ScoreStep, start: integer}[]
---@field cells ScoreStep[]

---@class Part
---@field pattern Pattern? nil for a rest
---@field instrument string?
---@field transpose number
---@field length integer with its repeats

---@class Row
---@field word Word
---@field cells {word: Word, parts: Part[], length: integer}[]
---@field start integer
---@field length integer

---In a sound, instrument i and pattern i are layer i.
---@class Model
---@field header Owner
---@field instruments Owner[]
---@field patterns Pattern[]
---@field named {instruments: table<string, Owner>, patterns: table<string, Pattern>}
---@field rows Row[]
---@field layerWords table<integer, Word>
---@field loop {word: Word, at: integer}? the row, or in a sound the step, from 1
---@field once Word?
---@field top Word the first in the file
---@field uses {word: Word, thing: Owner|Pattern}[] each name that refers to one

local model = { grammar = formats.scoreGrammar(), WAVES = {} }
for name in model.grammar.waves:gsub(" or ", " "):gmatch("%a+") do
  table.insert(model.WAVES, name)
end

local function newOwner(words)
  local owner = { nameWord = words[2], last = words[2], words = words, settings = {}, text = "" }
  owner.name = words[2] and words[2].text
  return owner
end

local function newPattern(words)
  return { name = words[2] and words[2].text or "", words = words, tokens = {}, cells = {} }
end

local function last(list)
  return list[#list]
end

local function addSetting(owner, words, key)
  local values = {}
  for i = 2, #words do
    values[i - 1] = words[i].text
  end
  owner.settings[key or words[1].text:lower()] = { words = words, values = values }
  owner.text = ("%s, %s %s"):format(owner.text, words[1].text, table.concat(values, " "))
  table.move(words, 1, #words, #owner.words + 1, owner.words)
end

-- The compiler first reports the pieces of a thing: each "word", each use of a name that is among
-- the "instruments" or "patterns", and facts such as the fields of a ScoreStep. Then it reports the
-- thing, which this adds to the model. It returns false if `what` is only a fact.
local function gather(read, what, value, words, facts)
  local instrument, pattern, row = last(read.instruments), last(read.patterns), last(read.rows)
  if what == "step" then
    facts.length, facts.vibrato = value, facts.vibrato and true
    if not pattern.nameWord then instrument.first = instrument.first or words[1] end
    table.insert(pattern.words, words[1])
    table.insert(pattern.tokens, { word = words[1], step = facts, start = #pattern.cells + 1 })
    steps.expand(facts, pattern.cells)
  elseif what == "header" then
    addSetting(read.header, words)
  elseif what == "setting" then
    addSetting(instrument, words, facts.replaces)
    instrument.last, instrument.sustain = last(words), value
  elseif what == "layer" then
    table.insert(read.instruments, newOwner {})
    table.insert(read.patterns, newPattern {})
    read.layerWords[#read.patterns] = words[1]
  elseif what == "instrument" then
    table.insert(read.instruments, newOwner(words))
    read.named.instruments[words[2].text] = last(read.instruments)
  elseif what == "pattern" then
    pattern = newPattern(words)
    pattern.nameWord, pattern.instrumentWord, pattern.instrument = words[2], words[3], value
    read.patterns[#read.patterns + 1], read.named.patterns[pattern.name] = pattern, pattern
  elseif what == "row" then
    local start = row and row.start + row.length or 0
    table.insert(read.rows, { word = words[1], cells = {}, start = start, length = 0 })
  elseif what == "cell" then
    table.insert(row.cells, { word = words[1], parts = {}, length = 0 })
  elseif what == "part" then
    local cell, part = last(row.cells), { pattern = facts.pattern, instrument = facts.timbre }
    part.transpose, part.length =
      facts.transpose, value * (part.pattern and #part.pattern.cells or 1)
    cell.parts[#cell.parts + 1], cell.length = part, cell.length + part.length
    row.length = math.max(row.length, cell.length)
  elseif what == "loop" or what == "loopRow" then
    read.loop = { word = words[1], at = (what == "loop" and value or #read.rows) + 1 }
  elseif what == "once" then
    read.once = words[1]
  else
    return what == "version" or what == "nothing"
  end
  return true
end

---@param name string of the file
---@param text string
---@return Model? model
---@return string? problem why the text does not compile
function model.read(name, text)
  local read = { header = newOwner {}, instruments = {}, patterns = {}, rows = {}, uses = {} }
  read.named, read.layerWords = { instruments = {}, patterns = {} }, {}
  local words, facts = {}, {}
  local ok, problem = formats.checkScore(name, text, function(what, value, line, col)
    if what == "word" then
      table.insert(words, { text = value, line = line, col = col })
    elseif read.named[what] then
      local thing = read.named[what][value]
      table.insert(read.uses, { word = { text = value, line = line, col = col }, thing = thing })
      if what == "patterns" then facts.pattern = thing end
    elseif gather(read, what, value, words, facts) then
      read.top = read.top or words[1]
      if what ~= "version" then read.header.first = read.header.first or words[1] end
      words, facts = {}, {}
    else
      facts[what] = value
    end
  end)
  return ok and read or nil, problem
end

model.of = Document.cached(function(document)
  return model.read(document.name, document:text())
end)

---A number as the file has it, or else as it is by default.
---@param owner Owner
---@param control Control
---@return number value
---@return number usual
function model.number(owner, control)
  local setting = owner.settings[control.key]
  local usual = assert(control.key == "sustain" and owner.sustain or control.usual)
  return setting and tonumber(setting.values[control.index] or "") or usual, usual
end

---The name of an instrument's wave, or "table", "harmonics" or "sample".
---@param instrument Owner?
---@return string
function model.wave(instrument)
  local setting = instrument and instrument.settings.wave
  if not setting then return model.WAVES[model.grammar.usualWave] end
  local key = setting.words[1].text:lower()
  return key == "wave" and setting.values[1]:lower() or key
end

---Where a channel of a row is at a step, from 0. Nothing if it rests.
---@param row Row
---@param channel integer
---@param step integer
---@return Part? part
---@return integer index of the pattern's cell
---@return boolean echo whether the row has shown that pattern before
function model.locate(row, channel, step)
  local cell, seen = row.cells[channel], {}
  local offset = cell and step % cell.length
  for _, part in ipairs(cell and cell.parts or {}) do
    if offset < part.length then
      if not part.pattern then break end
      local count = #part.pattern.cells
      return part,
        offset % count + 1,
        step >= cell.length or offset >= count or seen[part.pattern] == true
    end
    offset, seen[part.pattern or part] = offset - part.length, true
  end
  return nil, 1, false
end

return model
