-- The game's values while it plays, where one can be changed and the change taken back.

local Line = require "debug.line"
local Rect = require "ui.rect"
local Values = require "debug.values"
local commands = require "ui.commands"
local dock = require "debug.dock"
local preferences = require "project.preferences"
local session = require "debug.session"
local status = require "ui.status"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local MOST_KEPT_BYTES = 2000 -- of the watches
local MOST_CHANGES = 200 -- as many as the game keeps

---@alias Change {number: integer, path: string}

local inspector = { title = "Values" }

local line = Line.new()
local editing ---@type {path: string, was: string, line: Line}?
local made, undone = {}, {} ---@type Change[], Change[]
local view ---@type Values

local function stopEditing()
  editing, view.tree.editor = nil, nil
end

local function edit(node)
  local current =
    { path = node.path, was = node.value, line = Line.new(node.opens and "" or node.value) }
  editing, dock.focused = current, true
  function view.tree.editor(rect)
    current.line:draw(rect:inset(0, -1), not tabs.gameHasKeys(), "Lua for its new value")
  end
end

view = Values.new {
  watched = preferences.ofCart("watches"),
  edit = edit,
  changed = function()
    preferences.setOfCart("watches", view.watched, MOST_KEPT_BYTES)
  end,
}
inspector.values = view

function view.tree.pressed()
  dock.focused = true
end

local function complain(refusal)
  status.complain((refusal:gsub("^prompt:%d+: ", ""):gsub("^%l", string.upper)))
end

local function change(path, code)
  local number, refusal = workbench.change(path, code)
  if not number then return complain(refusal) end
  undone, made[#made + 1] = {}, { number = number, path = path }
  if #made > MOST_CHANGES then table.remove(made, 1) end
  view.tree:refresh()
  status.say(("%s is set. Ctrl+Z takes that back"):format(path))
  return true
end

local function commit()
  local current = assert(editing)
  local code = current.line.field.value
  if code == current.was or not code:find("%S") or change(current.path, code) then stopEditing() end
end

-- By one in its last digit, or with Shift by ten.
local function nudge(way, far)
  local current = assert(editing)
  local code = current.line.field.value
  local decimals = code:match("^%-?%d+%.(%d+)$")
  if code == "true" or code == "false" then
    code = tostring(code == "false")
  elseif decimals or code:find("^%-?%d+$") then
    local digits = math.min(#(decimals or ""), 3)
    code = ("%." .. digits .. "f"):format(tonumber(code) + way * (far and 10 or 1) / 10 ^ digits)
  else
    return
  end
  if not change(current.path, code) then return end
  current.was, current.line.field = code, Line.new(code).field
end

local function historyCommand(icon, keys, hint, undoes)
  local function run()
    local from, to = undoes and made or undone, undoes and undone or made
    local last = table.remove(from)
    if not last then
      return status.complain(("There is no change of a value to %s"):format(icon))
    end
    stopEditing()
    local done, refusal = workbench.undoChange(last.number, last.path, undoes)
    if not done then return complain(refusal) end
    to[#to + 1] = last
    view.tree:refresh()
    status.say(last.path .. (undoes and " is as it was" or " is set again"))
  end
  return { icon = icon, keys = keys, hint = hint, run = run }
end

inspector.buttons = {
  historyCommand("undo", "Ctrl+Z", "Take back the last change of a value", true),
  historyCommand("redo", "Ctrl+Y Ctrl+Shift+Z", "Make that change again", false),
}

local EDITING_KEYS = {
  commands.new("Enter", nil, commit),
  commands.new("Up", nil, nudge, 1),
  commands.new("Down", nil, nudge, -1),
  commands.new("Esc", nil, stopEditing),
}

---@param event Event
---@return boolean taken
function inspector.key(event)
  if commands.run(inspector.buttons, event) then return true end
  if editing then return editing.line:key(event) or commands.run(EDITING_KEYS, event) end
  local name, expression = commands.nameOf(event, false), line.field.value:match("^%s*(.-)%s*$")
  if expression == "" and not line.offers and view.tree:key(name) or line:key(event) then
    return true
  end
  if name ~= "Enter" then return view.tree:key(name) end
  if expression ~= "" then view:watch(expression) end
  line:set("")
  return true
end

---@param text string
function inspector.type(text)
  (editing and editing.line or line):type(text)
end

---@param shown boolean
---@return boolean changed
function inspector.update(shown)
  if editing and not (shown and dock.focused and view.tree.editor) then stopEditing() end
  return shown and view:follow()
end

---@param room Rect
function inspector.draw(room)
  room = room:inset(2, 0)
  local row = room:cutTop(theme.BUTTON, 1)
  if #session.calls > 0 then
    local remark = ("Before frame %d"):format(session.news.frame)
    row:cutRight(widgets.label(row:inset(2, 0), remark, theme.MUTED, "right") + 2 * theme.GAP)
  end
  local focused = dock.focused and not editing and not tabs.gameHasKeys()
  line:draw(row, focused, "An expression to watch. Click a value to change it", stopEditing)
  local current = editing and editing.line or line
  current:drawOffers(room, editing and Rect.cutBottom or Rect.cutTop)
  view.tree:draw(room)
end

return inspector
