-- The board, from back to front: floor, puddle, glass, ooze, fittings, cursor.

local Ease = require "cairn.ease"
local art = require "view.art"
local boards = require "rules.board"
local colors = require "view.colors"
local cursors = require "view.cursor"
local effects = require "view.effects"
local flows = require "rules.flow"
local layout = require "layout"
local ooze = require "view.ooze"
local pieces = require "rules.pieces"

local view = {}

local CELL, BOARD, EMPTY = layout.CELL, layout.BOARD, pieces.EMPTY
local RIM = 4
local ARROW_SIZE = 3
local SLIDE_FRAMES = 5
local FLASH_FRAMES = 5
local PUDDLE_FRAMES, PUDDLE_SIZE = 110, 14
local TRAY_RINGS = { { 3, colors.INK }, { 2, colors.BRASS }, { 1, colors.INK } } -- margin, colour
local RIM_COLORS = { colors.INK, colors.SLATE, colors.STEEL, colors.INK } -- from the inside out

-- What lies under the pieces stays the same all through a round, so it is kept as a picture.
local ground = { picture = newImage(BOARD.width, BOARD.height) }

-- A small triangle that points to a side, with its base `ahead` pixels past the point (x, y).
local function drawArrow(x, y, side, ahead, color)
  local dx, dy = pieces.DX[side], pieces.DY[side]
  for half = 1, ARROW_SIZE do
    local distance = ahead + ARROW_SIZE - half + 0.5
    if dx == 0 then
      rectFill(x - half, y + dy * distance, 2 * half, 1, color)
    else
      rectFill(x + dx * distance, y - half, 1, 2 * half, color)
    end
  end
end

