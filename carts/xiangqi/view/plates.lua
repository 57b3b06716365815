-- The strips above and below the board: a side's name, what it has captured, and its clock.
local Label = require "cairn.label"
local board = require "rules.board"
local colors = require "view.colors"
local effects = require "view.effects"
local layout = require "layout"
local match = require "match"
local pieces = require "view.pieces"
local records = require "records"

local TROPHIES_RIGHT, TROPHY_WIDTH = 92, 11
local NAME_X, CLOCK_X = 2, 101
local SECOND = 60
local LIT = { [board.RED] = colors.CRIMSON, [board.BLACK] = colors.SLATE }
local BY_VALUE =
  { board.CHARIOT, board.CANNON, board.HORSE, board.ELEPHANT, board.ADVISOR, board.SOLDIER }

local plates = {}

-- One face for each kind, with a pip for each piece when there are several. Returns the
-- width that is left for the name.
local function drawTrophies(game, side, y, icons)
  local counts, x = {}, TROPHIES_RIGHT
  for _, ply in ipairs(game.plies) do
    if ply.captured * side < 0 then counts[ply.captured] = (counts[ply.captured] or 0) + 1 end
  end
  for _, kind in ipairs(BY_VALUE) do
    local count = counts[kind * -side]
    if count then
      pieces.drawFace(kind * -side, x, y + 6, icons, colors.OF_SIDE[-side])
      for pip = 1, count > 1 and count or 0 do
        setPixel(x + 5, y + 13 - 2 * pip, colors.YELLOW)
      end
      x = x - TROPHY_WIDTH
    end
  end
  return x + TROPHY_WIDTH // 2 - NAME_X
end

local function drawClock(m, side, y, running)
  local frames, color = m.clocks[side], running and colors.CREAM or colors.GREY
  if m.control.frames then
    if frames <= effects.LOW_TIME then color = colors.CORAL end
    frames = frames + SECOND - 1 -- so that 0:00 means that time is up
  end
  rectFill(CLOCK_X, y + 2, layout.WIDTH - CLOCK_X - 1, layout.PLATE_HEIGHT - 4, colors.INK, 1)
  Label.center(Label.clock(frames), (CLOCK_X + layout.WIDTH) // 2, y + 4, color)
end

-- In place of a clock: a lesson's steps, or the stars that a puzzle is still worth.
local function drawTuition(m, y)
  local count = #m.tuition.exercises
  local words
  if m.plan.course == "puzzles" then
    words = ("★"):rep(records.stars(m))
  else
    words = ("●"):rep(m.tuition.index) .. ("○"):rep(count - m.tuition.index)
  end
  Label.right(words, layout.WIDTH - 3, y + 4, colors.YELLOW)
end

---@param m Match
---@param game Game the one on show
---@param side integer
---@param near boolean whether it is the side at the bottom
---@param icons boolean
function plates.draw(m, game, side, near, icons)
  local y = near and layout.NEAR_PLATE_Y or 0
  local toMove = game.pos.side == side and not game.result
  rectFill(0, y, layout.WIDTH, layout.PLATE_HEIGHT, toMove and LIT[side] or colors.NIGHT)
  local name = m.entrants[side].name
  if m.tuition then
    if near then drawTuition(m, y) end
  else
    local room = drawTrophies(game, side, y, icons)
    if online() then name = match.nameOf(m, side, room) end
    drawClock(m, side, y, toMove)
  end
  text(name, NAME_X, y + 4, toMove and colors.YELLOW or colors.OF_SIDE[side])
end

return plates
