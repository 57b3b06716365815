-- Lays the cameras out on the screen, and draws the score and the coach's words along the bottom,
-- where they hide none of the warnings at the top.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local art = require "view.art"
local players = require "rules.players"
local rules = require "rules"
local treasure = require "rules.treasure"
local world = require "view.world"

local SIZE = 128
local FIRST_ROW, LAST_ROW = 12, 92 -- racers who do not both fit here get half a screen each
local HALF_ROW = 36 -- where a racer is in their half
local SLIDE_TIME = 16
local ROW = 119 -- of the score

local hud = {}

-- Returns the row above which words can go without hiding a racer.
local function drawWorld(run, viewer, ghost)
  local racers = run.game.players
  clear(art.SKY)
  local upper, lower = viewer or racers[1], viewer or racers[#racers]
  if upper.y > lower.y then
    upper, lower = lower, upper
  end
  local least, most = lower.y - LAST_ROW, upper.y - FIRST_ROW
  if least <= most then
    world.draw(run, math.clamp((upper.camera + lower.camera) / 2, least, most), 0, SIZE, ghost)
    return ROW - 3
  end
  local half = SIZE // 2
  world.draw(run, upper.y - HALF_ROW, 0, half)
  world.draw(run, lower.y - HALF_ROW, half, half)
  rectFill(0, half - 1, SIZE, 2, art.SKY)
  return half - 1
end

-- A bomb for each call in hand, and a bar that fills until the next.
local function drawCalls(player, x, step)
  for i = 1, players.MAX_CALLS do
    local at = x + (i - 1) * step
    if i <= player.calls then
      art.draw(i <= player.drills and "drills" or "call", at, ROW + 3)
    else
      rectFill(at - 1, ROW + 1, 2, 5, art.NAVY)
    end
    if i == player.calls + 1 then
      local height = 5 * player.refill // players.CALL_REFILL
      rectFill(at - 1, ROW + 6 - height, 2, height, art.STEEL)
    end
  end
end

local function drawSolo(run, player)
  local score = run.mode == "Trials" and Label.clock(run.game.time, true) or player.depth .. " m"
  Label.left(score, 3, ROW, art.WHITE)
  Label.left("Ⓑ", 45, ROW, art.SAND)
  drawCalls(player, 58, 8)
  for i = 1, treasure.GEMS_FOR_SHIELD do
    art.draw(i <= player.gems and "pip" or "noPip", 83 + 6 * i, ROW + 3)
  end
  tint(player.shield and 1 or 0.5) -- what the gems add up to
  art.draw("shield", 122, ROW + 3)
  tint()
end

local function drawRacer(player, outfit)
  local left, way = 6, 1
  if player.number == 2 then
    left, way = SIZE - left, -1
  end
  art.figure(outfit, player.alive and "stand" or "ghost", left, ROW + 3, way < 0, true)
  art.dress(outfit)
  for i = 1, rules.FLAGS_TO_WIN do
    art.draw(i <= player.flags and "flag" or "noPip", left + way * (6 * i + 3), ROW + 3, way < 0)
  end
  colorSwap()
  drawCalls(player, left + way * 41, way * 6)
end

local function drawWords(coach, bottom)
  local height = textHeight(coach.words) + 3
  local y = bottom - height
  camera(math.lerp(-SIZE, 0, Ease.outCubic(coach.age / SLIDE_TIME)), 0)
  tint(1, 0.5)
  rectFill(0, y, SIZE, height, art.SKY)
  tint()
  Label.center(coach.words, SIZE / 2, y + 2, art.WHITE, art.SKY)
  camera()
end

---Draws a run as `viewer` sees it, or for all who share the screen.
---@param run Run
---@param viewer? Player
---@param withGhost boolean
function hud.draw(run, viewer, withGhost)
  local bottom = drawWorld(run, viewer, withGhost and run.ghost or nil)
  if run.mode == "Demo" then return end
  if run.coach.words then drawWords(run.coach, bottom) end
  rectFill(0, ROW - 3, SIZE, SIZE, art.SKY)
  for number, player in ipairs(run.game.players) do
    if run.game.race then
      drawRacer(player, run.fx.outfits[number])
    else
      drawSolo(run, player)
    end
  end
end

return hud
