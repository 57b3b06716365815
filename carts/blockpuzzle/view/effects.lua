-- What a well shows of its board's events: sparks, shakes, badges and its creature's mood.
-- Places are as in Layout.corner.

local Board = require "rules.board"
local Colors = require "view.colors"
local Ease = require "cairn.ease"
local Floaters = require "cairn.floaters"
local Layout = require "view.layout"
local Shake = require "cairn.shake"
local Tuning = require "rules.tuning"

local CELL = Layout.CELL
local GLAD_TIME, REFUSE_TIME = 80, 8
local BADGE_HEIGHT = 10
local PRAISE = { [3] = "Nice!", [4] = "Great!", [5] = "Superb!", [6] = "Tidal!" } -- by chain

local Effects = {}

---@class Effects
---@field sparks Particles
---@field shake Shake
---@field badges Floaters
---@field words Floaters
---@field glad integer frames left
---@field refused integer frames left of the cursor's shake
---@field pointing boolean the pointer was used last, so the cursor keeps out of the way

---@return Effects
function Effects.new()
  return {
    sparks = newParticles(400),
    shake = Shake.new(0.86),
    badges = Floaters.new { life = 64, rise = 9 },
    words = Floaters.new { life = 70, rise = 10 },
    glad = 0,
    refused = 0,
    pointing = false,
  }
end

local function middleOf(board, block)
  return Layout.corner(board, block.x + 0.5, block.y + 0.5)
end

local function addBadge(effects, caption, color, x, y)
  local margin = textWidth(caption) // 2 + 3
  x = math.clamp(x, margin, Layout.WIDTH - margin)
  effects.badges:add(caption, x, math.max(y, Layout.TOP), color)
  effects.glad = GLAD_TIME
end

local ON = {}

function ON.pop(effects, event, x, y)
  local ramp, force = Colors.BLOCK_RAMPS[event.block.color], math.min(event.length, 5)
  local colors = { Colors.WHITE, ramp + 6, ramp + 5, ramp + 4, ramp + 3 }
  -- stylua: ignore
  effects.sparks:emit(x, y, 6 + 2 * force, {
    speed = { 0.8, 1.4 + force / 4 }, drag = 0.08, gravity = 0.02, life = { 14, 26 },
    size = { 1, 1.8 }, endSize = 0, colors = colors,
  })
  -- stylua: ignore
  effects.sparks:emit(x, y, 2, {
    speed = 0.2, radius = 3, gravity = -0.025, life = { 30, 50 }, colors = { Colors.PALE, Colors.QUIET },
  })
end

local function chips(effects, x, y, count)
  -- stylua: ignore
  effects.sparks:emit(x, y, count, {
    speed = { 0.4, 1.3 }, vy = -0.5, radius = 4, gravity = 0.09, life = { 14, 26 }, size = { 0, 1 },
    shape = "square", colors = { Colors.STONE + 6, Colors.STONE + 5, Colors.STONE + 3 },
  })
end

function ON.reveal(effects, event, x, y)
  if event.block.y >= Board.TOP then chips(effects, x, y, 4) end
end

function ON.thud(effects, event, x, y)
  effects.shake:add(math.min(2 + event.size / 5, 6))
  for back = 0, event.block.slab.width - 1 do
    chips(effects, x - back * CELL, y + CELL // 2, 3)
  end
end

function ON.crack(effects)
  effects.shake:add(2)
end

function ON.match(effects, event, x, y)
  if event.size > 3 then addBadge(effects, tostring(event.size), Colors.COMBO, x, y - 3) end
end

function ON.chain(effects, event, x, y)
  addBadge(effects, "×" .. event.length, Colors.CHAIN, x, y - 3 - BADGE_HEIGHT)
  effects.shake:add(math.min(event.length / 2, 3))
end

function ON.chainEnd(effects, event)
  local praise = PRAISE[math.min(event.length, 6)]
  if praise then effects.words:add(praise, Layout.WIDTH // 2, Layout.TOP + 48, Colors.GOLD) end
end

function ON.faster(effects)
  effects.words:add("Faster!", Layout.WIDTH // 2, Layout.TOP + 6, Colors.PALE)
end

function ON.lose(effects)
  effects.shake:add(7)
end

function ON.refuse(effects)
  effects.refused = REFUSE_TIME
end

function ON.undo(effects)
  effects.sparks:clear()
  effects.badges.list, effects.words.list, effects.glad = {}, {}, 0
end

ON.hint = ON.undo

function ON.grab(effects)
  effects.pointing = true
end

---@param effects Effects
---@param seat Seat after its step
function Effects.update(effects, seat)
  local pad = seat.pad
  if pad.dx ~= 0 or pad.dy ~= 0 or pad.pressed.a or pad.pressed.x then effects.pointing = false end
  effects.glad, effects.refused = math.max(effects.glad - 1, 0), math.max(effects.refused - 1, 0)
  for _, event in ipairs(seat.board.events) do
    local react = ON[event.kind]
    if react and event.block then
      react(effects, event, middleOf(seat.board, event.block))
    elseif react then
      react(effects, event)
    end
  end
  effects.sparks:update()
  effects.shake:update()
  effects.badges:update()
  effects.words:update()
end

---@param effects Effects
---@param board Board
---@param won boolean
---@return "calm"|"glad"|"worried"|"beaten"
function Effects.mood(effects, board, won)
  if board.lost then return "beaten" end
  if won or effects.glad > 0 then return "glad" end
  return Board.headroom(board) <= Tuning.DANGER_ROWS and "worried" or "calm"
end

local function drawBadge(badge)
  local open = Ease.outBack(math.min(badge.age, badge.life - badge.age) / 8)
  local width, height = math.round((textWidth(badge.text) + 5) * open), BADGE_HEIGHT
  local x, y = badge.x - width // 2, badge.y - 2
  rectFill(x - 1, y - 1, width + 2, height + 2, Colors.INK, 3)
  rectFill(x, y, width, height, badge.color, 2)
  rectStroke(x, y, width, height, Colors.WHITE, 2)
  if open > 0.8 then
    text(badge.text, x + (width - textWidth(badge.text) + 1) // 2, badge.y, Colors.WHITE)
  end
end

---@param effects Effects
function Effects.draw(effects)
  effects.sparks:draw()
  for _, badge in ipairs(effects.badges.list) do
    drawBadge(badge)
  end
  effects.words:draw(Colors.INK)
end

return Effects
