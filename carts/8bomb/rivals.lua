-- The ladder of computer racers. Each races on its own layer: the first on the first, and so on.

---@class Rival
---@field name string
---@field about string
---@field skill Skill

---@type Rival[]
return {
  {
    name = "Sprout",
    about = "Never waits for a heap.",
    skill = { pace = 24, reaction = 36, heap = 1, daydream = 0.55 },
  },
  {
    name = "Brick",
    about = "Slow, but likes a pair.",
    skill = { pace = 21, reaction = 29, heap = 2, daydream = 0.33 },
  },
  {
    name = "Marina",
    about = "Knows what a chain is for.",
    skill = { pace = 17, reaction = 22, heap = 3, daydream = 0.14 },
  },
  {
    name = "Floe",
    about = "Waits coolly for a big heap.",
    skill = { pace = 13, reaction = 16, heap = 4, daydream = 0.05 },
  },
  {
    name = "Opal",
    about = "Never misses a trick.",
    skill = { pace = 8, reaction = 10, heap = 5 },
  },
}
