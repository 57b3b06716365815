-- What a game sounds like: an effect for each event, and music that quickens in danger.

local Board = require "rules.board"
local Game = require "game"
local Scale = require "cairn.scale"
local Tuning = require "rules.tuning"

local TOP_NOTE = 13 -- pops climb a scale, and each link of a chain starts higher
local RIVAL_VOLUME = 0.45
local DANGER_SPEED, TOPPED_SPEED, SPEED_EASING = 1.25, 1.45, 0.06
local DEEP_RUNG = 6 -- rivals from here down have a tune of their own
local PLAIN = { -- the events that always sound the same
  move = "move",
  swap = "swap",
  grab = "move",
  land = "land",
  raise = "raise",
  thud = "thud",
  crack = "crack",
  drop = "drop",
  faster = "faster",
  lose = "crumble",
  refuse = "refuse",
  undo = "undo",
  hint = "hint",
  stuck = "stuck",
  solved = "solved",
}
local OWN_ONLY =
  { move = true, land = true, swap = true, raise = true, faster = true, refuse = true }

local Audio = {}

---@class Audio
---@field speed number the music's

local function tuneOf(game)
  local other = game.seats[2]
  if not other then return game.attempt and "tidepool" or "current" end
  return other.rival and other.rival.rung >= DEEP_RUNG and "undertow" or "riptide"
end

---A count to the start is made in silence. With none, the tune carries on from the last game.
---@param game Game
---@return Audio
function Audio.new(game)
  if game.clock < 0 then
    stopMusic(10)
  else
    playMusic(tuneOf(game), { speed = 1 })
  end
  return { speed = 1 }
end

local function degree(step)
  return Scale.pentatonic(step, TOP_NOTE)
end

-- Returns a sound's name and its pitch.
local function soundOf(event)
  local kind = event.kind
  if kind == "pop" then return "pop", degree(event.size + event.length - 1) end
  if kind == "reveal" and event.block.y >= Board.TOP then
    return "chip", degree(event.size % 6 + 1)
  end
  if kind == "chain" then return "chain", degree(event.length - 1) end
  if kind == "chainEnd" and event.length >= 4 then return "fanfare", 1 end
  if kind == "match" and event.size > 3 then return "combo", degree(event.size - 3) end
  if kind == "match" and event.length == 1 then return "match", 1 end
  return PLAIN[kind], 1
end

local function playSeat(seat)
  local board, volume = seat.board, seat.bot and RIVAL_VOLUME or 1
  for _, event in ipairs(board.events) do
    local name, pitch = soundOf(event)
    if name and not (seat.bot and OWN_ONLY[name]) then
      playSound(name, { pitch = pitch, volume = volume })
    end
  end
  local counting = board.stop == 0
    and not Board.isBusy(board)
    and board.countdown < board.level.countdown
  if counting and not board.lost and board.countdown % 20 == 19 then
    playSound("alarm", { volume = volume })
  end
end

local function wantedSpeed(game)
  local room = Board.ROWS
  for _, seat in ipairs(game.seats) do
    if not seat.bot then room = math.min(room, Board.headroom(seat.board)) end
  end
  if room <= 0 then return TOPPED_SPEED end
  local hurry = (Game.timeLeft(game) or math.huge) <= Game.HURRY
  return (room <= Tuning.DANGER_ROWS or hurry) and DANGER_SPEED or 1
end

local function playClock(game)
  local timeLeft = Game.timeLeft(game) or 0
  if game.clock == 0 then
    playSound("beep", { pitch = 2 })
    playMusic(tuneOf(game), { from = 0 })
  elseif game.clock < 0 and (game.clock - 1) % (Game.READY // 3) == 0 then
    playSound("beep")
  elseif timeLeft > 0 and timeLeft <= Game.HURRY and timeLeft % 60 == 0 then
    playSound("beep")
  end
end

---Call it after each step of a game that is not over.
---@param audio Audio
---@param game Game
function Audio.update(audio, game)
  for _, seat in ipairs(game.seats) do
    playSeat(seat)
  end
  playClock(game)
  audio.speed = math.lerp(audio.speed, wantedSpeed(game), SPEED_EASING)
  adjustMusic { speed = audio.speed }
  if not game.over or game.attempt then return end
  local winner = game.seats[game.winner or 1]
  playMusic((winner.bot or winner.board.lost) and "sunk" or "surfaced", { speed = 1 })
end

function Audio.pause()
  adjustMusic { speed = 0 }
  playSound("select")
end

function Audio.ending()
  playMusic("daylight", { speed = 1 })
end

function Audio.title()
  playMusic("shallows", { speed = 1 })
end

return Audio
