-- What the sprite editor's brushes, views and frames do. Runs on a cart with the default palette.

local user = ...

local Focus = require "paint.focus"
local Rect = require "ui.rect"
local brush = require "paint.brush"
local colors = require "paint.colors"
local files = require "project.files"
local frames = require "documents.frames"
local preview = require "paint.preview"
local tabs = require "frame.tabs"

local canvas, expect, tests = brush.canvas, user.expect, {}
local DIGITS = "0123456789abcdefghijklmnopqrstuv"
local made = 0

-- Makes an image as a user does, and fills it from rows of DIGITS, with dots for transparent.
local function begin(size, rows)
  made = made + 1
  user.open("sprites.png")
  user.keys("Ctrl+N")
  user.type(("p%d\n%s\n"):format(made, size))
  local image, y = tabs.document(), 0
  for row in (rows or ""):gmatch("%S+") do
    for x = 1, #row do
      local color = (DIGITS:find(row:sub(x, x), 1, true) or 0) - 1
      image:fill(Rect.new(x - 1, y, 1, 1), newRaster(1, 1, color), 0, 0)
    end
    y = y + 1
  end
  image:seal()
  brush.size, brush.density, brush.mirrorX, brush.mirrorY, canvas.wraps = 1, 4, false, false, false
  colors.choose(7)
  user.keys("B 0")
  return image
end

-- Through pixels of the image. Like `user.drag`'s, the list may have a button and modifiers.
local function stroke(path)
  user.wait()
  for i = 1, #path, 2 do
    local place = canvas:onScreen(Rect.new(path[i], path[i + 1], 1, 1))
    path[i], path[i + 1] = place.x + place.w // 2, place.y + place.h // 2
  end
  user.drag(path)
end

local function pixels(rect)
  local rows, image = {}, tabs.document()
  rect = rect or image:bounds()
  for y = 1, rect.h do
    rows[y] = ""
    for x = rect.x, rect.x + rect.w - 1 do
      local color = image.content.cells:get(x, rect.y + y - 1)
      rows[y] = rows[y] .. (color < 0 and "." or DIGITS:sub(color + 1, color + 1))
    end
  end
  return table.concat(rows, " ")
end

