-- The lines of code on the screen: scrolling, colours, and from a pixel to a place and back.

local Rect = require "ui.rect"
local columns = require "code.columns"
local completion = require "code.completion"
local lexer = require "code.lexer"
local search = require "code.search"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local CHAR, LINE = theme.CHAR, theme.LINE
local PAD = 3
local KEPT_LINES, KEPT_COLUMNS = 2, 4 -- in view around the caret

local COLORS = {
  keyword = theme.PINK,
  constant = theme.WARM,
  number = theme.ACCENT,
  string = theme.GOOD_LIGHT,
  comment = theme.FAINT,
  sign = theme.MUTED,
  name = theme.TEXT,
  plain = theme.TEXT,
}

---@class CodePage
---@field cursor Cursor
---@field top integer lines scrolled out of view
---@field left integer and columns
---@field rect Rect of the text
---@field centering boolean? the caret's line goes to the middle if it is out of view
local Page = {}
Page.__index = Page

---@param cursor Cursor
---@return CodePage
function Page.new(cursor)
  return setmetatable({ cursor = cursor, top = 0, left = 0, rect = Rect.new(0, 0, 0, 0) }, Page)
end

---@return integer
function Page:rows()
  return math.max(self.rect.h // LINE, 1)
end

---@param x integer
---@param y integer
---@return Place
function Page:placeAt(x, y)
  local lines = self.cursor.document.content.lines
  local line = self.top + 1 + (y - self.rect.y) // LINE
  if line > #lines then return self.cursor.document:endOf(#lines) end
  line = math.max(line, 1)
  return { line = line, col = columns.at(lines[line], self.left + (x - self.rect.x + 1) / CHAR) }
end

---The place before the character that a pixel is on, if it is on one.
---@param x integer
---@param y integer
---@return Place?
function Page:characterAt(x, y)
  local place = self:placeAt(x - CHAR // 2, y)
  local cell = self:span(place.line, place.col, place.col + 1)
  return cell:inset(-1, 0):has(x, y) and place or nil
end

---@param line integer
---@param from integer bytes
---@param to integer
---@return Rect
function Page:span(line, from, to)
  local text = self.cursor:line(line) .. " "
  local first, last = columns.of(text, from), columns.of(text, to)
  local x, y = self.rect.x + (first - self.left) * CHAR, self.rect.y + (line - 1 - self.top) * LINE
  return Rect.new(x, y, (last - first) * CHAR, LINE)
end

local function follow(self)
  local cursor, rows = self.cursor, self:rows()
  local line, column = cursor.caret.line, columns.of(cursor:line(), cursor.caret.col)
  if self.centering and (line <= self.top or line > self.top + rows) then
    self.top = line - rows // 2
  end
  local kept = cursor:hasSelection() and 0 or math.min(KEPT_LINES, (rows - 1) // 2)
  self.top = math.max(math.min(self.top, line - 1 - kept), line - rows + kept)
  local across = self.rect.w // CHAR - KEPT_COLUMNS
  self.left = column < across and 0
    or math.max(math.min(self.left, column - KEPT_COLUMNS), column - across)
  cursor.moved, self.centering = false, false
end

-- For a line's tokens, the text, column and colour of each that shows.
local runsOf = setmetatable({}, { __mode = "k" })

local function layOut(tokens)
  local runs, column = {}, 0
  for index, token in ipairs(tokens) do
    local shown = columns.expand(token.text, column)
    local color = completion.entryAt(tokens, index) and theme.COOL_LIGHT or COLORS[token.kind]
    if color then runs[#runs + 1] = { text = shown, column = column, color = color } end
    column = column + columns.of(shown, #shown)
  end
  return runs
end

local function drawTokens(self, number, y)
  local tokens = lexer.tokens(self.cursor.document, number)
  local runs = runsOf[tokens] or layOut(tokens)
  runsOf[tokens] = runs
  local x, lastColumn = self.rect.x - self.left * CHAR, self.left + self.rect.w // CHAR
  for _, run in ipairs(runs) do
    if run.column > lastColumn then return end
    text(run.text, x + run.column * CHAR, y + 1, run.color)
  end
end

local function drawMarks(self, number, from, to)
  local line = self.cursor:line(number)
  for _, col in ipairs(search.inLine(line)) do
    widgets.fill(self:span(number, col, col + #search.text):moved(-1, 0), theme.WOOD)
  end
  if number >= from.line and number <= to.line then
    local first, last =
      number == from.line and from.col or 0, number == to.line and to.col or #line + 1
    widgets.fill(self:span(number, first, last):moved(-1, 0), theme.COOL_DARK)
  end
end

---@param room Rect
---@param faultyLine integer?
---@param drawMargin fun(row: Rect, cell: Rect, document: TextDocument, line: integer): integer?
function Page:draw(room, faultyLine, drawMargin)
  local cursor, count = self.cursor, #self.cursor.document.content.lines
  widgets.fill(room, theme.INK)
  local bar = room:cutRight(widgets.SCROLLBAR)
  room:cutTop(PAD)
  local gutter = room:cutLeft(math.max(#tostring(count), 3) * 5 + 2 * PAD)
  self.rect = Rect.new(room.x + PAD, room.y, room.w - PAD, room.h)
  if cursor.moved then follow(self) end
  local rows = self:rows()
  local total = count + rows // 2
  self.top, self.left = math.clamp(self.top, 0, math.max(total - rows, 0)), math.max(self.left, 0)
  widgets.scrollbar(bar, self.top, rows, total, function(top)
    self.top = top
  end)

  local last = math.min(self.top + rows + 1, count)
  for number = self.top + 1, last do
    local row = Rect.new(gutter.x, room.y + (number - 1 - self.top) * LINE, gutter.w + room.w, LINE)
    local cell = Rect.new(row.x, row.y, gutter.w, math.min(LINE, room.y + room.h - row.y))
    local current, faulty = number == cursor.caret.line, number == faultyLine
    if faulty or current then widgets.fill(row, faulty and theme.ERROR_DARK or theme.PANEL) end
    local color = drawMargin(row, cell, cursor.document, number)
      or faulty and theme.ERROR_LIGHT
      or current and theme.MUTED
      or theme.EDGE
    row.w = gutter.w - PAD
    widgets.label(row, tostring(number), color, "right")
  end
  font("mono")
  widgets.within(room, function()
    local from, to = cursor:range()
    for number = self.top + 1, last do
      drawMarks(self, number, from, to)
      drawTokens(self, number, room.y + (number - 1 - self.top) * LINE)
    end
  end)
  font()
end

return Page
