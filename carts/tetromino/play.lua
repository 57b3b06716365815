-- What is being played: one game or a match, who sits at it, and where it is on the screen.

local Challenge = require "cairn.challenge"
local challenges = require "courses.challenges"
local controls = require "controls"
local effects = require "view.effects"
local games = require "rules.game"
local layout = require "layout"
local lessons = require "courses.lessons"
local matches = require "rules.match"
local modes = require "rules.modes"
local rivals = require "courses.rivals"
local seats = require "seat"
local settings = require "settings"
local shafts = require "courses.shafts"

---@class Play
---@field course string the page that it came from
---@field level any what was chosen there: a mode's name, or a number
---@field games Game[] a side each, as are the next two
---@field seats Seat[]
---@field fx Effects[]
---@field handling Handling player 1's, for naming the buttons
---@field match? Match
---@field rival? integer the rung of the computer that has the second side
---@field isPair? boolean both wells show side by side
---@field isShown? boolean the computer is showing a lesson's answer
---@field showsHelp? boolean
---@field best? integer the one to beat
---@field result? Result

local plays = {}

local DEMO_LEVEL, DEMO_PLAYER, DEMO_RIVAL = 5, 7, 6
local TEACHER_PACE, TEACHER_THINK = 36, 45
local HELP_UNTIL = 10 -- lines in one game, after which a player knows the buttons

local function placeOf(play, side)
  return play.isPair and layout.PAIR[side] or layout.WHOLE
end

local function takeUp(play, current)
  play.games, play.fx = current, {}
  for side = 1, #current do
    play.fx[side] = effects.new(placeOf(play, side))
  end
  return play
end

local function newGame(course, level, progress)
  if course == "Dig" then return games.new(shafts[level]) end
  if course == "Lessons" then return games.new(lessons[level]) end
  if course == "Challenge" then
    return games.new(challenges.mode(level), 1, Challenge.seed(level))
  end
  local first = math.tointeger(tonumber(progress:choice("First level"))) or 1
  return games.new(modes.BY_NAME[level], math.clamp(first, 1, modes.TOP_LEVEL))
end

---@param course string
---@param level any
---@param progress Progress
---@return Play
function plays.new(course, level, progress)
  local play = { course = course, level = level, showsHelp = not progress:get("knowsButtons") }
  local isForTwo = course == "Two players"
  play.isPair = isForTwo and not online()
  play.handling = settings.handling(progress, 1)
  play.seats = { seats.person(1, play.handling, placeOf(play, 1)) }
  if isForTwo then
    play.seats[2] = seats.person(2, settings.handling(progress, 2), placeOf(play, 2))
    play.showsHelp = online() -- the save says nothing of a guest
  elseif course == "Versus" then
    play.rival, play.seats[2] = level, seats.bot(rivals[level])
  end
  play.match = play.seats[2] and matches.new()
  return takeUp(play, play.match and play.match.games or { newGame(course, level, progress) })
end

---The computer plays a lesson slowly.
---@param level integer
---@param progress Progress
---@return Play
function plays.showLesson(level, progress)
  local teacher = { pace = TEACHER_PACE, think = TEACHER_THINK, answer = lessons[level].answer }
  local play = { course = "Lessons", level = level, isShown = true, seats = { seats.bot(teacher) } }
  play.handling = settings.handling(progress, 1)
  return takeUp(play, { games.new(lessons[level]) })
end

---@param isMatch boolean
---@return Play
function plays.demo(isMatch)
  local play = { course = "Demo", seats = { seats.bot(rivals[DEMO_PLAYER]) } }
  if not isMatch then return takeUp(play, { games.new(modes.BY_NAME.Marathon, DEMO_LEVEL) }) end
  play.rival, play.seats[2], play.match = DEMO_RIVAL, seats.bot(rivals[DEMO_RIVAL]), matches.new()
  return takeUp(play, play.match.games)
end

---Goes on after a pause, in which the controls may have been changed.
---@param play Play
---@param progress Progress
function plays.resume(play, progress)
  play.handling = settings.handling(progress, 1)
  for side, seat in ipairs(play.seats) do
    if seat.player then
      seat.pad:read(seat.player)
      seat.controls = controls.new(settings.handling(progress, seat.player), placeOf(play, side))
    end
  end
end

---@param play Play
---@param progress Progress
function plays.step(play, progress)
  local intents = {}
  for side, seat in ipairs(play.seats) do
    intents[side] = seats.read(seat, play.games[side])
  end
  if play.match then
    matches.step(play.match, intents)
    if play.match.games ~= play.games then takeUp(play, play.match.games) end
  else
    games.step(play.games[1], intents[1])
  end
  for side = 1, play.rival and 1 or #play.games do
    effects.follow(play.fx[side], play.games[side])
  end
  if play.showsHelp and play.games[1].lines >= HELP_UNTIL then
    progress:set("knowsButtons", true)
  end
end

---@param play Play
---@return boolean
function plays.isOver(play)
  if play.match then return play.match.winner ~= nil end
  return games.isOver(play.games[1])
end

return plays
