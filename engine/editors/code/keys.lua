-- The code editor's commands that need only a cursor: moving it, and editing at it.

local Cursor = require "code.cursor"
local typing = require "code.typing"

local copiedLine ---@type string? what is pasted as a line of its own

-- With nothing selected it takes the whole line.
local function copy(cursor)
  copiedLine = not cursor:hasSelection() and cursor:line() .. "\n" or nil
  studio.setClipboard(copiedLine or cursor:selected())
end

local function cut(cursor)
  copy(cursor)
  if not copiedLine then return typing.insert(cursor, "") end
  cursor.document:removeLine(cursor.caret.line)
  cursor:moveTo { line = cursor.caret.line, col = 0 }
end

local function paste(cursor)
  local text, caret = studio.clipboard(), cursor.caret
  if text ~= copiedLine or cursor:hasSelection() then return typing.insert(cursor, text) end
  cursor.document:replaceIn(caret.line, 0, 0, text)
  cursor:moveTo { line = caret.line + 1, col = caret.col }
end

local START, FAR = { line = 1, col = 0 }, math.maxinteger - 1
local FINISH = { line = FAR, col = FAR }

local function byCharacter(cursor, way, selecting)
  cursor:moveAcross(way, false, selecting)
end

local function byWord(cursor, way, selecting)
  cursor:moveAcross(way, true, selecting)
end

local function toLineEdge(cursor, way, selecting)
  if way < 0 then return cursor:moveHome(selecting) end
  cursor:moveTo(cursor.document:endOf(cursor.caret.line), selecting)
end

local function selectAll(cursor)
  cursor:select(FINISH, START)
end

---`act` gets the cursor, `with`, and whether Shift is held.
---@class CursorCommand
---@field keys string
---@field act fun(cursor: Cursor, with: any, selecting: boolean)
---@field with any
---@field hint string?
---@field shifts boolean?

---@type CursorCommand[]
return {
  { keys = "Left", act = byCharacter, with = -1, shifts = true },
  { keys = "Right", act = byCharacter, with = 1, shifts = true },
  { keys = "Ctrl+Left", act = byWord, with = -1, shifts = true },
  { keys = "Ctrl+Right", act = byWord, with = 1, shifts = true },
  { keys = "Up", act = Cursor.moveDown, with = -1, shifts = true },
  { keys = "Down", act = Cursor.moveDown, with = 1, shifts = true },
  { keys = "Home", act = toLineEdge, with = -1, shifts = true },
  { keys = "End", act = toLineEdge, with = 1, shifts = true },
  { keys = "Ctrl+Home", act = Cursor.moveTo, with = START, shifts = true },
  { keys = "Ctrl+End", act = Cursor.moveTo, with = FINISH, shifts = true },
  { keys = "Enter", act = typing.newline, shifts = true },
  -- The slash is Shift+7 on German and Spanish keys, and Shift+: on French ones.
  {
    keys = "Ctrl+/ Ctrl+7 Ctrl+: Ctrl+NumDivide",
    act = typing.toggleComment,
    shifts = true,
    hint = "Comment lines out, or in",
  },
  { keys = "Tab", act = typing.indent, with = 1, hint = "Indent" },
  { keys = "Shift+Tab", act = typing.indent, with = -1, hint = "Outdent" },
  { keys = "Ctrl+D", act = typing.duplicateLines, hint = "Duplicate lines" },
  { keys = "Alt+Up", act = typing.moveLines, with = -1, hint = "Move lines up" },
  { keys = "Alt+Down", act = typing.moveLines, with = 1, hint = "Move lines down" },
  { keys = "Ctrl+A", act = selectAll, hint = "Select all" },
  { keys = "Ctrl+C", act = copy, hint = "Copy" },
  { keys = "Ctrl+X", act = cut, hint = "Cut" },
  { keys = "Ctrl+V", act = paste, hint = "Paste" },
}
