-- The computer's nine players, from the shallows down. Their numbers are set by matches between
-- them, so that each is as far above the last: tests/ladder.lua plays those matches.

---@class Rival: Skill
---@field name string
---@field about string how it plays, in a line
---@field rung integer its place on the ladder, and its row in creatures.png

-- stylua: ignore
local RIVALS = {
  { name = "Clam", about = "Slower than a snail.",
    pace = 31, rest = 205, stock = 12, longest = 3, flair = 0, breadth = 1, rounds = 0, links = false },
  { name = "Snail", about = "In no hurry at all.",
    pace = 30, rest = 156, stock = 12, longest = 3, flair = 0, breadth = 1, rounds = 0, links = false },
  { name = "Starfish", about = "Three at a time, steadily.",
    pace = 27, rest = 132, stock = 14, longest = 3, flair = 0.3, breadth = 1, rounds = 0, links = false },
  { name = "Puffer", about = "Has discovered combos.",
    pace = 25, rest = 118, stock = 18, longest = 4, flair = 1, breadth = 1, rounds = 0, links = false },
  { name = "Crab", about = "Sets up short chains.",
    pace = 20, rest = 77, stock = 23, longest = 4, flair = 1, breadth = 2, rounds = 1, links = false },
  { name = "Turtle", about = "Piles high, and plans well.",
    pace = 16, rest = 56, stock = 30, longest = 5, flair = 1, breadth = 3, rounds = 1, links = false },
  { name = "Jelly", about = "Adds links as blocks clear.",
    pace = 14, rest = 42, stock = 32, longest = 4, flair = 1, breadth = 2, rounds = 1, links = true },
  { name = "Shark", about = "Fast, and never lets up.",
    pace = 11, rest = 22, stock = 36, longest = 5, flair = 1, breadth = 3, rounds = 1, links = true },
  { name = "Angler", about = "Turns your rocks to chains.",
    pace = 5, rest = 4, stock = 38, longest = 5, flair = 1, breadth = 4, rounds = 2, links = true },
}

for rung, rival in ipairs(RIVALS) do
  rival.rung = rung
end

return RIVALS --[[@as Rival[] ]]
