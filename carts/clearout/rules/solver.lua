-- Looks for a way to clear a board, a move at a time so that the work can be spread over frames.
--
-- The search is best first. A position looks better the fewer moves led to it, the fewer pieces it
-- has, and the closer each kind lies together. One with a stranded kind is dropped. The search ends
-- at any position in the book, which holds the next move of every way out found so far.

local moves = require "rules.moves"

-- Costs are in cells that a piece lies from the middle of its kind.
local PIECE_COST = 3
local AWKWARD_COST = { [4] = 6, [5] = 9, [7] = 3, [8] = 3 } -- counts that threes alone won't clear
local CROWDED = 30 -- with more pieces than this, matches are too easy for closeness to matter
local CROWDED_SCATTER = 4 -- and each piece is taken to lie this far out

---@alias Book table<string, Move|false> by Grid:key(); false for the empty board

---@class SolverNode
---@field parent? SolverNode
---@field move? Move from the parent
---@field depth integer
---@field key string
---@field board? Grid made when the node's turn comes

---@class Solver
---@field book Book
---@field isStrict boolean
---@field moveCost? integer
---@field trial Grid
---@field seen table<string, boolean>
---@field waiting table<integer, SolverNode[]> by cost
---@field waitingCount integer
---@field cheapest integer no waiting node costs less
---@field node SolverNode the one whose moves are being tried
---@field untried Move[]

local MAX_BOOK = 200 -- positions

local solvers = {}

---A book that knows one solution.
---@param board Grid
---@param solution Move[]
---@return Book
function solvers.newBook(board, solution)
  local book, position = {}, board:copy()
  for _, move in ipairs(solution) do
    book[position:key()] = move
    moves.play(position, move)
  end
  position:fill(0)
  book[position:key()] = false
  return book
end

---Once a book has grown large, forgets all but the planted solution.
---@param book Book
---@param planted Book
function solvers.trimBook(book, planted)
  local size = 0
  for _ in pairs(book) do
    size = size + 1
  end
  if size <= MAX_BOOK then return end
  for key in pairs(book) do
    book[key] = planted[key]
  end
end

---@param board Grid a position that the book lacks
---@param book Book gains the solution, if one is found
---@param isStrict boolean
---@param moveCost? integer higher finds shorter solutions, less often. Without it no position looks
---better than another, which is the quickest way to try them all.
---@return Solver
function solvers.new(board, book, isStrict, moveCost)
  local key = board:key()
  return {
    book = book,
    isStrict = isStrict,
    moveCost = moveCost,
    trial = board:copy(),
    seen = { [key] = true },
    waiting = {},
    waitingCount = 0,
    cheapest = math.maxinteger,
    node = { depth = 0, key = key, board = board:copy() },
    untried = moves.candidates(board, isStrict),
  }
end

-- Reused, so that judging a position makes no garbage.
local sumX, sumY, counts = {}, {}, {}

local function scatter(board)
  local width, height = board:size()
  for kind = 1, moves.KINDS do
    sumX[kind], sumY[kind] = 0, 0
  end
  for x = 1, width do
    for y = board:top(x), height do
      local kind = board:get(x, y)
      sumX[kind], sumY[kind] = sumX[kind] + x, sumY[kind] + y
    end
  end
  local total, abs = 0, math.abs
  for x = 1, width do
    for y = board:top(x), height do
      local kind = board:get(x, y)
      total = total + abs(x - sumX[kind] / counts[kind]) + abs(y - sumY[kind] / counts[kind])
    end
  end
  return math.floor(total)
end

local function judge(board)
  local count, cost = board:count(), 0
  for kind = 1, moves.KINDS do
    counts[kind] = board:count(kind)
    cost = cost + (AWKWARD_COST[counts[kind]] or 0)
  end
  local apart = count > CROWDED and count * CROWDED_SCATTER or scatter(board)
  return cost + count * PIECE_COST + apart
end

local function enqueue(solver, node, board)
  local cost = solver.moveCost and node.depth * solver.moveCost + judge(board) or 0
  local peers = solver.waiting[cost] or {}
  peers[#peers + 1] = node
  solver.waiting[cost], solver.waitingCount = peers, solver.waitingCount + 1
  solver.cheapest = math.min(solver.cheapest, cost)
end

local function openCheapest(solver)
  local waiting = solver.waiting
  while not (waiting[solver.cheapest] and waiting[solver.cheapest][1]) do
    solver.cheapest = solver.cheapest + 1
  end
  local node = table.remove(waiting[solver.cheapest])
  node.board = node.parent.board:copy()
  moves.play(node.board, node.move)
  solver.node, solver.waitingCount = node, solver.waitingCount - 1
  solver.untried = moves.candidates(node.board, solver.isStrict)
end

local function writeToBook(book, node)
  while node.parent do
    book[node.parent.key] = node.move
    node = node.parent
  end
end

---Tries one move.
---@param solver Solver
---@return "solved"|"hopeless"|nil result nil while there is more to try
function solvers.try(solver)
  local move = table.remove(solver.untried)
  if not move then
    if solver.waitingCount == 0 then return "hopeless" end
    return openCheapest(solver)
  end
  local parent = solver.node
  local board = assert(parent.board):copy(solver.trial)
  if moves.play(board, move) == 0 then
    if solver.isStrict then return nil end
  elseif moves.stranded(board) then
    return nil
  end
  local key = board:key()
  if solver.seen[key] then return nil end
  solver.seen[key] = true

  local node = { parent = parent, move = move, depth = parent.depth + 1, key = key }
  if solver.book[key] == nil then return enqueue(solver, node, board) end
  writeToBook(solver.book, node)
  return "solved"
end

return solvers
