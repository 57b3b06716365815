-- The pieces and figures round a window.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local art = require "view.art"
local colors = require "view.colors"
local layout = require "layout"
local modes = require "rules.modes"

local hud = {}

local LEFT, RIGHT, MIDDLE = layout.LEFT, layout.RIGHT, layout.MIDDLE
local LEVEL_Y, LINES_Y, STREAK_Y, SILL_Y = 68, 94, 132, 198
local HURRY = 10 * 60

local function middleOf(box)
  return box.x + box.width // 2
end

---@param place Place
function hud.drawHeadings(place)
  art.capitals("HOLD", middleOf(place.hold), place.previewY - 14)
  art.capitals("NEXT", middleOf(place.next), place.previewY - 14)
end

---@param game Game
---@param fx Effects
function hud.drawPreviews(game, fx)
  local place = fx.place
  if game.held then
    local lift = math.round(3 * (1 - Ease.outQuad(fx.since.hold / 8)))
    art.preview(game.held, middleOf(place.hold), place.previewY + lift, not game.canHold)
  end
  clip(0, place.previewY - 7, layout.WIDTH, place.previews * place.previewStep + 1)
  for i = 1, math.min(place.previews, #game.queue) do
    local y = place.previewY + (i - 1) * place.previewStep + math.round(fx.slide)
    art.preview(game.queue[i], middleOf(place.next), y)
  end
  clip()
end

local function drawPlaque(heading, figure, y, share)
  art.capitals(heading, LEFT, y)
  Label.center(figure, LEFT, y + 7, colors.WHITE)
  rectFill(2, y + 15, 18, 1, colors.STONE)
  rectFill(2, y + 15, 18 * math.min(share, 1), 1, colors.FLAME)
end

local function drawGoal(game)
  local mode, dig = game.mode, game.dig
  if dig then
    drawPlaque("STONE", dig.left, LINES_Y, 1 - dig.left / dig.total)
  elseif mode.isRace then
    drawPlaque("LEFT", math.max(mode.lines - game.lines, 0), LINES_Y, game.lines / mode.lines)
  else
    local share = mode.lines and game.lines / mode.lines
      or mode.frames and game.frames / mode.frames
      or game.level / mode.topLevel
    drawPlaque("LINES", game.lines, LINES_Y, share)
  end
end

---For a game with no rival.
---@param game Game
---@param fx Effects
function hud.drawFigures(game, fx)
  local mode = game.mode
  drawGoal(game)
  sprite(art.PAUSE, MIDDLE - 4, SILL_Y - 1)
  if mode.deal then
    local used = game.tally.pieces
    drawPlaque("GLASS", #mode.deal - used, LEVEL_Y, used / #mode.deal)
    return Label.left(mode.name, 4, SILL_Y, colors.FLAME)
  end
  drawPlaque("LEVEL", game.level, LEVEL_Y, game.lines % modes.LINES_A_LEVEL / modes.LINES_A_LEVEL)
  local clock = mode.frames and mode.frames - game.frames or game.frames
  local isUrgent = mode.frames and clock <= HURRY and clock % 60 >= 30
  local color = isUrgent and colors.RED or colors.PALE
  Label.left(mode.shaft and mode.name or fx.score, 4, SILL_Y, colors.FLAME)
  Label.right(Label.clock(clock, not mode.choosesLevel), layout.WIDTH - 3, SILL_Y, color)
end

---@param game Game
---@param fx Effects
function hud.drawStreaks(game, fx)
  local streak = game.streak
  if streak.clears > 1 then
    local hop = math.round(2 * (1 - Ease.outBounce(fx.since.combo / 20)))
    art.capitals("COMBO", LEFT, STREAK_Y)
    Label.center("×" .. streak.clears - 1, LEFT, STREAK_Y + 8 - hop, colors.WHITE, colors.INK)
  end
  if streak.hard > 1 then
    art.capitals("B2B", RIGHT, STREAK_Y)
    Label.center("×" .. streak.hard - 1, RIGHT, STREAK_Y + 8, colors.WHITE, colors.INK)
  end
end

return hud
