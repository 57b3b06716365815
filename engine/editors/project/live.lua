-- Hands each edit to the running game, before it is saved. A text file with an error is held back:
-- the game keeps its last good version, and goes on taking edits to the others.
--
-- The line that is being typed goes over as a draft, which the game forgets when the next one comes.
-- It is kept once the caret leaves that line.

local files = require "project.files"

local FRAME_MS = 1000 / 60
local LEAST_REST = 2 -- frames between two reloads
local SLOW_MS = 25 -- if reloads take longer, they wait for a stroke to end
local REST_FACTOR = 3 -- and this many times as long as the last one took

---@class Problem
---@field message string
---@field file string?
---@field line integer?

local live = {}

local CHECKS = {
  code = formats.checkCode,
  score = formats.checkScore,
  palette = formats.readPalette,
  flags = formats.readFlags,
}

local verdicts = {} ---@type table<string, {bytes: string, problem: string?, good: string?}>
local shownAt ---@type integer? the files' clock when the game was last given them
local rest = 0 -- frames since then
local cost = 0 -- milliseconds that it took to build that cart
local held = 0 -- frames for which edits must still wait
local ownProblem ---@type string?
local news = studio.news()
local typingAt, draftAt ---@type string?, string?
local dragging = false
local typed = false -- the edits that wait were typed, so they go over as a draft
local encoded = false -- they have had their tick for being turned into bytes

local function verdictOn(name, bytes)
  local verdict = verdicts[name] or {}
  if verdict.bytes ~= bytes then
    local ok, problem = CHECKS[files.role(name)](name, formats.text(bytes))
    verdict = { bytes = bytes, problem = not ok and problem or nil, good = verdict.good }
    verdicts[name] = verdict
  end
  return verdict
end

-- A draft is never the last good version, since it may be half of a line.
local function keepGoodVersions()
  for _, verdict in pairs(verdicts) do
    if not verdict.problem then verdict.good = verdict.bytes end
  end
end

---Shows any edits now.
function live.flush()
  if shownAt == files.clock() then return end
  local began, all, problem = studio.clock(), files.all(), nil
  for _, name in ipairs(files.names()) do
    if all[name] and CHECKS[files.role(name)] then
      local verdict = verdictOn(name, all[name])
      all[name] = verdict.problem and verdict.good or all[name]
      problem = problem or verdict.problem
    end
  end
  draftAt, typed = typed and typingAt or nil, false
  local _, refusal = studio.play(all, dragging and "stroke" or draftAt and "draft" or "saved")
  if not draftAt then keepGoodVersions() end
  ownProblem, encoded = problem or refusal, false
  shownAt, held, rest, cost = files.clock(), 0, 0, studio.clock() - began
end

---Turns any new edits into bytes, which their documents keep. For a large cart that takes a tick of
---its own, before the one that builds it.
---@return boolean worked
function live.encode()
  if encoded or shownAt == files.clock() then return false end
  files.all()
  encoded = true
  return true
end

---Runs something that moves the files' clock but edits nothing, so that the game is not told of it.
---@param action fun()
function live.overlook(action)
  local shown = shownAt == files.clock()
  action()
  if shown then shownAt = files.clock() end
end

---Keeps edits from the game for a moment, as while a word is being typed.
---@param frames integer
function live.hold(frames)
  held, typed = frames, frames > 0
end

---Shows any edits now, and has the game keep them.
function live.finishLine()
  if not draftAt then return end
  live.flush()
  studio.ask("keepDraft")
  keepGoodVersions()
  draftAt = nil
end

---Call it every frame.
---@param drag boolean whether a drag is under way
---@param stroking boolean whether that must not be made to stutter
---@param line string? names the line that the caret is on, while the code has the keys
---@return table news from the game
---@return boolean changed whether there is something new to show
function live.update(drag, stroking, line)
  if drag then line = nil end
  if line ~= draftAt then live.finishLine() end
  typingAt, dragging = line, drag
  local before, problemBefore = news, ownProblem
  news = studio.news()
  held, rest = math.max(held - 1, 0), rest + 1
  local took = cost + news.reloadTime
  local rested = rest >= math.max(LEAST_REST, REST_FACTOR * took / FRAME_MS)
  if held == 0 and rested and not (stroking and took > SLOW_MS) then
    if took <= SLOW_MS or not live.encode() then live.flush() end
  end
  local changed = ownProblem ~= problemBefore or news.printed ~= "" or news.restarted
  for _, field in ipairs { "fault", "stopped", "done", "height" } do
    changed = changed or news[field] ~= before[field]
  end
  return news, changed
end

---Whether the caret is still on a line that has been typed in.
---@return boolean
function live.drafting()
  return draftAt ~= nil
end

---@return table
function live.news()
  return news
end

---What keeps an edit from the game, or has stopped it.
---@return Problem?
function live.problem()
  local message = ownProblem or news.fault
  if not message then return nil end
  local file, line = message:match("^([^:\n]+):(%d+):")
  return { message = message, file = file, line = tonumber(line) }
end

return live
