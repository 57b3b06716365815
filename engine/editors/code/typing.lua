-- The edits that keys make at a cursor, with Lua's indentation.

local lexer = require "code.lexer"
local setOf = require "set_of"

local USUAL_INDENT, SAMPLED_LINES = "  ", 200

local OPENERS = setOf("function do then repeat else { (")
local CLOSERS = setOf("end until else elseif } )")

local typing = {}

-- A file is indented as its first indented line is.
local function unitOf(document)
  local lines = document.content.lines
  for i = 1, math.min(#lines, SAMPLED_LINES) do
    local indent = lines[i]:match("^\t") or lines[i]:match("^(  ? ? ?)%S")
    if indent and #indent ~= 3 and indent ~= " " then return indent end
  end
  return USUAL_INDENT
end

-- The indentation of a line that follows the first `col` bytes of this one.
local function indentAfter(document, line, col)
  local depth = 0
  for _, token in ipairs(lexer.isLua(document) and lexer.tokens(document, line) or {}) do
    if token.col < col and (token.kind == "keyword" or token.kind == "sign") then
      if CLOSERS[token.text] then depth = math.max(depth - 1, 0) end
      if OPENERS[token.text] then depth = depth + 1 end
    end
  end
  local indent = document.content.lines[line]:sub(1, col):match("^%s*")
  return depth > 0 and indent .. unitOf(document) or indent, indent
end

local function outdented(document, indent)
  return indent:sub(1, -#unitOf(document) - 1)
end

---Replaces the selection.
---@param cursor Cursor
---@param text string
function typing.insert(cursor, text)
  local from, to = cursor:range()
  cursor:moveTo(cursor.document:replace(from, to, text))
end

local function isCloser(line)
  return CLOSERS[line:match("^%s*(%S*)$")] == true
end

-- A line that is only `end` or the like steps back, and steps in again if that becomes `endless`.
local function alignCloser(cursor, wasCloser)
  local document, line, above = cursor.document, cursor:line(), cursor.caret.line - 1
  local grew = wasCloser and line:find("^%s*%a[%w_]*$")
  if not isCloser(line) and not grew then return end
  while above > 0 and not cursor:line(above):find("%S") do
    above = above - 1
  end
  if above == 0 then return end
  local usual, old = indentAfter(document, above, #cursor:line(above)), line:match("^%s*")
  local indent = isCloser(line) and outdented(document, usual) or usual
  if isCloser(line) and #old < #indent then return end
  document:replaceIn(cursor.caret.line, 0, #old, indent)
  cursor:moveTo(document:endOf(cursor.caret.line))
end

---Each word is one undo.
---@param cursor Cursor
---@param text string
function typing.type(cursor, text)
  if cursor:hasSelection() or text:find("^%s") then cursor.document:seal() end
  local wasCloser = isCloser(cursor:line())
  typing.insert(cursor, text)
  if lexer.isLua(cursor.document) and cursor.caret.col == #cursor:line() then
    alignCloser(cursor, wasCloser)
  end
end

---@param cursor Cursor
function typing.newline(cursor)
  local document, from, to = cursor.document, cursor:range()
  local inner, outer = indentAfter(document, from.line, from.col)
  local rest = cursor:line(to.line):sub(to.col + 1)
  to = { line = to.line, col = to.col + #rest:match("^%s*") }
  from = { line = from.line, col = #cursor:line(from.line):sub(1, from.col):gsub("%s+$", "") }
  document:seal()
  cursor:moveTo(document:replace(from, to, "\n" .. inner))
  local closes = CLOSERS[rest:match("^%s*([})])") or rest:match("^%s*([%w_]*)")]
  if closes and inner ~= outer then document:replace(cursor.caret, cursor.caret, "\n" .. outer) end
end

---@param cursor Cursor
---@param way 1|-1
---@param byWord boolean?
function typing.erase(cursor, way, byWord)
  if not cursor:hasSelection() then
    local col, target = cursor.caret.col, cursor:beside(way, byWord)
    if way < 0 and not byWord and cursor:line():sub(1, col):find("^ +$") then
      target = { line = target.line, col = col - 1 - (col - 1) % #unitOf(cursor.document) }
    end
    cursor:moveTo(target, true)
  end
  typing.insert(cursor, "")
end

-- Replaces the start of each selected line: `change` gives from, to and the text, or nothing.
local function editStarts(cursor, change)
  local first, last = cursor:lines()
  local caret, anchor = cursor.caret, cursor.anchor
  for line = first, last do
    local from, to, text = change(cursor:line(line))
    local function shifted(place)
      if place.line ~= line or place.col < from or (place.col == 0 and first < last) then
        return place
      end
      return { line = line, col = math.max(place.col, to) + #text - (to - from) }
    end
    if from then
      cursor.document:replaceIn(line, from, to, text)
      caret, anchor = shifted(caret), shifted(anchor)
    end
  end
  cursor:select(anchor, caret)
end

---@param cursor Cursor
---@param way 1|-1
function typing.indent(cursor, way)
  local unit = unitOf(cursor.document)
  if way > 0 and not cursor:hasSelection() then return typing.insert(cursor, unit) end
  editStarts(cursor, function(line)
    if way < 0 then return 0, #(line:match("^\t") or line:sub(1, #unit):match("^ *")), "" end
    if line:find("%S") then return 0, 0, unit end
  end)
end

---@param cursor Cursor
function typing.toggleComment(cursor)
  local mark = lexer.isLua(cursor.document) and "--" or "#"
  local first, last = cursor:lines()
  local least, allCommented = math.maxinteger, true
  for line = first, last do
    local indent, text = cursor:line(line):match("^(%s*)(%S.*)")
    if indent then
      least, allCommented = math.min(least, #indent), allCommented and text:sub(1, #mark) == mark
    end
  end
  editStarts(cursor, function(line)
    if not line:find("%S") then return nil end
    if not allCommented then return least, least, mark .. " " end
    local from = #line:match("^%s*")
    return from, from + #mark + #line:match("^ ?", from + #mark + 1), ""
  end)
end

local function shiftSelection(cursor, lines)
  local anchor, caret = cursor.anchor, cursor.caret
  cursor:select(
    { line = anchor.line + lines, col = anchor.col },
    { line = caret.line + lines, col = caret.col }
  )
end

---@param cursor Cursor
function typing.duplicateLines(cursor)
  local document, first, last = cursor.document, cursor:lines()
  document:insertAfter(last, document:between({ line = first, col = 0 }, document:endOf(last)))
  shiftSelection(cursor, last - first + 1)
end

---@param cursor Cursor
---@param way 1|-1
function typing.moveLines(cursor, way)
  local document, first, last = cursor.document, cursor:lines()
  local other = way < 0 and first - 1 or last + 1
  if not cursor:line(other) then return end
  local block, passed =
    document:between({ line = first, col = 0 }, document:endOf(last)), cursor:line(other)
  local text = way < 0 and block .. "\n" .. passed or passed .. "\n" .. block
  document:replace(
    { line = math.min(first, other), col = 0 },
    document:endOf(math.max(last, other)),
    text
  )
  shiftSelection(cursor, way)
end

return typing
