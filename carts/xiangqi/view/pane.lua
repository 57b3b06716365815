-- The bar of tabs with the state of play, and under it the moves, the task, the guide or the chat.
-- A warning takes their place while it applies.
local Label = require "cairn.label"
local board = require "rules.board"
local colors = require "view.colors"
local guide = require "view.guide"
local layout = require "layout"
local match = require "match"
local pane = require "seat.pane"
local pieces = require "view.pieces"
local script = require "view.script"

local BOXES, LINE = layout.BOXES, layout.LINE_HEIGHT
local BAR_TEXT_Y = layout.BAR_Y + 2
local NUMBER_X, PLY_X, PLY_WIDTH = 24, 33, 42
local CHAT_X, WINNER_WIDTH = 8, 36
local BLINK = 20
local WRAP = { width = layout.WIDTH - 5, lineHeight = 9 }
local HELP = {
  "Trap the enemy general.",
  "Ⓐ or click: lift and place",
  "Ⓑ put back   Start: menu",
  "Ⓧ how pieces move",
}
local CHALLENGE_HELP = "Win in the fewest moves."
local NO_GLYPH = "Our font lacks that sign. For Chinese phrases, press ↓ on an empty line."
local LOOMING = {
  ["perpetual check"] = "%s keeps checking, and loses if this position comes a third time.",
  ["perpetual chase"] = "%s keeps chasing a piece, and loses if this position comes a third time.",
  repetition = "This position has come twice. A third time is a draw.",
}

local paneView = {}

local function lineY(n)
  return layout.PANE_Y + (n - 1) * LINE
end

local function pieceInFocus(seat, game)
  return game.pos.cells[seat.hand.held or seat.hand.cursors[seat.side]]
end

local function describe(app, seat)
  local m = app.match
  local game = m.game
  if m.offer then return m.offer.from == seat.side and "Asking…" or "An offer!", colors.MINT end
  if m.award and m.award.isBest then return "New best!", colors.YELLOW end
  if m.tuition and #game.legal == 0 then return "", colors.GREY end
  if m.over then
    local winner = game.result.winner
    return winner and match.nameOf(m, winner, WINNER_WIDTH) .. " won" or "Drawn", colors.YELLOW
  end
  if game.pos.side ~= seat.side then
    return m.entrants[game.pos.side].player and "Their move" or "Thinking…", colors.GREY
  end
  if m.hint and not m.hint.thought.move then return "Looking…", colors.MINT end
  if game.check then return "In check!", colors.CORAL end
  local piece = pieceInFocus(seat, game)
  if seat.hand.held and piece ~= 0 then return guide.nameOf(piece), colors.MINT end
  return seat.shared and match.SIDE_NAMES[seat.side] .. "'s go" or "Your move", colors.CREAM
end

