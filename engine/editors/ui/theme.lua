-- The editors' colours, from the default palette, and their common sizes.

return {
  INK = 0,
  PANEL = 1,
  RAISED = 2,
  EDGE = 3,
  FAINT = 4,
  MUTED = 5,
  TEXT = 6,
  BRIGHT = 7,
  ERROR_DARK = 8,
  ERROR = 10,
  ERROR_LIGHT = 11,
  WOOD = 13,
  WARM = 17,
  ACCENT = 18,
  ACCENT_LIGHT = 19,
  GOOD_DARK = 20,
  GOOD = 22,
  GOOD_LIGHT = 23,
  SELECTION = 24,
  COOL_DARK = 25,
  COOL = 26,
  COOL_LIGHT = 27,
  PURPLE = 30,
  PINK = 31,

  GAP = 4,
  BUTTON = 15,
  TOOLBAR = 21,
  ROW = 12, -- of a list or a slider
  CHAR = 6, -- of monospaced text
  LINE = 10,
}
