-- Edits to a tune's order list, patterns and instruments. A name must be defined before it is
-- used, so new instruments go before the first pattern, and new patterns before the first row.

local Text = require "documents.text"
local edits = require "score.edits"
local steps = require "score.steps"
local words = require "score.words"

local tuneEdits = {}

local function freeName(taken, stem)
  stem = stem:gsub("%d+$", ""):sub(1, 24)
  for number = 1, math.maxinteger do
    if not taken[stem .. number] and not formats.pitch(stem .. number) then
      return stem .. number
    end
  end
end

local function lastWord(row)
  return row.cells[#row.cells].word
end

local function textOf(row)
  local list = { "play" }
  for i, cell in ipairs(row.cells) do
    list[i + 1] = cell.word.text
  end
  return table.concat(list, " ")
end

---@param document TextDocument
---@param row Row
---@param channel integer
---@param text string
function tuneEdits.setCell(document, row, channel, text)
  if row.cells[channel] then return words.replace(document, row.cells[channel].word, text) end
  if text ~= "-" then
    words.insertAfter(document, lastWord(row), (" -"):rep(channel - #row.cells - 1) .. " " .. text)
  end
end

---@param document TextDocument
---@param row Row
function tuneEdits.duplicateRow(document, row)
  local line = document.content.lines[row.word.line]
  if line:match("^[^#]*"):find(",") then
    return words.insertAfter(document, lastWord(row), ", " .. textOf(row))
  end
  document:insertAfter(row.word.line, line:sub(1, lastWord(row).col + #lastWord(row).text))
end

---@param document TextDocument
---@param read Model
---@param index integer not the only row
function tuneEdits.removeRow(document, read, index)
  local row = read.rows[index]
  words.remove(document, row.word, lastWord(row))
  if read.loop and read.loop.at == index and index == #read.rows then
    words.remove(document, read.loop.word)
  end
end

---@param document TextDocument
---@param read Model
---@param index integer changes places with the row after it
function tuneEdits.swapRows(document, read, index)
  local upper, lower = read.rows[index], read.rows[index + 1]
  words.replace(document, lower.word, textOf(upper), lastWord(lower))
  words.replace(document, upper.word, textOf(lower), lastWord(upper))
end

---@param document TextDocument
---@param read Model
---@param index integer the row that the tune goes back to
function tuneEdits.setLoop(document, read, index)
  if read.loop then words.remove(document, read.loop.word) end
  if index > 1 then words.insertBefore(document, edits.read(document).rows[index].word, "loop") end
end

---@param document TextDocument
---@param read Model
function tuneEdits.toggleOnce(document, read)
  if read.once then return words.remove(document, read.once) end
  words.insertBefore(document, assert(read.header.first), "once")
end

-- Adds a definition after the last of `owners` that comes before `limit`, or else before that.
local function define(document, owners, limit, text)
  local last
  for _, owner in ipairs(owners) do
    local word = owner.words[#owner.words]
    if word.line < limit.line then last = word end
  end
  if last then return document:insertAfter(last.line, text) end
  words.insertBefore(document, limit, text)
end

---Makes a pattern that a row can use.
---@param document TextDocument
---@param read Model
---@param row Row
---@param instrument string?
---@param cells ScoreStep[]
---@param stem string?
---@return string name
function tuneEdits.addPattern(document, read, row, instrument, cells, stem)
  local name = freeName(read.named.patterns, stem or instrument or "pattern")
  local text = ("pattern %s%s\n  %s"):format(
    name,
    instrument and " @" .. instrument or "",
    table.concat(steps.pack(cells), " ")
  )
  local lastInstrument = read.instruments[#read.instruments]
  local anchor = row.word
  if not lastInstrument or Text.isBefore(lastInstrument.nameWord, read.rows[1].word) then
    anchor = read.rows[1].word
  end
  define(document, anchor == read.rows[1].word and read.patterns or {}, anchor, text)
  return name
end

---@param document TextDocument
---@param read Model
---@param like Owner?
---@return string name
function tuneEdits.addInstrument(document, read, like)
  local name = freeName(read.named.instruments, like and like.name or "synth")
  local limit = read.patterns[1] and read.patterns[1].words[1] or read.rows[1].word
  define(
    document,
    read.instruments,
    limit,
    "instrument " .. name .. (like and like.text or ", wave pulse, volume 9")
  )
  return name
end

---@param document TextDocument
---@param pattern Pattern
---@param instrument string
function tuneEdits.setInstrument(document, pattern, instrument)
  if pattern.instrumentWord then
    return words.replace(document, pattern.instrumentWord, "@" .. instrument)
  end
  words.insertAfter(document, assert(pattern.nameWord), " @" .. instrument)
end

---@param document TextDocument
---@param pattern Pattern
---@param length integer
function tuneEdits.setLength(document, pattern, length)
  local old = #pattern.cells
  if length > old then edits.put(document, pattern, length, steps.HOLD, steps.HOLD) end
  if length < old then edits.splice(document, pattern, length + 1, old - length, {}) end
end

---Removes the patterns that no row plays.
---@param document TextDocument
---@param read Model
function tuneEdits.removeUnused(document, read)
  local used = {}
  for _, row in ipairs(read.rows) do
    for _, cell in ipairs(row.cells) do
      for _, part in ipairs(cell.parts) do
        used[part.pattern or part] = true
      end
    end
  end
  for i = #read.patterns, 1, -1 do
    if not used[read.patterns[i]] then words.removeAll(document, read.patterns[i].words) end
  end
end

---Renames a pattern or an instrument, and every use of it.
---@param document TextDocument
---@param read Model
---@param thing Pattern|Owner
---@param name string
function tuneEdits.rename(document, read, thing, name)
  -- From the last word to the first, so that their places hold. The definition precedes its uses.
  for i = #read.uses, 1, -1 do
    if read.uses[i].thing == thing then words.replace(document, read.uses[i].word, name) end
  end
  words.replace(document, assert(thing.nameWord), name)
end

---The tune with only one of its rows, to be looped.
---@param document TextDocument
---@param read Model
---@param index integer
---@return string
function tuneEdits.soloText(document, read, index)
  local lines = table.move(document.content.lines, 1, #document.content.lines, 1, {})
  local function blank(first, last)
    local line, stop = lines[first.line], last.col + #last.text
    lines[first.line] = line:sub(1, first.col) .. (" "):rep(stop - first.col) .. line:sub(stop + 1)
  end
  for i, row in ipairs(read.rows) do
    if i ~= index then blank(row.word, lastWord(row)) end
  end
  if read.loop then blank(read.loop.word, read.loop.word) end
  return table.concat(lines, "\n")
end

return tuneEdits
