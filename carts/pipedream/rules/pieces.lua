-- What a cell can hold. A piece is a number in the grid, and also its place in pipes.png.

---@alias Side "left"|"right"|"up"|"down"

---@class Piece
---@field kind "pipe"|"source"|"oneWay"|"reservoir"|"bonus"|"drain"|"blank"
---@field letter string
---@field spout? Side where a source pours

local pieces = {
  OBSTACLE = -1,
  EMPTY = 0,
  ACROSS = 1,
  UPRIGHT = 2,
  CROSS = 7,
  PIPE_COUNT = 7, -- pieces 1 to 7 are those that the player lays
}

---@type Side[]
pieces.SIDES = { "left", "right", "up", "down" }
pieces.OPPOSITE = { left = "right", right = "left", up = "down", down = "up" }
pieces.MIRRORED = { 1, 2, 6, 5, 4, 3, 7 } -- each pipe, with left and right exchanged
pieces.DX = { left = -1, right = 1, up = 0, down = 0 }
pieces.DY = { left = 0, right = 0, up = -1, down = 1 }

local ACROSS = { left = "right", right = "left" }
local UPRIGHT = { up = "down", down = "up" }

-- Each row: the letter that maps use, the kind, and the way out for each way in.
local CATALOGUE = {
  { "-", "pipe", ACROSS },
  { "|", "pipe", UPRIGHT },
  { "L", "pipe", { up = "right", right = "up" } },
  { "r", "pipe", { down = "right", right = "down" } },
  { "7", "pipe", { down = "left", left = "down" } },
  { "J", "pipe", { up = "left", left = "up" } },
  { "+", "pipe", { left = "right", right = "left", up = "down", down = "up" } },
  { "W", "source", {}, spout = "left" },
  { "E", "source", {}, spout = "right" },
  { "N", "source", {}, spout = "up" },
  { "S", "source", {}, spout = "down" },
  { "<", "oneWay", { right = "left" } },
  { ">", "oneWay", { left = "right" } },
  { "^", "oneWay", { down = "up" } },
  { "v", "oneWay", { up = "down" } },
  { "O", "reservoir", ACROSS },
  { "0", "reservoir", UPRIGHT },
  { "$", "bonus", ACROSS },
  { "%", "bonus", UPRIGHT },
  { "w", "drain", { left = "stop" } },
  { "e", "drain", { right = "stop" } },
  { "n", "drain", { up = "stop" } },
  { "s", "drain", { down = "stop" } },
  { "=", "blank", {} }, -- a sliding block with no pipe on it
}

---@type Piece[]
pieces.ALL = {}
---@type table<integer, table<Side, string>> as Grid:trace takes them
pieces.WAYS = {}
---@type table<string, integer>
pieces.BY_LETTER = { ["."] = pieces.EMPTY, ["#"] = pieces.OBSTACLE }

for piece, row in ipairs(CATALOGUE) do
  pieces.BY_LETTER[row[1]] = piece
  pieces.ALL[piece] = { letter = row[1], kind = row[2], spout = row.spout }
  pieces.WAYS[piece] = row[3]
end

---Nil for an empty cell or an obstacle.
---@param piece integer?
---@return string?
function pieces.kind(piece)
  return pieces.ALL[piece] and pieces.ALL[piece].kind
end

---@param piece integer
---@return boolean
function pieces.isStraight(piece)
  return piece == pieces.ACROSS or piece == pieces.UPRIGHT
end

---Whether it is of a kind that can be slid or replaced.
---@param piece integer?
---@return boolean
function pieces.isMovable(piece)
  local kind = pieces.kind(piece)
  return kind == "pipe" or kind == "blank"
end

---The piece of a kind that has a way from one side to another.
---@param kind string
---@param from Side
---@param to Side|"stop"
---@return integer
function pieces.find(kind, from, to)
  local piece = 1
  while pieces.ALL[piece].kind ~= kind or pieces.WAYS[piece][from] ~= to do
    piece = piece + 1
  end
  return piece
end

return pieces
