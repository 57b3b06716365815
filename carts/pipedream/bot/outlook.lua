-- What the bot sees of a round at one moment. It is no more than a person sees: the board, the
-- ooze and the front of the queue.

local boards = require "rules.board"
local laying = require "rules.laying"
local pieces = require "rules.pieces"
local surveys = require "bot.survey"

---@class Outlook
---@field level Level
---@field needs Tally
---@field survey Survey
---@field start Door the one that the source pours into
---@field cells integer[] the pieces, by key
---@field locked table<integer, boolean> by key: cells that cannot be built on
---@field wet integer steps that the ooze has entered
---@field due number frames until it enters the next
---@field cursor Cell
---@field stock number
---@field shown integer pieces of the queue
---@field arrivals integer[][] by piece: the places in the queue where it is shown

local outlooks = {}

local DUEL_HORIZON = 14 -- pipes that a duellist plans ahead of the ooze

---@param round Round
---@param plumber Plumber
---@param survey Survey
---@return Outlook
function outlooks.new(round, plumber, survey)
  local flow, level = plumber.flow, round.level
  local outlook = {
    level = level,
    needs = level.needs,
    survey = survey,
    start = surveys.doorAfter(survey, round.board, flow.source),
    cells = {},
    locked = {},
    wet = flow.state == "waiting" and 0 or flow.filled + 1,
    due = flow.duration - flow.elapsed,
    cursor = plumber.cursor,
    stock = plumber.queue.left,
    shown = plumber.queue.length,
    arrivals = {},
  }
  if level.duel then
    outlook.needs = { pipes = math.max(flow.filled + DUEL_HORIZON, #flow.path + 4) }
  end
  for x, y, piece in boards.each(round.board) do
    local mayBeBarred = piece ~= pieces.EMPTY or plumber.rival
    local key, why = boards.key(x, y), mayBeBarred and laying.obstacle(round, plumber, x, y)
    outlook.cells[key], outlook.locked[key] = piece, why and why ~= "busy" or false
  end
  for _, anyone in ipairs(round.plumbers) do
    local repair = anyone.repair
    if repair then outlook.cells[boards.key(repair.x, repair.y)] = repair.piece end
  end
  for piece = 1, pieces.PIPE_COUNT do
    outlook.arrivals[piece] = {}
  end
  for place, piece in ipairs(plumber.queue.shown) do
    table.insert(outlook.arrivals[piece], place)
  end
  return outlook
end

---The side on which the piece that is there now lets out ooze that comes in at a door, if any.
---@param outlook Outlook
---@param door Door
---@return string?
function outlooks.exit(outlook, door)
  local ways = pieces.WAYS[outlook.cells[door.key]]
  return ways and ways[door.from]
end

return outlooks
