-- Stone is this game's garbage: rows with one gap, which push the stack up from below. A rival's
-- attack sends it, and Dig is played in it. It waits in a heap first, where it can be seen coming.

local Random = require "cairn.random"
local pieces = require "rules.pieces"
local wells = require "rules.well"

---@class Heap the stone that waits to enter one well
---@field slabs { rows: integer, wait: integer }[] oldest first; a slab's rows share their gap
---@field random Random apart from the bag's, so that stone never changes the pieces
---@field gap integer the column of the last gap

local stone = {}

stone.WARNING = 60 -- frames before an attack can enter
stone.MOST_AT_ONCE = 8

local PLAIN = pieces.STONE * pieces.JOINS

---@param seed integer
---@return Heap
function stone.newHeap(seed)
  local random = Random.new(seed)
  return { slabs = {}, random = random, gap = random:int(1, wells.WIDTH) }
end

---@param heap Heap
---@param rows integer
---@param wait integer frames before they can enter
function stone.add(heap, rows, wait)
  if rows > 0 then table.insert(heap.slabs, { rows = rows, wait = wait }) end
end

---@param heap Heap
---@return integer rows
function stone.waiting(heap)
  local rows = 0
  for _, slab in ipairs(heap.slabs) do
    rows = rows + slab.rows
  end
  return rows
end

---Call it once a frame.
---@param heap Heap
function stone.tick(heap)
  for _, slab in ipairs(heap.slabs) do
    slab.wait = math.max(slab.wait - 1, 0)
  end
end

local function takeOldest(heap, most)
  local slab = heap.slabs[1]
  local rows = math.min(slab.rows, most)
  slab.rows = slab.rows - rows
  if slab.rows == 0 then table.remove(heap.slabs, 1) end
  return rows
end

---Spends an attack on the stone that waits, a row for a row.
---@param heap Heap
---@param attack integer
---@return integer left what remains of the attack
function stone.cancel(heap, attack)
  while attack > 0 and heap.slabs[1] do
    attack = attack - takeOldest(heap, attack)
  end
  return attack
end

---Joins the cells of a row in pairs, like bricks.
---@param well Grid
---@param y integer
---@param offset integer the joints of an odd offset lie between those of an even one
function stone.bond(well, y, offset)
  for x = 1 + offset % 2, wells.WIDTH - 1, 2 do
    if well:get(x, y) == PLAIN and well:get(x + 1, y) == PLAIN then
      well:set(x, y, PLAIN | pieces.JOIN.right)
      well:set(x + 1, y, PLAIN | pieces.JOIN.left)
    end
  end
end

local function pushRow(well, gap)
  well:shift(0, -1)
  well:fill(PLAIN, 1, wells.HEIGHT, wells.WIDTH, 1)
  well:set(gap, wells.HEIGHT, 0)
  stone.bond(well, wells.HEIGHT, wells.stackHeight(well))
end

---Lets in the stone that has waited long enough.
---@param heap Heap
---@param well Grid
---@param most integer rows
---@return integer rows how many came in
function stone.raise(heap, well, most)
  local raised = 0
  while raised < most and heap.slabs[1] and heap.slabs[1].wait == 0 do
    -- Any column but that of the last gap.
    heap.gap = (heap.gap + heap.random:int(0, wells.WIDTH - 2)) % wells.WIDTH + 1
    for _ = 1, takeOldest(heap, most - raised) do
      pushRow(well, heap.gap)
      raised = raised + 1
    end
  end
  return raised
end

---Whether a row has any stone in it.
---@param well Grid
---@param y integer
---@return boolean
function stone.isInRow(well, y)
  for x = 1, wells.WIDTH do
    if well:get(x, y) // pieces.JOINS == pieces.STONE then return true end
  end
  return false
end

return stone
