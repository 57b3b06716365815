-- How the pieces move, and when a general is in check.
--
-- This is the computer's inner loop, so it writes into lists that the caller keeps, and makes no
-- garbage. Each piece's function adds its moves after list[count] and returns the new count.
-- `piece * side` is below 0 for an enemy and 0 for an empty point, so one comparison with `below`
-- (1 for all moves, 0 for captures alone) says whether a point may be entered.
local board = require "rules.board"
local position = require "rules.position"

local STRIDE, RIVER, IN_PALACE = board.STRIDE, board.RIVER, board.IN_PALACE
local GENERAL, HORSE, CHARIOT = board.GENERAL, board.HORSE, board.CHARIOT
local CANNON, SOLDIER = board.CANNON, board.SOLDIER
local ADVISOR, ELEPHANT = board.ADVISOR, board.ELEPHANT
local make, unmake = position.make, position.unmake

local STRAIGHT = { -STRIDE, STRIDE, -1, 1 }
local ACROSS = { 1, 1, STRIDE, STRIDE } -- at right angles to each of STRAIGHT
local DIAGONAL = { -STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1 }
local DIAGONAL_ROWS = { -STRIDE, -STRIDE, STRIDE, STRIDE }
local DIAGONAL_COLS = { -1, 1, -1, 1 }

local moves = { STRAIGHT = STRAIGHT, ACROSS = ACROSS }

local function palaceMover(steps)
  return function(cells, from, side, below, list, count)
    for i = 1, 4 do
      local to = from + steps[i]
      if IN_PALACE[to] and cells[to] * side < below then
        count = count + 1
        list[count] = from << 8 | to
      end
    end
    return count
  end
end

local function elephant(cells, from, side, below, list, count)
  for i = 1, 4 do
    local eye = from + DIAGONAL[i]
    local to = eye + DIAGONAL[i]
    local target = cells[to]
    if target and target * side < below and cells[eye] == 0 and (to > RIVER) == (side > 0) then
      count = count + 1
      list[count] = from << 8 | to
    end
  end
  return count
end

local function horse(cells, from, side, below, list, count)
  for i = 1, 4 do
    local step, across = STRAIGHT[i], ACROSS[i]
    if cells[from + step] == 0 then
      local ahead = from + 2 * step
      for to = ahead - across, ahead + across, 2 * across do
        local target = cells[to]
        if target and target * side < below then
          count = count + 1
          list[count] = from << 8 | to
        end
      end
    end
  end
  return count
end

local function slider(jumps)
  return function(cells, from, side, below, list, count)
    for i = 1, 4 do
      local step = STRAIGHT[i]
      local to = from + step
      while cells[to] == 0 do
        if below > 0 then
          count = count + 1
          list[count] = from << 8 | to
        end
        to = to + step
      end
      if jumps and cells[to] then
        repeat
          to = to + step
        until cells[to] ~= 0
      end
      local target = cells[to]
      if target and target * side < 0 then
        count = count + 1
        list[count] = from << 8 | to
      end
    end
    return count
  end
end

local function soldier(cells, from, side, below, list, count)
  local crossed = (from > RIVER) ~= (side > 0)
  for i = 1, crossed and 3 or 1 do
    local to = from + (i == 1 and -side * STRIDE or STRAIGHT[i + 1])
    local target = cells[to]
    if target and target * side < below then
      count = count + 1
      list[count] = from << 8 | to
    end
  end
  return count
end

local MOVERS = {
  [GENERAL] = palaceMover(STRAIGHT),
  [ADVISOR] = palaceMover(DIAGONAL),
  [ELEPHANT] = elephant,
  [HORSE] = horse,
  [CHARIOT] = slider(false),
  [CANNON] = slider(true),
  [SOLDIER] = soldier,
}

