-- The steps from the middle of a 64 x 64 field to each of its cells, by the grid and by the same
-- search in Lua. A fifth of the cells are walls. tools/bench adds an `update` that calls one.
local SIDE, MIDDLE = 64, 32

local field, walls = grid.new(SIDE, SIDE), {}
for y = 1, SIDE do
  walls[y] = {}
  for x = 1, SIDE do
    walls[y][x] = x ~= MIDDLE and math.random(5) == 1
    if walls[y][x] then field:set(x, y, -1) end
  end
end

local function inGrid()
  return field:distances(MIDDLE, MIDDLE)
end

local STEP_X, STEP_Y = { 1, -1, 0, 0 }, { 0, 0, 1, -1 }

local function inLua()
  local distances, queueX, queueY, head, tail = {}, { MIDDLE }, { MIDDLE }, 1, 1
  for y = 1, SIDE do
    distances[y] = {}
  end
  distances[MIDDLE][MIDDLE] = 0
  while head <= tail do
    local fromX, fromY = queueX[head], queueY[head]
    local distance = distances[fromY][fromX] + 1
    head = head + 1
    for step = 1, 4 do
      local x, y = fromX + STEP_X[step], fromY + STEP_Y[step]
      local row = walls[y]
      if row and row[x] == false and not distances[y][x] then
        distances[y][x], tail = distance, tail + 1
        queueX[tail], queueY[tail] = x, y
      end
    end
  end
  return distances
end

function init()
  local ours, theirs = inGrid(), inLua()
  for at = 0, SIDE * SIDE - 1 do
    local x, y = at % SIDE + 1, at // SIDE + 1
    assert(ours:get(x, y) == (theirs[y][x] or -1))
  end
end
