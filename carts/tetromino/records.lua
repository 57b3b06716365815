-- What a game earns and what is kept of it: bests, stars, and the line that the shelf shows.

local Progress = require "cairn.progress"
local Scores = require "cairn.scores"
local challenges = require "courses.challenges"
local lessons = require "courses.lessons"
local modes = require "rules.modes"
local rivals = require "courses.rivals"
local shafts = require "courses.shafts"

---@class Records
---@field scores Scores of the solo modes
---@field progress Progress all the rest

---@class Result
---@field isWon boolean
---@field figure? integer a score, or a time in frames; an unfinished race has none
---@field isRecord? boolean
---@field stars? integer if there were any to earn
---@field next? integer the level that follows

local records = {}

records.STARS = 3

local COURSES = {
  Versus = { count = #rivals, lowest = true },
  Dig = { count = #shafts, lowest = true, ahead = 2 },
  Lessons = { count = #lessons, medals = 1, ahead = 3 },
  timed = { lowest = true },
  scored = {},
}

---@param mode Mode
---@param figure? integer
---@return integer
function records.stars(mode, figure)
  local stars = 0
  for star, needed in ipairs(figure and mode.medals or {}) do
    if mode.isRace and figure <= needed or not mode.isRace and figure >= needed then
      stars = star
    end
  end
  return stars
end

---The stars earned in a course, and how many it has.
---@param kept Records
---@param course string "Solo", or one of the numbered courses
---@return integer earned, integer possible
function records.tally(kept, course)
  if course ~= "Solo" then
    local rules = kept.progress:course(course)
    return select(2, kept.progress:tally(course)), rules.count * rules.medals
  end
  local earned, possible = 0, 0
  for name, mode in pairs(modes.BY_NAME) do
    earned, possible = earned + records.stars(mode, kept.scores:best(name)), possible + #mode.medals
  end
  return earned, possible
end

local function summarize(kept)
  local earned, possible = 0, 0
  for _, course in ipairs({ "Solo", "Versus", "Dig", "Lessons" }) do
    local some, all = records.tally(kept, course)
    earned, possible = earned + some, possible + all
  end
  local best = kept.scores:best("Marathon")
  if earned > 0 then
    local beaten = kept.progress:tally("Versus")
    kept.progress:summarize(
      ("%d of %d stars, %d of %d rivals"):format(earned, possible, beaten, #rivals)
    )
  elseif best then
    kept.progress:summarize("Marathon best " .. best)
  end
end

---@return Records
function records.load()
  local scores = Scores.new({ lowest = { Sprint = true }, exact = true })
  local kept = { scores = scores, progress = Progress.new(COURSES) }
  summarize(kept)
  return kept
end

---@param kept Records
---@param course string
---@param level any
---@return integer?
function records.best(kept, course, level)
  if course == "Solo" then return kept.scores:best(level) end
  if course == "Challenge" then course = challenges.course(level) end
  return COURSES[course] and kept.progress:best(course, level)
end

---Keeps the score so far, so that closing the window loses none of it. A race counts only once it
---is finished.
---@param kept Records
---@param play Play
function records.track(kept, play)
  local game = play.games[1]
  if game.mode.isRace or game.score == 0 then return end
  if play.course == "Solo" then kept.scores:track(play.level, game.score) end
  if play.course == "Challenge" and not online() then
    kept.progress:record("scored", play.level, 0, game.score)
  end
end

---A game that is given up counts too.
---@param kept Records
function records.abandon(kept)
  kept.scores:finish()
  summarize(kept)
end

-- A star for the match, one for losing no round, and one for never nearing the top as well.
local function matchResult(match)
  if match.winner ~= 1 then return { isWon = false, stars = 0 } end
  local stars = match.wins[2] > 0 and 1 or match.wasInDanger[1] and 2 or 3
  return { isWon = true, figure = match.frames, stars = stars }
end

local function gameResult(play)
  local game = play.games[1]
  local mode, isWon = game.mode, game.phase == "won" and not play.isShown
  if mode.deal then return { isWon = isWon } end
  local figure = not mode.isRace and game.score or isWon and game.frames or nil
  local stars = play.course ~= "Challenge" and records.stars(mode, figure) or nil
  return { isWon = isWon, figure = figure, stars = stars }
end

---Saves how a game ended.
---@param kept Records
---@param play Play
---@return Result
function records.finish(kept, play)
  local result = play.match and matchResult(play.match) or gameResult(play)
  local course, level, figure = play.course, play.level, result.figure
  local isTime = play.match or play.games[1].mode.isRace
  result.isRecord = figure
    and figure > 0
    and (not play.best or isTime and figure < play.best or not isTime and figure > play.best)
  if course == "Solo" and isTime and figure then
    kept.scores:add(level, figure)
  elseif course == "Challenge" and figure then
    kept.progress:record(challenges.course(level), level, 0, figure)
  elseif COURSES[course] and result.isWon then
    kept.progress:record(course, level, result.stars or 1, figure)
    result.next = level < COURSES[course].count and level + 1 or nil
  end
  records.abandon(kept)
  return result
end

return records
