-- A round with its cursor, effects and sound, which saves itself as it goes.

local audio = require "audio"
local campaign = require "campaign"
local controls = require "controls"
local effects = require "view.effects"
local records = require "records"
local rounds = require "rules.round"
local sizes = require "rules.sizes"

local SAVE_EVERY = 120 -- frames on the clock, when no move has saved the game

-- Which board to play: it has a level or a number.
---@class Order
---@field level? integer in the campaign
---@field number? integer as players share it
---@field isChallenge? boolean the player asked for that number
---@field resume? Resume

---@class Session
---@field order Order
---@field round Round
---@field cursor Cursor
---@field fx Effects
---@field kept? Records the demo has none
---@field savedAt? integer the round's clock when it was last saved

local sessions = {}

---@param order Order
---@param kept? Records
---@return Session
function sessions.new(order, kept)
  local round
  if order.level then
    round = campaign.round(order.level, order.resume)
  else
    local number, isStrict = sizes.fromChallenge(order.number)
    round = rounds.new(assert(number), isStrict, order.resume)
  end
  if kept then round.hintsTaken = records.hintsOwed(kept, round) end
  local cursor = controls.newCursor(round)
  return {
    order = order,
    round = round,
    cursor = cursor,
    fx = effects.new(cursor),
    kept = kept,
    savedAt = order.resume and order.resume.frames,
  }
end

local function save(session)
  records.keepGame(session.kept, session.order, session.round)
  session.savedAt = session.round.frames
end

---Saves the clock. A board that has only been looked at does not replace the game in hand.
---@param session Session
function sessions.saveClock(session)
  local round = session.round
  if session.savedAt and not round.maker and round.phase ~= "cleared" then save(session) end
end

---@param session Session
---@param pad Pad
function sessions.update(session, pad)
  local round, kept = session.round, session.kept
  controls.update(session.cursor, round, pad)
  rounds.step(round)
  for i, event in ipairs(round.events) do
    effects.react(session.fx, event, round)
    audio.play(event, round, kept == nil)
    if kept and event.name == "hint" then records.oweHints(kept, round) end
    if kept and (event.name == "swap" or event.name == "undo") then save(session) end
    round.events[i] = nil
  end
  if round.frames >= (session.savedAt or 0) + SAVE_EVERY then sessions.saveClock(session) end
  effects.update(session.fx, round, session.cursor)
end

return sessions
