-- What a locked piece is worth, in points and in rows of stone for a rival. All points but those
-- for drops are multiplied by the level.

---@class Clear what one piece did
---@field lines integer
---@field spin? "full"|"mini"
---@field isPerfect? boolean it left the well empty

---@class Award
---@field points integer
---@field attack integer rows of stone
---@field combo integer how many clears came straight before this one
---@field isBackToBack boolean

---@class Streak
---@field clears integer pieces in a row that cleared a line
---@field hard integer clears in a row that were four lines or a T-spin

local scoring = {}

scoring.SOFT_DROP, scoring.HARD_DROP = 1, 2 -- for each row

local BY_LINES = {
  plain = { [0] = 0, 100, 300, 500, 800 },
  mini = { [0] = 100, 200, 400 },
  full = { [0] = 400, 800, 1200, 1600 },
}
local PERFECT = { 800, 1200, 1800, 2000 }
local COMBO = 50

local ATTACK = { plain = { 0, 1, 2, 4 }, mini = { 0, 1 }, full = { 2, 4, 6 } }
local COMBO_ATTACK = { [0] = 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5 }
local BACK_TO_BACK_ATTACK, PERFECT_ATTACK = 1, 10

local function attackOf(clear, combo, isBackToBack)
  return ATTACK[clear.spin or "plain"][clear.lines]
    + COMBO_ATTACK[math.min(combo, #COMBO_ATTACK)]
    + (isBackToBack and BACK_TO_BACK_ATTACK or 0)
    + (clear.isPerfect and PERFECT_ATTACK or 0)
end

---@return Streak
function scoring.newStreak()
  return { clears = 0, hard = 0 }
end

---Scores a piece, and carries the streak on or ends it.
---@param streak Streak
---@param clear Clear
---@param level integer
---@return Award
function scoring.award(streak, clear, level)
  local points = BY_LINES[clear.spin or "plain"][clear.lines]
  if clear.lines == 0 then
    streak.clears = 0
    return { points = points * level, attack = 0, combo = 0, isBackToBack = false }
  end
  local combo = streak.clears
  streak.clears = combo + 1
  streak.hard = (clear.spin or clear.lines == 4) and streak.hard + 1 or 0
  local isBackToBack = streak.hard > 1
  if isBackToBack then points = points * 3 // 2 end
  points = points + COMBO * combo + (clear.isPerfect and PERFECT[clear.lines] or 0)
  local attack = attackOf(clear, combo, isBackToBack)
  return { points = points * level, attack = attack, combo = combo, isBackToBack = isBackToBack }
end

return scoring
