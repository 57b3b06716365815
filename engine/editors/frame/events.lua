-- Where each event goes: to an overlay, a command, the current editor, or on to the game.

local commands = require "ui.commands"
local debugPanel = require "debug.panel"
local drop = require "frame.drop"
local live = require "project.live"
local overlay = require "ui.overlay"
local pointer = require "ui.pointer"
local safety = require "frame.safety"
local setOf = require "set_of"
local tabs = require "frame.tabs"
local window = require "frame.window"

local events = {}

local keyWasCommand = false -- so the text that it also writes is dropped

local MODIFIERS = setOf "LCtrl RCtrl LShift RShift LAlt RAlt LSystem RSystem"

local function toEditor(event)
  local editor = tabs.editor()
  if not window.obstacle() then
    if editor.key and editor.key(event) or commands.run(editor.commands, event) then return true end
  end
  if event.place ~= "Esc" then return commands.run(window.commands, event) end
  if not event.repeated then tabs.giveKeys(true) end
  return true
end

local function onKey(event)
  keyWasCommand = false
  if (event.place or ""):find("^F%d") then
    live.flush()
    if overlay.current() then return event.place == "F3" end
    return debugPanel.functionKey(event)
  elseif MODIFIERS[event.place] then
    if event.ctrl then live.flush() end -- the console takes Ctrl+R before the editors see it
    return not tabs.gameHasKeys()
  elseif overlay.current() then
    overlay.key(event)
    return true
  end
  if not event.repeated and not tabs.gameHasKeys() then pointer.letGo() end
  if commands.run(window.alwaysCommands, event) then
    keyWasCommand = true
  elseif not tabs.gameHasKeys() then
    keyWasCommand = pointer.dragging() or toEditor(event)
  elseif event.place ~= "Esc" then
    return false
  elseif not event.repeated then
    tabs.giveKeys(false)
  end
  return true
end

local function onText(event)
  local receiver = overlay.current() or not window.obstacle() and tabs.editor() or {}
  if tabs.gameHasKeys() and not overlay.current() then return keyWasCommand end
  if keyWasCommand then return true end
  local sign = commands.keyForSign(event.text)
  if receiver.type then
    receiver.type(event.text)
  elseif sign and receiver.commands then
    commands.run(receiver.commands, sign)
  end
  return true
end

local function onPointer(event)
  local hadKeys = tabs.gameHasKeys()
  local area = pointer.handle(event)
  if area and area.foreign then return false end
  if event.kind == "press" and hadKeys and tabs.gameHasKeys() then tabs.giveKeys(false) end
  return event.kind == "press" or event.kind == "wheel"
end

local HANDLERS = {
  key = onKey,
  text = onText,
  drop = drop,
  gone = pointer.leave,
  keyUp = function(event)
    keyWasCommand = false
    local keyUp = tabs.editor().keyUp
    if keyUp then keyUp(event) end
  end,
  blur = function()
    pointer.letGo()
    safety.keep()
  end,
  close = function()
    pointer.letGo()
    safety.quit()
  end,
}

---@param event Event
---@return boolean taken or else the game and its tools get it
function events.handle(event)
  local taken = (HANDLERS[event.kind] or onPointer)(event)
  if overlay.current() then tabs.giveKeys(false) end
  return taken == true
end

return events
