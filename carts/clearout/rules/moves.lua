-- What can be done on a settled board. A move swaps a piece with an unlike neighbour, or slides it
-- sideways into a gap. Under the strict rule it must also make a match.

---@class Move
---@field x1 integer
---@field y1 integer
---@field x2 integer
---@field y2 integer

local moves = {
  RUN = 3, -- the shortest run that vanishes
  KINDS = 6, -- of piece
}

local WAYS = { l = { -1, 0 }, r = { 1, 0 }, u = { 0, -1 }, d = { 0, 1 } }

---@param x integer
---@param y integer
---@param dx integer
---@param dy integer
---@return Move
function moves.new(x, y, dx, dy)
  return { x1 = x, y1 = y, x2 = x + dx, y2 = y + dy }
end

---Reads moves such as "31r 24u": a column, a row from the top, and left, right, up or down.
---@param written string
---@return Move[]
function moves.parse(written)
  local list = {}
  for x, y, way in written:gmatch("(%d)(%d)([lrud])") do
    list[#list + 1] = moves.new(tonumber(x, 10), tonumber(y, 10), WAYS[way][1], WAYS[way][2])
  end
  return list
end

---Writes moves as `parse` reads them.
---@param list Move[]
---@return string
function moves.format(list)
  local words = {}
  for i, move in ipairs(list) do
    local across = move.x2 < move.x1 and "l" or move.x2 > move.x1 and "r"
    words[i] = move.x1 .. move.y1 .. (across or move.y2 < move.y1 and "u" or "d")
  end
  return table.concat(words, " ")
end

---Exchanges the move's cells, and nothing more.
---@param board Grid
---@param move Move
function moves.swap(board, move)
  board:swap(move.x1, move.y1, move.x2, move.y2)
end

---Plays a move to its end at once, falls and combos included.
---@param board Grid
---@param move Move
---@return integer cleared
function moves.play(board, move)
  moves.swap(board, move)
  local _, cleared = board:resolve()
  return cleared
end

---@param board Grid
---@param move Move
---@param isStrict boolean
---@return boolean
function moves.isLegal(board, move, isStrict)
  local reach = math.abs(move.x2 - move.x1) + math.abs(move.y2 - move.y1)
  if reach ~= 1 or not (board:inside(move.x1, move.y1) and board:inside(move.x2, move.y2)) then
    return false
  end
  local piece, other = board:get(move.x1, move.y1), board:get(move.x2, move.y2)
  if piece == 0 or piece == other or (other == 0 and move.y1 ~= move.y2) then return false end
  return not isStrict or moves.play(board:copy(), move) > 0
end

local function addSlides(board, list)
  local width = board:size()
  for x = 1, width - 1 do
    local left, right = board:top(x), board:top(x + 1)
    for y = math.min(left, right), math.max(left, right) - 1 do
      list[#list + 1] = left < right and moves.new(x, y, 1, 0) or moves.new(x + 1, y, -1, 0)
    end
  end
  return list
end

local function everySwap(board)
  local list = {}
  local width, height = board:size()
  for x = 1, width do
    for y = board:top(x), height do
      local piece = board:get(x, y)
      local right = x < width and board:get(x + 1, y) or 0
      if right ~= 0 and right ~= piece then list[#list + 1] = moves.new(x, y, 1, 0) end
      if y < height and board:get(x, y + 1) ~= piece then
        list[#list + 1] = moves.new(x, y, 0, 1)
      end
    end
  end
  return list
end

---Every legal move. Under the strict rule the list also has slides that match nothing.
---@param board Grid
---@param isStrict boolean
---@return Move[]
function moves.candidates(board, isStrict)
  return addSlides(board, isStrict and board:swaps() or everySwap(board))
end

---The first kind that is down to one or two pieces, and so can never go.
---@param board Grid
---@return integer? kind
function moves.stranded(board)
  for kind = 1, moves.KINDS do
    local count = board:count(kind)
    if count > 0 and count < moves.RUN then return kind end
  end
  return nil
end

---Whether no match can ever be made again.
---@param board Grid
---@param isStrict boolean
---@return boolean
function moves.isStuck(board, isStrict)
  if isStrict then
    for _, move in ipairs(moves.candidates(board, true)) do
      if moves.isLegal(board, move, true) then return false end
    end
    return true
  end
  for kind = 1, moves.KINDS do
    if board:count(kind) >= moves.RUN then return false end
  end
  return true
end

return moves
