-- The prompt: Lua that is run in the game between two frames, and all that has come of it.

local Line = require "debug.line"
local Rect = require "ui.rect"
local commands = require "ui.commands"
local dock = require "debug.dock"
local live = require "project.live"
local places = require "debug.places"
local pointer = require "ui.pointer"
local preferences = require "project.preferences"
local status = require "ui.status"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local transcript = require "debug.transcript"
local widgets = require "ui.widgets"

local MOST_RECALLED, MOST_KEPT_BYTES = 100, 4000
local MOST_PRINTED = 50000 -- bytes, of one frame or while it is out of view
local WELCOME = "Lua, run in the game between two frames. Top-level locals are in scope. "
  .. "Tab completes a name, Up recalls a line, and Ctrl+Z takes one back."

local prompt = { title = "Prompt" }

local line = Line.new()
local above = {} ---@type string[] the earlier lines of what is being typed
local history = preferences.ofCart("prompt") -- newest first; a \f stands for a line break
local unread, unreadBytes = {}, 0 -- what the game has printed
local recalled, draft, lastAnswer = 0, "", ""

local function typed()
  return table.concat(commands.join(above, { line.field.value }), "\n")
end

local function set(code)
  above = {}
  for each in (code .. "\n"):gmatch("([^\n\f]*)[\n\f]") do
    above[#above + 1] = each
  end
  line:set(table.remove(above))
end

local function remember(code)
  code = code:gsub("\n", "\f")
  if history[1] ~= code then table.insert(history, 1, code) end
  history[MOST_RECALLED + 1] = nil
  preferences.setOfCart("prompt", history, MOST_KEPT_BYTES)
end

local function recall(way)
  if recalled + way < 0 or recalled + way > #history then return end
  if recalled == 0 then draft = typed() end
  recalled = recalled + way
  set(history[recalled] or draft)
end

local function submit()
  local code = typed()
  if not code:find("%S") then return end
  local ran, answer = workbench.evaluate(code)
  remember(code)
  transcript.add("typed", code)
  if answer ~= "" then transcript.add(ran and "answer" or "error", answer) end
  recalled, lastAnswer = 0, answer:gsub("\n$", "")
  set("")
end

-- Text of several lines goes in at the caret.
local function insert(text)
  local field = line.field
  local breaks = text:gsub("\r\n?", "\n"):gsub("\t", "  "):gsub("[^\n%C]", "")
  field:type("")
  local after = field.value:sub(field.caret + 1)
  field.value = field.value:sub(1, field.caret)
  set(typed() .. breaks)
  line.field.value = line.field.value .. after
end

local function joinLines()
  if line.field.caret > 0 or line.field.selected or #above == 0 then return false end
  local after = line.field.value
  line:set(table.remove(above))
  line.field.value = line.field.value .. after
end

local function copy(text)
  studio.setClipboard(text)
  status.say("Copied")
end

local function showsPrints()
  return preferences.get("prompt-prints") ~= "off"
end

prompt.buttons = {
  {
    icon = "undo",
    keys = "Ctrl+Z",
    hint = "Take the game back to just before the last line that changed it",
    run = function(event)
      if event.kind == "key" and typed() ~= "" then return set("") end
      if not workbench.takeBack() then return status.complain("There is no line to take back") end
      transcript.add("remark", "The game is back to before that change. F5 plays on.")
    end,
  },
  {
    icon = "text",
    hint = "Show what the game prints here too",
    on = showsPrints,
    run = function()
      preferences.set("prompt-prints", showsPrints() and "off" or nil)
      transcript.clear("printed")
    end,
  },
  {
    icon = "copy",
    hint = "Copy all of this text",
    run = function()
      copy(transcript.text())
    end,
  },
  {
    icon = "trash",
    keys = "Ctrl+L",
    hint = "Clear this text",
    run = commands.bind(transcript.clear),
  },
}

local KEYS = commands.join(prompt.buttons, {
  { keys = "Shift+Enter", run = commands.bind(insert, "\n") },
  commands.new("Enter", nil, submit),
  commands.new("Up", nil, recall, 1),
  commands.new("Down", nil, recall, -1),
  commands.new("PageUp", nil, transcript.turnPage, 1),
  commands.new("PageDown", nil, transcript.turnPage, -1),
  commands.new("Backspace", nil, joinLines),
  commands.new("Ctrl+V", nil, function()
    insert((studio.clipboard():gsub("%s+$", "")))
  end),
  commands.new("Ctrl+C", nil, function()
    copy(typed() ~= "" and typed() or lastAnswer)
  end),
})

---@param event Event
---@return boolean taken
function prompt.key(event)
  if not commands.run(KEYS, event) then return line:key(event) end
  line.offers = nil
  return true
end

---@param text string
function prompt.type(text)
  line:type(text)
end

---@param shown boolean
---@return boolean changed
function prompt.update(shown)
  local printed = live.news().printed
  if printed ~= "" and showsPrints() then
    unread[#unread + 1], unreadBytes = printed, unreadBytes + #printed
  end
  if unreadBytes == 0 or not shown and unreadBytes < 2 * MOST_PRINTED then return false end
  printed = table.concat(unread)
  if #printed > MOST_PRINTED then printed = "…" .. printed:sub(-MOST_PRINTED) end
  if shown then transcript.add("printed", printed) end
  unread, unreadBytes = shown and {} or { printed }, shown and 0 or #printed
  return shown
end

local function areaOf(said)
  local file, number = places.find(said.text)
  local hint = said.kind == "typed" and "A click brings this line back. "
    or file and ("A click opens %s:%d. "):format(file, number)
    or ""
  local function press(event)
    dock.focused = true
    if event.button == pointer.SECOND then return copy((said.whole:gsub("\n$", ""))) end
    if said.kind == "typed" then return set(said.whole) end
    if file and number then places.open(file, number) end
  end
  return { hint = hint .. "The right button copies it", press = press }
end

---@param room Rect
function prompt.draw(room)
  widgets.fill(room, theme.INK)
  room = room:inset(2)
  local focused = dock.focused and not tabs.gameHasKeys()
  line:draw(room:cutBottom(theme.BUTTON, 1), focused, "Lua to run in the game")
  local face = font("mono")
  for i = #above, math.max(#above - room.h // theme.LINE + 1, 1), -1 do
    local row = room:cutBottom(theme.LINE)
    widgets.fill(row, theme.PANEL)
    text(above[i], row.x + theme.GAP, row.y + 1, theme.BRIGHT)
  end
  font(face)
  line:drawOffers(room, Rect.cutBottom)
  if not transcript.isEmpty() then return transcript.draw(room, areaOf) end
  local style = { width = math.max(room.w - 2 * theme.GAP, 1), lineHeight = theme.LINE }
  widgets.within(room, function()
    text(WELCOME, room.x + theme.GAP, room.y + 2, theme.FAINT, style)
  end)
end

return prompt
