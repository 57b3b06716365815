-- Edits that sounds and tunes share: settings, and the steps of a pattern.

local model = require "score.model"
local steps = require "score.steps"
local words = require "score.words"

local LONG_LINE = 80 -- bytes, past which new steps start another line

local edits = {}

---The compiler's message, less the file and line of a text that the user never sees.
---@param problem string
---@return string
function edits.withoutPlace(problem)
  return (problem:gsub("^[^:]*:%d+: ", ""))
end

---Runs `edit`, and takes it all back if the text no longer compiles, at the end or at an
---edits.read on the way. The document is not sealed, so a drag makes one undo.
---@param document TextDocument
---@param edit fun(read: Model)
---@return string? problem
function edits.try(document, edit)
  local read, problem = model.of(document)
  if not read then return problem end
  local ok, failure = pcall(edit, read)
  read, problem = model.of(document)
  if ok and read then return nil end
  document:cancel()
  if not ok and read then error(failure, 0) end
  return edits.withoutPlace(assert(problem))
end

---The model again, part way through an edit.
---@param document TextDocument
---@return Model
function edits.read(document)
  return assert(model.of(document))
end

---@param document TextDocument
---@param owner Owner
---@param key string
---@param values string? nil takes the setting away
---@param name string? the setting's, if that is one which stands for `key`, as "sample" does
function edits.set(document, owner, key, values, name)
  local old = owner.settings[key]
  local text = values and (name or key) .. (values ~= "" and " " or "") .. values
  if old and text then
    words.replace(document, old.words[1], text, old.words[#old.words])
  elseif old then
    words.remove(document, old.words[1], old.words[#old.words])
  elseif text and owner.last then
    words.insertAfter(document, owner.last, ", " .. text)
  elseif text then
    words.insertBefore(document, assert(owner.first), text)
  end
end

-- The tokens that have cells `first` to `last`, or the final one if those lie past the end.
local function tokensOver(pattern, first, last)
  local from, to = 1, 1
  for index, token in ipairs(pattern.tokens) do
    if token.start <= first then from = index end
    if token.start <= math.max(first, last) then to = index end
  end
  return from, to
end

---Replaces `count` cells from `at`. Only the words that hold them are written again.
---@param document TextDocument
---@param pattern Pattern
---@param at integer up to one past the end
---@param count integer
---@param cells ScoreStep[]
function edits.splice(document, pattern, at, count, cells)
  local from, to = tokensOver(pattern, at, at + count - 1)
  local head, tail = pattern.tokens[from], pattern.tokens[to]
  local merged = table.move(pattern.cells, head.start, at - 1, 1, {})
  table.move(cells, 1, #cells, #merged + 1, merged)
  table.move(pattern.cells, at + count, tail.start + tail.step.length - 1, #merged + 1, merged)

  for index = to, from + 1, -1 do
    words.remove(document, pattern.tokens[index].word)
  end
  if #merged == 0 then return words.remove(document, head.word) end
  local indent, width, text =
    document.content.lines[head.word.line]:match("^%s*"), head.word.col, nil
  for _, word in ipairs(steps.pack(merged)) do
    local wraps = text and width > LONG_LINE
    text, width =
      text and text .. (wraps and "\n" .. indent or " ") .. word or word,
      (wraps and 0 or width) + #word + 1
  end
  words.replace(document, head.word, text)
end

---Sets a cell, with `filler` in any gap between it and the end.
---@param document TextDocument
---@param pattern Pattern
---@param at integer
---@param cell ScoreStep
---@param filler ScoreStep
function edits.put(document, pattern, at, cell, filler)
  local length, cells = #pattern.cells, {}
  for i = 1, at - length - 1 do
    cells[i] = filler
  end
  cells[#cells + 1] = cell
  edits.splice(document, pattern, math.min(at, length + 1), at <= length and 1 or 0, cells)
end

return edits
