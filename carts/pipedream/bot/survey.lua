-- A board as the bot thinks of it: every way that ooze could go, whatever is laid there now.

local boards = require "rules.board"
local pieces = require "rules.pieces"

---One side of one cell, by which ooze may come in.
---@class Door
---@field key integer of its cell
---@field x integer
---@field y integer
---@field from Side
---@field kind string of the piece that is there, or that could be laid
---@field ways Way[] through the cell
---@field before Door[] those with a way that leads here
---@field distance table<integer, integer> pipes from here to each target, by the target's key

---@class Way
---@field door Door
---@field to Side|"stop"
---@field piece integer the straight or elbow that it takes, or the fixed piece that is there
---@field onward? Door nil if it leads nowhere

---@class Survey
---@field doors table<integer, table<Side, Door>> by cell; only those that have a way
---@field stars integer[] keys
---@field drains integer[] keys

local surveys = {}

-- For each way in, the three turns that a pipe laid there could take.
local TURNS = {}
for _, from in ipairs(pieces.SIDES) do
  TURNS[from] = {}
  for _, to in ipairs(pieces.SIDES) do
    if to ~= from then table.insert(TURNS[from], { to = to, piece = pieces.find("pipe", from, to) }) end
  end
end

local function newDoors(x, y, piece)
  local doors, key = {}, boards.key(x, y)
  local kind = piece == pieces.EMPTY and "pipe" or pieces.kind(piece)
  for _, from in ipairs(pieces.SIDES) do
    if kind == "pipe" or kind and pieces.WAYS[piece][from] then
      doors[from] =
        { key = key, x = x, y = y, from = from, kind = kind, ways = {}, before = {}, distance = {} }
    end
  end
  return doors
end

---The door that ooze comes to when it leaves a cell, if there is a way on from it.
---@param survey Survey
---@param board Board
---@param start Source
---@return Door?
function surveys.doorAfter(survey, board, start)
  local x, y = boards.beyond(board, start.x, start.y, start.to)
  return x and y and survey.doors[boards.key(x, y)][pieces.OPPOSITE[start.to]]
end

-- Spreads outwards from a target, against the flow.
local function measure(survey, target)
  local waiting = {}
  for _, side in ipairs(pieces.SIDES) do
    local door = survey.doors[target][side]
    if door then
      door.distance[target] = 0
      table.insert(waiting, door)
    end
  end
  for _, door in ipairs(waiting) do -- the list grows as it is read
    local farther = door.distance[target] + 1
    for _, earlier in ipairs(door.before) do
      if not earlier.distance[target] then
        earlier.distance[target], waiting[#waiting + 1] = farther, earlier
      end
    end
  end
end

local function addWay(door, to, piece, onward)
  door.ways[#door.ways + 1] = { door = door, to = to, piece = piece, onward = onward }
  if onward then onward.before[#onward.before + 1] = door end
end

-- Gives a cell's doors their ways.
local function link(survey, board, x, y, piece)
  local exit, onwards = { x = x, y = y, to = "left" }, {}
  for _, to in ipairs(pieces.SIDES) do
    exit.to = to
    onwards[to] = surveys.doorAfter(survey, board, exit)
  end
  for from, door in pairs(survey.doors[boards.key(x, y)]) do
    if door.kind == "pipe" then
      for _, turn in ipairs(TURNS[from]) do
        addWay(door, turn.to, turn.piece, onwards[turn.to])
      end
    else
      local to = pieces.WAYS[piece][from]
      addWay(door, to, piece, onwards[to])
    end
  end
end

---@param board Board
---@return Survey
function surveys.new(board)
  local survey = { doors = {}, stars = {}, drains = {} }
  for x, y, piece in boards.each(board) do
    local key, kind = boards.key(x, y), pieces.kind(piece)
    survey.doors[key] = newDoors(x, y, piece)
    if kind == "bonus" then table.insert(survey.stars, key) end
    if kind == "drain" then table.insert(survey.drains, key) end
  end
  for x, y, piece in boards.each(board) do
    link(survey, board, x, y, piece)
  end
  for _, targets in ipairs({ survey.stars, survey.drains }) do
    for _, target in ipairs(targets) do
      measure(survey, target)
    end
  end
  return survey
end

return surveys
