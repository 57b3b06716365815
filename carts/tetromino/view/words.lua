-- The words that appear in a well. They are drawn before the glass, so that they never hide it.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local colors = require "view.colors"
local games = require "rules.game"
local layout = require "layout"
local stills = require "view.stills"
local wells = require "rules.well"

local words = {}

-- Heights are in rows from the top of the well.
local FEAT_ROW, BANNER_ROW, TIP_ROW, HELP_ROW = 4, 7, 2.5, 10
local FEAT_FRAMES, BANNER_FRAMES, FADE_FRAMES = 60, 30, 8
local HELP_PIECES, HELP_HEIGHT = 8, 4 -- the help goes after this many, or a higher stack
local HELP_STEP, HELP_ROWS = 9, 5 -- the half turn can wait
local SHOUT = { top = 11, height = 29 } -- of its picture: the title's place, and the whole
local SIGNS = {
  a = "Ⓐ",
  b = "Ⓑ",
  ["a b"] = "Ⓐ+Ⓑ",
  x = "Ⓧ",
  left = "←",
  right = "→",
  down = "↓",
}

local function dropSign(handling)
  return handling.up == "drop" and "↑" or "Ⓨ"
end

---What the buttons do, with these settings.
---@param handling Handling
---@return string[][] rows of an action and its buttons
function words.buttons(handling)
  local half = { turn = "Ⓐ+Ⓑ", half = "↑", drop = "Ⓨ" }
  return {
    { "Move", "← →" },
    { "Turn", handling.up == "turn" and "↑ Ⓐ Ⓑ" or "Ⓐ Ⓑ" },
    { "Lower", "↓" },
    { "Drop", dropSign(handling) },
    { "Hold", "Ⓧ" },
    { "Half turn", half[handling.up] },
  }
end

local function paintShout(title, above, color, room)
  if above then Label.center(above, layout.MIDDLE, SHOUT.top - 10, colors.WHITE, colors.INK) end
  local style = { align = "center", scale = 2, outline = colors.INK }
  if textWidth(title, style) > room then style.scale = 1 end
  text(title, layout.MIDDLE, SHOUT.top, color, style)
end

-- Big words that drop in, stay and dissolve.
local function shout(place, title, above, row, color, age, life)
  if age >= life then return end
  local y = place.y + row * place.cell - math.round(8 * (1 - Ease.outBack(age / 10)))
  if age < 3 then color = colors.WHITE end
  local name = table.concat({ title, above or "", color, place.width }, "/")
  local still =
    stills.get(name, layout.WIDTH, SHOUT.height, paintShout, title, above, color, place.width)
  dither(math.min((life - age) / FADE_FRAMES, 1))
  drawImage(still, place.middle - layout.MIDDLE, y - SHOUT.top)
  dither()
end

local function paintHelp(width, handling)
  local rows = words.buttons(handling)
  for i = 1, HELP_ROWS do
    local y = 1 + (i - 1) * HELP_STEP
    Label.left(rows[i][1], 12, y, colors.PALE, colors.INK)
    Label.right(rows[i][2], width - 11, y, colors.GOLD, colors.INK)
  end
end

local function drawHelp(place, handling)
  local name, height = "help/" .. handling.up .. place.width, HELP_ROWS * HELP_STEP + 1
  local still = stills.get(name, place.width, height, paintHelp, place.width, handling)
  drawImage(still, place.x, place.y + HELP_ROW * place.cell - 1)
end

-- A lesson's piece never locks by itself, so one that has landed says how to set it. While the
-- computer shows the answer, each of its presses shows too.
local function drawLesson(place, game, seat, handling)
  local tip, y = game.mode.tip:gsub("{drop}", dropSign(handling)), place.y + TIP_ROW * place.cell
  local style = { align = "center", width = place.width - 6, outline = colors.INK, lineHeight = 9 }
  local _, height = text(tip, place.middle, y, colors.PALE, style)
  local bot = seat.bot
  if not bot and game.piece and wells.depth(game.well, game.piece) == 0 then
    Label.center(
      dropSign(handling) .. " sets it",
      place.middle,
      y + height + 8,
      colors.FLAME,
      colors.INK
    )
  end
  if not bot or bot.rest < FADE_FRAMES then return end
  local sign = SIGNS[bot.pressed] or dropSign(handling)
  text(sign, place.middle, y + height + 6, colors.FLAME, { align = "center", scale = 2 })
end

local function drawRoundEnd(place, game, match)
  local isDraw = match.games[1].phase == match.games[2].phase
  local title = isDraw and "DRAW" or game.phase == "won" and "WON" or "LOST"
  local color = game.phase == "won" and colors.FLAME or colors.RED
  shout(place, title, "Round " .. match.round, BANNER_ROW, color, match.rest, math.huge)
end

---@param play Play
---@param side integer
function words.draw(play, side)
  local game, fx, seat, match = play.games[side], play.fx[side], play.seats[side], play.match
  local place, feat, since = fx.place, fx.feat, fx.since
  if games.isOver(game) then return end
  if game.mode.deal then return drawLesson(place, game, seat, play.handling) end
  local isEarly = game.tally.pieces < HELP_PIECES and not wells.reaches(game.well, HELP_HEIGHT + 1)
  if play.showsHelp and isEarly and not (match and match.round > 1) then
    drawHelp(place, seat.controls.handling)
  end
  if feat then
    shout(place, feat.title, feat.above, FEAT_ROW, feat.color, since.feat, FEAT_FRAMES)
  end
  if game.phase == "ready" then
    local name = match and "Round " .. match.round or game.mode.name
    shout(place, "READY", name, BANNER_ROW, colors.GOLD, game.age, games.READY_FRAMES)
  end
  shout(place, "GO!", nil, BANNER_ROW, colors.FLAME, since.go, BANNER_FRAMES)
  shout(place, tostring(game.level), "LEVEL", BANNER_ROW, colors.FLAME, since.level, FEAT_FRAMES)
end

---Draw this over the glass, since the loser's well is full.
---@param play Play
---@param side integer
function words.drawVerdict(play, side)
  local match = play.match
  if match and match.rest then drawRoundEnd(play.fx[side].place, play.games[side], match) end
end

return words
