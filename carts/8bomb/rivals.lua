-- The ladder of computer racers. Each races on its own layer: the first on the first, and so on.

---@class Rival
---@field name string
---@field about string
---@field skill Skill

---@type Rival[]
return {
  {
    name = "Sprout",
    about = "Stomps one bomb at a time.",
    skill = { pace = 24, reaction = 36, heap = 1, daydream = 0.55 },
  },
  {
    name = "Brick",
    about = "Slow, but likes a pair.",
    skill = { pace = 22, reaction = 30, heap = 2, daydream = 0.45 },
  },
  {
    name = "Marina",
    about = "Knows what a chain is for.",
    skill = { pace = 18, reaction = 24, heap = 3, daydream = 0.3 },
  },
  {
    name = "Floe",
    about = "Waits coolly for a big heap.",
    skill = { pace = 15, reaction = 18, heap = 4, daydream = 0.1 },
  },
  {
    name = "Opal",
    about = "Never misses a trick.",
    skill = { pace = 9, reaction = 12, heap = 4 },
  },
}
