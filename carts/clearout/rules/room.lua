-- Where a run can go in a board that is being made. Pieces that are pushed in lift those above, so
-- only the room left in each column matters.

local moves = require "rules.moves"

local LONGEST = 5
local WEIGHTS = { [3] = 6, [4] = 2, [5] = 1 } -- how often each length is chosen
local ROOMY = 26 -- with more empty cells than this `canFill` is slow, so columns just keep room for 3

---@class Place
---@field x integer the leftmost column
---@field width integer
---@field height integer one of the two is 1
---@field highest integer the highest row at which the run's foot has something under it

local room = {}

local function fits(free, x, width, height)
  for column = x, x + width - 1 do
    if (free[column] or 0) < height then return false end
  end
  return true
end

local function take(free, x, width, height)
  for column = x, x + width - 1 do
    free[column] = free[column] - height
  end
end

-- Whether runs can use up the room exactly. Upright ones fill any column with room for three.
-- Level ones that start in one column are tried narrowest first, so no set is tried twice.
local function canFill(free, x, narrowest)
  if x > #free then return true end
  if (free[x] == 0 or free[x] >= moves.RUN) and canFill(free, x + 1, moves.RUN) then return true end
  for width = narrowest, LONGEST do
    if not fits(free, x, width, 1) then break end
    take(free, x, width, 1)
    local isFilled = canFill(free, x, width)
    take(free, x, width, -1)
    if isFilled then return true end
  end
  return false
end

local function leavesFillable(free, x, width, height)
  take(free, x, width, height)
  local isFillable = canFill(free, 1, moves.RUN)
  take(free, x, width, -height)
  return isFillable
end

-- `least` is the room in the fullest column of all.
local function offer(places, free, empty, least, x, width, height)
  local tightest, highest = free[x], free[x]
  for column = x + 1, x + width - 1 do
    local rows = free[column] or 0
    if rows < tightest then tightest = rows end
    if rows > highest then highest = rows end
  end
  if tightest < height then return end
  local isUseful = least >= moves.RUN and tightest - height >= moves.RUN
    or (empty - width * height <= ROOMY and leavesFillable(free, x, width, height))
  if not isUseful then return end
  local place = { x = x, width = width, height = height, highest = highest }
  for _ = 1, WEIGHTS[width * height] do
    places[#places + 1] = place
  end
end

---The places for a run that leave the rest fillable. Those of common lengths are listed more often.
---@param board Grid
---@return Place[]
function room.places(board)
  local width, height = board:size()
  local places, free, empty = {}, {}, width * height - board:count()
  for x = 1, width do
    free[x] = board:top(x) - 1
  end
  local least = math.min(table.unpack(free))
  for x = 1, width do
    for length = moves.RUN, LONGEST do
      offer(places, free, empty, least, x, length, 1)
      offer(places, free, empty, least, x, 1, length)
    end
  end
  return places
end

return room
