-- Sounds for a round's events, and the music that goes with it.

local Scale = require "cairn.scale"
local campaigns = require "rules.campaign"
local flows = require "rules.flow"
local rounds = require "rules.round"

local audio = {}

local SECOND = 60
local COUNTDOWN = 3 * SECOND
local ALARM_EVERY = 30
local HURRIED_SPEED = 1.3
local NOTES = 10 -- each pipe sounds a note higher than the last, and then it starts again

local WORLD_TUNES = { "pressure", "undertow", "steam", "beakers", "meltdown" }
local SLIDING_TUNES = { "clockwork", "stillwater" }

-- Events that are not listed have a sound of their own name.
local SOUND_OF = {
  repaired = "lay",
  sweep = "smash",
  replace = "smash",
  relax = "slide",
  won = "passed",
  drawn = "failed",
}
local FILL_SOUNDS = { crossing = "crossing", bonus = "bonus", reservoir = "bonus" }

local function playEvent(event, round)
  if event.name == "fill" then
    playSound("fill", { pitch = Scale.minorPentatonic((event.flow.filled - 1) % NOTES + 1) })
    if FILL_SOUNDS[event.kind] then playSound(FILL_SOUNDS[event.kind]) end
  else
    playSound(SOUND_OF[event.name] or event.name)
  end
  if event.name == "hurry" or event.name == "relax" then
    adjustMusic({ speed = rounds.isHurried(round) and HURRIED_SPEED or 1 })
  end
  if event.name == "spilled" or event.name == "drained" then stopMusic(SECOND // 2) end
end

function audio.startTitle()
  playMusic("daydream")
end

---@param round Round
function audio.startRound(round)
  local level = round.level
  local tune = level.duel and "standoff"
    or level.solution and SLIDING_TUNES[level.theme % #SLIDING_TUNES + 1]
    or WORLD_TUNES[level.theme]
  playMusic(tune, { from = 0 })
end

---Call it after each step of the round.
---@param round Round
function audio.follow(round)
  for _, event in ipairs(round.events) do
    playEvent(event, round)
  end
  if round.ending then return end
  local first, last = round.flows[1], round.flows[#round.flows]
  local left = first.duration - first.elapsed
  if first.state == "waiting" and left <= COUNTDOWN and left % SECOND == 0 then
    playSound("tick")
  end
  local isAlarming = flows.inDanger(first) or flows.inDanger(last)
  if isAlarming and frame() % ALARM_EVERY == 0 then playSound("alarm") end
end

---@param campaign Campaign
---@param award Award
function audio.endRound(campaign, award)
  if award.medal then playSound("medal", { pitch = Scale.major(2 * award.medal - 1) }) end
  if award.medal and not campaigns.goesOn(campaign) then
    playMusic("daydream", { fade = 3 * SECOND })
  end
end

---@param isPaused boolean
function audio.setPaused(isPaused)
  adjustMusic({ volume = isPaused and 0.3 or 1 })
end

return audio
