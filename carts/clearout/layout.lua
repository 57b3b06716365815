-- Where things are on the screen, for both the controls and the view.

local layout = {
  WIDTH = 128,
  HEIGHT = 160,
  MIDDLE = 64,
  CELL = 14,
  AWNING = 11, -- its top
  COUNTER = 134, -- its top, on which the board stands
  TAGS = { y = 138, step = 21 },
}

---@class Button
---@field name "undo"|"hint"|"pause"
---@field caption? string without one, it shows a pause sign
---@field x integer
---@field width integer

layout.BUTTON_ROW = { y = 149, height = 11 }

layout.PAUSE = { x = 115, y = layout.BUTTON_ROW.y, width = 12, height = layout.BUTTON_ROW.height }

---@type Button[]
layout.BUTTONS = {
  { name = "undo", caption = "Ⓑ Undo", x = 1, width = 36 },
  { name = "hint", caption = "Ⓧ Hint", x = 38, width = 34 },
  { name = "pause", x = layout.PAUSE.x, width = layout.PAUSE.width },
}

---A cell's top left pixel.
---@param size Size
---@param x number
---@param y number
---@return number left, number top
function layout.corner(size, x, y)
  local left = layout.MIDDLE - size.width * layout.CELL // 2
  return left + (x - 1) * layout.CELL, layout.COUNTER - (size.height - y + 1) * layout.CELL
end

---A cell's middle pixel.
---@param size Size
---@param x number
---@param y number
---@return number x, number y
function layout.middle(size, x, y)
  local left, top = layout.corner(size, x, y)
  return left + layout.CELL // 2, top + layout.CELL // 2
end

---The cell under a pixel, which may lie outside the board.
---@param size Size
---@param at {x: number, y: number}
---@return integer x, integer y
function layout.cellAt(size, at)
  local left, top = layout.corner(size, 1, 1)
  return math.floor((at.x - left) / layout.CELL) + 1, math.floor((at.y - top) / layout.CELL) + 1
end

---@param at {x: number, y: number}
---@return string? name of the button under a pixel
function layout.buttonAt(at)
  if at.y < layout.BUTTON_ROW.y or at.y >= layout.HEIGHT then return nil end
  for _, button in ipairs(layout.BUTTONS) do
    if at.x >= button.x and at.x < button.x + button.width then return button.name end
  end
  return nil
end

---The left edge of the tag that counts a kind.
---@param stock integer[] the kinds that have tags
---@param kind integer
---@return integer
function layout.tagX(stock, kind)
  local x = layout.MIDDLE - #stock * layout.TAGS.step // 2
  for _, other in ipairs(stock) do
    if other < kind then x = x + layout.TAGS.step end
  end
  return x
end

return layout
