-- Where things stand on the 340x256 screen. Both the rules and the view go by it.

---@class Area
---@field x number
---@field y number
---@field w number
---@field h number

local layout = {
  WIDTH = 340,
  HEIGHT = 256,
  COLUMNS = 3,
  ROWS = 2, -- in view at once
  CART_PITCH = 57,
  CART_WIDTH = 50,
  CART_HEIGHT = 57,
  ROW_PITCH = 75,
  CASE = { x = 156, y = 82, w = 178, h = 153 }, -- where the planks and cartridges show
  CAPTION = { x = 163, y = 6, w = 171, h = 54 },
  MORE = { x = 290, y = 238, w = 44, h = 18 }, -- the count, which a click moves on by a row
}

---@class Action: Area
---@field wish Wish
---@field label string
---@field button Button

---The buttons on the screen, and the player's buttons that press them.
---@type Action[]
layout.ACTIONS = {
  { wish = "play", label = "Play", button = "a", x = 163, y = 63, w = 52, h = 16 },
  { wish = "edit", label = "Edit", button = "x", x = 219, y = 63, w = 50, h = 16 },
  { wish = "export", label = "Export", button = "y", x = 273, y = 63, w = 56, h = 16 },
  { wish = "new", label = "New cart", button = "b", x = 163, y = 237, w = 68, h = 16 },
}

local SCREEN_X, SCREEN_WIDTH, SCREEN_MIDDLE = 13, 128, 124
local TALLEST_SCREEN = 238 -- with its casing, the television then fills the wall
local CASE_MARGIN, HEADROOM = 7, 10

---The television's screen, which is as tall as its cart.
---@param height number
---@return Area
function layout.screen(height)
  height = math.min(math.round(height), TALLEST_SCREEN)
  return { x = SCREEN_X, y = SCREEN_MIDDLE - height // 2, w = SCREEN_WIDTH, h = height }
end

---@param index integer
---@return integer row from 0
function layout.rowOf(index)
  return (index - 1) // layout.COLUMNS
end

---@param index integer
---@param scroll number rows that have gone out of view above
---@return Area
function layout.cartridge(index, scroll)
  return {
    x = layout.CASE.x + CASE_MARGIN + (index - 1) % layout.COLUMNS * layout.CART_PITCH,
    y = layout.CASE.y + HEADROOM + math.round((layout.rowOf(index) - scroll) * layout.ROW_PITCH),
    w = layout.CART_WIDTH,
    h = layout.CART_HEIGHT,
  }
end

---@param scroll number
---@return integer first, integer last the places in view, whether or not they hold a cartridge
function layout.visible(scroll)
  return math.floor(scroll) * layout.COLUMNS + 1, (math.ceil(scroll) + layout.ROWS) * layout.COLUMNS
end

---@param area Area
---@param x number
---@param y number
---@return boolean
function layout.holds(area, x, y)
  return x >= area.x and x < area.x + area.w and y >= area.y and y < area.y + area.h
end

return layout
