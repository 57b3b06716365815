-- The code editor: its keys and its mouse. The code and its panes are drawn in ui/lens.lua.

local assist = require "code.assist"
local columns = require "code.columns"
local commands = require "ui.commands"
local completion = require "code.completion"
local cursorKeys = require "code.keys"
local debugPanel = require "debug.panel"
local debugSession = require "debug.session"
local debugValues = require("debug.values").ofDebugger
local definition = require "code.definition"
local dialog = require "ui.dialog"
local finder = require "code.finder"
local lens = require "ui.lens"
local lexer = require "code.lexer"
local live = require "project.live"
local margin = require "debug.margin"
local openFiles = require "code.open_files"
local outline = require "code.outline"
local overlay = require "ui.overlay"
local pointer = require "ui.pointer"
local sources = require "code.sources"
local status = require "ui.status"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local tuner = require "code.tuner"
local typing = require "code.typing"
local widgets = require "ui.widgets"

local TYPING_PAUSE = 30 -- frames, after which the game gets the code
local BLINK = 32
local WHEEL_LINES = 3
local TAB_ROW = 13

local editor = { leastWidth = 240 }

local offered ---@type Completion?
local tuned ---@type Tunable?
local stillFrames = 0

local currentPage = openFiles.page

local function currentCursor()
  return currentPage().cursor
end

---@param line integer
function editor.goTo(line)
  openFiles.jump { name = tabs.CODE.file, line = line, col = 0 }
  currentCursor():moveHome(false)
  offered = nil
  finder.blur()
end

local function askForLine()
  local count = #tabs.document().content.lines
  dialog.prompt("Go to line", ("From 1 to %d."):format(count), "", function(value)
    local line = math.tointeger(tonumber(value))
    if not line then return "Type a number." end
    editor.goTo(line)
  end)
end

local function accept(offer)
  local cursor = currentCursor()
  cursor:moveTo({ line = cursor.caret.line, col = assert(offered).from }, true)
  typing.insert(cursor, offer.text)
  offered = nil
  live.hold(TYPING_PAUSE)
end

-- Makes a command of one that acts on the cursor. Each use is a step of undo.
---@param key CursorCommand
local function commandFor(key)
  local function run(event)
    local cursor = currentCursor()
    cursor.document:seal()
    offered = nil
    key.act(cursor, key.with, event.shift)
    cursor.document:seal()
  end
  return { keys = key.keys, hint = key.hint, shifts = key.shifts, run = run }
end

-- Backspace or Delete. A run of them is one step of undo, together with any typing.
local function eraser(keys, way)
  local function run(event)
    typing.erase(currentCursor(), way, event.ctrl)
    offered = offered and completion.at(currentCursor())
  end
  return { keys = keys, shifts = true, run = run }
end

local function turnPage(cursor, way, selecting)
  local page = currentPage()
  page.top = page.top + way * page:rows()
  cursor:moveDown(way * page:rows(), selecting)
end

local function complete(cursor)
  offered = completion.at(cursor, true)
end

local function goToDefinition(cursor)
  finder.blur()
  definition.goTo(cursor.document, cursor.caret)
end

local orInPage = commands.orInPage

local SMALLER =
  commands.new(orInPage("Ctrl+- Ctrl+NumMinus", "Alt+-"), "Smaller text", lens.resize, -1)
local LARGER = commands.new(orInPage("Ctrl+= Ctrl++", "Alt+= Alt++"), "Larger text", lens.resize, 1)
SMALLER.icon, LARGER.icon, LARGER.shifts = "minus", "plus", true
local BUTTONS = { debugPanel.TOGGLE, SMALLER, LARGER, outline.TOGGLE, finder.IN_FILES }

