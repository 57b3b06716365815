-- Finds forced wins. Unlike the computer's search it skips nothing, so its answers are proofs. It
-- runs in a coroutine, and pauses after each frame's work.
local moves = require "rules.moves"
local position = require "rules.position"

local make, unmake, inCheck = position.make, position.unmake, moves.inCheck

local PACE = 300 -- moves tried in a frame
local CHECK_RANK, CAPTURE_RANK, RETRY_RANK = 4 << 16, 2 << 16, 1 << 16

local mate = {}

local function newProof(pos)
  return { pos = position.copy(pos), tried = 0, scratch = {}, lastMoves = {}, defences = {} }
end

-- Makes a move, and returns what it captured and whether it was legal.
local function try(p, move)
  p.tried = p.tried + 1
  if p.tried % PACE == 0 then coroutine.yield() end
  local captured = make(p.pos, move)
  return captured, not inCheck(p.pos, -p.pos.side)
end

local function higher(a, b)
  return a > b
end

-- The legal moves, with the most forcing first: they settle a question soonest, for either side.
local function forcingFirst(p, favourite)
  local pos, list = p.pos, {}
  for i = 1, moves.generate(pos, p.scratch) do
    local move = p.scratch[i]
    local captured, legal = try(p, move)
    if legal then
      local rank = (inCheck(pos, pos.side) and CHECK_RANK or 0)
        + (captured ~= 0 and CAPTURE_RANK or 0)
        + (move == favourite and RETRY_RANK or 0)
      list[#list + 1] = rank | move
    end
    unmake(pos, move, captured)
  end
  table.sort(list, higher)
  for i, ranked in ipairs(list) do
    list[i] = ranked & 0xffff
  end
  return list
end

local function findLastMove(p)
  for i = 1, moves.generate(p.pos, p.lastMoves) do
    local move = p.lastMoves[i]
    local captured, legal = try(p, move)
    local wins = legal and not moves.any(p.pos, p.scratch)
    unmake(p.pos, move, captured)
    if wins then return move end
  end
end

local findWin

-- A move after which the other side cannot win in `count` moves.
local function findDefence(p, count)
  for _, move in ipairs(forcingFirst(p, p.defences[count])) do
    local captured = make(p.pos, move)
    local holds = count == 0 or not findWin(p, count)
    unmake(p.pos, move, captured)
    if holds then
      p.defences[count] = move
      return move
    end
  end
end

function findWin(p, count)
  if count == 1 then return findLastMove(p) end
  for _, move in ipairs(forcingFirst(p)) do
    local captured = make(p.pos, move)
    local wins = not findDefence(p, count - 1)
    unmake(p.pos, move, captured)
    if wins then return move end
  end
end

-- The first move of the quickest forced win in at most `count` moves.
---@param pos Position
---@param count integer
---@return integer? move
function mate.attack(pos, count)
  local p = newProof(pos)
  for within = 1, count do
    local move = findWin(p, within)
    if move then return move end
  end
  return nil
end

-- The move that holds out longest against a win in `count` moves, and how many moves it survives:
-- `count`, if it escapes. With no legal move, nil and -1.
---@param pos Position
---@param count integer
---@return integer? move
---@return integer survived
function mate.defend(pos, count)
  local p, longest = newProof(pos), nil
  for within = 0, count do
    local move = findDefence(p, within)
    if not move then return longest, within - 1 end
    longest = move
  end
  return longest, count
end

return mate
