-- Best scores for each mode of a game. They are saved under `scores`, and the rest of the save
-- data is left as it is.

local KEEP = 5
local TRACK_EVERY = 120 -- frames between saves of a game in progress, as each is a write to disk

---@class ScoresOptions
---@field keep? integer how many scores a mode keeps
---@field lowest? table<string, boolean> modes where less is better
---@field exact? boolean `track` saves every change, so that closing the window loses no point

---@class Scores
---@field private lists table<string, number[]> best first
---@field private lowest table<string, boolean>
---@field private keep integer
---@field private exact? boolean
---@field private running? { mode: string, score: number, saved: number?, savedAt: integer }
local Scores = {}
Scores.__index = Scores

-- A save may come from another version of the cart, so only numbers are taken from it.
local function numbersIn(saved)
  local list = {}
  for _, score in ipairs(type(saved) == "table" and saved or {}) do
    if type(score) == "number" then list[#list + 1] = score end
  end
  return list
end

---@param options? ScoresOptions
---@return Scores
function Scores.new(options)
  options = options or {}
  local saved = (loadData() or {}).scores
  local lists = {}
  for mode, list in pairs(type(saved) == "table" and saved or {}) do
    lists[mode] = numbersIn(list)
  end
  local scores = { lists = lists, lowest = options.lowest or {}, keep = options.keep or KEEP }
  scores.exact = options.exact and not online() -- there, each save costs a rollback
  return setmetatable(scores, Scores)
end

---A mode's scores, best first.
---@param mode string
---@return number[]
function Scores:list(mode)
  return self.lists[mode] or {}
end

---@param mode string
---@return number? best nil until there is a score
function Scores:best(mode)
  local list = self.lists[mode]
  return list and list[1]
end

-- The place that a score would take, or nil if it would miss the list. A tie ranks below the older
-- score.
local function rankOf(scores, mode, score)
  local list = scores:list(mode)
  local sign = scores.lowest[mode] and -1 or 1
  local rank = 1
  while list[rank] and list[rank] * sign >= score * sign do
    rank = rank + 1
  end
  return rank <= scores.keep and rank or nil
end

-- A copy of a mode's list with the score in it, and its rank.
local function ranked(scores, mode, score)
  local list, rank = scores:list(mode), rankOf(scores, mode, score)
  if not rank then return list, nil end
  list = table.move(list, 1, math.min(#list, scores.keep - 1), 1, {})
  table.insert(list, rank, score)
  return list, rank
end

local function save(scores)
  local data, running = loadData() or {}, scores.running
  data.scores = {}
  for mode, list in pairs(scores.lists) do
    data.scores[mode] = list
  end
  if running and running.score > 0 then
    data.scores[running.mode] = ranked(scores, running.mode, running.score)
  end
  saveData(data)
end

---Saves a score if it is among the best.
---@param mode string
---@param score number
---@return integer? rank 1 for a new best; nil if it missed the list
function Scores:add(mode, score)
  if type(score) ~= "number" then error("add: the score must be a number", 2) end
  local list, rank = ranked(self, mode, score)
  if not rank then return nil end
  self.lists[mode] = list
  save(self)
  return rank
end

---Follows the score of a game in progress, so that it is kept if the window closes. Call it in
---each frame of play. The lists change only on `finish`.
---@param mode string one where more is better
---@param score number
function Scores:track(mode, score)
  if type(score) ~= "number" then error("track: the score must be a number", 2) end
  local running = self.running or { savedAt = -TRACK_EVERY }
  self.running, running.mode, running.score = running, mode, score
  local isDue = frame() >= running.savedAt + TRACK_EVERY
  if self.exact then isDue = running.saved ~= nil or rankOf(self, mode, score) ~= nil end
  if isDue and (score > 0 or self.exact) then self:flush() end
end

---Saves the tracked score at once, as on a pause.
function Scores:flush()
  local running = self.running
  if not running or running.score == (running.saved or 0) then return end
  running.saved, running.savedAt = running.score, frame()
  save(self)
end

---Adds the tracked score, if there is one above 0. Call it when a game ends or is given up.
---@return integer? rank as from `add`
function Scores:finish()
  local running = self.running
  if not running then return nil end
  self.running = nil
  local rank = running.score > 0 and self:add(running.mode, running.score) or nil
  if running.saved and not rank then save(self) end -- it has fallen since it was saved
  return rank
end

return Scores
