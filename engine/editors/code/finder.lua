-- Find and replace, in the file in view or in them all: a bar over the code.

local Field = require "ui.field"
local commands = require "ui.commands"
local openFiles = require "code.open_files"
local results = require "code.results"
local search = require "code.search"
local status = require "ui.status"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local typing = require "code.typing"
local widgets = require "ui.widgets"

local LABEL_WIDTH, LEAST_FIELD, WIDEST_FIELD = 34, 50, 150

local finder = { everywhere = false }

local sought, replacement = Field.new(""), Field.new("")
local shown, replacing, missed = false, false, false
local focus ---@type Field?

local function cursorInView()
  return openFiles.page().cursor
end

-- The nearest line after `line`, around the ends, that has a match.
local function nextLineWith(document, line, way)
  local lines = document.content.lines
  for i = 1, search.inDocument(document, 1)[1] and #lines or 0 do
    local number = (line - 1 + i * way) % #lines + 1
    if search.inLine(lines[number])[1] then return number end
  end
end

-- Selects the first match from the selection's start on, or the last one before it.
local function seek(way, skip)
  local cursor = cursorInView()
  if not cursor:hasSelection() then skip = 0 end
  if finder.everywhere then return results.seek(way, skip) end
  local from = cursor:range()
  local line, found = from.line, nil
  for _, col in ipairs(search.inLine(cursor:line(line))) do
    if way < 0 and col < from.col or way > 0 and not found and col >= from.col + skip then
      found = col
    end
  end
  if not found then line = nextLineWith(cursor.document, line, way) end
  missed = not line
  if not line then return end
  local cols = search.inLine(cursor:line(line))
  found = found or cols[way > 0 and 1 or #cols]
  openFiles.show({ name = cursor.document.name, line = line, col = found }, #search.text)
end

local function ask()
  search.text = sought.value
  if not finder.everywhere then seek(1, 0) end
end

local function replaceOne()
  local cursor = cursorInView()
  local from, to = cursor:range()
  for _, col in ipairs(from.line == to.line and search.inLine(cursor:line()) or {}) do
    if col == from.col and col + #search.text == to.col then
      cursor.document:seal()
      typing.insert(cursor, replacement.value)
      cursor.document:seal()
    end
  end
  seek(1, 0)
end

-- A file that changed is left in view, so that an undo goes to the replacement.
local function replaceAll()
  local inView = cursorInView().document
  if inView.content.readOnly and not finder.everywhere then return end
  local stamp = inView.stamp
  local count, changed =
    search.replace(finder.everywhere and search.documents() or { inView }, replacement.value)
  if changed[1] and inView.stamp == stamp then
    local place = assert(changed[1].lastEdit)
    openFiles.jump { name = changed[1].name, line = place.line, col = place.col }
  end
  cursorInView():moveTo(cursorInView().caret)
  results.refresh(true)
  local inFiles = #changed > 1 and (" in %d files. One undo takes it all back"):format(#changed)
  status.say(("Replaced %d%s"):format(count, inFiles or ""))
end

local function open(options)
  local selected = cursorInView():selected()
  sought = Field.new(selected ~= "" and not selected:find("\n") and selected or sought.value)
  shown, missed, focus, search.text = true, false, sought, sought.value
  replacing, finder.everywhere = options.replacing, options.everywhere
end

---@return boolean wasOpen
function finder.close()
  local wasOpen = shown
  shown, focus, search.text = false, nil, ""
  return wasOpen
end

local function offerReplace()
  replacing, focus = true, replacement
end

local SWITCHES = {
  commands.switch(search, "exact", {
    label = "Aa",
    keys = "Alt+C",
    hint = "Match letter case. It also counts if you type a capital",
  }, ask),
  commands.switch(search, "wholeWords", {
    label = "Word",
    keys = "Alt+X",
    hint = "Match whole words only",
  }, ask),
  commands.switch(finder, "everywhere", {
    label = "All files",
    keys = "Alt+A",
    hint = "Look in every file",
  }, ask),
}
for _, switch in ipairs(SWITCHES) do
  function switch.enabled()
    return shown
  end
end
local STEPS = {
  {
    icon = "up",
    keys = "Shift+Enter",
    hint = "The match before",
    run = commands.bind(seek, -1, 1),
  },
  { icon = "down", keys = "Enter", hint = "The next match", run = commands.bind(seek, 1, 1) },
}
local REPLACERS = {
  { label = "Replace", hint = "Replace this match", run = replaceOne },
  { label = "All", keys = "Ctrl+Enter", hint = "Replace every match", run = replaceAll },
}
local CLOSE = { { icon = "cross", keys = "Esc", hint = "Close", run = finder.close } }
local OFFER_REPLACE = {
  { icon = "replace", keys = "Ctrl+H", hint = "Replace what is found", run = offerReplace },
}

finder.IN_FILES = commands.new("Ctrl+Shift+F", "Find in all files", open, { everywhere = true })
finder.IN_FILES.icon = "search"

finder.commands = commands.join({
  commands.new("Ctrl+F", "Find", open, {}),
  commands.new("Ctrl+H", "Find and replace", open, { replacing = true }),
  finder.IN_FILES,
  commands.new(
    "Ctrl+Shift+H",
    "Replace in all files",
    open,
    { replacing = true, everywhere = true }
  ),
}, SWITCHES)

function finder.blur()
  focus = nil
end

---@return boolean
function finder.focused()
  return focus ~= nil
end

---@param text string
function finder.type(text)
  assert(focus):type(text)
  if focus == sought then ask() end
end

---@param event Event
---@return boolean taken
function finder.key(event)
  if not focus then return false end
  local name, before = commands.nameOf(event, false), sought.value
  if name == "Enter" and focus == replacement then
    replaceOne()
  elseif name == "Ctrl+Enter" and replacing then
    replaceAll()
  elseif name == "Enter" or name == "Up" or name == "Down" then
    seek((event.shift or name == "Up") and -1 or 1, 1)
  elseif name == "Tab" then
    focus = replacing and focus == sought and replacement or sought
  elseif focus:key(event) then
    if sought.value ~= before then ask() end
  else
    return false
  end
  return true
end

local function drawField(bar, label, field, width)
  widgets.label(bar:cutLeft(LABEL_WIDTH), label, theme.MUTED)
  field:draw(bar:cutLeft(width, theme.GAP), focus == field and not tabs.gameHasKeys(), function()
    focus = field
  end)
end

---Takes its bars off the top of the room, if it is shown.
---@param room Rect
---@param atRest boolean nothing is being typed in the code
function finder.draw(room, atRest)
  if not shown then return end
  if finder.everywhere then results.refresh(atRest or focus ~= nil) end
  local bar = widgets.toolbar(room)
  widgets.buttons(bar, CLOSE, true)
  widgets.buttons(bar, SWITCHES, true)
  local width = math.clamp((bar.w - LABEL_WIDTH) * 2 // 5, LEAST_FIELD, WIDEST_FIELD)
  drawField(bar, "Find", sought, width)
  widgets.buttons(bar, replacing and STEPS or commands.join(STEPS, OFFER_REPLACE))
  if replacing then
    bar = widgets.toolbar(room)
    drawField(bar, "Replace", replacement, width)
    widgets.buttons(bar, REPLACERS)
  end
  if search.text == "" then return end
  if finder.everywhere then return widgets.label(bar, results.summary(), theme.MUTED) end
  if missed then widgets.label(bar, "No match", theme.ERROR_LIGHT) end
end

---Takes the list of matches off the bottom of the room, if there is one.
---@param room Rect
---@return fun()? drawEdge
function finder.drawResults(room)
  if not shown or not finder.everywhere then return nil end
  return results.draw(room, function(hit)
    openFiles.jump(hit, #search.text)
    focus = nil
  end)
end

return finder
