local Board = require "rules.board"
local Rules = require "rules"
local Tuning = require "rules.tuning"
local Well = require "tests.helpers.well"

local function rows(count)
  return function(board)
    return board.rows == count
  end
end

local function still(board)
  return not Board.isBusy(board)
end

local function lost(board)
  return board.lost
end

test("columns start 2 to 5 high, and neither they nor new rows hold a match", function()
  local heights = {}
  for seed = 1, 30 do
    local level = Tuning.LEVELS[seed % #Tuning.LEVELS + 1]
    local well = Well.around(Rules.new(level, seed))
    for _, top in ipairs(well.board.tops) do
      heights[Board.FLOOR + 1 - top] = true
    end
    for _ = 1, 45 do
      well:step(1, "b"):step(1)
    end
    expect(Board.headroom(well.board), 0)
    expect(well:seen("match"), {})
    expect(well.board.loose:count(6) > 0, level.colors == 6)
  end
  expect(heights, { [2] = true, [3] = true, [4] = true, [5] = true })
end)

test("a row takes 306 frames, or 1,000 on the easiest level, and less every 900", function()
  local well = Well.new("123123", { rising = true })
  expect({ well:await(rows(1)), well:await(rows(2)) }, { 306, 306 })
  well:await(rows(3))
  expect({ well.board.speed, well:await(rows(4)) }, { 2, 291 })
  expect(Tuning.LEVELS[1].row, 1000)
end)

test("the next row cannot be used until it is in, and the cursor rises with the stack", function()
  local well = Well.new("123123", { rising = true })
  local coming = table.concat(well.board.nextRow)
  well:step(20, "down"):step(285)
  expect({ well:picture(), well.board.cursor.y }, { "123123", Board.FLOOR })
  well:step(1)
  expect({ well:picture(), well.board.cursor.y }, { "123123 " .. coming, Board.FLOOR - 1 })
end)

test("a tap raises one whole row", function()
  local well = Well.new("123123", { rising = true }):step(1, "b")
  expect(well:await(rows(1)), Tuning.RAISE - 1)
  expect(well:step(100).board.rows, 1)
end)

test("holding raises the stack short of danger, and each press after that a row more", function()
  local well = Well.new("123123", { rising = true }):step(200, "b")
  expect(Board.headroom(well.board), Tuning.DANGER_ROWS + 1)
  well:step(1):step(30, "b")
  expect(Board.headroom(well.board), Tuning.DANGER_ROWS)
  well:step(30, "", { x = 1, y = 0, button = "handle" })
  expect(Board.headroom(well.board), Tuning.DANGER_ROWS, "the same goes for the pointer")
  well:step(1, "", { x = 1, y = 0, button = "handle", pressed = true }):step(30)
  expect(Board.headroom(well.board), Tuning.DANGER_ROWS - 1)
end)

test("the stack stands while anything clears or falls, even against the button", function()
  local well = Well.new("2..... 111...", { rising = true }):step(87, "b")
  expect(well.board.rise, 0)
end)

test("the stop clock holds the stack, and runs only after the clear", function()
  local well = Well.new("111123", { rising = true }):step(1)
  expect(well.board.stop, 12 * 4 - 3)
  well:step(38 + 15 + 4 * 8 - 1)
  expect(well.board.stop, 45)
  well:step(45)
  expect({ well.board.stop, well.board.rise }, { 0, 0 })
  expect(well:step(1).board.rise, 1)
end)

test("a chain's stop is 68 + 12 a link, and the larger clock is kept", function()
  local well = Well.new "..2... 111223"
  well:await(function(board)
    return board.bestChain == 2
  end)
  expect(well.board.stop, 92)
  well = Well.new "111123"
  well.board.stop = 200
  expect(well:step(1).board.stop, 200)
  expect(Tuning.stopTime(well.board.level, 3, 20), 68 + 12 * 13)
  expect(Tuning.stopTime(well.board.level, 3, 1), 0)
end)

test("raising by hand gives up the stop clock", function()
  local well = Well.new "111123"
  well:await(still)
  expect(well:step(1, "b").board.stop, 0)
end)

local TOWER = [[
  4.....
  5.....
  4.....
  5.....
  4.....
  5.....
  4.....
  5.....
  4.....
  5.....
  4.....
  112122
]]

test("at the top the stack stops, and 180 frames later the game is lost", function()
  local well = Well.new(TOWER, { rising = true })
  expect(well:step(179, "b").board.lost, false)
  expect({ well:step(1).board.lost, well.board.rows }, { true, 0 })
  expect(well:seen("lose"), { "lose" })
  expect(well:step(10, "a").board.frame, 180)
  expect(Well.new(TOWER, { level = 4 }):await(lost), 120)
end)

test("a match that lowers the stack saves the player", function()
  local well = Well.new(TOWER):step(170):swap(3, 1)
  expect(well.board.countdown, 180)
  well:step(1000)
  expect({ well.board.lost, Board.headroom(well.board), well.board.countdown }, { false, 1, 180 })
end)

test("a match elsewhere only resets the countdown", function()
  local well = Well.new((TOWER:gsub("112122", "132322"))):step(170):swap(3, 1)
  well:await(still)
  expect(well:await(lost), 179)
end)

test("swapping does not hold the countdown", function()
  local well = Well.new(TOWER)
  for _ = 1, 45 do
    well:swap(5, 1)
  end
  expect(well.board.lost, true)
end)
