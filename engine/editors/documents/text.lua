-- A text file as a list of lines. Each line keeps the ending that it came with.
-- Sounds, tunes, flags and the palette are text documents too, edited word by word.

local Document = require "documents.document"
local encoding = require "documents.encoding"

local LINE_WEIGHT = 100

---@class Place
---@field line integer from 1
---@field col integer the bytes before it in its line

---@class TextContent
---@field lines string[]
---@field endings string[] the last is empty
---@field newline string the ending of new lines
---@field mark string
---@field changedFrom integer the first line that was edited since code/lexer.lua last looked
---@field unreadFrom integer the same, for code/sources.lua
---@field readOnly string? why it cannot be edited

---@class TextDocument: Document
---@field content TextContent
---@field lastEdit Place? the end of the last change, done or undone
local Text = Document.kind()

---@param a Place
---@param b Place
---@return boolean
function Text.isBefore(a, b)
  return a.line < b.line or (a.line == b.line and a.col < b.col)
end

local function split(text)
  local lines, endings, at = {}, {}, 1
  while true do
    local stop = text:find("[\r\n]", at)
    lines[#lines + 1] = text:sub(at, stop and stop - 1)
    endings[#lines] = stop and (text:match("^\r\n", stop) or text:sub(stop, stop)) or ""
    if not stop then return lines, endings end
    at = stop + #endings[#lines]
  end
end

---@param bytes string?
---@return TextContent
function Text:decode(bytes) -- luacheck: no self
  local text, mark = encoding.decode(bytes or "")
  local lines, endings = split(text)
  local newline = #lines > 1 and endings[1] or "\n"
  local content = { lines = lines, endings = endings, newline = newline, mark = mark }
  content.changedFrom, content.unreadFrom = 1, 1
  return content
end

---@return string text as UTF-8
function Text:text()
  local lines, endings, pieces = self.content.lines, self.content.endings, {}
  for i = 1, #lines do
    -- A lone CR before an empty line that ends in LF would read as one ending.
    local fuses = endings[i] == "\r" and lines[i + 1] == "" and endings[i + 1] == "\n"
    pieces[2 * i - 1], pieces[2 * i] = lines[i], fuses and "\n" or endings[i]
  end
  return table.concat(pieces)
end

---@return string
function Text:encode()
  return encoding.encode(self:text(), self.content.mark)
end

-- Returns the items that were there.
local function splice(list, first, count, items)
  local length, old = #list, table.move(list, first, first + count - 1, 1, {})
  if #items ~= count then
    table.move(list, first + count, length + math.max(count - #items, 0), first + #items)
  end
  table.move(items, 1, #items, first, list)
  return old
end

---Replaces what lies between two places, in order. Any line ending in `text` becomes the file's.
---@param from Place
---@param to Place
---@param text string
---@return Place after
function Text:replace(from, to, text)
  local content, first = self.content, from.line
  if content.readOnly then return from end
  local lines, endings = split(text)
  lines[1] = content.lines[first]:sub(1, from.col) .. lines[1]
  local after, oldEnd = { line = first + #lines - 1, col = #lines[#lines] }, to
  lines[#lines] = lines[#lines] .. content.lines[to.line]:sub(to.col + 1)
  if #lines == 1 and to.line == first and lines[1] == content.lines[first] then return after end
  for i = 1, #lines do
    endings[i] = i < #lines and content.newline or content.endings[to.line]
  end

  local count = to.line - first + 1
  local function exchange(place)
    local incoming = #lines
    lines = splice(content.lines, first, count, lines)
    endings = splice(content.endings, first, count, endings)
    count, self.lastEdit = incoming, place
    content.changedFrom = math.min(content.changedFrom, first)
    content.unreadFrom = math.min(content.unreadFrom, first)
  end
  exchange(after)
  self:record {
    redo = function()
      exchange(after)
    end,
    undo = function()
      exchange(oldEnd)
    end,
    weight = (count + #lines) * LINE_WEIGHT,
  }
  return after
end

---Replaces bytes `from` + 1 to `to` of one line.
---@param line integer
---@param from integer
---@param to integer
---@param text string
---@return Place after
function Text:replaceIn(line, from, to, text)
  return self:replace({ line = line, col = from }, { line = line, col = to }, text)
end

---@param line integer
---@return Place
function Text:endOf(line)
  return { line = line, col = #self.content.lines[line] }
end

---Adds lines after a line; after 0 is at the top.
---@param line integer
---@param text string
function Text:insertAfter(line, text)
  if line == 0 then
    self:replaceIn(1, 0, 0, text .. "\n")
  else
    self:replace(self:endOf(line), self:endOf(line), "\n" .. text)
  end
end

---Adds lines at the end, with a line ending after them.
---@param text string
function Text:append(text)
  local finish = self:endOf(#self.content.lines)
  self:replace(finish, finish, (finish.col > 0 and "\n" or "") .. text .. "\n")
end

---@param line integer
function Text:removeLine(line)
  if line < #self.content.lines then
    self:replace({ line = line, col = 0 }, { line = line + 1, col = 0 }, "")
  else
    self:replace({ line = line, col = 0 }, self:endOf(line), "")
  end
end

---Replaces the whole text, and keeps the file's encoding.
---@param text string
function Text:replaceAll(text)
  self:replace({ line = 1, col = 0 }, self:endOf(#self.content.lines), text)
end

---@param from Place
---@param to Place
---@return string
function Text:between(from, to)
  local lines = table.move(self.content.lines, from.line, to.line, 1, {})
  lines[#lines] = lines[#lines]:sub(1, to.col)
  lines[1] = lines[1]:sub(from.col + 1)
  return table.concat(lines, "\n")
end

return Text
