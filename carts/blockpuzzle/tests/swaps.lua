local Board = require "rules.board"
local Well = require "tests.helpers.well"

local function withCursor(picture, x, row, options)
  local well = Well.new(picture, options)
  well.board.cursor = { x = x, y = Board.FLOOR + 1 - row }
  return well
end

test("a second swap counts however soon it follows the first", function()
  for gap = 2, 6 do
    local well = withCursor("123451", 1, 1):step(1, "a"):step(gap - 1, "right"):step(1, "a")
    expect(well:step(10):picture(), "231451", gap .. " frames apart")
  end
end)

test("a block can be carried across the well at a swap every two frames", function()
  local well = withCursor("123452", 1, 1)
  for _ = 1, 5 do
    well:step(1, "a"):step(1, "right")
  end
  expect(well:step(20):picture(), "234521")
end)

test("a waiting swap happens where it was pressed, though the cursor has gone", function()
  local well = withCursor("123451", 1, 1):step(1, "a"):step(1, "right x"):step(1, "up")
  expect(well:step(10):picture(), "231451")
end)

test("a waiting swap rises with the stack", function()
  local well = withCursor("123451", 1, 1, { rising = true })
  well.board.rise = well.board.rowTime - 3
  well:step(1, "a"):step(1, "right x"):step(10)
  expect({ well.board.rows, well:picture():sub(1, 6) }, { 1, "231451" })
end)

test("mashing leaves only a few swaps to come", function()
  local well = withCursor("123451", 1, 1)
  for _ = 1, 50 do
    well:step(1, "a"):step(1, "x")
  end
  expect(well:await(Board.isStill) <= 16, true)
end)

test("a waiting swap takes no block past a match or over a hole", function()
  local matching = withCursor(".1.... .1.... 123...", 1, 1):step(1, "a"):step(1, "right x")
  expect({ matching:settle():picture(), matching:seen("refuse") }, { "2.3...", { "refuse" } })
  local dropping = withCursor("1..... 2.3...", 1, 2):step(1, "a"):step(1, "right x")
  expect(dropping:settle():picture(), "213...")
end)

test("a swap under a hovering block is refused, from either side", function()
  for x = 1, 2 do
    local well = Well.new(".1.... 2.3..."):step(1)
    expect({ well:at(2, 2).state, well:trySwap(x, 1) }, { "hovering", false })
    expect(well:settle():picture(), "213...")
  end
end)

test("a hovering block cannot be swapped, but one well below it can", function()
  local well = Well.new("1..... ...... 23...."):step(1)
  expect({ well:trySwap(1, 3), well:trySwap(1, 1) }, { false, true })
end)

test("a drag cannot prop a hovering block up either", function()
  local well = Well.new(".1.... 2.3..."):step(1)
  well:step(1, "", { x = 1.5, y = Board.FLOOR + 0.5, pressed = true })
  well:step(5, "", { x = 2.5, y = Board.FLOOR + 0.5 })
  expect(well:seen("swap"), {})
end)

test("a copy of a board plays on as the board does, and apart from it", function()
  local well = Well.new("AAA... 2..... 111223", { rising = true }):step(30)
  local twin = Well.around(Board.copy(well.board))
  local before = twin:picture()
  well:step(900)
  expect(twin:picture(), before)
  expect({ twin:step(900):picture(), twin.board.score }, { well:picture(), well.board.score })
end)