-- Fills `list` with the moves of the side to move, those that leave it in check included.
---@param pos Position
---@param list integer[] entries past the returned count are stale
---@param capturesOnly? boolean
---@return integer count
function moves.generate(pos, list, capturesOnly)
  local cells, side, below, count = pos.cells, pos.side, capturesOnly and 0 or 1, 0
  local squares = pos.squares[side]
  for slot = 1, #squares do
    local from = squares[slot]
    if from then count = MOVERS[cells[from] * side](cells, from, side, below, list, count) end
  end
  return count
end

-- Whether one of `side`'s chariots, cannons, horses or soldiers attacks a square, or `facing`, a
-- piece that attacks it as a chariot would.
local function reaches(cells, square, side, facing)
  local chariot, cannon, rider = CHARIOT * side, CANNON * side, HORSE * side
  for i = 1, 4 do
    local step, at = STRAIGHT[i], square
    local first
    repeat
      at = at + step
      first = cells[at]
    until first ~= 0
    if first then
      if first == chariot or first == facing then return true end
      repeat
        at = at + step
      until cells[at] ~= 0
      if cells[at] == cannon then return true end
    end
    -- A horse that attacks a point has its leg on one of that point's diagonals.
    local leg = square + DIAGONAL[i]
    if cells[leg] == 0 then
      if cells[leg + DIAGONAL_ROWS[i]] == rider then return true end
      if cells[leg + DIAGONAL_COLS[i]] == rider then return true end
    end
  end
  local walker = SOLDIER * side
  if cells[square + side * STRIDE] == walker then return true end
  return (cells[square - 1] == walker or cells[square + 1] == walker)
    and (square > RIVER) ~= (side > 0)
end

-- Whether `side`'s general is attacked, or faces the other general on an open file.
---@param pos Position
---@param side integer
---@return boolean
function moves.inCheck(pos, side)
  return reaches(pos.cells, pos.generals[side], -side, GENERAL * -side)
end

-- Whether `side` has a piece that attacks a square, pinned or not.
---@param cells (integer|false)[]
---@param square integer
---@param side integer
---@return boolean
function moves.covers(cells, square, side)
  if (square > RIVER) == (side > 0) then
    local indoors = IN_PALACE[square]
    for i = 1, 4 do
      local eye = square + DIAGONAL[i]
      if cells[eye] == 0 and cells[eye + DIAGONAL[i]] == ELEPHANT * side then return true end
      if indoors and cells[eye] == ADVISOR * side then return true end
      if indoors and cells[square + STRAIGHT[i]] == GENERAL * side then return true end
    end
  end
  return reaches(cells, square, side)
end

-- Whether `generate` would list a move.
---@param pos Position
---@param move integer
---@return boolean
function moves.isPossible(pos, move)
  local from, list = move >> 8, {}
  local mover = MOVERS[(pos.cells[from] or 0) * pos.side]
  for i = 1, mover and mover(pos.cells, from, pos.side, 1, list, 0) or 0 do
    if list[i] == move then return true end
  end
  return false
end

-- Whether a move from `generate` leaves the mover's general safe.
---@param pos Position
---@param move integer
---@return boolean
function moves.isSafe(pos, move)
  local captured = make(pos, move)
  local safe = not moves.inCheck(pos, -pos.side)
  unmake(pos, move, captured)
  return safe
end

-- Whether the side to move has a legal move. It stops at the first piece that has one.
---@param pos Position
---@param list integer[] for it to scribble in
---@return boolean
function moves.any(pos, list)
  local cells, side = pos.cells, pos.side
  for _, from in ipairs(pos.squares[side]) do
    for i = 1, from and MOVERS[cells[from] * side](cells, from, side, 1, list, 0) or 0 do
      if moves.isSafe(pos, list[i]) then return true end
    end
  end
  return false
end

---@param pos Position
---@param capturesOnly? boolean
---@return integer[] legal a new list
function moves.legal(pos, capturesOnly)
  local all, legal = {}, {}
  for i = 1, moves.generate(pos, all, capturesOnly) do
    if moves.isSafe(pos, all[i]) then legal[#legal + 1] = all[i] end
  end
  return legal
end

return moves
