-- The matches in all files, as a list under the code.

local List = require "ui.list"
local Text = require "documents.text"
local columns = require "code.columns"
local files = require "project.files"
local openFiles = require "code.open_files"
local panes = require "ui.panes"
local search = require "code.search"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local PANE = { name = "results", side = "bottom", usual = 0.35, least = 30, leaves = 40 }
local NUMBER_WIDTH, LEAD, TAIL = 30, 40, 300 -- the last two are bytes of the line, around a match

---A match, or with a `count` the heading of a file's.
---@class Match: Location
---@field count integer?
---@field text string? the match's line

local results = {}

local rows, hits, fileCount = {}, {}, 0 ---@type Match[], Match[], integer
local foundAt, foundFor

---Searches again if a file or the question has changed.
---@param evenIfEdited boolean or else an edit waits, as while it is being typed
function results.refresh(evenIfEdited)
  local question = ("%s %s %s"):format(search.exact, search.wholeWords, search.text)
  if question == foundFor and (foundAt == files.clock() or not evenIfEdited) then return end
  rows, hits, fileCount, foundAt, foundFor = {}, search.inCart(), 0, files.clock(), question
  local heading
  for _, hit in ipairs(hits) do
    if not heading or heading.name ~= hit.name then
      heading = { name = hit.name, line = hit.line, col = hit.col, count = 0 }
      rows[#rows + 1], fileCount = heading, fileCount + 1
    end
    ---@cast hit Match
    hit.text = files.open(hit.name).content.lines[hit.line]
    rows[#rows + 1], heading.count = hit, heading.count + 1
  end
end

local function isBefore(a, b)
  if a.name ~= b.name then return a.name < b.name end
  return Text.isBefore(a, b)
end

local function selectionStart()
  local cursor = openFiles.page().cursor
  local from = cursor:range()
  return { name = cursor.document.name, line = from.line, col = from.col }
end

-- The first of a sorted list that is not before a place, or else one past its end.
local function firstFrom(list, place)
  local low, high = 1, #list + 1
  while low < high do
    local middle = (low + high) // 2
    if isBefore(list[middle], place) then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

---Selects the first match from the selection's start on, or the last before it, around the ends.
---@param way 1|-1
---@param skip integer bytes
function results.seek(way, skip)
  results.refresh(true)
  if #hits == 0 then return end
  local from = selectionStart()
  from.col = from.col + (way > 0 and skip or 0)
  local index = firstFrom(hits, from) + math.min(way, 0)
  openFiles.show(hits[(index - 1) % #hits + 1], #search.text)
end

---@return string
function results.summary()
  local count = #hits == search.MOST_HITS and "The first " .. #hits or tostring(#hits)
  return ("%s in %d file%s"):format(count, fileCount, fileCount == 1 and "" or "s")
end

local function drawRow(row, hit)
  if hit.count then
    row:cutLeft(widgets.label(row, hit.name, theme.ACCENT), theme.GAP)
    return widgets.label(row, tostring(hit.count), theme.FAINT)
  end
  widgets.label(row:cutLeft(NUMBER_WIDTH, 2 * theme.GAP), tostring(hit.line), theme.FAINT, "right")
  local start = math.max(columns.step(hit.text, hit.col - LEAD, -1), #hit.text:match("^%s*"))
  local stop = hit.col + #search.text
  local function write(piece, color, face)
    piece = piece:gsub("\t", " ")
    local place = row:cutLeft(columns.of(piece, #piece) * theme.CHAR)
    if face then widgets.fill(place:moved(-1, 0), face) end
    if place.w > 0 then text(piece, place.x, place.y + 1, color) end
  end
  font("mono")
  write(hit.text:sub(start + 1, hit.col), theme.MUTED)
  write(hit.text:sub(hit.col + 1, stop), theme.BRIGHT, theme.WOOD)
  write(hit.text:sub(stop + 1, stop + TAIL), theme.MUTED)
  font()
end

local list = List.new("Show this match", drawRow)

---Takes its pane off the bottom of the room.
---@param room Rect
---@param choose fun(hit: Location)
---@return fun() drawEdge
function results.draw(room, choose)
  local pane, drawEdge = panes.cut(room, PANE)
  widgets.fill(pane, theme.PANEL)
  if #rows == 0 then
    local advice = search.text == "" and "Type what to find, above" or "No file has that"
    widgets.label(pane, advice, theme.FAINT, "center")
  end
  local from = selectionStart()
  local current = firstFrom(rows, from)
  if rows[current] and rows[current].count then current = current + 1 end
  local isOnHit = rows[current] and not isBefore(from, rows[current])
  list:draw(pane:inset(0, 1), rows, isOnHit and current or nil, choose)
  return drawEdge
end

return results