-- Each frame's pixels, then the tags.
local function film()
  local animation, parts = frames.of(tabs.document()), {}
  for i, frame in ipairs(animation and animation.frames or {}) do
    parts[i] = pixels(frames.rect(frame))
  end
  for _, tag in ipairs(animation and animation.tags or {}) do
    parts[#parts + 1] = ("%s:%d-%d"):format(tag.name, tag.first, tag.last)
  end
  return table.concat(parts, " ")
end

tests["brush: it is round, and an even one mirrors exactly"] = function()
  begin("5x5")
  user.keys("S S S S")
  stroke { 2, 2 }
  expect(pixels(), ".777. 77777 77777 77777 .777.")
  user.keys("A A E")
  stroke { 2, 2 }
  expect(pixels(), ".777. 77.77 7...7 77.77 .777.")
  begin("7x5")
  user.keys("S X Y")
  stroke { 0, 0 }
  expect(pixels(), "77...77 77...77 ....... 77...77 77...77")
  user.keys("Ctrl+Z")
  expect(pixels():find("7"), nil)
end

tests["brush: a selection moves the mirror's axis"] = function()
  begin("6x2")
  user.keys("M")
  stroke { 0, 0, 3, 1 }
  user.keys("B X")
  stroke { 0, 0 }
  expect(pixels(), "7..7.. ......")
end

tests["brush: strokes and fills dither in one pattern"] = function()
  for presses, right in ipairs { "7171 1717", "7171 1111", "7777 1717" } do
    for _, tool in ipairs { "B", "G", "C" } do
      begin("4x2", "1111 1111")
      user.keys(("D "):rep(presses) .. tool)
      stroke { 1, 0, 3, 0, 3, 1, 0, 1, 0, 0 }
      expect(pixels(), right)
    end
  end
end

tests["brush: shading takes one step in a stroke, along the palette's ramps"] = function()
  begin("6x1", "a.m7q0")
  user.keys("J")
  stroke { 0, 0, 5, 0, 0, 0 }
  expect(pixels(), "9.l6p0")
  user.keys("U")
  stroke { 0, 0, 4, 0 }
  expect(pixels(), "a.m7q0")
  local x, y = user.find("Colour")
  user.drag { x - 56, y - 6, x - 24, y - 6 } -- colours 8 to 10
  user.keys("J")
  for _ = 1, 3 do
    stroke { 0, 0, 5, 0 }
  end
  expect(pixels(), "8.m7q0")
  user.drag { x - 56, y - 18 }
  stroke { 1, 0 }
  expect(pixels(), "80m7q0")
end

tests["brush: a colour is replaced in the frame, or with Shift in all"] = function()
  begin("6x1", "121121")
  user.keys("N")
  user.type("3x1\n")
  user.keys("C")
  stroke { 0, 0 }
  expect(pixels(), "727121")
  stroke { 1, 0, shift = true }
  expect(pixels(), "777171")
end

tests["view: when tiled, any copy is painted and strokes go round"] = function()
  begin("4x4")
  user.keys("Shift+T")
  stroke { -1, -4, 0, -4 }
  expect(pixels(), "7..7 .... .... ....")
  user.keys("Ctrl+Z S S")
  stroke { 0, 0 }
  expect(pixels(), "77.7 7... .... 7...")
end

tests["view: a large image is seen whole, and the wheel zooms in on the pointer"] = function()
  local image = begin("1000x600")
  user.wait()
  local whole = canvas:onScreen(image:bounds())
  assert(canvas.zoom < 1 and whole:overlap(canvas.view):equals(whole))
  local at = canvas:onScreen(Rect.new(600, 300, 1, 1))
  for _ = 1, 7 do
    user.wheel(at.x, at.y, 1)
  end
  user.wait()
  expect(canvas.zoom, 8)
  local x, y = canvas:cellAt(at.x, at.y)
  assert(math.abs(x - 600) <= 4 and math.abs(y - 300) <= 4)
  user.drag { at.x, at.y, at.x - 80, at.y, button = 3 }
  user.wait()
  user.drag { at.x, at.y }
  expect(image.content.cells:get(x + 10, y), 7)
  image:swap(nil)
end

tests["view: a long sheet scrolls by the wheel, and follows the sprite that is chosen"] = function()
  local sheet = user.open("sprites.png")
  sheet:resize(128, 1024)
  user.keys("1")
  local x, y = user.find("Sprite ")
  local function spriteAfter(notches)
    user.wheel(x, y, notches)
    user.wait(25)
    user.drag { x, y }
    return Focus.current():sprites()[1]
  end
  local first = spriteAfter(0)
  expect(spriteAfter(-3), first + 3 * 16)
  user.keys(("Down "):rep(200))
  user.wait()
  assert(spriteAfter(0) > 100 * 16)
  user.keys("Ctrl+Z")
end

tests["frames: each edit is one step of undo, in the image and its data"] = function()
  local image = begin("4x1", "123.")
  local steps = {
    { "N", "1 2 3", "1x1\n" },
    { "PageDown Shift+A", "1 2 3 a:1-3", "a\n" },
    { "N", "1 2 2 3 a:1-4" },
    { "Shift+N", "1 2 2 . 3 a:1-5" },
    { "Shift+PageDown", "1 2 2 3 . a:1-5" },
    { "PageDown Shift+A", "1 2 2 3 . 1 a:1-5 b:6-6", "b\n" },
    { "PageDown Shift+Delete", "2 2 3 . 1 a:1-4 b:5-5" },
    { "PageUp Shift+Delete", "2 2 3 . a:1-4" },
  }
  local saved = { [0] = files.all() }
  for i, step in ipairs(steps) do
    user.keys(step[1])
    user.type(step[3] or "")
    expect(film(), step[2])
    saved[i] = files.all()
  end
  expect(pixels(), ".232.")
  local function expectSaved(index)
    for _, name in ipairs { image.name, frames.document(image).name } do
      expect(files.bytes(name), saved[index][name])
    end
  end
  for i = #steps - 1, 0, -1 do
    user.keys("Ctrl+Z")
    expectSaved(i)
  end
  for i = 1, #steps do
    user.keys("Ctrl+Y")
    expectSaved(i)
  end
  user.click("Resize the image")
  user.type("2x1\n")
  expect(pixels(), "2.2.3...")
end

tests["frames: the preview keeps the game's time"] = function()
  begin("3x1", "123")
  user.keys("N Enter Shift+A")
  user.type("go\n")
  user.click('"go"')
  local x, y = user.find("How many of the game's frames")
  user.drag { x, y, 0, y }
  user.keys("PageDown")
  user.wheel(x, y, 1)
  user.keys("Shift+E")
  user.click("Turn round")
  user.wait(4)
  user.keys("Esc Enter Enter")
  local seen = ""
  for _ = 1, 9 do
    user.wait()
    seen = seen .. preview.shown
  end
  expect(seen, "122322122")
  user.keys("Shift+C")
  expect(studio.clipboard(), ('drawAnimation("p%d", "go", frame(), x, y)'):format(made))
end

tests["frames: they follow their image when it is renamed, deleted and brought back"] = function()
  local old = frames.document(begin("2x1", "12"))
  user.keys("N Enter")
  user.fileMenu("Rename")
  user.type("moved\n")
  assert(not old:bytes() and files.bytes("moved.json"):find('"image": "moved.png"'))
  user.fileMenu("Delete")
  expect(files.bytes("moved.json"), nil)
  select(2, require("frame.window").obstacle()).run()
  expect(film(), "1 2")
  user.keys("Ctrl+Z Ctrl+Z Ctrl+Z")
  assert(old:bytes() and not files.bytes("moved.json") and not files.bytes("moved.png"))
end

tests["frames: on the sheet no sprite moves or is erased"] = function()
  begin("1x1")
  local sheet = user.open("sprites.png")
  for sprite = 1, 2 do
    sheet:fill(Rect.new(8 * sprite, 0, 1, 1), newRaster(1, 1, sprite), 0, 0)
  end
  user.keys("Right N N 1 Left N")
  local list = frames.of(sheet).frames
  expect(("%d %d %d"):format(list[1].x, list[2].x, list[3].x), "8 24 16")
  user.keys("Shift+Delete")
  expect(pixels(Rect.new(0, 0, 25, 1)), "........1.......2.......1")
  expect(Focus.current():sprites()[1], 3)
  user.keys("Ctrl+Z Ctrl+Z Ctrl+Z")
  expect(Focus.current():sprites()[1], 1)
end

user.run(tests)
