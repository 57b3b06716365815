-- A caret and its selection in a text document, and the ways in which they move.

local Text = require "documents.text"
local columns = require "code.columns"

local WORD, SIGNS = "[%w_\x80-\xff]", "[^%w_\x80-\xff%s]"

---@class Cursor
---@field document TextDocument
---@field caret Place
---@field anchor Place the selection's other end
---@field goal integer? the column that moving up and down keeps to
---@field moved boolean since the view last followed it
local Cursor = {}
Cursor.__index = Cursor

---@param document TextDocument
---@return Cursor
function Cursor.new(document)
  local start = { line = 1, col = 0 }
  return setmetatable({ document = document, caret = start, anchor = start, moved = false }, Cursor)
end

---@param number integer?
---@return string text of that line, or the caret's
function Cursor:line(number)
  return self.document.content.lines[number or self.caret.line]
end

local function inside(self, place)
  local line = math.clamp(place.line, 1, #self.document.content.lines)
  local text = self:line(line)
  local col = math.clamp(place.col, 0, #text)
  if col < #text then col = columns.step(text, col + 1, -1) end
  return { line = line, col = col }
end

---Keeps it within a document that was changed from elsewhere.
function Cursor:settle()
  self.caret, self.anchor = inside(self, self.caret), inside(self, self.anchor)
end

---@param place Place
---@param selecting boolean?
function Cursor:moveTo(place, selecting)
  self.caret, self.goal, self.moved = inside(self, place), nil, true
  if not selecting then self.anchor = self.caret end
end

---@param from Place
---@param to Place
function Cursor:select(from, to)
  self:moveTo(from)
  self:moveTo(to, true)
end

---@return Place from, Place to
function Cursor:range()
  if Text.isBefore(self.caret, self.anchor) then return self.caret, self.anchor end
  return self.anchor, self.caret
end

---@return boolean
function Cursor:hasSelection()
  return self.anchor.line ~= self.caret.line or self.anchor.col ~= self.caret.col
end

---@return string
function Cursor:selected()
  return self.document:between(self:range())
end

---The lines that the selection is on. One that it only reaches the start of does not count.
---@return integer first, integer last
function Cursor:lines()
  local from, to = self:range()
  return from.line, to.line > from.line and to.col == 0 and to.line - 1 or to.line
end

local function runLength(text)
  local spaces = #text:match("^%s*")
  return spaces
    + #(text:match("^" .. WORD .. "+", spaces + 1) or text:match("^" .. SIGNS .. "*", spaces + 1))
end

---The place a character or a word from the caret.
---@param way 1|-1
---@param byWord boolean?
---@return Place
function Cursor:beside(way, byWord)
  local line, col, text = self.caret.line, self.caret.col, self:line()
  if way < 0 and col == 0 then return line > 1 and self.document:endOf(line - 1) or self.caret end
  if way > 0 and col == #text then
    return self:line(line + 1) and { line = line + 1, col = 0 } or self.caret
  end
  if not byWord then return { line = line, col = columns.step(text, col, way) } end
  return {
    line = line,
    col = col + way * runLength(way > 0 and text:sub(col + 1) or text:sub(1, col):reverse()),
  }
end

---@param way 1|-1
---@param byWord boolean
---@param selecting boolean
function Cursor:moveAcross(way, byWord, selecting)
  if self:hasSelection() and not selecting and not byWord then
    return self:moveTo((select(way < 0 and 1 or 2, self:range())))
  end
  self:moveTo(self:beside(way, byWord), selecting)
end

---@param count integer
---@param selecting boolean
function Cursor:moveDown(count, selecting)
  local goal, line = self.goal or columns.of(self:line(), self.caret.col), self.caret.line + count
  local col = line < 1 and 0
    or self:line(line) and columns.at(self:line(line), goal)
    or math.maxinteger
  self:moveTo({ line = line, col = col }, selecting)
  self.goal = goal
end

---To the first word of the line, or from there to its very start.
---@param selecting boolean
function Cursor:moveHome(selecting)
  local indent = #self:line():match("^%s*")
  self:moveTo({ line = self.caret.line, col = self.caret.col == indent and 0 or indent }, selecting)
end

---@param place Place
---@return Place from, Place to
function Cursor:wordAt(place)
  local text = self:line(place.line)
  local before = #text:sub(1, place.col):reverse():match("^" .. WORD .. "*")
  local after = #text:match("^" .. WORD .. "*", place.col + 1)
  return { line = place.line, col = place.col - before }, {
    line = place.line,
    col = place.col + after,
  }
end

return Cursor
