local screen = require "tests.helpers.screen"

test("a sprite is drawn at its floored place", function()
  sprite(1, -0.5, 10.5)
  expect(screen.read(0, 9, 7, 2), "....... 234567.")
end)

test("numbers that are not on the sheet draw nothing", function()
  for _, n in ipairs({ -1, -0.5, 4, 1 << 32 | 1, 0 / 0 }) do
    sprite(n, 0, 0)
    spriteBlock(n, 0, 0, 2, 2)
    sprites({ n, 0, 0 })
  end
  expect(screen.ink().count, 0)
end)

test("a flipped block over any edge is a crop of the whole one", function()
  for flips = 0, 3 do
    local flipX, flipY = flips & 1 == 1, flips & 2 == 2
    local whole = newImage(16, 16)
    drawTo(whole)
    spriteBlock(0, 0, 0, 2, 2, flipX, flipY)
    drawTo()
    expect(whole:get(flipX and 15 or 0, flipY and 0 or 15), 2)
    for _, at in ipairs({ { -11, 9 }, { 9, -3 }, { 117, 9 }, { 9, 125 } }) do
      local drawn = screen.after(spriteBlock, 0, at[1], at[2], 2, 2, flipX, flipY)
      expect(drawn, screen.after(drawImage, whole, at[1], at[2]))
    end
  end
end)

test("drawImage crops, flips, scales and turns", function()
  for expected, options in pairs({
    ["123. 4.6. ...."] = {},
    ["23.. .6.. ...."] = { region = { 1, 0, 9, 2 } },
    ["6.4. 321. ...."] = { flipX = true, flipY = true },
    ["321. 6.4. ...."] = { scaleX = -1 },
    ["1122 1122 44.."] = { scale = 2 },
    ["41.. .2.. 63.."] = { angle = math.pi / 2, originX = 0, originY = 2 },
    ["6... 32.. ...."] = { angle = math.pi, region = { 1, 0, 2, 2 } },
    [".6.. .... ...."] = { originX = 1, originY = 1 },
    [".... .... ...."] = { scale = 0 },
  }) do
    screen.after(drawImage, image("tiny"), 0, 0, options)
    expect(screen.read(0, 0, 4, 3), expected)
  end
end)

test("an image is the same object each time, and the sheet is live", function()
  expect(image("tiny") == image("tiny.png"), true)
  expect({ image("tiny"):size() }, { 3, 2 })
  expect({ image("tiny"):get(1, 1), image("tiny"):get(3, 0) }, { 255 })
  local before = image("sprites"):copy()
  expect(drawTo(image("sprites")), nil)
  setPixel(0, 0, 9)
  expect(drawTo() == image("sprites"), true)
  sprite(0, 5, 5)
  expect({ getPixel(5, 5), before:get(0, 0), copyScreen():get(5, 5) }, { 9, 255, 9 })
end)

test("the target outlives a garbage collection, and may be larger than the screen", function()
  drawTo(newImage(300, 300))
  step(61)
  rectFill(0, 0, 1000, 1000, 5)
  expect(drawTo():get(299, 299), 5)
  expect(screen.ink().count, 0)
end)

test("an image drawn on itself is read before it is written", function()
  local tall = newImage(200, 40)
  drawTo(tall)
  for y = 0, 39 do
    rectFill(0, y, 200, 1, y)
  end
  drawImage(tall, 0, 1)
  expect({ tall:get(0, 1), tall:get(199, 39) }, { 0, 38 })
end)

test("a map is its sprites", function()
  local drawn = screen.after(map, -3, 2)
  expect(drawn, screen.after(sprites, { 1, -3, 2, 2, 13, 2, 3, 5, 10 }))
  expect(screen.after(map, 0, 0, "cave"), screen.after(sprites, { 2, 0, 0, 2, 8, 0 }))
end)

test("tiles are read, set and reset, map by map", function()
  expect({ mapSize() }, { 3, 2 })
  expect({ getTile(0.9, 0), getTile(1, 0), getTile(-0.1, 0), getTile(3, 0) }, { 1 })
  setTile(0, 0, nil)
  setTile(2, 0, -1)
  setTile(1, 0, 0)
  setTile(3, 0, 1)
  setTile(1, 0, 7, "cave.csv")
  expect({ getTile(1, 0), getTile(0, 0), getTile(2, 0), getTile(0, 1) }, { 0 })
  resetMap()
  expect({ getTile(0, 0), getTile(1, 0, "cave") }, { 1, 7 })
end)

test("newMap needs no file", function()
  newMap(5, 4, "made")
  setTile(4, 3, 2, "made")
  expect({ getTile(4, 3, "made"), mapSize("made") }, { 2, 5, 4 })
  resetMap("made")
  expect(mapHits(0, 0, 99, 99, nil, "made"), false)
end)

test("mapHits counts the pixels that a rectangle covers", function()
  expect(mapHits(7, 7, 1, 1, 0), true)
  expect(mapHits(8, 0, 8, 8), false)
  expect(mapHits(8, 0, 9, 8, "water"), true)
  expect(mapHits(8, 0, 9, 8, "solid"), false)
  expect(mapHits(-8, 0, 8, 8, 0), false)
  expect(mapHits(2, 2, 0, 4, 0), false)
  expect(mapHits(-1e9, -1e9, 2e9, 2e9, 3, "cave"), true)
end)

test("tileFlag takes a number or a name, and what getTile gives", function()
  expect({ tileFlag(1, 0), tileFlag(2, "water"), tileFlag(2, 0) }, { true, true, false })
  expect({ tileFlag(getTile(1, 0), 0), tileFlag(1e10, 0) }, { false, false })
  expectError(function()
    tileFlag(1, "lava")
  end, '"lava" is not named in flags.txt')
end)

test("erase cuts holes in an image, and leaves the screen alone", function()
  local mask = newImage(6, 2)
  drawTo(mask)
  clear(1)
  erase(true)
  setPixel(0, 0, 7)
  line(5, 0, 5, 1, 255)
  setPixels(1, 1, 3, 1, "\2\255\2")
  drawTo()
  drawImage(mask, 0, 0)
  expect(screen.read(0, 0, 6, 2), ".1111. 1.1.1.")
  for _, stop in ipairs({ erase, resetDraw }) do
    erase(true)
    stop()
    drawTo(mask)
    setPixel(0, 0, 7)
    expect(mask:get(0, 0), 7)
    clear(1)
  end
end)
