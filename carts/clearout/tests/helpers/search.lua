-- Plain exhaustive searches, apart from the cart's own solver, to check it and the boards against.

local moves = require "rules.moves"

local search = {}

-- Each position that one legal move leads to, as { board, move, isMatch }.
function search.successors(board, isStrict)
  local list = {}
  for _, move in ipairs(moves.candidates(board, isStrict)) do
    local after = board:copy()
    local isMatch = moves.play(after, move) > 0
    if isMatch or not isStrict then
      list[#list + 1] = { board = after, move = move, isMatch = isMatch }
    end
  end
  return list
end

-- The fewest swaps that clear a board, or nil if it takes more than `most` or cannot be done.
-- The second result is true if it gave up, after `room` positions.
function search.fewest(board, isStrict, most, room)
  local layer, seen, size, swaps = { board }, { [board:key()] = true }, 0, 0
  while #layer > 0 and swaps < (most or math.huge) do
    local following = {}
    swaps = swaps + 1
    for _, position in ipairs(layer) do
      for _, next in ipairs(search.successors(position, isStrict)) do
        if next.board:count() == 0 then return swaps, false end
        local key = swaps ~= most and not moves.stranded(next.board) and next.board:key()
        if key and not seen[key] then
          seen[key], following[#following + 1], size = true, next.board, size + 1
        end
      end
      if size > (room or math.huge) then return nil, true end
    end
    layer = following
  end
  return nil, false
end

return search
