local function rows(board)
  local width, height = board:size()
  local lines = {}
  for y = 1, height do
    local cells = {}
    for x = 1, width do
      cells[x] = board:get(x, y) < 0 and "#" or board:get(x, y)
    end
    lines[y] = table.concat(cells)
  end
  return table.concat(lines, " ")
end

local function route(cells)
  local words = {}
  for i, cell in ipairs(cells) do
    words[i] = cell.x .. cell.y
  end
  return table.concat(words, " ")
end

test("a path goes round walls and pieces, without its first cell", function()
  local board = grid.parse(".#. .1. ...")
  expect(route(board:path(1, 1, 3, 1)), "12 13 23 33 32 31")
  expect(board:path(1, 1, 1, 1), {})
  expect(route(board:path(2, 2, 3, 1)), "32 31", "it may start on a piece")
  expect(board:path(1, 1, 2, 1), nil)
  expect(grid.parse(".#."):path(1, 1, 3, 1), nil)
  expect(board:format(), grid.parse(".#. .1. ..."):format())
end)

test("diagonals cut no corner, and are not taken for nothing", function()
  expect(grid.parse(".# #."):path(1, 1, 2, 2, { diagonals = true }), nil)
  expect(route(grid.parse(".# .."):path(1, 1, 2, 2, { diagonals = true })), "12 22")
  for _, costs in ipairs({ {}, { 5 } }) do
    local options = { diagonals = true, costs = costs }
    expect(route(grid.new(3, 3):path(1, 1, 3, 3, options)), "22 33")
    expect(route(grid.new(5, 5):path(1, 3, 5, 3, options)), "23 33 43 53")
    expect(route(grid.new(5, 5):path(3, 5, 3, 1, options)), "34 33 32 31")
  end
end)

test("costs open cells, and a dear one is gone round", function()
  local board = grid.parse(".1. ...")
  expect(route(board:path(1, 1, 3, 1, { costs = { 2 } })), "21 31")
  expect(route(board:path(1, 1, 3, 1, { costs = { 4 } })), "12 22 32 31")
  expect(rows(board:distances(1, 1, { costs = { [0] = 2, 3 } })), "035 246")
end)

test("distances are -1 past a wall or the limit", function()
  local board = grid.parse("..#. .1#. ..#.")
  expect(rows(board:distances(1, 1)), "01## 1### 23##")
  expect(board:distances(1, 1):get(4, 1), -1)
  local into = grid.new(4, 3)
  expect(rawequal(board:distances(1, 1, { limit = 2, into = into }), into), true)
  expect(rows(into), "01## 1### 2###")
  expect({ into:downhill(2, 3) }, { 1, 3 }, "from an unreached cell, to a reached one beside it")
  expect(into:downhill(1, 1), nil)
  expect(into:downhill(4, 1), nil)
end)

test("a way too long for a grid to hold is an error, but not for a path", function()
  local board, options = grid.new(400, 1), { costs = { [0] = 100 } }
  expectError(function()
    board:distances(1, 1, options)
  end, "farther than 32767")
  expect(#board:path(1, 1, 400, 1, options), 399)
  local snake = grid.new(300, 299)
  for y = 2, 298, 2 do
    snake:fill(-1, y % 4 == 2 and 1 or 2, y, 299, 1)
  end
  expectError(function()
    snake:distances(1, 1)
  end, "give a limit")
  expect(#snake:path(1, 1, 1, 299), 150 * 300 + 148)
end)

test("bad options are named", function()
  local board = grid.new(2, 2)
  for text, options in pairs({
    ["did you mean diagonals"] = { diagonal = true },
    ["costs[1] must be a whole number from 1 to 100"] = { costs = { 1.5 } },
    ["values that a cell can hold"] = { costs = { mud = 2 } },
    ["must be a table"] = { costs = 3 },
    ["another Grid of 2 x 2"] = { into = board },
  }) do
    expectError(function()
      board:distances(1, 1, options)
    end, text)
  end
  expectError(function()
    board:path(1, 1, 3, 1)
  end, "argument 3 (x2) must be from 1 to 2")
end)

--- Improves every cell from its neighbours until nothing changes.
local function slowDistances(board, fromX, fromY, options)
  local width, height = board:size()
  local function cost(x, y)
    local value = board:inside(x, y) and board:get(x, y)
    return options.costs[value] or value == 0 and 1
  end
  local function canStep(x, y, dx, dy)
    if dx == 0 or dy == 0 then return cost(x + dx, y + dy) end
    return options.diagonals and cost(x + dx, y) and cost(x, y + dy) and cost(x + dx, y + dy)
  end
  local found = grid.new(width, height)
  found:fill(-1)
  found:set(fromX, fromY, 0)
  repeat
    local before = found:key()
    for at = 0, width * height * 9 - 1 do
      local x, y, dx, dy = at // 9 % width + 1, at // 9 // width + 1, at % 3 - 1, at // 3 % 3 - 1
      local price = found:get(x, y) >= 0 and canStep(x, y, dx, dy)
      local old = price and found:get(x + dx, y + dy)
      if price and (old < 0 or found:get(x, y) + price < old) then
        found:set(x + dx, y + dy, found:get(x, y) + price)
      end
    end
  until found:key() == before
  return found, canStep
end

test("all three agree with a slow search on random boards", function()
  for round = 1, 120 do
    local width, height = math.random(12), math.random(9)
    local board = grid.new(width, height)
    for _ = 1, width * height // 2 do
      board:set(math.random(width), math.random(height), math.random(-1, 2))
    end
    local options = { diagonals = round % 2 == 0, costs = round % 4 < 2 and {} or { 100, 3 } }
    local x, y, toX, toY = math.random(width), math.random(height), width, math.random(height)
    local expected, canStep = slowDistances(board, x, y, options)
    local distances = board:distances(x, y, options)
    expect(distances:equals(expected), true, board:format())

    local path, total = board:path(x, y, toX, toY, options), 0
    for _, cell in ipairs(path or {}) do
      total, x, y = total + canStep(x, y, cell.x - x, cell.y - y), cell.x, cell.y
    end
    expect(path and total or -1, expected:get(toX, toY))
    while path and distances:get(x, y) > 0 do
      local nextX, nextY = distances:downhill(x, y, { diagonals = options.diagonals })
      expect(distances:get(nextX, nextY) < distances:get(x, y), true)
      x, y = nextX, nextY
    end
  end
end)
