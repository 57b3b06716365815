-- The cards for a pause and for the end of a game.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local Players = require "cairn.players"
local art = require "view.art"
local colors = require "view.colors"
local layout = require "layout"
local pieces = require "rules.pieces"
local rivals = require "courses.rivals"
local signs = require "view.signs"
local versus = require "view.versus"
local words = require "view.words"

local cards = {}

local MIDDLE = layout.MIDDLE
local CARD = layout.CARD
local CARD_AFTER = 24 -- frames in which the end of the game can be seen
local ROWS_Y, NAME_WIDTH = 113, 40

---The words over a demo.
function cards.demo()
  rectFill(0, layout.SILL + 4, layout.WIDTH, layout.HEIGHT, colors.SHADOW)
  Label.left("LEADLIGHT", 4, layout.SILL + 6, colors.FLAME)
  if frame() % 60 < 40 then
    Label.right("Press Ⓐ", layout.WIDTH - 3, layout.SILL + 6, colors.WHITE)
  end
end

local function dimScene()
  tint(0, 0.8)
  rectFill(0, 0, layout.WIDTH, layout.SILL, colors.INK)
  tint()
end

local function drawCard(heading, color, caption, card)
  card = card or CARD
  signs.panel(card.x, card.y, card.width, card.height)
  signs.heading(heading, card.y + 7, color)
  Label.center(caption, MIDDLE, card.y + 25, colors.PALE)
end

local function drawRows(rows, y)
  signs.rows(rows, CARD.x + 10, y, CARD.width - 20)
end

local function captionOf(play, side)
  local name = play.games[1].mode.name
  if play.course == "Challenge" then return ("Challenge %d"):format(play.level) end
  if play.rival then return "Against " .. rivals[play.rival].name end
  if online() and play.match then return "Against " .. Players.name(3 - side, CARD.width - 46) end
  return play.course == "Lessons" and ("%d. %s"):format(play.level, name) or name
end

---@param screens Screens
---@param play Play
---@param side integer whose screen it is
function cards.paused(screens, play, side)
  dimScene()
  drawCard("Paused", colors.GOLD, captionOf(play, side))
  drawRows(
    words.buttons(side == 1 and play.handling or play.seats[side].controls.handling),
    CARD.y + 46
  )
  screens.menus.paused:draw(signs.STYLE)
end

local function pace(game)
  return ("%.2f"):format(game.tally.pieces * 60 / math.max(game.frames, 1))
end

local function drawBest(play, isTime, y)
  if play.result.isRecord then
    Label.center("New best!", MIDDLE, y, colors.glass(frame() // 6 % #pieces.NAMES + 1, 2))
  elseif play.best then
    Label.center("Best " .. signs.figure(play.best, isTime), MIDDLE, y, colors.GOLD)
  end
end

local function drawGameOver(play)
  local game, result = play.games[1], play.result
  local mode, tally = game.mode, game.tally
  local heading = not result.isWon and "Full up" or mode.frames and "Time!" or "Done!"
  drawCard(heading, result.isWon and colors.FLAME or colors.RED, captionOf(play))
  local figure = result.figure and signs.figure(result.figure, mode.isRace)
    or (game.dig and game.dig.left or mode.lines - game.lines) .. " to go"
  Label.center(figure, MIDDLE, CARD.y + 36, colors.WHITE)
  drawBest(play, mode.isRace, CARD.y + 45)
  if result.stars then
    signs.stars(result.stars, MIDDLE, CARD.y + 55)
    Label.center(signs.nextStar(mode, result.stars), MIDDLE, CARD.y + 64, colors.PALE)
  else
    Label.center(mode.name, MIDDLE, CARD.y + 59, colors.PALE)
  end
  drawRows({
    { "Lines", game.lines },
    { "Quads", tally.quads },
    { "T-spins", tally.spins },
    { "Combo", tally.combo },
    { "Pieces/s", pace(game) },
  }, ROWS_Y + 1)
end

local function drawMatchOver(play, side, matchesWon)
  local match, other = play.match, 3 - side
  local isWon = match.winner == side
  local heading = play.isPair and ("P%d wins"):format(match.winner)
    or isWon and "You win"
    or "You lose"
  drawCard(heading, (isWon or play.isPair) and colors.FLAME or colors.RED, captionOf(play, side))
  local face = play.rival or art.playerFace(match.winner)
  art.face(face, play.rival and isWon and "hurt" or "sly", CARD.x + 18, CARD.y + 35)
  local rounds = ("%d–%d"):format(match.wins[side], match.wins[other])
  text(rounds, MIDDLE - 4, CARD.y + 39, colors.WHITE, { scale = 2 })
  local rows = {
    { "Stone sent", match.sent[side] },
    { "Sent back", match.sent[other] },
    { "Time", Label.clock(match.frames) },
  }
  if play.rival then
    signs.stars(play.result.stars, MIDDLE, CARD.y + 59)
    Label.center(signs.MATCH_STARS[play.result.stars], MIDDLE, CARD.y + 68, colors.PALE)
  else
    rows[1][1] = versus.name(play, side, NAME_WIDTH) .. " sent"
    rows[2][1] = versus.name(play, other, NAME_WIDTH) .. " sent"
    rows[4] = { "Matches", ("%d–%d"):format(matchesWon[side], matchesWon[other]) }
    if online() then rows[5] = { "Record", Players.record(side) } end
  end
  drawRows(rows, play.rival and ROWS_Y + 8 or ROWS_Y - 4)
end

local function drawLessonOver(play)
  local isWon = play.result.isWon
  local heading = play.isShown and "Your go" or isWon and "Done!" or "Not yet"
  local caption = (isWon or play.isShown) and captionOf(play) or "Stone is left"
  drawCard(
    heading,
    (isWon or play.isShown) and colors.FLAME or colors.RED,
    caption,
    layout.LESSON_CARD
  )
end

---@param screens Screens
---@param play Play
---@param side integer whose screen it is
---@param matchesWon integer[] by two people, a side each
function cards.over(screens, play, side, matchesWon)
  local risen = Ease.outCubic((screens.age - CARD_AFTER) / 16)
  if play.course ~= "Lessons" and risen == 1 then dimScene() end
  camera(0, math.round(layout.HEIGHT * (1 - risen)))
  if play.match then
    drawMatchOver(play, side, matchesWon)
  elseif play.course == "Lessons" then
    drawLessonOver(play)
  else
    drawGameOver(play)
  end
  if screens.menu then screens.menu:draw(signs.STYLE) end
  camera()
end

return cards
