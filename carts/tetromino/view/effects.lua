-- All that moves only for show: shards, beams, flashes, shakes and the names of feats.
-- It follows a game's events, and the rules never look at it.

local Floaters = require "cairn.floaters"
local Random = require "cairn.random"
local Shake = require "cairn.shake"
local colors = require "view.colors"
local layout = require "layout"
local pieces = require "rules.pieces"
local wells = require "rules.well"

---@class Effects
---@field place Place
---@field shards Particles
---@field floaters Floaters
---@field shake Shake
---@field random Random
---@field dip number pixels that the glass is pushed down
---@field sunk number pixels that new stone has yet to lift it
---@field slide number pixels that the previews have yet to rise
---@field score integer the figure shown, which runs after the real one
---@field since table<string, integer> frames since each of TIMERS
---@field dropped? GameEvent the last hard drop
---@field sent? GameEvent the last attack
---@field locked? Piece the last piece to lock
---@field feat? { title: string, above: string?, color: integer }

local effects = {}

local TIMERS = { "drop", "lock", "hold", "go", "level", "feat", "blaze", "combo", "send" }
local LONG_AGO = 1000
local LINE_NAMES = { "SINGLE", "DOUBLE", "TRIPLE", "QUAD" }
local SPIN_NAMES = { full = "T-SPIN", mini = "MINI T-SPIN" }
local UP = -math.pi / 2
local FLASH_FRAMES, BREAK_FRAMES = 4, 2 -- a full row is white, then loses a cell a side this often
local FIREWORK_EVERY, BOLT_FRAMES = 24, 20

---@param place Place
---@return Effects
function effects.new(place)
  local since = {}
  for _, name in ipairs(TIMERS) do
    since[name] = LONG_AGO
  end
  return {
    place = place,
    shards = newParticles(),
    floaters = Floaters.new({ life = 50, rise = 14 }),
    shake = Shake.new(),
    random = Random.new(1),
    dip = 0,
    sunk = 0,
    slide = 0,
    score = 0,
    since = since,
  }
end

---The frame of a clear in which a column's cells break. The middle goes first.
---@param column integer
---@return integer
function effects.breaksAt(column)
  return FLASH_FRAMES + math.floor(math.abs(column - (wells.WIDTH + 1) / 2)) * BREAK_FRAMES
end

local function middleOf(fx, column, row)
  return layout.cell(fx.place, column + 0.5, row + 0.5)
end

local function sparkle(fx, piece, count, options)
  options.colors = colors.fading(piece.kind)
  for _, cell in ipairs(piece.shape.cells) do
    local x, y = middleOf(fx, piece.x + cell.x, piece.y + cell.y)
    fx.shards:emit(x, y, count, options)
  end
end

