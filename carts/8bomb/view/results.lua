-- Draws the curtain that closes a game, and the result.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local Players = require "cairn.players"
local art = require "view.art"
local cards = require "view.cards"
local career = require "career"
local layers = require "rules.layers"
local menus = require "menus"

local SIZE, MIDDLE = 128, 64
local CURTAIN_DELAY, CURTAIN_SPACING = 34, 16
local CURTAIN_LEAD = 0.3 -- a brighter curtain runs this far ahead
local PLACES = 5
local MAP_LEFT, MAP_WIDTH, MAP_ROW = 8, 112, 44
local FATES = {
  rock = "Hit by a rock",
  puffer = "Stung",
  burr = "Run over",
  beam = "Zapped",
  geyser = "Toasted",
  flood = "Gilded",
}

-- Circles grow from a grid until they cover the screen, the lowest first.
local function drawCurtain(progress, color)
  if progress >= 1 then return clear(color) end
  for y = 0, SIZE, CURTAIN_SPACING do
    local radius = (2 * progress - 1 + y / SIZE) * CURTAIN_SPACING * 0.75
    for x = 0, SIZE, CURTAIN_SPACING do
      circFill(x, y, radius, color)
    end
  end
end

local function drawHeading(run, heading, figure)
  local isRecord = run.result.isRecord
  local color = isRecord and frame() // 10 % 2 == 0 and art.YELLOW or art.SAND
  Label.center(isRecord and "New best!" or heading, MIDDLE, 5, color)
  text(figure, MIDDLE, 16, art.WHITE, cards.LARGE)
end

-- The whole way down, laid on its side, and how much of it was dug.
local function drawMap(game)
  local function columnOf(depth)
    return MAP_LEFT + depth * MAP_WIDTH // layers.BOTTOM
  end
  for number, layer in ipairs(layers.LIST) do
    local left, right = columnOf(layer.depth), columnOf(layers.floor(number))
    local color = number <= game.layer and layer.colors[2] or art.NAVY
    rectFill(left, MAP_ROW, right - left - 1, 4, color)
  end
  art.draw("crown", MAP_LEFT + MAP_WIDTH, MAP_ROW + 2)
  art.draw("target", columnOf(game.players[1].depth), MAP_ROW - 3)
end

local function drawFigure(outfit, hasWon, x, y, flip)
  local hop = hasWon and 8 * math.abs(math.sin(frame() / 10)) or 0
  local pose = not hasWon and "blink" or hop > 2 and "cheer" or "squash"
  art.figure(outfit, pose, x, y - hop, flip, true)
end

local function drawStory(run, x)
  local game, player = run.game, run.game.players[1]
  if game.winner then
    drawFigure(art.HERO, true, x, 64)
  else
    art.draw("ghost", x, 61 + 2 * math.sin(frame() / 16))
  end
  local fate = game.winner and "All the way!" or FATES[player.cause] or "Blown up"
  Label.center(fate, x, 71, art.SAND)
  Label.center(layers.LIST[game.layer].name, x, 80, art.TAN)
  Label.center(
    player.longestChain > 1 and "Chain x" .. player.longestChain or "No chain",
    x,
    89,
    art.TAN
  )
end

local function scoreOf(game)
  return game.winner and Label.clock(game.time, true) or game.players[1].depth .. " m"
end

local DRAW = {}

function DRAW.Dig(run, saved)
  local hasWon = run.game.winner ~= nil
  drawHeading(run, hasWon and "You won!" or "Game over", scoreOf(run.game))
  drawMap(run.game)
  drawStory(run, 36)
  local list = saved.scores:list(hasWon and "time" or "depth")
  for place = 1, PLACES do
    local y, color = 44 + 9 * place, place == run.result.rank and art.YELLOW or art.STEEL
    local score = list[place]
    Label.left(place == run.result.rank and "▶" or place .. ".", 76, y, color)
    score = not score and "—" or hasWon and Label.clock(score) or score .. " m"
    Label.right(score, 121, y, color)
  end
end

function DRAW.Challenge(run, saved)
  drawHeading(run, run.game.winner and "You won!" or "Game over", scoreOf(run.game))
  drawMap(run.game)
  drawStory(run, 36)
  local time = saved.progress:best("ChallengeTime", run.level)
  local best = time and Label.clock(time) or (career.best(saved, run) or 0) .. " m"
  Label.center("Challenge", 98, 55, art.STEEL)
  text(("%04d"):format(run.level), 98, 65, art.YELLOW, cards.LARGE)
  Label.center("Best " .. best, 98, 89, art.STEEL)
end

function DRAW.Trials(run, saved)
  local game, medal = run.game, run.result.medal
  if not medal then
    drawHeading(run, "Still to go:", game.goal - game.players[1].depth .. " m")
    return drawStory(run, MIDDLE)
  end
  drawHeading(run, layers.LIST[run.level].name, scoreOf(game))
  for star = 1, 3 do
    local x, isEarned = MIDDLE + 30 * (star - 2), star <= medal
    text(isEarned and "★" or "○", x, 43, isEarned and art.YELLOW or art.STEEL, cards.LARGE)
    Label.center(star == 1 and "Cross" or Label.clock(career.par(run.level, star)), x, 61, art.TAN)
  end
  local best = saved.progress:best("Trials", run.level)
  Label.center("Best " .. Label.clock(best, true), MIDDLE, 79, art.STEEL)
end

function DRAW.Rivals(run)
  local game, outfits = run.game, run.fx.outfits
  local winner = game.winner.number
  local name = not run.rival and Players.name(winner, MIDDLE - 2)
    or winner == 1 and "You"
    or run.rival.name
  text(name, MIDDLE, 12, outfits[winner].colors[1], cards.LARGE)
  Label.center("won the race!", MIDDLE, 32, art.SAND)
  text(game.players[1].flags .. " : " .. game.players[2].flags, MIDDLE, 58, art.WHITE, cards.LARGE)
  drawFigure(outfits[1], winner == 1, 24, 66)
  drawFigure(outfits[2], winner == 2, SIZE - 24, 66, true)
  if playerCount() > 1 then cards.racers(80) end
end

DRAW["2 players"] = DRAW.Rivals

local results = {}

---@param screens Screens
---@param run Run
---@param saved Career
function results.draw(screens, run, saved)
  local progress = (screens.age - CURTAIN_DELAY) / (menus.CURTAIN_TIME - CURTAIN_DELAY)
  drawCurtain(progress + CURTAIN_LEAD, run.game.winner and art.YELLOW or art.RED)
  drawCurtain(progress, art.NIGHT)
  if progress < 1 then return end
  camera(0, 24 * (1 - Ease.outBack((screens.age - menus.CURTAIN_TIME) / 16)))
  DRAW[run.mode](run, saved)
  camera()
  if screens.menu then cards.menu(screens.menus.over) end
end

return results
