-- Plays the way out that the round's book knows, by the same buttons as a person.

local PACE = 9 -- frames between presses

local bot = {}

local function towards(dx, dy)
  if dx ~= 0 then return dx < 0 and "left" or "right" end
  return dy < 0 and "up" or "down"
end

---The next button to press on the way to making a move.
---@param cursor Cursor
---@param move Move
---@return string
function bot.buttonFor(cursor, move)
  if cursor.x ~= move.x1 or cursor.y ~= move.y1 then
    return cursor.isHolding and "a" or towards(move.x1 - cursor.x, move.y1 - cursor.y)
  end
  return cursor.isHolding and towards(move.x2 - move.x1, move.y2 - move.y1) or "a"
end

---@param round Round
---@param cursor Cursor
---@return string buttons to hold in this frame
function bot.think(round, cursor)
  if round.phase ~= "ready" or round.age % PACE ~= PACE - 1 then return "" end
  local move = round.book[round.board:key()]
  return move and bot.buttonFor(cursor, move) or ""
end

return bot
