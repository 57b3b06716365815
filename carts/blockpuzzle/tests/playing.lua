-- The cart as a person meets it: through buttons, the pointer and the screen.

local app = require "main"
local Audit = require "tests.helpers.audit"
local Board = require "rules.board"
local Colors = require "view.colors"
local Game = require "game"
local Layout = require "view.layout"
local Menus = require "tests.helpers.menus"
local Well = require "tests.helpers.well"

local start = Menus.start

step(2)

local function startFrom(picture, options)
  app.records.high = 10 -- no newcomer, so no coach
  start(Game.ENDLESS, { Level = "Normal" })
  local well = Well.new(picture, options)
  app.game.seats[1].board = well.board
  step(60) -- until "GO!" has gone
  return well
end

-- A pixel of the cell in a column and a row, counted up from the floor.
local function pixelOf(x, row, dx, dy)
  local left, top = Layout.corner(app.game.seats[1].board, x, Board.FLOOR + 1 - row)
  return Layout.left(app.game, 1) + left + (dx or 5), top + (dy or 5)
end

local function pointAt(x, row, down)
  local screenX, screenY = pixelOf(x, row)
  point(screenX, screenY, down)
end

local function faceOf(x, row)
  return getPixel(pixelOf(x, row, 8, 8))
end

test("the cursor swaps the two blocks under it", function()
  local well = startFrom "123451"
  hold("down left")
  step(20)
  press("a")
  step(4)
  expect(well:picture(), "213451")
end)

test("a dragged block goes along its row, even after a quick flick", function()
  local well = startFrom "123452"
  pointAt(1, 1, true)
  step(1)
  pointAt(5, 6, true)
  step(1)
  pointAt(5, 6, false)
  step(20)
  expect({ well:picture(), well.board.drag }, { "234512" })
end)

test("a flick counts if it moves and lets go in the same frame", function()
  local well = startFrom "123452"
  pointAt(1, 1, true)
  step(1)
  pointAt(3, 1, false)
  step(20)
  expect({ well:picture(), well.board.drag }, { "231452" })
end)

test("a drag ends where its block drops", function()
  local well = startFrom "1..... 23.452"
  pointAt(1, 2, true)
  step(1)
  pointAt(6, 2, true)
  step(30)
  expect({ well:picture(), well.board.drag }, { "231452" })
end)

