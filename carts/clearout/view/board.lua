-- The crate, its pieces, the cursor and the hint. Every animation is worked out from the round's
-- phase and age, so an undo in the middle of one leaves nothing behind.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local art = require "view.art"
local colors = require "view.colors"
local layout = require "layout"
local rounds = require "rules.round"

local CELL = layout.CELL
local POUR = { rows = 10, frames = 22 } -- how far each piece drops at the opening, and for how long
local SQUASH = 0.22
local CORNER = 4 -- the length of the cursor's brackets

local boardView = {}

local function drawCrate(size, topRow)
  local left, top = layout.corner(size, 1, topRow)
  top = math.round(top)
  local width, height = size.width * CELL, layout.COUNTER - top
  rectFill(left - 4, top - 4, width + 8, height + 12, colors.INK, 2)
  rectFill(left - 3, top - 3, width + 6, height + 10, colors.WOOD, 1)
  line(left - 2, top - 3, left + width + 1, top - 3, colors.WOOD_LIGHT)
  rectFill(left - 1, top - 1, width + 2, height + 8, colors.INK)
  rectFill(left, top, width, height, colors.CRATE)
  for y = 1, size.height do
    local _, cellY = layout.corner(size, 1, y)
    local hidden = math.max(0, top - cellY)
    for x = y % 2 + 1, size.width, 2 do
      rectFill(left + (x - 1) * CELL, cellY + hidden, CELL, CELL - hidden, colors.CRATE_LIGHT)
    end
  end
end

-- The step from a cell to its partner in a move, if it has one.
local function partnerOf(move, x, y)
  if x == move.x1 and y == move.y1 then return move.x2 - x, move.y2 - y end
  if x == move.x2 and y == move.y2 then return move.x1 - x, move.y1 - y end
  return 0, 0
end

-- The rows still to fall, and then the squash of the landing.
local function drop(rows, age, frames)
  local t, landed = math.max(0, age / frames), age - frames
  if landed < 0 then return 0, -rows * (1 - t * t), 0 end
  return 0, 0, math.max(0, 1 - landed / rounds.LAND) * SQUASH
end

-- For each phase, how a piece is displaced, in cells, and squashed.
local MOTIONS = {}

function MOTIONS.opening(round, x, y)
  local delay = (round.size.height - y) * 2 + x
  return drop(POUR.rows, round.age - delay, POUR.frames)
end

function MOTIONS.swapping(round, x, y)
  local dx, dy = partnerOf(round.move, x, y)
  local left = 1 - Ease.inOutQuad(round.age / round.duration)
  return dx * left, dy * left, 0
end

function MOTIONS.refusing(round, x, y)
  local dx, dy = partnerOf(round.move, x, y)
  local out = math.sin(round.age / round.duration * math.pi) * 0.4
  return dx * out, dy * out, 0
end

function MOTIONS.falling(round, x, y)
  for _, fall in ipairs(round.falls) do
    if fall.x == x and fall.to == y then
      return drop(y - fall.from, round.age, rounds.fallTime(y - fall.from))
    end
  end
  return 0, 0, 0
end

local function idle(round, x, y, move)
  if move then
    local dx, dy = partnerOf(move, x, y)
    local out = math.max(0, math.sin(frame() / 6)) * 0.16
    return dx * out, dy * out, 0
  end
  local isShivering = round.board:get(x, y) == round.stranded and frame() % 40 < 16
  return isShivering and (frame() // 2 % 2 * 2 - 1) / CELL or 0, 0, 0
end

local function drawPieces(round)
  local board, size, motion = round.board, round.size, MOTIONS[round.phase] or idle
  local shown = round.phase == "ready" and rounds.shownMove(round)
  for x = 1, size.width do
    for y = board:top(x), size.height do
      local kind = board:get(x, y)
      if kind ~= 0 then
        local dx, dy, squash = motion(round, x, y, shown)
        local atX, atY = layout.middle(size, x + dx, y + dy + squash / 2)
        art.piece(kind, math.round(atX), math.round(atY), 1 + squash, 1 - squash)
      end
    end
  end
end

local function drawMatched(round)
  local swell = 1 + 0.35 * Ease.inQuad(round.age / round.duration)
  if round.age % 8 < 4 then art.silhouette(colors.WHITE) end
  for _, cell in ipairs(round.matched) do
    local x, y = layout.middle(round.size, cell.x, cell.y)
    art.piece(round.board:get(cell.x, cell.y), x, y, swell)
  end
  colorSwap()
end

local function drawMarks(round)
  for _, cell in ipairs(round.stranded and round.board:find(round.stranded) or {}) do
    local x, y = layout.corner(round.size, cell.x, cell.y)
    rectFill(x, y, CELL, CELL, colors.RED_DARK, 2)
  end
  local move = rounds.shownMove(round)
  if not move then return end
  local x, y = layout.corner(round.size, math.min(move.x1, move.x2), math.min(move.y1, move.y2))
  local width, height = math.abs(move.x2 - move.x1) + 1, math.abs(move.y2 - move.y1) + 1
  local edge = frame() % 30 < 15 and colors.WHITE or colors.GOLD
  rectFill(x - 2, y - 2, width * CELL + 4, height * CELL + 4, edge, 3)
  rectFill(x, y, width * CELL, height * CELL, colors.TEAL_LIGHT, 2)
end

local function drawBrackets(x, y, reach, color)
  for sideX = -1, 1, 2 do
    for sideY = -1, 1, 2 do
      local cornerX, cornerY = x + sideX * reach, y + sideY * reach
      line(cornerX, cornerY, cornerX - sideX * (CORNER - 1), cornerY, color)
      line(cornerX, cornerY, cornerX, cornerY - sideY * (CORNER - 1), color)
    end
  end
end

local function drawCursor(round, cursor, fx)
  local x, y = layout.middle(round.size, fx.cursorX, fx.cursorY)
  x, y = math.round(x), math.round(y)
  if cursor.isHolding and round.phase == "ready" then
    rectFill(x - 9, y - 9, CELL + 4, CELL + 4, colors.INK, 3)
    rectFill(x - 8, y - 8, CELL + 2, CELL + 2, colors.CREAM, 2)
    art.piece(round.board:get(cursor.x, cursor.y), x, y - frame() // 10 % 2)
    return
  end
  local reach = CELL / 2 - 0.5 + frame() // 20 % 2
  drawBrackets(x - 0.5, y - 0.5, reach + 2, colors.INK)
  drawBrackets(x - 0.5, y - 0.5, reach + 1, colors.WHITE)
  drawBrackets(x - 0.5, y - 0.5, reach, colors.WHITE)
end

local function drawStocking(round)
  local y = layout.COUNTER - round.size.height * CELL // 2
  for kind = 1, 3 do
    local hop = math.abs(math.sin(round.age / 8 - kind * 0.7)) * 5
    art.piece(kind, layout.MIDDLE + (kind - 2) * (CELL + 1), y - 4 - hop)
  end
  Label.center("Stocking up", layout.MIDDLE, y + 8, colors.CREAM_DARK)
end

---@param round Round
---@param cursor Cursor
---@param fx Effects
function boardView.draw(round, cursor, fx)
  camera(fx.shake.x, fx.shake.y)
  drawCrate(round.size, fx.topRow)
  if round.phase == "ready" or round.phase == "stuck" then drawMarks(round) end
  drawPieces(round)
  if round.phase == "popping" then drawMatched(round) end
  if round.phase == "making" then
    drawStocking(round)
  elseif round.phase ~= "opening" and not rounds.isOver(round) then
    drawCursor(round, cursor, fx)
  end
  camera()
end

return boardView
