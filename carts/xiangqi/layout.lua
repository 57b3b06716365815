-- Where things are on the screen. Input and drawing both go by this, so they cannot disagree.
-- `bottom` is always the side that the viewer has at the bottom.
local board = require "rules.board"

local layout = {
  WIDTH = 128,
  MIDDLE = 64,
  PLATE_HEIGHT = 13,
  BOARD_Y = 13,
  RIVER_Y = 95, -- its middle
  NEAR_PLATE_Y = 177,
  BAR_Y = 190,
  BAR_HEIGHT = 9,
  PANE_Y = 201,
  PANE_LINES = 4,
  LINE_HEIGHT = 8,
  CHAT_WIDTH = 116,
  TITLE_HEIGHT = 176,
  PAGE_Y = 62, -- where a page's list or dial starts
  HEIGHT = 240,
}

local LEFT_X, TOP_Y, COL_WIDTH, ROW_HEIGHT = 8, 27, 14, 15

---@alias Box { x: integer, y: integer, w: integer, h: integer }

---@type table<string, Box>
layout.BOXES = {
  moves = { x = 0, y = layout.BAR_Y, w = 30, h = layout.BAR_HEIGHT },
  guide = { x = 30, y = layout.BAR_Y, w = 27, h = layout.BAR_HEIGHT }, -- offline
  chat = { x = 30, y = layout.BAR_Y, w = 24, h = layout.BAR_HEIGHT }, -- online
  menu = { x = 116, y = layout.BAR_Y, w = 12, h = layout.BAR_HEIGHT },
  hint = { x = 104, y = layout.BAR_Y, w = 12, h = layout.BAR_HEIGHT + 1 },
  pane = { x = 0, y = layout.PANE_Y, w = 119, h = 39 },
  older = { x = 119, y = layout.PANE_Y, w = 9, h = 16 },
  newer = { x = 119, y = layout.PANE_Y + 16, w = 9, h = 16 },

  -- In a review.
  done = { x = 0, y = layout.BAR_Y, w = 38, h = 11 },
  back = { x = 42, y = layout.BAR_Y, w = 20, h = 11 },
  forward = { x = 64, y = layout.BAR_Y, w = 20, h = 11 },
  retry = { x = 88, y = layout.BAR_Y, w = 40, h = 11 },
  graph = { x = 2, y = 203, w = 124, h = 17 },
  remark = { x = 0, y = 222, w = 128, h = 18 },
}

---@param name string a key of BOXES
---@param x number
---@param y number
---@return boolean
function layout.inBox(name, x, y)
  local box = layout.BOXES[name]
  return x >= box.x and x < box.x + box.w and y >= box.y and y < box.y + box.h
end

-- Whether the pointer has just gone down in a box.
---@param pad Pad
---@param name string a key of BOXES
---@return boolean
function layout.clicked(pad, name)
  return pad.pointer.pressed and layout.inBox(name, pad.pointer.x, pad.pointer.y)
end

---@param square integer
---@param bottom integer
---@return integer x
---@return integer y
function layout.pointOf(square, bottom)
  local col, row = board.place(board.seenBy(square, bottom))
  return LEFT_X + col * COL_WIDTH, TOP_Y + row * ROW_HEIGHT
end

---@param x number
---@param y number
---@param bottom integer
---@return integer? square nil off the board
function layout.squareAt(x, y, bottom)
  local col = math.floor((x - LEFT_X) / COL_WIDTH + 0.5)
  local row = math.floor((y - TOP_Y) / ROW_HEIGHT + 0.5)
  if col < 0 or col >= board.COLS or row < 0 or row >= board.ROWS then return nil end
  return board.seenBy(board.square(col, row), bottom)
end

return layout
