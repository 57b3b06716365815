local HUGE, NAN = math.huge, 0 / 0

local function room(picture)
  local g = grid.parse(picture)
  local cols, rows = g:size()
  newMap(cols, rows, "room")
  for row = 1, rows do
    for col = 1, cols do
      if g:get(col, row) > 0 then setTile(col - 1, row - 1, g:get(col, row), "room") end
    end
  end
end

local function move(x, y, w, h, dx, dy, flag)
  return { mapMove(x, y, w, h, dx, dy, flag, "room") }
end

local function ray(x1, y1, x2, y2, flag)
  return { mapRay(x1, y1, x2, y2, flag, "room") }
end

test("a box stops at a tile, and slides along it", function()
  room "11111 1...1 1.2.1 11111"
  expect(move(8, 8, 6, 6, 3, 0.5), { 11, 8.5, false, false })
  expect(move(8, 8, 6, 6, 100, 100), { 26, 18, true, true })
  expect(move(8, 8, 6, 6, -1, 4), { 8, 12, true, false })
  expect(move(8, 8, 8, 8, 16, 0), { 24, 8, false, false })
  expect(move(8, 16, 8, 8, 9, 0), { 8, 16, true, false })
  expect(move(8, 16, 8, 8, 9, 0, "solid"), { 17, 16, false, false })
  expect(move(17, 17, 4, 4, 50, 0), { 28, 17, true, false })
  expect(move(9, 9, 0, 0, 50, 0), { 31, 9, true, false })
end)

test("any number moves a box safely", function()
  room "11111 1...1 11111"
  expect(move(8, 8, 4, 4, HUGE, -HUGE), { 28, 8, true, true })
  expect(move(8, 8, 4, 4, NAN, 1), { 8, 9, false, false })
  expect(move(-1e300, 8, 4, 4, 2e300, 0), { -4, 8, true, false })
  expect(move(1e9, 1e9, 4, 4, 1, 1), { 1e9 + 1, 1e9 + 1, false, false })
  expect(move(-5, -5, HUGE, HUGE, 1, 1), { -4, -4, false, false })
  expect(move(NAN, 8, 4, 4, 1, 1)[2], 9)
end)

test("a box of any size never gets into a tile", function()
  room "1111111 1..1..1 1.....1 1.1.1.1 1.....1 1111111"
  math.randomseed(3)
  for _ = 1, 50 do
    local x, y, w, h = 8, 8, 1 + math.random() * 7, 1 + math.random() * 7
    for _ = 1, 100 do
      x, y = mapMove(x, y, w, h, math.random() * 40 - 20, math.random() * 40 - 20, nil, "room")
      assert(not mapHits(x, y, w, h, nil, "room") and x >= 8 and y >= 8 and x < 48 and y < 40)
    end
  end
end)

test("a ray tells the point, the cell and the side", function()
  room "..1.. ..... 1.2.1 ..... ..1.."
  expect(ray(20, 20, 100, 20, "solid"), { 32, 20, 4, 2, "left" })
  expect(ray(20, 20, -100, 20, "solid"), { 8, 20, 0, 2, "right" })
  expect(ray(20, 20, 22, 44, "solid"), { 21, 32, 2, 4, "top" })
  expect(ray(20, 20, 20, 0, "solid"), { 20, 8, 2, 0, "bottom" })
  expect(ray(20, 20, 20, 20), { 20, 20, 2, 2, "inside" })
  expect(ray(20, 20, 31.9, 20, "solid"), {})
  expect(ray(12, -50, 12, 90), {})
  expect(ray(-1e308, 20, 1e308, 20), { 0, 20, 0, 2, "left" })
  expect(ray(20, 1e18, 20, 0), { 20, 40, 2, 4, "bottom" })
  expect({ ray(NAN, 20, 0, 20), ray(12, 20, HUGE, 20), ray(-9, 0, 0, -9) }, { {}, {}, {} })
end)

test("a ray does not slip between two corners", function()
  room ".1 1."
  expect({ table.unpack(ray(4, 4, 12, 12), 1, 2) }, { 8, 8 })
end)

test("a ray meets what small steps along it meet", function()
  room "1..1..1 ....1.. .1..... ...1..1 1....1."
  math.randomseed(5)
  for _ = 1, 300 do
    local x1, y1 = math.random() * 100 - 20, math.random() * 80 - 20
    local x2, y2 = math.random() * 100 - 20, math.random() * 80 - 20
    local x, y, col, row = mapRay(x1, y1, x2, y2, nil, "room")
    if x then assert(getTile(col, row, "room") and math.abs(x - col * 8 - 4) < 4.001) end
    if y then assert(math.abs(y - row * 8 - 4) < 4.001) end
    for step = 0, x and x == x1 and -1 or 199 do
      local px, py = x1 + ((x or x2) - x1) * step / 200, y1 + ((y or y2) - y1) * step / 200
      assert(not getTile(px // 8, py // 8, "room"))
    end
  end
end)

test("a grid has a wall for each tile with the flag", function()
  room "1.2 .21"
  expect(mapGrid(nil, "room"):format(), grid.parse("#.# .##"):format())
  expect(mapGrid("water", "room"):format(), grid.parse("..# .#."):format())
  expect(select(2, pcall(mapGrid)):match "the map has no cells", "the map has no cells")
end)
