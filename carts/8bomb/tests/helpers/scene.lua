-- A game with nothing in it but what a test puts there.

local Pad = require "cairn.pad"
local bombs = require "rules.bombs"
local rain = require "rules.rain"
local rules = require "rules"

local scene = {}

local pads = { Pad.new(), Pad.new() }

function scene.new(setup)
  local game = rules.new(setup or {})
  game.bombs, game.buried, game.buriedTo = {}, {}, math.huge
  game.players[1].x = 64
  for _, player in ipairs(game.players) do
    player.loan, player.shield, player.hazardIn = 0, false, math.maxinteger
  end
  rawset(rain, "chance", function()
    return 0
  end)
  scene.run(game, 2)
  return game, game.players[1]
end

---Steps with the first player holding `buttons`, and returns the frames of the blasts.
function scene.run(game, frames, buttons)
  local blasts = {}
  for age = 1, frames do
    game.lull = 0
    pads[1]:hold(buttons or "")
    rules.step(game, pads)
    for _, event in ipairs(game.events) do
      if event.name == "blast" then blasts[#blasts + 1] = age end
    end
  end
  return blasts
end

---Puts a bomb on the surface. With `wait` 0 it blows in the next frame.
function scene.bomb(game, x, wait, kind)
  local bomb = bombs.new(kind or "bomb", x, 0, wait)
  bomb.y = 70 + game.start - bomb.radius
  table.insert(game.bombs, bomb)
  return bomb
end

---Jumps from where the player stands, and presses down near the top.
function scene.stomp(game)
  scene.run(game, 24, "a")
  return scene.run(game, 200, "down")
end

function scene.near(actual, expected, within)
  if math.abs(actual - expected) > within then expect(actual, expected) end
end

return scene
