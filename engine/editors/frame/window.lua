-- The picture as a whole: the bar of tabs, the current editor, any error, the status line and the
-- game's pane. Also the commands that every editor shares.

local Document = require "documents.document"
local Rect = require "ui.rect"
local browser = require "frame.browser"
local code = require "code.editor"
local commands = require "ui.commands"
local debugPanel = require "debug.panel"
local debugSession = require "debug.session"
local files = require "project.files"
local gamePane = require "frame.game_pane"
local icons = require "ui.icons"
local live = require "project.live"
local menu = require "ui.menu"
local overlay = require "ui.overlay"
local pointer = require "ui.pointer"
local safety = require "frame.safety"
local status = require "ui.status"
local tabs = require "frame.tabs"
local tests = require "debug.tests"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local TOP_BAR, STATUS_BAR = 21, 14
local LABELLED_BAR = 370 -- in a narrower one, the editors have only their icons
local FILE_WIDTH, PROBLEM_LINES = 150, 3

local window = {}

local fileButton = Rect.new(0, 0, 0, 0)

local function historyTarget(action)
  local companions = tabs.editor().companions
  local documents = companions and companions() or {}
  documents[#documents + 1] = tabs.document()
  return Document.latest(documents, action)
end

local function historyCommand(action, keys, hint)
  return {
    icon = action,
    keys = keys,
    hint = hint,
    enabled = function()
      return historyTarget(action) ~= nil
    end,
    run = function()
      local document, undone = assert(historyTarget(action)), tabs.editor().undone
      local left, rewound = document[action](document)
      if left and left[1] then
        status.complain(
          ("Other edits come first in %s, so %s it there"):format(files.few(left), action)
        )
      elseif rewound and rewound[1] then
        status.complain(
          ("Later edits to %s were undone too. Redo there"):format(files.few(rewound))
        )
      end
      if undone then undone(document) end
    end,
  }
end

local function showProblem()
  local problem = live.problem()
  if not problem then return tests.showFailure() end
  debugPanel.blur()
  if not problem.file or not files.bytes(problem.file) then return false end
  if not tabs.of(problem.file) then return false end
  local role = files.role(problem.file)
  if role == "image" or tabs.of(problem.file) == tabs.MAP then
    return tabs.show(assert(tabs.of(problem.file)), problem.file)
  end
  tabs.show(tabs.CODE, problem.file)
  code.goTo(problem.line)
  if debugSession.stopped() and problem.message == debugSession.news.note then
    debugSession.open = true
  end
end

local UNDO = historyCommand("undo", "Ctrl+Z", "Undo")
local REDO = historyCommand("redo", "Ctrl+Y Ctrl+Shift+Z", "Redo")
local SAVE = {
  icon = "save",
  keys = "Ctrl+S",
  hint = "Save every changed file",
  on = function()
    return #files.modified() > 0
  end,
  run = commands.bind(safety.save),
}
local TO_PROBLEM =
  { keys = "Ctrl+E", hint = "Go to the error, or to a failed test", run = showProblem }
local CREATE =
  { keys = browser.CREATE_KEYS, icon = "plus", hint = "Make a file", run = browser.create }

local TABS = {}
for index, tab in ipairs(tabs.list) do
  TABS[index] = {
    keys = "Ctrl+" .. index,
    icon = tab.id,
    hint = "The " .. tab.title:lower():gsub("s$", "") .. " editor",
    on = function()
      return tabs.current() == tab and not tabs.gameHasKeys()
    end,
    run = function()
      tabs.show(tab)
      debugPanel.blur()
    end,
  }
end

---Those that work even while the game has the keys.
window.alwaysCommands = commands.join(TABS, debugPanel.OPENERS, {
  SAVE,
  TO_PROBLEM,
  debugPanel.TOGGLE,
  { keys = "Ctrl+Shift+S", hint = "Save in another folder", run = safety.saveElsewhere },
  {
    keys = "Ctrl+P",
    hint = "Open any file",
    run = function()
      menu.show(fileButton, browser.items(true))
    end,
  },
})

---Every command of the current editor that has a hint, to be run or to learn the keys from.
---@return MenuEntry[]
function window.commandItems()
  local own, items = window.obstacle() and {} or tabs.editor().commands, {}
  for _, command in ipairs(commands.join(own, window.commands, window.alwaysCommands)) do
    if command.hint and command.keys then
      local function run()
        if not command.enabled or command.enabled() then command.run(commands.CHOSEN) end
      end
      local label, keys = command.hint:match("^[^.]*"), command.keys:match("^%S+")
      items[#items + 1] = { label = label, note = keys, run = run }
    end
  end
  return items
end

local function listCommands()
  menu.show(fileButton:moved(-FILE_WIDTH // 2, 0), window.commandItems())
end

local LIST =
  { icon = "help", keys = "Ctrl+K", hint = "List the commands and their keys", run = listCommands }

window.commands = { UNDO, REDO, CREATE, LIST }

---Why the current editor cannot work, if it cannot, and what would help.
---@return string? reason
---@return Command? remedy
function window.obstacle()
  local tab, document = tabs.current(), tabs.document()
  if not document then
    local remedy = setmetatable({ label = "New " .. tab.noun }, { __index = CREATE })
    return ("This cart has no %s yet."):format(tab.noun), remedy
  end
  local former = document.renamedFrom
  if document.removed and former and not former.removed then
    local remedy = { label = "Open it", run = commands.bind(tabs.show, tab, former.name) }
    return ("This file is %s again."):format(former.name), remedy
  elseif document.removed then
    local remedy = { label = "Bring it back", run = commands.bind(document.revive, document) }
    return document.name .. " is deleted.", remedy
  end
  local standIn = files.standIn(document.name)
  if standIn then
    return ("The game uses %s. Edit it in its own program: each save shows here."):format(standIn)
  end
  return document.content.problem
end

local function drawTopBar(bar)
  widgets.fill(bar, theme.INK)
  bar = bar:inset(theme.GAP - 1, (TOP_BAR - theme.BUTTON) // 2)
  local narrow = bar.w < LABELLED_BAR
  for index, command in ipairs(TABS) do
    command.label = not narrow and tabs.list[index].title or nil
    local place = bar:cutLeft(widgets.widthOf(command), 1)
    widgets.button(place, command, tabs.list[index] ~= tabs.current())
  end
  for _, command in ipairs { LIST, SAVE, REDO, UNDO } do
    widgets.button(bar:cutRight(theme.BUTTON, 1), command, true)
  end
  fileButton = bar:inset(theme.GAP, 0):cutRight(FILE_WIDTH)
  local tab, document = tabs.current(), tabs.document()
  local label = document and document.name:match("[^/]*$") or ("No " .. tab.noun)
  if document and document:modified() then label = "● " .. label end
  local area = { keys = "Ctrl+P", hint = "Open, make, rename or delete a file" }
  menu.chooser(fileButton, label, area, function()
    return browser.items(false)
  end)
end

local function drawOpeners(bar)
  local room = bar:cutRight(#debugPanel.OPENERS * (theme.BUTTON + 1) + theme.GAP)
  widgets.fill(room, theme.PANEL)
  for _, command in ipairs(debugPanel.OPENERS) do
    widgets.button(room:cutLeft(theme.BUTTON, 1), command, true)
  end
end

local function drawProblem(room, problem, mostLines)
  local textRoom = room.w - icons.SIZE - 4 * theme.GAP
  local lines = textWrap(problem.message, math.max(textRoom, 1))
  local count = math.min(#lines, mostLines)
  local strip = room:cutBottom(count * theme.LINE + theme.GAP)
  local area =
    { keys = TO_PROBLEM.keys, hint = TO_PROBLEM.hint, press = commands.bind(showProblem) }
  widgets.fill(strip, theme.ERROR_DARK)
  local color = pointer.area(strip, area) and theme.BRIGHT or theme.ERROR_LIGHT
  strip = strip:inset(theme.GAP + 1, 2)
  icons.lead(strip, "warning", color)
  for i = 1, count do
    widgets.label(strip:cutTop(theme.LINE), lines[i], color)
  end
end

local function drawEditor(room)
  local reason, remedy = window.obstacle()
  if reason then return widgets.placeholder(room, reason, remedy) end
  widgets.fill(room, theme.PANEL)
  widgets.within(room, function()
    tabs.editor().draw(room:inset(0), tabs.document())
  end)
end

---@param width integer
---@param height integer
function window.draw(width, height)
  surface.begin(width, height)
  surface.palette(files.shownPalette())
  resetDraw()
  clear(theme.RAISED)
  pointer.begin(overlay.current() ~= nil)
  -- A smaller window shows a part of the least size.
  local room = Rect.new(0, 0, math.max(width, theme.MIN_WIDTH), math.max(height, theme.MIN_HEIGHT))
  local game, drawEdge = gamePane.cut(room)
  gamePane.draw(game, TOP_BAR)
  local whole, statusBar = room:inset(0), room:cutBottom(STATUS_BAR, 1)
  drawTopBar(room:cutTop(TOP_BAR))
  drawOpeners(statusBar)
  local problem, inCode = live.problem(), tabs.current() == tabs.CODE
  if problem and debugSession.inView() and problem.message == debugSession.news.note then
    problem = nil -- the debugger shows it
  end
  if problem and inCode then drawProblem(room, problem, PROBLEM_LINES) end
  drawEditor(room)
  drawEdge()
  pointer.uncover()
  overlay.draw(whole)
  -- Elsewhere an error borrows the status line, so that a canvas never moves under a stroke.
  if problem and not inCode and (status.isIdle() or statusBar:has(pointer.x, pointer.y)) then
    return drawProblem(statusBar, problem, 1)
  end
  local position = not window.obstacle() and tabs.editor().position
  status.draw(statusBar, position and position() or nil)
end

return window
