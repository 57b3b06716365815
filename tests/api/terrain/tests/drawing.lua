-- The colour that a pixel should have, worked out from `solid` and `stones` alone.
local function plainColor(t, stones, x, y)
  if not t:solid(x, y) then return nil end
  local panel = y // 100
  stones[panel] = stones[panel] or t:stones(panel)
  for _, stone in ipairs(stones[panel]) do
    local dx, dy = stone.x - x % 128, stone.y - y
    if math.sqrt(dx * dx + dy * dy) < stone.r then return stone.c end
  end
  if not t:solid(x, y - 1) then return 0 end
  return t:solid(x, y + 1) and 1 or 2
end

local function scarredTerrain(top)
  local t = terrain.new { top = top + math.random(-20, 60) }
  for i = 1, 30 do
    local x, y, r = math.between(-200, 200), top + math.between(-20, 150), math.between(0, 18)
    t[i % 3 == 0 and "fill" or "dig"](t, x, y, r)
  end
  return t
end

local function randomDrawState()
  local state = {}
  if math.random() < 0.6 then
    state[1] = { clip, math.random(-9, 60), math.random(-9, 60), math.random(99), math.random(99) }
  end
  if math.random() < 0.4 then table.insert(state, { tint, math.between(0, 2), math.random() }) end
  if math.random() < 0.4 then table.insert(state, { colorSwap, 1, math.pick { 9, 255 } }) end
  if math.random() < 0.4 then table.insert(state, { dither, math.random() }) end
  return state
end

local function picture(state, left, top, paint)
  resetDraw()
  clear(20)
  camera(left, top)
  for _, call in ipairs(state) do
    call[1](table.unpack(call, 2))
  end
  paint()
  return screenHash()
end

test("colorAt and draw equal the plain rule, under any camera and draw state", function()
  for round = 1, 16 do
    local left, top =
      math.random(-300, 300), math.random(-300, 900) * (round % 8 == 0 and 1000 or 1)
    local t, state, stones = scarredTerrain(top), randomDrawState(), {}
    local byPixel = picture(state, left, top, function()
      for y = top, top + 127 do
        for x = left, left + 127 do
          local color = plainColor(t, stones, x, y)
          if color ~= t:colorAt(x, y) then error(("colorAt(%d, %d) is wrong"):format(x, y)) end
          if color then setPixel(x, y, color) end
        end
      end
    end)
    local drawn = picture(state, left, top, function()
      t:draw()
    end)
    expect(drawn, byPixel, "round " .. round)
  end
end)

test("the world repeats across a wide image, however deep", function()
  local top = 1000000000000000
  local t, canvas = scarredTerrain(top), newImage(300, 70)
  drawTo(canvas)
  camera(-77, top + 30)
  t:draw()
  for y = 0, 69, 3 do
    for x = 0, 299 do
      expect(canvas:get(x, y), t:colorAt(x - 77, top + 30 + y) or 255)
    end
  end
end)