test("a held block is 12 pixels wide, over a shadow 2 right of and below its cell", function()
  startFrom ".3.... 212... 121..."
  local function row()
    local colors = {}
    for dx = -2, 12 do
      colors[dx] = getPixel(pixelOf(2, 2, dx, 5))
    end
    return colors
  end
  local before = row()
  pointAt(2, 2, true)
  step(1)
  local held, red = row(), Colors.BLOCK_RAMPS[1]
  expect({ held[-1] // 8 * 8, held[10] // 8 * 8 }, { red, red })
  expect({ held[-2], held[12] }, { before[-2], before[12] })
  expect(paletteColor(held[11]) < paletteColor(before[11]), true, "the shadow darkens")
end)

test("the next row fades in to half opacity, and is opaque once it is in", function()
  local well = startFrom("123451", { rising = true })
  well.board.nextRow[1] = 1
  local function redness(row)
    return (paletteColor(getPixel(pixelOf(1, row, 5, 0))))
  end
  local early = redness(0)
  step(306 - 60 - 2)
  local late = redness(0)
  step(2)
  expect(redness(1), 255)
  expect(early < 60 and late > 110 and late < 150, true, early .. " then " .. late)
end)

test("online, the cart goes straight to two players and marks one's own well", function()
  _G.online, _G.playerCount = function()
    return true
  end, function()
    return 2
  end
  init()
  step(1)
  expect({ app.screens.name, #app.game.seats, app.game.seats[2].bot }, { "play", 2 })
  expect(screenHash(1) ~= screenHash(2), true)
end)

test("the handle under the well raises the stack", function()
  local well = startFrom("123451", { rising = true })
  point(30, Layout.BOTTOM + 8, true)
  step(1)
  point(30, Layout.BOTTOM + 8, false)
  step(12)
  expect(well.board.rows, 1)
end)

local function tower(height)
  return ("1..... 2..... "):rep(6):sub(1, 7 * (height - 1)) .. "344342"
end

local function shadesOf(x, row)
  local seen, count = {}, 0
  for _ = 1, 32 do
    step(1)
    local color = faceOf(x, row)
    count = count + (seen[color] and 0 or 1)
    seen[color] = true
  end
  return count
end

test("a column flickers from two rows below the top, and the music quickens", function()
  startFrom(tower(10))
  expect({ shadesOf(1, 3) > 1, shadesOf(2, 1) }, { true, 1 })
  local before = musicPosition()
  step(60)
  expect(musicPosition() - before > 116 / 60 * 1.2, true)
end)

test("a lower column is steady", function()
  startFrom(tower(9))
  expect(shadesOf(1, 3), 1)
end)

test("at the top it is a steady grey, and a match's flash shows over that", function()
  local well = startFrom((tower(12):gsub("344342", "443425")))
  expect({ shadesOf(1, 1), faceOf(1, 1) // 8 * 8 }, { 1, Colors.STONE })
  well:trySwap(3, 1)
  step(10)
  expect(faceOf(1, 1) // 8 * 8, Colors.BLOCK_RAMPS[4])
end)

test("pause stops the game", function()
  start(Game.VERSUS)
  press("start")
  local clock = app.game.clock
  step(30)
  expect({ app.screens.name, app.game.clock }, { "paused", clock })
  press("a")
  expect({ app.screens.name, app.game.clock }, { "play", clock + 1 })
end)

test("losing saves the score, and `a` retries", function()
  local well = startFrom(tower(12))
  well.board.score = 70
  step(220)
  expect(app.screens.name, "over")
  expect(loadData().scores["Endless Normal"], { 70 })
  press("a")
  expect({ app.screens.name, app.game.over }, { "play", false })
end)

test("time attack ends at two minutes, once its last clear is over", function()
  start(Game.TIME_ATTACK, { Level = "Normal" })
  app.game.seats[1].board = Well.new("111...").board
  app.game.clock = 2 * 60 * 60 - 5
  step(30)
  expect(app.screens.name, "play")
  step(60)
  expect({ app.screens.name, loadData().scores }, { "over", { ["Time attack Normal"] = { 30 } } })
end)

test("two players have a well each, dealt alike, and garbage crosses between them", function()
  start(Game.VERSUS, { Level = "Normal" })
  local one, two = app.game.seats[1].board, app.game.seats[2].board
  expect(one.loose:format(), two.loose:format())
  press("left", 2)
  expect({ one.cursor.x, two.cursor.x }, { 3, 2 })
  app.game.seats[1].board = Well.new("111123").board
  step(120)
  expect(#two.slabs, 1)
  for _ = 1, 200 do
    press("b", 2)
  end
  expect({ app.screens.name, app.records.wins }, { "over", { 1, 0 } })
end)

test("two players who press and point at random lose no block", function()
  start(Game.VERSUS, { Level = "Normal" })
  local game, buttons = app.game, { "left", "right", "up", "down", "a", "a", "x", "" }
  local audits = { Audit.new(game.seats[1].board), Audit.new(game.seats[2].board) }
  for _ = 1, 1500 do
    hold(math.random(90) == 1 and "b" or math.pick(buttons), 1)
    hold(math.pick(buttons), 2)
    point(math.random(-5, 133), math.random(80, 146), math.random(4) > 1)
    step(1)
    Audit.check(audits[1])
    Audit.check(audits[2])
    if game.over then break end
  end
  expect(game.seats[1].board.score > 0, true)
end)
