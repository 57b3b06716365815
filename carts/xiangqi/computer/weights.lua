-- The numbers behind evaluate.lua. They were fitted to the results and search values of games that
-- a copy of this search in C played against itself. DANGER is set higher than its fit: those games
-- were quick ones, in which few attacks were carried through.
--
-- Each is a pair: its weight early in the game, and late. A pair is packed into one integer, so
-- that one addition adds both.
local board = require "rules.board"

local GENERAL, ADVISOR, ELEPHANT = board.GENERAL, board.ADVISOR, board.ELEPHANT
local HORSE, CHARIOT, CANNON, SOLDIER = board.HORSE, board.CHARIOT, board.CANNON, board.SOLDIER
local UNIT = 1 << 20

local function pair(early, late)
  return early * UNIT + late
end

-- Reads pairs written as "early/late".
local function list(written)
  local found = {}
  for early, late in written:gmatch("(%S+)/(%S+)") do
    found[#found + 1] = pair(tonumber(early), tonumber(late))
  end
  return found
end

-- By kind.
local PRICES = list "0/0  129/23  106/20  310/313  801/810  374/307  44/77"

-- What a square adds, as Red sees the board, from the edge file to the middle one. The other half
-- is a mirror image. The pieces that stay at home have only the rows that they can reach.
local SQUARES = {
  [GENERAL] = list [[
        0/0      0/0      0/0  -70/-13   -36/-1
        0/0      0/0      0/0   -75/-9   -8/-12
        0/0      0/0      0/0    -7/-6    34/-6 ]],
  [ADVISOR] = list [[
        0/0      0/0      0/0  -15/-17      0/0
        0/0      0/0      0/0      0/0     22/0
        0/0      0/0      0/0  -16/-10      0/0 ]],
  [ELEPHANT] = list [[
        0/0      0/0   -34/-8      0/0      0/0
        0/0      0/0      0/0      0/0      0/0
    -22/-12      0/0      0/0      0/0    35/-3
        0/0      0/0      0/0      0/0      0/0
        0/0      0/0    -2/-9      0/0      0/0 ]],
  [HORSE] = list [[
      -3/-1      4/4      9/6     14/8      0/0
        6/6    21/10    57/29    36/22      8/4
      21/18    25/14     23/9    51/26    25/15
       11/7    53/30    32/16    64/27    25/15
        1/5    28/16    39/20    59/22    50/28
        2/5    18/16    37/21    24/10    31/14
       -1/0      5/2      6/6      0/1    18/12
      -8/-4   -12/-8   -13/-6      4/4     5/-1
    -26/-14  -21/-13   -19/-4    -14/0  -37/-32
    -34/-21  -36/-20  -16/-13  -30/-14  -29/-20 ]],
  [CHARIOT] = list [[
        7/6    11/-1      9/3    40/24    32/16
       16/9    35/10     19/6    43/20    42/23
       15/7     7/-1     13/5    25/14    27/11
      22/22    30/20    41/22    37/21    30/15
      22/18    17/12    35/24    42/25    38/23
      18/14    26/19    28/22    37/24    41/26
      14/10    28/13    19/14    33/19    35/22
      -5/-2     11/4      9/5    26/15     14/8
      -4/-1      9/8      4/3    26/16    -7/-3
    -30/-29     16/2      5/1    29/14      1/0 ]],
  [CANNON] = list [[
       26/8      2/0   -13/-5  -29/-19  -31/-22
     -4/-11    -5/-5   -11/-5  -22/-18  -29/-21
      -6/-6    -4/-6   -17/-8  -24/-16  -16/-12
      -10/2     -5/1     10/4   -11/-7     11/2
       -6/0   -20/-3     -3/0     -3/1     23/9
       11/8     15/7    21/10      9/4    52/13
        4/7     -5/5      7/6      4/9    29/13
        9/5      3/6    36/14    13/22    55/25
      -2/-3      2/0      9/5    21/19    45/21
      -3/-2    -7/-4      3/2    16/13    30/24 ]],
  [SOLDIER] = list [[
       2/-3     4/-5     10/0     21/7    23/12
      41/35    64/59    90/86   113/93  116/103
      41/34    63/55    88/78   101/86    97/82
      53/38    52/47    58/53    80/64    85/63
      30/22    42/40    47/42    60/50    66/51
        2/9      0/0     9/16      0/0    37/29
     -19/-4      0/0    -19/2      0/0    34/16
        0/0      0/0      0/0      0/0      0/0
        0/0      0/0      0/0      0/0      0/0
        0/0      0/0      0/0      0/0      0/0 ]],
}

-- How hard a piece presses on the enemy's palace, for the same half of the board.
local PRESSURES = {
  [HORSE] = "13333 13333 13333 13333 11111 00000 00000 00000 00000 00000",
  [CHARIOT] = "33333 33333 33333 22222 22222 00011 00011 00011 00011 00011",
  [CANNON] = "11111 11111 11111 00000 00000 00000 00000 00000 00000 00000",
  [SOLDIER] = "00000 00222 00222 00222 00000 00000 00000 00000 00000 00000",
}

-- For each piece that one attacks or protects, by its kind, and each free point that a horse has.
local CONTACTS = {
  [HORSE] = {
    enemy = list "0/0  13/-7  15/6  27/23  27/24  52/27  16/24",
    friend = list "-8/6  0/7  14/-6  29/-11  13/15  6/3  8/3",
    free = pair(13, 3),
  },
  [CHARIOT] = {
    enemy = list "0/0  17/3  20/11  30/43  0/0  35/42  14/31",
    friend = list "32/8  5/4  14/-10  20/1  8/4  23/3  2/5",
  },
  [CANNON] = {
    enemy = list "0/0  -6/6  6/4  43/56  61/53  4/4  3/16",
    friend = list "-1/-14  -11/-24  -4/-13  3/0  10/-1  9/1  -16/13",
  },
}

local weights = {
  UNIT = UNIT,
  TEMPO = pair(13, 1), -- for having the move
  SCREEN = pair(8, 9), -- for each guard, which a cannon can fire over

  -- For each free point up, down, left and right.
  MOBILITY = {
    [CHARIOT] = list "3/4  3/4  5/3  5/3",
    [CANNON] = list "1/-1  1/-1  2/2  2/2",
  },

  -- For sharing the enemy general's file or rank, with none, one or two pieces between.
  AIM = {
    [CHARIOT] = { [board.STRIDE] = list "0/0  11/-5  -11/-9", [1] = list "0/0  -1/-4  -4/-2" },
    [CANNON] = { [board.STRIDE] = list "137/8  0/0  32/29", [1] = list "-6/-26  0/0  9/-2" },
  },

  -- For a pressure of 0, 1, 2 and so on.
  DANGER = list [[
    0/0  -15/-13  -10/-6  2/-13  12/-9  29/-3  49/10
    64/23  81/39  95/53  115/71  141/94  171/119 ]],

  -- For each point of pressure, if the general has left home and for each guard that he has lost.
  EXPOSURE = { [GENERAL] = pair(18, -10), [ADVISOR] = pair(-6, 10), [ELEPHANT] = pair(5, -1) },

  -- For each horse, chariot, cannon and soldier, for each guard that the enemy has lost.
  MISSING = {
    [ADVISOR] = list "-13/3  69/19  -36/-4  -12/19",
    [ELEPHANT] = list "7/18  5/14  9/11  -14/33",
  },

  -- The tables at the top, spread out by piece and then by square or by the piece that it meets.
  WORTH = {},
  PRESSURE = {},
  CONTACT = {},
}

local function spreadSquares(kind)
  local bonuses, digits = SQUARES[kind], PRESSURES[kind] or ""
  local redWorth, redPressure, blackWorth, blackPressure = {}, {}, {}, {}
  for square = 1, board.LAST do
    local col, row = board.place(square)
    local half = math.min(col, board.COLS - 1 - col) + 1
    local digit = 6 * row + half
    redWorth[square] = PRICES[kind] + (bonuses[#bonuses - 5 * (board.ROWS - row) + half] or 0)
    redPressure[square] = tonumber(digits:sub(digit, digit)) or 0
  end
  local ends = board.FIRST + board.LAST -- Black sees the squares in the opposite order
  for square = 1, board.LAST do
    blackWorth[square], blackPressure[square] =
      redWorth[ends - square] or 0, redPressure[ends - square] or 0
  end
  weights.WORTH[kind], weights.PRESSURE[kind] = redWorth, redPressure
  weights.WORTH[-kind], weights.PRESSURE[-kind] = blackWorth, blackPressure
end

local function spreadContacts(kind, side)
  local written = CONTACTS[kind]
  if not written then return end
  local contact = { [0] = written.free, [false] = 0 }
  for other = GENERAL, SOLDIER do
    contact[other * side], contact[-other * side] = written.friend[other], written.enemy[other]
  end
  weights.CONTACT[kind * side] = contact
end

for kind = GENERAL, SOLDIER do
  spreadSquares(kind)
  spreadContacts(kind, board.RED)
  spreadContacts(kind, board.BLACK)
end

return weights
