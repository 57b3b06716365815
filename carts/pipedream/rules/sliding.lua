-- A player's turn in a sliding puzzle, where the cursor is the gap.

local pieces = require "rules.pieces"
local site = require "rules.site"

local sliding = {}

-- Moves the gap `count` cells, or not at all if any block on the way is held fast.
local function moveGap(round, plumber, side, count)
  local gap, dx, dy = plumber.cursor, pieces.DX[side], pieces.DY[side]
  for distance = 1, count do
    local x, y = gap.x + dx * distance, gap.y + dy * distance
    if not site.isLoose(round, x, y) then
      return site.refuse(round, plumber, site.isWet(round, x, y) and "wet" or "wall")
    end
  end
  for _ = 1, count do
    round.board.cells:swap(gap.x, gap.y, gap.x + dx, gap.y + dy)
    site.report(round, { name = "slide", x = gap.x, y = gap.y, side = side })
    gap.x, gap.y = gap.x + dx, gap.y + dy
  end
  round.slides = round.slides + count
  site.retrace(round)
end

---@param round Round
---@param plumber Plumber
---@param intent Intent
function sliding.step(round, plumber, intent)
  if intent.aim and intent.act then
    local dx, dy = intent.aim.x - plumber.cursor.x, intent.aim.y - plumber.cursor.y
    if (dx == 0) == (dy == 0) then
      site.refuse(round, plumber, "line")
    elseif dy == 0 then
      moveGap(round, plumber, dx < 0 and "left" or "right", math.abs(dx))
    else
      moveGap(round, plumber, dy < 0 and "up" or "down", math.abs(dy))
    end
  elseif intent.move then
    moveGap(round, plumber, intent.move, 1)
  end
end

return sliding
