-- The panel under the code, with a tab for the debugger and for each of the other tools.

local commands = require "ui.commands"
local controls = require "debug.controls"
local dock = require "debug.dock"
local inspector = require "debug.inspector"
local panes = require "ui.panes"
local pointer = require "ui.pointer"
local profiler = require "debug.profiler"
local prompt = require "debug.prompt"
local session = require "debug.session"
local setOf = require "set_of"
local tabs = require "frame.tabs"
local tests = require "debug.tests"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local PANE = { name = "debugger", side = "bottom", usual = 0.46, least = 0, leaves = 40 }
local LEAST_BODY = 47 -- with its head, it makes the pane's `least`
local TAB_ROW, LABELLED_ROW = 13, 380 -- in a narrower one, the tabs have only their icons
local CODE_KEYS =
  setOf "Esc Enter NumEnter Tab Up Down Left Right PageUp PageDown Home End Backspace Delete"
local CODE_SHORTCUTS = setOf "Ctrl+Z Ctrl+Y" -- which would change the code unseen

local panel = {
  TOGGLE = controls.TOGGLE,
  REPLAY = controls.REPLAY,
  commands = controls.commands,
  nameAt = controls.nameAt,
}

local returnsKeys = false -- F3 took them from the game

---@return Tool?
local function current()
  return dock.tool or session.open and controls or nil
end

local function isShown(tool)
  return current() == tool and tabs.current() == tabs.CODE
end

local function close()
  dock.tool, dock.focused, session.open = nil, false, false
end

local function show(tool)
  tabs.show(tabs.CODE)
  dock.tool = tool ~= controls and tool or nil
  dock.focused, returnsKeys = tool.key ~= nil and tool ~= controls, false
  session.open = session.open or tool == controls
end

---Whether it has the keys, in place of the code.
---@return boolean
function panel.focused()
  return dock.focused and (current() or {}).key ~= nil
end

function panel.blur()
  dock.focused = false
end

-- A tool that takes typing is first given the keys by its shortcut, and only then closed by it.
local function toggle(tool, event)
  local waits = tool.key and (tabs.gameHasKeys() or not dock.focused) and event.kind ~= "press"
  if isShown(tool) and not waits then return close() end
  show(tool)
end

local function opener(tool, icon, keys, hint)
  return {
    tool = tool,
    icon = icon,
    keys = keys,
    hint = hint,
    on = function()
      return isShown(tool)
    end,
    run = function(event)
      if tool ~= tests or event.kind == "press" then return toggle(tool, event) end
      show(tool)
      tests.runAll()
    end,
  }
end

---A command for each tool but the debugger.
panel.OPENERS = {
  opener(prompt, "prompt", "Ctrl+7", "The prompt. It runs Lua in the game"),
  opener(inspector, "eye", "Ctrl+8", "The game's values. See them while it plays, and change them"),
  opener(profiler, "gauge", "Ctrl+9", "The profile. It shows where the game's time goes"),
  opener(tests, "check", commands.orInPage("Ctrl+T", "Alt+T"), "Run the cart's tests"),
}

local TABS = commands.join({ opener(controls, "bug", "Ctrl+6", "The debugger") }, panel.OPENERS)
local CLOSE = { icon = "cross", hint = "Close this panel", run = close }

---F3 is the prompt's, as it is with no editors, and some others are the debugger's.
---@param event Event
---@return boolean taken
function panel.functionKey(event)
  if event.place == "F3" and event.repeated then return true end
  local prompting = isShown(prompt) and panel.focused() and not tabs.gameHasKeys()
  if event.place == "F3" and not prompting then
    local playing = tabs.gameHasKeys()
    show(prompt)
    studio.ask("pause")
    returnsKeys = playing
    return true
  end
  if event.place == "F3" then close() end
  if prompting and returnsKeys and (event.place == "F3" or event.place == "F5") then
    tabs.giveKeys(true)
  end
  return event.place == "F3" or not dock.tool and controls.functionKey(event)
end

---@param text string
function panel.type(text)
  assert(current()).type(text)
end

---Takes a key while the panel has the keys. Esc, or a shortcut that it does not know, gives them
---back to the code.
---@param event Event
---@return boolean taken
function panel.key(event)
  local name = commands.nameOf(event, false)
  if assert(current()).key(event) or CODE_SHORTCUTS[name] then return true end
  if name == "Esc" or event.ctrl and not event.alt and not CODE_KEYS[event.place] then
    dock.focused = false
  end
  return CODE_KEYS[event.place] == true
end

---Call it every frame.
---@return boolean changed
function panel.update()
  local changed = false
  for _, tab in ipairs(TABS) do
    changed = tab.tool.update(isShown(tab.tool)) or changed
  end
  return changed
end

---Draws the tabs, and any toolbar of the tool's, at the top of a room. They are outside the lens, so
---that they are as large as the editors' other buttons whatever the size of the code.
---@param room Rect
function panel.drawHead(room)
  local row, tool = room:cutTop(TAB_ROW), assert(current())
  widgets.fill(row, theme.RAISED)
  local labelled = row.w >= LABELLED_ROW
  for _, tab in ipairs(TABS) do
    local face = { icon = tab.icon, keys = tab.keys, hint = tab.hint, on = tab.on }
    face.label = (labelled or tab.tool == tool) and tab.tool.title or nil
    face.run = commands.bind(show, tab.tool)
    widgets.button(row:cutLeft(widgets.widthOf(face), 1), face, true)
  end
  local buttons = commands.join(tool.buttons or {}, { CLOSE })
  for i = #buttons, 1, -1 do
    widgets.button(row:cutRight(theme.BUTTON, i == #buttons and theme.GAP or 0), buttons[i], true)
  end
  if tool.drawToolbar then tool.drawToolbar(widgets.toolbar(room)) end
end

---Takes its room off the bottom of the lens, and calls `drawCode` with the rest.
---@param room Rect
---@param ratio number the lens's pixels to one of the surface's
---@param drawCode fun(room: Rect)
---@return integer? top where `drawHead` is to draw, in the surface's pixels from the lens's top
function panel.draw(room, ratio, drawCode)
  local tool = current()
  if not tool then return drawCode(room) end
  local head = TAB_ROW + (tool.drawToolbar and theme.TOOLBAR or 0)
  PANE.least = LEAST_BODY + math.ceil(head * ratio)
  local own, drawEdge = panes.cut(room, PANE)
  local top = math.ceil(own.y / ratio)
  drawCode(room)
  widgets.within(own, function()
    local body = own:inset(0)
    widgets.fill(body, theme.PANEL)
    local function press()
      dock.focused = dock.tool ~= nil
    end
    pointer.area(own, { press = press })
    body:cutTop(math.ceil((top + head) * ratio) - own.y, 1)
    tool.draw(body)
  end)
  drawEdge()
  return top
end

return panel
