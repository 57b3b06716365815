-- A board as the bot thinks of it: every way that ooze could go, whatever is laid there now.

local boards = require "rules.board"
local pieces = require "rules.pieces"

---One side of one cell, by which ooze may come in.
---@class Door
---@field key integer of its cell
---@field ways Way[] through the cell
---@field before Door[] those with a way that leads here
---@field distance table<integer, integer> pipes from here to each target, by the target's key

---@class Way
---@field key integer
---@field x integer
---@field y integer
---@field from Side
---@field to Side|"stop"
---@field piece integer the straight or elbow that it takes, or the fixed piece that is there
---@field kind string of that piece
---@field door Door
---@field onward? Door nil if it leads nowhere

---@class Survey
---@field doors table<integer, table<Side, Door>> by cell
---@field stars integer[] keys
---@field drains integer[] keys

local surveys = {}

local function addWay(door, x, y, from, to, piece, kind)
  door.ways[#door.ways + 1] =
    { key = door.key, x = x, y = y, from = from, to = to, piece = piece, kind = kind, door = door }
end

local function newDoor(x, y, piece, from)
  local door = { key = boards.key(x, y), ways = {}, before = {}, distance = {} }
  local kind = pieces.kind(piece)
  if piece == pieces.EMPTY or kind == "pipe" then
    for _, to in ipairs(pieces.SIDES) do
      if to ~= from then addWay(door, x, y, from, to, pieces.find("pipe", from, to), "pipe") end
    end
  elseif kind and pieces.WAYS[piece][from] then
    addWay(door, x, y, from, pieces.WAYS[piece][from], piece, kind)
  end
  return door
end

---The door that ooze comes to when it leaves a cell, if there is a way on from it.
---@param survey Survey
---@param board Board
---@param start Source
---@return Door?
function surveys.doorAfter(survey, board, start)
  local x, y = boards.beyond(board, start.x, start.y, start.to)
  local door = x and y and survey.doors[boards.key(x, y)][pieces.OPPOSITE[start.to]]
  return door and door.ways[1] and door or nil
end

-- Spreads outwards from a target, against the flow.
local function measure(survey, target)
  local waiting = {}
  for _, side in ipairs(pieces.SIDES) do
    local door = survey.doors[target][side]
    if door.ways[1] then
      door.distance[target] = 0
      table.insert(waiting, door)
    end
  end
  for _, door in ipairs(waiting) do -- the list grows as it is read
    for _, earlier in ipairs(door.before) do
      if not earlier.distance[target] then
        earlier.distance[target] = door.distance[target] + 1
        table.insert(waiting, earlier)
      end
    end
  end
end

local function link(survey, board, door)
  for _, way in ipairs(door.ways) do
    way.onward = way.to ~= "stop" and surveys.doorAfter(survey, board, way) or nil
    if way.onward then table.insert(way.onward.before, door) end
  end
end

---@param board Board
---@return Survey
function surveys.new(board)
  local survey = { doors = {}, stars = {}, drains = {} }
  for x, y, piece in boards.each(board) do
    local key = boards.key(x, y)
    survey.doors[key] = {}
    for _, side in ipairs(pieces.SIDES) do
      survey.doors[key][side] = newDoor(x, y, piece, side)
    end
    if pieces.kind(piece) == "bonus" then table.insert(survey.stars, key) end
    if pieces.kind(piece) == "drain" then table.insert(survey.drains, key) end
  end
  for _, doors in ipairs(survey.doors) do
    for _, side in ipairs(pieces.SIDES) do
      link(survey, board, doors[side])
    end
  end
  for _, targets in ipairs({ survey.stars, survey.drains }) do
    for _, target in ipairs(targets) do
      measure(survey, target)
    end
  end
  return survey
end

return surveys
