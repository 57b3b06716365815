-- The debugger's panel under the code, and its commands.

local Field = require "ui.field"
local Rect = require "ui.rect"
local Tree = require "ui.tree"
local commands = require "ui.commands"
local files = require "project.files"
local margin = require "debug.margin"
local openFiles = require "code.open_files"
local panes = require "ui.panes"
local plot = require "debug.plot"
local session = require "debug.session"
local setOf = require "set_of"
local status = require "ui.status"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local values = require "debug.values"
local widgets = require "ui.widgets"

local PANE = { name = "debugger", side = "bottom", usual = 0.42, least = 60, leaves = 40 }
local CALLS = { name = "calls", side = "left", usual = 0.3, least = 40 }
local PLOT = { name = "plot", side = "bottom", usual = 0.4, least = 30, leaves = 30 }
local CODE_KEYS = setOf "Esc Enter NumEnter Tab Up Down PageUp PageDown"
local LONGEST_NAME = 200
local MENU_ANCHOR = Rect.new(40, 40, 0, 0)

local panel = {}

local field, focused = Field.new(""), false

---The variable or field that a place in the code is on, such as `ships[i].x`.
---@param line string
---@param col integer
---@return string?
function panel.nameAt(line, col)
  local plain = line:gsub("%.%.", "  ")
  local before = plain:sub(math.max(col - LONGEST_NAME, 0) + 1, col):reverse()
  local from, to = col + 1, col + #plain:match("^[%w_.]*", col + 1)
  while true do
    local part = before:match("^[%w_.]+") or before:match("^%b][")
    if not part then break end
    from, before = from - #part, before:sub(#part + 1)
  end
  return line:sub(from, to):match("^[%a_].*")
end

-- The field's expression, or else what is selected in the code or has its caret.
local function chosen()
  local cursor = openFiles.page().cursor
  local expression = focused and field.value
    or cursor:hasSelection() and cursor:selected()
    or panel.nameAt(cursor:line(), cursor.caret.col)
  if expression and expression:find("%S") then return expression end
  status.complain("Put the caret on a variable, or type an expression in the debugger")
end

local function withChosen(action)
  return function()
    local expression = chosen()
    if expression then action(expression) end
  end
end

local function isActive()
  return session.open and session.news.state ~= "idle"
end

local function mover(keys, icon, hint, motion, backwards)
  local function run()
    session.move(motion, backwards)
  end
  return { keys = keys, icon = icon, hint = hint, run = run }
end

local function pause()
  session.ask(debugger.pause)
end

local RUN_ON = mover("F5", "play", "Run on to the next breakpoint", "run")
local PAUSE = { keys = "F5", icon = "pause", hint = "Stop at the next line", run = pause }
local BACK = {
  mover("Ctrl+F5", "runBack", "Run back to the last breakpoint", "run", true),
  mover("Ctrl+F6", "backOut", "Step back out, to the line that made this call", "out", true),
  mover("Shift+F6", "backInto", "Step back into the last call", "into", true),
  mover("F6", "backOver", "Step back a line", "over", true),
}
local ON = {
  mover("F7", "over", "Step on a line", "over"),
  mover("Shift+F7", "into", "Step into the call", "into"),
  mover("Ctrl+F7", "out", "Step out of this call", "out"),
}

local function runOrPause()
  return session.news.state == "stopped" and RUN_ON or PAUSE
end

---While the game is stopped at a line, F5 to F7 are the debugger's.
---@param event Event
---@return boolean taken
function panel.functionKey(event)
  if not isActive() and not event.ctrl then return false end
  if event.repeated and event.place == "F5" then return true end
  return commands.run(commands.join(BACK, { runOrPause() }, ON), event)
end

local function toggle()
  local showing = session.open and tabs.current() == tabs.CODE
  session.open, focused = not showing, false
  if showing then return end
  if tabs.current() ~= tabs.CODE then tabs.show(tabs.CODE) end
  if session.stopped() then return session.show(session.call) end
  pause()
end

panel.TOGGLE = {
  keys = "Ctrl+6",
  icon = "bug",
  hint = "Stop the game in the debugger, or close that",
  run = toggle,
  on = function()
    return session.open
  end,
}

local WHO = {
  keys = "Alt+S",
  icon = "who",
  hint = "Who set this? Go back to the line that last changed it",
  run = withChosen(session.whoSet),
}
local PLOT_IT = {
  keys = "Alt+P",
  icon = "plot",
  hint = "Plot this over the whole run",
  run = withChosen(plot.show),
}

local function atCaret(action)
  return function()
    action(tabs.document(), openFiles.page().cursor.caret.line, MENU_ANCHOR)
  end
end

local function focus()
  session.open, focused, field.selected = true, true, true
end

panel.REPLAY = {
  keys = "Alt+R",
  label = "Debug it",
  hint = "Run this replay or report, and stop at its end",
  enabled = function()
    return tabs.CODE.file:find("%.replay$") ~= nil
  end,
  run = function()
    session.ask(debugger.openReport, tabs.CODE.file, files.bytes(tabs.CODE.file) or "")
  end,
}

