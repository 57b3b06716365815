-- What is saved: a medal and a best for each level, the best runs of each mode, a best for each
-- challenge number, and the line that the shelf shows. With a guest online, duels and team runs
-- go into each player's own data instead.

local Players = require "cairn.players"
local Progress = require "cairn.progress"
local Scores = require "cairn.scores"
local campaigns = require "rules.campaign"
local levels = require "rules.levels"

---@class Records
---@field progress Progress
---@field scores Scores by mode: the totals of whole runs

---What a round did for the records, for its card.
---@class Award
---@field medal? integer of a numbered level that was passed
---@field figure? integer its points or slides
---@field best? number of that level, or else of the mode
---@field isRecord boolean

local records = {}

local GOLD = 3
local OPEN_AHEAD = 2 -- so that one hard level does not bar the way

---@return Records
function records.load()
  return {
    scores = Scores.new({ exact = true }),
    progress = Progress.new({
      laying = { count = levels.COUNT.laying, ahead = OPEN_AHEAD },
      sliding = { count = levels.COUNT.sliding, ahead = OPEN_AHEAD, lowest = true },
      challenge = {},
    }),
  }
end

local function summarize(progress)
  local golds = 0
  for course, count in pairs(levels.COUNT) do
    for number = 1, count do
      if progress:medal(course, number) == GOLD then golds = golds + 1 end
    end
  end
  local laid, slid = progress:tally("laying"), progress:tally("sliding")
  local count = levels.COUNT
  progress:summarize(
    ("%d/%d levels, %d/%d puzzles, %d gold"):format(laid, count.laying, slid, count.sliding, golds)
  )
end

---Call it in each frame of play, so that closing the window keeps the score.
---@param kept Records
---@param campaign Campaign
function records.track(kept, campaign)
  if campaign.mode == "duel" or playerCount() > 1 then return end
  kept.scores:track(campaign.mode, campaigns.score(campaign))
end

-- The best is that of either player, and a run is a record if it beats that.
local function awardOnline(campaign)
  if campaign.mode == "duel" then
    if not campaigns.goesOn(campaign) then Players.finish(campaign.round.winner) end
    return { isRecord = false }
  end
  local score, best = campaigns.score(campaign), 0
  for player = 1, 2 do
    local own = Players.count(player, "team")
    best = math.max(best, own)
    if score > own then Players.set(player, "team", score) end
  end
  campaign.toBeat = campaign.toBeat or best
  return { best = math.max(best, score), isRecord = score > campaign.toBeat }
end

---Keeps the score so far as the best for its challenge number, if it is.
---@param kept Records
---@param campaign Campaign
function records.noteChallenge(kept, campaign)
  local score = campaigns.score(campaign)
  if campaign.mode == "random" and score > 0 then
    kept.progress:record("challenge", campaign.code, 0, score)
  end
end

---Saves the result of the round that has just ended.
---@param kept Records
---@param campaign Campaign
---@return Award
function records.award(kept, campaign)
  if playerCount() > 1 then return awardOnline(campaign) end
  local progress, mode, round = kept.progress, campaign.mode, campaign.round
  records.noteChallenge(kept, campaign)
  local isBestRun = not campaigns.goesOn(campaign) and kept.scores:finish() == 1
  if not (round.level.medals and round.result == "passed") then
    return { best = kept.scores:best(mode), isRecord = isBestRun }
  end
  local medal, figure = levels.medalFor(round)
  local _, isRecord = progress:record(mode, campaign.number, medal, figure)
  summarize(progress)
  local best = progress:best(mode, campaign.number)
  return { medal = medal, figure = figure, best = best, isRecord = isRecord }
end

return records
