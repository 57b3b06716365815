-- Files that are dropped on the window. The page's importing.js sends those of the same endings.

local overlay = require "ui.overlay"
local pointer = require "ui.pointer"
local recordings = require "score.recordings"
local status = require "ui.status"
local tabs = require "frame.tabs"
local usePalette = require "paint.palette_drop"

local function dropPalette(name, bytes)
  tabs.show(assert(tabs.of("sprites.png")))
  usePalette(name, bytes)
end

---@type table<string, fun(name: string, bytes: string)>
local BY_ENDING = { hex = dropPalette, gpl = dropPalette, pal = dropPalette }
for _, ending in ipairs(recordings.ENDINGS) do
  BY_ENDING[ending] = recordings.add
end

---@param event Event whose text is the file's path
---@return boolean taken
return function(event)
  local name = assert(event.text):match("[^/\\]*$")
  local take, shown = BY_ENDING[name:lower():match("%.(%w+)$")], overlay.current()
  if not take then return false end
  local bytes, problem = disk.readDropped(event.text)
  if shown and shown.insists then
    status.complain("Answer this question first, and then drop the file again.")
  elseif bytes then
    pointer.letGo()
    overlay.close()
    take(name, bytes)
  else
    status.complain(assert(problem))
  end
  return true
end
