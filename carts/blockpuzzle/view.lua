-- Draws a game: its wells, and who plays in them.

local Attempt = require "attempt"
local Blocks = require "view.blocks"
local Board = require "rules.board"
local Colors = require "view.colors"
local Effects = require "view.effects"
local Game = require "game"
local Gauges = require "view.gauges"
local Label = require "cairn.label"
local Layout = require "view.layout"
local Panel = require "view.panel"
local Players = require "cairn.players"
local Puzzle = require "puzzle"
local Sea = require "view.sea"

local TOP, WIDTH, HEIGHT = Layout.TOP, Layout.WIDTH, Layout.HEIGHT
local INK, WHITE = Colors.INK, Colors.WHITE
local PUZZLE_TOP = TOP + 21 -- its well is shorter, to leave room for the tip
local RIVAL_Y = TOP + 8 -- with two wells, each has its creature behind the blocks
local GO_TIME, NAME_WIDTH = 30, 40

local View = {}

---@class View
---@field game Game
---@field effects Effects[] for each seat
---@field best? number the score to beat
---@field overFor integer frames

---@param game Game
---@param best? number
---@return View
function View.new(game, best)
  local view = { game = game, best = best, effects = {}, overFor = 0 }
  for i = 1, #game.seats do
    view.effects[i] = Effects.new()
  end
  return view
end

---Call it after each of the game's steps.
---@param view View
function View.update(view)
  if view.game.over then view.overFor = view.overFor + 1 end
  for i, seat in ipairs(view.game.seats) do
    Effects.update(view.effects[i], seat)
  end
end

---@param game Game
---@param i integer a seat
---@return string
function View.nameOf(game, i)
  if game.seats[i].rival then return game.seats[i].rival.name end
  if game.seats[2].rival then return "You" end
  return playerCount() > 1 and Players.name(i, NAME_WIDTH) or "P" .. i
end

local function drawCreature(view, i, x, y)
  local game, seat = view.game, view.game.seats[i]
  local creature = seat.rival and seat.rival.rung or i == 1 and Sea.OCTOPUS or Sea.FRIEND
  local won = game.over and (game.winner == i or not game.seats[2])
  local isStuck = game.attempt and game.attempt.verdict == "stuck"
  local mood = isStuck and "worried" or Effects.mood(view.effects[i], seat.board, won)
  Sea.drawCreature(creature, mood, x, y)
end

local function drawGlass(board, ramp, top)
  local height = Layout.BOTTOM - top
  tint(1, 0.75)
  rectFill(0, top, WIDTH, height, Colors.WATER + 1)
  tint()
  local alarmed = Board.headroom(board) <= 0 and not board.lost and frame() % 20 < 10
  rectStroke(-2, top - 2, WIDTH + 4, height + 4, ramp + 2, 2)
  rectStroke(-1, top - 1, WIDTH + 2, height + 2, alarmed and Colors.ALARM or ramp + 5, 1)
end

local function drawWell(view, i, covered)
  local game, effects = view.game, view.effects[i]
  local seat, left = game.seats[i], Layout.left(game, i)
  camera(-left, 0)
  drawGlass(seat.board, Colors.SEAT_RAMPS[i], game.attempt and PUZZLE_TOP or TOP)
  clip(left, TOP, WIDTH, HEIGHT)
  if game.seats[2] then
    tint(0.7)
    drawCreature(view, i, WIDTH // 2, RIVAL_Y)
    tint()
  end
  camera(-left, effects.shake.y)
  if seat.board.lost then
    Blocks.drawLost(seat.board, view.overFor)
  elseif not covered then
    Blocks.draw(seat.board)
  end
  clip()
  if covered then return end
  local mark = game.attempt and Attempt.hint(game.attempt, seat.board)
    or game.coach and game.coach.mark
  Blocks.drawHand(seat.board, not (game.over or effects.pointing), effects.refused)
  if mark then Blocks.drawMark(seat.board, mark) end
end

local function drawScoreboard(game)
  Label.left(View.nameOf(game, 1), 3, 2, Colors.SEAT_RAMPS[1] + 6, INK)
  Label.center(Label.clock(math.max(game.clock, 0)), 64, 2, WHITE, INK)
  Label.right(View.nameOf(game, 2), Layout.PAUSE.x, 2, Colors.SEAT_RAMPS[2] + 6, INK)
end

local function drawCall(game)
  if game.clock >= GO_TIME or game.attempt or game.coach then return end
  local call = game.clock >= 0 and "GO!" or 1 + math.min(-game.clock * 3 // Game.READY, 2)
  text(call, WIDTH // 2, TOP + 56, Colors.GOLD, { align = "center", scale = 2, outline = INK })
end

local function drawAround(view, i)
  local game, seat = view.game, view.game.seats[i]
  camera(-Layout.left(game, i), 0)
  if game.over and game.seats[2] then drawCreature(view, i, WIDTH // 2, RIVAL_Y) end
  if game.attempt and Puzzle.isTimed(game.attempt.puzzle) then
    Gauges.drawWindow(seat.board, PUZZLE_TOP + 2)
  elseif not (game.over or seat.board.anchored) then
    Gauges.drawQueue(seat.board)
    Gauges.drawStrip(seat.board, not seat.bot)
    Gauges.drawCountdown(seat.board)
  end
  Effects.draw(view.effects[i])
  drawCall(game)
  camera()
end

---@param view View
---@param paused boolean hides the blocks, so that a pause is no time to think
function View.draw(view, paused)
  local game, seats = view.game, view.game.seats
  for i = 1, #seats do
    drawWell(view, i, paused)
  end
  camera()
  if seats[2] then
    drawScoreboard(game)
  else
    Panel.draw(game, view.best)
    local x = Layout.PANEL_X + Layout.PANEL_WIDTH // 2
    drawCreature(view, 1, x, Layout.BOTTOM - Sea.CREATURE_SIZE)
  end
  for i = 1, #seats do
    drawAround(view, i)
  end
end

---Tells an online player which well is theirs.
---@param view View
---@param player integer
function View.markOwn(view, player)
  local game = view.game
  if not game.seats[player] then return end
  local left = Layout.left(game, player)
  rectStroke(left - 2, TOP - 2, WIDTH + 4, HEIGHT + 4, WHITE, 2)
  if game.clock < GO_TIME then Label.center("▼ YOU ▼", left + WIDTH // 2, 13, WHITE, INK) end
end

return View
