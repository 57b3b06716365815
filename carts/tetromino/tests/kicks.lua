-- Every kick of the Super Rotation System, each in a well carved so that it is the first to fit.

local pieces = require "rules.pieces"
local wells = require "rules.well"

local FACING = { ["0"] = 0, R = 1, ["2"] = 2, L = 3 }
-- From, to, the kicks of J L S T Z, and those of I; y is upwards.
local TABLE = {
  { "0", "R", "-1,0 -1,1 0,-2 -1,-2", "-2,0 1,0 -2,-1 1,2" },
  { "R", "0", "1,0 1,-1 0,2 1,2", "2,0 -1,0 2,1 -1,-2" },
  { "R", "2", "1,0 1,-1 0,2 1,2", "-1,0 2,0 -1,2 2,-1" },
  { "2", "R", "-1,0 -1,1 0,-2 -1,-2", "1,0 -2,0 1,-2 -2,1" },
  { "2", "L", "1,0 1,1 0,-2 1,-2", "2,0 -1,0 2,1 -1,-2" },
  { "L", "2", "-1,0 -1,-1 0,2 -1,2", "-2,0 1,0 -2,-1 1,2" },
  { "L", "0", "-1,0 -1,-1 0,2 -1,2", "1,0 -2,0 1,-2 -2,1" },
  { "0", "L", "1,0 1,1 0,-2 1,-2", "-1,0 2,0 -1,2 2,-1" },
}
local X, Y = 4, 30

local function solidAround(name, facing)
  local well, piece = wells.new(), wells.newPiece(pieces.KIND[name])
  piece.x, piece.y, piece.facing, piece.shape = X, Y, facing, pieces.shape(piece.kind, facing)
  well:fill(1)
  well:stamp(piece.shape.grid, X, Y, 0)
  return well, piece
end

-- For some pieces the room for one kick leaves room for an earlier one, so one piece must do.
local function expectKicks(names, from, to, offsets)
  local way, number = (to - from + 1) % 4 - 1, 0
  for dx, up in ("0,0 " .. offsets):gmatch("(%S+),(%S+)") do
    local x, y, reached = X + tonumber(dx), Y - tonumber(up), false
    number = number + 1
    for name in names:gmatch(".") do
      local well, piece = solidAround(name, from)
      well:stamp(pieces.shape(piece.kind, to).grid, x, y, 0)
      expect(wells.turn(well, piece, way), true)
      expect(piece.kick <= number, true)
      if piece.kick == number then
        expect({ piece.x, piece.y, piece.facing }, { x, y, to }, name .. " test " .. number)
        reached = true
      end
    end
    expect(reached, true, "test " .. number)
  end
  expect(number, way == pieces.HALF_TURN and 4 or 5)
end

for _, row in ipairs(TABLE) do
  local from, to = FACING[row[1]], FACING[row[2]]
  test(("J L S T Z kick from %s to %s"):format(row[1], row[2]), function()
    expectKicks("JLSTZ", from, to, row[3])
  end)
  test(("I kicks from %s to %s"):format(row[1], row[2]), function()
    expectKicks("I", from, to, row[4])
  end)
end

test("a half turn tries the spot, a step back, and either side", function()
  local HALF = { [0] = "0,1 1,0 -1,0", "1,0 0,-1 0,1", "0,-1 -1,0 1,0", "-1,0 0,-1 0,1" }
  for from = 0, 3 do
    expectKicks("JLT", from, (from + 2) % 4, HALF[from])
  end
end)

test("a piece with no room stays as it is, and an O turns on the spot", function()
  for _, name in ipairs(pieces.NAMES) do
    local well, piece = solidAround(name, 0)
    expect(wells.turn(well, piece, 1), name == "O")
    expect({ piece.x, piece.y, piece.facing }, { X, Y, name == "O" and 1 or 0 })
  end
end)
