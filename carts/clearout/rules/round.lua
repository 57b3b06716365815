-- One board, from its making to its end. Between moves the phase is "ready". A move goes through
-- "swapping", then "falling" and "popping" for as long as anything falls or matches.
-- The round draws nothing and plays nothing: it lists what happened in `events`.

local hints = require "rules.hint"
local lookouts = require "rules.lookout"
local makers = require "rules.maker"
local moves = require "rules.moves"
local score = require "rules.score"
local solvers = require "rules.solver"

local MAX_SWAPS = 999 -- then the round is stuck, which bounds the history

---@alias Phase "making"|"opening"|"ready"|"swapping"|"refusing"|"popping"|"falling"|"cleared"|"stuck"

---@class RoundEvent
---@field name string
---@field pieces? {x: integer, y: integer, kind: integer}[] that popped, or that an undo put back
---@field points? integer

-- A move, and how things stood before it.
---@class Turn
---@field move Move
---@field board Grid
---@field matches integer
---@field combos integer
---@field isLost boolean

-- How far a saved game had got.
---@class Resume
---@field moves Move[]
---@field frames integer

---@class Round
---@field number? integer of a board that the maker builds
---@field level? integer of a board in the campaign
---@field isGuided? boolean the book's move is always shown
---@field resume? Resume until the board opens
---@field pieces integer at the start
---@field stock integer[] the kinds that it started with
---@field size Size
---@field isStrict boolean a move must make a match
---@field board Grid
---@field maker? Maker
---@field book Book
---@field planted Book the part of it that the board was made with
---@field par integer the swaps in the planted solution
---@field phase Phase
---@field age integer frames in this phase
---@field duration integer of this phase
---@field move? Move being refused, or being made: then the board has it swapped
---@field matched {x: integer, y: integer}[] while popping
---@field falls {x: integer, from: integer, to: integer}[] while falling; the board has them landed
---@field link integer matches so far in this move
---@field history Turn[]
---@field matches integer points for them
---@field combos integer points for them
---@field frames integer on the clock
---@field stranded? integer a kind that is down to one or two
---@field isLost boolean the board is known to be past clearing
---@field lookout? Lookout on the position that the last move leads to
---@field hint? Hint
---@field hintsTaken integer on this board, in earlier tries too
---@field events RoundEvent[] the caller empties it

local rounds = { OPEN = 50, SWAP = 8, REFUSE = 14, POP = 16, LAND = 4, FALL = 6 } -- frames

local function blank(size, isStrict, resume)
  return {
    size = size,
    isStrict = isStrict,
    resume = resume,
    board = grid.new(size.width, size.height),
    pieces = size.width * size.height,
    stock = {},
    book = {},
    planted = {},
    par = 0,
    phase = "making",
    age = 0,
    duration = 0,
    matched = {},
    falls = {},
    link = 0,
    history = {},
    matches = 0,
    combos = 0,
    isLost = false,
    frames = 0,
    hintsTaken = 0,
    events = {},
  }
end

---How many frames a piece takes to fall.
---@param rows integer
---@return number
function rounds.fallTime(rows)
  return rounds.FALL * math.sqrt(rows)
end

