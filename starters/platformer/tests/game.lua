-- Run these with `cairn test`. `cairn api tests` lists what they can call.

local Hero = require "hero"
local game = require "main"

local function place(col, row)
  game.hero = Hero.new(col * 8, row * 8)
end

-- How many pixels the hero rises with the button held for this long.
local function jumpHeight(frames)
  local ground, top = game.hero.y, game.hero.y
  for i = 1, 60 do
    hold(i <= frames and "a" or "")
    step()
    top = math.min(top, game.hero.y)
  end
  return ground - top
end

test("a full jump clears three tiles, and a tap is lower", function()
  step()
  local full, tap = jumpHeight(30), jumpHeight(2)
  assert(full > 24 and tap < full * 0.7)
end)

test("a jump still works just after running off an edge", function()
  place(27, 19)
  hold("right")
  repeat
    step()
  until not game.hero.grounded
  step(3)
  press("a")
  assert(game.hero.dy < 0 and not game.hero.hurt)
end)

test("a ledge lets the hero through from below, then holds", function()
  place(35, 19)
  step()
  expect(jumpHeight(30) > 24, true)
  expect(game.hero.y + game.hero.h, 17 * 8)
end)

test("a coin counts once, even if its tile comes back", function()
  place(8, 17)
  step(2)
  resetMap()
  place(8, 17)
  step(2)
  expect(game.coins, 1)
end)

test("a beetle hurts from the side, and can be stomped", function()
  setTile(5, 19, 20)
  place(5, 19)
  step(2)
  assert(game.hero.hurt)
  place(5, 17)
  step(12)
  assert(game.hero.dy < 0 and not game.hero.hurt)
end)

test("spikes send the hero back to the last lantern", function()
  place(53, 17)
  step(60)
  place(47, 19)
  step(90)
  expect(game.hero.x // 8, 53)
end)

-- Run right, and jump at each of these columns.
local JUMPS = { 13, 24, 28, 39, 45, 49, 58, 63, 75, 86, 90, 96, 101, 107 }

test("the level can be finished", function()
  hold("right")
  for _, col in ipairs(JUMPS) do
    while game.hero.x < col * 8 or not game.hero.grounded do
      step()
      assert(not game.hero.hurt, "hurt before the jump at column " .. col)
    end
    hold("right a")
    step(18)
    hold("right")
  end
  step(120)
  assert(game.won)
end)
