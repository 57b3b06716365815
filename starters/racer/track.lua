-- All that the game knows of the track comes from map.csv and the flags of its tiles. Paint another
-- loop in `cairn edit`, with sea inside and out and the line crossed eastwards, and it can be raced.

local Track = { palms = {} }

local KERB, ROUGH = 1, 2
local WAYS = { diagonals = true, costs = { [KERB] = 3, [ROUGH] = 8 } }

-- A grid counts from 1, and a map from 0.
local field, line = mapGrid("sea"), {}
local cols, rows = mapSize()
for row = 0, rows - 1 do
  for col = 0, cols - 1 do
    local tile = getTile(col, row)
    if tileFlag(tile, "kerb") then field:set(col + 1, row + 1, KERB) end
    if tileFlag(tile, "rough") then field:set(col + 1, row + 1, ROUGH) end
    if tileFlag(tile, "line") then table.insert(line, { x = col + 1, y = row + 1 }) end
    if tileFlag(tile, "palm") then
      table.insert(Track.palms, { x = col * 8 + 4, y = row * 8 + 4 })
    end
  end
end
local middle = assert(line[#line // 2 + 1], 'the map needs tiles with the flag "line"')
Track.start = { x = middle.x * 8 - 4, y = middle.y * 8 - 8 }

-- With a wall along the line, from shore to shore, the only way to its near side is a whole lap.
-- One search then tells every cell how far it has to go, and which way.
for way = -1, 1, 2 do
  local y = middle.y + math.max(way, 0)
  while field:inside(middle.x, y) and field:get(middle.x, y) >= 0 do
    field:set(middle.x, y, -1)
    y = y + way
  end
end
local toGo = field:distances(middle.x - 1, middle.y, WAYS)
Track.length = toGo:get(middle.x + 1, middle.y)

local function cellAt(x, y)
  return math.clamp(x // 8 + 1, 1, cols), math.clamp(y // 8 + 1, 1, rows)
end

function Track.has(flag, x, y)
  return tileFlag(getTile(x // 8, y // 8), flag)
end

-- How much of a lap is left, or nil on the line itself.
function Track.left(x, y)
  local steps = toGo:get(cellAt(x, y))
  return steps >= 0 and steps or nil
end

-- A point some way down the best route.
function Track.ahead(x, y, cells)
  local col, row = cellAt(x, y)
  for step = 1, cells do
    local nextCol, nextRow = toGo:downhill(col, row, { diagonals = true })
    if not nextCol or not nextRow then return (col + cells - step) * 8 + 4, row * 8 - 4 end
    col, row = nextCol, nextRow
  end
  return col * 8 - 4, row * 8 - 4
end

return Track
