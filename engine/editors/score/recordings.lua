-- The cart's .wav and .ogg files: which there are, taking one in, and making a sound of one.

local commands = require "ui.commands"
local dialog = require "ui.dialog"
local files = require "project.files"
local live = require "project.live"
local session = require "score.session"
local status = require "ui.status"
local tabs = require "frame.tabs"

local FRAME_RATE, USUAL_STEPS, LONGEST_STEP = 60, 24, 3600

---A recording's format and shape. Its length and its loop are in samples.
---@class Waveform
---@field rate integer
---@field channels integer
---@field length integer
---@field marksLoop boolean
---@field loopStart integer
---@field loopEnd integer
---@field peaks string for each column: the left's lowest and highest, then the right's, as int8

-- All but the first two endings are taken only to say what to do with them.
local recordings = { ENDINGS = { "wav", "ogg", "mp3", "flac", "aif", "aiff", "m4a", "opus" } }

---What the game calls a recording.
---@param name string of its file
---@return string
function recordings.stem(name)
  return name:match("^%a+/(.*)%.")
end

---Why an instrument cannot name it, if it cannot.
---@param stem string
---@return string?
function recordings.unfit(stem)
  if not stem:find("[%s,|]") and not stem:find("^#") then return nil end
  return ("Rename '%s' first: a sample's name is one word"):format(stem)
end

---The files that instruments can take as their wave. A .wav hides an .ogg.
---@return string[]
function recordings.samples()
  local list = {}
  for _, name in ipairs(files.names()) do
    local isSample = files.role(name) == "recording" and name:find("^sounds/") and files.bytes(name)
    local isHidden = isSample and name:find("%.ogg$") and files.bytes(name:sub(1, -4) .. "wav")
    if isSample and not isHidden then list[#list + 1] = name end
  end
  return list
end

local function addAs(name, bytes)
  local role, problem = formats.role(name)
  problem = not role and problem
    or select(2, formats.checkNewName(name))
    or select(2, audition.loadRecording(session.NOTE_DECK, name, bytes))
  if problem then return status.complain(problem) end
  for _, other in ipairs(files.names()) do
    if other:lower() == name:lower() then name = other end
  end
  live.flush()
  local document, replaces, before = files.open(name), files.bytes(name), live.problem()
  document:create(bytes)
  live.flush()
  local refusal = not before and live.problem()
  if refusal then
    document:retract()
    return status.complain(refusal.message)
  end
  tabs.show(assert(tabs.of(name)), name)
  audition.play(session.NOTE_DECK)
  status.say(replaces and name .. " is replaced. Undo brings the old one back" or "Added " .. name)
end

---Takes in a file from outside the cart, and shows it. Its name is made one word.
---@param leaf string with one of ENDINGS, in any letter case
---@param bytes string
function recordings.add(leaf, bytes)
  local stem, ending = leaf:match("^(.*)(%.%w+)$")
  if ending:lower() ~= ".wav" and ending:lower() ~= ".ogg" then
    return status.complain(leaf .. ": this format is not read; save it as .wav or .ogg")
  end
  stem = stem:gsub("[%s%p]*[%s,|#][%s%p]*", "_"):match("^[._]*(.-)_*$")
  leaf = (stem ~= "" and stem or "recording") .. ending:lower()
  if not leaf:find("%.ogg$") then return addAs("sounds/" .. leaf, bytes) end
  dialog.ask {
    title = "Add " .. leaf,
    body = "A sound can also be an instrument's sample. Music is decoded as it plays, so it can be long.",
    choices = {
      { label = "As a sound", run = commands.bind(addAs, "sounds/" .. leaf, bytes) },
      { label = "As music", run = commands.bind(addAs, "music/" .. leaf, bytes) },
      { label = "Cancel" },
    },
  }
end

---Opens the .sound of a recording's name, which the game plays in its place. A new one plays all of it.
---@param name string
---@param waveform Waveform
function recordings.makeSound(name, waveform)
  local stem = recordings.stem(name)
  local problem, sound = recordings.unfit(stem), ("sounds/%s.sound"):format(stem)
  if problem then return status.complain(problem) end
  if not files.bytes(sound) then
    local frames = waveform.length * FRAME_RATE / waveform.rate
    local step = math.clamp(math.ceil(frames / USUAL_STEPS), 1, LONGEST_STEP)
    local text = ("sample %s\nstep %d\nC4*%d\n"):format(stem, step, math.ceil(frames / step))
    problem = select(2, formats.checkScore(sound, text))
    if problem then return status.complain(problem) end
    files.open(sound):create(text)
  end
  tabs.show(tabs.current(), sound)
end

return recordings