-- The cell before a gap in the wall has an arrow on its floor, and a mouth through the rim.
local function drawGap(flow, cellX, cellY, side)
  local x, y = layout.middle(cellX, cellY)
  drawArrow(x, y, side, frame() // 16 % 3 - 1, colors.GLASS_LIGHT)
  local inside = colors.INK
  for index = 1, flow.filled do
    local step = flow.path[index]
    local isHere = step.x == cellX and step.y == cellY
    if isHere and (step.from == side or step.to == side) then inside = colors.OOZE_LIGHT end
  end
  local dx, dy, reach = pieces.DX[side], pieces.DY[side], (CELL + RIM) // 2
  for _, ring in ipairs({ { 4, colors.INK }, { 3, colors.CYAN }, { 2, inside } }) do
    local halfX, halfY = dx == 0 and ring[1] or RIM // 2, dy == 0 and ring[1] or RIM // 2
    rectFill(x + dx * reach - halfX, y + dy * reach - halfY, 2 * halfX, 2 * halfY, ring[2])
  end
end

local function drawRim(round)
  for ring, color in ipairs(RIM_COLORS) do
    rectStroke(
      BOARD.x - ring,
      BOARD.y - ring,
      BOARD.width + 2 * ring,
      BOARD.height + 2 * ring,
      color
    )
  end
  for _, row in ipairs(round.level.gapRows or {}) do
    drawGap(round.flows[1], 1, row, "left")
    drawGap(round.flows[1], boards.COLUMNS, row, "right")
  end
  for _, column in ipairs(round.level.gapColumns or {}) do
    drawGap(round.flows[1], column, 1, "up")
    drawGap(round.flows[1], column, boards.ROWS, "down")
  end
end

local function isPost(board, x, y)
  if y == 1 or y == boards.ROWS then return false end
  return board.cells:get(x, y - 1) ~= pieces.OBSTACLE
    and board.cells:get(x, y + 1) ~= pieces.OBSTACLE
end

-- Bricks, with a framed hollow wherever there is a block or the gap.
local function drawTray(round)
  for x, y in boards.each(round.board) do
    art.tile("wall", round.level.theme, layout.corner(x, y))
  end
  for _, ring in ipairs(TRAY_RINGS) do
    local out, color = ring[1], ring[2]
    for x, y, piece in boards.each(round.board) do
      if piece ~= pieces.OBSTACLE then
        local left, top = layout.corner(x, y)
        rectFill(left - out, top - out, CELL + 2 * out, CELL + 2 * out, color)
      end
    end
  end
  for x, y, piece in boards.each(round.board) do
    if piece == pieces.OBSTACLE and isPost(round.board, x, y) then
      art.tile("obstacle", round.level.theme, layout.corner(x, y))
    end
  end
end

local function drawFloor(round)
  local theme = round.level.theme
  for x, y, piece in boards.each(round.board) do
    local left, top = layout.corner(x, y)
    if piece == pieces.OBSTACLE then
      art.tile("obstacle", theme, left, top)
    else
      art.tile((x * x + y * 5 + x * y) % 11 == 0 and "cracked" or "floor", theme, left, top)
    end
  end
end

local function paintGround(round)
  local cameraX, cameraY = camera(BOARD.x, BOARD.y)
  drawTo(ground.picture)
  clear(art.TRANSPARENT)
  if round.level.solution then
    drawTray(round)
  else
    drawFloor(round)
  end
  drawTo()
  camera(cameraX, cameraY)
  ground.board, ground.since = round.board, frame()
end

local function drawGround(round)
  if ground.board ~= round.board or frame() - ground.since >= art.PICTURE_LIFE then
    paintGround(round)
  end
  drawImage(ground.picture, BOARD.x, BOARD.y)
end

-- Where a piece is drawn, which is short of its place while it slides there.
local function slid(fx, change, left, top)
  local behind = math.round(CELL * (1 - Ease.outQuad((fx.age - change.at + 1) / SLIDE_FRAMES)))
  return left + pieces.DX[change.side] * behind, top + pieces.DY[change.side] * behind
end

local function placeOf(fx, x, y)
  local left, top = layout.corner(x, y)
  local change = fx.changes[boards.key(x, y)]
  if change and change.side then return slid(fx, change, left, top) end
  return left, top
end

-- The key, piece, left and top of each piece, in reading order. The list is reused, and may be longer.
local placed = { length = 0 }

local function placePieces(round, fx)
  local cells, key, length = round.board.cells, 0, 0
  for y = 1, boards.ROWS do
    for x = 1, boards.COLUMNS do
      key = key + 1
      local piece = cells:get(x, y)
      if piece > EMPTY then
        placed[length + 1], placed[length + 2] = key, piece
        placed[length + 3], placed[length + 4] = placeOf(fx, x, y)
        length = length + 4
      end
    end
  end
  placed.length = length
end

local function forEachPiece(round, fx, drawOne)
  for at = 1, placed.length, 4 do
    drawOne(round, fx, placed[at], placed[at + 1], placed[at + 2], placed[at + 3])
  end
end

-- Pipe that is joined to a source has tinted glass, so a break is seen at a glance.
local function glowOf(round, key)
  local second = round.flows[2]
  if second and second.onPath[key] then return colors.PINK_GLOW end
  return round.flows[1].onPath[key] and colors.OOZE_GLOW
end

local function drawBack(round, fx, key, piece, left, top)
  local level, change, glow = round.level, fx.changes[key], glowOf(round, key)
  if level.solution then
    art.tile(pieces.kind(piece) == "blank" and "blank" or "block", level.theme, left, top)
  end
  if glow then
    colorSwap(colors.GLASS, glow)
    colorSwap(colors.GLASS_LIGHT, glow + 1)
  end
  local isFlashing = change and not change.side and fx.age - change.at < FLASH_FRAMES
  if isFlashing then tint(2) end
  art.back(piece, left, top)
  if glow then colorSwap() end
  if isFlashing then tint() end
end

local function exitOf(step)
  return step.to == "stop" and pieces.OPPOSITE[step.from] or step.to
end

local function drawBeads(flow, fx, player)
  for index = flow.filled + 1, #flow.path do
    local step = flow.path[index]
    local left, top = placeOf(fx, step.x, step.y)
    ooze.bead(step.from, exitOf(step), left, top, player)
  end
end

local function drawOoze(flow, fx, player)
  local source = flow.source
  local share, current = flow.elapsed / flow.duration, math.floor(fx.current)
  local left, top = layout.corner(source.x, source.y)
  if flow.state == "waiting" then return ooze.tank(left + 3, top + 3, CELL - 6, share) end

  local tip = flow.state == "running" and flow.filled + share or math.huge
  ooze.stream(pieces.OPPOSITE[source.to], source.to, left, top, -current, tip + 1, player)
  ooze.tank(left + 3, top + 3, CELL - 6, 1)
  for index = 1, math.min(flow.filled + 1, #flow.path) do
    local step, filled = flow.path[index], tip - index + 1
    left, top = layout.corner(step.x, step.y)
    ooze.stream(step.from, exitOf(step), left, top, index * CELL - current, filled, player)
    if pieces.kind(flow.board.cells:get(step.x, step.y)) == "reservoir" then
      ooze.tank(left + 2, top + 2, CELL - 4, math.min(filled, 1))
    end
  end
end

local function drawFront(_, _, _, piece, left, top)
  art.front(piece, left, top)
end

local function drawPuddle(flow, fx)
  if flow.state ~= "spilled" then return end
  local x, y = effects.leakAt(flow)
  ooze.puddle(x, y, PUDDLE_SIZE * Ease.outCubic((fx.age - fx.spilledAt) / PUDDLE_FRAMES))
end

-- An arrow at the open end of the pipeline. In danger it shakes.
local function drawOpenEnd(flow)
  if flow.stop.reason == "stop" then return end
  local x, y = effects.leakAt(flow)
  local danger = flows.inDanger(flow)
  local nudge = frame() // (danger and 5 or 20) % 2 - 1
  local color = danger and nudge == 0 and colors.WHITE or danger and colors.CORAL
  drawArrow(x, y, pieces.OPPOSITE[flow.stop.from], nudge, color or colors.OOZE_BRIGHT)
end

local function forEachOoze(round, fx, drawOne)
  for player, flow in ipairs(round.flows) do
    art.dye(player)
    drawOne(flow, fx, player)
    colorSwap()
  end
end

---@param round Round
---@param fx Effects
function view.draw(round, fx)
  drawGround(round)
  drawRim(round)
  forEachOoze(round, fx, drawPuddle)
  placePieces(round, fx)
  forEachPiece(round, fx, drawBack)
  forEachOoze(round, fx, drawBeads)
  forEachOoze(round, fx, drawOoze)
  forEachPiece(round, fx, drawFront)
  if not round.ending then
    cursors.draw(round, fx)
    forEachOoze(round, fx, drawOpenEnd)
  end
  fx.particles:draw()
  fx.floaters:draw(colors.INK)
end

return view
