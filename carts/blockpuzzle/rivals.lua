-- The computer's eight players, from the shallows down. Their numbers are set by matches between
-- them, so that each is as far above the last: tests/ladder.lua plays those matches.

---@class Rival: Skill
---@field name string
---@field about string how it plays, in a line
---@field rung integer its place on the ladder, and its row in creatures.png

-- stylua: ignore
local RIVALS = {
  { name = "Snail", about = "In no hurry at all.",
    pace = 30, rest = 156, stock = 12, longest = 3, flair = 0, breadth = 1, rounds = 0, links = false },
  { name = "Starfish", about = "Three at a time, steadily.",
    pace = 27, rest = 132, stock = 14, longest = 3, flair = 0.3, breadth = 1, rounds = 0, links = false },
  { name = "Puffer", about = "Has discovered combos.",
    pace = 24, rest = 112, stock = 18, longest = 4, flair = 1, breadth = 1, rounds = 0, links = false },
  { name = "Crab", about = "Sets up short chains.",
    pace = 21, rest = 85, stock = 22, longest = 4, flair = 1, breadth = 2, rounds = 1, links = false },
  { name = "Turtle", about = "Piles high, and plans well.",
    pace = 16, rest = 52, stock = 30, longest = 5, flair = 1, breadth = 3, rounds = 1, links = false },
  { name = "Jelly", about = "Adds links as blocks clear.",
    pace = 14, rest = 36, stock = 32, longest = 4, flair = 1, breadth = 2, rounds = 1, links = true },
  { name = "Shark", about = "Fast, and never lets up.",
    pace = 10, rest = 18, stock = 36, longest = 5, flair = 1, breadth = 3, rounds = 1, links = true },
  { name = "Angler", about = "Turns your rocks to chains.",
    pace = 5, rest = 4, stock = 38, longest = 5, flair = 1, breadth = 4, rounds = 2, links = true },
}

for rung, rival in ipairs(RIVALS) do
  rival.rung = rung
end

return RIVALS --[[@as Rival[] ]]
