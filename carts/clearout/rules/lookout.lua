-- Finds out whether a position is lost. It starts as a move is made and searches while the pieces
-- pop and fall, so it most often knows by the time they land. It says "lost" only when it has tried
-- everything; if there is too much to try, it says nothing.

local moves = require "rules.moves"
local solvers = require "rules.solver"

local TRIES_A_FRAME = 400
local TRIES = 120000 -- for one position, which bounds the memory too
-- With free swaps, more pieces than this have too many arrangements to try.
local FEW = 10

---@class Lookout
---@field isLost boolean
---@field solver? Solver while it is still searching
---@field triesLeft integer

local lookouts = {}

---@param board Grid a settled position
---@param book Book positions that are known to have a way out
---@param isStrict boolean
---@return Lookout
function lookouts.new(board, book, isStrict)
  local lookout = { isLost = moves.stranded(board) ~= nil, triesLeft = TRIES }
  local isKnown = lookout.isLost or book[board:key()] ~= nil
  if not isKnown and (isStrict or board:count() <= FEW) then
    -- Any way out will do here, however long, so what it finds is kept out of the hints' book.
    lookout.solver = solvers.new(board, setmetatable({}, { __index = book }), isStrict)
  end
  return lookout
end

---Does one frame's searching.
---@param lookout Lookout
function lookouts.step(lookout)
  local solver = lookout.solver
  if not solver then return end
  for _ = 1, TRIES_A_FRAME do
    local result = solvers.try(solver)
    if result then
      lookout.isLost, lookout.solver = result == "hopeless", nil
      return
    end
  end
  lookout.triesLeft = lookout.triesLeft - TRIES_A_FRAME
  if lookout.triesLeft <= 0 then lookout.solver = nil end
end

return lookouts
