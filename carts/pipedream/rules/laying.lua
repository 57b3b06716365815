-- A player's turn in a round where pipe is laid: move the cursor, lay, or replace.

local boards = require "rules.board"
local pieces = require "rules.pieces"
local queues = require "rules.queue"
local site = require "rules.site"

local laying = { REPLACE_FRAMES = 30 }

local REPLACE_POINTS = -50

local function endsAt(flow, x, y)
  return flow.stop.x == x and flow.stop.y == y
end

-- In a duel, a pipeline is its owner's, and so is the cell at its end unless both end there.
local function isRivals(plumber, x, y)
  local rival = plumber.rival
  if not rival then return false end
  return rival.onPath[boards.key(x, y)] or endsAt(rival, x, y) and not endsAt(plumber.flow, x, y)
end

---Why a player may not build on a cell, or nil if they may.
---@param round Round
---@param plumber Plumber
---@param x integer
---@param y integer
---@return "wet"|"fixed"|"rival"|"busy"|nil
function laying.obstacle(round, plumber, x, y)
  local piece = round.board.cells:get(x, y)
  if piece ~= pieces.EMPTY and pieces.kind(piece) ~= "pipe" then return "fixed" end
  if site.isWet(round, x, y) then return "wet" end
  if isRivals(plumber, x, y) then return "rival" end
  for _, other in ipairs(round.plumbers) do
    local repair = other.repair
    if repair and repair.x == x and repair.y == y then return "busy" end
  end
  return nil
end

---Whether a piece would join the two pipelines of a duel end to end, which is not allowed.
---@param round Round
---@param x integer
---@param y integer
---@param piece integer
---@return boolean
function laying.wouldJoin(round, x, y, piece)
  local far = round.board.sources[2]
  if not far then return false end
  local trial = boards.copy(round.board)
  trial.cells:set(x, y, piece)
  local _, stop = boards.trace(trial)
  return stop.x == far.x and stop.y == far.y and stop.from == far.to
end

local function put(round, piece, event)
  round.board.cells:set(event.x, event.y, piece)
  site.retrace(round)
  site.report(round, event)
end

local function lay(round, plumber)
  local x, y, queue = plumber.cursor.x, plumber.cursor.y, plumber.queue
  local why = plumber.repair and "busy"
    or queue.left == 0 and "stock"
    or laying.obstacle(round, plumber, x, y)
    or laying.wouldJoin(round, x, y, queue.shown[1]) and "join"
  if why then return site.refuse(round, plumber, why) end
  local piece, event = queues.take(queue), { name = "lay", x = x, y = y, player = plumber.number }
  if site.isLoose(round, x, y) then
    plumber.repair = { x = x, y = y, piece = piece, left = laying.REPLACE_FRAMES }
    piece, event.name, event.points = pieces.EMPTY, "replace", REPLACE_POINTS
  end
  put(round, piece, event)
end

local function stepRepair(round, plumber)
  local repair = plumber.repair
  repair.left = repair.left - 1
  if repair.left > 0 then return end
  plumber.repair = nil
  if laying.wouldJoin(round, repair.x, repair.y, repair.piece) then
    return site.refuse(round, plumber, "join")
  end
  put(round, repair.piece, { name = "repaired", x = repair.x, y = repair.y })
end

---@param round Round
---@param plumber Plumber
---@param intent Intent
function laying.step(round, plumber, intent)
  local cursor = plumber.cursor
  if plumber.repair then stepRepair(round, plumber) end
  if intent.aim then
    cursor.x, cursor.y = intent.aim.x, intent.aim.y
  elseif intent.move then
    cursor.x = math.clamp(cursor.x + pieces.DX[intent.move], 1, boards.COLUMNS)
    cursor.y = math.clamp(cursor.y + pieces.DY[intent.move], 1, boards.ROWS)
    site.report(round, { name = "move" })
  end
  if intent.act then lay(round, plumber) end
end

return laying
