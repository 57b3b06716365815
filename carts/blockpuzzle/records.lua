-- What is saved of each game: the best scores for each mode and level, and stars for puzzles and
-- rivals. It also keeps the tally of wins since the title. Online, a match goes into each player's
-- own record.

local Attempt = require "attempt"
local Game = require "game"
local Players = require "cairn.players"
local Progress = require "cairn.progress"
local Puzzles = require "puzzles"
local Rivals = require "rivals"
local Scores = require "cairn.scores"
local Tuning = require "rules.tuning"

local Records = {
  STAR_CHAINS = { 2, 4 }, -- a win on the ladder earns a star more for each
  HINT_LIFE = 10, -- other puzzles to solve before a puzzle's hints are forgotten
}

---@class Hints what has been given away of one puzzle
---@field moves table<integer, boolean>
---@field since table<integer, boolean> the other puzzles solved since then
---@field left integer how many more it takes

---@class Records
---@field scores Scores
---@field progress Progress with a course for each of the modes that have numbers
---@field high number the best endless score on any level, or 0
---@field wins integer[] for each seat
---@field rank? integer of the last game among the saved ones
---@field stars? integer that the last game earned

local function listName(who, level)
  return ("%s %s"):format(who, Tuning.LEVELS[level].name)
end

-- Modes with numbers are kept as courses instead, and two people's games are not kept at all.
local function listOf(settings)
  if settings.number then return nil end
  if settings.mode ~= Game.VERSUS then return listName(settings.mode, settings.level) end
  return settings.bots[2] and listName(settings.bots[2].name, settings.level)
end

-- The line that the shelf shows, once there is anything to tell.
local function summarize(records)
  local progress, best = records.progress, records.high
  local puzzles, rivals = progress:tally(Game.PUZZLES), progress:tally(Game.LADDER)
  if puzzles + rivals + best == 0 then return end
  local line = ("%d/%d puzzles, %d/%d rivals"):format(puzzles, Puzzles.COUNT, rivals, #Rivals)
  progress:summarize(best > 0 and ("%s, best %s"):format(line, best) or line)
end

---@return Records
function Records.new()
  local quickest = {} -- against the computer, the record is the shortest win
  for level in ipairs(Tuning.LEVELS) do
    for _, rival in ipairs(Rivals) do
      quickest[listName(rival.name, level)] = true
    end
  end
  local progress = Progress.new {
    [Game.PUZZLES] = { count = Puzzles.COUNT, ahead = 3 },
    [Game.LADDER] = { count = #Rivals, lowest = true },
    [Game.CHALLENGE] = {},
  }
  local scores = Scores.new { lowest = quickest, exact = true }
  local records = { scores = scores, progress = progress, wins = { 0, 0 }, high = 0 }
  for level in ipairs(Tuning.LEVELS) do
    records.high = math.max(records.high, scores:best(listName(Game.ENDLESS, level)) or 0)
  end
  summarize(records)
  return records
end

---The saved results of games with these settings, best first: scores, or a win's frames.
---@param records Records
---@param settings GameSettings
---@return number[]
function Records.list(records, settings)
  if settings.number then return { records.progress:best(settings.mode, settings.number) } end
  local name = listOf(settings)
  return name and records.scores:list(name) or {}
end

---The first level with a score on it, for a save that has scores but no choice of level.
---@param records Records
---@return integer?
function Records.levelPlayed(records)
  for _, mode in ipairs { Game.ENDLESS, Game.TIME_ATTACK } do
    for level in ipairs(Tuning.LEVELS) do
      if records.scores:best(listName(mode, level)) then return level end
    end
  end
end

---@param records Records
---@param number integer a puzzle
---@return Hints? hints nil if none counts against it
function Records.hints(records, number)
  return records.progress:get("hints", {})[number]
end

---Adds to a game's settings what the player's past has to say about it.
---@param records Records
---@param settings GameSettings
function Records.prepare(records, settings)
  local hints = settings.mode == Game.PUZZLES and Records.hints(records, settings.number)
  settings.hinted = hints and hints.moves or nil
  settings.coached = settings.mode == Game.ENDLESS and records.high == 0
  records.rank, records.stars = nil, nil
end

-- Hints are saved, so that playing the same moves again does not win back what they cost.
local function keepHints(progress, number, moves)
  local all = progress:get("hints", {})
  all[number] = { moves = moves, since = {}, left = Records.HINT_LIFE }
  progress:set("hints", all)
end

local function ageHints(progress, solved)
  local all = progress:get("hints", {})
  for number, hints in pairs(all) do
    if number ~= solved and not hints.since[solved] then
      hints.since[solved], hints.left = true, hints.left - 1
      if hints.left == 0 then all[number] = nil end
    end
  end
  progress:set("hints", all)
end

local function followPuzzle(records, game)
  local progress, number = records.progress, game.settings.number
  for _, event in ipairs(game.seats[1].board.events) do
    if event.kind == "hint" then keepHints(progress, number, game.attempt.hinted) end
  end
  if not game.over then return end
  records.stars = Attempt.stars(game.attempt)
  progress:record(Game.PUZZLES, number, records.stars)
  ageHints(progress, number)
end

local function followMatch(records, game)
  if game.over then Players.finish(game.winner) end
  if not game.winner then return end
  records.wins[game.winner] = records.wins[game.winner] + 1
  if game.winner ~= 1 then return end
  local settings, stars = game.settings, 1
  if settings.mode == Game.VERSUS then
    local name = listOf(settings)
    records.rank = name and records.scores:add(name, game.clock)
    return
  end
  for _, length in ipairs(Records.STAR_CHAINS) do
    if game.seats[1].board.bestChain >= length then stars = stars + 1 end
  end
  local hadWon = records.progress:medal(Game.LADDER, settings.number) > 0
  local _, isQuickest = records.progress:record(Game.LADDER, settings.number, stars, game.clock)
  records.stars, records.rank = stars, hadWon and isQuickest and 1 or nil
end

-- A score is saved as it grows, so that closing the window keeps it.
local function followScore(records, game)
  local settings, score = game.settings, game.seats[1].board.score
  if settings.mode == Game.ENDLESS and score > records.high then
    records.high = score
    summarize(records)
  end
  if settings.mode ~= Game.CHALLENGE then
    records.scores:track(listOf(settings) --[[@as string]], score)
    if game.over then records.rank = records.scores:finish() end
  elseif score > 0 then
    local _, isBest = records.progress:record(Game.CHALLENGE, settings.number, 0, score)
    if isBest then records.rank = 1 end
  end
end

---Call it after each step of a game, up to the one that ends it.
---@param records Records
---@param game Game
function Records.follow(records, game)
  local follow = game.attempt and followPuzzle or game.seats[2] and followMatch or followScore
  follow(records, game)
  if game.over then summarize(records) end
end

---A game that is given up counts too.
---@param records Records
function Records.giveUp(records)
  records.scores:finish()
end

---@param records Records
function Records.clearTally(records)
  records.wins = { 0, 0 }
end

return Records