local function firework(fx)
  local well, random = fx.place, fx.random
  fx.shards:emit(well.x + random:int(0, well.width), well.y + random:int(0, well.height), 40, {
    speed = { 0.6, 2 },
    life = { 25, 50 },
    gravity = 0.02,
    drag = 0.05,
    shape = "spark",
    colors = colors.fading(random:int(1, #pieces.NAMES)),
  })
end

local function nameFeat(clear, award)
  local title, above = LINE_NAMES[clear.lines], SPIN_NAMES[clear.spin]
  if clear.isPerfect then return { title = "CLEAR!", above = "ALL", color = colors.FLAME } end
  if not above and clear.lines < 4 then return nil end
  if not title then
    title, above = "T-SPIN", clear.spin == "mini" and "MINI" or nil
  end
  if award.isBackToBack then above = above and "B2B " .. above or "BACK TO BACK" end
  local kind = clear.spin and pieces.KIND.T or pieces.KIND.I
  return { title = title, above = above, color = colors.glass(kind, 2) }
end

local react = {}

function react.drop(fx, event)
  fx.dropped, fx.dip = event, 2.9
  sparkle(
    fx,
    event.piece,
    3,
    { angle = UP, spread = 0.5, speed = { 0.4, 2 }, drag = 0.08, radius = 5 }
  )
end

function react.deal(fx)
  fx.slide = fx.place.previewStep
end

function react.lock(fx, event)
  fx.locked = event.piece
end

function react.twist(fx, event)
  sparkle(fx, event.piece, 5, { speed = { 1, 2 }, life = 14, drag = 0.1, shape = "spark" })
end

function react.score(fx, event, game)
  local clear, award, place = event.clear, event.award, fx.place
  local _, y = layout.cell(place, 1, event.piece.y)
  local gain = not game.mode.attacks and not game.dig and "+" .. award.points
    or game.mode.attacks and award.attack > 0 and "▲" .. award.attack
  if gain then fx.floaters:add(gain, place.middle, math.max(y, place.y), colors.FLAME) end
  if award.combo > 0 then fx.since.combo = 0 end
  local feat = nameFeat(clear, award)
  if not feat then return end
  fx.feat, fx.since.feat = feat, 0
  if clear.lines == 0 then return end
  fx.since.blaze = 0
  fx.shake:add(3)
  for _ = 1, clear.isPerfect and 6 or 0 do
    firework(fx)
  end
end

function react.send(fx, event)
  fx.sent = event
end

function react.block(fx, event)
  local options =
    { speed = { 0.5, 2 }, life = 20, shape = "spark", colors = { colors.WHITE, colors.FLAME } }
  fx.shards:emit(fx.place.meterX, layout.SILL - fx.place.cell, 10 * event.rows, options)
end

function react.rise(fx, event)
  fx.sunk = event.rows * fx.place.cell
  fx.shake:add(event.rows // 2)
end

function react.lost(fx)
  fx.shake:add(5)
end

local function breakGlass(fx, game)
  for column = 1, wells.WIDTH do
    for _, row in ipairs(game.age == effects.breaksAt(column) and game.fullRows or {}) do
      local x, y = middleOf(fx, column, row)
      local options = {
        vx = (x - fx.place.middle) / 50,
        vy = -0.7,
        speed = { 0.2, 1 + #game.fullRows * 0.2 },
        radius = fx.place.cell / 2,
        life = { 18, 40 },
        gravity = 0.11,
        size = { 0, 1.6 },
        endSize = 0,
        colors = colors.fading(game.well:get(column, row) // pieces.JOINS),
      }
      fx.shards:emit(x, y, 5, options)
    end
  end
end

-- An attack flies in an arc from the piece to the rival, and is thicker for each row.
local function flyBolt(fx)
  local piece, target, share = fx.sent.piece, fx.place.target, fx.since.send / BOLT_FRAMES
  local x, y = middleOf(fx, piece.x + 1, piece.y + 1)
  x, y = math.lerp(x, target.x, share), math.lerp(y, target.y, share) - 120 * share * (1 - share)
  fx.shards:emit(x, y, 4, {
    speed = { 0, 0.5 },
    life = { 6, 14 },
    size = math.min(1 + fx.sent.rows / 2, 4),
    endSize = 0,
    colors = colors.fading(pieces.KIND.L),
  })
end

---Call it after each step of the game.
---@param fx Effects
---@param game Game
function effects.follow(fx, game)
  for name, frames in pairs(fx.since) do
    if frames < LONG_AGO then fx.since[name] = frames + 1 end
  end
  fx.dip, fx.sunk, fx.slide = math.max(fx.dip - 0.5, 0), fx.sunk * 0.6, fx.slide * 0.6
  for _, event in ipairs(game.events) do
    if fx.since[event.name] then fx.since[event.name] = 0 end
    if react[event.name] then react[event.name](fx, event, game) end
  end
  if game.phase == "clearing" then breakGlass(fx, game) end
  if fx.since.send <= BOLT_FRAMES then flyBolt(fx) end
  if game.phase == "won" and game.age % FIREWORK_EVERY == 0 then firework(fx) end
  fx.score = fx.score + (game.score - fx.score + 3) // 4
  fx.shards:update()
  fx.floaters:update()
  fx.shake:update()
end

return effects
