-- A sound or tune read into its parts, each with the words that it was read from. The text is the
-- only truth: an edit changes words, and the model is read again. It is only ever read from text
-- that the engine's compiler has passed, so it checks nothing.

local Document = require "documents.document"
local setOf = require "set_of"
local steps = require "score.steps"
local words = require "score.words"

---@class Setting
---@field words Word[] its name, then its values
---@field values string[]

---An instrument, or the file as a whole.
---@class Owner
---@field name string?
---@field nameWord Word?
---@field words Word[] all of its own
---@field settings table<string, Setting> "wave" stands for "table" and "harmonics" too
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
---@field repeats integer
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

local model = {}

local SETTINGS =
  setOf [[wave table harmonics note arpeggio duty volume attack decay sustain release length
  sweep slide vibrato arpstep hiss transpose]]
local TAKES_A_WORD, SHAPES, TUNE_SETTINGS =
  setOf("wave table note"), setOf("table harmonics"), setOf("tempo beat swing")

local function newOwner(name)
  return { name = name, words = {}, settings = {} }
end

local function newPattern(name)
  return { name = name, words = {}, tokens = {}, cells = {} }
end

-- Takes the next word, if it is of the same statement and passes a test.
local function takeIf(reader, test)
  local word, before = reader.list[reader.at + 1], reader.list[reader.at]
  if not word or word.statement ~= before.statement or (test and not test(word.text)) then
    return nil
  end
  reader.at = reader.at + 1
  return word
end

local function readSetting(reader, owner, word)
  local key, setting = word.text:lower(), { words = { word }, values = {} }
  local value = takeIf(reader)
  while value do
    table.insert(setting.words, value)
    table.insert(setting.values, value.text)
    value = not TAKES_A_WORD[key] and takeIf(reader, tonumber)
  end
  owner.settings[SHAPES[key] and "wave" or key], owner.last = setting, setting.words[#setting.words]
  table.move(setting.words, 1, #setting.words, #owner.words + 1, owner.words)
end

local function readStep(pattern, word)
  local step = steps.read(word.text)
  table.insert(pattern.words, word)
  table.insert(pattern.tokens, { word = word, step = step, start = #pattern.cells + 1 })
  steps.expand(step, pattern.cells)
end

local function readInSound(reader, read, word)
  local key, layer = word.text:lower(), #read.patterns
  local instrument, pattern = read.instruments[layer], read.patterns[layer]
  read.header.first = read.header.first or word
  if key == "step" then
    readSetting(reader, read.header, word)
  elseif key == "loop" then
    read.loop = { word = word, at = #pattern.cells + 1 }
  elseif key == "layer" and #pattern.cells > 0 then
    read.instruments[layer + 1], read.patterns[layer + 1] = newOwner(), newPattern("")
    read.layerWords[layer + 1] = word
  elseif SETTINGS[key] then
    readSetting(reader, instrument, word)
  elseif key ~= "layer" then
    instrument.first = instrument.first or word
    readStep(pattern, word)
  end
end

local function readCell(read, word)
  local cell = { word = word, parts = {}, length = 0 }
  for text in word.text:gmatch("[^/]+") do
    local name, marks = text:match("^(%a[%w_#]*)(.*)")
    local pattern = read.named.patterns[name]
    local part = {
      pattern = pattern,
      instrument = text:match(".*@(%a[%w_#]*)") or pattern and pattern.instrument,
      transpose = tonumber((marks or ""):match(".*([+-][%d.]+)") or "0") or 0,
      repeats = math.floor(tonumber(text:match(".*%*([%d.]+)") or "1") or 1),
    }
    part.length = part.repeats * (pattern and #pattern.cells or 1)
    cell.length = cell.length + part.length
    table.insert(cell.parts, part)
  end
  return cell
end

local TUNE_READERS = {}

function TUNE_READERS.instrument(reader, read, word)
  local name = assert(takeIf(reader))
  local instrument = newOwner(name.text)
  instrument.words, instrument.nameWord, instrument.last = { word, name }, name, name
  table.insert(read.instruments, instrument)
  read.named.instruments[name.text], reader.owner, reader.pattern = instrument, instrument, nil
end

function TUNE_READERS.pattern(reader, read, word)
  local name = assert(takeIf(reader))
  local pattern = newPattern(name.text)
  pattern.nameWord, pattern.instrumentWord =
    name, takeIf(reader, function(text)
      return text:find("^@")
    end)
  pattern.words = { word, name, pattern.instrumentWord }
  pattern.instrument = pattern.instrumentWord and pattern.instrumentWord.text:sub(2)
  table.insert(read.patterns, pattern)
  read.named.patterns[name.text], reader.pattern = pattern, pattern
end

function TUNE_READERS.play(reader, read, word)
  local before = read.rows[#read.rows]
  local row =
    { word = word, cells = {}, start = before and before.start + before.length or 0, length = 0 }
  for cellWord in
    function()
      return takeIf(reader)
    end
  do
    table.insert(row.cells, readCell(read, cellWord))
    row.length = math.max(row.length, row.cells[#row.cells].length)
  end
  table.insert(read.rows, row)
end

function TUNE_READERS.loop(_, read, word)
  read.loop = { word = word, at = #read.rows + 1 }
end

function TUNE_READERS.once(_, read, word)
  read.once = word
end

local function readInTune(reader, read, word)
  local key = word.text:lower()
  read.header.first = read.header.first or word
  if TUNE_READERS[key] then
    TUNE_READERS[key](reader, read, word)
  elseif TUNE_SETTINGS[key] then
    readSetting(reader, read.header, word)
  elseif reader.pattern then
    readStep(reader.pattern, word)
  else
    readSetting(reader, reader.owner or read.header, word)
  end
end

local function parse(document)
  local isSound = document.name:lower():find("%.sound$")
  local read = {
    header = newOwner(),
    instruments = { isSound and newOwner() },
    patterns = { isSound and newPattern("") },
    named = { instruments = {}, patterns = {} },
    rows = {},
    layerWords = {},
  }
  local reader = { list = words.of(document), at = 1 }
  if reader.list[1].text:lower() == "version" then reader.at = 3 end
  while reader.list[reader.at] do
    (isSound and readInSound or readInTune)(reader, read, reader.list[reader.at])
    reader.at = reader.at + 1
  end
  read.header.last = nil -- each of its settings gets a line of its own, at the top
  return read
end

---@param document TextDocument
---@return Model? model
---@return string? problem why the text does not compile
local function checkAndParse(document)
  local ok, problem = formats.checkScore(document.name, document:text())
  return ok and parse(document) or nil, problem
end

model.of = Document.cached(checkAndParse)

---@param owner Owner?
---@param key string
---@param index integer? which of its numbers
---@return number?
function model.number(owner, key, index)
  local setting = owner and owner.settings[key]
  return setting and tonumber(setting.values[index or 1] or "")
end

---"table" and "harmonics" are waves too.
---@param instrument Owner?
---@return string
function model.wave(instrument)
  local setting = instrument and instrument.settings.wave
  if not setting then return "pulse" end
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
