-- A challenge is a number. Its first digit is the mode, and all of it seeds the pieces and stone.

local modes = require "rules.modes"

local challenges = {}

---@type Mode[] by first digit
challenges.MODES = {
  modes.BY_NAME.Sprint,
  modes.BY_NAME.Ultra,
  {
    name = "Dig",
    goal = "Race through 18 rows",
    isRace = true,
    shaft = { rows = 18, kept = 9, run = 1 },
  },
  modes.BY_NAME.Marathon,
}

---@param number integer
---@return Mode
function challenges.mode(number)
  return challenges.MODES[number // 1000]
end

---The course of `progress` that keeps its best: one for times, and one for scores.
---@param number integer
---@return string
function challenges.course(number)
  return challenges.mode(number).isRace and "timed" or "scored"
end

return challenges
