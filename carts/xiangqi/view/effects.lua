-- What a match's events look and sound like. Nothing here changes the game.
local Shake = require "cairn.shake"
local board = require "rules.board"
local colors = require "view.colors"
local layout = require "layout"

local SLIDE_FRAMES = 12
local BANNER_FRAMES = 55
local LOW_TIME, SECOND = 600, 60 -- frames
local MAX_CHIPS = 48
local CHIP_COLORS = {
  [board.RED] = { colors.CREAM, colors.CORAL, colors.RED, colors.CRIMSON },
  [board.BLACK] = { colors.CREAM, colors.GREY, colors.ASH, colors.SLATE },
}

---@class Effects
---@field slide? { ply: Ply, age: integer } the move that is in the air
---@field banner? { text: string, age: integer }
---@field chips table<integer, any> particles, by the side at the bottom of the view that shows them
---@field shake Shake
---@field muted boolean
---@field endDue boolean the game is over, and its tune waits for the last move to land

local effects = { SLIDE_FRAMES = SLIDE_FRAMES, BANNER_FRAMES = BANNER_FRAMES, LOW_TIME = LOW_TIME }

---@param muted boolean
---@return Effects
function effects.new(muted)
  return {
    chips = { [board.RED] = newParticles(MAX_CHIPS), [board.BLACK] = newParticles(MAX_CHIPS) },
    shake = Shake.new(0.75),
    muted = muted,
    endDue = false,
  }
end

local function sound(fx, name)
  if not fx.muted then playSound(name) end
end

---@param fx Effects
---@param words string
function effects.announce(fx, words)
  fx.banner = { text = words, age = 0 }
end

local function shatter(fx, square, side)
  for bottom, chips in pairs(fx.chips) do
    local x, y = layout.pointOf(square, bottom)
    chips:emit(x, y, 20, {
      speed = { 0.8, 2.2 },
      life = { 14, 28 },
      drag = 0.08,
      gravity = 0.04,
      radius = 4,
      size = { 0, 1.2 },
      colors = CHIP_COLORS[side],
    })
  end
  fx.shake:add(2)
end

local function land(fx, game)
  local ply = fx.slide.ply
  fx.slide = nil
  sound(fx, ply.captured == 0 and "place" or "capture")
  if ply.captured ~= 0 then
    shatter(fx, select(2, board.ends(ply.move)), board.sideOf(ply.captured))
  end
  if game.looming and game.looming.winner then
    effects.announce(fx, "Repeated!")
    sound(fx, "warn")
  elseif game.check and not fx.banner then
    effects.announce(fx, game.result and game.result.reason == "checkmate" and "Mate!" or "Check!")
    if not game.result then sound(fx, "check") end
  end
end

local function endSound(m)
  local winner = m.game.result.winner
  if m.tuition then return "good" end
  return not winner and "draw" or m.entrants[winner].strength and "lose" or "win"
end

---@param fx Effects
---@param m Match
---@param event MatchEvent
function effects.show(fx, m, event)
  if event.kind == "move" then
    local ply = m.game.plies[#m.game.plies]
    fx.slide, fx.banner = ply and { ply = ply, age = 0 }, nil
  elseif event.kind == "undo" then
    fx.slide = nil
    effects.announce(fx, "Undone")
    sound(fx, "undo")
  elseif event.kind == "offer" then
    sound(fx, "offer")
  elseif event.kind == "declined" then
    effects.announce(fx, "Declined")
    sound(fx, "refuse")
  elseif event.kind == "hint" then
    sound(fx, "hint")
  elseif event.kind == "passed" then
    effects.announce(fx, "Good!")
    sound(fx, "good")
  elseif event.kind == "missed" then
    effects.announce(fx, "Try again")
    sound(fx, "undo")
  else
    fx.endDue = true
  end
end

-- Ticks off the last seconds of the clock that is running.
---@param fx Effects
---@param m Match
function effects.warnOfTime(fx, m)
  local left = m.clocks[m.game.pos.side]
  if m.control.frames and not m.over and left <= LOW_TIME and left % SECOND == 0 then
    sound(fx, "hurry")
  end
end

---@param fx Effects
---@param m Match
function effects.update(fx, m)
  if fx.slide then
    fx.slide.age = fx.slide.age + 1
    if fx.slide.age >= SLIDE_FRAMES then land(fx, m.game) end
  elseif fx.endDue then
    fx.endDue = false
    sound(fx, endSound(m))
  end
  if fx.banner then
    fx.banner.age = fx.banner.age + 1
    if fx.banner.age >= BANNER_FRAMES then fx.banner = nil end
  end
  fx.chips[board.RED]:update()
  fx.chips[board.BLACK]:update()
  fx.shake:update()
end

return effects
