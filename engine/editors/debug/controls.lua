-- The debugger's tab of the panel under the code, and its commands.

local Line = require "debug.line"
local Rect = require "ui.rect"
local Tree = require "ui.tree"
local commands = require "ui.commands"
local dock = require "debug.dock"
local files = require "project.files"
local margin = require "debug.margin"
local openFiles = require "code.open_files"
local panes = require "ui.panes"
local plot = require "debug.plot"
local session = require "debug.session"
local status = require "ui.status"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local values = require("debug.values").ofDebugger
local widgets = require "ui.widgets"

local CALLS = { name = "calls", side = "left", usual = 0.3, least = 40 }
local PLOT = { name = "plot", side = "bottom", usual = 0.4, least = 30, leaves = 30 }
local LONGEST_NAME = 200
local MENU_ANCHOR = Rect.new(40, 40, 0, 0)

local controls = { title = "Debugger" }

local typed = Line.new()

---The variable or field that a place in the code is on, such as `ships[i].x`.
---@param line string
---@param col integer
---@return string?
function controls.nameAt(line, col)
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
  local expression = dock.focused and not dock.tool and typed.field.value
    or cursor:hasSelection() and cursor:selected()
    or controls.nameAt(cursor:line(), cursor.caret.col)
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
  return {
    keys = keys,
    icon = icon,
    hint = hint,
    run = commands.bind(session.move, motion, backwards),
  }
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
function controls.functionKey(event)
  if not isActive() and not event.ctrl then return false end
  if event.repeated and event.place == "F5" then return true end
  return commands.run(commands.join(BACK, { runOrPause() }, ON), event)
end

local function toggle()
  local showing = session.open and not dock.tool and tabs.current() == tabs.CODE
  session.open, dock.tool, dock.focused = not showing, nil, false
  if showing then return end
  if tabs.current() ~= tabs.CODE then tabs.show(tabs.CODE) end
  if session.stopped() then return session.show(session.call) end
  pause()
end

controls.TOGGLE = {
  keys = "Ctrl+6",
  icon = "bug",
  hint = "Stop the game in the debugger, or close that",
  run = toggle,
  on = function()
    return session.open and not dock.tool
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
  session.open, dock.tool, dock.focused, typed.field.selected = true, nil, true, true
end

controls.REPLAY = {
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

---The debugger's commands that work in the code editor.
controls.commands = {
  { keys = margin.KEYS, hint = "Set a breakpoint, or remove it", run = atCaret(margin.toggle) },
  {
    keys = "Alt+B",
    hint = "Give a breakpoint a condition or a message",
    run = atCaret(margin.offer),
  },
  { keys = "Alt+E", hint = "Evaluate an expression", run = focus },
  WHO,
  PLOT_IT,
  controls.REPLAY,
}

---@param text string
function controls.type(text)
  typed:type(text)
end

---@param event Event
---@return boolean taken
function controls.key(event)
  if typed:key(event) then return true end
  if commands.nameOf(event, false) == "Enter" and typed.field.value:find("%S") then
    values:watch(typed.field.value)
    typed.field.selected = true
  end
  return commands.run(controls.commands, event)
end

---@param shown boolean
---@return boolean changed
function controls.update(shown)
  return shown and values:follow()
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
      choose = commands.bind(session.show, index),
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

---@param bar Rect
function controls.drawToolbar(bar)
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
  typed:draw(row, dock.focused and not tabs.gameHasKeys(), "An expression to watch")
  typed:drawOffers(room, Rect.cutTop)
  if session.news.state == "stopped" then values:follow() end
  values.tree:draw(room)
end

---@param room Rect
function controls.draw(room)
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

return controls
