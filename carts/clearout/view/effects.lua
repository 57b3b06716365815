-- All that moves for show: juice, sold goods flying to their tags, points, shakes and the sunset.

local Ease = require "cairn.ease"
local Floaters = require "cairn.floaters"
local Shake = require "cairn.shake"
local art = require "view.art"
local colors = require "view.colors"
local layout = require "layout"
local rounds = require "rules.round"

local FLIGHT, FLIGHT_GAP, FLIGHT_ARC = 26, 2, 26 -- frames; frames between pieces; pixels
local COMBO_SHOWN, CAT_AWAKE, CONFETTI = 50, 90, 100 -- frames
local COMBO_Y = 34

---@class Flier
---@field kind integer
---@field x number where it set off
---@field y number
---@field toX number
---@field age integer negative until it sets off

---@class Effects
---@field particles Particles
---@field floaters Floaters
---@field shake Shake
---@field fliers Flier[]
---@field cursorX number trails the cursor, in cells
---@field cursorY number
---@field topRow number the crate's, which sinks with the pile
---@field score number trails the score
---@field dusk number 0 to 1, trails the share of the board that is gone
---@field combo integer the link last called out
---@field comboLeft integer frames
---@field catAwake integer frames

local effects = {}

---@param cursor Cursor
---@return Effects
function effects.new(cursor)
  return {
    particles = newParticles(512),
    floaters = Floaters.new(),
    shake = Shake.new(),
    fliers = {},
    cursorX = cursor.x,
    cursorY = cursor.y,
    topRow = 1,
    score = 0,
    dusk = 0,
    combo = 0,
    comboLeft = 0,
    catAwake = 0,
  }
end

local function splash(fx, kind, x, y)
  fx.particles:emit(x, y, 9, {
    speed = { 0.4, 1.7 },
    vy = -0.5,
    gravity = 0.1,
    radius = 3,
    life = { 16, 30 },
    size = { 1, 2.2 },
    endSize = 0,
    colors = colors.JUICE[kind],
  })
end

local function pop(fx, event, round)
  local sumX, sumY, count = 0, 0, #event.pieces
  for i, piece in ipairs(event.pieces) do
    local x, y = layout.middle(round.size, piece.x, piece.y)
    local toX = layout.tagX(round.stock, piece.kind) + 5
    splash(fx, piece.kind, x, y)
    fx.fliers[#fx.fliers + 1] =
      { kind = piece.kind, x = x, y = y, toX = toX, age = -i * FLIGHT_GAP }
    sumX, sumY = sumX + x, sumY + y
  end
  local color = round.link > 1 and colors.GOLD or colors.WHITE
  fx.floaters:add("+" .. event.points, sumX // count, sumY // count - 4, color)
  fx.shake:add(math.min(4, round.link - 1 + (count - 3) / 2))
  if round.link > 1 then
    fx.combo, fx.comboLeft, fx.catAwake = round.link, COMBO_SHOWN, CAT_AWAKE
  end
end

local function undo(fx, event, round)
  fx.fliers, fx.comboLeft, fx.floaters = {}, 0, Floaters.new()
  local puff = { radius = 5, life = { 8, 16 }, size = 2, endSize = 0, colors = { colors.CREAM } }
  for _, piece in ipairs(event.pieces) do
    local x, y = layout.middle(round.size, piece.x, piece.y)
    fx.particles:emit(x, y, 4, puff)
  end
end

---@param fx Effects
---@param event RoundEvent
---@param round Round
function effects.react(fx, event, round)
  if event.name == "pop" then
    pop(fx, event, round)
  elseif event.name == "undo" then
    undo(fx, event, round)
  elseif event.name == "hint" then
    fx.floaters:add(event.points or 0, layout.BUTTONS[2].x + 17, layout.TAGS.y, colors.PINK)
  elseif event.name == "lost" or event.name == "stuck" then
    fx.shake:add(2)
    fx.catAwake = CAT_AWAKE
  end
end

---Throws one frame's confetti, from each side in turn, unless it has all been thrown.
---@param fx Effects
---@param age integer
function effects.confetti(fx, age)
  if age >= CONFETTI then return end
  local side = age % 2
  fx.particles:emit(side * layout.WIDTH, layout.COUNTER, 2, {
    speed = { 1.5, 5 },
    angle = -math.pi / 2 + (0.5 - side) * 0.7,
    spread = 0.7,
    gravity = 0.05,
    drag = 0.03,
    life = { 60, 110 },
    size = { 0.5, 1.2 },
    shape = "square",
    colors = colors.JUICE[age // 2 % #colors.JUICE + 1],
  })
end

---@param fx Effects
---@param round Round
---@param cursor Cursor
function effects.update(fx, round, cursor)
  fx.dusk = math.lerp(fx.dusk, round.maker and 0 or 1 - round.board:count() / round.pieces, 0.04)
  fx.score = math.lerp(fx.score, round.matches + round.combos, 0.25)
  fx.cursorX, fx.cursorY =
    math.lerp(fx.cursorX, cursor.x, 0.5), math.lerp(fx.cursorY, cursor.y, 0.5)
  if round.phase == "ready" or rounds.isOver(round) then
    local top = rounds.topRow(round)
    fx.topRow = math.lerp(fx.topRow, top, top < fx.topRow and 0.5 or 0.15)
  end
  fx.comboLeft = math.max(0, fx.comboLeft - 1)
  fx.catAwake = (round.hint or round.phase == "cleared") and 1 or math.max(0, fx.catAwake - 1)
  for i = #fx.fliers, 1, -1 do
    fx.fliers[i].age = fx.fliers[i].age + 1
    if fx.fliers[i].age > FLIGHT then table.remove(fx.fliers, i) end
  end
  if round.phase == "cleared" then effects.confetti(fx, round.age) end
  fx.particles:update()
  fx.floaters:update()
  fx.shake:update()
end

local function drawCombo(fx)
  local y = COMBO_Y - 10 * (1 - Ease.outBack((COMBO_SHOWN - fx.comboLeft) / 10))
  local color = fx.comboLeft % 8 < 4 and colors.GOLD or colors.WHITE
  local style = { align = "center", scale = 2, outline = colors.INK }
  text("COMBO x" .. fx.combo, layout.MIDDLE, y, color, style)
end

---@param fx Effects
function effects.draw(fx)
  fx.particles:draw()
  for _, flier in ipairs(fx.fliers) do
    local t = math.max(0, flier.age / FLIGHT)
    local y = math.lerp(flier.y, layout.TAGS.y + 4, t * t) - FLIGHT_ARC * 2 * t * (1 - t)
    art.icon(flier.kind, math.lerp(flier.x, flier.toX, t), y)
  end
  fx.floaters:draw(colors.INK)
  if fx.comboLeft > 0 then drawCombo(fx) end
end

return effects
