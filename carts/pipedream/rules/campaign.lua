-- A whole game: rounds in order, and the score or the wins that they add up to.

local Challenge = require "cairn.challenge"
local levels = require "rules.levels"
local rounds = require "rules.round"

---@alias Mode "laying"|"sliding"|"random"|"team"|"duel"

---@class Campaign
---@field mode Mode
---@field toBeat? integer online, the best team run before this one
---@field code integer the challenge number, from which all its boards and queues come
---@field number integer the level; during a bonus round, the one before it
---@field banked integer the score of earlier rounds
---@field wins integer[] by player, in a duel
---@field round Round

local campaigns = { WINS_NEEDED = 2 }

local BONUS_EVERY = { laying = 6, random = 4 }
local PLAYERS = { laying = 1, sliding = 1, random = 1, team = 2, duel = 2 }

local function seedFor(campaign, use)
  return Challenge.seed(campaign.code, use .. campaign.number)
end

local function levelOf(campaign)
  local mode, number = campaign.mode, campaign.number
  if levels.COUNT[mode] then return levels[mode](number) end
  local made = require "levels.random"
  if mode == "duel" then return made.arena(number, seedFor(campaign, "arena")) end
  return (made.board(number, seedFor(campaign, "board"), PLAYERS[mode]))
end

local function begin(campaign, level)
  campaign.round = rounds.new(level, seedFor(campaign, "queue"), PLAYERS[campaign.mode])
end

---@param mode Mode
---@param number integer the first level
---@param code integer
---@return Campaign
function campaigns.new(mode, number, code)
  local campaign = { mode = mode, code = code, number = number, banked = 0, wins = { 0, 0 } }
  begin(campaign, levelOf(campaign))
  return campaign
end

---@param campaign Campaign
---@param intents Intent[]
function campaigns.step(campaign, intents)
  local round = campaign.round
  if round.result then return end
  rounds.step(round, intents)
  if round.winner then campaign.wins[round.winner] = campaign.wins[round.winner] + 1 end
end

---A round that ends below nothing takes nothing from those before it.
---@param campaign Campaign
---@return integer
function campaigns.score(campaign)
  return campaign.banked + math.max(campaign.round.score, 0)
end

---Whether another round follows this one, once it has its result.
---@param campaign Campaign
---@return boolean
function campaigns.goesOn(campaign)
  if campaign.mode == "duel" then
    return math.max(campaign.wins[1], campaign.wins[2]) < campaigns.WINS_NEEDED
  end
  return campaign.round.result == "passed" and campaign.number ~= levels.COUNT[campaign.mode]
end

---@param campaign Campaign
function campaigns.advance(campaign)
  local last, every = campaign.round.level, BONUS_EVERY[campaign.mode]
  campaign.banked = campaigns.score(campaign)
  if every and campaign.number % every == 0 and not last.bonus then
    local made = require "levels.random"
    begin(campaign, made.bonus(campaign.number // every, seedFor(campaign, "bonus"), last.theme))
  else
    campaign.number = campaign.number + 1
    begin(campaign, levelOf(campaign))
  end
end

return campaigns
