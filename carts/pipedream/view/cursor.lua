-- The players' cursors, each with a ghost of the piece that it would lay. With two players, the
-- first has corners and the second a ring, and each wears its number.

local art = require "view.art"
local colors = require "view.colors"
local laying = require "rules.laying"
local layout = require "layout"
local pieces = require "rules.pieces"

local cursors = { COLORS = { colors.OOZE_BRIGHT, colors.PINK } }

local CELL = layout.CELL
local ARM = 4
local REFUSAL_FRAMES = 12
local YOU_FRAMES = 240 -- for which an online player is shown which cursor is theirs

local OUTLINED = { align = "center", outline = colors.INK }

local function drawCorners(left, top, size, color)
  for corner = 0, 3 do
    local right, low = corner % 2, corner // 2
    rectFill(left + right * (size - ARM), top + low * (size - 1), ARM, 1, color)
    rectFill(left + right * (size - 1), top + low * (size - ARM), 1, ARM, color)
  end
end

local function drawRing(left, top, size, color)
  rectStroke(left, top, size, size, color, ARM)
end

local function drawGhost(round, plumber, left, top)
  local repair, cursor, piece = plumber.repair, plumber.cursor, plumber.queue.shown[1]
  if repair then
    dither(1 - repair.left / laying.REPLACE_FRAMES)
    art.piece(repair.piece, layout.corner(repair.x, repair.y))
    dither()
  elseif piece and round.board.cells:get(cursor.x, cursor.y) == pieces.EMPTY then
    tint(1, 0.6)
    art.piece(piece, left, top)
    tint()
  end
end

local function drawCursor(round, fx, plumber)
  local number, isAlone = plumber.number, #round.plumbers == 1
  local left, top = layout.corner(plumber.cursor.x, plumber.cursor.y)
  if not round.level.solution then drawGhost(round, plumber, left, top) end
  local color = isAlone and colors.WHITE or cursors.COLORS[number]
  local out, drawShape = 1 + frame() // 24 % 2, number == 1 and drawCorners or drawRing
  local x, y = left - out, top - out
  if fx.age - fx.refusals[number].at < REFUSAL_FRAMES then
    color, x = colors.CORAL, x + fx.age // 2 % 2 * 2 - 1
  end
  drawShape(x + 1, y + 1, CELL + 2 * out, colors.INK)
  drawShape(x, y, CELL + 2 * out, color)
  if not isAlone then text(number, left + (number == 1 and 0 or CELL), top - 4, color, OUTLINED) end
end

---@param round Round
---@param fx Effects
function cursors.draw(round, fx)
  for _, plumber in ipairs(round.plumbers) do
    drawCursor(round, fx, plumber)
  end
end

---Marks the cursor of the player at this screen, as a round begins.
---@param round Round
---@param player integer
function cursors.drawYou(round, player)
  local plumber = round.plumbers[player]
  if not plumber or #round.plumbers == 1 or round.age > YOU_FRAMES then return end
  local x, y = layout.middle(plumber.cursor.x, plumber.cursor.y)
  text("▲\nYou", x, y + CELL - 3 + frame() // 15 % 2, colors.WHITE, OUTLINED)
end

return cursors
