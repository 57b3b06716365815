-- The editors, which `cairn edit` runs beside the game in a console of their own.
--
--   documents/  files being edited, and their undo     project/  the disk, the live game, recovery
--   ui/         controls                               frame/    all that surrounds an editor
--   code/  paint/  map/  score/                        the editors themselves
--   debug/      the panel under the code: the debugger, prompt, inspector, profiler and tests
--
-- studio.c calls the three functions below, and the bind_*.c files list what it provides.

local debugPanel = require "debug.panel"
local debugSession = require "debug.session"
local events = require "frame.events"
local files = require "project.files"
local gamePane = require "frame.game_pane"
local live = require "project.live"
local overlay = require "ui.overlay"
local pointer = require "ui.pointer"
local safety = require "frame.safety"
local status = require "ui.status"
local tabs = require "frame.tabs"
local window = require "frame.window"

local EDITORS = {
  code = require "code.editor",
  sprites = require "paint.sprite_editor",
  map = require "map.editor",
  sound = require "score.sound_editor",
  music = require "score.music_editor",
}

local size = { width = 0, height = 0 }
local areasStale = false -- something may have moved since the last picture
local lastFailure

-- A fault in an editor must not cost the user their work, so it is reported and the rest goes on.
local function guarded(action, ...)
  local ok, result = pcall(action, ...)
  if ok then return result end
  if result ~= lastFailure then print("cairn: the editors have a fault: " .. tostring(result)) end
  lastFailure = result
  status.complain("The editors have a fault: " .. tostring(result))
  return true
end

function init()
  for _, tab in ipairs(tabs.list) do
    tab.editor = EDITORS[tab.id]
  end
  assert(files.reread())
  for _, tab in ipairs(tabs.list) do
    if tab.editor.start then guarded(tab.editor.start) end
  end
  live.flush()
  safety.start()
end

function draw(width, height)
  size.width, size.height, areasStale = width, height, false
  guarded(window.draw, width, height)
end

function onEvent(event)
  local aimed = event.kind == "press" or event.kind == "wheel"
  if aimed and areasStale and size.width > 0 then draw(size.width, size.height) end
  areasStale = areasStale or event.kind ~= "move"
  return guarded(events.handle, event)
end

local function tick()
  pointer.update()
  local changed = safety.update()
  local drag, inCode = pointer.dragging(), tabs.current() == tabs.CODE
  local line = inCode
      and not tabs.gameHasKeys()
      and not debugPanel.focused()
      and EDITORS.code.lineName()
    or nil
  local news, hasNews = live.update(drag, drag and not inCode, line)
  gamePane.update(news)
  changed = debugSession.update() or changed
  changed = debugPanel.update() or changed
  if overlay.current() then tabs.giveKeys(false) end
  local editor = tabs.editor()
  local moving = editor.update and not window.obstacle() and editor.update()
  return status.update() or changed or hasNews or moving
end

-- Returns whether the picture is out of date.
function update()
  local changed = guarded(tick)
  areasStale = areasStale or changed
  return changed
end
