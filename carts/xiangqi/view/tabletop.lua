-- The board and its pieces, with the last move, check, and the moves of the piece in hand.
local Ease = require "cairn.ease"
local board = require "rules.board"
local colors = require "view.colors"
local effects = require "view.effects"
local layout = require "layout"
local pieces = require "view.pieces"

local LIFT = 2 -- pixels that a held piece rises
local HOP = 5 -- and a moving one
local BLINK = 16 -- frames
local CURSOR_REACH, CURSOR_ARM = 8, 5
local GLOW_RADIUS, HALO_RADIUS = 9.9, 8.6
local ARROW_HEAD, ARROW_WING, ARROW_GAP = 6, 4, 5
local RIPPLES = 7

local tabletop = {}

local function mark(name, square, bottom, color)
  local x, y = layout.pointOf(square, bottom)
  pieces.drawMark(name, x, y, color)
end

local function glow(square, bottom, color)
  local x, y = layout.pointOf(square, bottom)
  circFill(x, y, GLOW_RADIUS, color)
end

local function drawRiver()
  for i = 1, RIPPLES do
    local x = (i * 53 + frame() / (9 + i % 3 * 3)) % (layout.WIDTH + 8) - 4
    local y = layout.RIVER_Y - 6 + i * 5 % 12
    for dx = 0, 2 + i % 3 do
      if getPixel(x + dx, y) == colors.WATER then setPixel(x + dx, y, colors.FOAM) end
    end
  end
end

-- Everything that lies under the pieces.
local function drawMarks(game, fx, held, bottom)
  local last = game.plies[#game.plies]
  if last then
    local from, to = board.ends(last.move)
    mark("ring", from, bottom, colors.BLUE)
    local x, y = layout.pointOf(to, bottom)
    if not fx.slide then rectFill(x - 8, y - 8, 17, 17, colors.BLUE, 1) end
  end
  if game.check and not fx.slide then
    local color = frame() // BLINK % 2 == 0 and colors.YELLOW or colors.CORAL
    glow(game.pos.generals[game.pos.side], bottom, color)
  end
  if not held then return end
  for _, move in ipairs(game.legal) do
    local from, to = board.ends(move)
    if from == held and game.pos.cells[to] == 0 then
      mark("dot", to, bottom)
    elseif from == held then
      glow(to, bottom, colors.JADE)
    end
  end
end

local function drawStanding(game, fx, held, bottom, icons)
  local cells = game.pos.cells
  local landing = fx.slide and select(2, board.ends(fx.slide.ply.move))
  for square = board.FIRST, board.LAST do
    local piece = square == landing and fx.slide.ply.captured or cells[square]
    if piece and piece ~= 0 and square ~= held then
      local x, y = layout.pointOf(square, bottom)
      pieces.draw(piece, x, y, icons)
    end
  end
end

local function drawLifted(piece, x, y, height, icons)
  pieces.drawMark("shadow", x, y)
  pieces.draw(piece, x, y - height, icons)
end

local function drawSliding(game, slide, bottom, icons)
  local from, to = board.ends(slide.ply.move)
  local fromX, fromY = layout.pointOf(from, bottom)
  local toX, toY = layout.pointOf(to, bottom)
  local time = slide.age / effects.SLIDE_FRAMES
  local along = Ease.inOutQuad(time)
  local x, y = math.lerp(fromX, toX, along), math.lerp(fromY, toY, along)
  drawLifted(game.pos.cells[to], math.round(x), math.round(y), 4 * HOP * time * (1 - time), icons)
end

local function drawCursor(square, bottom, reach, color, inner)
  local x, y = layout.pointOf(square, bottom)
  for dx = -1, 1, 2 do
    for dy = -1, 1, 2 do
      for inset = 0, 1 do
        local cornerX, cornerY = x + dx * (reach - inset), y + dy * (reach - inset)
        local shade = inset == 0 and color or inner
        line(cornerX, cornerY, x + dx * (reach - CURSOR_ARM), cornerY, shade)
        line(cornerX, cornerY, cornerX, y + dy * (reach - CURSOR_ARM), shade)
      end
    end
  end
end

local function drawHand(game, seat, held, icons)
  local hand, bottom = seat.hand, seat.bottom
  if not (game.result or seat.dialog or seat.browser) then
    local live = game.pos.side == seat.side and not seat.pane.draft
    local reach = CURSOR_REACH + (live and frame() // BLINK % 2 or 0)
    drawCursor(
      hand.cursors[seat.side],
      bottom,
      reach,
      live and colors.PINE or colors.ASH,
      live and colors.JADE or colors.GREY
    )
  end
  if not held then return end
  local x, y = layout.pointOf(held, bottom)
  if hand.grip and hand.grip.moved then
    x, y = hand.grip.x, hand.grip.y
  end
  pieces.drawMark("shadow", x, y)
  circFill(x, y - LIFT, HALO_RADIUS, colors.YELLOW)
  pieces.draw(game.pos.cells[held], x, y - LIFT, icons)
end

-- An arrow from one point to another, with a dark edge so that it shows on any ground.
---@param move integer
---@param bottom integer
---@param color integer
function tabletop.drawArrow(move, bottom, color)
  local from, to = board.ends(move)
  local x1, y1 = layout.pointOf(from, bottom)
  local x2, y2 = layout.pointOf(to, bottom)
  local length = math.sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1))
  local dx, dy = (x2 - x1) / length, (y2 - y1) / length
  local neck, outline = length - ARROW_HEAD, {}
  local function corner(along, aside)
    outline[#outline + 1] = math.round(x1 + dx * along - dy * aside)
    outline[#outline + 1] = math.round(y1 + dy * along + dx * aside)
  end
  corner(ARROW_GAP, -2)
  corner(neck, -2)
  corner(neck, -ARROW_WING - 1)
  corner(length + 1, 0)
  corner(neck, ARROW_WING + 1)
  corner(neck, 2)
  corner(ARROW_GAP, 2)
  polyFill(outline, color)
  polyStroke(outline, colors.INK)
end

---@param hint Hint
---@param bottom integer
function tabletop.drawHint(hint, bottom)
  local move = hint.thought.move
  if move and hint.whole then return tabletop.drawArrow(move, bottom, colors.MINT) end
  if not move then return end
  local x, y = layout.pointOf((board.ends(move)), bottom)
  for radius = 8, 9 + frame() // BLINK % 2 do
    circStroke(x, y, radius + 0.4, colors.JADE)
  end
  circFill(x + 6, y - 8, 5.4, colors.INK)
  pieces.drawMark("lamp", x + 6, y - 7)
end

---@param game Game
---@param fx Effects
---@param icons boolean
---@param seat? Seat nil for the demo
function tabletop.draw(game, fx, icons, seat)
  local bottom, held = seat and seat.bottom or board.RED, seat and seat.hand.held
  if held and game.pos.cells[held] == 0 then held = nil end -- taken back in this very frame
  camera(0, fx.shake.y)
  drawImage(image("board"), 0, layout.BOARD_Y)
  drawRiver()
  drawMarks(game, fx, held, bottom)
  drawStanding(game, fx, held, bottom, icons)
  if fx.slide then drawSliding(game, fx.slide, bottom, icons) end
  if seat then drawHand(game, seat, held, icons) end
  fx.chips[bottom]:draw()
  camera()
end

return tabletop
