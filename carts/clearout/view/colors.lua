-- Names for the colours of palette.hex.

return {
  INK = 0,
  CRATE = 1,
  CRATE_LIGHT = 2,
  WOOD_DARK = 3,
  WOOD = 4,
  WOOD_LIGHT = 5,
  CREAM_DARK = 6,
  CREAM = 7,
  WHITE = 8,
  RED_DARK = 9,
  RED = 10,
  GOLD = 13,
  GOLD_LIGHT = 14,
  AMBER = 23,
  TEAL_DARK = 27,
  TEAL = 28,
  TEAL_LIGHT = 29,
  SKY = 30,
  PINK = 31,
  MAUVE = 32,
  STEEL_DARK = 33,
  STEEL = 34,
  COUNT = 35,
  -- The stripe and its shade, for each day of the week.
  AWNINGS = { { 28, 27 }, { 10, 9 }, { 19, 18 }, { 22, 21 }, { 25, 24 }, { 16, 15 }, { 12, 4 } },
  -- Light to dark, for each kind of piece.
  JUICE = {
    { 11, 10, 9 },
    { 14, 13, 12 },
    { 17, 16, 15 },
    { 20, 19, 18 },
    { 23, 22, 21 },
    { 26, 25, 24 },
  },
}
