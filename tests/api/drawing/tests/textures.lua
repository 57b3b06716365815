local screen = require "tests.helpers.screen"

local function strip()
  local picture = newImage(3, 2)
  drawTo(picture)
  setPixels(0, 0, 3, 2, "\1\2\3\4\255\6")
  drawTo()
  return picture
end

test("a line's places are floored, and wrap either way", function()
  local picture = strip()
  textureLine(picture, 0, 0, 7, 0, -2, 0, 5, 0)
  textureLine(picture, 5, 1, 0, 1, 0, 1, 2.99, 1)
  textureLine(picture, 7, 1, 7, 1, 3e15 + 2, -0.5, 0, 0)
  expect(screen.read(0, 0, 8, 2), "23123123 66..44.6")
end)

test("an image's name in place of a map's says what to write", function()
  expectError(function()
    textureLine("tiny", 0, 0, 7, 0, 0, 0, 7, 0)
  end, 'write image("tiny")')
end)

test("two triangles copy an image, and a map is drawn as by map()", function()
  local function quad(source, right, bottom, ...)
    textureTri(source, 0, 0, 0, 0, right, 0, right, 0, 0, bottom, 0, bottom, ...)
    textureTri(source, right, bottom, right, bottom, right, 0, right, 0, 0, bottom, 0, bottom, ...)
  end
  local sheet = image("sprites")
  local width, height = sheet:size()
  expect(screen.after(quad, sheet, width - 1, height - 1), screen.after(drawImage, sheet, 0, 0))
  local cols, rows = mapSize()
  expect(screen.after(quad, "map", cols * 8 - 1, rows * 8 - 1, 4, 4, 4), screen.after(map))
end)

test("in perspective, the far half of a texture takes less room", function()
  local picture = strip()
  textureTri(picture, 0, 0, 0, 0, 12, 0, 2.99, 0, 0, 9, 0, 0, 1, 3, 1)
  textureTri(picture, 0, 1, 0, 0, 6, 1, 1.5, 0, 12, 1, 3, 0)
  expect(screen.read(0, 0, 13, 2), "1111111122233 1111222233331")
end)

test("numbers that are nowhere, and depths that cannot be, draw nothing", function()
  local picture = strip()
  for at = 1, 15 do
    for _, wild in ipairs({ 0 / 0, 1 / 0, at > 12 and 0 or -1 / 0, at > 12 and -1 or nil }) do
      local arguments = { 0, 0, 0, 0, 9, 0, 2, 0, 0, 9, 0, 1, 1, 2, 3, [0] = picture }
      arguments[at] = wild
      textureTri(table.unpack(arguments, 0, 15))
      if at <= 8 then textureLine(table.unpack(arguments, 0, 8)) end
    end
  end
  expect(screen.ink().count, 0)
end)

test("a wrong source or a missing depth is named", function()
  local function tri(source, ...)
    textureTri(source, 0, 0, 0, 0, 9, 0, 2, 0, 0, 9, 0, 1, ...)
  end
  expectError(function()
    tri(3)
  end, "must be an Image or a map's name, not a number")
  expectError(function()
    tri("track")
  end, 'no map "track"')
  expectError(function()
    tri("map", 1, 2)
  end, "argument 16 (z3) must be a number")
end)

test("getPixels gives what setPixels takes, with 255 off the screen", function()
  setPixels(0, 0, 2, 2, "\1\2\3\4")
  camera(10, 20)
  clip(0, 0, 0, 0)
  expect(getPixels(9.5, 20, 3, 2), "\255\1\2\255\3\4")
  expect(getPixels(1e300, 0 / 0, 2, 1), "\255\255")
  expect(getPixels(0, 0, -1, 9) .. getPixels(0, 0, 9, 0 / 0), "")
  expectError(function()
    getPixels(0, 0, 1e9, 1)
  end, "argument 3 (w) must be from 1 to 4096")
end)
