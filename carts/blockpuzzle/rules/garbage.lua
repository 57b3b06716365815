-- Garbage: sent by combos and chains, queued, dropped as slabs, and broken back into blocks.

local Board = require "rules.board"
local Tuning = require "rules.tuning"

local WIDTH, TOP = Board.WIDTH, Board.TOP
local SIDES = { { 0, -1 }, { -1, 0 }, { 1, 0 }, { 0, 1 } }

local Garbage = {}

---@class Slab
---@field width integer
---@field height integer
---@field blocks Block[] in reading order
---@field falling? boolean
---@field landed? boolean

---@class Attack a slab that has yet to drop
---@field width integer
---@field height integer
---@field wait integer
---@field chain Chain the sender's, which must end first

local function send(board, width, chain)
  local attack = { width = width, height = 1, wait = Tuning.GARBAGE_WAIT, chain = chain }
  board.outgoing[#board.outgoing + 1] = attack
  return attack
end

---@param board Board
---@param size integer
---@param chain Chain
function Garbage.sendCombo(board, size, chain)
  for _, width in ipairs(Tuning.comboWidths(size)) do
    send(board, width, chain)
  end
end

---A chain sends one slab, which grows with each link while it waits.
---@param board Board
---@param chain Chain
function Garbage.sendLink(board, chain)
  chain.attack = chain.attack or send(board, WIDTH, chain)
  chain.attack.height, chain.attack.wait = chain.length - 1, Tuning.GARBAGE_WAIT
end

---Queues what the other player sent in their last step.
---@param board Board
---@param sender Board
function Garbage.receive(board, sender)
  table.move(sender.outgoing, 1, #sender.outgoing, #board.incoming + 1, board.incoming)
end

---Makes a slab in empty cells.
---@param board Board
---@param left integer
---@param top integer
---@param width integer
---@param height integer
---@return Slab
function Garbage.place(board, left, top, width, height)
  local slab = { width = width, height = height, blocks = {} }
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      local block = Board.add(board, x, y, 0, "garbage")
      block.slab = slab
      slab.blocks[#slab.blocks + 1] = block
    end
  end
  board.slabs[#board.slabs + 1] = slab
  return slab
end

local function hasWayIn(board)
  for x = 1, WIDTH do
    if board.loose:top(x) <= TOP then return false end
  end
  return true
end

local function isChaining(board)
  for _, chain in ipairs(board.chains) do
    if chain.length > 1 then return true end
  end
  return false
end

local function drop(board, place)
  local attack = board.incoming[place]
  local height = math.min(attack.height, Board.HIDDEN)
  local left = board.slabDice:pick { 1, WIDTH - attack.width + 1 }
  local slab = Garbage.place(board, left, TOP - height, attack.width, height)
  slab.falling, board.moving = true, true
  attack.height = attack.height - height
  if attack.height == 0 then table.remove(board.incoming, place) end
  Board.report(board, { kind = "drop", size = #slab.blocks })
end

---Runs the queue, and drops the first slab that is ready. None cuts short the player's own chain.
---@param board Board
function Garbage.step(board)
  local least = isChaining(board) and Tuning.BREATHER or 0
  local ready
  for place, attack in ipairs(board.incoming) do
    attack.wait = math.max(attack.wait - 1, least)
    if not ready and attack.wait == 0 and attack.chain.over then ready = place end
  end
  if ready and hasWayIn(board) then drop(board, ready) end
end

local function colorAt(board, x, y)
  local block = Board.at(board, x, y)
  return block and block.color
end

-- A colour that puts no three in a line, so that a break alone never makes a match.
local function freshColor(board, block)
  local x, y, banned = block.x, block.y, {}
  for _, side in ipairs(SIDES) do
    local dx, dy = side[1], side[2]
    local near = colorAt(board, x + dx, y + dy)
    local pair = near == colorAt(board, x + 2 * dx, y + 2 * dy)
    if near and (pair or near == colorAt(board, x - dx, y - dy)) then banned[near] = true end
  end
  local color
  repeat
    color = board.slabDice:int(1, board.level.colors)
  until not banned[color]
  return color
end

local function crack(board, block, chain)
  local slab = block.slab
  if not board.classic or block.y == slab.blocks[#slab.blocks].y then
    block.color, block.chain = block.fossil or freshColor(board, block), chain
  end
  Board.become(board, block, "breaking")
end

local function bottomFirst(a, b)
  return a.y > b.y or a.y == b.y and a.x > b.x
end

---Starts to break all the garbage that is linked to the matched blocks. A cracked cell leaves the
---`breakable` grid, so it neither breaks twice nor passes a later break on.
---@param board Board
---@param matched Block[]
---@return Block[] cracked in the order in which they come out
function Garbage.crackAround(board, matched)
  local cracked = {}
  for _, block in ipairs(matched) do
    for _, side in ipairs(SIDES) do
      local beside = Board.at(board, block.x + side[1], block.y + side[2])
      if beside and beside.state == "garbage" then
        for _, cell in ipairs(board.breakable:region(beside.x, beside.y)) do
          cracked[#cracked + 1] = board.cells[cell.y][cell.x]
          crack(board, cracked[#cracked], block.chain)
        end
      end
    end
  end
  table.sort(cracked, bottomFirst)
  return cracked
end

---Ends a cell's break: it becomes a block, or under the classic rule may go back to its slab.
---A slab's cells must be released from its last to its first.
---@param board Board
---@param block Block
function Garbage.release(board, block)
  if block.color == 0 then return Board.become(board, block, "garbage") end
  local slab = block.slab --[[@as Slab]]
  block.slab = nil
  Board.become(board, block, "resting")
  table.remove(slab.blocks)
  slab.height = #slab.blocks // slab.width
  for place, other in ipairs(board.slabs) do
    if #other.blocks == 0 then table.remove(board.slabs, place) end
  end
end

return Garbage
