-- The campaign is a week at the market, with ten boards a day. Each day teaches one thing.

local moves = require "rules.moves"
local rounds = require "rules.round"

---@class Day
---@field name string
---@field topic string
---@field tune string
---@field isStrict? boolean

---@class Puzzle
---@field [1] string the board, as `grid.parse` reads it
---@field [2] string a shortest way to clear it, as `moves.parse` reads it
---@field says? string the cat's lesson
---@field isGuided? boolean the moves are shown for nothing

local campaign = { A_DAY = 10 }

---@type Day[]
campaign.DAYS = {
  { name = "Monday", topic = "Threes", tune = "haggle" },
  { name = "Tuesday", topic = "Fours and fives", tune = "haggle" },
  { name = "Wednesday", topic = "Splitting a count", tune = "abacus" },
  { name = "Thursday", topic = "Combos", tune = "abacus" },
  { name = "Friday", topic = "Strict swaps", tune = "stocktake", isStrict = true },
  { name = "Saturday", topic = "Full crates", tune = "stocktake", isStrict = true },
  { name = "Sunday", topic = "Everything must go", tune = "sunday", isStrict = true },
}

campaign.COUNT = #campaign.DAYS * campaign.A_DAY

---@param level integer
---@return Day day
---@return integer index its place in DAYS
function campaign.day(level)
  local index = (level - 1) // campaign.A_DAY + 1
  return campaign.DAYS[index], index
end

---@param level integer
---@return Puzzle
function campaign.puzzle(level)
  return require("boards")[level]
end

---@param level integer
---@param resume? Resume
---@return Round
function campaign.round(level, resume)
  local puzzle, isStrict = campaign.puzzle(level), campaign.day(level).isStrict or false
  local round = rounds.given(grid.parse(puzzle[1]), moves.parse(puzzle[2]), isStrict, resume)
  round.level, round.isGuided = level, puzzle.isGuided
  return round
end

return campaign
