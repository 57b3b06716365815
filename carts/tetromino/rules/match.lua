-- Versus: two games with the same pieces, which send each other stone. Two rounds win the match.

local Random = require "cairn.random"
local games = require "rules.game"
local modes = require "rules.modes"
local stone = require "rules.stone"

---@class Match
---@field random Random gives each round its seed
---@field games Game[] of this round, one a side
---@field round integer
---@field wins integer[]
---@field sent integer[] rows in all rounds, a side each
---@field wasInDanger boolean[] at any time in the match
---@field frames integer of play in all rounds
---@field rest? integer frames since the round ended
---@field winner? integer the side that has won the match

local matches = {}

matches.WINS = 2
matches.REST_FRAMES = 150

local function beginRound(match)
  local seed = match.random:int(1, 1 << 40)
  match.games = { games.new(modes.VERSUS, 1, seed), games.new(modes.VERSUS, 1, seed) }
  match.round, match.rest = match.round + 1, nil
end

---@param seed? integer
---@return Match
function matches.new(seed)
  local match = {
    random = Random.new(seed),
    round = 0,
    wins = { 0, 0 },
    sent = { 0, 0 },
    wasInDanger = { false, false },
    frames = 0,
  }
  beginRound(match)
  return match
end

-- Stone changes hands only when both games have stepped, so that neither side goes first.
local function exchange(match)
  for side, game in ipairs(match.games) do
    for _, event in ipairs(game.events) do
      if event.name == "send" then
        stone.add(match.games[3 - side].heap, event.rows, stone.WARNING)
        match.sent[side] = match.sent[side] + event.rows
      end
    end
    match.wasInDanger[side] = match.wasInDanger[side] or games.inDanger(game)
  end
end

-- If both fill up in one frame, the round goes to neither.
local function endRound(match)
  match.rest = 0
  for side, game in ipairs(match.games) do
    if game.phase ~= "lost" then
      games.finish(game, "won")
      match.wins[side] = match.wins[side] + 1
      if match.wins[side] == matches.WINS then match.winner = side end
    end
  end
end

---@param match Match
---@param intents Intent[] one a side
function matches.step(match, intents)
  local first, second = match.games[1], match.games[2]
  games.step(first, intents[1])
  games.step(second, intents[2])
  if match.rest then
    match.rest = match.rest + 1
    if match.rest >= matches.REST_FRAMES and not match.winner then beginRound(match) end
    return
  end
  if first.phase ~= "ready" then match.frames = match.frames + 1 end
  exchange(match)
  if first.phase == "lost" or second.phase == "lost" then endRound(match) end
end

return matches
