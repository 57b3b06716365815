-- The ladder: the cathedral's creatures, from the weakest up. faces.png has them in this order.

---@class Rival: Skill
---@field name string
---@field about string

-- stylua: ignore
---@type Rival[]
return {
  { name = "Moth", about = "Drifts towards any light",
    pace = 32, think = 76, taste = "tidy", blur = 34 },
  { name = "Mouse", about = "Nibbles a row at a time",
    pace = 27, think = 60, taste = "tidy", blur = 28 },
  { name = "Pigeon", about = "Plods, but keeps it neat",
    pace = 24, think = 52, taste = "tidy", blur = 23, holds = true },
  { name = "Bat", about = "Waits for the long piece",
    pace = 18, think = 41, taste = "quads", blur = 10, holds = true },
  { name = "Cat", about = "Pounces with quads",
    pace = 15, think = 31, taste = "quads", blur = 5, holds = true },
  { name = "Owl", about = "Looks ahead, and spins",
    pace = 13, think = 27, taste = "spins", holds = true, foresight = 3 },
  { name = "Gargoyle", about = "Spits back all your stone",
    pace = 11, think = 22, taste = "quads", holds = true, foresight = 3 },
  { name = "Phoenix", about = "Fast, and full of fire",
    pace = 7, think = 12, taste = "spins", holds = true, foresight = 4 },
}
