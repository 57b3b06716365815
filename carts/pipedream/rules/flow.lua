-- The ooze: how far it has come, and what it has earned. Pipe that holds ooze never changes, so
-- however often the board is traced afresh, the steps already taken stay the start of the path.

local boards = require "rules.board"
local needs = require "rules.needs"
local pieces = require "rules.pieces"

---@class Flow
---@field level Level
---@field board Board
---@field source Source
---@field state "waiting"|"running"|"spilled"|"drained"
---@field path table[] every step that the pipes now allow, from Grid:trace
---@field stop table where the path ends
---@field onPath table<integer, boolean> by cell
---@field joined Tally of the whole path
---@field done Tally of the steps that are full
---@field filled integer steps that are full; the one after them is filling
---@field elapsed number of `duration`
---@field duration integer frames for the present step, or for the wait
---@field passes table<integer, integer> by cell, how often the ooze has entered it
---@field hurry boolean
---@field doubled boolean hurried all through the present step

local flows = {
  RESERVOIR_SLOWNESS = 4,
  HURRIED_FRAMES = 8, -- for a pipe, or for all of the wait
  CROSSING_POINTS = 500,
  POINTS = {
    pipe = { 50, 100 }, -- up to the goal, and past it
    oneWay = { 50, 100 },
    reservoir = { 500, 1000 },
    bonus = { 500, 1000 },
    drain = { 1000, 1000 },
  },
}

local HURRY_FACTOR = 2
local QUICKEST = 40 -- frames a pipe, for ooze that gathers speed

---To be called after any change to the board.
---@param flow Flow
function flows.retrace(flow)
  flow.path, flow.stop = boards.trace(flow.board, flow.source)
  flow.joined, flow.onPath = needs.tally(flow.board, flow.path, #flow.path), {}
  for _, step in ipairs(flow.path) do
    flow.onPath[boards.key(step.x, step.y)] = true
  end
end

---@param level Level
---@param board Board
---@param source Source
---@return Flow
function flows.new(level, board, source)
  local flow = {
    level = level,
    board = board,
    source = source,
    state = "waiting",
    done = needs.tally(board, {}, 0),
    filled = 0,
    elapsed = 0,
    duration = level.delay,
    passes = {},
    hurry = false,
    doubled = false,
  }
  flows.retrace(flow)
  return flow
end

---@param flow Flow
---@param hurry boolean
function flows.setHurry(flow, hurry)
  flow.hurry, flow.doubled = hurry, false
end

---@param flow Flow
---@return boolean
function flows.isOver(flow)
  return flow.state == "spilled" or flow.state == "drained"
end

---Whether the pipeline as it stands would pass the level.
---@param flow Flow
---@return boolean
function flows.isEnough(flow)
  return not flow.level.duel and not needs.lacking(flow.level.needs, flow.joined)
end

---Whether the ooze has done all that the level asks.
---@param flow Flow
---@return boolean
function flows.hasPassed(flow)
  return not flow.level.duel and not needs.lacking(flow.level.needs, flow.done)
end

---How many joined pipes are not yet full.
---@param flow Flow
---@return integer
function flows.lead(flow)
  return #flow.path - flow.filled
end

---Whether the ooze is in the last pipe or two of a pipeline that is not yet enough.
---@param flow Flow
---@return boolean
function flows.inDanger(flow)
  return flow.state == "running" and flows.lead(flow) <= 2 and not flows.isEnough(flow)
end

---The frames that the ooze takes over the step at a place in its path, if it is not hurried.
---@param level Level
---@param place integer
---@param kind string? of the piece there
---@return integer
function flows.framesFor(level, place, kind)
  local frames = level.pipeFrames
  if level.quickening then frames = math.max(frames - level.quickening * place, QUICKEST) end
  return kind == "reservoir" and frames * flows.RESERVOIR_SLOWNESS or frames
end

local function kindAt(flow, step)
  return pieces.kind(flow.board.cells:get(step.x, step.y))
end

local function finishStep(flow)
  flow.filled = flow.filled + 1
  flow.done = needs.tally(flow.board, flow.path, flow.filled)
  local step = flow.path[flow.filled]
  local kind = kindAt(flow, step)
  local points = flows.POINTS[kind][flow.filled > flow.level.needs.pipes and 2 or 1]
  if flow.passes[boards.key(step.x, step.y)] > 1 then
    kind, points = "crossing", points + flows.CROSSING_POINTS
  end
  if flow.doubled then points = points * HURRY_FACTOR end
  return { name = "fill", x = step.x, y = step.y, kind = kind, points = points, flow = flow }
end

local function startStep(flow)
  local step = flow.path[flow.filled + 1]
  if not step then
    flow.state = flow.stop.reason == "stop" and "drained" or "spilled"
    return
  end
  local key = boards.key(step.x, step.y)
  flow.passes[key] = (flow.passes[key] or 0) + 1
  flow.state, flow.doubled = "running", flow.hurry
  flow.elapsed, flow.duration = 0, flows.framesFor(flow.level, flow.filled + 1, kindAt(flow, step))
end

---Moves the ooze on by some frames. Returns an event if that filled a pipe.
---@param flow Flow
---@param frames number
---@return Event?
function flows.step(flow, frames)
  flow.elapsed = flow.elapsed + frames
  if flow.elapsed < flow.duration then return nil end
  local event = flow.state == "running" and finishStep(flow) or nil
  startStep(flow)
  return event
end

return flows