---Those of the code editor.
panel.commands = {
  { keys = margin.KEYS, hint = "Set a breakpoint, or remove it", run = atCaret(margin.toggle) },
  {
    keys = "Alt+B",
    hint = "Give a breakpoint a condition or a message",
    run = atCaret(margin.offer),
  },
  { keys = "Alt+E", hint = "Evaluate an expression", run = focus },
  WHO,
  PLOT_IT,
  panel.REPLAY,
}

---Whether its field has the keys, in place of the code.
---@return boolean
function panel.focused()
  return focused and session.open
end

function panel.blur()
  focused = false
end

---@param text string
function panel.type(text)
  field:type(text)
end

---For while it is focused. A shortcut of the code's takes the keys back there.
---@param event Event
---@return boolean taken
function panel.key(event)
  local name = commands.nameOf(event, false)
  if name == "Esc" then focused = false end
  if name == "Enter" and field.value:find("%S") then
    values.watch(field.value)
    field.selected = true
  end
  if field:key(event) or commands.run(panel.commands, event) then return true end
  if event.ctrl and not event.alt and name ~= "Ctrl+S" then focused = false end
  return CODE_KEYS[event.place] == true
end

local function callNodes()
  local nodes = {}
  for index, call in ipairs(session.calls) do
    local place = ("%s:%d"):format(call.file:match("[^/]*$"), session.lineOf(index) or call.line)
    nodes[index] = {
      id = tostring(index),
      label = call.name,
      value = place .. (call.resumed and " (coroutine)" or ""),
      color = theme.MUTED,
      current = index == session.call,
      choose = function()
        session.show(index)
      end,
    }
  end
  return nodes
end

local calls = Tree.new(callNodes)

local function drawStatus(bar)
  local news = session.news
  if news.state == "busy" then
    local track = bar:inset(0, 2):cutLeft(math.min(bar.w // 3, 90))
    widgets.fill(track, theme.INK, 2)
    widgets.fill(track:inset(1):cutLeft(math.round((track.w - 2) * news.progress)), theme.ACCENT, 1)
    bar:cutLeft(track.w, theme.GAP)
    return widgets.label(bar, "Going through the run. F5 gives up", theme.MUTED)
  end
  bar:cutLeft(widgets.label(bar, "Frame " .. news.frame, theme.BRIGHT), 2 * theme.GAP)
  local doing = news.state == "stepping" and "Playing until the step ends"
    or news.state == "idle" and (news.paused and "Paused" or "Playing")
  if doing then widgets.label(bar, doing, theme.MUTED) end
end

local function drawToolbar(bar)
  bar = bar:inset(2, 1)
  local close =
    { icon = "cross", keys = panel.TOGGLE.keys, hint = "Close the debugger", run = toggle }
  widgets.button(bar:cutRight(theme.BUTTON), close, true)
  widgets.buttons(bar, BACK)
  widgets.buttons(bar, { runOrPause() })
  widgets.buttons(bar, ON)
  drawStatus(bar)
end

local function drawNote(room)
  local news = session.news
  if news.note == "" or news.state ~= "stopped" then return end
  local lines = textWrap(news.note, math.max(room.w - 2 * theme.GAP, 1))
  for i = 1, math.min(#lines, 2) do
    local row = room:cutTop(theme.LINE):inset(theme.GAP, 0)
    widgets.label(row, lines[i], news.failed and theme.ERROR_LIGHT or theme.ACCENT_LIGHT)
  end
  room:cutTop(2)
end

local function drawValues(room)
  local row = room:cutTop(theme.BUTTON, 1)
  for _, command in ipairs { PLOT_IT, WHO } do
    widgets.button(row:cutRight(theme.BUTTON), command, true)
  end
  field:draw(row, panel.focused() and not tabs.gameHasKeys(), function()
    focused = true
  end)
  if field.value == "" then
    widgets.label(row:inset(theme.GAP + 2, 0), "An expression to watch", theme.EDGE)
  end
  values.draw(room)
end

local function drawBody(room)
  widgets.fill(room, theme.PANEL)
  drawToolbar(room:cutTop(theme.BUTTON + 2, 1))
  drawNote(room)
  local drawPlotEdge
  if plot.title then
    local place
    place, drawPlotEdge = panes.cut(room, PLOT)
    plot.draw(place:inset(2, 0))
  end
  local left, drawEdge = panes.cut(room, CALLS)
  calls.rows = nil
  calls:draw(left)
  drawValues(room:inset(2, 0))
  drawEdge()
  if drawPlotEdge then drawPlotEdge() end
end

---Takes its room off the bottom, and calls `drawCode` with the rest.
---@param room Rect
---@param drawCode fun(room: Rect)
function panel.draw(room, drawCode)
  if not session.open then return drawCode(room) end
  local own, drawEdge = panes.cut(room, PANE)
  drawCode(room)
  widgets.within(own, function()
    drawBody(own:inset(0))
  end)
  drawEdge()
end

return panel
