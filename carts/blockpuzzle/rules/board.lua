-- One player's well: where each block is, and what it is doing.
--
-- Three grids mirror the blocks, each showing what one question needs, so that the console can
-- answer it: what matches, what falls, and which garbage touches. Blocks move and change state
-- only through this module, which keeps the grids true.

local Random = require "cairn.random"

local WIDTH, ROWS = 6, 12
local HIDDEN = 12 -- rows above the well, where garbage starts and may be left sticking out
local TOP, FLOOR = HIDDEN + 1, HIDDEN + ROWS
local WALL = -1
local LOOSE = { resting = true, hovering = true, falling = true }

local Board = { WIDTH = WIDTH, ROWS = ROWS, HIDDEN = HIDDEN, TOP = TOP, FLOOR = FLOOR }

---@alias BlockState "resting"|"swapping"|"hovering"|"falling"|"clearing"|"garbage"|"breaking"

---@class Block
---@field x integer
---@field y integer
---@field color integer 0 for garbage, and for the gap that a swap holds open
---@field state BlockState
---@field timer integer frames left of a swap or a hover
---@field chain? Chain the chain flag: a match that holds this block is that chain's next link
---@field slab? Slab
---@field fossil? integer the colour that this cell of a puzzle's slab will break into
---@field clear? Clear
---@field popAt? integer the clear's age at which it pops, or comes out of its slab
---@field swappedFrom? integer a column
---@field caught? boolean swapped in the air
---@field airborneAt? integer the last frame in which nothing held it up
---@field landedAt? integer

---@class BoardEvent what happened in the last step, for sound and effects
---@field kind string
---@field block? Block
---@field size? integer
---@field length? integer

---@class Board
---@field level Level
---@field classic boolean a break converts only each slab's bottom row
---@field frame integer
---@field cells (Block|false)[][] by row, then column
---@field matchable Grid the colours of resting blocks
---@field loose Grid the colours of blocks that could fall, and walls for the others
---@field breakable Grid 1 for garbage that is not breaking yet
---@field scratch Grid
---@field states table<BlockState, integer> how many blocks are in each, to skip idle work
---@field tops integer[] each column's highest row that is not just falling past
---@field moving boolean something hovers or falls
---@field slabs Slab[] oldest first, so also lowest first
---@field clears Clear[]
---@field chains Chain[] those still running
---@field incoming Attack[]
---@field outgoing Attack[] new in the last step
---@field nextRow integer[] colours
---@field rise number how far the next row is in, out of rowTime
---@field rowTime number
---@field rows integer risen so far
---@field raising boolean
---@field anchored? boolean the stack does not rise
---@field speed integer
---@field stop integer
---@field countdown integer
---@field lost boolean
---@field score integer
---@field bestChain integer
---@field bestCombo integer
---@field cursor { x: integer, y: integer } its left cell
---@field presses { x: integer, y: integer }[] swaps that wait for an earlier one to end
---@field swapsLeft? integer in a puzzle
---@field drag? Drag
---@field events BoardEvent[]
---@field rowDice Random apart from the other, so that both players are dealt the same rows
---@field slabDice Random

local function emptyRow()
  return { false, false, false, false, false, false }
end

