-- Rectangles. Layouts are made by cutting strips off one: `local bar = room:cutTop(20)`.

---@class Rect
---@field x integer
---@field y integer
---@field w integer
---@field h integer
local Rect = {}
Rect.__index = Rect

---@param x integer
---@param y integer
---@param w integer
---@param h integer
---@return Rect
function Rect.new(x, y, w, h)
  return setmetatable({ x = x, y = y, w = w > 0 and w or 0, h = h > 0 and h or 0 }, Rect)
end

---The one that takes in two cells.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@return Rect
function Rect.spanning(x1, y1, x2, y2)
  return Rect.new(math.min(x1, x2), math.min(y1, y2), math.abs(x2 - x1) + 1, math.abs(y2 - y1) + 1)
end

---@return integer x, integer y, integer w, integer h
function Rect:unpack()
  return self.x, self.y, self.w, self.h
end

---@return boolean
function Rect:isEmpty()
  return self.w == 0 or self.h == 0
end

---@param other Rect
---@return boolean
function Rect:equals(other)
  return self.x == other.x and self.y == other.y and self.w == other.w and self.h == other.h
end

---@param x number
---@param y number
---@return boolean
function Rect:has(x, y)
  return x >= self.x and x < self.x + self.w and y >= self.y and y < self.y + self.h
end

---The nearest cell inside.
---@param x integer
---@param y integer
---@return integer x, integer y
function Rect:clamp(x, y)
  return math.max(math.min(x, self.x + self.w - 1), self.x),
    math.max(math.min(y, self.y + self.h - 1), self.y)
end

---@param dx integer
---@param dy integer? the same, if not given
---@return Rect
function Rect:inset(dx, dy)
  dy = dy or dx
  return Rect.new(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)
end

---@param dx integer
---@param dy integer
---@return Rect
function Rect:moved(dx, dy)
  return Rect.new(self.x + dx, self.y + dy, self.w, self.h)
end

---@param w integer
---@param h integer
---@return Rect
function Rect:centered(w, h)
  return Rect.new(self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h)
end

---@param other Rect
---@return Rect
function Rect:overlap(other)
  local x, y = math.max(self.x, other.x), math.max(self.y, other.y)
  local right = math.min(self.x + self.w, other.x + other.w)
  return Rect.new(x, y, right - x, math.min(self.y + self.h, other.y + other.h) - y)
end

---@param other Rect
---@return Rect
function Rect:union(other)
  local x, y = math.min(self.x, other.x), math.min(self.y, other.y)
  local right = math.max(self.x + self.w, other.x + other.w)
  return Rect.new(x, y, right - x, math.max(self.y + self.h, other.y + other.h) - y)
end

-- How much of `size` a strip takes, and how much with its gap. Layouts make hundreds in a picture.
local function shares(size, amount, gap)
  local strip = amount > size and size or amount < 0 and 0 or amount
  local taken = gap and strip + gap or strip
  return strip, taken < size and taken or size
end

---Each cut returns a strip, and leaves the rectangle without it and a gap beside it.
---@param amount integer
---@param gap integer?
---@return Rect
function Rect:cutLeft(amount, gap)
  local x, w, taken = self.x, shares(self.w, amount, gap)
  self.x, self.w = x + taken, self.w - taken
  return setmetatable({ x = x, y = self.y, w = w, h = self.h }, Rect)
end

---@param amount integer
---@param gap integer?
---@return Rect
function Rect:cutRight(amount, gap)
  local right, w, taken = self.x + self.w, shares(self.w, amount, gap)
  self.w = self.w - taken
  return setmetatable({ x = right - w, y = self.y, w = w, h = self.h }, Rect)
end

---@param amount integer
---@param gap integer?
---@return Rect
function Rect:cutTop(amount, gap)
  local y, h, taken = self.y, shares(self.h, amount, gap)
  self.y, self.h = y + taken, self.h - taken
  return setmetatable({ x = self.x, y = y, w = self.w, h = h }, Rect)
end

---@param amount integer
---@param gap integer?
---@return Rect
function Rect:cutBottom(amount, gap)
  local bottom, h, taken = self.y + self.h, shares(self.h, amount, gap)
  self.h = self.h - taken
  return setmetatable({ x = self.x, y = bottom - h, w = self.w, h = h }, Rect)
end

return Rect
