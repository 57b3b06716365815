-- The map editor, worked by keys and the mouse, on the cart of maps_test.py. Each test starts with a
-- copy of world.tmx, and must be able to undo all that it did.

local user = ...

local Rect = require "ui.rect"
local brush = require "map.brush"
local files = require "project.files"
local layers = require "map.layers"
local objects = require "map.objects"
local scene = require "map.scene"
local stage = require "map.stage"
local tabs = require "frame.tabs"

local expect = user.expect

local ORIGINAL, TILESET = files.bytes("world.tmx"), files.bytes("art/more.tsx")
local SOLID, FADED = 254, 250 -- what the surface has over art

local tests, document, count = {}, nil, 0

local at = stage.toScreen

local function cell(col, row)
  return at((col + 0.5) * scene.last().tileWidth, (row + 0.5) * scene.last().tileHeight)
end

-- Through places that `to` turns into the screen's.
local function stroke(to, path)
  for i = 1, #path, 2 do
    path[i], path[i + 1] = to(path[i], path[i + 1])
  end
  user.wait(25) -- so that it is no double click
  user.drag(path)
  user.wait()
end

local function choose(text)
  user.type(text .. "\n")
  user.wait()
end

local function go(name)
  for _, layer in ipairs(scene.model().layers) do
    if layer.name == name then scene.last().state.current = layer.key end
  end
  user.wait()
  return scene.layer()
end

local function take(x, y, w, h, which)
  brush.take(scene.last().tilesets[which or 1], Rect.new(x, y, w or 1, h or 1))
  user.wait()
end

local function names()
  local list = {}
  for i, layer in ipairs(scene.model().layers) do
    list[i] = ("/"):rep(layer.depth) .. layer.name
  end
  return table.concat(list, " ")
end

local function shown(x, y, w, h)
  local rows, cells = {}, scene.layer().target.content.cells
  for row = 1, h do
    rows[row] = ""
    for col = x, x + w - 1 do
      local tile = cells:get(col, y + row - 1)
      rows[row] = rows[row] .. (col > x and " " or "") .. (tile == -1 and "." or tile)
    end
  end
  return table.concat(rows, " / ")
end

local function replaced(text, old, new)
  local from, to = text:find(old, 1, true)
  return text:sub(1, assert(from, old) - 1) .. new .. text:sub(to + 1)
end

-- The file is the original, but for these pairs of old and new text.
local function expectChanges(...)
  local text, changes = ORIGINAL, { ... }
  for i = 1, #changes, 2 do
    text = replaced(text, changes[i], changes[i + 1])
  end
  expect(document:bytes(), text)
end

local function expectText(text, within)
  within = within or document:bytes()
  assert(within:find(text, 1, true), text .. " is not in " .. within)
end

local function test(name, body)
  tests[name] = function()
    count = count + 1
    document = user.create("copy" .. count .. ".tmx", ORIGINAL)
    scene.last().state.camera = { x = 8, y = 8, zoom = 2 }
    go("ground")
    user.keys("1 B")
    brush.random = false
    take(0, 0)
    body()
    local edited = document:bytes()
    while #document.undos > 1 do
      document:undo()
    end
    expect(document:bytes(), ORIGINAL)
    expect(document:encode(), ORIGINAL)
    repeat
    until not document:redo()
    expect(document:bytes(), edited)
    document:swap(nil)
  end
end

test("a picture goes under the layers, named for its file", function()
  layers.add("imagelayer", "art/more.png")
  expect(names():match("%S+"), "more")
end)

test("the sheet stays in place under the brush, terrain and animation", function()
  local tops = {}
  for i = 1, 3 do
    user.keys(tostring(i))
    tops[i] = select(2, user.find("Tile " .. scene.last().tilesets[1].first .. "."))
  end
  expect(tops[2], tops[1])
  expect(tops[3], tops[1])
end)

test("painting rewrites only the numbers concerned", function()
  take(2, 1)
  stroke(cell, { 1, 0 })
  expectChanges(" 01, 2,", " 01, 11,")
end)

test("a flipped brush and a turned selection turn their tiles", function()
  user.keys("H")
  stroke(cell, { 1, 0 })
  expectChanges(" 01, 2,", " 01, 2147483649,")
  user.keys("Ctrl+Z M")
  stroke(cell, { 0, 0, 1, 1 })
  user.keys("T")
  expectText(("0, %d,"):format(0xa0000001))
  user.keys("T T T")
  expectChanges()
  user.keys("Esc")
end)

test("packed layers are written with zlib", function()
  go("sky")
  stroke(cell, { 3, 3 })
  expectText('<data encoding="base64" compression="zlib">\r\n    eA')
  local before = shown(0, 0, 12, 8)
  document:load(document:bytes())
  go("sky")
  expect(shown(0, 0, 12, 8), before)
end)

