-- A game of xiangqi: its moves so far, the legal ones now, and how it ended.
local board = require "rules.board"
local moves = require "rules.moves"
local notation = require "rules.notation"
local position = require "rules.position"
local repetition = require "rules.repetition"

local QUIET_PLY_LIMIT = 120
local OCCURRENCE_LIMIT = 3

---@class Result
---@field winner? integer a side, or nil for a draw
---@field reason string

---@class Ply
---@field move integer
---@field captured integer the piece taken, or 0
---@field text string the move in notation
---@field key integer the position's key before the move
---@field check boolean whether its maker was in check
---@field quiet integer the game's `quiet` before the move

---@class Game
---@field fen string where it began
---@field pos Position
---@field plies Ply[]
---@field quiet integer plies since the last capture
---@field legal integer[] empty once the game is over
---@field check boolean whether the side to move is in check
---@field looming? Result how it will end if the loop that has just closed is played again
---@field result? Result

local rules = { QUIET_PLY_LIMIT = QUIET_PLY_LIMIT }

-- If the present position has stood before: the verdict on the moves made since the first time,
-- and whether this is the occurrence that ends the game.
local function judgeLoop(game)
  local plies, occurrences, first = game.plies, 1, nil
  for i = #plies, math.max(1, #plies - game.quiet + 1), -1 do
    if plies[i].key == game.pos.key then
      occurrences, first = occurrences + 1, i
    end
  end
  if not first then return nil, false end
  local loop = {}
  for i = first, #plies do
    loop[#loop + 1] = plies[i].move
  end
  return repetition.judge(game.pos, loop), occurrences >= OCCURRENCE_LIMIT
end

local function canAnyoneAttack(pos)
  for kind = board.HORSE, board.SOLDIER do
    if position.count(pos, kind) + position.count(pos, -kind) > 0 then return true end
  end
  return false
end

local function survey(game)
  local pos = game.pos
  local verdict, final = judgeLoop(game)
  game.legal, game.check = moves.legal(pos), moves.inCheck(pos, pos.side)
  game.result, game.looming = nil, verdict
  if #game.legal == 0 then
    rules.finish(game, { winner = -pos.side, reason = game.check and "checkmate" or "stalemate" })
  elseif verdict and final then
    rules.finish(game, verdict)
  elseif not canAnyoneAttack(pos) then
    rules.finish(game, { reason = "lack of attackers" })
  elseif game.quiet >= QUIET_PLY_LIMIT then
    rules.finish(game, { reason = "60 moves, no capture" })
  end
end

local function push(game, move, text)
  local pos = game.pos
  local ply = { move = move, text = text, key = pos.key, quiet = game.quiet }
  ply.check = moves.inCheck(pos, pos.side)
  ply.captured = position.make(pos, move)
  game.quiet = ply.captured == 0 and game.quiet + 1 or 0
  game.plies[#game.plies + 1] = ply
end

local function pop(game)
  local ply = table.remove(game.plies)
  position.unmake(game.pos, ply.move, ply.captured)
  game.quiet = ply.quiet
end

---@param fen? string the start position unless given
---@return Game
function rules.new(fen)
  fen = fen or position.START
  local pos, quiet = position.fromFen(fen)
  local game = { fen = fen, pos = pos, quiet = quiet, plies = {} }
  survey(game)
  return game
end

-- A game with these moves made. Much quicker than playing them one by one.
---@param fen string
---@param played integer[] an illegal one is an error
---@return Game
function rules.replay(fen, played)
  local game = rules.new(fen)
  for _, move in ipairs(played) do
    assert(moves.isPossible(game.pos, move) and moves.isSafe(game.pos, move), "illegal move")
    push(game, move, notation.write(game.pos, move))
  end
  survey(game)
  return game
end

---@param game Game
---@param move integer
---@return boolean
function rules.isLegal(game, move)
  for _, legal in ipairs(game.legal) do
    if legal == move then return true end
  end
  return false
end

---@param game Game
---@param move integer one of `game.legal`
function rules.play(game, move)
  assert(rules.isLegal(game, move), "illegal move")
  push(game, move, notation.write(game.pos, move))
  survey(game)
end

-- Takes back the last ply. There must be one.
---@param game Game
function rules.undo(game)
  pop(game)
  survey(game)
end

-- Ends the game, also for causes beyond the board: time, resignation, agreement.
---@param game Game
---@param result Result
function rules.finish(game, result)
  game.result, game.legal, game.looming = result, {}, nil
end

-- If `move` brings back an earlier position: the result that keeping up the loop would have, and
-- whether this very move ends the game so.
---@param game Game
---@param move integer
---@return Result?
---@return boolean final
function rules.judgeRepeat(game, move)
  push(game, move, "")
  local verdict, final = judgeLoop(game)
  pop(game)
  return verdict, final
end

-- Whether some position has stood twice since the last capture. Until then no loop can end the game.
---@param game Game
---@return boolean
function rules.hasRepeated(game)
  local seen = { [game.pos.key] = true }
  for i = math.max(1, #game.plies - game.quiet + 1), #game.plies do
    local key = game.plies[i].key
    if seen[key] then return true end
    seen[key] = true
  end
  return false
end

-- The loss that a move brings on its maker by repetition: at once, or by the other side's reply.
---@param game Game
---@param move integer
---@return Result?
function rules.forfeit(game, move)
  if not rules.hasRepeated(game) then return nil end
  local other = -game.pos.side
  push(game, move, "")
  local verdict, final = judgeLoop(game)
  for _, reply in ipairs(final and {} or moves.legal(game.pos)) do
    verdict, final = rules.judgeRepeat(game, reply)
    if verdict and final and verdict.winner == other then break end
  end
  pop(game)
  return verdict and final and verdict.winner == other and verdict or nil
end

local function countSequences(pos, depth)
  local legal = moves.legal(pos)
  if depth == 1 then return #legal end
  local count = 0
  for _, move in ipairs(legal) do
    local captured = position.make(pos, move)
    count = count + countSequences(pos, depth - 1)
    position.unmake(pos, move, captured)
  end
  return count
end

-- Counts the sequences of `depth` legal moves from a position. Repetition plays no part.
---@param fen string
---@param depth integer
---@return integer
function rules.perft(fen, depth)
  local pos = position.fromFen(fen)
  assert(math.tointeger(depth) and depth >= 0, "perft needs a whole depth of 0 or more")
  return depth == 0 and 1 or countSequences(pos, depth)
end

return rules
