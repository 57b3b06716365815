-- Follows a board through a game, and fails if a block is ever lost, doubled or left floating.

local Board = require "rules.board"

local Audit = {}

local function countBlocks(board)
  local count, states = 0, {}
  for y, row in ipairs(board.cells) do
    for x, block in ipairs(row) do
      assert((board.loose:get(x, y) ~= 0) == (block ~= false), "the grid and the cells disagree")
      if block then
        assert(block.x == x and block.y == y, "a block is in a cell that is not its own")
        states[block.state] = (states[block.state] or 0) + 1
        local popped = block.state == "clearing" and block.clear.age >= block.popAt
        local gap = block.color == 0 and not block.slab
        if not popped and not gap then count = count + 1 end
      end
    end
  end
  for state, tally in pairs(board.states) do
    assert(tally == (states[state] or 0), "the tally of states is wrong")
  end
  return count
end

local function isHeld(board, block)
  return block.y == Board.FLOOR or Board.at(board, block.x, block.y + 1) ~= nil
end

-- Slabs move before blocks, so one may see a frame late that the block under it has gone.
local function checkSupport(board, wasHanging)
  for _, cell in ipairs(board.matchable:find()) do
    assert(isHeld(board, board.cells[cell.y][cell.x]), "a block floats")
  end
  local hanging = {}
  for _, slab in ipairs(board.slabs) do
    local held = slab.falling or slab.blocks[1].state == "breaking"
    for i = #slab.blocks - slab.width + 1, #slab.blocks do
      held = held or isHeld(board, slab.blocks[i])
    end
    assert(held or not wasHanging[slab], "a slab floats")
    hanging[slab] = not held
  end
  return hanging
end

function Audit.new(board)
  return { board = board, blocks = countBlocks(board), hanging = {} }
end

---Call it after every step.
function Audit.check(audit)
  local board = audit.board
  for _, event in ipairs(board.events) do
    local kind = event.kind
    local row = (kind == "row" or kind == "raise") and Board.WIDTH
    audit.blocks = audit.blocks
      + (row or kind == "drop" and event.size or kind == "pop" and -1 or 0)
  end
  local count = countBlocks(board)
  if count ~= audit.blocks then error(("%d blocks should be %d"):format(count, audit.blocks)) end
  audit.hanging = checkSupport(board, audit.hanging)
end

return Audit
