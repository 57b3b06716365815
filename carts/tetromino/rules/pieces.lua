-- The seven pieces, their four facings, and the kicks of the Super Rotation System (SRS).
--
-- A filled cell holds its piece's kind * 16, plus a bit for each side on which the piece goes on.
-- That is also its number in sprites.png, so a piece is drawn as one pane of glass.

---@class Shape one facing of a piece
---@field grid Grid
---@field cells { x: integer, y: integer, value: integer }[] from 0 at the grid's top left
---@field bottom integer the y of the lowest cell

local pieces = {}

pieces.NAMES = { "I", "O", "T", "S", "Z", "J", "L" }
pieces.KIND = { I = 1, O = 2, T = 3, S = 4, Z = 5, J = 6, L = 7 }
pieces.STONE, pieces.DULL = 8, 9 -- kinds of cell that are no piece
pieces.JOIN = { up = 1, right = 2, down = 4, left = 8 }
pieces.JOINS = 16
pieces.FACINGS = 4 -- 0 as it appears, then clockwise: R, 2, L
pieces.HALF_TURN = 2

local OUTLINES = {
  I = ".... 1111 .... ....",
  O = "11 11",
  T = ".1. 111 ...",
  S = ".11 11. ...",
  Z = "11. .11 ...",
  J = "1.. 111 ...",
  L = "..1 111 ...",
}

-- The offsets to try for a clockwise turn from each facing, with y upwards.
local KICKS = {
  [0] = { { 0, 0 }, { -1, 0 }, { -1, 1 }, { 0, -2 }, { -1, -2 } },
  [1] = { { 0, 0 }, { 1, 0 }, { 1, -1 }, { 0, 2 }, { 1, 2 } },
  [2] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, -2 }, { 1, -2 } },
  [3] = { { 0, 0 }, { -1, 0 }, { -1, -1 }, { 0, 2 }, { -1, 2 } },
}
local I_KICKS = {
  [0] = { { 0, 0 }, { -2, 0 }, { 1, 0 }, { -2, -1 }, { 1, 2 } },
  [1] = { { 0, 0 }, { -1, 0 }, { 2, 0 }, { -1, 2 }, { 2, -1 } },
  [2] = { { 0, 0 }, { 2, 0 }, { -1, 0 }, { 2, 1 }, { -1, -2 } },
  [3] = { { 0, 0 }, { 1, 0 }, { -2, 0 }, { 1, -2 }, { -2, 1 } },
}
-- SRS has no half turn. These try the spot, then a step back from the way that the piece comes to
-- point, and then a step to either side.
local HALF_KICKS = {
  [0] = { { 0, 0 }, { 0, 1 }, { 1, 0 }, { -1, 0 } },
  [1] = { { 0, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } },
  [2] = { { 0, 0 }, { 0, -1 }, { -1, 0 }, { 1, 0 } },
  [3] = { { 0, 0 }, { -1, 0 }, { 0, -1 }, { 0, 1 } },
}
pieces.KICK_TESTS, pieces.HALF_KICK_TESTS = 5, 4

-- The piece as it appears, with each cell's joins.
local function joined(kind, outline)
  local function join(side, x, y)
    return outline:inside(x, y) and outline:get(x, y) ~= 0 and pieces.JOIN[side] or 0
  end
  for _, cell in ipairs(outline:find()) do
    local x, y = cell.x, cell.y
    local across = join("left", x - 1, y) | join("right", x + 1, y)
    outline:set(x, y, kind * pieces.JOINS | across | join("up", x, y - 1) | join("down", x, y + 1))
  end
  return outline
end

-- The bits of the joins go round clockwise, so each turn moves them on by one.
local function newShape(kind, unturned, facing)
  local turned = unturned:rotated(facing)
  local cells = turned:find()
  for _, cell in ipairs(cells) do
    local joins = turned:get(cell.x, cell.y) % pieces.JOINS << facing
    local value = kind * pieces.JOINS | joins % pieces.JOINS | joins // pieces.JOINS
    turned:set(cell.x, cell.y, value)
    cell.x, cell.y, cell.value = cell.x - 1, cell.y - 1, value
  end
  return { grid = turned, cells = cells, bottom = cells[#cells].y }
end

local SHAPES = {}
for kind, name in ipairs(pieces.NAMES) do
  local unturned = joined(kind, grid.parse(OUTLINES[name]))
  SHAPES[kind] = {}
  for facing = 0, pieces.FACINGS - 1 do
    SHAPES[kind][facing] = newShape(kind, unturned, facing)
  end
end

---@param kind integer
---@param facing integer
---@return Shape
function pieces.shape(kind, facing)
  return SHAPES[kind][facing]
end

---How far one test of a turn moves the piece, with y downwards as in the well.
---@param kind integer
---@param facing integer before the turn
---@param way integer 1 for clockwise, -1, or HALF_TURN
---@param test integer from 1
---@return integer dx, integer dy
function pieces.kick(kind, facing, way, test)
  if way == pieces.HALF_TURN then
    return HALF_KICKS[facing][test][1], -HALF_KICKS[facing][test][2]
  end
  local kicks = kind == pieces.KIND.I and I_KICKS or KICKS
  -- A turn anticlockwise undoes the clockwise turn from the facing that it leads to.
  local offset = kicks[way == 1 and facing or (facing - 1) % pieces.FACINGS][test]
  return offset[1] * way, -offset[2] * way
end

return pieces
