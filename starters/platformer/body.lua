-- Moves boxes through the map. Which tiles stop them is set in flags.txt.

local Body = {}

local TILE = 8

---@class Body
---@field x number the left edge
---@field y number the top edge
---@field w number
---@field h number
---@field dx number pixels a frame; keep both speeds under a tile, or it will skip walls
---@field dy number
---@field grounded boolean? whether its last move ended on a floor

--- Whether two boxes overlap.
---@param a Body
---@param b Body
---@return boolean
function Body.touches(a, b)
  return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h
end

--- Whether there is something to stand on along a line of pixels.
---@param x number
---@param y number
---@param w number
---@return boolean
function Body.isFloor(x, y, w)
  return mapHits(x, y, w, 1, "solid") or mapHits(x, y, w, 1, "ledge")
end

-- The edge of the tile that a coordinate lies in.
local function snap(position)
  return position // TILE * TILE
end

--- Moves a body by its speed: across, then up or down, so that it slides along what it meets.
---@param body Body
function Body.move(body)
  body.x = math.clamp(body.x + body.dx, 0, mapSize() * TILE - body.w)
  if mapHits(body.x, body.y, body.w, body.h, "solid") then
    body.x = body.dx > 0 and snap(body.x + body.w) - body.w or snap(body.x) + TILE
    body.dx = 0
  end

  local feetBefore = math.floor(body.y + body.h)
  body.y = body.y + body.dy
  local floor = snap(body.y + body.h)
  body.grounded = body.dy > 0 and feetBefore <= floor and Body.isFloor(body.x, floor, body.w)
  if body.grounded then
    body.y, body.dy = floor - body.h, 0
  elseif mapHits(body.x, body.y, body.w, body.h, "solid") then
    body.y, body.dy = snap(body.y) + TILE, 0
  end
end

return Body
