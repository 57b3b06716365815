-- The exercise in which Black stands still, and one kind of red piece has to take all his soldiers.
local board = require "rules.board"
local moves = require "rules.moves"
local position = require "rules.position"

local PREY = -board.SOLDIER
local LONGEST = 14 -- moves; no hunt takes more, from wherever it can still be finished
local PACE = 15 -- positions looked at in a frame

local hunt = {}

---@param pos Position
---@return integer
function hunt.preyLeft(pos)
  return position.count(pos, PREY)
end

-- The legal moves of the hunting kind. It captures nothing but its prey.
---@param pos Position
---@param kind integer
---@return integer[]
function hunt.moves(pos, kind)
  local allowed = {}
  for _, move in ipairs(moves.legal(pos)) do
    local from, to = board.ends(move)
    if pos.cells[from] == kind and (pos.cells[to] == 0 or pos.cells[to] == PREY) then
      allowed[#allowed + 1] = move
    end
  end
  return allowed
end

-- The first move of the shortest way to finish, or nil if there is none. It runs in a coroutine.
---@param start Position
---@param kind integer
---@return integer? move
function hunt.solve(start, kind)
  local pos, failed, visits = position.copy(start), {}, 0
  local function finishIn(count)
    if hunt.preyLeft(pos) > count or (failed[pos.key] or 0) >= count then return nil end
    visits = visits + 1
    if visits % PACE == 0 then coroutine.yield() end
    for _, move in ipairs(hunt.moves(pos, kind)) do
      local captured = position.make(pos, move)
      position.pass(pos)
      local finishes = hunt.preyLeft(pos) == 0 or finishIn(count - 1)
      position.pass(pos)
      position.unmake(pos, move, captured)
      if finishes then return move end
    end
    failed[pos.key] = count
  end
  for count = 1, LONGEST do
    local move = finishIn(count)
    if move then return move end
  end
  return nil
end

return hunt
