-- A hint is a move that is known to lead to an empty board. If none can be found from here, it is
-- the number of moves to take back to get to a position that has one. The first position always has.

local moves = require "rules.moves"
local solvers = require "rules.solver"

local TRIES_A_FRAME = 100
local TRIES = 24000 -- for a whole hint
-- The searches at each position, and the share of the tries left that each may use.
local SEARCHES = { { moveCost = 4, share = 0.15 }, { moveCost = 1, share = 0.6 } }

---@class Hint
---@field isReady boolean
---@field isPaid boolean
---@field undos integer
---@field move? Move once it is ready, if `undos` is 0
---@field triesLeft integer
---@field search integer which of SEARCHES is running or next
---@field giveUpAt number the `triesLeft` at which it ends
---@field solver? Solver

local hints = {}

---@return Hint
function hints.new()
  return { isReady = false, isPaid = false, undos = 0, triesLeft = TRIES, search = 1, giveUpAt = 0 }
end

local function consider(hint, round)
  assert(hint.undos <= #round.history, "the first position has no way out")
  local undone = round.history[#round.history + 1 - hint.undos]
  local board = undone and undone.board or round.board
  local move = round.book[board:key()]
  if move then
    hint.isReady, hint.move = true, hint.undos == 0 and move or nil
  elseif (undone or round).isLost or moves.stranded(board) then
    hint.undos = hint.undos + 1
  else
    if hint.undos == 0 then solvers.trimBook(round.book, round.planted) end
    local search = SEARCHES[hint.search]
    hint.solver = solvers.new(board, round.book, round.isStrict, search.moveCost)
    hint.giveUpAt = hint.triesLeft * (1 - search.share)
  end
end

local function tryMove(hint)
  local result = solvers.try(hint.solver)
  hint.triesLeft = hint.triesLeft - 1
  if not result and hint.triesLeft > hint.giveUpAt then return end
  hint.solver = nil
  if result == "solved" then return end
  hint.search = hint.search + 1
  if result == "hopeless" or not SEARCHES[hint.search] then
    hint.undos, hint.search = hint.undos + 1, 1
  end
end

---Does one frame's thinking about a round that is waiting for a move.
---@param hint Hint
---@param round Round
function hints.step(hint, round)
  for _ = 1, TRIES_A_FRAME do
    if hint.isReady then return end
    if hint.solver then
      tryMove(hint)
    else
      consider(hint, round)
    end
  end
end

---What is left of a hint once a move has been taken back.
---@param hint Hint
---@return Hint? rest nil unless that is what it asked for
function hints.afterUndo(hint)
  if not hint.isReady or hint.undos == 0 then return nil end
  local rest = hints.new()
  rest.undos, rest.isPaid = hint.undos - 1, true
  return rest
end

return hints
