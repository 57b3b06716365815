-- A board as the bot thinks of it: every way that ooze could go, whatever is laid there now.

local boards = require "rules.board"
local pieces = require "rules.pieces"

---One side of one cell, by which ooze may come in.
---@class Door
---@field number integer from 1, among all the doors
---@field key integer of its cell
---@field x integer
---@field y integer
---@field from Side
---@field kind string of the piece that is there, or that could be laid
---@field ways Way[] through the cell
---@field behind table<Side, Door> those of the cell that the ooze comes from

---@class Way
---@field door Door
---@field to Side|"stop"
---@field piece integer the straight or elbow that it takes, or the fixed piece that is there
---@field onward? Door nil if it leads nowhere

---@class Survey
---@field doors table<integer, table<Side, Door>> by cell; only those that have a way
---@field count integer of doors
---@field distances table<integer, (integer|false)[]> pipes to a star or drain: by its key, then by door
---@field stars integer[] keys
---@field drains integer[] keys

local surveys = {}

local OPPOSITE = pieces.OPPOSITE
local WALL = {} -- has no doors

-- For each way in, the three turns that a pipe laid there could take.
local TURNS = {}
for _, from in ipairs(pieces.SIDES) do
  TURNS[from] = {}
  for _, to in ipairs(pieces.SIDES) do
    if to ~= from then
      table.insert(TURNS[from], { to = to, piece = pieces.find("pipe", from, to) })
    end
  end
end

local function doorsBeyond(survey, board, x, y, side)
  local nextX, nextY = boards.beyond(board, x, y, side)
  return nextX and nextY and survey.doors[boards.key(nextX, nextY)] or WALL
end

---The door that ooze comes to when it leaves a cell, if there is a way on from it.
---@param survey Survey
---@param board Board
---@param start Source
---@return Door?
function surveys.doorAfter(survey, board, start)
  return doorsBeyond(survey, board, start.x, start.y, start.to)[OPPOSITE[start.to]]
end

local function addDoors(survey, board, x, y, piece)
  local key, kind = boards.key(x, y), piece == pieces.EMPTY and "pipe" or pieces.kind(piece)
  for _, from in ipairs(pieces.SIDES) do
    if kind == "pipe" or kind and pieces.WAYS[piece][from] then
      local behind = doorsBeyond(survey, board, x, y, from)
      survey.count = survey.count + 1
      survey.doors[key][from] = {
        number = survey.count,
        key = key,
        x = x,
        y = y,
        from = from,
        kind = kind,
        behind = behind,
      }
    end
  end
  if kind == "bonus" then table.insert(survey.stars, key) end
  if kind == "drain" then table.insert(survey.drains, key) end
end

-- Where pipe may be laid, a cell has all four doors, and each knows the neighbour on its side.
local function newTurn(doors, door, turn)
  local to = turn.to
  return { door = door, to = to, piece = turn.piece, onward = doors[to].behind[OPPOSITE[to]] }
end

local function addWays(survey, board, x, y, piece)
  local doors = survey.doors[boards.key(x, y)]
  for from, door in pairs(doors) do
    if door.kind == "pipe" then
      local turns = TURNS[from]
      door.ways = {
        newTurn(doors, door, turns[1]),
        newTurn(doors, door, turns[2]),
        newTurn(doors, door, turns[3]),
      }
    else
      local to = pieces.WAYS[piece][from]
      local onward = to ~= "stop" and doorsBeyond(survey, board, x, y, to)[OPPOSITE[to]] or nil
      door.ways = { { door = door, to = to, piece = piece, onward = onward } }
    end
  end
end

-- Spreads outwards from a target, against the flow.
local function measure(survey, target)
  local distances, waiting = {}, {}
  for number = 1, survey.count do
    distances[number] = false
  end
  for _, door in pairs(survey.doors[target]) do
    distances[door.number], waiting[#waiting + 1] = 0, door
  end
  for _, door in ipairs(waiting) do -- the list grows as it is read
    local to, farther = OPPOSITE[door.from], distances[door.number] + 1
    for from, earlier in pairs(door.behind) do
      if
        not distances[earlier.number]
        and (earlier.kind == "pipe" and from ~= to or earlier.ways[1].to == to)
      then
        distances[earlier.number], waiting[#waiting + 1] = farther, earlier
      end
    end
  end
  return distances
end

local function make(board)
  local survey = { doors = {}, count = 0, distances = {}, stars = {}, drains = {} }
  for key = 1, boards.COLUMNS * boards.ROWS do
    survey.doors[key] = {}
  end
  for _, add in ipairs({ addDoors, addWays }) do
    for x, y, piece in boards.each(board) do
      add(survey, board, x, y, piece)
      if x == boards.COLUMNS then coroutine.yield() end
    end
  end
  for _, targets in ipairs({ survey.stars, survey.drains }) do
    for _, target in ipairs(targets) do
      survey.distances[target] = measure(survey, target)
      coroutine.yield()
    end
  end
  return survey
end

---A survey takes some frames to make, and pipes may be laid meanwhile.
---@param board Board
---@return fun(): Survey? study does a frame's share of the work, and gives the survey once it is made
function surveys.study(board)
  local survey
  local work = coroutine.wrap(make)
  return function()
    survey = survey or work(board)
    return survey
  end
end

return surveys