local function drawTab(p, name, caption, alert)
  local box, open = BOXES[name], p.tab == name
  if open then rectFill(box.x, box.y + 1, box.w, box.h + 1, colors.NIGHT, 1) end
  local color = alert and colors.YELLOW or open and colors.GOLD or colors.GREY
  Label.center(caption, box.x + box.w // 2 + 1, BAR_TEXT_Y, color)
end

local function drawBar(app, seat)
  local p, menu = seat.pane, BOXES.menu
  drawTab(p, "moves", app.match.tuition and "Task" or "Moves")
  if p.log then
    drawTab(p, "chat", "Chat", p.seen < p.log.count and frame() // BLINK % 2 == 0)
  else
    drawTab(p, "guide", "Guide")
  end
  local words, color = describe(app, seat)
  local hasHints = match.hasHints(app.match)
  Label.right(words, hasHints and BOXES.hint.x + 1 or menu.x - 2, BAR_TEXT_Y, color)
  if hasHints then
    if not match.canHint(app.match, seat.side) then tint(0.45) end
    pieces.drawMark("lamp", BOXES.hint.x + 7, BOXES.hint.y + 4)
    tint()
  end
  for row = 0, 2 do
    rectFill(menu.x + 2, BAR_TEXT_Y + 2 * row, menu.w - 4, 1, colors.GOLD)
  end
end

local function drawHelp(m)
  for n, words in ipairs(HELP) do
    if n == 1 and m.plan.course == "challenge" then words = CHALLENGE_HELP end
    if n == #HELP and match.hasHints(m) then words = words .. "   Ⓨ hint" end
    text(words, 3, lineY(n) + n, n == 1 and colors.SILVER or colors.GREY)
  end
end

local function drawParagraph(words, color)
  text(words, 3, layout.PANE_Y + 2, color, WRAP)
end

local function drawTask(m)
  local tutor = require "learn.tutor"
  local exercise = tutor.exercise(m)
  if m.tuition.verdict == "missed" then
    local words = exercise.hunter and "A soldier cannot go back for the one that it has passed."
      or "Black has an answer to that, so it does not win in time."
    return drawParagraph(words, colors.CORAL)
  end
  drawParagraph(exercise.text, colors.CREAM)
  if m.plan.course == "puzzles" and not m.over then
    text("Moves left: " .. tutor.movesLeft(m), 3, lineY(4) + 5, colors.GOLD)
    Label.right("Ⓨ hint", layout.WIDTH - 3, lineY(4) + 5, colors.GREY)
  end
end

local function drawLooming(looming)
  local offender = looming.winner and match.SIDE_NAMES[-looming.winner]
  drawParagraph(
    LOOMING[looming.reason]:format(offender),
    offender and colors.YELLOW or colors.CREAM
  )
end

local function drawMoves(game, first, last)
  for number = first, last do
    local y = lineY(number - first + 1) + 1
    Label.right(number .. ".", NUMBER_X, y, colors.GREY)
    for column = 1, pane.PLIES_PER_LINE do
      local index = (number - 1) * pane.PLIES_PER_LINE + column
      local ply, x = game.plies[index], PLY_X + (column - 1) * PLY_WIDTH
      if not ply then break end
      if index == #game.plies then rectFill(x - 3, y - 1, PLY_WIDTH - 6, LINE, colors.SLATE, 1) end
      local color = colors.OF_SIDE[column == 1 and board.RED or board.BLACK]
      local width = text(ply.text, x, y, color)
      if ply.captured ~= 0 then text("×", x + width + 2, y, colors.GOLD) end
    end
  end
end

-- A long draft slides left, so that its end stays in view.
local function drawDraft(draft, y)
  local width = script.width(draft.text)
  local x = 3 + math.min(0, layout.CHAT_WIDTH - 4 - width)
  rectFill(0, y, layout.WIDTH, script.TALL + 1, colors.INK)
  clip(2, y, layout.CHAT_WIDTH, script.TALL + 1)
  script.draw(draft.text, x, y + 1 + (script.TALL - script.height(draft.text)) // 2, colors.CREAM)
  if draft.text == "" then text("Type, or ↓ for phrases", x + 3, y + 4, colors.GREY) end
  if frame() // BLINK % 2 == 0 then rectFill(x + width, y + 2, 1, LINE + 1, colors.YELLOW) end
  clip()
end

local function drawLog(log, m, first, last)
  local y = layout.PANE_Y
  for n = first, last do
    local said = log.lines[n]
    local side, height = match.sideOf(m, said.player), script.height(said.text)
    local color = colors.OF_SIDE[side]
    if said.first then
      text(side == board.RED and "○" or "●", 1, y + (height - 6) // 2, color)
    end
    script.draw(said.text, CHAT_X, y, color)
    y = y + height
  end
  if last == 0 then
    text(HELP[2], 3, lineY(1) + 1, colors.GREY)
    text("Ⓧ tabs   Ⓧ + ↑↓ scroll", 3, lineY(2) + 2, colors.GREY)
  end
end

local function drawChat(p, m, first, last)
  if p.draft and p.draft.refused then
    text(NO_GLYPH, 3, layout.PANE_Y + 1, colors.YELLOW, { width = layout.CHAT_WIDTH })
  else
    drawLog(p.log, m, first, last)
  end
  local y = layout.HEIGHT - script.TALL - 1
  if p.draft then return drawDraft(p.draft, y) end
  text("Ⓨ or click here to chat", 3, y + 4, colors.JADE)
end

---@param app App
---@param seat Seat
function paneView.draw(app, seat)
  local p, game = seat.pane, app.match.game
  rectFill(0, layout.PANE_Y - 2, layout.WIDTH, BOXES.pane.h + 2, colors.NIGHT)
  drawBar(app, seat)
  if not p.draft then
    if seat.hand.refusal then return guide.drawRefusal(seat.hand.refusal) end
    if game.looming then return drawLooming(game.looming) end
  end
  if p.tab == "guide" then return guide.draw(pieceInFocus(seat, game)) end
  if app.match.tuition then return drawTask(app.match) end
  if p.tab == "moves" and #game.plies < 2 then return drawHelp(app.match) end
  local total, first, last = pane.window(p, game)
  if p.tab == "chat" then
    drawChat(p, app.match, first, last)
  else
    drawMoves(game, first, last)
  end
  if first > 1 then text("▲", BOXES.older.x + 2, BOXES.older.y + 2, colors.GOLD) end
  if last < total then text("▼", BOXES.newer.x + 2, BOXES.newer.y + 8, colors.GOLD) end
end

return paneView
