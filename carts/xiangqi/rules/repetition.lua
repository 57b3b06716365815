-- Judges a loop of moves that came back to the same position.
--
-- Each side is graded on all its moves in the loop. It checked perpetually if every one gave check.
-- It chased perpetually if every one made a new threat against the same piece; `isThreat` says what
-- counts as one. Pieces move during the loop, so each is known by its slot in the position.
local board = require "rules.board"
local moves = require "rules.moves"
local position = require "rules.position"

local repetition = {}

local INNOCENT, CHASING, CHECKING = 0, 1, 2
local OFFENCES = { [CHASING] = "perpetual chase", [CHECKING] = "perpetual check" }

-- Whether the side to move can legally take the piece on `square`; with `by`, with that piece.
local function canTake(pos, square, by)
  for _, capture in ipairs(moves.legal(pos, true)) do
    local from, to = board.ends(capture)
    if to == square and from == (by or from) then return true end
  end
  return false
end

-- A side that is in check will have dealt with that before the capture comes, so for it any
-- protector will do. Otherwise a pinned one does not count.
local function isProtected(pos, capture)
  local _, target = board.ends(capture)
  local checked = moves.inCheck(pos, -pos.side)
  local captured = position.make(pos, capture)
  local protected = checked and moves.covers(pos.cells, target, pos.side) or canTake(pos, target)
  position.unmake(pos, capture, captured)
  return protected
end

local function canStrikeFirst(pos, hunterSquare, preySquare)
  position.pass(pos)
  local can = canTake(pos, hunterSquare, preySquare)
  position.pass(pos)
  return can
end

local function isThreat(pos, capture)
  local from, to = board.ends(capture)
  local hunter, prey = math.abs(pos.cells[from]), math.abs(pos.cells[to])
  if hunter == board.GENERAL or hunter == board.SOLDIER or prey == board.GENERAL then
    return false
  end
  if prey == board.SOLDIER and not board.isAcross(to, -pos.side) then return false end
  if prey == board.CHARIOT and (hunter == board.HORSE or hunter == board.CANNON) then
    return true -- winning a chariot pays even if it is protected
  end
  if hunter == prey and canStrikeFirst(pos, from, to) then return false end -- an offer to trade
  return not isProtected(pos, capture)
end

-- The threats that the side to move has: each prey's slot, by a key made of both pieces' slots.
local function threats(pos)
  local found = {}
  for _, capture in ipairs(moves.legal(pos, true)) do
    local from, to = board.ends(capture)
    if isThreat(pos, capture) then found[pos.slots[from] << 8 | pos.slots[to]] = pos.slots[to] end
  end
  return found
end

-- Makes `move`, and returns the set of pieces that it newly threatens.
local function makeAndFindChased(pos, move)
  local before, chased = threats(pos), {}
  position.make(pos, move)
  position.pass(pos)
  for pair, prey in pairs(threats(pos)) do
    if not before[pair] then chased[prey] = true end
  end
  position.pass(pos)
  return chased
end

local function grade(start, loop, side)
  local pos = position.copy(start)
  local alwaysChecked, alwaysChased = true, nil
  for _, move in ipairs(loop) do
    if pos.side == side then
      local chased = makeAndFindChased(pos, move)
      for prey in pairs(chased) do
        if alwaysChased and not alwaysChased[prey] then chased[prey] = nil end
      end
      alwaysChased = chased
      alwaysChecked = alwaysChecked and moves.inCheck(pos, -side)
      if not alwaysChecked and not next(chased) then return INNOCENT end
    else
      position.make(pos, move)
    end
  end
  return alwaysChecked and CHECKING or CHASING
end

-- The worse offender loses, and equals draw.
---@param pos Position where the loop starts and ends
---@param loop integer[] its moves
---@return Result
function repetition.judge(pos, loop)
  local red, black = grade(pos, loop, board.RED), grade(pos, loop, board.BLACK)
  if red == black then return { reason = "repetition" } end
  return {
    winner = red < black and board.RED or board.BLACK,
    reason = OFFENCES[math.max(red, black)],
  }
end

return repetition
