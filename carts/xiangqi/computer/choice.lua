-- How the computer picks a move: it searches one ply deeper each round until its nodes run out.
-- All of this runs in a coroutine; see player.lua.
local book = require "computer.book"
local rules = require "rules"
local search = require "computer.search"

local MATE = search.MATE
local LAST_ROUND = 0.7 -- of its nodes: no round starts after this, as it would hardly get far
local OBVIOUS = 0.25 -- of its nodes: enough for a recapture that every round has agreed on

local choice = {}

-- The search cannot judge a chase, so the rules give the value of a move that closes a loop.
-- Also returns whether the other side is the one at fault in it.
local function valueOfRepeat(s, game, move)
  local verdict, final = rules.judgeRepeat(game, move)
  if rules.forfeit(game, move) then return 1 - MATE end
  if not verdict then return nil end
  if not verdict.winner then return search.draw(s) end
  if verdict.winner ~= s.side then return -search.FORFEIT end
  return final and MATE - 1 or nil, true
end

local function listCandidates(s, game, strength)
  local candidates, wronged, costly = {}, false, rules.hasRepeated(game)
  for i, move in ipairs(game.legal) do
    local fixed, theirFault = valueOfRepeat(s, game, move)
    local whim = strength.whim > 0 and math.random(0, strength.whim) or 0
    candidates[i] = { move = move, whim = whim, fixed = fixed }
    if theirFault then wronged = true end
    if costly and i % 4 == 0 then coroutine.yield() end
  end
  -- A loop that the other side must break off is not the draw that the search would take it for.
  if not wronged then search.recall(s, game) end
  return candidates
end

-- Moves each candidate that proves the best so far to the front, where the next round starts.
local function searchRound(s, candidates)
  local best = -MATE
  for i, candidate in ipairs(candidates) do
    local alpha = math.max(-MATE, best - candidate.whim)
    local value = candidate.fixed or search.value(s, candidate.move, alpha, i - 1)
    if s.nodes > s.limit then break end
    candidate.value = value
    if math.abs(value) < search.DECIDED then value = value + candidate.whim end
    if value > best then
      best = value
      table.insert(candidates, 1, table.remove(candidates, i))
    end
  end
end

local function isRecapture(game, move)
  local last = game.plies[#game.plies]
  return last ~= nil and last.captured ~= 0 and last.move & 255 == move & 255
end

-- The best move that it can find, and its value to the side to move. A move from the book has none.
---@param game Game not yet over
---@param strength Strength
---@return integer move
---@return integer? value
function choice.make(game, strength)
  local known = strength.book and book.pick(game)
  if known then return known end
  local s = search.new(game, strength.pace, strength.nodes)
  local candidates = listCandidates(s, game, strength)
  local first, steady = nil, true
  for depth = 1, strength.depth do
    s.depth = depth
    searchRound(s, candidates)
    s.limit = strength.nodes -- only now, so that every move has had one look
    local best = candidates[1]
    first = first or best
    steady = steady and best == first
    local share = steady and isRecapture(game, best.move) and OBVIOUS or LAST_ROUND
    local forced = #candidates == 1 and depth >= 4
    if forced or s.nodes > share * s.limit or math.abs(best.value) >= MATE - depth then break end
  end
  return candidates[1].move, candidates[1].value
end

return choice
