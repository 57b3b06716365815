-- Plays bots at the game, through its buttons, for the tests and for the README's figures.

local games = require "rules.game"
local matches = require "rules.match"
local seats = require "seat"

local measure = {}

-- Three stand-ins for people. Each looks at a piece first, and then presses at a steady pace.
measure.PLAYERS = {
  { name = "novice", pace = 22, think = 50, taste = "tidy", blur = 8 },
  { name = "regular", pace = 14, think = 28, taste = "quads", blur = 6, holds = true },
  { name = "expert", pace = 8, think = 14, taste = "spins", holds = true, foresight = 2 },
}

-- One game to its end. In a shaft, any player digs instead of building.
function measure.game(mode, skill, seed)
  if mode.shaft then skill = setmetatable({ taste = "digger" }, { __index = skill }) end
  local game, seat = games.new(mode, 1, seed), seats.bot(skill, seed)
  while not games.isOver(game) do
    games.step(game, seats.read(seat, game))
  end
  return game
end

-- One round of versus. Returns the match.
function measure.round(first, second, seed)
  local match = matches.new(seed)
  local sides = { seats.bot(first, 2 * seed), seats.bot(second, 2 * seed + 1) }
  while not match.rest do
    local pair = match.games
    matches.step(match, { seats.read(sides[1], pair[1]), seats.read(sides[2], pair[2]) })
  end
  return match
end

-- Rounds with seeds from 1. Returns the second's wins, and its pieces a second and rows a minute.
function measure.rounds(first, second, count)
  local wins, frames, pieces, sent = 0, 0, 0, 0
  for seed = 1, count do
    local match = measure.round(first, second, seed)
    wins, frames, sent = wins + match.wins[2], frames + match.frames, sent + match.sent[2]
    pieces = pieces + match.games[2].tally.pieces
  end
  return wins, pieces * 60 / frames, sent * 3600 / frames
end

return measure
