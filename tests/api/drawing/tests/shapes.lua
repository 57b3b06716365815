local screen = require "tests.helpers.screen"

test("a line ten billion long is its visible column", function()
  expect(screen.after(line, 0, 0, 0, 1e10, 1), screen.after(rectFill, 0, 0, 1, 128, 1))
  expect(screen.after(line, -1e10, -1e10, 1e10, 1e10, 1), screen.after(line, 0, 0, 127, 127, 1))
end)

test("enormous shapes cover the screen", function()
  local full = screen.after(clear, 1)
  expect(screen.after(rectFill, -1e300, -1e300, 1e301, 1e301, 1), full)
  expect(screen.after(rectFill, 0, 0, math.maxinteger, math.maxinteger, 1), full)
  expect(screen.after(circFill, 64, 64, 1e200, 1), full)
  expect(screen.after(ovalFill, -1e9, -1e9, 2e9, 2e9, 1), full)
  expect(screen.after(triFill, -1e12, -1e12, 1e12, -1e12, 0, 1e12, 1), full)
end)

test("a circle from far off the screen shows its exact arc", function()
  circFill(632, 68, 512, 1)
  for y = 0, 127 do
    for x = 110, 127 do
      local inside = (x - 632) * (x - 632) + (y - 68) * (y - 68) <= 512 * 512
      expect(getPixel(x, y), inside and 1 or 0)
    end
  end
end)

test("a circle keeps its fractional radius", function()
  circFill(1.9, 1, -1, 1)
  circStroke(1.9, 1, -0.1, 1)
  circFill(1.9, 1, math.huge, 1)
  expect(screen.ink().count, 0)
  circFill(1.9, 1, 0, 1)
  circFill(4, 1, 1.4, 2)
  circStroke(8, 1, 1.5, 3)
  expect(screen.read(0, 0, 10, 3), "....2..333 .1.222.3.3 ....2..333")
end)

test("rectangles with no size, or just off the screen, draw nothing", function()
  rectStroke(-10, 5, 10, 10, 1)
  rectFill(5, 5, 0.9, 10, 1)
  rectStroke(5, 5, 10, -1, 1)
  ovalFill(5, 5, -3, -3, 1)
  expect(screen.ink().count, 0)
end)

test("strokes are the outermost pixels", function()
  rectStroke(0, 0, 4, 3, 1)
  rectStroke(5, 0, 4, 3, 2, 1)
  ovalStroke(10, 0, 7, 3, 3)
  expect(screen.read(0, 0, 17, 3), "1111..22...33333. 1..1.2..2.3.....3 1111..22...33333.")
end)

test("setPixels takes a string or a list, and skips 255", function()
  clear(9)
  setPixels(-1, 0, 3, 2, "\1\2\3\4\255\6")
  setPixels(2, 0, 1, 2, { 7, 8.5 })
  expect(screen.read(0, 0, 4, 2), "2379 9689")
end)

test("clear ignores the draw state, and getPixel follows only the camera", function()
  camera(10, 20)
  clip(0, 0, 1, 1)
  colorSwap(3, 4)
  tint(0, 0.5)
  dither(0)
  clear(3)
  expect({ getPixel(10, 20), getPixel(137, 147) }, { 3, 3 })
  expect({ getPixel(9, 20), getPixel(138, 20), getPixel(0 / 0, 20) }, {})
end)

test("swaps add up, come before the tint, and last between frames", function()
  colorSwap(1, 7)
  colorSwap(2, 255)
  step()
  clear(9)
  setPixels(0, 0, 3, 1, "\1\2\3")
  tint(0.5)
  setPixel(3, 0, 1)
  resetDraw()
  setPixel(4, 0, 1)
  expect(screen.read(0, 0, 5, 1), "79341")
end)

test("tint flashes, fades and casts shadows", function()
  clear(7)
  tint(1.5)
  setPixel(0, 0, 4)
  tint(1, 0.5)
  setPixel(1, 0, 0)
  tint(0, 0.4)
  setPixel(2, 0, 10)
  tint(1, 0)
  setPixel(3, 0, 10)
  expect(screen.read(0, 0, 4, 1), "5447")
end)

test("dither draws its share, fixed to the screen", function()
  for sixteenths = 0, 16, 4 do
    dither(sixteenths / 16)
    screen.after(rectFill, 3, 5, 8, 8, 1)
    expect(screen.ink().count, 4 * sixteenths)
  end
  ditherPattern(0xc100)
  camera(1, 1)
  screen.after(rectFill, 0, 0, 20, 20, 1)
  camera()
  expect(screen.read(0, 0, 6, 3), "11..11 ...1.. ......")
end)

test("camera and clip give back what puts them back", function()
  expect({ camera(3.5, -4) }, { 0, 0 })
  expect({ camera() }, { 3, -4 })
  expect({ clip(1, 2, 3, 4) }, {})
  expect({ clip() }, { 1, 2, 3, 4 })
end)

test("the palette can be read and searched", function()
  expect(paletteSize(), 32)
  expect({ paletteColor(7) }, { 0xff, 0xfd, 0xf5 })
  for color = 0, 31 do
    expect(nearestColor(paletteColor(color)), color)
  end
  expect(nearestColor(-5, -5, -5), 0)
end)

test("an oval touches all four sides of its box, however thin", function()
  for _, size in ipairs({ { 2, 8 }, { 8, 2 }, { 1, 9 }, { 4, 60 }, { 100, 6 }, { 3, 40 } }) do
    for _, draw in ipairs({ ovalFill, ovalStroke }) do
      clear()
      draw(0, 0, size[1], size[2], 1)
      local ink = screen.ink()
      expect({ ink.left, ink.top, ink.right + 1, ink.bottom + 1 }, { 0, 0, size[1], size[2] })
    end
  end
end)
