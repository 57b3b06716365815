-- Recipes for the usual sounds of a game, a little different each time.

local steps = require "score.steps"

local random, pick, name = math.random, math.pick, steps.nameOf

local function duty()
  return pick { 12, 25, 25, 50 }
end

local function jump()
  local pitch, length = random(52, 66), random(5, 9)
  return ("wave %s, duty %d, volume 10\nstep 2\n%s >%s*%d >%s:0*%d\n"):format(
    pick { "pulse", "pulse", "triangle" },
    duty(),
    name(pitch),
    name(pitch + random(9, 14)),
    length // 2 + 1,
    name(pitch + random(15, 22)),
    length // 2
  )
end

local function coin()
  local pitch = random(76, 86)
  return ("wave pulse, duty %d, volume 9\nstep 2\n%s*%d %s*2 >:0*%d\n"):format(
    duty(),
    name(pitch),
    random(2, 3),
    name(pitch + pick { 4, 5, 5, 7, 12 }),
    random(5, 10)
  )
end

local function hit()
  local pitch = random(52, 68)
  return ("wave %s, volume 13, hiss %d %d\nstep 1\n%s >%s*3 >%s:0*%d\n"):format(
    pick { "pulse", "saw", "triangle" },
    random(8, 13),
    random(3, 7),
    name(pitch),
    name(pitch - random(10, 16)),
    name(pitch - random(20, 28)),
    random(4, 8)
  )
end

local function explosion()
  local pitch = random(66, 86)
  local blast = ("wave noise, hiss %d 4\nstep 2\n%s >%s:11*%d >%s:0*%d\n"):format(
    random(6, 13),
    name(pitch),
    name(pitch - random(12, 22)),
    random(3, 6),
    name(random(26, 40)),
    random(12, 24)
  )
  return blast
    .. ("\nlayer\nwave sine, sweep %d 8, decay %d\n%s*14\n"):format(
      random(18, 32),
      random(18, 30),
      name(random(28, 36))
    )
end

local function laser()
  local pitch = random(84, 100)
  return ("wave %s, duty %d, volume 8\nstep 1\n%s >%s*%d >%s:0*%d\n"):format(
    pick { "pulse", "saw" },
    duty(),
    name(pitch),
    name(pitch - random(14, 22)),
    random(3, 6),
    name(pitch - random(28, 40)),
    random(5, 10)
  )
end

local function powerUp()
  local root, chord, notes =
    random(58, 70), pick { { 0, 4, 7 }, { 0, 5, 7 }, { 0, 7, 12 }, { 0, 4, 9 } }, {}
  local rise = pick { 2, 5, 12 }
  for i = 0, random(2, 3) * #chord - 1 do
    notes[i + 1] = name(root + chord[i % #chord + 1] + i // #chord * rise)
  end
  return ("wave %s, duty %d, volume 9\nstep %d\n%s >:0*5\n"):format(
    pick { "pulse", "triangle" },
    duty(),
    random(2, 3),
    table.concat(notes, " ")
  )
end

local function blip()
  return ("wave %s, duty %d, volume 9\nstep 2\n%s >:0*%d\n"):format(
    pick { "pulse", "sine", "triangle" },
    duty(),
    name(random(69, 86)),
    random(2, 4)
  )
end

---@type {label: string, make: fun(): string}[]
return {
  { label = "Jump", make = jump },
  { label = "Coin", make = coin },
  { label = "Hit", make = hit },
  { label = "Explosion", make = explosion },
  { label = "Laser", make = laser },
  { label = "Power-up", make = powerUp },
  { label = "Blip", make = blip },
}
