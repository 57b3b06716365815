-- The course of puzzles: six chapters of ten. A chapter's file is read when it is first wanted.

local CHAPTERS = {
  { name = "Swaps", file = "puzzles.swaps" },
  { name = "Combos", file = "puzzles.combos" },
  { name = "Chains", file = "puzzles.chains" },
  { name = "Timing", file = "puzzles.timing" },
  { name = "Rocks", file = "puzzles.rocks" },
  { name = "The deeps", file = "puzzles.deeps" },
}
local EACH = 10

local Puzzles = { EACH = EACH, COUNT = #CHAPTERS * EACH }

---@param number integer
---@return Puzzle puzzle
---@return string chapter its name
function Puzzles.get(number)
  local chapter = CHAPTERS[(number - 1) // EACH + 1]
  return require(chapter.file)[(number - 1) % EACH + 1], chapter.name
end

return Puzzles
