local Ease = require "cairn.ease"
local Floaters = require "cairn.floaters"
local Shake = require "cairn.shake"
local Tweens = require "cairn.tweens"

local function run(thing, frames)
  for _ = 1, frames do
    thing:update()
  end
end

test("every curve goes from 0 to 1 without a jump", function()
  local count = 0
  for name, curve in pairs(Ease) do
    count = count + 1
    expect({ curve(-1), curve(0), curve(1), curve(2) }, { 0, 0, 1, 1 }, name)
    for i = 1, 1000 do
      expect(math.abs(curve(i / 1000) - curve((i - 1) / 1000)) < 0.02, true, name)
    end
  end
  expect(count, 19)
  expect({ Ease.inQuad(0.5), Ease.outCubic(0.5), Ease.inOutQuad(0.25) }, { 0.25, 0.875, 0.125 })
end)

test("thousands of tweens start and take over in one frame", function()
  local tweens, boxes, row, goals = Tweens.new(), {}, {}, {}
  for i = 1, 20000 do
    boxes[i], row[i], goals[i] = { to = 0 }, 0, 8
    tweens:to(boxes[i], { to = 8 }, 4, "linear")
    tweens:to(boxes[i], { to = -1 }, 1, "linear", i % 2 + 1)
  end
  tweens:to(row, goals, 4, "linear")
  tweens:to(row, { [7] = 0 }, 1, "linear", 1)
  run(tweens, 2)
  expect({ boxes[1].to, boxes[2].to, row[6], row[7] }, { 4, -1, 4, 0 })
  run(tweens, 2)
  expect({ boxes[1].to, boxes[2].to, row[6], row[7] }, { -1, -1, 8, 0 })
  expect(tweens.list, {})
end)

test("a tween arrives exactly, on time", function()
  local tweens, box = Tweens.new(), { x = 0, y = 8 }
  tweens:to(box, { x = 0.3, y = 0 }, 4, "linear")
  run(tweens, 2)
  expect({ box.y, tweens:busy(box), tweens:busy({}) }, { 4, true, false })
  run(tweens, 2)
  expect({ box, tweens:busy() }, { { x = 0.3, y = 0 }, false })
  tweens:to(box, { x = 5 }, 0)
  run(tweens, 1)
  expect(box.x, 5)
end)

test("a delayed tween takes over from where an older one has got to", function()
  local tweens, box = Tweens.new(), { x = 0 }
  tweens:to(box, { x = 100 }, 10, "linear")
  tweens:to(box, { x = 0 }, 2, "linear", 4)
  run(tweens, 5)
  expect(box.x, 25)
  run(tweens, 1)
  expect({ box.x, tweens:busy() }, { 0, false })
end)

test("a stopped tween stays where it is, and mistakes are named", function()
  local tweens, box, other = Tweens.new(), { x = 0 }, { x = 0 }
  tweens:to(box, { x = 8 }, 4, "linear")
  tweens:to(other, { x = 8 }, 4)
  run(tweens, 1)
  tweens:stop(box)
  run(tweens, 9)
  expect({ box.x, other.x }, { 2, 8 })
  expectError(function()
    tweens:to(box, { z = 1 }, 4)
  end, "'z' is not a number")
  expectError(function()
    tweens:to(box, { x = 1 }, 4, "wobble")
  end, "no easing named 'wobble'")
end)

test("a shake dies away and leaves math.random alone", function()
  math.randomseed(3)
  local next = math.random(0)
  math.randomseed(3)
  local shake, furthest = Shake.new(0.5), 0
  shake:add(16)
  shake:add(2)
  for _ = 1, 7 do
    shake:update()
    furthest = math.max(furthest, math.abs(shake.x), math.abs(shake.y))
  end
  expect(furthest > 2 and furthest <= 16, true)
  expect({ shake.x, shake.y, math.random(0) }, { 0, 0, next })
end)

test("a floater rises, is drawn, and goes", function()
  local floaters = Floaters.new { life = 20, rise = 8 }
  local floater = floaters:add("+5", 64, 50, 7)
  run(floaters, 5)
  clear(0)
  floaters:draw()
  local drawn = screenHash()
  clear(0)
  text("+5", 64, floater.y, 7, { align = "center" })
  expect(drawn, screenHash())
  run(floaters, 15)
  expect({ floater.y, #floaters.list }, { 42, 0 })
end)
