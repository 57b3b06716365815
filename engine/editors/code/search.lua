-- What is being sought, where it occurs in a line or in the whole cart, and replacing it.

local Document = require "documents.document"
local files = require "project.files"
local setOf = require "set_of"

local WORD = "^[%w_\x80-\xff]"
local SEARCHED = setOf "code score flags"

---Letter case counts if `exact` is on, or the text has a capital.
local search = { text = "", exact = false, wholeWords = false, MOST_HITS = 1000 }

local function ignoresCase()
  return not search.exact and not search.text:find("%u")
end

local function standsAlone(text, first, last)
  local joinedBefore = first > 1 and text:find(WORD, first - 1) and text:find(WORD, first)
  return not joinedBefore and not (text:find(WORD, last) and text:find(WORD, last + 1))
end

-- The text is in lower case already, if case is ignored.
local function occurrences(text, most)
  local cols, sought = {}, search.text
  local first, last = text:find(sought, 1, true)
  while first and sought ~= "" and #cols < most do
    local counts = not search.wholeWords or standsAlone(text, first, last)
    if counts then cols[#cols + 1] = first - 1 end
    first, last = text:find(sought, (counts and last or first) + 1, true)
  end
  return cols
end

---The bytes before each match in a line.
---@param line string
---@return integer[]
function search.inLine(line)
  if search.text == "" then return {} end
  return occurrences(ignoresCase() and line:lower() or line, math.maxinteger)
end

local wholes = setmetatable({}, { __mode = "k" })

-- One search of a file's whole text is far quicker than one of each line.
local function wholeOf(document)
  local whole = wholes[document.content]
  if whole and whole.stamp == document.stamp then return whole end
  local text = table.concat(document.content.lines, "\n")
  whole = { stamp = document.stamp, text = text, lower = text:lower() }
  wholes[document.content] = whole
  return whole
end

---@param document TextDocument
---@param most integer
---@return Location[] hits in order
function search.inDocument(document, most)
  local whole, lines, hits = wholeOf(document), document.content.lines, {}
  local line, start = 1, 0
  for i, at in ipairs(occurrences(ignoresCase() and whole.lower or whole.text, most)) do
    while at > start + #lines[line] do
      line, start = line + 1, start + #lines[line] + 1
    end
    hits[i] = { name = document.name, line = line, col = at - start }
  end
  return hits
end

---The cart's code and tests, and the sounds, tunes and flags, which are text too.
---@return TextDocument[]
function search.documents()
  local list = {}
  for _, name in ipairs(files.names()) do
    local isText = SEARCHED[files.role(name)] or name:find("%.lua$")
    if isText and not files.open(name).removed then list[#list + 1] = files.open(name) end
  end
  return list
end

---@return Location[] hits the first MOST_HITS, by file
function search.inCart()
  local hits = {}
  for _, document in ipairs(search.documents()) do
    local more = search.inDocument(document, search.MOST_HITS - #hits)
    table.move(more, 1, #more, #hits + 1, hits)
  end
  return hits
end

local function replaceInLine(document, number, cols, replacement)
  local line, pieces, from = document.content.lines[number], {}, cols[1]
  for i, col in ipairs(cols) do
    pieces[i], from = line:sub(from + 1, col) .. replacement, col + #search.text
  end
  document:replaceIn(number, cols[1], from, table.concat(pieces))
end

local function replaceIn(document, replacement)
  local count = 0
  for number, line in ipairs(search.inDocument(document, 1)[1] and document.content.lines or {}) do
    local cols = search.inLine(line)
    if #cols > 0 then replaceInLine(document, number, cols, replacement) end
    count = count + #cols
  end
  return count
end

---Replaces every match. An undo in any of the files that change takes it back in them all, but for
---those that have been edited since.
---@param documents TextDocument[]
---@param replacement string of one line
---@return integer count
---@return TextDocument[] changed
function search.replace(documents, replacement)
  local count, changed = 0, {}
  Document.together(documents, function()
    for _, document in ipairs(documents) do
      local stamp = document.stamp
      count = count + replaceIn(document, replacement)
      if document.stamp ~= stamp then changed[#changed + 1] = document end
    end
  end, true)
  return count, changed
end

return search
