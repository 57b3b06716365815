-- What is heard of a round.

local Scale = require "cairn.scale"
local campaign = require "campaign"

local SOUNDS = {
  open = "pour",
  swap = "swap",
  refuse = "refuse",
  land = "land",
  undo = "undo",
  hint = "meow",
  lost = "warning",
  stuck = "stuck",
  cleared = "cleared",
}
local TOP_NOTE = 6 -- a combo climbs a scale this far

local audio = {}

---@param event RoundEvent
---@param round Round
---@param isDemo boolean it leaves the title's music alone, and is quieter
function audio.play(event, round, isDemo)
  local options = { volume = isDemo and 0.3 or 1 }
  local name = SOUNDS[event.name]
  if event.name == "match" or event.name == "pop" then
    options.pitch = Scale.pentatonic(round.link, TOP_NOTE)
    name = event.name == "pop" and round.link > 1 and "till" or event.name
  elseif event.name == "cleared" or event.name == "stuck" then
    if isDemo then return end
    stopMusic(10)
  end
  if name then playSound(name, options) end
end

---@param round Round
---@return string
function audio.tuneOf(round)
  if round.level then return campaign.day(round.level).tune end
  return round.isStrict and "stocktake" or "haggle"
end

---Starts a tune, or brings it back up after a pause.
---@param name string
function audio.playTune(name)
  playMusic(name)
  adjustMusic({ volume = 1 })
end

function audio.pause()
  adjustMusic({ volume = 0.35 })
  playSound("shutter")
end

return audio