editor.commands = {
  SMALLER,
  LARGER,
  commands.new(orInPage("Ctrl+0", "Alt+0"), "The usual text size", lens.resize, 0),
  commands.new(openFiles.NEXT_KEYS, "The next tab", openFiles.cycle, 1),
  commands.new(orInPage("Ctrl+Shift+Tab", "Alt+PageUp"), "The tab before", openFiles.cycle, -1),
  commands.new(openFiles.CLOSE_KEYS, "Close the tab", openFiles.close),
  commands.new("Alt+Left Ctrl+[", "Go back", openFiles.retrace, -1),
  commands.new("Alt+Right Ctrl+]", "Go forward again", openFiles.retrace, 1),
  commandFor { keys = "Ctrl+G Ctrl+L", act = askForLine, hint = "Go to a line" },
  commandFor { keys = "Alt+G", act = goToDefinition, hint = "Go to the definition" },
  outline.MENU,
  outline.TOGGLE,
  commandFor { keys = "Ctrl+Space", act = complete, hint = "Complete the name" },
  commandFor { keys = "PageUp", act = turnPage, with = -1, shifts = true },
  commandFor { keys = "PageDown", act = turnPage, with = 1, shifts = true },
  eraser("Backspace Ctrl+Backspace", -1),
  eraser("Delete Ctrl+Delete", 1),
  { keys = "Esc", run = finder.close },
}
for _, key in ipairs(cursorKeys) do
  table.insert(editor.commands, commandFor(key))
end
editor.commands = commands.join(editor.commands, finder.commands, debugPanel.commands)

-- Enter takes an offer only if it was chosen, so that typing straight on is never changed.
local function keyForOffers(list, name)
  local way = ({ Up = -1, Down = 1 })[name]
  if way then
    list.index, list.browsed = (list.index + way - 1) % #list.offers + 1, true
  elseif name == "Tab" or (name == "Enter" and list.browsed) then
    accept(list.offers[list.index])
  elseif name == "Esc" then
    offered = nil
  else
    return false
  end
  return true
end

function editor.key(event)
  stillFrames = 0
  if debugPanel.focused() and debugPanel.key(event) then return true end
  if not event.ctrl then live.hold(TYPING_PAUSE) end
  if offered and keyForOffers(offered, commands.nameOf(event, true)) then return true end
  return finder.key(event)
end

function editor.type(text)
  if debugPanel.focused() then return debugPanel.type(text) end
  local page = currentPage()
  if finder.focused() then return finder.type(text) end
  local refusal = page.cursor.document.content.readOnly
  if refusal then return status.complain(refusal) end
  typing.type(page.cursor, text)
  offered, stillFrames = completion.at(page.cursor), 0
  live.hold(TYPING_PAUSE)
end

editor.start, editor.keep = openFiles.restore, openFiles.remember

local isReadingAhead = true

function editor.update()
  stillFrames = stillFrames + 1
  if stillFrames % BLINK == 0 then openFiles.remember() end
  isReadingAhead = isReadingAhead and sources.readAhead()
  if stillFrames == TYPING_PAUSE and not isReadingAhead then sources.refresh() end
  return stillFrames % BLINK == 0
end

function editor.leave()
  offered = nil
end

function editor.undone(document)
  offered = nil
  if document.lastEdit then currentCursor():moveTo(document.lastEdit) end
end

---Differs for each line of each file.
---@return string
function editor.lineName()
  return ("%s:%d"):format(tabs.CODE.file, currentCursor().caret.line)
end

function editor.position()
  local cursor = currentCursor()
  return ("%sLine %d, column %d"):format(
    cursor.document.content.readOnly and "Read-only. " or "",
    cursor.caret.line,
    columns.of(cursor:line(), cursor.caret.col) + 1
  )
end

local function tune(document, number, event)
  local drag = tuner.drag(document, number, event.x)
  tuned = number
  live.hold(0)
  return {
    move = drag.move,
    finish = function()
      drag.finish()
      tuned = nil
    end,
  }
end

local function press(page, event)
  local cursor, character = page.cursor, page:characterAt(event.x, event.y)
  local place, number =
    page:placeAt(event.x, event.y), character and tuner.at(cursor.document, character)
  cursor.document:seal()
  finder.blur()
  debugPanel.blur()
  offered, stillFrames = nil, 0
  if number and (event.ctrl or event.button == pointer.SECOND) then
    return tune(cursor.document, number, event)
  end
  if event.ctrl and character then
    cursor:moveTo(character)
    return definition.goTo(cursor.document, character)
  end
  if event.clicks == 2 then return cursor:select(cursor:wordAt(place)) end
  if event.clicks > 2 then
    cursor:select({ line = place.line, col = 0 }, cursor.document:endOf(place.line))
    return cursor:moveAcross(1, false, true)
  end
  cursor:moveTo(place, event.shift)
  cursor.moved = false
  return {
    move = function(x, y)
      cursor:moveTo(page:placeAt(x, y), true)
      cursor.moved = not page.rect:has(x, y)
    end,
  }
