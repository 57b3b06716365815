-- What a player has done and chosen: medals and bests for the levels of each course, menu choices,
-- and any other value worth keeping. It is saved under `progress`, and the rest of the save data is
-- left as it is.

local MEDALS = 3
local RECENT = 100 -- results kept by a course that has no last level

---@class Course
---@field count? integer its levels; without it, any whole number is an open level
---@field ahead? integer how many levels that are not yet won stand open, 1 by default
---@field medals? integer the highest medal, 3 by default
---@field lowest? boolean less is better, as for a time

---@class Progress
---@field private courses table<string, Course>
---@field private saved table
local Progress = {}
Progress.__index = Progress

-- A save may come from another version of the cart, so whatever is not a table gives way to one.
local function tableAt(parent, key)
  if type(parent[key]) ~= "table" then parent[key] = {} end
  return parent[key]
end

local function copy(value)
  if type(value) ~= "table" then return value end
  local copied = {}
  for key, inner in pairs(value) do
    copied[key] = copy(inner)
  end
  return copied
end

local function save(progress)
  local data = loadData() or {}
  data.progress = progress.saved
  saveData(data)
end

---Loads the player's progress. A cart makes one, and hands it to whatever needs it.
---@param courses? table<string, Course> by name
---@return Progress
function Progress.new(courses)
  local progress = { courses = {}, saved = tableAt(loadData() or {}, "progress") }
  for name, course in pairs(courses or {}) do
    progress.courses[name] = {
      count = course.count,
      ahead = course.ahead or 1,
      medals = course.medals or MEDALS,
      lowest = course.lowest or false,
    }
  end
  return setmetatable(progress, Progress)
end

---A course as it was declared, with the defaults filled in.
---@param name string
---@return Course
function Progress:course(name)
  return self.courses[name] or error(("there is no course named '%s'"):format(name), 2)
end

local function resultsOf(progress, course)
  progress:course(course)
  return tableAt(tableAt(progress.saved, "results"), course)
end

local function savedNumber(progress, course, level, field)
  local result = resultsOf(progress, course)[level]
  return type(result) == "table" and type(result[field]) == "number" and result[field] or nil
end

---@param course string
---@param level integer
---@return integer medal 0 until the level is won
function Progress:medal(course, level)
  local medal = math.tointeger(savedNumber(self, course, level, "medal") or 0) or 0
  return math.clamp(medal, 0, self.courses[course].medals)
end

---@param course string
---@param level integer
---@return number? best nil until there is a score
function Progress:best(course, level)
  return savedNumber(self, course, level, "best")
end

-- A course with no last level would fill the save in the end, so it forgets its oldest result.
local function keepRecent(progress, course, level)
  local recent = tableAt(tableAt(progress.saved, "recent"), course)
  for i = #recent, 1, -1 do
    if recent[i] == level then table.remove(recent, i) end
  end
  recent[#recent + 1] = level
  if #recent > RECENT then resultsOf(progress, course)[table.remove(recent, 1)] = nil end
end

---Saves a result. The medal and the best each stay as they were unless this one is better.
---@param course string
---@param level integer
---@param medal integer 0 for a try that did not win
---@param score? number
---@return boolean isNewMedal
---@return boolean isNewBest
function Progress:record(course, level, medal, score)
  local rules = self:course(course)
  if not math.tointeger(level) or rules.count and (level < 1 or level > rules.count) then
    error(("record: '%s' has no level %s"):format(course, level), 2)
  end
  if not math.tointeger(medal) or medal < 0 or medal > rules.medals then
    error(("record: the medal must be a whole number from 0 to %d"):format(rules.medals), 2)
  end
  if score ~= nil and type(score) ~= "number" then
    error("record: the score must be a number", 2)
  end

  local best, sign = self:best(course, level), rules.lowest and -1 or 1
  local isNewMedal = medal > self:medal(course, level)
  local isNewBest = score ~= nil and (not best or score * sign > best * sign)
  if not (isNewMedal or isNewBest) then return false, false end
  local result = tableAt(resultsOf(self, course), level)
  if isNewMedal then result.medal = medal end
  if isNewBest then result.best = score end
  if not rules.count then keepRecent(self, course, level) end
  save(self)
  return isNewMedal, isNewBest
end

---A level is open if it is won, or is among the first `ahead` that are not.
---@param course string
---@param level integer
---@return boolean
function Progress:isOpen(course, level)
  local rules = self:course(course)
  if not rules.count or self:medal(course, level) > 0 then return true end
  if level < 1 or level > rules.count then return false end
  local waiting = 0
  for earlier = 1, level - 1 do
    if self:medal(course, earlier) == 0 then waiting = waiting + 1 end
    if waiting >= rules.ahead then return false end
  end
  return true
end

---The first level that is not won yet.
---@param course string
---@return integer? level nil once all are won
function Progress:next(course)
  for level = 1, self:course(course).count or 0 do
    if self:medal(course, level) == 0 then return level end
  end
  return nil
end

---@param course string
---@return integer won how many levels
---@return integer medals all of them added up, such as the stars earned
function Progress:tally(course)
  local won, medals = 0, 0
  for level = 1, self:course(course).count or 0 do
    local medal = self:medal(course, level)
    won, medals = won + math.min(medal, 1), medals + medal
  end
  return won, medals
end

---A value kept by `set`. With a default, a value of any other type counts as missing.
---@param key string
---@param default? any
---@return any value a copy, if it is a table
function Progress:get(key, default)
  local value = tableAt(self.saved, "kept")[key]
  if value == nil or default ~= nil and type(value) ~= type(default) then return default end
  return copy(value)
end

local function store(progress, parent, key, value)
  if parent[key] == value then return end
  parent[key] = copy(value)
  save(progress)
end

---Saves a copy of anything that `saveData` takes, such as a game to continue. nil forgets it.
---@param key string
---@param value any
function Progress:set(key, value)
  store(self, tableAt(self.saved, "kept"), key, value)
end

---The name of the option last chosen for a menu's setting. A menu made with `remember` calls this.
---@param label string
---@return any name nil if there was no choice
function Progress:choice(label)
  return tableAt(self.saved, "choices")[label]
end

---Saves the name of the option chosen for a menu's setting.
---@param label string
---@param name string|number|boolean
function Progress:choose(label, name)
  store(self, tableAt(self.saved, "choices"), label, name)
end

---Saves the line that the shelf shows for this cart, of which it has room for 40 characters.
---@param summary string
function Progress:summarize(summary)
  if type(summary) ~= "string" then error("summarize: the summary must be a string", 2) end
  store(self, self.saved, "summary", summary)
end

return Progress
