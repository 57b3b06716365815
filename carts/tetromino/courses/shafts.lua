-- Dig's levels, from the door down. Each is a race to clear its stone, which is new each time.

local SECOND = 60

-- Any finish earns bronze. Silver and gold are times, in seconds.
local function level(name, silver, gold, shaft)
  local medals = { math.maxinteger, silver * SECOND, gold * SECOND }
  return { name = name, isRace = true, topLevel = 5, medals = medals, shaft = shaft }
end

---@type Mode[]
return {
  level("Doorstep", 20, 8, { rows = 4, kept = 4, run = 2 }),
  level("Flagstones", 30, 12, { rows = 5, kept = 5, run = 1 }),
  level("Drain", 50, 25, { rows = 16, kept = 8, run = 4 }),
  level("Cellar", 70, 35, { rows = 10, kept = 6, run = 1 }),
  level("Cistern", 100, 55, { rows = 20, kept = 8, run = 2, every = 30 * SECOND }),
  level("Crypt", 140, 70, { rows = 18, kept = 9, run = 1 }),
  level("Footings", 170, 75, { rows = 20, kept = 7, run = 1, every = 12 * SECOND }),
  level("Old well", 210, 105, { rows = 24, kept = 12, run = 1 }),
  level("Catacomb", 250, 120, { rows = 40, kept = 8, run = 2, every = 14 * SECOND }),
  level("Quarry", 260, 130, { rows = 30, kept = 8, run = 1, every = 7 * SECOND }),
  level("Bedrock", 280, 160, { rows = 40, kept = 9, run = 1, every = 5 * SECOND }),
  level("The deep", 330, 240, { rows = 60, kept = 10, run = 1, every = 4 * SECOND }),
}
