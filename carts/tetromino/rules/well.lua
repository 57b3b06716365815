-- The well is a grid, with as many rows hidden above it as show. This is how a piece moves in it.

local pieces = require "rules.pieces"

---@class Piece
---@field kind integer
---@field facing integer
---@field shape Shape
---@field x integer the column of the shape's left edge
---@field y integer the row of its top edge
---@field kick? integer the test that let it turn, if that was its last move

local wells = {}

wells.WIDTH = 10
wells.HIDDEN = 20
wells.HEIGHT = wells.HIDDEN + 20

-- Round a T's middle, clockwise from the top left. Facing f points between f + 1 and the next.
local CORNERS = { { 0, 0 }, { 2, 0 }, { 2, 2 }, { 0, 2 } }
local WHOLE_ROW = grid.parse(("1"):rep(wells.WIDTH))

---@return Grid
function wells.new()
  return grid.new(wells.WIDTH, wells.HEIGHT)
end

---A piece where it appears: in the middle of the two rows above those that show.
---@param kind integer
---@return Piece
function wells.newPiece(kind)
  local shape = pieces.shape(kind, 0)
  local x = (wells.WIDTH - shape.grid:size()) // 2 + 1
  return { kind = kind, facing = 0, shape = shape, x = x, y = wells.HIDDEN - 1 }
end

---@param piece Piece
---@param into? table is overwritten, so that nothing need be made
---@return Piece
function wells.copyPiece(piece, into)
  into = into or {}
  into.kind, into.facing, into.shape = piece.kind, piece.facing, piece.shape
  into.x, into.y, into.kick = piece.x, piece.y, piece.kick
  return into
end

---@param well Grid
---@param piece Piece
---@param dx integer
---@param dy integer
---@return boolean
function wells.canMove(well, piece, dx, dy)
  return well:fits(piece.shape.grid, piece.x + dx, piece.y + dy)
end

---@param well Grid
---@param piece Piece
---@param dx integer
---@param dy integer
---@return boolean moved
function wells.move(well, piece, dx, dy)
  if not wells.canMove(well, piece, dx, dy) then return false end
  piece.x, piece.y, piece.kick = piece.x + dx, piece.y + dy, nil
  return true
end

---Turns the piece by the first kick that fits.
---@param well Grid
---@param piece Piece
---@param way integer 1 for clockwise, -1, or HALF_TURN
---@return boolean turned
function wells.turn(well, piece, way)
  local facing = (piece.facing + way) % pieces.FACINGS
  local shape = pieces.shape(piece.kind, facing)
  for test = 1, way == pieces.HALF_TURN and pieces.HALF_KICK_TESTS or pieces.KICK_TESTS do
    local dx, dy = pieces.kick(piece.kind, piece.facing, way, test)
    if well:fits(shape.grid, piece.x + dx, piece.y + dy) then
      piece.x, piece.y = piece.x + dx, piece.y + dy
      piece.facing, piece.shape, piece.kick = facing, shape, test
      return true
    end
  end
  return false
end

---How many rows the piece can fall.
---@param well Grid
---@param piece Piece
---@return integer
function wells.depth(well, piece)
  local rows = 0
  while wells.canMove(well, piece, 0, rows + 1) do
    rows = rows + 1
  end
  return rows
end

---The kind of T-spin that it would be to lock the piece here.
---@param well Grid
---@param piece Piece
---@return "full"|"mini"|nil
function wells.spin(well, piece)
  if piece.kind ~= pieces.KIND.T or not piece.kick then return nil end
  local filled, front = 0, 0
  for i, corner in ipairs(CORNERS) do
    local x, y = piece.x + corner[1], piece.y + corner[2]
    if not well:inside(x, y) or well:get(x, y) ~= 0 then
      filled = filled + 1
      if (i - 1 - piece.facing) % #CORNERS < 2 then front = front + 1 end
    end
  end
  if filled < 3 then return nil end
  return (front == 2 or piece.kick == pieces.KICK_TESTS) and "full" or "mini"
end

local function cutJoins(well, y, join)
  if not well:inside(1, y) then return end
  for x = 1, wells.WIDTH do
    well:set(x, y, well:get(x, y) & ~join)
  end
end

---Takes rows out, and gives the pieces that they cut through new edges.
---@param well Grid
---@param rows integer[]
function wells.removeRows(well, rows)
  for _, y in ipairs(rows) do
    cutJoins(well, y - 1, pieces.JOIN.down)
    cutJoins(well, y + 1, pieces.JOIN.up)
  end
  well:removeRows(rows)
end

---How many rows high the stack is.
---@param well Grid
---@return integer
function wells.stackHeight(well)
  local top = wells.HEIGHT + 1
  for x = 1, wells.WIDTH do
    local row = well:top(x)
    if row < top then top = row end
  end
  return wells.HEIGHT + 1 - top
end

---Whether the stack is at least this high. It has no empty rows in it, so one row tells.
---@param well Grid
---@param height integer
---@return boolean
function wells.reaches(well, height)
  return not well:fits(WHOLE_ROW, 1, wells.HEIGHT + 1 - height)
end

return wells
