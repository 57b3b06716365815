-- The sign over the stall, and the tags and buttons on its counter.

local Label = require "cairn.label"
local art = require "view.art"
local colors = require "view.colors"
local layout = require "layout"
local moves = require "rules.moves"
local score = require "rules.score"
local sizes = require "rules.sizes"

local NUMBER_X = 94

local hud = {}

---"Board 12", or the number that gives a friend the same board and rule.
---@param round Round
---@return string
function hud.boardName(round)
  if round.level then return "Board " .. round.level end
  return sizes.format(sizes.toChallenge(round.number, round.isStrict))
end

local function drawSign(round, fx)
  rectFill(0, 0, layout.WIDTH, layout.AWNING, colors.INK)
  local share = score.timeLeft(round)
  rectFill(0, layout.AWNING - 1, math.ceil(share * layout.WIDTH), 1, colors.GOLD)
  Label.left(Label.clock(round.frames), 2, 2, colors.CREAM)
  Label.center(math.round(fx.score), 48, 2, colors.GOLD)
  if round.maker then return end
  local swaps = #round.history
  local color = swaps > round.par and colors.PINK or colors.CREAM
  Label.right(("%d / par %d"):format(swaps, round.par), layout.WIDTH - 1, 2, color)
end

local function drawTag(round, kind)
  local x, y, count = layout.tagX(round.stock, kind), layout.TAGS.y, round.board:count(kind)
  local isStranded = count > 0 and count < moves.RUN
  local isLit = isStranded and frame() % 30 < 18
  rectFill(x, y + 1, layout.TAGS.step - 1, 9, isLit and colors.RED or colors.INK, 2)
  art.icon(kind, x + 4, y + 5)
  if count == 0 then return Label.center("✓", x + 14, y + 3, colors.TEAL_LIGHT) end
  local isAtOnce = count > moves.RUN and count < 2 * moves.RUN -- a plain three would strand the rest
  Label.center(
    isAtOnce and count .. "!" or count,
    x + 14,
    y + 3,
    isAtOnce and colors.GOLD or colors.CREAM
  )
end

local function drawButton(button, isUrged, isUnderPointer)
  local y, height = layout.BUTTON_ROW.y, layout.BUTTON_ROW.height
  local face = isUnderPointer and colors.TEAL_LIGHT or colors.TEAL
  local isLit = isUrged and frame() % 30 < 18
  rectFill(button.x, y, button.width, height, colors.INK, 2)
  rectFill(button.x, y, button.width, height - 1, isLit and colors.GOLD or face, 2)
  local ink = isLit and colors.INK or colors.CREAM
  if button.caption then
    Label.center(button.caption, button.x + button.width // 2, y + 2, ink)
  else
    rectFill(button.x + 3, y + 2, 2, 6, ink)
    rectFill(button.x + 7, y + 2, 2, 6, ink)
  end
end

---@param round Round
---@param fx Effects
---@param at PadPointer
function hud.draw(round, fx, at)
  drawSign(round, fx)
  for _, kind in ipairs(round.stock) do
    drawTag(round, kind)
  end
  local hint, under = round.hint, layout.buttonAt(at)
  local needsUndo = round.isLost or (hint and hint.isReady and not hint.move)
  for _, button in ipairs(layout.BUTTONS) do
    drawButton(button, needsUndo and button.name == "undo", button.name == under)
  end
  Label.center(hud.boardName(round), NUMBER_X, layout.BUTTON_ROW.y + 2, colors.CREAM_DARK)
end

return hud
