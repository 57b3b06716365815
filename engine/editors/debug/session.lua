-- Where the debugger stands, as the editors see it, and the moves that the user asks of it.
-- A new stop opens its panel and shows the line, unless that would pull the user out of an edit.

local dock = require "debug.dock"
local files = require "project.files"
local live = require "project.live"
local openFiles = require "code.open_files"
local overlay = require "ui.overlay"
local pointer = require "ui.pointer"
local status = require "ui.status"
local tabs = require "frame.tabs"

local QUIET_FRAMES = 120 -- since the last edit, after which a stop is not of the user's making
local LIVE_FRAMES = 6 -- between two looks at a game that is playing

local session = {
  open = false, -- the debugger's panel is open, perhaps behind another tool
  news = { state = "idle", stops = 0, frame = 0, last = 0, note = "", progress = 0, plotted = 0 },
  calls = {}, ---@type table[]
  call = 1, -- the one that names are looked up in
  version = 0, -- goes up whenever the game's values may have changed
}

local asked = false -- the next stop ends a move of the user's
local unseen = false -- the game has moved since the last version
local playedAtStop = false -- the game had the keys when it stopped
local givesKeys = false -- it gets them back once it runs on
local clock, quiet, sinceLook = nil, QUIET_FRAMES, 0

---Whether it stands at a line.
---@return boolean
function session.stopped()
  return session.news.state == "stopped" and #session.calls > 0
end

---Whether the panel is on the screen, with calls to show.
---@return boolean
function session.inView()
  return session.open and not dock.tool and #session.calls > 0 and tabs.current() == tabs.CODE
end

---A call's line in its file as that is now, or nil if the file has gone.
---@param index integer
---@return integer?
function session.lineOf(index)
  local call = session.calls[index]
  if call and call.clock ~= files.clock() then
    local document = files.bytes(call.file) and files.open(call.file)
    call.clock = files.clock()
    call.now = document and debugger.lineIn(index, document:text()) or nil
  end
  return call and call.now
end

---Shows a call's line, and makes it the one that names are looked up in.
---@param index integer
function session.show(index)
  session.call, session.open, session.version = index, true, session.version + 1
  if dock.tool then
    dock.tool, dock.focused = nil, false
  end
  local line, playing = session.lineOf(index), tabs.gameHasKeys()
  if not line then return end
  openFiles.show { name = session.calls[index].file, line = line, col = 0 }
  openFiles.page().cursor:moveHome(false)
  tabs.giveKeys(playing) -- or else the game's keys would be typed into the code
end

local function takeStop(news)
  session.calls, session.call = debugger.calls(), 1
  local undisturbed = quiet >= QUIET_FRAMES and not pointer.dragging() and not overlay.current()
  playedAtStop = tabs.gameHasKeys() or asked and playedAtStop
  if #session.calls > 0 and not news.edited then
    if asked or undisturbed and not dock.tool or tabs.gameHasKeys() then
      session.show(1)
    elseif not news.failed then
      session.open = true
    end
  end
  asked = false
end

---Takes up what the debugger has done.
---@return boolean changed
function session.follow()
  local before, news = session.news, debugger.news()
  session.news = news
  local moved = news.frame ~= before.frame or news.state ~= before.state

  moved = moved or news.edits ~= before.edits or news.paused ~= before.paused
  if news.stops ~= before.stops and news.state == "stopped" then
    takeStop(news)
    moved = true
  elseif news.state == "idle" then
    session.calls, session.call, asked = {}, 1, false
  end
  if news.state == "busy" and before.state == "idle" and not asked then session.open = true end
  local playing = news.state == "idle" and before.state == "idle" and not news.paused
  local looks = news.state == "stopped" or news.state == "idle"
  unseen = unseen or moved
  if unseen and looks and (not playing or sinceLook >= LIVE_FRAMES) then
    session.version, sinceLook, unseen = session.version + 1, 0, false
  end
  local worked = news.progress ~= before.progress or news.plotted ~= before.plotted
  return moved and (not playing or session.open and not dock.tool and sinceLook == 0) or worked
end

---Call it every frame.
---@return boolean changed
function session.update()
  quiet = (live.drafting() or clock and clock ~= files.clock()) and 0 or quiet + 1
  clock, sinceLook = files.clock(), sinceLook + 1
  if givesKeys and session.news.state == "idle" then tabs.giveKeys(true) end
  givesKeys = givesKeys and session.news.state == "busy"
  return session.follow()
end

---Runs one of the debugger's functions that lead to a stop, and tells of any refusal.
---@param action function
---@param ... any
function session.ask(action, ...)
  live.finishLine()
  local _, refusal = action(...)
  if refusal then return status.complain((refusal:gsub("^%l", string.upper))) end
  asked, session.open, quiet, clock = true, true, QUIET_FRAMES, files.clock()
  dock.tool, dock.focused = nil, dock.focused and not dock.tool
  session.follow()
end

---@param motion "run"|"into"|"over"|"out"
---@param backwards boolean?
function session.move(motion, backwards)
  local state = session.news.state
  if state == "busy" or state == "stepping" then return end
  givesKeys = motion == "run" and not backwards and playedAtStop
  session.ask(debugger.move, motion, backwards)
end

---@param expression string
function session.whoSet(expression)
  session.ask(debugger.whoSet, session.call, expression)
end

return session
