-- The numbered levels of the two courses, with the timings that their designs leave out.

local levels = {
  COUNT = { laying = 30, sliding = 20 },
  WORLDS = { "The Cellar", "The Sewer", "The Boiler", "The Lab", "The Reactor" },
}

local SECOND = 60
local SIDE_OF = { l = "left", r = "right", u = "up", d = "down" }

---@param course "laying"|"sliding"
---@param number integer
---@return integer
function levels.worldOf(course, number)
  return (number - 1) // (levels.COUNT[course] // #levels.WORLDS) + 1
end

local function fromDesign(course, number)
  local level = { theme = levels.worldOf(course, number) }
  for field, value in pairs(require("levels." .. course)[number]) do
    level[field] = value
  end
  return level
end

---The ooze quickens only a little, and waits longer. What makes a late level hard is its route.
---@param number integer
---@return Level
function levels.laying(number)
  local level = fromDesign("laying", number)
  level.delay, level.pipeFrames = (18 + 2 * level.theme) * SECOND, 240 - 3 * (number - 1)
  return level
end

---Gold is for the fewest slides that there can be.
---@param number integer
---@return Level
function levels.sliding(number)
  local level = fromDesign("sliding", number)
  local fewest = #level.moves
  level.solution = {}
  for letter in level.moves:gmatch(".") do
    table.insert(level.solution, SIDE_OF[letter])
  end
  level.tip = level.tip or "The ooze waits for your first slide."
  level.needs, level.medals = { pipes = level.pipes, drain = 1 }, { 2 * fewest + 2, fewest }
  level.patient, level.delay, level.pipeFrames = true, (30 + 6 * fewest) * SECOND, 6 * SECOND
  return level
end

---Bronze is for passing. A level that is laid goes by points, and one that is slid by slides.
---@param round Round
---@return integer medal from 1 for bronze to 3 for gold, if the round is passed
---@return integer figure the points or the slides
function levels.medalFor(round)
  local level, medal = round.level, 1
  local figure = level.solution and round.slides or math.max(round.score, 0)
  for _, mark in ipairs(level.medals or {}) do
    local reaches = level.solution and figure <= mark or not level.solution and figure >= mark
    if reaches then medal = medal + 1 end
  end
  return medal, figure
end

return levels