test("locked and hidden layers are not painted", function()
  for _, key in ipairs { "Shift+L", "Shift+H" } do
    user.keys(key)
    stroke(cell, { 5, 5 })
    expect(shown(5, 5, 1, 1), ".")
    user.keys(key)
  end
  expectChanges()
  user.keys("Shift+L Shift+H")
  expectChanges("height='8'>", 'height=\'8\' locked="1" visible="0">')
end)

test("other layers are dimmed, at any zoom", function()
  user.keys("Ctrl+G Shift+D")
  for _, zoom in ipairs { 2, 0.5 } do
    scene.last().state.camera.zoom = zoom
    go("ground")
    expect(getPixel(cell(1, 0)), SOLID)
    go("sky")
    expect(getPixel(cell(1, 0)), FADED)
    assert(getPixel(cell(9, 6)) < FADED)
  end
  user.keys("Ctrl+G")
end)

test("the picture that is kept between frames is the one that would be made afresh", function()
  document:resize(400, 400)
  take(0, 0, 3, 3)
  brush.cells:set(1, 1, -1)
  local function picture()
    user.wait()
    return getPixels(stage.view:unpack())
  end
  for _, zoom in ipairs { 3, 1, 0.5, 0.125 } do
    scene.last().state.camera.zoom = zoom
    user.keys("O")
    user.mouse("press", 20, 70)
    for _, place in ipairs { { 250, 300 }, { 200, 150 } } do
      user.mouse("move", table.unpack(place))
      scene.last().state.camera.x = scene.last().state.camera.x - 7
      scene.last().state.camera.y = scene.last().state.camera.y + place[2] // 10 - 25
      picture()
    end
    local kept = picture()
    scene.refresh()
    assert(kept == picture() and kept:find(string.char(SOLID)), zoom)
    user.mouse("release", 200, 150)
  end
end)

test("layers are added, renamed, moved, copied and deleted", function()
  expect(names(), "ground far /sky things")
  user.keys("N Enter")
  expectText('<layer id="5" name="tiles" width="12" height="8">')
  user.click("Rename, move")
  choose("Rename")
  choose('a<"b">')
  expect(names(), 'ground a<"b"> far /sky things')
  user.keys("Shift+PageDown")
  expect(names(), 'a<"b"> ground far /sky things')
  local x, y = user.find("Drag to reorder")
  user.drag { x, y + 48, x, y + 15 }
  expect(names(), 'ground far /sky /a<"b"> things')
  layers.move(go("far"), go("sky").element, "above")
  layers.duplicate(go("far"))
  expect(names(), 'ground far /sky /a<"b"> far2 /sky#2 /a<"b">#2 things')
  go("sky#2")
  stroke(cell, { 7, 7 })
  go("sky")
  expect(shown(7, 7, 1, 1), ".")
  layers.remove(go("far2"))
  layers.remove(go('a<"b">'))
  expectChanges('nextlayerid="5"', 'nextlayerid="9"')
end)

test("a resize takes in every layer", function()
  document:resize(2, 9)
  document:load(document:bytes())
  expect(go("sky").target:bounds().h, 9)
  go("ground")
  expect(shown(0, 0, 3, 1), "0 1 .")
end)

test("cells need not be square", function()
  user.click("The map's size")
  choose("Tile size")
  choose("8 x 4")
  expectText('tilewidth="8" tileheight="4" tilecount="48"')
  stroke(cell, { 5, 7 })
  expect(shown(5, 6, 1, 2), ". / 0")
end)

test("the random brush uses each tile that is likely at all", function()
  take(5, 0, 3, 1)
  user.keys("D G")
  stroke(cell, { 5, 5 })
  local all = shown(0, 1, 12, 7)
  assert(all:find("5") and all:find("6") and not all:find("[^56/ ]"), all)
end)

local function makeTerrain(w, h)
  take(0, 0, w, h, w == 4 and 2 or 1)
  user.keys("2")
  user.click("Make a terrain")
  choose("rock")
end

test("terrain from a block joins up, and mends when it is erased", function()
  makeTerrain(5, 3)
  expectText('<wangtile tileid="0" wangid="0,0,1,1,1,0,0,0"/>')
  stroke(cell, { 2, 2, 6, 2, 6, 3, 2, 3, 2, 4, 6, 4, 6, 5, 2, 5, 2, 6, 6, 6 })
  expect(shown(2, 2, 5, 2), "0 1 1 1 2 / 8 9 9 9 10")
  user.keys("E")
  stroke(cell, { 4, 4 })
  expect(shown(2, 3, 5, 4), "8 3 17 4 10 / 8 10 . 8 10 / 8 11 1 12 10 / 16 17 17 17 18")
end)

