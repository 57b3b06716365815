-- Lays out the menus and pages, as the player last left them.

local Challenge = require "cairn.challenge"
local Levels = require "cairn.levels"
local Menu = require "cairn.menu"
local Screens = require "cairn.screens"
local layers = require "rules.layers"
local rivals = require "rivals"

local SOUNDS = { move = "move", change = "move", choose = "choose", back = "move", refuse = "puff" }
local MODES = { "Dig", "Trials", "Rivals", "Challenge", "2 players" }
local DEMO_AFTER = 60 -- frames
local OVER_QUIET = 20

local menus = { CURTAIN_TIME = 70, HIDE_AFTER = 300 }

local function column(items, y, width, remember)
  return Menu.new(items, { y = y, width = width, sounds = SOUNDS, remember = remember })
end

local function picker(progress, course, layout)
  layout.y, layout.rows, layout.sounds = 16, #layout.names, SOUNDS
  local levels = Levels.new(progress, course, layout)
  local last = math.tointeger(progress:get("last " .. course, 0))
  if last and progress:isOpen(course, last) then levels:select(last) end
  return levels
end

---The menu under a result.
---@param hasNext boolean there is a level after the one just won
---@return Menu
function menus.over(hasNext)
  return column(
    hasNext and { "Next", "Retry", "Title" } or { "Retry", "Title" },
    hasNext and 96 or 102,
    44
  )
end

---@param saved Career
---@return Screens
function menus.new(saved)
  local progress = saved.progress
  local together = online() and playerCount() > 1
  local title = column(together and { "2 players" } or MODES, together and 96 or 66, 52)
  for i, item in ipairs(title.items) do
    if item.label == progress:get("last mode") then title.index = i end
  end
  local paused = { "Resume", "Retry", "Title" }
  -- A race has no ghost, and the setting is the host's.
  if not together then paused[4] = { label = "Ghost", options = { "on", "off" } } end
  local number = progress:get("last Challenge")
  return Screens.new {
    title = title,
    paused = column(paused, 80, 68, progress),
    over = menus.over(false),
    pages = {
      Trials = picker(progress, "Trials", { names = layers.LIST, cellHeight = 12 }),
      Rivals = picker(
        progress,
        "Rivals",
        { names = rivals, cellHeight = 16, cellWidth = 98, x = 73 }
      ),
      Challenge = Challenge.new { number = number, y = 42, sounds = SOUNDS },
    },
    demoAfter = DEMO_AFTER,
    hideAfter = menus.HIDE_AFTER,
    overLock = menus.CURTAIN_TIME,
    overQuiet = OVER_QUIET,
    scores = saved.scores,
  }
end

---Keeps a choice of mode and level for the next time.
---@param screens Screens
---@param progress Progress
---@param mode Mode
---@param level? integer
function menus.remember(screens, progress, mode, level)
  progress:set("last mode", mode)
  if not level then return end
  progress:set("last " .. mode, level)
  local page = screens.pages[mode] --[[@as Levels]]
  if page.select then page:select(level) end
end

return menus
