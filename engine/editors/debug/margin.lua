-- The debugger's marks beside the code: breakpoints, which a click sets, and the lines of the calls.

local Rect = require "ui.rect"
local dialog = require "ui.dialog"
local files = require "project.files"
local icons = require "ui.icons"
local menu = require "ui.menu"
local pointer = require "ui.pointer"
local session = require "debug.session"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local margin = { KEYS = "Ctrl+B" }

local marked = {} ---@type table<TextDocument, {clock: integer?, lines: table}>

local function set(document, line, condition, message)
  marked[document] = { lines = {} }
  return debugger.setBreakpoint(document.name, document:text(), line, condition, message)
end

local function remove(document, line)
  marked[document] = { lines = {} }
  debugger.removeBreakpoint(document.name, document:text(), line)
end

---A file's breakpoints, by line. One that was renamed takes over those of its old name.
---@param document TextDocument
---@return table<integer, {condition: string?, message: string?}>
function margin.breakpoints(document)
  local former = document.renamedFrom
  if former and marked[former] and former.removed then
    for line, each in pairs(debugger.breakpoints(former.name, document:text())) do
      set(document, line, each.condition, each.message)
    end
    remove(former, 0)
    marked[former] = nil
  end
  local own = marked[document]
  if own and own.clock ~= files.clock() then
    own.clock, own.lines = files.clock(), debugger.breakpoints(document.name, document:text())
  end
  return own and own.lines or {}
end

---A line with no code stands for the next that has some.
---@param document TextDocument
---@param line integer
function margin.toggle(document, line)
  local before = margin.breakpoints(document)
  if before[line] then return remove(document, line) end
  if files.role(document.name) ~= "code" then
    return status.complain("The game does not run this file")
  end
  local at, refusal = set(document, line)
  if not at then return status.complain("No breakpoint: " .. refusal) end
  if before[at] then remove(document, at) end
end

local QUESTIONS = {
  condition = { "Stop only if", "An expression, such as hp < 0. With none, it always stops." },
  message = { "Log a message", "It is printed in place of stopping. {hp} gives the value of hp." },
}

local function ask(document, line, field)
  local old = margin.breakpoints(document)[line] or {}
  local title, body = table.unpack(QUESTIONS[field])
  dialog.prompt(title, body, old[field] or "", function(value)
    local new = { condition = old.condition, message = old.message }
    new[field] = value
    return (select(2, set(document, line, new.condition, new.message)))
  end)
end

---Offers a condition and a message for a line.
---@param document TextDocument
---@param line integer
---@param anchor Rect on the surface
function margin.offer(document, line, anchor)
  if files.role(document.name) ~= "code" then return margin.toggle(document, line) end
  local function removeAll()
    for each in pairs(marked) do
      remove(each, 0)
    end
  end
  local isSet = margin.breakpoints(document)[line]
  menu.show(anchor, {
    menu.entry("Stop only if…", nil, ask, document, line, "condition"),
    menu.entry("Log a message…", nil, ask, document, line, "message"),
    menu.entry(
      isSet and "Remove the breakpoint" or "Set a breakpoint",
      nil,
      margin.toggle,
      document,
      line
    ),
    menu.entry("Remove all breakpoints", nil, removeAll),
  })
end

local function hintFor(breakpoint)
  if not breakpoint then
    return "Set a breakpoint. The right button offers a condition or a message"
  end
  local deed = breakpoint.message and "Logs " .. breakpoint.message or "Stops here"
  return deed .. (breakpoint.condition and " if " .. breakpoint.condition or "")
end

local function drawBreakpoint(cell, document, line)
  local breakpoint = margin.breakpoints(document)[line]
  local function press(event)
    if event.button ~= pointer.SECOND then return margin.toggle(document, line) end
    margin.offer(document, line, Rect.new(math.floor(event.exactX), math.floor(event.exactY), 0, 0))
  end
  local hovered =
    pointer.area(cell, { keys = margin.KEYS, hint = hintFor(breakpoint), press = press })
  if not breakpoint and not hovered then return nil end
  local face = not breakpoint and theme.RAISED
    or breakpoint.message and theme.COOL_LIGHT
    or breakpoint.condition and theme.ACCENT
    or theme.ERROR_LIGHT
  widgets.fill(Rect.new(cell.x + 1, cell.y + 1, cell.w - 3, cell.h - 1), face, 2)
  return breakpoint and theme.INK or theme.MUTED
end

---Draws a line's marks, before its number and its text.
---@param row Rect the whole line
---@param cell Rect the margin's part of it
---@param document TextDocument
---@param line integer
---@return integer? color for its number
function margin.draw(row, cell, document, line)
  local call = session.calls[session.call]
  if call and call.file == document.name and session.lineOf(session.call) == line then
    local failed = session.news.failed
    widgets.fill(
      row,
      session.call > 1 and theme.RAISED or failed and theme.ERROR_DARK or theme.GOOD_DARK
    )
    icons.draw(
      "right",
      cell.x + cell.w - 5,
      cell.y,
      failed and theme.ERROR_LIGHT or theme.GOOD_LIGHT
    )
  end
  return drawBreakpoint(cell, document, line)
end

return margin
