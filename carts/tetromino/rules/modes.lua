-- What a game can be played for, and how fast each level is.

---@class Mode
---@field name string
---@field goal? string a line about it
---@field lines? integer it is won at this many
---@field frames? integer it ends after this long
---@field isRace? boolean its result is a time, not a score
---@field choosesLevel? boolean it may start above level 1
---@field topLevel? integer if not 20
---@field levelEvery? integer frames a level, if time raises it and lines do not
---@field attacks? boolean clears send stone
---@field shaft? Shaft it is won when this is dug out
---@field picture? string it is won when the stone in this well is gone
---@field deal? string the only pieces, by name; they wait to be dropped
---@field medals? integer[] the results that earn bronze, silver and gold

local modes = {}

local SECOND = 60

---@type table<string, Mode>
modes.BY_NAME = {
  Marathon = {
    name = "Marathon",
    goal = "150 lines, ever faster",
    lines = 150,
    choosesLevel = true,
    medals = { 20000, 100000, 250000 },
  },
  Endless = {
    name = "Endless",
    goal = "Last as long as you can",
    choosesLevel = true,
    topLevel = 30,
    medals = { 50000, 250000, 600000 },
  },
  Sprint = {
    name = "Sprint",
    goal = "Race to clear 40 lines",
    lines = 40,
    isRace = true,
    medals = { 240 * SECOND, 150 * SECOND, 80 * SECOND },
  },
  Ultra = {
    name = "Ultra",
    goal = "Score big in two minutes",
    frames = 120 * SECOND,
    medals = { 5000, 15000, 50000 },
  },
}

---@type Mode
modes.VERSUS = { name = "Versus", attacks = true, levelEvery = 30 * SECOND, topLevel = 30 }

-- (0.8 - 0.007 * (level - 1)) to the power of (level - 1). Powers differ between machines.
-- stylua: ignore
local SECONDS_A_ROW = {
  1, 0.793, 0.617796, 0.472729, 0.355197, 0.262004, 0.189677, 0.134735, 0.0938822,
  0.0641516, 0.0429763, 0.0282177, 0.0181533, 0.0114393, 0.00705862, 0.00426356,
  0.00252008, 0.00145714, 0.000823907, 0.000455398,
}
local LOCK_DELAY, LOCK_LOST_A_LEVEL = 30, 2

modes.LINES_A_LEVEL = 10
modes.TOP_LEVEL = #SECONDS_A_ROW

---@param level integer
---@return number
function modes.framesPerRow(level)
  return SECONDS_A_ROW[math.min(level, modes.TOP_LEVEL)] * SECOND
end

---Pieces can fall no faster than at level 20, so the levels past it lock them sooner.
---@param level integer
---@return integer frames
function modes.lockDelay(level)
  return LOCK_DELAY - LOCK_LOST_A_LEVEL * math.max(level - modes.TOP_LEVEL, 0)
end

return modes
