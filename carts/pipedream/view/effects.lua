-- All that moves on the screen without mattering to the rules. It follows a round's events.

local Floaters = require "cairn.floaters"
local Shake = require "cairn.shake"
local boards = require "rules.board"
local colors = require "view.colors"
local layout = require "layout"
local pieces = require "rules.pieces"
local rounds = require "rules.round"

---@class Effects
---@field particles Particles
---@field floaters Floaters
---@field shake Shake
---@field age integer frames since the round began
---@field changes table<integer, {at: integer, side: Side?}> by cell: when and whence it changed
---@field queueMovedAt integer[] by player
---@field refusals {at: integer, why: string?}[] each player's latest
---@field spilledAt? integer
---@field penalty integer for the unused pipes taken so far
---@field current number pixels that the ooze's ripples have travelled

local effects = {}

local MAX_PARTICLES = 300
local LONG_AGO = -1000
local CURRENT, HURRIED_CURRENT = 0.2, 0.9 -- pixels a frame
local SPURT_FRAMES = 50
local BIG_POINTS = 500
local FLOATING = { life = 40, rise = 10 }

local DUST =
  { speed = { 0.5, 0.9 }, life = { 8, 14 }, radius = 5, colors = { colors.PALE, colors.STEEL } }
local SHARDS = {
  speed = { 0.6, 1.8 },
  life = { 14, 28 },
  gravity = 0.08,
  colors = { colors.WHITE, colors.CYAN, colors.SILVER, colors.STEEL },
}
local SPARKS = {
  speed = { 0.6, 1.8 },
  life = { 16, 32 },
  drag = 0.06,
  shape = "spark",
  colors = { colors.WHITE, colors.CREAM, colors.GOLD, colors.BRASS },
}

-- `darkest` is the first of the seven shades of an ooze.
local function dropsOf(darkest)
  return {
    speed = { 0.4, 1.4 },
    vy = -0.7,
    life = { 14, 30 },
    gravity = 0.08,
    size = { 0, 1.4 },
    colors = { darkest + 6, darkest + 5, darkest + 4, darkest + 2 },
  }
end

local DROPS, PINK_DROPS = dropsOf(colors.OOZE_GLOW), dropsOf(colors.PINK_GLOW)

---@return Effects
function effects.new()
  return {
    particles = newParticles(MAX_PARTICLES),
    floaters = Floaters.new(FLOATING),
    shake = Shake.new(),
    age = 0,
    changes = {},
    queueMovedAt = { LONG_AGO, LONG_AGO },
    refusals = { { at = LONG_AGO }, { at = LONG_AGO } },
    penalty = 0,
    current = 0,
  }
end

---The pixel at which the ooze leaves the last pipe.
---@param flow Flow
---@return integer x, integer y
function effects.leakAt(flow)
  local x, y = layout.middle(flow.stop.x, flow.stop.y)
  local reach = layout.CELL // 3
  return x + pieces.DX[flow.stop.from] * reach, y + pieces.DY[flow.stop.from] * reach
end

local function burst(fx, event, count, kind)
  local x, y = layout.middle(event.x, event.y)
  fx.particles:emit(x, y, count, kind)
end

local function say(fx, event, words, color)
  local x, y = layout.middle(event.x, event.y)
  local margin = textWidth(words) // 2 + 1
  fx.floaters:add(words, math.clamp(x, margin, layout.WIDTH - margin), y - layout.CELL, color)
end

local function markChange(fx, event)
  fx.changes[boards.key(event.x, event.y)] = { at = fx.age, side = event.side }
end

---@type table<string, fun(fx: Effects, event: Event, round: Round)>
local react = { slide = markChange }

function react.repaired(fx, event)
  markChange(fx, event)
  burst(fx, event, 8, DUST)
end

function react.lay(fx, event, round)
  react.repaired(fx, event, round)
  fx.queueMovedAt[event.player] = fx.age
end

local function smash(fx, event, points)
  burst(fx, event, 14, SHARDS)
  if points then say(fx, event, tostring(points), colors.CORAL) end
  fx.shake:add(1.5)
end

-- Penalties come too fast to read one by one, so a running total follows them.
function react.sweep(fx, event)
  fx.floaters, fx.penalty = Floaters.new(FLOATING), fx.penalty + event.points
  smash(fx, event, fx.penalty)
end

function react.replace(fx, event, round)
  smash(fx, event, not round.level.duel and event.points)
  fx.queueMovedAt[event.player] = fx.age
end

function react.refuse(fx, event)
  fx.refusals[event.player] = { at = fx.age, why = event.why }
end

function react.fill(fx, event, round)
  if event.points < BIG_POINTS or round.level.duel then return end
  burst(fx, event, 20, SPARKS)
  say(fx, event, "+" .. event.points, colors.GOLD)
end

function react.goal(fx, event)
  burst(fx, event, 24, DROPS)
  fx.floaters:add("GOAL!", layout.MIDDLE, layout.BOARD.y + layout.BOARD.height - 6, colors.WHITE)
end

function react.running(fx, event, round)
  burst(fx, event.flow.source, 10, event.flow == round.flows[1] and DROPS or PINK_DROPS)
  fx.shake:add(2)
end

function react.spilled(fx)
  fx.spilledAt = fx.age
  fx.shake:add(4)
end

---Call it after each step of the round.
---@param fx Effects
---@param round Round
function effects.react(fx, round)
  for _, event in ipairs(round.events) do
    if react[event.name] then react[event.name](fx, event, round) end
  end
end

---Call it once a frame.
---@param fx Effects
---@param round Round
function effects.update(fx, round)
  fx.age = fx.age + 1
  fx.current = fx.current + (rounds.isHurried(round) and HURRIED_CURRENT or CURRENT)
  for player, flow in ipairs(round.flows) do
    if flow.state == "spilled" and fx.age - fx.spilledAt < SPURT_FRAMES then
      local x, y = effects.leakAt(flow)
      fx.particles:emit(x, y, 2, player == 1 and DROPS or PINK_DROPS)
    end
  end
  fx.particles:update()
  fx.floaters:update()
  fx.shake:update()
end

return effects
