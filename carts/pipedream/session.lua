-- A game in progress: the campaign, who is at the pads, and what is seen and heard of it. The
-- title's demo is a session too, with a bot at every pad and no sound.

local Pad = require "cairn.pad"
local audio = require "audio"
local bots = require "bot.player"
local campaigns = require "rules.campaign"
local controls = require "controls"
local effects = require "view.effects"

---@class Session
---@field campaign Campaign
---@field skills table<integer, Skill> by player, for those that the computer plays
---@field bots table<integer, Bot>
---@field pads Pad[]
---@field fx Effects
---@field intro? integer frames for which the round has been on show, until it is started
---@field isDemo? boolean
---@field award? Award once the round has ended

local sessions = {}

local INTRO_LOCK = 15 -- frames in which an intro ignores a button that is still being mashed
local DEMO_DELAY, DEMO_PIPE_FRAMES = 300, 100 -- sooner and quicker than in play, to show the ooze
local SHOWING_OFF = { pace = 7, ambition = 8, greed = 0.004, patience = 9 }
local DEMOS = {
  { mode = "laying", level = 3, SHOWING_OFF },
  { mode = "laying", level = 8, SHOWING_OFF },
  { mode = "sliding", level = 12, { pace = 24, patience = 2 } },
  { mode = "duel", level = 1, { pace = 9, wits = 2 }, { pace = 11, wits = 2 } }, -- one bot's work
  { mode = "laying", level = 16, SHOWING_OFF },
  { mode = "laying", level = 30, SHOWING_OFF },
}

local function beginRound(session)
  local round = session.campaign.round
  session.fx, session.bots, session.award = effects.new(), {}, nil
  for number in ipairs(round.plumbers) do
    local skill = session.skills[number]
    session.bots[number] = skill and bots.new(round, number, skill, session.bots[1])
  end
  if not session.isDemo then
    session.intro = 0
    audio.startRound(round)
  end
end

---@param campaign Campaign
---@param skills table<integer, Skill>
---@param isDemo? boolean
---@return Session
function sessions.new(campaign, skills, isDemo)
  local session =
    { campaign = campaign, skills = skills, pads = { Pad.new(), Pad.new() }, isDemo = isDemo }
  beginRound(session)
  return session
end

---@param nth integer from 1; they come round again
---@return Session
function sessions.demo(nth)
  local demo = DEMOS[(nth - 1) % #DEMOS + 1]
  local campaign = campaigns.new(demo.mode, demo.level, math.random(0, 9999))
  campaign.round.level.pipeFrames = DEMO_PIPE_FRAMES
  for _, flow in ipairs(campaign.round.flows) do
    flow.duration = DEMO_DELAY
  end
  return sessions.new(campaign, { demo[1], demo[2] }, true)
end

---Goes on to the next round.
---@param session Session
function sessions.advance(session)
  campaigns.advance(session.campaign)
  beginRound(session)
end

---Reads the people's pads. Call it in every frame, so that a click on a menu is old news by the
---time that play goes on.
---@param session Session
function sessions.read(session)
  for number, pad in ipairs(session.pads) do
    if not session.bots[number] then pad:read(number) end
  end
end

local function stepIntro(session)
  session.intro = session.intro + 1
  if session.intro < INTRO_LOCK then return end
  if controls.confirms(session.pads[1]) or controls.confirms(session.pads[2]) then
    session.intro = nil
    playSound("choose")
  end
end

local function stepRound(session)
  local round, intents = session.campaign.round, {}
  for number in ipairs(round.plumbers) do
    local pad, bot = session.pads[number], session.bots[number]
    if bot then pad:hold(bots.press(bot) or "") end
    intents[number] = controls.read(pad, round)
  end
  campaigns.step(session.campaign, intents)
  effects.react(session.fx, round)
  if not session.isDemo then audio.follow(round) end
end

---@param session Session
function sessions.update(session)
  if session.intro then
    stepIntro(session)
  elseif not session.campaign.round.result then
    stepRound(session)
  end
  effects.update(session.fx, session.campaign.round)
end

return sessions
