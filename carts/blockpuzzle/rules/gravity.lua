-- Falling. A block with nothing under it hovers for a moment, then drops a row a frame.
-- A slab drops as one, as soon as all of it can.

local Board = require "rules.board"

local Gravity = {}

local function canDrop(board, slab)
  local corner = slab.blocks[1]
  local below = board.cells[corner.y + slab.height]
  if not below then return false end
  for x = corner.x, corner.x + slab.width - 1 do
    if below[x] then return false end
  end
  return true
end

-- What stands on the slab goes down with it, without hovering first.
local function dropSlab(board, slab)
  local corner = slab.blocks[1]
  for x = corner.x, corner.x + slab.width - 1 do
    local rider = Board.at(board, x, corner.y - 1)
    while rider and Board.isLoose(rider) do
      Board.become(board, rider, "falling")
      rider = Board.at(board, x, rider.y - 1)
    end
  end
  for i = #slab.blocks, 1, -1 do
    local block = slab.blocks[i]
    Board.exchange(board, block, block.x, block.y + 1)
  end
end

local function stepSlab(board, slab)
  slab.falling = slab.blocks[1].state == "garbage" and canDrop(board, slab)
  if slab.falling then
    board.moving = true
    dropSlab(board, slab)
  elseif not slab.landed then
    slab.landed = true
    Board.report(board, { kind = "thud", block = slab.blocks[#slab.blocks], size = #slab.blocks })
  end
end

local function stepAirborne(board, block)
  local below = Board.at(board, block.x, block.y + 1)
  block.airborneAt = board.frame
  if below then
    -- That one has moved first, so it is hovering: wait with it.
    block.chain = block.chain or below.chain
    Board.become(board, block, "hovering", below.timer)
  elseif block.state == "resting" then
    Board.become(board, block, "hovering", board.level.hover)
  elseif block.timer > 1 then
    block.timer = block.timer - 1
  else
    Board.become(board, block, "falling")
    Board.exchange(board, block, block.x, block.y + 1)
  end
end

local function landIfHeld(board, block)
  local state = block.state
  if (state ~= "falling" and state ~= "hovering") or block.airborneAt == board.frame then return end
  block.landedAt = board.frame
  Board.become(board, block, "resting")
  Board.report(board, { kind = "land", block = block })
end

---@param board Board
function Gravity.step(board)
  board.moving = false
  for _, slab in ipairs(board.slabs) do
    stepSlab(board, slab)
  end
  -- Letting a copy fall all the way tells which blocks nothing holds up, lowest first.
  for _, move in ipairs(board.loose:copy(board.scratch):fall()) do
    board.moving = true
    stepAirborne(board, board.cells[move.from][move.x])
  end
  if board.states.hovering + board.states.falling > 0 then Board.each(board, landIfHeld) end
end

return Gravity
