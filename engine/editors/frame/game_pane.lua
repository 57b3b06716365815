-- The right of the window: a heading that says who has the keys, the room for the game and its
-- time bar, and under them what the game has printed.

local commands = require "ui.commands"
local debugSession = require "debug.session"
local icons = require "ui.icons"
local live = require "project.live"
local panes = require "ui.panes"
local pointer = require "ui.pointer"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local GAME_WIDTH, TIME_BAR, MARGIN = 128, 46, 4
local LEAST_WIDTH, USUAL_WIDTH, SHARE = 174, 200, 0.32 -- the least holds the time bar's buttons
local EDITOR_WIDTH = 383 -- the least that most editors are laid out for
local LEAST_OUTPUT, LEAST_GAME = 30, TIME_BAR + 64
local MAX_LINES, MAX_LINE_BYTES = 200, 300

local pane = {}

local lines, scrolled = {}, 0

local staysInEditor = false -- after the restart that is under way

---Starts the game again, from the files as they are in the editors.
---@param quietly boolean? without giving it the keys
function pane.restart(quietly)
  live.flush()
  studio.ask("restart")
  staysInEditor = quietly == true
end

local BUTTONS = {
  {
    icon = "restart",
    keys = "Ctrl+R",
    hint = "Restart the game and play it",
    run = commands.bind(pane.restart),
  },
  {
    icon = "menu",
    hint = "Volume, controls, fullscreen, and the way out",
    run = commands.bind(studio.ask, "menu"),
  },
}

---Takes the pane off the right of the window.
---@param room Rect
---@return Rect pane
---@return fun() drawEdge
function pane.cut(room)
  return panes.cut(room, {
    name = "game",
    side = "right",
    usual = math.max(SHARE, (USUAL_WIDTH + 0.5) / room.w),
    least = LEAST_WIDTH,
    leaves = tabs.editor().leastWidth or EDITOR_WIDTH,
  })
end

---@param news table
function pane.update(news)
  if news.restarted then
    tabs.giveKeys(not staysInEditor)
    lines, staysInEditor = {}, false
  end
  for line in news.printed:sub(-MAX_LINES * MAX_LINE_BYTES):gmatch("([^\n]*)\n") do
    lines[#lines + 1] = line:sub(1, MAX_LINE_BYTES):gsub("\t", "  ")
  end
  if #lines > MAX_LINES then lines = table.move(lines, #lines - MAX_LINES + 1, #lines, 1, {}) end
end

local function drawHeading(bar, news)
  local playing = tabs.gameHasKeys()
  widgets.fill(bar, playing and theme.GOOD_DARK or theme.PANEL)
  pointer.area(bar, {
    keys = "Esc",
    hint = playing and "Give the keys to the editors" or "Give the keys to the game",
    press = commands.bind(tabs.giveKeys, not playing),
  })
  bar = bar:inset(theme.GAP + 1, (bar.h - theme.BUTTON) // 2)
  for i = #BUTTONS, 1, -1 do
    widgets.button(bar:cutRight(theme.BUTTON, 1), BUTTONS[i], true)
  end
  local color = playing and theme.GOOD_LIGHT or theme.MUTED
  icons.lead(bar, "keys", color)
  local label = playing and "Keys go to the game. Esc edits" or "Click or press Esc to play"
  if debugSession.inView() and not playing then label = "Stopped. F5 runs on" end
  widgets.label(bar, news.done and "The game has quit" or label, color)
end

local function drawOutput(room)
  widgets.fill(room, theme.INK)
  local rows = (room.h - theme.GAP) // theme.LINE
  scrolled = math.clamp(scrolled, 0, math.max(#lines - rows, 0))
  pointer.area(room, {
    hint = "What the game prints. A click clears it",
    wheel = function(event)
      scrolled = scrolled + event.y
    end,
    press = function()
      lines = {}
    end,
  })
  room = room:inset(theme.GAP + 2, 2)
  if #lines == 0 and rows > 0 then
    widgets.label(room:cutTop(theme.LINE), "print() writes here", theme.EDGE)
  end
  for i = math.max(#lines - scrolled - rows, 0) + 1, #lines - scrolled do
    widgets.label(room:cutTop(theme.LINE), lines[i], theme.MUTED)
  end
end

-- An error takes all the room. Otherwise the output gets what the game leaves, if that is of use.
local function cutGame(room, wanted, stopped)
  if stopped then return room:cutTop(room.h) end
  local usual = room.h - wanted < LEAST_OUTPUT and 1 or (wanted + 0.5) / room.h
  return panes.cut(
    room,
    { name = "picture", side = "top", usual = usual, least = LEAST_GAME, leaves = 0 }
  )
end

---@param room Rect
---@param headingHeight integer
function pane.draw(room, headingHeight)
  local news = live.news()
  drawHeading(room:cutTop(headingHeight), news)
  local wanted = (room.w - 2 * MARGIN) * news.height // GAME_WIDTH + 2 * MARGIN + TIME_BAR
  local traces = debugSession.inView()
  local game, drawEdge = cutGame(room, wanted, news.stopped and not traces)
  widgets.fill(game, tabs.gameHasKeys() and theme.GOOD_DARK or theme.PANEL)
  studio.placeGame(game.x, game.y, game.w, game.h, traces)
  pointer.area(game, {
    foreign = true,
    hint = traces and "Click a pixel to go back to the line that drew it" or nil,
    press = function(event)
      if event.y >= game.y + game.h - TIME_BAR then return end
      if not traces and not (event.ctrl and not tabs.gameHasKeys()) then
        return tabs.giveKeys(true)
      end
      debugSession.ask(debugger.whoDrew, event.exactX, event.exactY)
    end,
  })
  drawOutput(room)
  if drawEdge then drawEdge() end
end

return pane
