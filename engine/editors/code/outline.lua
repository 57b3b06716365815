-- A file's functions and top-level variables: as a pane beside the code, or as a menu.

local List = require "ui.list"
local Rect = require "ui.rect"
local Text = require "documents.text"
local lexer = require "code.lexer"
local menu = require "ui.menu"
local openFiles = require "code.open_files"
local panes = require "ui.panes"
local preferences = require "project.preferences"
local sources = require "code.sources"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local PANE = { name = "outline", side = "right", usual = 0.25, least = 50, leaves = 100 }
local MENU_ANCHOR = Rect.new(20, 34, 0, 0)
local INDENT, DEEPEST = 6, 4
local EMPTY = "Nothing is defined here"

---@class Heading: Symbol
---@field label string
---@field depth integer the functions that it is in

local outline = {}

local headings, readOf, readAt = {}, nil, nil ---@type Heading[], table?, integer?

local function refresh(evenIfEdited)
  local document = openFiles.page().cursor.document
  if readOf == document.content and (readAt == document.stamp or not evenIfEdited) then return end
  headings, readOf, readAt = {}, document.content, document.stamp
  if not lexer.isLua(document) then return end
  sources.refresh(document)
  headings = symbols.outline(document.name)
  table.sort(headings, Text.isBefore)
end

-- The last heading up to the caret's line.
local function current()
  local line, index = openFiles.page().cursor.caret.line, 0
  while headings[index + 1] and headings[index + 1].line <= line do
    index = index + 1
  end
  return index > 0 and index or nil
end

local function parametersOf(heading)
  return heading.parameters and "(" .. heading.parameters:gsub("%s+", " ") .. ")" or ""
end

local function show(heading)
  openFiles.jump(heading, #heading.text)
end

local function showMenu()
  refresh(true)
  if #headings == 0 then return status.complain(EMPTY) end
  local items, here = {}, current()
  for i, heading in ipairs(headings) do
    local label = ("  "):rep(math.min(heading.depth, DEEPEST)) .. heading.label
    items[i] = menu.entry(label, nil, show, heading)
    items[i].note, items[i].current =
      ("%s  %d"):format(parametersOf(heading), heading.line), i == here
  end
  menu.show(MENU_ANCHOR, items)
end

local function isShown()
  return preferences.get("outline") ~= nil
end

outline.MENU = { keys = "Alt+O", hint = "Go to a function of this file", run = showMenu }
outline.TOGGLE = {
  icon = "outline",
  keys = "Alt+Shift+O",
  hint = "Show the outline of the file, or hide it. Alt+O finds a function by name",
  on = isShown,
  run = function()
    preferences.set("outline", not isShown() and "shown" or nil)
  end,
}

local list = List.new("Go to its definition", function(row, heading)
  row:cutLeft(math.min(heading.depth, DEEPEST) * INDENT)
  row:cutLeft(widgets.label(row, heading.label, heading.parameters and theme.TEXT or theme.MUTED))
  if row.w > 3 * theme.CHAR then widgets.label(row, parametersOf(heading), theme.FAINT) end
end)

---Takes its pane off the right of the room, if it is shown.
---@param room Rect
---@param atRest boolean nothing is being typed in the code
---@param chosen fun() called after a click on a heading
---@return fun()? drawEdge
function outline.draw(room, atRest, chosen)
  if not isShown() then return nil end
  refresh(atRest)
  local pane, drawEdge = panes.cut(room, PANE)
  widgets.fill(pane, theme.PANEL)
  if #headings == 0 then widgets.label(pane, EMPTY, theme.FAINT, "center") end
  list:draw(pane:inset(0, 2), headings, current(), function(heading)
    show(heading)
    chosen()
  end)
  return drawEdge
end

return outline
