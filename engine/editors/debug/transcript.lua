-- The prompt's scrollback: lines of monospaced text, wrapped to its width, with the newest in view
-- until it is scrolled back.

local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local MOST_LINES, SLACK = 2000, 200 -- the oldest are dropped so many at a time
local LONGEST_LINE = 4000 -- bytes
local WHEEL_ROWS, LEAD = 3, 2 * theme.CHAR
local COLORS = {
  typed = theme.BRIGHT,
  answer = theme.COOL_LIGHT,
  error = theme.ERROR_LIGHT,
  printed = theme.MUTED,
  remark = theme.ACCENT_LIGHT,
}

---@alias Said {text: string, kind: "typed"|"answer"|"error"|"printed"|"remark", whole: string}

local transcript = {}

local lines = {} ---@type Said[]
local rows, wrapped, across = {}, 0, 0 -- the first `wrapped` lines, in rows of `across` characters
local back, seen = 0, 1 -- rows below the view, and in it

local function rewrap()
  rows, wrapped = {}, 0
end

local function wrap(upTo)
  for index = wrapped + 1, upTo do
    local line, from = lines[index], 1
    repeat
      local after = #line.text - from >= across and utf8.offset(line.text, across + 1, from)
      after = after or #line.text + 1
      rows[#rows + 1] = { text = line.text:sub(from, after - 1), line = line, starts = from == 1 }
      from = after
    until from > #line.text
  end
  wrapped = math.max(upTo, wrapped)
end

local function clean(text)
  text = #text > LONGEST_LINE and text:sub(1, LONGEST_LINE) .. "…" or text
  return (utf8.len(text) and text or text:gsub("[\x80-\xff]", "?")):gsub("\t", "  "):gsub("%c", " ")
end

---@param kind string
---@param text string any number of lines
function transcript.add(kind, text)
  local count, before = #lines, #rows
  for line in (text:sub(-1) == "\n" and text or text .. "\n"):gmatch("([^\n]*)\n") do
    lines[#lines + 1] = { text = clean(line), kind = kind, whole = text }
  end
  if kind ~= "printed" then back = 0 end
  if back > 0 and wrapped == count then
    wrap(#lines)
    back = back + #rows - before
  end
  if #lines <= MOST_LINES + SLACK then return end
  local dropped, first = #lines - MOST_LINES, 1
  while rows[first] and rows[first].line ~= lines[dropped + 1] do
    first = first + 1
  end
  lines = table.move(lines, dropped + 1, #lines, 1, {})
  rows, wrapped = table.move(rows, first, #rows, 1, {}), math.max(wrapped - dropped, 0)
end

---@param kind string? with none, all of it
function transcript.clear(kind)
  local kept = {}
  for _, line in ipairs(lines) do
    if kind and line.kind ~= kind then kept[#kept + 1] = line end
  end
  lines, back = kept, 0
  rewrap()
end

---@return string
function transcript.text()
  local pieces = {}
  for i, line in ipairs(lines) do
    pieces[i] = (line.kind == "typed" and "> " or "") .. line.text .. "\n"
  end
  return table.concat(pieces)
end

---@return boolean
function transcript.isEmpty()
  return #lines == 0
end

---@param way 1|-1 up, or down
function transcript.turnPage(way)
  back = math.max(back + way * math.max(seen - 1, 1), 0)
end

---@param room Rect
---@param areaOf fun(line: Said): Area
function transcript.draw(room, areaOf)
  local function wheel(event)
    back = math.max(back + event.y * WHEEL_ROWS, 0)
  end
  pointer.area(room, { wheel = wheel })
  local bar = room:cutRight(widgets.SCROLLBAR)
  local fitting = math.max((room.w - LEAD) // theme.CHAR, 1)
  if fitting ~= across then rewrap() end
  across, seen = fitting, room.h // theme.LINE
  wrap(#lines)
  back = math.min(back, math.max(#rows - seen, 0))
  widgets.scrollbar(bar, #rows - seen - back, seen, #rows, function(at)
    back = #rows - seen - at
  end)
  local face = font("mono")
  for index = #rows - back, math.max(#rows - back - seen + 1, 1), -1 do
    local row, place = rows[index], room:cutBottom(theme.LINE)
    if place:has(pointer.x, pointer.y) and pointer.area(place, areaOf(row.line)) then
      widgets.fill(place, theme.PANEL)
    end
    if row.starts and row.line.kind == "typed" then
      text(">", place.x + 2, place.y + 1, theme.ACCENT)
    end
    text(row.text, place.x + LEAD, place.y + 1, COLORS[row.line.kind])
  end
  font(face)
end

return transcript
