-- What is saved: scores, medals, beaten rivals, ghosts, and how far the coach has got.

local Progress = require "cairn.progress"
local Scores = require "cairn.scores"
local ghost = require "ghost"
local layers = require "rules.layers"
local rivals = require "rivals"

local SECOND = 60
-- The seconds that earn two stars in each layer's trial, and three. Any crossing earns one.
local PAR = { { 32, 21 }, { 30, 18 }, { 48, 32 }, { 30, 18 }, { 58, 40 }, { 60, 42 }, { 55, 40 } }

---@class Career
---@field scores Scores
---@field progress Progress

---@class Result how a run compares with those before it
---@field rank? integer among the best digs
---@field isRecord boolean
---@field medal? integer of a trial

local career = {}

local function summarize(saved, run)
  local best, time = saved.scores:best("depth") or 0, saved.scores:best("time")
  if run and run.mode == "Dig" then best = math.max(best, run.game.players[1].depth) end
  local _, stars = saved.progress:tally("Trials")
  local beaten = saved.progress:tally("Rivals")
  if best + stars + beaten == 0 then return end
  local dig = time and "Won, " or best > 0 and ("Best %.0f m, "):format(best) or ""
  local line = "%s%d/%d stars, %d/%d rivals"
  saved.progress:summarize(line:format(dig, stars, 3 * #PAR, beaten, #rivals))
end

---@return Career
function career.load()
  local saved = {
    scores = Scores.new { exact = true, lowest = { time = true } },
    progress = Progress.new {
      Trials = { count = #layers.LIST, lowest = true },
      Rivals = { count = #rivals, medals = 1 },
      Challenge = { medals = 1 },
      ChallengeTime = { medals = 1, lowest = true },
    },
  }
  summarize(saved)
  return saved
end

---The most frames that a trial may take for a medal of 2 or 3.
---@param level integer
---@param medal integer
---@return integer
function career.par(level, medal)
  return PAR[level][medal - 1] * SECOND
end

-- The challenges share one ghost, so that the save stays small.
local function ghostKey(run)
  return "ghost " .. run.mode .. (run.mode == "Trials" and run.level or "")
end

---The best run so far of this kind.
---@param saved Career
---@param run Run
---@return Ghost?
function career.ghost(saved, run)
  return ghost.load(saved.progress:get(ghostKey(run), {}), run.seed)
end

---The greatest depth so far, in the modes that keep one.
---@param saved Career
---@param run Run
---@return number?
function career.best(saved, run)
  if run.mode == "Dig" then return saved.scores:best("depth") end
  return run.mode == "Challenge" and saved.progress:best("Challenge", run.level) or nil
end

---Saves the depth so far, so that closing the window loses nothing. Call it when that changes.
---@param saved Career
---@param run Run
function career.track(saved, run)
  local depth = run.game.players[1].depth
  if run.mode == "Dig" then
    saved.scores:track("depth", depth)
    summarize(saved, run)
  elseif run.mode == "Challenge" then
    saved.progress:record("Challenge", run.level, 0, depth)
  end
end

---Saves all else that a run has earned so far: its ghost, and a star for each layer crossed.
---@param saved Career
---@param run Run
function career.keep(saved, run)
  local game = run.game
  if run.trail then
    local depth, old = game.players[1].depth, career.ghost(saved, run)
    local isFaster = old and game.winner and game.time < old.time
    if isFaster or depth > (old and old.depth or game.start) then
      saved.progress:set(ghostKey(run), ghost.new(run.trail, game, run.seed))
    end
    for level = 1, game.winner and game.layer or game.layer - 1 do
      saved.progress:record("Trials", level, 1)
    end
  end
  summarize(saved, run)
end

local function finishTrial(progress, level, time)
  local medal = time <= career.par(level, 3) and 3 or time <= career.par(level, 2) and 2 or 1
  local _, isRecord = progress:record("Trials", level, medal, time)
  return { medal = medal, isRecord = isRecord }
end

---Saves a run that is over, or has been given up.
---@param saved Career
---@param run Run
---@return Result
function career.finish(saved, run)
  local game, progress = run.game, saved.progress
  local player = game.players[1]
  local result = { rank = saved.scores:finish(), isRecord = false }
  if run.mode == "Dig" or run.mode == "Challenge" then
    result.isRecord = player.depth > (run.best or 0)
  end
  if game.winner == player then
    if run.mode == "Dig" then
      result.rank = saved.scores:add("time", game.time)
      result.isRecord = result.rank == 1
    elseif run.mode == "Challenge" then
      result.isRecord = select(2, progress:record("ChallengeTime", run.level, 1, game.time))
    elseif run.mode == "Trials" then
      result = finishTrial(progress, run.level, game.time)
    elseif run.mode == "Rivals" then
      progress:record("Rivals", run.level, 1)
    end
  end
  career.keep(saved, run)
  return result
end

return career
