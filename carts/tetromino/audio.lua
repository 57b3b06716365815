-- Sounds for a game's events, and the music that goes with it.

local Scale = require "cairn.scale"
local games = require "rules.game"

local audio = {}

local SECOND = 60
local COUNTDOWN = 10 * SECOND
local ALARM_EVERY = 90
local FASTER_A_LEVEL, DANGER_SPEED = 0.01, 0.1
local TOP_NOTE = 12 -- each clear of a combo rings a note higher, up to this one

-- Events that are not listed have a sound of their own name.
local SILENT = { deal = true }

local function tuneFor(mode)
  if mode.attacks then return "joust" end
  if mode.shaft then return "undercroft" end
  if mode.deal then return "vespers" end
  return mode.choosesLevel and "glazier" or "steeple"
end

local function playScore(clear, award)
  if clear.lines > 0 then playSound("shatter", { volume = 0.6 + 0.1 * clear.lines }) end
  local name = clear.isPerfect and "perfect" or clear.spin and "spin" or clear.lines == 4 and "quad"
  local pitch = Scale.major(award.combo + (award.isBackToBack and 3 or 1), TOP_NOTE)
  playSound(name or "clear", { pitch = pitch })
end

-- Two people share one sound, even online, so a round's end is a fanfare whoever lost.
local function playEvents(game, isForTwo)
  for _, event in ipairs(game.events) do
    if event.name == "score" then
      playScore(event.clear, event.award)
    elseif not SILENT[event.name] and not (isForTwo and event.name == "lost") then
      playSound(event.name)
    end
  end
end

-- Of the computer, only its attacks are heard.
local function playThreats(game)
  for _, event in ipairs(game.events) do
    if event.name == "send" then playSound("threat") end
  end
end

local function conduct(game, inDanger)
  for _, event in ipairs(game.events) do
    if event.name == "go" then playMusic(tuneFor(game.mode)) end
  end
  if game.phase == "ready" then return end
  if games.isOver(game) then
    if game.age == 0 and not game.mode.deal then stopMusic(SECOND // 4) end
    return
  end
  adjustMusic({ speed = 1 + (game.level - 1) * FASTER_A_LEVEL + (inDanger and DANGER_SPEED or 0) })
  if inDanger and game.frames % ALARM_EVERY == 0 then playSound("alarm") end
  local left = game.mode.frames and game.mode.frames - game.frames
  if left and left <= COUNTDOWN and left % SECOND == 0 then playSound("ready") end
end

---The title's tune plays on through the lessons.
---@param play Play
function audio.start(play)
  if play.games[1].mode.deal then return end
  stopMusic()
  playSound("ready")
end

---Call it after each step.
---@param play Play
function audio.follow(play)
  local first, second = play.games[1], play.games[2]
  local isForTwo = second ~= nil and not play.rival
  playEvents(first, isForTwo)
  if isForTwo then playEvents(second, isForTwo) end
  if play.rival then playThreats(second) end
  conduct(first, games.inDanger(first) or isForTwo and games.inDanger(second))
end

function audio.title()
  playMusic("vespers")
  adjustMusic({ speed = 1 })
end

---Holds the tune until the game next steps.
function audio.pause()
  adjustMusic({ speed = 0 })
  playSound("hold")
end

return audio
