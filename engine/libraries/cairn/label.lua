-- Text that stays legible over a busy picture, and the formats that games show.

local FRAME_RATE = 60

local Label = {}

local style = {} -- reused, so that drawing makes no garbage

local function draw(align, s, x, y, color, edge)
  style.align, style.outline = align, edge
  text(s, x, y, color, style)
end

---Draws text from its top left corner, with a one-pixel outline if `edge` is a colour.
---@param s string|number
---@param x number
---@param y number
---@param color integer
---@param edge? integer
function Label.left(s, x, y, color, edge)
  draw("left", s, x, y, color, edge)
end

---The same, with its middle at x.
---@param s string|number
---@param x number
---@param y number
---@param color integer
---@param edge? integer
function Label.center(s, x, y, color, edge)
  draw("center", s, x, y, color, edge)
end

---The same, ending at x.
---@param s string|number
---@param x number
---@param y number
---@param color integer
---@param edge? integer
function Label.right(s, x, y, color, edge)
  draw("right", s, x, y, color, edge)
end

---A duration as "1:05", or "1:05.50" with hundredths.
---@param frames number
---@param hundredths? boolean
---@return string
function Label.clock(frames, hundredths)
  frames = math.max(0, math.floor(frames))
  local whole = frames // FRAME_RATE
  local clock = ("%d:%02d"):format(whole // 60, whole % 60)
  if not hundredths then return clock end
  return ("%s.%02d"):format(clock, frames % FRAME_RATE * 100 // FRAME_RATE)
end

return Label
