-- Looks ahead by alpha-beta search, and pauses whenever it has used up a frame's share of nodes.
--
-- It runs in a coroutine. Counting nodes rather than time makes it choose the same move on the same
-- frame on every machine, so replays hold. It gets deep by being choosy: checks get a longer look,
-- while dull moves that come late in the order get a shorter one, or none.
local board = require "rules.board"
local evaluate = require "computer.evaluate"
local moves = require "rules.moves"
local order = require "computer.order"
local position = require "rules.position"
local rules = require "rules"

local make, unmake, pass, inCheck = position.make, position.unmake, position.pass, moves.inCheck
local takeBest, isRash, PRICES = order.takeBest, order.isRash, order.PRICES
local appraise = evaluate.position

local MATE = 30000 -- less one for each ply that it is away
local MAX_PLY = 60
local MATING = MATE - 2 * MAX_PLY -- values beyond this are mates
local FORFEIT = 10000 -- for keeping up a loop that the rules would punish
local DECIDED = 9000 -- values beyond this are one or the other
local CONTEMPT = 20 -- how much it dislikes a draw
local SHALLOW = 4 -- up to this depth, hopeless moves and positions are skipped
local BESIEGED = 6 -- under this much pressure, a lead is no reason to stop looking
local WINDFALL = 150 -- more than a capture is likely to win beyond its prey
local MOST_MEMORY_BITS = 15
local AT_LEAST, AT_MOST, EXACTLY = 1, 2, 3 -- what a remembered value says

---@class Search
---@field pos Position a private copy
---@field side integer whose move is wanted
---@field nodes integer positions visited
---@field pace integer nodes a frame
---@field pause integer the node at which this frame's share is used up
---@field limit number past this many nodes the search gives up, and its values mean nothing
---@field depth integer of the round in progress
---@field path integer[] by ply: the position's key; the game's past is at 0 and below
---@field checks boolean[] by ply: whether the side to move was in check
---@field quiet integer[] by ply: plies since a capture or a pass
---@field standing integer[] by ply: the evaluation
---@field lists integer[][] by ply: a move list
---@field killers integer[] by ply; see order.lua
---@field olderKillers integer[]
---@field credit table<integer, integer[]> by piece and target: how well that move has done
---@field shift integer turns a key into a place in `keys` and `notes`
---@field keys integer[] positions that have been searched
---@field notes integer[] what was found there; see `remember`
---@field balances table<integer, Balance>

local search = { MATE = MATE, MATING = MATING, FORFEIT = FORFEIT, DECIDED = DECIDED }

-- SENSITIVE[general][square]: whether a move from or to the square could put that general in check.
-- Testing for check is costly, and this spares most moves the test.
local SENSITIVE = {}
for general in pairs(board.IN_PALACE) do
  local col, row = board.place(general)
  SENSITIVE[general] = {}
  for square = 1, board.LAST do
    local x, y = board.place(square)
    SENSITIVE[general][square] = math.abs((x - col) * (y - row)) <= 2
  end
end

local LOGS = {}
for n = 1, 128 do
  LOGS[n] = math.log(n)
end

local function zeros(count)
  local list = {}
  for i = 1, count do
    list[i] = 0
  end
  return list
end

---@param game Game
---@param pace integer
---@param nodes integer about how many it will visit, which sizes its memory
---@return Search
function search.new(game, pace, nodes)
  local pos, bits = position.copy(game.pos), 8
  while bits < MOST_MEMORY_BITS and 2 << bits < nodes do
    bits = bits + 1
  end
  local s = {
    pos = pos,
    side = pos.side,
    nodes = 0,
    pace = pace,
    pause = 0, -- setting up is a frame's work
    limit = math.huge,
    depth = 0,
    path = { [0] = pos.key },
    checks = { [0] = game.check },
    quiet = { [0] = game.quiet },
    standing = { [-1] = -MATE, [0] = -MATE },
    lists = {},
    killers = zeros(MAX_PLY),
    olderKillers = zeros(MAX_PLY),
    credit = {},
    shift = 64 - bits,
    keys = zeros(1 << bits),
    notes = zeros(1 << bits),
    balances = {},
  }
  for ply = 1, MAX_PLY do
    s.lists[ply] = {}
  end
  for kind = board.GENERAL, board.SOLDIER do
    s.credit[kind], s.credit[-kind] = zeros(board.LAST), zeros(board.LAST)
  end
  return s
