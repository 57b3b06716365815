-- One game, a frame at a time: the bag, hold, gravity, lock delay, clears and the end.
-- It reads an Intent, and lists what happened in `events` for the sound and the effects.

local Random = require "cairn.random"
local dig = require "rules.dig"
local modes = require "rules.modes"
local pieces = require "rules.pieces"
local scoring = require "rules.scoring"
local stone = require "rules.stone"
local wells = require "rules.well"

---@class Intent what the player asks for in one frame
---@field shift? integer columns to the right
---@field turn? integer 1 for clockwise, -1, or HALF_TURN
---@field amends? boolean this half turn takes the place of the quarter turn just before it
---@field soft? number how many times as fast to fall
---@field hard? boolean
---@field hold? boolean

---@class GameEvent
---@field name string
---@field piece? Piece
---@field depth? integer of a hard drop
---@field rows? integer of stone
---@field clear? Clear
---@field award? Award

---@class Game
---@field mode Mode
---@field well Grid
---@field phase "ready"|"falling"|"clearing"|"won"|"lost"
---@field age integer frames in this phase
---@field frames integer on the clock
---@field random Random
---@field queue integer[] the kinds to come
---@field piece? Piece
---@field unturned? Piece as it was before its last quarter turn
---@field held? integer
---@field canHold boolean
---@field early Intent a turn or hold that was asked for while there was no piece
---@field fallen number how much of the way to the next row
---@field dropsFrom integer the frame from which a hard drop is obeyed
---@field lock { frames: integer, resets: integer, lowest: integer }
---@field fullRows integer[] those being cleared
---@field heap Heap
---@field dig? Dig
---@field streak Streak
---@field firstLevel integer
---@field level integer
---@field lines integer
---@field score integer
---@field tally { pieces: integer, quads: integer, spins: integer, combo: integer }
---@field events GameEvent[]

local games = {}

games.PREVIEWS = 5
games.READY_FRAMES = 60
games.CLEAR_FRAMES = 16
games.LOCK_RESETS = 15

local DANGER_HEIGHT = 16
local DROP_GUARD = 6 -- frames after a piece locks itself in which a hard drop was meant for it
local WHOLE_ROW = 1 - 1e-9 -- sixty sixtieths, as floats add up

