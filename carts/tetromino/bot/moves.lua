-- Finds where a piece can come to rest, and the fewest presses that take it there. It moves copies
-- of the piece by the game's own rules, so it finds tucks and spins without being told of them.

local pieces = require "rules.pieces"
local wells = require "rules.well"

---@class Move: Piece a piece, and how it got where it is
---@field from? Move
---@field buttons? string what was pressed last; "down" is held until the piece lands
---@field presses integer
---@field isLow? boolean it has been lowered
---@field spin? "full"|"mini"

local moves = {}

local PRESSES = {
  { buttons = "b", turn = 1 },
  { buttons = "a", turn = -1 },
  { buttons = "a b", turn = pieces.HALF_TURN },
  { buttons = "left", shift = -1 },
  { buttons = "right", shift = 1 },
}
-- How many of a piece's facings have different outlines.
local OUTLINES = { I = 2, O = 1, T = 4, S = 2, Z = 2, J = 4, L = 4 }
local SPINS = { mini = 1, full = 2 }

local function key(x, y, facing, spin)
  return ((y * 16 + x + 3) * pieces.FACINGS + facing) * 4 + (SPINS[spin] or 0)
end

local function isSheltered(search, piece)
  local cells, tops = piece.shape.cells, search.tops
  for i = 1, #cells do
    if piece.y + cells[i].y > tops[piece.x + cells[i].x] then return true end
  end
  return false
end

local function sink(well, piece)
  local depth = wells.depth(well, piece)
  return depth > 0 and wells.move(well, piece, 0, depth)
end

local function visit(search, trial, from, buttons)
  local spin = wells.spin(search.well, trial)
  local id = key(trial.x, trial.y, trial.facing, spin)
  if search.seen[id] then return end
  local move = wells.copyPiece(trial) --[[@as Move]]
  move.from, move.buttons, move.spin = from, buttons, spin
  move.presses = from and from.presses + 1 or 0
  move.isLow = buttons == "down" or from and from.isLow
  search.seen[id] = true
  search.open[#search.open + 1] = move
end

local function rest(search, move)
  local first, outlines = move.shape.cells[1], OUTLINES[pieces.NAMES[move.kind]]
  local id = key(move.x + first.x, move.y + first.y, move.facing % outlines, move.spin)
  if search.rested[id] then return end
  search.rested[id] = true
  search.found[#search.found + 1] = move
end

local function tryPresses(search, move)
  local well, trial = search.well, search.trial
  for _, press in ipairs(PRESSES) do
    wells.copyPiece(move, trial)
    local hasMoved = press.shift and wells.move(well, trial, press.shift, 0)
      or press.turn and move.kind ~= pieces.KIND.O and wells.turn(well, trial, press.turn)
    if hasMoved and search.isHeavy then sink(well, trial) end
    -- Any place in the open is reached sooner from above.
    if hasMoved and (not move.isLow or isSheltered(search, trial)) then
      visit(search, trial, move, press.buttons)
    end
  end
end

---@param well Grid
---@param piece Piece
---@param isHeavy? boolean the piece falls all the way after every press
---@return Move[]
function moves.find(well, piece, isHeavy)
  local trial, tops, area = wells.copyPiece(piece), {}, 0
  for x = 1, wells.WIDTH do
    tops[x] = well:top(x)
    area = area + wells.HEIGHT + 1 - tops[x]
  end
  local hasShelter = area > well:count()
  local search = { well = well, trial = trial, tops = tops, isHeavy = isHeavy }
  search.open, search.seen, search.found, search.rested = {}, {}, {}, {}
  if isHeavy then sink(well, trial) end
  visit(search, trial)
  for _, move in ipairs(search.open) do
    if hasShelter or not move.isLow then tryPresses(search, move) end
    if sink(well, wells.copyPiece(move, trial)) then
      visit(search, trial, move, "down")
    else
      rest(search, move)
    end
  end
  return search.found
end

---The steps to a move, in order. A last "down" is left to the hard drop.
---@param move Move
---@return Move[]
function moves.route(move)
  local steps, step = {}, move.buttons == "down" and move.from or move
  while step and step.from do
    table.insert(steps, 1, step)
    step = step.from
  end
  return steps
end

return moves
