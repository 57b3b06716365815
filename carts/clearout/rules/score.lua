-- Points and stars.

local moves = require "rules.moves"

local PIECE, LONG_PIECE = 10, 30 -- each of a match's first three pieces; each further one
local LINK = 300 -- a combo's second match; its third is worth twice this, and so on
local SECONDS_A_PIECE, SECOND = 4, 5 -- the time allowed; each second of it left over
local PAR, SWAP = 1000, 50 -- a finish on par; each swap under or over

---@class Receipt
---@field matches integer
---@field combos integer
---@field time integer
---@field par integer
---@field hints integer 0 or less
---@field total integer
---@field isOnPar boolean
---@field isUnaided boolean
---@field stars integer one for clearing the board, and one for each of those two

local score = { HINT = 150 }

---@param count integer the pieces that vanish together
---@return integer
function score.match(count)
  return moves.RUN * PIECE + (count - moves.RUN) * LONG_PIECE
end

---What a match earns on top of that for its place in a combo.
---@param link integer 1 for the move's own match, then 2 and up
---@return integer
function score.combo(link)
  return (link - 1) * LINK
end

---The share of the time bonus that is left, from 1 down to 0, and its worth.
---@param round Round
---@return number share
---@return integer points
function score.timeLeft(round)
  local allowed = round.pieces * SECONDS_A_PIECE
  local left = math.max(0, allowed - round.frames // 60)
  return left / allowed, left * SECOND
end

---@param round Round a cleared one
---@return Receipt
function score.receipt(round)
  local _, time = score.timeLeft(round)
  local par = math.max(0, PAR + (round.par - #round.history) * SWAP)
  local hints = -round.hintsTaken * score.HINT
  local isOnPar, isUnaided = #round.history <= round.par, round.hintsTaken == 0
  return {
    matches = round.matches,
    combos = round.combos,
    time = time,
    par = par,
    hints = hints,
    total = math.max(0, round.matches + round.combos + time + par + hints),
    isOnPar = isOnPar,
    isUnaided = isUnaided,
    stars = 1 + (isOnPar and 1 or 0) + (isUnaided and 1 or 0),
  }
end

return score
