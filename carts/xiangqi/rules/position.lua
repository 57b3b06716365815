-- Where the pieces stand and whose turn it is. Knows how to make a move and take it back, but not
-- which moves are legal.
local board = require "rules.board"

local RED, BLACK, GENERAL = board.RED, board.BLACK, board.GENERAL
local FEN_LETTERS = "KABNRCP" -- in the order of the kinds
local FEN_SIDES = { w = RED, r = RED, b = BLACK }

---@class Position
---@field cells (integer|false)[] the piece on each square
---@field side integer who moves next
---@field generals table<integer, integer> each side's general's square
---@field squares table<integer, (integer|false)[]> by side: where each piece is, false once taken
---@field slots integer[] by square: its piece's place in `squares`, which never changes
---@field taken integer[] the slots of the captured pieces, oldest first
---@field material integer how many there are of each piece; see `position.count`
---@field key integer a hash of the pieces and the turn

local position = {}

position.START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"

-- A key is the XOR of (piece key * square key) over the pieces, so a move updates it cheaply.
local function scramble(n)
  for _ = 1, 3 do
    n = (n ~ n >> 31) * 0x2545F4914F6CDD1D + 1
  end
  return n | 1
end

local TURN_KEY = scramble(0)
local SQUARE_KEYS, PIECE_KEYS = {}, { [0] = 0 }
for square = 1, board.SIZE do
  SQUARE_KEYS[square] = scramble(square)
end
for kind = 1, #FEN_LETTERS do
  PIECE_KEYS[kind], PIECE_KEYS[-kind] = scramble(board.SIZE + kind), scramble(-kind)
end

-- `material` has four bits for each piece, from Black's soldier up to Red's.
local COUNT_BITS = 4
local UNITS = {}
for piece = -board.SOLDIER, board.SOLDIER do
  UNITS[piece] = 1 << (piece + board.SOLDIER) * COUNT_BITS
end

local function check(ok, fen, problem)
  if not ok then error(("bad FEN %q: %s"):format(fen, problem), 0) end
end

