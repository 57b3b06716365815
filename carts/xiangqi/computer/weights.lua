-- The numbers behind evaluate.lua. They were fitted to the results and search values of games that
-- this computer played against itself.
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
local PRICES = list "0/0  143/26  108/23  315/320  794/823  373/323  43/76"

-- What a square adds, as Red sees the board, from the edge file to the middle one. The other half
-- is a mirror image. The pieces that stay at home have only the rows that they can reach.
local SQUARES = {
  [GENERAL] = list [[
        0/0      0/0      0/0  -70/-12   -37/-1
        0/0      0/0      0/0  -71/-12   -10/-8
        0/0      0/0      0/0   -4/-10    31/-4 ]],
  [ADVISOR] = list [[
        0/0      0/0      0/0  -14/-16      0/0
        0/0      0/0      0/0      0/0     23/0
        0/0      0/0      0/0   -12/-8      0/0 ]],
  [ELEPHANT] = list [[
        0/0      0/0  -29/-11      0/0      0/0
        0/0      0/0      0/0      0/0      0/0
    -20/-11      0/0      0/0      0/0     33/1
        0/0      0/0      0/0      0/0      0/0
        0/0      0/0    -3/-9      0/0      0/0 ]],
  [HORSE] = list [[
      -4/-1      4/4      8/5     12/6    -1/-2
        6/6    21/11    55/27    34/19      7/3
      20/17    26/15    26/10    51/27    26/15
       12/8    49/28    32/18    64/28    26/18
        2/4    27/16    37/21    59/25    50/29
        4/5    21/16    36/21    22/12    29/15
        2/0      4/1      6/5      0/3    18/14
      -4/-7   -11/-9   -10/-4      9/5      7/0
    -26/-15  -22/-15   -19/-5   -14/-1  -39/-32
    -34/-21  -37/-19  -17/-12  -28/-14  -29/-20 ]],
  [CHARIOT] = list [[
        6/4     9/-2     12/4    40/24    33/17
       13/8    33/10     19/4    43/20    43/24
       14/7      9/2     14/5    23/14    26/10
      23/22    30/20    41/22    36/23    29/16
      24/18    20/13    35/24    42/25    36/22
      19/13    26/18    27/21    36/23    42/26
       12/9    26/13    19/13    32/20    36/23
      -3/-3     13/6      7/4    27/15     17/9
      -3/-2      9/9      2/4    22/15    -5/-3
    -29/-27     15/4      8/4    29/15      1/0 ]],
  [CANNON] = list [[
      25/11      3/1   -14/-6  -31/-22  -32/-23
      -2/-6    -6/-5   -12/-6  -24/-19  -30/-22
      -8/-6   -11/-7   -14/-8  -20/-15  -14/-11
      -11/2     -8/1      7/2    -5/-6     15/2
       -1/2   -18/-3     -3/1      1/3    29/11
      15/10     18/7    22/10     11/6    53/19
        4/6     -4/5      5/4      3/8    29/16
        5/0      3/4    35/15    13/20    52/25
      -2/-3     1/-1      7/5    20/18    42/19
      -3/-2    -7/-4      3/3    12/11    24/20 ]],
  [SOLDIER] = list [[
       1/-3     4/-6     8/-3     20/6    24/16
      40/34    63/56    88/80   111/91  116/102
      41/32    65/54    88/76   100/85   100/86
      52/38    52/46    58/52    80/64    85/64
      30/22    43/41    45/43    60/52    65/50
       8/10      0/0    10/19      0/0    35/25
     -15/-4      0/0    -16/6      0/0    29/15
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
    enemy = list "0/0  13/-10  10/5  26/21  24/22  52/32  14/22",
    friend = list "-7/8  -4/7  11/-5  27/-5  12/18  5/6  7/1",
    free = pair(13, 3),
  },
  [CHARIOT] = {
    enemy = list "0/0  15/4  18/12  30/44  0/0  35/42  13/33",
    friend = list "28/9  5/5  12/-10  16/0  9/5  21/3  1/1",
  },
  [CANNON] = {
    enemy = list "0/0  -7/6  7/1  42/54  60/53  4/4  4/17",
    friend = list "0/-15  -13/-24  -5/-14  3/4  11/-1  8/-3  -17/10",
  },
}

local weights = {
  UNIT = UNIT,
  TEMPO = pair(13, 1), -- for having the move
  SCREEN = pair(10, 3), -- for each guard, which a cannon can fire over

  -- For each free point up, down, left and right.
  MOBILITY = {
    [CHARIOT] = list "3/4  3/4  5/3  5/3",
    [CANNON] = list "1/-1  1/-1  2/2  2/2",
  },

  -- For sharing the enemy general's file or rank, with none, one or two pieces between.
  AIM = {
    [CHARIOT] = { [board.STRIDE] = list "0/0  12/-4  -10/-10", [1] = list "0/0  1/-4  1/2" },
    [CANNON] = { [board.STRIDE] = list "137/5  0/0  34/29", [1] = list "-4/-23  0/0  8/0" },
  },

  -- For a pressure of 0, 1, 2 and so on.
  DANGER = list [[
    9/23  -7/9  -4/15  5/8  11/11  23/14  37/25
    44/33  55/46  64/57  76/72  94/93  113/113 ]],

  -- For each point of pressure, if the general has left home and for each guard that he has lost.
  EXPOSURE = { [GENERAL] = pair(19, -11), [ADVISOR] = pair(-7, 10), [ELEPHANT] = pair(6, -1) },

  -- For each horse, chariot, cannon and soldier, for each guard that the enemy has lost.
  MISSING = {
    [ADVISOR] = list "-18/-1  59/18  -31/-7  -10/18",
    [ELEPHANT] = list "9/17  -1/8  11/11  -15/36",
  },

  -- The tables at the top, spread out by piece and then by square or by the piece that it meets.
  WORTH = {},
  PRESSURE = {},
  CONTACT = {},
}

local function spread(kind, side)
  local worth, pressure, bonuses, digits = {}, {}, SQUARES[kind], PRESSURES[kind] or ""
  for square = 1, board.LAST do
    local col, row = board.place(board.seenBy(square, side))
    local half = math.min(col, board.COLS - 1 - col) + 1
    local digit = 6 * row + half
    worth[square] = PRICES[kind] + (bonuses[#bonuses - 5 * (board.ROWS - row) + half] or 0)
    pressure[square] = tonumber(digits:sub(digit, digit)) or 0
  end
  weights.WORTH[kind * side], weights.PRESSURE[kind * side] = worth, pressure
  local written = CONTACTS[kind]
  if not written then return end
  local contact = { [0] = written.free, [false] = 0 }
  for other = GENERAL, SOLDIER do
    contact[other * side], contact[-other * side] = written.friend[other], written.enemy[other]
  end
  weights.CONTACT[kind * side] = contact
end

for kind = GENERAL, SOLDIER do
  spread(kind, board.RED)
  spread(kind, board.BLACK)
end

return weights