end

-- What the pointer is on: a number to drag, or a function or a variable to tell of.
local function drawHover(page, area)
  local character = pointer.over(page.rect) and page:characterAt(pointer.x, pointer.y)
  local number = tuned or character and tuner.at(page.cursor.document, character)
  if number then
    local span = page:span(number.line, number.col, number.col + #number.text)
    widgets.outline(span:inset(-2, -1), tuned and theme.ACCENT or theme.EDGE, 2)
    area.keys, area.hint =
      "Ctrl+drag", "Tune it in the running game. The right button does too; Shift is coarse"
  elseif character then
    local token = lexer.at(page.cursor.document, character)
    if not token or token.kind ~= "name" then return end
    local start = { line = character.line, col = token.col }
    local entry = completion.functionAt(page.cursor.document, start)
    if entry and entry.parameters then
      area.hint = ("%s(%s)%s"):format(
        entry.name,
        table.concat(entry.parameters, ", "),
        entry.help ~= "" and ": " .. entry.help or ""
      )
    elseif debugSession.inView() then
      local name = debugPanel.nameAt(page.cursor:line(character.line), character.col)
      area.hint = name and debugValues:glimpse(name)
    else
      area.keys, area.hint = "Ctrl+click", "Go to the definition"
    end
  end
end

local function drawAtCaret(page, room)
  local cursor = page.cursor
  local caret = page:span(cursor.caret.line, cursor.caret.col, cursor.caret.col)
  if stillFrames // BLINK % 2 == 0 and caret.x >= page.rect.x then
    rectFill(caret.x - 1, caret.y, 1, caret.h, theme.ACCENT)
  end
  if not room:has(caret.x, caret.y) then return end
  local entry, argument = completion.callAt(cursor)
  local chosen = offered and offered.offers[offered.index].entry
  if chosen then
    assist.drawSignature(room, caret, chosen)
  elseif entry then
    assist.drawSignature(room, caret, entry, argument)
  end
  if offered then
    assist.drawOffers(
      room,
      page:span(cursor.caret.line, offered.from, offered.from),
      offered,
      accept
    )
  end
end

local function drawPage(room, document)
  local page, problem = currentPage(), live.problem()
  local area = {
    press = function(event)
      return press(page, event)
    end,
    wheel = function(event)
      if event.ctrl then return event.y ~= 0 and lens.resize(event.y > 0 and 1 or -1) end
      page.top = page.top - (event.shift and 0 or event.y * WHEEL_LINES)
      page.left = page.left + (event.shift and -event.y or event.x) * WHEEL_LINES
    end,
  }
  pointer.area(room, area)
  widgets.within(room, function()
    page:draw(
      room:inset(0),
      problem and problem.file == document.name and problem.line or nil,
      margin.draw
    )
    drawHover(page, area)
    local elsewhere = finder.focused() or debugPanel.focused()
    if not tabs.gameHasKeys() and not elsewhere and not overlay.current() then
      drawAtCaret(page, room)
    end
  end)
end

local function drawTabRow(row)
  for i = #BUTTONS, 1, -1 do
    widgets.button(row:cutRight(widgets.widthOf(BUTTONS[i])), BUTTONS[i], true)
  end
  if debugPanel.REPLAY.enabled() then widgets.buttons(row, { debugPanel.REPLAY }, true) end
  openFiles.draw(row)
end

---@param room Rect
---@param document TextDocument
function editor.draw(room, document)
  drawTabRow(room:cutTop(TAB_ROW))
  local atRest = stillFrames >= TYPING_PAUSE and not pointer.dragging()
  finder.draw(room, atRest)
  local panelTop
  lens.draw(room, function(inner, ratio)
    panelTop = debugPanel.draw(inner, ratio, function(rest)
      local edges = { finder.drawResults(rest), outline.draw(rest, atRest, finder.blur) }
      drawPage(rest, document)
      for _, drawEdge in pairs(edges) do
        drawEdge()
      end
    end)
  end)
  if panelTop then debugPanel.drawHead(room:moved(0, panelTop)) end
end

return editor
