-- Find and replace: a bar over the code. Letter case counts only if the text sought has a capital.

local Document = require "documents.document"
local Field = require "ui.field"
local commands = require "ui.commands"
local status = require "ui.status"
local theme = require "ui.theme"
local typing = require "code.typing"
local widgets = require "ui.widgets"

local finder = {}

local sought, replacement = Field.new(""), Field.new("")
local shown, replacing, missed = false, false, false
local focus ---@type Field?

---The bytes before each match in a line, while the bar is shown.
---@param line string
---@return integer[] cols
---@return integer length
function finder.matches(line)
  local text, cols = sought.value, {}
  if text == "" or not shown then return cols, 0 end
  if not text:find("%u") then line = line:lower() end
  local at = line:find(text, 1, true)
  while at do
    cols[#cols + 1] = at - 1
    at = line:find(text, at + #text, true)
  end
  return cols, #text
end

local inLowerCase = Document.cached(function(document)
  return table.concat(document.content.lines, "\n"):lower()
end)

-- One search of the whole text rules a match out faster than one of each line.
local function mayOccur(document)
  return inLowerCase(document):find(sought.value:lower(), 1, true) ~= nil
end

-- The nearest line after `line`, around the ends, that has a match.
local function nextLineWith(lines, line, way)
  local text, anyCase = sought.value, not sought.value:find("%u")
  for i = 1, #lines do
    local number = (line - 1 + i * way) % #lines + 1
    if (anyCase and lines[number]:lower() or lines[number]):find(text, 1, true) then
      return number
    end
  end
end

-- Selects the first match from the selection's start on, or the last one before it.
local function seek(cursor, way, skip)
  if sought.value == "" then return end
  local from = cursor:range()
  local line, found = from.line, nil
  for _, col in ipairs((finder.matches(cursor:line(line)))) do
    if way < 0 and col < from.col or way > 0 and not found and col >= from.col + skip then
      found = col
    end
  end
  if not found then
    line = mayOccur(cursor.document) and nextLineWith(cursor.document.content.lines, line, way)
  end
  missed = not line
  if not line then return end
  local cols, length = finder.matches(cursor:line(line))
  found = found or cols[way > 0 and 1 or #cols]
  cursor:select({ line = line, col = found }, { line = line, col = found + length })
end

local function replaceOne(cursor)
  local cols, length = finder.matches(cursor:selected())
  if cols[1] == 0 and length == #cursor:selected() then
    typing.insert(cursor, replacement.value)
    cursor.document:seal()
  end
  seek(cursor, 1, 0)
end

local function replaceAll(cursor)
  local document, count = cursor.document, 0
  document:seal()
  for number, line in ipairs(document.content.lines) do
    local cols, length = finder.matches(line)
    for i = #cols, 1, -1 do
      document:replaceIn(number, cols[i], cols[i] + length, replacement.value)
    end
    count = count + #cols
  end
  document:seal()
  cursor:moveTo(cursor.caret)
  status.say(("Replaced %d"):format(count))
end

---@param cursor Cursor
---@param withReplacement boolean
function finder.open(cursor, withReplacement)
  local selected = cursor:selected()
  sought = Field.new(selected ~= "" and not selected:find("\n") and selected or sought.value)
  shown, replacing, missed, focus = true, withReplacement, false, sought
end

---@return boolean wasOpen
function finder.close()
  local wasOpen = shown
  shown, focus = false, nil
  return wasOpen
end

function finder.blur()
  focus = nil
end

---@return boolean
function finder.focused()
  return focus ~= nil
end

---@param cursor Cursor
---@param text string
function finder.type(cursor, text)
  assert(focus):type(text)
  if focus == sought then seek(cursor, 1, 0) end
end

---@param cursor Cursor
---@param event Event
---@return boolean taken
function finder.key(cursor, event)
  if not focus then return false end
  local name, before = commands.nameOf(event, false), sought.value
  if name == "Enter" and focus == replacement then
    replaceOne(cursor)
  elseif name == "Ctrl+Enter" and replacing then
    replaceAll(cursor)
  elseif name == "Enter" or name == "Up" or name == "Down" then
    seek(cursor, (event.shift or name == "Up") and -1 or 1, 1)
  elseif name == "Tab" then
    focus = replacing and focus == sought and replacement or sought
  elseif focus:key(event) then
    if sought.value ~= before then seek(cursor, 1, 0) end
  else
    return false
  end
  return true
end

---Takes its bar off the top of the room, if it is shown.
---@param room Rect
---@param cursor Cursor
function finder.draw(room, cursor)
  if not shown then return end
  local bar = widgets.toolbar(room)
  widgets.buttons(
    bar,
    { { icon = "cross", keys = "Esc", hint = "Close", run = finder.close } },
    true
  )
  local width = replacing and bar.w // 3 or bar.w // 2
  sought:draw(bar:cutLeft(width, theme.GAP), focus == sought, function()
    focus = sought
  end)
  widgets.buttons(bar, {
    {
      icon = "up",
      keys = "Shift+Enter",
      hint = "The match before",
      run = function()
        seek(cursor, -1, 1)
      end,
    },
    {
      icon = "down",
      keys = "Enter",
      hint = "The next match",
      run = function()
        seek(cursor, 1, 1)
      end,
    },
  })
  if replacing then
    widgets.buttons(bar, {
      {
        label = "Replace",
        hint = "Replace this match",
        run = function()
          replaceOne(cursor)
        end,
      },
      {
        label = "All",
        keys = "Ctrl+Enter",
        hint = "Replace every match",
        run = function()
          replaceAll(cursor)
        end,
      },
    }, true)
    replacement:draw(bar, focus == replacement, function()
      focus = replacement
    end)
  elseif missed and sought.value ~= "" then
    widgets.label(bar, "No match", theme.ERROR_LIGHT)
  end
end

return finder