local function report(game, name, event)
  event = event or {}
  event.name = name
  game.events[#game.events + 1] = event
end

local function enter(game, phase)
  game.phase, game.age = phase, 0
end

---@param game Game
---@param phase "won"|"lost"
function games.finish(game, phase)
  game.piece = nil
  enter(game, phase)
  report(game, phase)
end

local function fillQueue(game)
  if game.mode.deal or #game.queue > games.PREVIEWS then return end
  local bag = {}
  for kind = 1, #pieces.NAMES do
    bag[kind] = kind
  end
  table.move(game.random:shuffle(bag), 1, #bag, #game.queue + 1, game.queue)
end

local function takeNext(game)
  fillQueue(game)
  report(game, "deal")
  return table.remove(game.queue, 1)
end

local function spawn(game, kind)
  local piece = wells.newPiece(kind)
  if not wells.canMove(game.well, piece, 0, 0) then return games.finish(game, "lost") end
  wells.move(game.well, piece, 0, 1)
  game.piece, game.unturned, game.fallen = piece, nil, 0
  game.lock = { frames = 0, resets = 0, lowest = piece.y + piece.shape.bottom }
  enter(game, "falling")
end

-- Only a lesson runs out of pieces. Its last is the one in the hold.
local function nextPiece(game)
  local kind = takeNext(game)
  if not kind then
    kind, game.held = game.held, nil
  end
  if not kind then return games.finish(game, "lost") end
  game.canHold = (game.held or game.queue[1]) ~= nil
  spawn(game, kind)
end

local function hold(game)
  local kind = game.held or takeNext(game)
  game.held, game.canHold = game.piece.kind, false
  report(game, "hold")
  spawn(game, kind)
end

local function count(game, clear, award)
  local tally = game.tally
  game.score, game.lines = game.score + award.points, game.lines + clear.lines
  tally.pieces, tally.combo = tally.pieces + 1, math.max(tally.combo, award.combo)
  if clear.lines == 4 then tally.quads = tally.quads + 1 end
  if clear.spin then tally.spins = tally.spins + 1 end
end

-- An attack first cancels the stone that waits, and the rest is sent.
local function attack(game, piece, rows)
  local left = stone.cancel(game.heap, rows)
  if left < rows then report(game, "block", { rows = rows - left }) end
  if left > 0 then report(game, "send", { rows = left, piece = piece }) end
end

local function lockPiece(game)
  local well, piece = game.well, game.piece
  local spin = wells.spin(well, piece)
  well:stamp(piece.shape.grid, piece.x, piece.y)
  game.piece, game.fullRows = nil, well:fullRows()
  local lines = #game.fullRows
  local clear = { lines = lines, spin = spin, isPerfect = well:count() == lines * wells.WIDTH }
  local award = scoring.award(game.streak, clear, game.level)
  count(game, clear, award)
  report(game, "lock", { piece = piece })
  if award.points > 0 then
    report(game, "score", { piece = piece, clear = clear, award = award })
  end
  if game.mode.attacks then attack(game, piece, award.attack) end
  if game.dig then dig.count(game.dig, well, game.fullRows) end
  if lines > 0 then return enter(game, "clearing") end
  if piece.y + piece.shape.bottom <= wells.HIDDEN then return games.finish(game, "lost") end
  local rows = stone.raise(game.heap, well, stone.MOST_AT_ONCE)
  if rows > 0 then report(game, "rise", { rows = rows }) end
  nextPiece(game)
end

local function reachedGoal(game)
  if game.dig then return game.dig.left == 0 end
  return game.mode.lines and game.lines >= game.mode.lines
end

local function removeFullRows(game)
  wells.removeRows(game.well, game.fullRows)
  game.fullRows = {}
  report(game, "settle")
end

local function updateLevel(game)
  local mode = game.mode
  local gained = mode.levelEvery and game.frames // mode.levelEvery
    or game.lines // modes.LINES_A_LEVEL
  local level = math.min(game.firstLevel + gained, mode.topLevel or modes.TOP_LEVEL)
  if level > game.level then report(game, "level") end
  game.level = level
end

local function endClear(game)
  removeFullRows(game)
  if reachedGoal(game) then return games.finish(game, "won") end
  updateLevel(game)
  nextPiece(game)
end

local function noteLowestRow(game)
  local lock, row = game.lock, game.piece.y + game.piece.shape.bottom
  if row > lock.lowest then
    lock.frames, lock.resets, lock.lowest = 0, 0, row
  end
end

-- Two buttons are seldom pressed in the same frame, so the first has turned the piece already. That
-- turn is taken back if nothing has moved the piece since, and otherwise finished.
local function turn(game, intent)
  local well, piece, unturned = game.well, game.piece, game.unturned
  game.unturned = intent.turn ~= pieces.HALF_TURN and wells.copyPiece(piece) or nil
  if intent.amends and unturned and unturned.facing ~= piece.facing then
    local way = (piece.facing - unturned.facing) % pieces.FACINGS == 1 and 1 or -1
    if not piece.kick then return wells.turn(well, piece, way) end
    wells.copyPiece(unturned, piece)
  end
  return wells.turn(well, piece, intent.turn)
end

local function steer(game, intent)
  local well, piece, lock = game.well, game.piece, game.lock
  local shift, shifted = intent.shift or 0, false
  for _ = 1, math.abs(shift) do
    shifted = wells.move(well, piece, math.sign(shift), 0) or shifted
  end
  if shifted then report(game, "shift") end
  local turned = intent.turn and turn(game, intent)
  if turned then report(game, wells.spin(well, piece) and "twist" or "turn", { piece = piece }) end
  -- Moves in the air, before the delay has begun, are free.
  local hasBegun = lock.frames > 0 or lock.resets > 0
  if (shifted or turned) and hasBegun and lock.resets < games.LOCK_RESETS then
    lock.frames, lock.resets = 0, lock.resets + 1
  end
end

local function fall(game, soft)
  local isPatient = game.mode.deal ~= nil
  local speed = soft or isPatient and 0 or 1
  game.fallen = game.fallen + speed / modes.framesPerRow(game.level)
  while game.fallen >= WHOLE_ROW and wells.move(game.well, game.piece, 0, 1) do
    game.fallen = game.fallen - 1
    if soft then game.score = game.score + scoring.SOFT_DROP end
  end
  noteLowestRow(game)
  if wells.canMove(game.well, game.piece, 0, 1) then return end

  local lock = game.lock
  if lock.frames == 0 and lock.resets == 0 then report(game, "land") end
  game.fallen, lock.frames = 0, lock.frames + 1
  if isPatient or lock.frames <= modes.lockDelay(game.level) then return end
  game.dropsFrom = game.frames + DROP_GUARD
  lockPiece(game)
end

local function hardDrop(game)
  local depth = wells.depth(game.well, game.piece)
  if depth > 0 then wells.move(game.well, game.piece, 0, depth) end
  game.score = game.score + depth * scoring.HARD_DROP
  report(game, "drop", { piece = game.piece, depth = depth })
  lockPiece(game)
end

local function play(game, intent)
  if intent.hold and game.canHold then hold(game) end
  if not game.piece then return end
  steer(game, intent)
  if intent.hard and game.frames >= game.dropsFrom then
    hardDrop(game)
  else
    fall(game, intent.soft)
  end
end

-- A turn or hold that comes a little early is kept for the piece that it was meant for.
local function wait(game, intent, frames, proceed)
  local early = game.early
  early.turn, early.hold = intent.turn or early.turn, intent.hold or early.hold
  if game.age < frames then return end
  game.early = {}
  proceed(game)
  if game.piece then play(game, early) end
end

local function begin(game)
  report(game, "go")
  nextPiece(game)
end

---@param mode Mode
---@param level? integer
---@param seed? integer equal seeds deal equal pieces
---@return Game
function games.new(mode, level, seed)
  level = mode.choosesLevel and level or 1
  local random = Random.new(seed)
  local game = {
    mode = mode,
    well = wells.new(),
    phase = "ready",
    age = mode.deal and games.READY_FRAMES or 0, -- a lesson has no clock to get ready for
    frames = 0,
    random = random,
    queue = {},
    canHold = true,
    early = {},
    fallen = 0,
    dropsFrom = 0,
    lock = { frames = 0, resets = 0, lowest = 0 },
    fullRows = {},
    heap = stone.newHeap(random:int(1, 1 << 40)),
    streak = scoring.newStreak(),
    firstLevel = level,
    level = level,
    lines = 0,
    score = 0,
    tally = { pieces = 0, quads = 0, spins = 0, combo = 0 },
    events = {},
  }
  if mode.shaft then game.dig = dig.openShaft(mode.shaft, game.heap, game.well) end
  if mode.picture then game.dig = dig.openPicture(mode.picture, game.well) end
  for name in (mode.deal or ""):gmatch("%u") do
    table.insert(game.queue, pieces.KIND[name])
  end
  fillQueue(game)
  return game
end

---@param game Game
---@return boolean
function games.isOver(game)
  return game.phase == "won" or game.phase == "lost"
end

---Whether the stack is near the top.
---@param game Game
---@return boolean
function games.inDanger(game)
  return game.phase ~= "won" and wells.reaches(game.well, DANGER_HEIGHT)
end

---@param game Game
---@param intent Intent
function games.step(game, intent)
  if #game.events > 0 then game.events = {} end
  game.age = game.age + 1
  if games.isOver(game) then return end
  if game.phase == "ready" then return wait(game, intent, games.READY_FRAMES, begin) end

  if not reachedGoal(game) then game.frames = game.frames + 1 end
  stone.tick(game.heap)
  if game.mode.shaft then dig.feed(game.dig, game.mode.shaft, game.heap, game.frames) end
  if game.mode.levelEvery then updateLevel(game) end
  if game.phase == "clearing" then
    wait(game, intent, games.CLEAR_FRAMES, endClear)
  else
    play(game, intent)
  end
  if game.frames == game.mode.frames and not games.isOver(game) then
    if game.phase == "clearing" then removeFullRows(game) end
    games.finish(game, "won")
  end
end

return games
