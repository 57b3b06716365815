-- A whole screen of play: one window, one with a rival on its pier, or two side by side.

local colors = require "view.colors"
local hud = require "view.hud"
local versus = require "view.versus"
local window = require "view.window"
local words = require "view.words"

local scene = {}

local function drawWell(play, side)
  local game, fx = play.games[side], play.fx[side]
  hud.drawPreviews(game, fx)
  words.draw(play, side)
  window.drawGlass(game, fx)
  versus.drawMeter(game, fx.place)
  words.drawVerdict(play, side)
end

local function drawPair(play, isPaused)
  for side = 1, 2 do
    window.drawSky(play.games[side], play.fx[side])
  end
  drawImage(image("pair"), 0, 0)
  versus.drawPairSigns(play)
  for side = 1, isPaused and 0 or 2 do
    hud.drawHeadings(play.fx[side].place)
    drawWell(play, side)
  end
end

---@param play Play
---@param side integer whose screen it is
---@param isPaused boolean the glass is hidden, so that a pause gives no time to think
function scene.draw(play, side, isPaused)
  clear(colors.INK)
  if play.isPair then return drawPair(play, isPaused) end
  local game, fx = play.games[side], play.fx[side]
  camera(fx.shake.x, fx.shake.y)
  window.drawSky(game, fx)
  window.drawWall(game)
  hud.drawHeadings(fx.place)
  hud.drawStreaks(game, fx)
  if play.match then
    versus.drawRival(play, side, isPaused)
  else
    hud.drawFigures(game, fx)
  end
  if not isPaused then drawWell(play, side) end
  camera()
end

return scene
