-- The end of a cleared board: a receipt prints a line at a time, and then the stars land.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local Players = require "cairn.players"
local art = require "view.art"
local colors = require "view.colors"
local hud = require "view.hud"
local layout = require "layout"
local score = require "rules.score"

local NAME_WIDTH = 32
local MIDDLE = layout.MIDDLE
local PAPER = { left = 10, width = 108, top = 11, bottom = 113 }
local LINES = { y = 50, step = 8, count = 6, from = 45, every = 7 } -- the last two in frames
local STARS = { y = 39, step = 18, from = 90, every = 12 }
local STAR_PITCHES = { 1, 5 / 4, 3 / 2 }

local receiptView = {}

-- The frames since the nth of a series appeared.
local function ageOf(series, n, round)
  return round.age - series.from - (n - 1) * series.every
end

---Call it in each frame of a cleared round.
---@param round Round
function receiptView.playSounds(round)
  for n = 1, LINES.count do
    if ageOf(LINES, n, round) == 0 then playSound(n == LINES.count and "till" or "print") end
  end
  for n, pitch in ipairs(STAR_PITCHES) do
    if ageOf(STARS, n, round) == 0 and n <= score.receipt(round).stars then
      playSound("star", { pitch = pitch })
    end
  end
end

local function drawPaper()
  local left, width, bottom = PAPER.left, PAPER.width, PAPER.bottom
  rectFill(left - 1, 0, width + 2, bottom, colors.INK)
  for x = left, left + width - 1, 6 do
    triFill(x - 1, bottom, x + 6, bottom, x + 3, bottom + 3, colors.INK)
  end
  rectFill(left, 0, width, bottom, colors.CREAM)
  for x = left, left + width - 1, 6 do
    triFill(x, bottom - 1, x + 5, bottom - 1, x + 3, bottom + 2, colors.CREAM)
  end
end

local function drawStars(round, earned)
  for n = 1, #STAR_PITCHES do
    local x, age = MIDDLE + (n - 2) * STARS.step, ageOf(STARS, n, round)
    local options = { originX = 7, originY = 7 }
    if n <= earned and age >= 0 then
      options.scale = math.lerp(2.2, 1, Ease.outQuad(age / 8))
    else
      art.silhouette(colors.CREAM_DARK)
    end
    drawImage(image("star"), x, STARS.y, options)
    colorSwap()
  end
end

-- The two lines that can earn a star show whether they did.
local function drawLines(round, receipt)
  local lines = {
    { "Matches", receipt.matches },
    { "Combos", receipt.combos },
    { "Time " .. Label.clock(round.frames), receipt.time },
    { ("Swaps %d/%d"):format(#round.history, round.par), receipt.par, receipt.isOnPar },
    { "Hints " .. round.hintsTaken, receipt.hints, receipt.isUnaided },
    { online() and Players.name(1, NAME_WIDTH) .. "'s total" or "TOTAL", receipt.total },
  }
  local left, right = PAPER.left + 6, PAPER.left + PAPER.width - 5
  for n, entry in ipairs(lines) do
    if ageOf(LINES, n, round) < 0 then return end
    local y, color = LINES.y + (n - 1) * LINES.step, colors.WOOD_DARK
    if n == #lines then
      line(left, y, right - 2, y, colors.WOOD)
      y, color = y + 3, colors.INK
    end
    local width = text(entry[1], left, y, color)
    if entry[3] ~= nil then
      text(entry[3] and "★" or "✗", left + width + 2, y, entry[3] and colors.TEAL or colors.RED)
    end
    Label.right(entry[2], right, y, color)
  end
end

---@param round Round
---@param menu? Menu
---@param result Result
function receiptView.draw(round, menu, result)
  local receipt, away = score.receipt(round), 1 - Ease.outCubic((round.age - 20) / 30)
  clip(0, PAPER.top, layout.WIDTH, layout.HEIGHT)
  camera(0, PAPER.bottom * away)
  drawPaper()
  text(
    "SOLD OUT",
    MIDDLE,
    16,
    colors.RED,
    { align = "center", scale = 2, shadow = colors.CREAM_DARK }
  )
  drawStars(round, receipt.stars)
  drawLines(round, receipt)
  if ageOf(STARS, 1, round) >= 0 then
    local words = result.isRecord and "New best!" or "Best " .. result.best
    local color = result.isRecord and round.age % 20 < 10 and colors.RED or colors.TEAL
    Label.center(hud.boardName(round) .. "  " .. words, MIDDLE, 104, color)
  end
  camera(0, -layout.HEIGHT / 2 * away)
  if menu then
    art.chalkboard(menu.y - 5, 96, 40)
    art.menu(menu)
  end
  camera()
  clip()
end

return receiptView
