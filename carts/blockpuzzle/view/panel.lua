-- What stands beside a lone well: the score and the clock, or a puzzle's goal, tip and buttons.

local Colors = require "view.colors"
local Game = require "game"
local Label = require "cairn.label"
local Layout = require "view.layout"
local Puzzle = require "puzzle"
local Puzzles = require "puzzles"
local Ui = require "view.ui"

local INK, WHITE = Colors.INK, Colors.WHITE
local WAYS_ON = "\nⒶ starts again.\nⒷ takes a swap back."

local Panel = {}

local function drawHeader(game, name, detail)
  Label.left(name, Layout.left(game, 1) - 1, 2, WHITE, INK)
  Label.right(detail, Layout.PAUSE.x, 2, Colors.PALE, INK)
end

local function drawScores(game, best)
  local settings, board, timeLeft = game.settings, game.seats[1].board, Game.timeLeft(game)
  local clock = Label.clock(timeLeft and timeLeft + 59 or game.clock)
  drawHeader(
    game,
    settings.mode,
    settings.number and ("No. %04d"):format(settings.number) or board.level.name
  )
  Ui.reading(0, "Score", board.score, best and board.score > best and Colors.GOLD)
  Ui.reading(1, "Best", math.max(best or 0, board.score))
  Ui.reading(2, "Time", clock, timeLeft and timeLeft <= Game.HURRY and Colors.ALARM)
  Ui.reading(3, "Speed", board.speed)
end

local function drawPuzzle(game)
  local attempt, number = game.attempt, game.settings.number
  local isStuck, swaps = attempt.verdict == "stuck", game.seats[1].board.swapsLeft
  local goal, failure = Puzzle.describe(attempt.puzzle)
  drawHeader(game, "Puzzle " .. number, select(2, Puzzles.get(number)))
  Ui.reading(1, "Goal", goal)
  Ui.reading(2, "Swaps left", swaps, isStuck and Colors.ALARM)
  if game.over then return end
  Ui.speech(isStuck and failure .. WAYS_ON or attempt.puzzle.tip, isStuck and Colors.GOLD or nil)
  Ui.button("Ⓑ undo", Layout.left(game, 1), Layout.WIDTH, #attempt.moves > 0)
  Ui.button("Ⓨ hint", Layout.PANEL_X, Layout.PANEL_WIDTH, isStuck)
end

---@param game Game
---@param best? number the score to beat
function Panel.draw(game, best)
  if game.attempt then return drawPuzzle(game) end
  drawScores(game, best)
  if game.coach and game.coach.text and not game.over then Ui.speech(game.coach.text) end
end

return Panel