test("a tileset in a file of its own is edited there", function()
  makeTerrain(4, 4)
  stroke(cell, { 2, 2, 4, 2 })
  stroke(cell, { 6, 2 })
  expect(shown(2, 2, 5, 1), "36 37 38 . 39")
  expectText('<wangset name="rock" type="edge"', files.bytes("art/more.tsx"))
  expectText("<!-- kept -->", files.bytes("art/more.tsx"))
  user.keys("Ctrl+Z Ctrl+Z Ctrl+Z")
  expect(files.bytes("art/more.tsx"), TILESET)
  document.redos = {}
end)

test("a set of corners edges its neighbours, with flipped tiles where it lacks one", function()
  take(0, 0, 1, 1, 2)
  user.keys("2")
  stroke(cell, { 4, 4 })
  local cells = scene.layer().target.content.cells
  local corner = newRaster(1, 1, 25)
  for _, place in ipairs { { 3, 3 }, { 5, 3 }, { 5, 5 }, { 3, 5 } } do
    expect(cells:get(table.unpack(place)), corner:get(0, 0))
    corner = brush.turned(corner, "clockwise")
  end
  expect(shown(3, 3, 2, 2):match("^25 26 / %-%d+ (%d+)$"), "24")
  user.keys("E")
  stroke(cell, { 4, 4 })
  expectChanges()
end)

test("tiles are animated and given properties", function()
  take(1, 1, 2, 1)
  user.keys("3")
  user.click("Make the first tile play")
  user.keys("1")
  user.click("The type and properties")
  choose("New prop")
  choose("solid = true")
  local lines = {
    '<tile id="9">',
    " <properties>",
    '  <property name="solid" type="bool" value="true"/>',
    " </properties>",
    " <animation>",
    '  <frame tileid="9" duration="150"/>',
    '  <frame tileid="10" duration="150"/>',
    " </animation>",
    "</tile>",
  }
  expectChanges(
    '"0"/>\r\n </tileset>',
    '"0"/>\r\n  ' .. table.concat(lines, "\r\n  ") .. "\r\n </tileset>"
  )
end)

test("objects are placed, typed, dragged and resized", function()
  user.keys("P R")
  stroke(at, { 43, 11 })
  user.keys("T")
  choose("coin & co")
  for _, property in ipairs { "worth = 3", 'word = "3"', "share=0.5" } do
    user.click("New property")
    choose(property)
  end
  stroke(at, { 44, 12, 61, 21 })
  stroke(at, { 64, 24, 79, 33 })
  expectText('<object id="5" x="56" y="16" width="24" height="16" type="coin &amp; co">')
  local properties = objects.selection()[1].properties
  expect(("%q %q %q"):format(properties.worth, properties.word, properties.share), '3 "3" 0x1p-1')
  user.keys("Delete")
  expectChanges('nextobjectid="5"', 'nextobjectid="6"')
end)

test("a tile object and a turned one keep their anchors", function()
  user.keys("P M")
  stroke(at, { 12, 36 })
  stroke(at, { 16, 40, 24, 48 })
  expectChanges('x="8" y="40" width="8" height="8"', 'x="8" y="48" width="16" height="16"')
  user.keys("Ctrl+Z")
  stroke(at, { 60, 50 })
  stroke(at, { 64, 40, 72, 32 })
  expectChanges('x="64" y="40" width="16" height="8"', 'x="72" y="32" width="24" height="16"')
end)