local function placeRank(pos, rank, row, fen)
  local points = rank:gsub("%d", function(digit)
    return ("1"):rep(tonumber(digit) --[[@as integer]])
  end)
  check(#points == board.COLS, fen, "a rank needs 9 points")
  for col = 0, board.COLS - 1 do
    local letter, square, piece = points:sub(col + 1, col + 1), board.square(col, row), 0
    if letter ~= "1" then
      local kind = FEN_LETTERS:find(letter:upper(), 1, true)
      check(kind, fen, "no piece is called " .. letter)
      local side = letter == letter:upper() and RED or BLACK
      if kind == GENERAL then
        local atHome = board.IN_PALACE[square] and (square > board.RIVER) == (side == RED)
        check(atHome and not pos.generals[side], fen, "each palace needs its one general")
        pos.generals[side] = square
      end
      piece = kind * side
      table.insert(pos.squares[side], square)
      pos.slots[square], pos.material = #pos.squares[side], pos.material + UNITS[piece]
    end
    pos.cells[square] = piece
    pos.key = pos.key ~ PIECE_KEYS[piece] * SQUARE_KEYS[square]
  end
end

-- Reads a FEN. Upper case and `w` are Red. Raises an error that says what is wrong with a bad one.
---@param fen string
---@return Position
---@return integer quiet plies since the last capture
function position.fromFen(fen)
  check(type(fen) == "string", tostring(fen), "it must be a string")
  local fields = {}
  for field in fen:gmatch("%S+") do
    fields[#fields + 1] = field
  end
  local pos = {
    cells = {},
    side = FEN_SIDES[fields[2] or "w"],
    generals = {},
    squares = { [RED] = {}, [BLACK] = {} },
    slots = {},
    taken = {},
    material = 0,
  }
  check(pos.side, fen, "the side to move must be w or b")
  pos.key = pos.side == RED and 0 or TURN_KEY
  for square = 1, board.SIZE do
    pos.cells[square], pos.slots[square] = false, 0
  end
  local ranks = fields[1] or ""
  check(select(2, ranks:gsub("/", "")) == board.ROWS - 1, fen, "it needs 10 ranks")
  local row = 0
  for rank in ranks:gmatch("[^/]*") do
    placeRank(pos, rank, row, fen)
    row = row + 1
  end
  check(pos.generals[RED] and pos.generals[BLACK], fen, "each palace needs its one general")
  return pos, math.tointeger(tonumber(fields[5] or "0")) or 0
end

-- Writes the FEN of pieces on squares, with Red to move.
---@param cells (integer|false)[] a square that is missing is empty
---@return string
function position.toFen(cells)
  local ranks = {}
  for row = 0, board.ROWS - 1 do
    local rank = ""
    for col = 0, board.COLS - 1 do
      local piece = cells[board.square(col, row)] or 0
      local letter = piece == 0 and "1" or FEN_LETTERS:sub(math.abs(piece), math.abs(piece))
      rank = rank .. (piece < 0 and letter:lower() or letter)
    end
    ranks[row + 1] = rank:gsub("1+", string.len)
  end
  return table.concat(ranks, "/") .. " w"
end

local function copyList(list)
  return table.move(list, 1, #list, 1, {})
end

---@param pos Position
---@return Position
function position.copy(pos)
  return {
    cells = copyList(pos.cells),
    side = pos.side,
    generals = { [RED] = pos.generals[RED], [BLACK] = pos.generals[BLACK] },
    squares = { [RED] = copyList(pos.squares[RED]), [BLACK] = copyList(pos.squares[BLACK]) },
    slots = copyList(pos.slots),
    taken = copyList(pos.taken),
    material = pos.material,
    key = pos.key,
  }
end

-- How many of a piece are on the board.
---@param pos Position
---@param piece integer
---@return integer
function position.count(pos, piece)
  return pos.material // UNITS[piece] % (1 << COUNT_BITS)
end

---@param pos Position
---@param move integer
---@return integer captured the piece taken, or 0
function position.make(pos, move)
  local cells, slots, side, from, to = pos.cells, pos.slots, pos.side, move >> 8, move & 255
  local piece, captured, slot = cells[from], cells[to], slots[from]
  local mover, target = PIECE_KEYS[piece], SQUARE_KEYS[to]
  local key = pos.key ~ mover * SQUARE_KEYS[from] ~ mover * target ~ TURN_KEY
  if captured ~= 0 then
    local taken = pos.taken
    taken[#taken + 1] = slots[to]
    pos.squares[-side][slots[to]] = false
    pos.material = pos.material - UNITS[captured]
    key = key ~ PIECE_KEYS[captured] * target
  end
  cells[from], cells[to] = 0, piece
  slots[from], slots[to] = 0, slot
  pos.squares[side][slot] = to
  if piece * side == GENERAL then pos.generals[side] = to end
  pos.key, pos.side = key, -side
  return captured --[[@as integer]]
end

---@param pos Position
---@param move integer the last move made
---@param captured integer what `make` returned for it
function position.unmake(pos, move, captured)
  local cells, slots, side, from, to = pos.cells, pos.slots, -pos.side, move >> 8, move & 255
  local piece, slot, victim = cells[to], slots[to], 0
  local mover, target = PIECE_KEYS[piece], SQUARE_KEYS[to]
  local key = pos.key ~ mover * SQUARE_KEYS[from] ~ mover * target ~ TURN_KEY
  if captured ~= 0 then
    local taken = pos.taken
    victim, taken[#taken] = taken[#taken], nil
    pos.squares[-side][victim] = to
    pos.material = pos.material + UNITS[captured]
    key = key ~ PIECE_KEYS[captured] * target
  end
  cells[from], cells[to] = piece, captured
  slots[from], slots[to] = slot, victim
  pos.squares[side][slot] = from
  if piece * side == GENERAL then pos.generals[side] = from end
  pos.key, pos.side = key, side
end

-- Hands over the turn without a move, to see what the other side threatens. Undoes itself.
---@param pos Position
function position.pass(pos)
  pos.side, pos.key = -pos.side, pos.key ~ TURN_KEY
end

return position
