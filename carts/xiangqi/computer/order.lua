-- The order in which the search tries moves. Alpha-beta cuts most when the best move comes first,
-- and most positions are settled by a capture, so captures are listed before the rest are made.
--
-- A move's rank is kept in the bits above it, so that ranked moves compare as plain integers.
local moves = require "rules.moves"

local generate, covers = moves.generate, moves.covers

local MOVE_BITS = 16
local MOVE_MASK = (1 << MOVE_BITS) - 1
local CAPTURE_RANK, KILLER_RANK = 1 << 30, 1 << 28
local EVEN_TRADE = 50 -- prices this close count as equal

-- Rough prices, by piece.
local PRICES = { [0] = 0 }
for kind, price in ipairs({ 0, 200, 200, 420, 950, 450, 120 }) do
  PRICES[kind], PRICES[-kind] = price, price
end

local order = { PRICES = PRICES }

-- Whether a capture gives a dearer piece for a cheaper one that is protected.
---@param pos Position
---@param move integer
---@return boolean
function order.isRash(pos, move)
  local cells, from, to = pos.cells, move >> 8, move & 255
  local piece = cells[from]
  if PRICES[piece] <= PRICES[cells[to]] + EVEN_TRADE then return false end
  cells[from] = 0
  local protected = covers(cells, to, -pos.side)
  cells[from] = piece
  return protected
end

-- Lists the captures, ranked by the dearest prey and then the cheapest hunter.
---@param pos Position
---@param list integer[]
---@param andRest? boolean whether the other moves follow them, unranked
---@return integer count
function order.captures(pos, list, andRest)
  local cells, count = pos.cells, generate(pos, list, not andRest)
  for i = 1, count do
    local move = list[i]
    local prey = cells[move & 255]
    if prey ~= 0 then
      list[i] = CAPTURE_RANK + 16 * PRICES[prey] - PRICES[cells[move >> 8]] << MOVE_BITS | move
    end
  end
  return count
end

-- Lists the quiet moves and the rash captures. First come the "killers", which have just refuted
-- other moves at this ply, and then the rest by their record in the whole search.
---@param s Search
---@param ply integer
---@return integer count
function order.rest(s, ply)
  local pos, list, credit, count = s.pos, s.lists[ply], s.credit, 0
  local cells, killer, older = pos.cells, s.killers[ply], s.olderKillers[ply]
  for i = 1, generate(pos, list) do
    local move = list[i]
    local to = move & 255
    if cells[to] == 0 then
      local rank = move == killer and KILLER_RANK + 1
        or move == older and KILLER_RANK
        or credit[cells[move >> 8]][to]
      count = count + 1
      list[count] = rank << MOVE_BITS | move
    elseif order.isRash(pos, move) then
      count = count + 1
      list[count] = move
    end
  end
  return count
end

-- Takes the best of list[first..count]. Most lists are cut short, so this beats sorting them.
---@param list integer[]
---@param first integer
---@param count integer
---@return integer move
function order.takeBest(list, first, count)
  local best, at = list[first], first
  for i = first + 1, count do
    if list[i] > best then
      best, at = list[i], i
    end
  end
  list[at], list[first] = list[first], best
  return best & MOVE_MASK
end

-- Notes that a quiet move refuted its position, where list[1..failures] had not.
---@param s Search
---@param ply integer
---@param depth integer
---@param move integer
---@param failures integer
function order.reward(s, ply, depth, move, failures)
  local cells, list, credit = s.pos.cells, s.lists[ply], s.credit
  if s.killers[ply] ~= move then
    s.killers[ply], s.olderKillers[ply] = move, s.killers[ply]
  end
  for i = 0, failures do
    local tried = i == 0 and move or list[i] & MOVE_MASK
    local record, to = credit[cells[tried >> 8]], tried & 255
    record[to] = record[to] + (i == 0 and depth or -depth) * depth
  end
end

return order
