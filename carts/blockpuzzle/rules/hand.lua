-- What the player does to the blocks: swapping with the cursor, and dragging with the pointer.

local Board = require "rules.board"
local Tuning = require "rules.tuning"

local WIDTH, TOP, FLOOR = Board.WIDTH, Board.TOP, Board.FLOOR

local Hand = {}

---@class Grip a pointer that is down, in cells: 1.5 is the middle of the first column
---@field x number
---@field y number
---@field pressed boolean
---@field button? "handle"|"hint" it is under the well, or under the panel beside that

---@class Drag
---@field block Block
---@field x number where it is being taken
---@field held boolean once let go, it still travels the rest of the way

local function startSwap(board, block)
  block.caught, block.swappedFrom = block.state == "falling", block.x
  Board.become(board, block, "swapping", Tuning.SWAP)
end

local function stateAt(board, x, y)
  local block = Board.at(board, x, y)
  return block and block.state
end

-- A block that hovers has begun its fall, so it can be neither pulled away nor propped up.
local function isFree(board, x, y)
  local state = stateAt(board, x, y)
  local movable = state == nil or state == "resting" or state == "falling"
  return movable and stateAt(board, x, y - 1) ~= "hovering"
end

---Swaps a cell with the one to its right, if both are free. A block of no colour stands in for
---an empty cell meanwhile, so that nothing falls into it.
---@param board Board
---@param x integer
---@param y integer
---@return boolean swapped
function Hand.swap(board, x, y)
  local left, right = Board.at(board, x, y), Board.at(board, x + 1, y)
  if not (left or right) or board.swapsLeft == 0 then return false end
  if not (isFree(board, x, y) and isFree(board, x + 1, y)) then return false end
  board.swapsLeft = board.swapsLeft and board.swapsLeft - 1
  left, right = left or Board.add(board, x, y, 0), right or Board.add(board, x + 1, y, 0)
  startSwap(board, left)
  startSwap(board, right)
  Board.exchange(board, left, x + 1, y)
  Board.report(board, { kind = "swap", block = left })
  return true
end

-- A block that was caught in the air does not hover again, or it could be kept there for ever.
local function runSwap(board, block)
  if block.state ~= "swapping" then return end
  block.timer = block.timer - 1
  if block.timer > 0 then return end
  if block.color == 0 then return Board.remove(board, block) end
  Board.become(board, block, block.caught and "falling" or "resting")
end

---Runs the swaps that are under way.
---@param board Board
function Hand.runSwaps(board)
  if board.states.swapping > 0 then Board.each(board, runSwap) end
end

-- A press that comes while its cells are still swapping is not lost: it waits its turn, at the
-- place where it was made.
local function runPresses(board)
  local presses = board.presses
  while presses[1] do
    local x, y = presses[1].x, presses[1].y
    if stateAt(board, x, y) == "swapping" or stateAt(board, x + 1, y) == "swapping" then return end
    table.remove(presses, 1)
    if not Hand.swap(board, x, y) then Board.report(board, { kind = "refuse" }) end
  end
end

local function axis(pad, less, more)
  return (pad.repeated[more] and 1 or 0) - (pad.repeated[less] and 1 or 0)
end

-- The top row is in reach only when something is in it; otherwise it is sliding out of sight.
-- A stack that does not rise is low, and advice is shown over the rows above it.
local function highestRow(board)
  if board.anchored then return TOP + 3 end
  return Board.headroom(board) <= 0 and TOP or TOP + 1
end

---@param board Board
---@param pad Pad
function Hand.moveCursor(board, pad)
  local cursor, dx, dy = board.cursor, axis(pad, "left", "right"), axis(pad, "up", "down")
  local highest = highestRow(board)
  local x, y = math.clamp(cursor.x + dx, 1, WIDTH - 1), math.clamp(cursor.y + dy, highest, FLOOR)
  if dx ~= 0 and x ~= cursor.x or dy ~= 0 and y ~= cursor.y then
    Board.report(board, { kind = "move" })
  end
  cursor.x, cursor.y = x, y
end

local function followGrip(board, grip)
  if grip and grip.pressed then
    local block = grip.y >= TOP and Board.at(board, math.floor(grip.x), math.floor(grip.y))
    local free = block and block.color > 0 and (Board.isLoose(block) or block.state == "swapping")
    board.drag = free and { block = block, x = grip.x, held = true } or nil
    if free then Board.report(board, { kind = "grab" }) end
  elseif board.drag and board.drag.held then
    board.drag.x, board.drag.held = grip and grip.x or board.drag.x, grip ~= nil
  end
end

-- The block goes a swap at a time, so it can match or drop on the way, which ends the drag.
local function pull(board, drag)
  local block = drag.block
  if block.state == "swapping" then return end
  local column = math.clamp(math.floor(drag.x), 1, WIDTH)
  local x = column < block.x and block.x - 1 or block.x
  local resting = block.state == "resting"
  if resting and column ~= block.x and Hand.swap(board, x, block.y) then
    board.cursor.x, board.cursor.y = x, block.y
  elseif not (resting and drag.held) then
    board.drag = nil
  end
end

---@param board Board
---@param pad Pad
---@param grip? Grip
function Hand.step(board, pad, grip)
  Hand.moveCursor(board, pad)
  if (pad.pressed.a or pad.pressed.x) and #board.presses < Tuning.WAITING_SWAPS then
    table.insert(board.presses, { x = board.cursor.x, y = board.cursor.y })
  end
  runPresses(board)
  followGrip(board, grip)
  if board.drag then pull(board, board.drag) end
end

---Whether the player asks for the stack to rise: by button, or by pointer. Holding stops short of
---danger, so that it cannot lose a game by accident. Each row past that takes a press of its own.
---@param board Board
---@param pad Pad
---@param grip? Grip
---@return boolean
function Hand.raises(board, pad, grip)
  local isSafe = Board.headroom(board) > Tuning.DANGER_ROWS + 1
  local buttons = isSafe and pad.held or pad.pressed
  if buttons.b or buttons.y then return true end
  return grip ~= nil and grip.button == "handle" and not board.drag and (isSafe or grip.pressed)
end

return Hand
