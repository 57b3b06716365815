-- The game's numbers: timings for each level, and what combos and chains are worth.
-- Durations are frames. A combo is one match's blocks; a chain is matches that set each other off.

local Tuning = {}

---@class Level
---@field name string
---@field about? string
---@field colors integer
---@field row number for the stack to rise a row, at first
---@field hover integer before a block falls
---@field flash integer
---@field face integer
---@field pop integer between one block and the next
---@field countdown integer at the top, before losing
---@field slack number scales the stop clock

-- stylua: ignore
---@type Level[]
Tuning.LEVELS = {
  { name = "Calm", about = "A gentle rise. Start here.",
    colors = 5, row = 1000, hover = 12, flash = 44, face = 20, pop = 9, countdown = 180, slack = 1.5 },
  { name = "Easy", about = "Nearly twice as fast.",
    colors = 5, row = 560, hover = 11, flash = 42, face = 17, pop = 8, countdown = 180, slack = 1.25 },
  { name = "Normal", about = "A row every five seconds.",
    colors = 5, row = 306, hover = 9, flash = 38, face = 15, pop = 8, countdown = 180, slack = 1 },
  { name = "Hard", about = "Faster, with a sixth shape.",
    colors = 6, row = 220, hover = 6, flash = 34, face = 13, pop = 7, countdown = 120, slack = 0.8 },
  { name = "Abyss", about = "No time to think at all.",
    colors = 6, row = 140, hover = 4, flash = 28, face = 10, pop = 6, countdown = 80, slack = 0.6 },
}
Tuning.CALM, Tuning.EASY, Tuning.NORMAL = 1, 2, 3

-- A puzzle that calls for a swap during a clear has a long flash, to leave time for it.
-- stylua: ignore start
Tuning.PUZZLE = { name = "Puzzle", colors = 6, row = 1, hover = 12, flash = 30, face = 14, pop = 8, countdown = 1, slack = 0 }
Tuning.TIMED_PUZZLE = { name = "Puzzle", colors = 6, row = 1, hover = 12, flash = 130, face = 20, pop = 9, countdown = 1, slack = 0 }
-- stylua: ignore end

Tuning.SWAP = 4
Tuning.WAITING_SWAPS = 3 -- presses that can queue behind a swap
Tuning.RAISE = 10 -- to raise a row by hand
Tuning.SPEED_UP_EVERY = 900
Tuning.SPEED_UP = 0.95 -- what is left of a row's time
Tuning.FASTEST_ROW = 20
Tuning.DANGER_ROWS = 2 -- from the top
Tuning.GARBAGE_WAIT = 90
Tuning.BREATHER = 45 -- after a chain, before garbage drops on its maker
Tuning.BLOCK_SCORE = 10

local PLAIN = 3 -- blocks in a match that is no combo
local LONGEST = 13 -- longer chains earn the same

local COMBO_SCORES = { 20, 30, 50, 60, 70, 80, 100, 140, 170, 210, 250 }
local CHAIN_SCORES = { 50, 80, 150, 300, 400, 500, 700, 900, 1100, 1300, 1500, 1800 }
local COMBO_WIDTHS =
  { { 3 }, { 4 }, { 5 }, { 6 }, { 3, 4 }, { 4, 4 }, { 5, 5 }, { 5, 6 }, { 6, 6 }, { 6, 6, 6 } }

-- The list's entry, its last one past the end, or nil before the start.
local function upTo(list, i)
  return list[math.min(i, #list)]
end

---@param size integer
---@return integer
function Tuning.comboScore(size)
  return upTo(COMBO_SCORES, size - PLAIN) or 0
end

---@param length integer
---@return integer
function Tuning.chainScore(length)
  return upTo(CHAIN_SCORES, length - 1) or 0
end

---The widths of the one-row slabs that a combo sends.
---@param size integer
---@return integer[]
function Tuning.comboWidths(size)
  return upTo(COMBO_WIDTHS, size - PLAIN) or {}
end

---How long a match stops the stack.
---@param level Level
---@param size integer
---@param length integer of its chain
---@return integer
function Tuning.stopTime(level, size, length)
  local combo = size > PLAIN and 12 * size - 3 or 0
  local chain = length > 1 and 68 + 12 * math.min(length, LONGEST) or 0
  return math.floor(math.max(combo, chain) * level.slack)
end

return Tuning
