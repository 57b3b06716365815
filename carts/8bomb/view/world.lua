-- Draws the world through one camera.

local Label = require "cairn.label"
local actors = require "view.actors"
local art = require "view.art"
local backdrop = require "view.backdrop"
local layers = require "rules.layers"
local physics = require "rules.physics"
local rings = require "view.rings"

local WIDTH = physics.WIDTH
local MARGIN = 8 -- rows beyond the screen from which a picture may still show
local TEACHING_DEPTH = 40 -- down to here, a bomb shows its ring for the whole of its fuse
local SHOCKWAVE_TIME = 8
local TONGUES, FLAME_STEP = 11, 4 -- flames round a fireball, and the frames of each colour
local CHECKER = 0xcc33
local ARROW_INSET = 18 -- rows from the edges for an arrow to someone unseen

local world = {}

local function drawBuried(game, top, bottom)
  for _, thing in ipairs(game.buried) do
    if thing.y > bottom then break end
    if thing.y > top then art.drawWrapped(thing.kind, thing.x, thing.y) end
  end
end

local function drawLine(depth, color, words, top, bottom)
  local y = layers.SURFACE + depth
  if y < top or y > bottom then return end
  ditherPattern(CHECKER)
  rectFill(-WIDTH, y, 3 * WIDTH, 2, color)
  dither()
  Label.center(words, WIDTH / 2, y - 8, color, art.SKY)
end

local function drawLines(run, top, bottom)
  local game = run.game
  if game.race then
    drawLine(game.flagDepth, art.WHITE, game.flagDepth .. " m", top, bottom)
    art.draw("flag", 44, layers.SURFACE + game.flagDepth - 4)
    return
  end
  drawLine(game.goal, art.WHITE, "Finish", top, bottom)
  if run.best and run.best < game.goal then drawLine(run.best, art.YELLOW, "Best", top, bottom) end
end

-- A dark rim keeps a fireball plain to see, whatever is behind it.
local function drawFireball(ball, x)
  if x + 1.5 * ball.reach < 0 or x - 1.5 * ball.reach > WIDTH then return end
  local flame = art.FIRE[ball.age // FLAME_STEP + 2]
  circFill(x, ball.y, ball.radius + 1.5, art.SKY)
  for i = 1, flame and TONGUES or 0 do
    local odd = (ball.x + i * i * 0.618) % 1 -- so that no two flames are alike
    local angle, size = 2 * math.pi * (i + odd) / TONGUES, ball.radius * (0.15 + odd / 4)
    local out = ball.radius * 0.8 + ball.age * (1.2 - odd)
    circFill(x + math.cos(angle) * out, ball.y + math.sin(angle) * out, size, flame)
  end
  circFill(x, ball.y, ball.radius, art.COOLING[ball.stage])
  if ball.age < SHOCKWAVE_TIME then
    circFill(x, ball.y, ball.radius * (1 - ball.age / SHOCKWAVE_TIME), art.WHITE)
    circStroke(x, ball.y, ball.reach * (1.1 + ball.age / 12), art.FIRE[ball.age // 2 + 1])
  end
end

local function drawThings(game, fx, top, bottom)
  rings.draw(game, game.players[1].depth < TEACHING_DEPTH)
  for _, pickup in ipairs(game.pickups) do
    if pickup.y > top and not actors.blinking(pickup.life) then
      art.drawWrapped(pickup.kind, pickup.x, pickup.y - 1 - pickup.life // 15 % 2)
    end
  end
  fx.particles:draw()
  for _, ball in ipairs(fx.fireballs) do
    drawFireball(ball, ball.x)
    drawFireball(ball, art.twin(ball.x))
  end
  actors.bombs(game, fx, game.bombs, top, bottom)
  for _, chain in ipairs(game.chains) do
    actors.bombs(game, fx, chain.queue, top, bottom)
  end
  if #game.hazards > 0 then require("view.hazards").draw(game) end
end

-- An arrow at the screen's edge, to someone who is above or below it.
local function pointTo(outfit, x, y, top, bottom)
  if y > top and y < bottom then return end
  art.dress(outfit)
  x = math.clamp(x, MARGIN, WIDTH - MARGIN)
  art.draw("arrow", x, y > top and bottom - ARROW_INSET or top + ARROW_INSET, false, y > top)
  colorSwap()
end

local function drawMarks(game, fx, top, bottom)
  local isSplit = bottom - top < screenHeight() -- and so the other racer is in sight
  for number, player in ipairs(game.players) do
    if not isSplit then pointTo(fx.outfits[number], player.x, player.y, top, bottom) end
    if player.depth > game.start then
      art.dress(fx.outfits[number])
      art.draw("marker", 2, layers.SURFACE + player.depth)
      art.draw("marker", WIDTH - 2, layers.SURFACE + player.depth, true)
      colorSwap()
    end
  end
end

-- What is on its way down from above the screen. Nothing is drawn over these.
local function drawWarnings(game, top)
  local y = top + 6 + game.age // 6 % 2
  for _, bomb in ipairs(game.bombs) do
    if bomb.y + bomb.radius < top and bomb.vy >= 0 and not bomb.grounded then
      art.drawWrapped("warning", bomb.x, y)
    end
  end
  for _, hazard in ipairs(game.hazards) do
    if hazard.kind == "rock" and hazard.y < top then art.drawWrapped("rockWarning", hazard.x, y) end
  end
end

---Draws the world from row `top` down, into `height` rows of the screen from `screenY`.
---@param run Run
---@param top number
---@param screenY integer
---@param height integer
---@param ghost? Ghost
function world.draw(run, top, screenY, height, ghost)
  local game, fx = run.game, run.fx
  top = math.floor(top)
  local first, last = top + fx.shake.y - MARGIN, top + fx.shake.y + height + MARGIN
  backdrop.draw(top + fx.shake.y, screenY, height)
  camera(fx.shake.x, top - screenY + fx.shake.y)
  fx.motes:draw()
  game.ground:draw()
  drawBuried(game, first, last)
  drawLines(run, first, last)
  drawThings(game, fx, first, last)
  if ghost then
    local x, y = actors.ghost(ghost, game.age)
    if y > top then pointTo(art.GHOST, x, y, top, top + height) end
  end
  for i = #game.players, 1, -1 do
    actors.player(game, fx, game.players[i])
  end

  camera(0, top - screenY)
  drawMarks(game, fx, top, top + height)
  fx.floaters:draw(art.SKY)
  drawWarnings(game, top)
  camera()
  clip()
end

return world