local function tell(round, name, pieces, points)
  round.events[#round.events + 1] = { name = name, pieces = pieces, points = points }
end

local function begin(round, phase, duration)
  round.phase, round.age, round.duration = phase, 0, duration or 0
end

local function remember(round, move)
  round.history[#round.history + 1] = {
    move = move,
    board = round.board:copy(),
    matches = round.matches,
    combos = round.combos,
    isLost = round.isLost,
  }
end

-- Takes the matched pieces off the board, and scores them.
local function sell(round)
  local pieces, points, bonus = {}, score.match(#round.matched), score.combo(round.link)
  for i, cell in ipairs(round.matched) do
    pieces[i] = { x = cell.x, y = cell.y, kind = round.board:get(cell.x, cell.y) }
    round.board:set(cell.x, cell.y, 0)
  end
  round.matches, round.combos = round.matches + points, round.combos + bonus
  return pieces, points + bonus
end

-- Plays a saved game's moves again at once, as far as they are legal.
local function catchUp(round, resume)
  local board = round.board
  for _, move in ipairs(resume.moves) do
    if #round.history == MAX_SWAPS or not moves.isLegal(board, move, round.isStrict) then break end
    remember(round, move)
    moves.swap(board, move)
    round.link = 0
    board:fall()
    while board:countMatches() > 0 do
      round.matched, round.link = board:matches(), round.link + 1
      sell(round)
      board:fall()
    end
  end
  round.frames, round.resume = resume.frames, nil
end

-- There is nothing to find out about what follows a lost position.
local function lookAt(round, board)
  round.lookout = not round.isLost and lookouts.new(board, round.book, round.isStrict) or nil
end

local function open(round, board, solution)
  round.board, round.maker, round.pieces = board, nil, board:count()
  round.book, round.par = solvers.newBook(board, solution), #solution
  round.planted = solvers.newBook(board, solution)
  for kind = 1, moves.KINDS do
    if board:count(kind) > 0 then round.stock[#round.stock + 1] = kind end
  end
  if round.resume then catchUp(round, round.resume) end
  lookAt(round, board)
  begin(round, "opening", rounds.OPEN)
  tell(round, "open")
end

---A round on the board of a number, which takes some frames to make.
---@param number integer
---@param isStrict boolean
---@param resume? Resume
---@return Round
function rounds.new(number, isStrict, resume)
  local maker = makers.new(number)
  local round = blank(maker.size, isStrict, resume)
  round.number, round.maker = number, maker
  return round
end

---A round on a board that is ready made.
---@param board Grid
---@param solution Move[]
---@param isStrict boolean
---@param resume? Resume
---@return Round
function rounds.given(board, solution, isStrict, resume)
  local width, height = board:size()
  local round = blank({ width = width, height = height }, isStrict, resume)
  open(round, board, solution)
  return round
end

local function rest(round)
  local board = round.board
  round.stranded = moves.stranded(board)
  if board:count() == 0 then
    begin(round, "cleared")
    tell(round, "cleared")
  elseif #round.history >= MAX_SWAPS or moves.isStuck(board, round.isStrict) then
    begin(round, "stuck")
    tell(round, "stuck")
  else
    begin(round, "ready")
  end
end

local function match(round)
  round.matched = round.board:matches()
  if #round.matched == 0 then return rest(round) end
  round.link = round.link + 1
  begin(round, "popping", rounds.POP)
  tell(round, "match")
end

local function fall(round)
  round.falls = round.board:fall()
  local longest = 0
  for _, drop in ipairs(round.falls) do
    longest = math.max(longest, drop.to - drop.from)
  end
  if longest == 0 then return match(round) end
  begin(round, "falling", math.ceil(rounds.fallTime(longest)) + rounds.LAND)
end

local function pop(round)
  tell(round, "pop", sell(round))
  fall(round)
end

local AT_END = { opening = rest, swapping = fall, refusing = rest, popping = pop, falling = match }

---Starts a move if the round is ready for one. One that is against the rules wobbles back.
---@param round Round
---@param move Move
---@return boolean isMade
function rounds.play(round, move)
  if round.phase ~= "ready" then return false end
  round.move = move
  if not moves.isLegal(round.board, move, round.isStrict) then
    begin(round, "refusing", rounds.REFUSE)
    tell(round, "refuse")
    return false
  end
  remember(round, move)
  local outcome = round.board:copy()
  moves.play(outcome, move)
  lookAt(round, outcome)
  moves.swap(round.board, move)
  round.link, round.hint = 0, nil
  begin(round, "swapping", rounds.SWAP)
  tell(round, "swap")
  return true
end

---Takes back the last move, even one that is still playing out. The clock is not put back.
---@param round Round
---@return boolean isUndone
function rounds.undo(round)
  if round.phase == "cleared" or #round.history == 0 then return false end
  local before, pieces = table.remove(round.history), {}
  for _, cell in ipairs(before.board:find()) do
    cell.kind = before.board:get(cell.x, cell.y)
    if cell.kind ~= round.board:get(cell.x, cell.y) then pieces[#pieces + 1] = cell end
  end
  round.board, round.matches, round.combos = before.board, before.matches, before.combos
  round.stranded = moves.stranded(round.board)
  round.isLost = before.isLost or round.stranded ~= nil
  lookAt(round, round.board)
  round.hint = round.hint and hints.afterUndo(round.hint)
  begin(round, "ready")
  tell(round, "undo", pieces)
  return true
end

---Starts on a hint, unless there is one already or a move is on show.
---@param round Round
function rounds.askHint(round)
  if round.phase ~= "ready" or round.hint or rounds.shownMove(round) then return end
  round.hint = hints.new()
end

-- A hint is paid for when it comes.
local function think(round, hint)
  hints.step(hint, round)
  if not hint.isReady or hint.isPaid then return end
  round.hintsTaken = round.hintsTaken + 1
  tell(round, "hint", nil, -score.HINT)
end

-- The player is told once the pieces have landed.
local function keepWatch(round, lookout)
  lookouts.step(lookout)
  if not lookout.isLost or round.phase ~= "ready" then return end
  round.isLost, round.lookout = true, nil
  tell(round, "lost")
end

---The move to point out on the board, if there is one.
---@param round Round
---@return Move?
function rounds.shownMove(round)
  if round.hint then return round.hint.move end
  return round.isGuided and round.book[round.board:key()] or nil
end

---The highest row that holds a piece; the lowest row if there is none.
---@param round Round
---@return integer
function rounds.topRow(round)
  local top = round.size.height
  for x = 1, round.size.width do
    top = math.min(top, round.board:top(x))
  end
  return top
end

---@param round Round
---@return boolean
function rounds.isOver(round)
  return round.phase == "cleared" or round.phase == "stuck"
end

---Runs one frame.
---@param round Round
function rounds.step(round)
  round.age = round.age + 1
  local maker, hint = round.maker, round.hint
  if maker then
    if makers.step(maker) then open(round, maker.board, maker.solution) end
    return
  end
  if hint and not hint.isReady then
    think(round, hint)
  elseif round.phase ~= "opening" and not rounds.isOver(round) then
    round.frames = round.frames + 1
  end
  local finish = AT_END[round.phase]
  if finish and round.age >= round.duration then finish(round) end
  if round.lookout then keepWatch(round, round.lookout) end
  if round.phase == "falling" and round.duration - round.age == rounds.LAND then
    tell(round, "land")
  end
end

return rounds