end

-- Tells the search where the game has been, so that it sees repetitions coming.
---@param s Search
---@param game Game
function search.recall(s, game)
  for back = 1, math.min(game.quiet, #game.plies) do
    local ply = game.plies[#game.plies + 1 - back]
    s.path[-back], s.checks[-back] = ply.key, ply.check
  end
end

-- What a draw is worth to the side to move.
---@param s Search
---@return integer
function search.draw(s)
  return s.pos.side == s.side and -CONTEMPT or CONTEMPT
end

local function visit(s, cost)
  local nodes = s.nodes + cost
  s.nodes = nodes
  if nodes >= s.pause then
    s.pause = nodes + s.pace
    coroutine.yield()
  end
end

-- If the position has stood before, its value. Chases are too costly to judge here.
local function valueOfLoop(s, ply)
  local path, checks, key = s.path, s.checks, s.pos.key
  for earlier = ply - 4, ply - s.quiet[ply], -2 do
    if path[earlier] == key then
      local suffered, gave = true, true
      for at = ply, earlier + 2, -2 do
        suffered, gave = suffered and checks[at], gave and checks[at - 1]
      end
      return suffered == gave and search.draw(s) or suffered and FORFEIT or -FORFEIT
    end
  end
end

-- A note packs the value, the depth, what the value says and the best move. A mate is noted by its
-- distance from this position, since the position may come up again at another ply.
local function remember(s, ply, depth, value, says, move)
  local key = s.pos.key
  local place = (key >> s.shift) + 1
  value = value + (value > MATING and ply or value < -MATING and -ply or 0)
  s.keys[place], s.notes[place] = key, value + MATE << 26 | depth << 18 | says << 16 | move
end

-- Plays out captures and escapes from check, so that no line ends in the middle of a trade.
local function settle(s, ply, alpha, beta, checked)
  visit(s, 1)
  local pos = s.pos
  if ply >= MAX_PLY then return (appraise(pos, s.balances)) end
  local standing = checked and ply - MATE or appraise(pos, s.balances)
  if standing >= beta then return standing end
  if standing > alpha then alpha = standing end
  local best, cells, side, list = standing, pos.cells, pos.side, s.lists[ply]
  local count = order.captures(pos, list, checked)
  for i = 1, count do
    local move = takeBest(list, i, count)
    local prize = PRICES[cells[move & 255]]
    if checked then
      if prize == 0 and best > -MATING then break end
    elseif standing + prize + WINDFALL <= alpha then
      return math.max(best, standing + prize + WINDFALL)
    end
    if checked or not isRash(pos, move) then
      local captured = make(pos, move)
      local value = inCheck(pos, side) and -MATE
        or -settle(s, ply + 1, -beta, -alpha, inCheck(pos, -side))
      unmake(pos, move, captured)
      if value >= beta then return value end
      if value > best then best = value end
      if value > alpha then alpha = value end
    end
  end
  return best
end

-- As `settle`, but it tries quiet checks too. After a pass, this is what notices a threat of mate.
local function settleWithChecks(s, ply, alpha, beta)
  local best = settle(s, ply, alpha, beta, false)
  if best >= beta then return best end
  visit(s, 1)
  local pos, list = s.pos, s.lists[ply]
  local side = pos.side
  local theirs = SENSITIVE[pos.generals[-side]]
  for i = 1, moves.generate(pos, list) do
    local move = list[i]
    if pos.cells[move & 255] == 0 and (theirs[move >> 8] or theirs[move & 255]) then
      make(pos, move)
      if inCheck(pos, -side) and not inCheck(pos, side) then
        best = math.max(best, -settle(s, ply + 1, -beta, -alpha, true))
      end
      unmake(pos, move, 0)
      if best >= beta then break end
    end
  end
  return best
end

local explore

-- The value of the move just made. All but the first are expected to fail, which a narrow window
-- and `reduction` fewer plies prove cheaply; only a surprise is searched again in full.
local function valueOfMove(s, ply, depth, alpha, beta, checks, isFirst, reduction)
  if not isFirst then
    local value = -explore(s, ply + 1, depth - 1 - reduction, -alpha - 1, -alpha, checks)
    if value > alpha and reduction > 0 then
      value = -explore(s, ply + 1, depth - 1, -alpha - 1, -alpha, checks)
    end
    if value <= alpha or value >= beta then return value end
  end
  return -explore(s, ply + 1, depth - 1, -beta, -alpha, checks)
end

-- How many plies less a dull move gets, when `tried` others have come before it.
local function reductionOf(depth, tried, extra)
  if depth < 3 or tried < 2 then return 0 end
  local plies = math.floor(0.5 + LOGS[depth] * LOGS[tried] / 2.5) + extra
  return plies < 0 and 0 or math.min(plies, depth - 2)
end

-- Searches a position's moves in three batches: the one that was best last time, sound captures,
-- and the rest. Dull moves are skipped once `patience` moves have been tried.
local function tryMoves(s, ply, depth, alpha, beta, favourite, patience, extraReduction)
  local pos, list, checked = s.pos, s.lists[ply], s.checks[ply]
  local cells, side = pos.cells, pos.side
  local ours, theirs = SENSITIVE[pos.generals[side]], SENSITIVE[pos.generals[-side]]
  local best, bestMove, tried = ply - MATE, favourite, 0 -- having no legal move loses
  list[1] = favourite
  for batch = favourite == 0 and 2 or 1, 3 do
    local count = batch == 1 and 1 or batch == 2 and order.captures(pos, list) or order.rest(s, ply)
    if batch == 3 then visit(s, 1) end
    for i = 1, count do
      local bored = batch == 3 and tried >= patience and best > -DECIDED
      local move = bored and list[i] & 0xffff or takeBest(list, i, count)
      local from, to = move >> 8, move & 255
      local mayCheck = theirs[from] or theirs[to]
      local skip = bored and not mayCheck
        or batch > 1 and move == favourite
        or batch == 2 and isRash(pos, move)
      if not skip then
        local captured, value = make(pos, move), nil
        local checks = mayCheck and inCheck(pos, -side)
        local risky = checked or ours[from] or ours[to]
        if (checks or not bored) and not (risky and inCheck(pos, side)) then
          local reduction = 0
          if batch == 3 and not (checks or checked) then
            local isKiller = move == s.killers[ply] or move == s.olderKillers[ply]
            reduction = reductionOf(depth, tried, extraReduction - (isKiller and 1 or 0))
          end
          s.quiet[ply + 1] = captured == 0 and s.quiet[ply] + 1 or 0
          value = valueOfMove(s, ply, depth, alpha, beta, checks, tried == 0, reduction)
          tried = tried + 1
        end
        unmake(pos, move, captured)
        if s.nodes > s.limit then return 0, 0 end
        if value and value > best then
          best = value
          if value >= beta then
            if cells[to] == 0 then order.reward(s, ply, depth, move, batch == 3 and i - 1 or 0) end
            return value, move
          elseif value > alpha then
            alpha, bestMove = value, move
          end
        end
      end
    end
  end
  return best, bestMove
end

-- With only soldiers and guards, having to move can be what loses, so no short cut is safe.
local function hasMajorPiece(pos)
  local cells, side, squares = pos.cells, pos.side, pos.squares[pos.side]
  for slot = 1, #squares do
    local kind = squares[slot] and cells[squares[slot]] * side or 0
    if kind >= board.HORSE and kind <= board.CANNON then return true end
  end
  return false
end

-- The value after giving the opponent a free move. If that is still too good, a real move is too.
local function valueOfPassing(s, ply, left, beta)
  pass(s.pos)
  s.quiet[ply + 1] = 0
  local value = -explore(s, ply + 1, left, -beta, 1 - beta, false, true)
  pass(s.pos)
  return value > DECIDED and beta or value
end

function explore(s, ply, depth, alpha, beta, checked, afterPass)
  local pos = s.pos
  local key, quiet = pos.key, s.quiet[ply]
  s.path[ply], s.checks[ply] = key, checked
  if quiet >= 4 then
    local value = quiet >= rules.QUIET_PLY_LIMIT and search.draw(s) or valueOfLoop(s, ply)
    if value then return value end
  end
  if alpha >= MATE - ply - 1 then return alpha end -- a quicker mate is known
  if checked and ply < 2 * s.depth then depth = depth + 1 end
  if depth <= 0 and afterPass and ply < MAX_PLY then
    return settleWithChecks(s, ply, alpha, beta)
  end
  if depth <= 0 or ply >= MAX_PLY then return settle(s, ply, alpha, beta, checked) end
  visit(s, 1)

  local narrow, place, favourite = beta - alpha == 1, (key >> s.shift) + 1, 0
  if s.keys[place] == key then
    local note = s.notes[place]
    local value = (note >> 26) - MATE
    value = value - (value > MATING and ply or value < -MATING and -ply or 0)
    local settles = note >> 16 & (value >= beta and AT_LEAST or AT_MOST) ~= 0
    if narrow and settles and note >> 18 & 255 >= depth then return value end
    favourite = note & 0xffff
  end

  local standing, pressure = -MATE, 0
  if not checked then
    standing, pressure = appraise(pos, s.balances)
  end
  local improving = standing > s.standing[ply - 2]
  local choosy = not checked and hasMajorPiece(pos)
  s.standing[ply] = standing
  if choosy and narrow and standing >= beta and beta > -DECIDED then
    local safe, margin = pressure < BESIEGED, 90 * depth - (improving and 40 or 0)
    if depth <= (safe and SHALLOW or 1) and standing - margin >= beta then return standing end
    if depth >= 2 and not afterPass then
      local haste = safe and depth // 4 + (standing - beta > 200 and 1 or 0) or 0
      local value = valueOfPassing(s, ply, depth - 3 - haste, beta)
      if value >= beta then return value end
    end
  end
  if favourite == 0 and depth >= 4 then depth = depth - 1 end -- new ground gets a first look

  local patience = math.maxinteger
  if choosy and depth <= SHALLOW then
    local hopeless = standing + 60 + 80 * depth <= alpha
    patience = hopeless and 0 or (3 + depth * depth) * (improving and 2 or 1)
  end
  local extra = (improving and 0 or 1) - (narrow and 0 or 1)
  local value, move = tryMoves(s, ply, depth, alpha, beta, favourite, patience, extra)
  local says = value >= beta and AT_LEAST or value > alpha and EXACTLY or AT_MOST
  remember(s, ply, depth, value, says, move)
  return value
end

-- What a legal move is worth to its maker, looking `s.depth` plies ahead. A value of `alpha` or less
-- only says that it is no better than that.
---@param s Search
---@param move integer
---@param alpha integer
---@param tried integer how many moves have come before it
---@return integer
function search.value(s, move, alpha, tried)
  local pos = s.pos
  local captured = make(pos, move)
  local checks = inCheck(pos, pos.side)
  local dull = captured == 0 and not checks and not s.checks[0]
  s.quiet[1] = captured == 0 and s.quiet[0] + 1 or 0
  local reduction = dull and reductionOf(s.depth, tried, -1) or 0
  local value = valueOfMove(s, 0, s.depth, alpha, MATE, checks, tried == 0, reduction)
  unmake(pos, move, captured)
  return value
end

return search
