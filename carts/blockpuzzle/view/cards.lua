-- What is laid over a game: the pause button, the pause menu and the result.

local Colors = require "view.colors"
local Ease = require "cairn.ease"
local Game = require "game"
local Label = require "cairn.label"
local Layout = require "view.layout"
local Players = require "cairn.players"
local Records = require "records"
local Ui = require "view.ui"

local INK, WHITE, GOLD = Colors.INK, Colors.WHITE, Colors.GOLD
local RESULT_DELAY, SLIDE_TIME, STAR_TIME = 30, 24, 10
local WINNER_WIDTH = 29 -- in a heading, which is twice the size

local Cards = { RESULT_LOCK = RESULT_DELAY + SLIDE_TIME } -- frames before it takes a press

function Cards.drawPauseButton()
  local x = Layout.PAUSE.x + 4
  rectFill(x - 1, 1, 7, 8, INK, 1)
  rectFill(x, 2, 2, 6, Colors.PALE)
  rectFill(x + 3, 2, 2, 6, Colors.PALE)
end

---@param menu Menu
function Cards.drawPause(menu)
  Ui.card(menu.y - 24, 28 + #menu.items * menu.rowHeight)
  Ui.heading("Paused", menu.y - 18)
  menu:draw(Ui.MENU)
end

local function verdict(game)
  if game.attempt then return "Solved!" end
  if not game.seats[2] then return game.seats[1].board.lost and "Game over" or "Time up" end
  if not game.winner then return "Draw" end
  if game.seats[2].rival then return game.winner == 1 and "You win" or "You lose" end
  if playerCount() > 1 then return Players.name(game.winner, WINNER_WIDTH) .. " wins" end
  return require("view").nameOf(game, game.winner) .. " wins"
end

local function aboutHints(hints)
  if not hints then return "With no hint" end
  local others = hints.left == 1 and "one other puzzle" or hints.left .. " other puzzles"
  return ("Hints cost stars until you solve %s."):format(others)
end

local function eachBoard(game, field, least, prefix)
  local values = {}
  for i, seat in ipairs(game.seats) do
    values[i] = seat.board[field] >= least and prefix .. seat.board[field] or "–"
  end
  return table.concat(values, " : ")
end

local function drawFacts(game, records, y)
  local settings, score = game.settings, game.seats[1].board.score
  if settings.mode == Game.LADDER then
    Ui.fact(y, records.rank and "Record time" or "Time", Label.clock(game.clock))
  elseif game.seats[2] then
    Ui.fact(y, "Wins", table.concat(records.wins, " : "))
  else
    Ui.fact(y, settings.number and ("No. %04d"):format(settings.number) or "Score", score)
  end
  Ui.fact(y + 9, "Best chain", eachBoard(game, "bestChain", 2, "×"))
  Ui.fact(y + 18, "Best combo", eachBoard(game, "bestCombo", 4, ""))
  for player = 1, playerCount() > 1 and 2 or 0 do
    local record = Players.record(player)
    Ui.fact(y + 20 + 9 * player, Players.name(player, 82 - textWidth(record)), record)
  end
end

---@param screens Screens
---@param game Game
---@param records Records
function Cards.drawResult(screens, game, records)
  local menu = screens.menus.over
  local hints = game.attempt and Records.hints(records, game.settings.number)
  local top = menu.y - (hints and 60 or playerCount() > 1 and 72 or 52)
  local age = screens.previous == "play" and screens.age or math.huge
  local stars = records.stars and math.min(records.stars, (age - Cards.RESULT_LOCK) / STAR_TIME + 1)
  camera(0, math.lerp(top - screenHeight(), 0, Ease.outBack((age - RESULT_DELAY) / SLIDE_TIME)))
  Ui.card(top, menu.y + 4 - top + #menu.items * menu.rowHeight)
  Ui.heading(verdict(game), top + 6)
  if game.attempt then
    Ui.stars(stars or 0, top + 22)
    Ui.paragraph(aboutHints(hints), top + 41, Colors.QUIET)
  else
    drawFacts(game, records, top + 23)
    if stars then Ui.stars(stars, top - 12) end
  end
  if records.rank and not stars then
    local praise = records.rank == 1 and "★ New record ★" or "Your no. " .. records.rank
    local blink = records.rank == 1 and frame() % 30 < 15
    Label.center(praise, Ui.MIDDLE, top - 4, blink and GOLD or WHITE, INK)
  end
  menu:draw(Ui.MENU)
  camera()
end

return Cards