---An empty well.
---@param level Level
---@param seed integer
---@param classic? boolean
---@return Board
function Board.new(level, seed, classic)
  -- stylua: ignore
  local board = {
    level = level, classic = classic or false, frame = 0,
    cells = {}, tops = {}, moving = false,
    states = { resting = 0, swapping = 0, hovering = 0, falling = 0, clearing = 0, garbage = 0, breaking = 0 },
    matchable = grid.new(WIDTH, FLOOR), loose = grid.new(WIDTH, FLOOR),
    breakable = grid.new(WIDTH, FLOOR), scratch = grid.new(WIDTH, FLOOR),
    slabs = {}, clears = {}, chains = {}, incoming = {}, outgoing = {}, events = {},
    nextRow = {}, rise = 0, rowTime = level.row, rows = 0, raising = false, speed = 1,
    stop = 0, countdown = level.countdown, lost = false,
    score = 0, bestChain = 0, bestCombo = 0,
    cursor = { x = WIDTH // 2, y = FLOOR - 3 }, presses = {},
    rowDice = Random.new(seed), slabDice = Random.new(~seed),
  }
  for y = 1, FLOOR do
    board.cells[y] = emptyRow()
  end
  for x = 1, WIDTH do
    board.tops[x] = FLOOR + 1
  end
  return board
end

local function copy(value, copies)
  if type(value) == "userdata" then return value:copy() end
  if type(value) ~= "table" then return value end
  if copies[value] then return copies[value] end
  local result = setmetatable({}, getmetatable(value))
  copies[value] = result
  for key, field in pairs(value) do
    result[key] = copy(field, copies)
  end
  return result
end

---A board that plays on just as this one would, and shares nothing with it but its level.
---@param board Board
---@return Board
function Board.copy(board)
  return copy(board, { [board.level] = board.level })
end

---@param board Board
---@param x integer
---@param y integer
---@return Block? block nil for an empty cell, or outside
function Board.at(board, x, y)
  local row = board.cells[y]
  return row and row[x] or nil
end

local function write(board, x, y, block)
  local state = block and block.state
  board.cells[y][x] = block
  board.matchable:set(x, y, state == "resting" and block.color or 0)
  board.loose:set(x, y, LOOSE[state] and block.color or block and WALL or 0)
  board.breakable:set(x, y, state == "garbage" and 1 or 0)
end

local function tally(board, block, change)
  board.states[block.state] = board.states[block.state] + change
end

---Makes a block in an empty cell.
---@param board Board
---@param x integer
---@param y integer
---@param color integer
---@param state? BlockState
---@return Block
function Board.add(board, x, y, color, state)
  local block = { x = x, y = y, color = color, state = state or "resting", timer = 0 }
  tally(board, block, 1)
  write(board, x, y, block)
  return block
end

---@param board Board
---@param block Block
function Board.remove(board, block)
  tally(board, block, -1)
  write(board, block.x, block.y, false)
end

---@param board Board
---@param block Block
---@param state BlockState
---@param timer? integer
function Board.become(board, block, state, timer)
  tally(board, block, -1)
  block.state, block.timer = state, timer or 0
  tally(board, block, 1)
  write(board, block.x, block.y, block)
end

---Moves a block to a cell, and whatever was there to the block's.
---@param board Board
---@param block Block
---@param x integer
---@param y integer
function Board.exchange(board, block, x, y)
  local other = board.cells[y][x]
  if other then
    other.x, other.y = block.x, block.y
  end
  write(board, block.x, block.y, other)
  block.x, block.y = x, y
  write(board, x, y, block)
end

---Calls `visit(board, block)` for every block, in reading order.
---@param board Board
---@param visit fun(board: Board, block: Block)
function Board.each(board, visit)
  for y = 1, FLOOR do
    local row = board.cells[y]
    for x = 1, WIDTH do
      if row[x] then visit(board, row[x]) end
    end
  end
end

local function moveUp(_, block)
  block.y = block.y - 1
end

---Moves everything up a row, leaving the lowest empty.
---@param board Board
function Board.lift(board)
  Board.each(board, moveUp)
  table.remove(board.cells, 1)
  board.cells[FLOOR] = emptyRow()
  board.matchable:shift(0, -1)
  board.loose:shift(0, -1)
  board.breakable:shift(0, -1)
end

---Whether the block is free to fall.
---@param block Block?
---@return boolean
function Board.isLoose(block)
  return block ~= nil and LOOSE[block.state] == true
end

---Whether anything clears or falls.
---@param board Board
---@return boolean
function Board.isBusy(board)
  return board.moving or #board.clears > 0
end

---Whether nothing at all is under way: no swap, fall, clear or chain.
---@param board Board
---@return boolean
function Board.isStill(board)
  return not Board.isBusy(board) and board.states.swapping == 0 and #board.chains == 0
end

---The rows left above the highest column: 0 or less once it is at the top.
---@param board Board
---@return integer
function Board.headroom(board)
  return math.min(table.unpack(board.tops)) - TOP
end

---@param board Board
---@param event BoardEvent
function Board.report(board, event)
  board.events[#board.events + 1] = event
end

return Board