test("objects are copied with new ids and all that is in them", function()
  user.keys("P M")
  stroke(at, { 20, 20, 28, 20, ctrl = true })
  expectText(
    '<object id="5" name="door" class="gate" x="24" y="16" width="8" height="8" mine="yes">'
  )
  expect(objects.selection()[1].properties.note, "two\nlines")
  user.keys("T")
  choose("exit")
  expectText('class="exit"')
  user.keys("Ctrl+A Right")
  expect(#objects.selection(), 5)
  expectText('template="art/lamp.tx" x="81" y="8"')
end)

test("objects are pasted at the same place of the map, whatever the layers' offsets", function()
  local shifted = '<objectgroup id="9" name="shifted" offsetx="5" offsety="-3"/></map>'
  document:load(replaced(ORIGINAL, "</map>", shifted))
  local function pasted(name, x, y)
    go(name)
    user.mouse("move", x or 0, y or 0)
    user.keys("Ctrl+V Ctrl+C")
    return ("%g %g"):format(objects.selection()[1].x, objects.selection()[1].y)
  end
  objects.select { go("things").objects[1] }
  user.keys("Ctrl+C")
  expect(pasted("shifted"), "16 16")
  expect(pasted("things", at(44, 44)), "40 40")
  expect(pasted("shifted", at(30, 30)), "29 29")
end)

test("a path is drawn, closed and reshaped", function()
  user.keys("P L")
  for _, place in ipairs { { 32, 32 }, { 48, 32 }, { 48, 56 }, { 32, 32 } } do
    stroke(at, place)
  end
  expectText('<object id="5" x="32" y="32">\r\n   <polygon points="0,0 16,0 16,24"/>')
  user.keys("M")
  stroke(at, { 32, 32, 24, 40 })
  expectText('<object id="5" x="24" y="40">\r\n   <polygon points="0,0 24,-8 24,16"/>')
end)

test("a tileset is shared, and another is added", function()
  user.click("Choose a tileset")
  choose("Share")
  expectText('<tileset firstgid="1" source="sprites.tsx"/>')
  expectText('\n <image source="sprites.png"', files.bytes("sprites.tsx"))
  user.click("Choose a tileset")
  choose("Add a")
  choose("more.png")
  choose("16")
  expect(brush.tiles()[1], 40)
  user.keys("Ctrl+Z Ctrl+Z")
  expect(files.bytes("sprites.tsx"), nil)
  document.redos = {}
end)

test("a tileset is removed only if no cell or object has one of its tiles", function()
  local function remove()
    user.click("Choose a tileset")
    choose("Remove")
    return #scene.model().tilesets
  end
  take(3, 3, 1, 1, 2)
  user.keys("H")
  stroke(cell, { 5, 5 })
  expect(remove(), 2)
  user.keys("Ctrl+Z P B")
  stroke(at, { 44, 4 })
  expect(remove(), 2)
  user.keys("Ctrl+Z")
  expect(remove(), 1)
  expectChanges('\r\n <tileset firstgid="25" source="art/more.tsx"/>', "")
  expect(brush.cells:get(0, 0) < 24, true)
  user.keys("R")
end)

test("the first tileset is removed, and the others keep their numbers", function()
  for _, name in ipairs { "things", "far", "ground" } do
    layers.remove(go(name))
  end
  user.keys("N Enter")
  take(1, 0, 1, 1, 2)
  stroke(cell, { 0, 0 })
  take(0, 0)
  user.click("Choose a tileset")
  choose("Remove")
  document:load(document:bytes())
  expect(go("tiles").name .. #scene.last().tilesets, "tiles1")
  stroke(cell, { 1, 0 })
  expect(shown(0, 0, 2, 1), "25 24")
end)

test("copying with nothing selected keeps the objects that were copied before", function()
  user.keys("P M")
  stroke(at, { 20, 20 })
  user.keys("Ctrl+C Enter Ctrl+C Ctrl+V")
  expect(#scene.layer().objects, 5)
end)

test("an edit that would spoil the map is refused", function()
  files.open("bad.tsx"):create("<tileset")
  user.click("Choose a tileset")
  choose("Add a")
  choose("bad.tsx")
  expectChanges()
  expect(scene.model().problem, nil)
  files.open("bad.tsx"):undo()
end)

test("a menu that outlasts the map's being readable changes nothing", function()
  files.open("spare.tsx"):create(TILESET)
  user.click("Choose a tileset")
  choose("Add a")
  document:load("<map")
  user.wait()
  choose("spare.tsx")
  files.open("spare.tsx"):undo()
  expect(document:bytes(), "<map")
  document:undo()
  document.redos = {}
end)

test("a copy in another folder has the same tilesets", function()
  user.click("Open, make")
  choose("Duplicate")
  choose("art/deep/level")
  expect(#scene.model().tilesets, 2)
  for _, path in ipairs { '"../../sprites.png"', '"../more.tsx"', '"../lamp.tx"' } do
    expectText(path, tabs.document():bytes())
  end
  user.keys("Ctrl+Z")
  expect(files.bytes("art/deep/level.tmx"), nil)
end)

tests["a CSV map has the others of its size beneath, and becomes a layered one"] = function()
  user.open("map.csv")
  scene.last().state.camera = { x = 8, y = 8, zoom = 2 }
  user.wait()
  expect(getPixel(cell(0, 0)), SOLID)
  expect(getPixel(cell(1, 1)), FADED)
  user.keys("P Enter")
  user.wait()
  expect(names(), "tiles objects")
  expect(getPixel(cell(1, 1)), FADED)
  expect(files.bytes("map.csv"), nil)
  expectText("\n2,0,\n2147483650,0\n", files.bytes("map.tmx"))
  user.click("A map of this size", 2)
  choose("Copy")
  expect(names(), "floor tiles objects")
  user.keys("Ctrl+Z Ctrl+Z Ctrl+Z")
  expect(files.bytes("map.tmx"), nil)
  expect(user.open("map.csv"):modified(), false)
  expect(tabs.document().name, "map.csv")
end

user.run(tests)
