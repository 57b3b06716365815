-- A player who does not plan, to compare the bot with. It only ever builds at the open end. It lays
-- the front piece there if that leads to a free cell, and otherwise throws it away close by. With
-- the length in sight, or a star to fetch, it waits for a piece that leads towards what is needed.

local boards = require "rules.board"
local flows = require "rules.flow"
local laying = require "rules.laying"
local pieces = require "rules.pieces"
local surveys = require "bot.survey"

local hasty = {}

function hasty.new(round, number, skill)
  local study = surveys.study(round.board)
  while not study() do
  end
  local survey = study()
  return { round = round, plumber = round.plumbers[number], pace = skill.pace, survey = survey }
end

local function doorAt(player, stop)
  return boards.contains(stop.x, stop.y)
    and player.survey.doors[boards.key(stop.x, stop.y)][stop.from]
end

local function distanceFrom(player, flow)
  local needs, door = flow.level.needs, doorAt(player, flow.stop)
  local least, distances = math.huge, player.survey.distances
  if flow.joined.stars < (needs.stars or 0) then
    for _, star in ipairs(player.survey.stars) do
      if not flow.onPath[star] then
        least = math.min(least, door and distances[star][door.number] or 99)
      end
    end
  elseif needs.drain then
    local distance = door and distances[player.survey.drains[1]][door.number] or 99
    if #flow.path + distance + 1 >= needs.pipes then least = distance end
  end
  return least
end

-- Whether the front piece does any good at the open end.
local function helps(player)
  local round, flow = player.round, player.plumber.flow
  local x, y = flow.stop.x, flow.stop.y
  if not boards.contains(x, y) or laying.obstacle(round, player.plumber, x, y) then return false end
  local board = boards.copy(round.board)
  board.cells:set(x, y, player.plumber.queue.shown[1])
  local after = flows.new(round.level, board, flow.source)
  if #after.path <= #flow.path then return false end
  if flows.isEnough(after) then return true end
  local stop = after.stop
  if stop.reason ~= "blocked" or laying.obstacle(round, player.plumber, stop.x, stop.y) then
    return false
  end
  if after.onPath[boards.key(stop.x, stop.y)] then
    return pieces.isStraight(board.cells:get(stop.x, stop.y))
  end
  local distance = distanceFrom(player, flow)
  return after.joined.stars > flow.joined.stars
    or distance == math.huge
    or distanceFrom(player, after) < distance
end

local function spareCell(player)
  local flow, best, least = player.plumber.flow, player.plumber.cursor, math.huge
  for _, cell in ipairs(player.round.board.cells:find(pieces.EMPTY)) do
    local away = math.abs(cell.x - flow.stop.x) + math.abs(cell.y - flow.stop.y)
    if away >= 2 and away < least then
      best, least = cell, away
    end
  end
  return best
end

function hasty.press(player)
  local round, plumber = player.round, player.plumber
  if round.ending or round.age % player.pace ~= 0 or plumber.repair then return nil end
  if flows.isEnough(plumber.flow) or plumber.queue.left == 0 then
    return not plumber.flow.hurry and "b" or nil
  end
  player.cell = player.cell or helps(player) and plumber.flow.stop or spareCell(player)
  local cell, cursor = player.cell, plumber.cursor
  if cell.x ~= cursor.x then return cell.x < cursor.x and "left" or "right" end
  if cell.y ~= cursor.y then return cell.y < cursor.y and "up" or "down" end
  player.cell = nil
  return "a"
end

return hasty
