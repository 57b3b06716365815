-- The pipes that a player will lay. They come in shuffled sets of all seven, so the one that is
-- needed is never far off, and equal seeds deal equal pipes.

local Random = require "cairn.random"
local pieces = require "rules.pieces"

---@class Queue
---@field shown integer[] the next piece first
---@field length integer how many are shown
---@field left number pieces still to be laid, those shown included; infinite on most levels
---@field bag integer[]
---@field random Random
---@field mirrored? boolean

local queues = {}

local function refill(queue)
  while #queue.shown < math.min(queue.length, queue.left) do
    if #queue.bag == 0 then
      for piece = 1, pieces.PIPE_COUNT do
        queue.bag[piece] = queue.mirrored and pieces.MIRRORED[piece] or piece
      end
      queue.random:shuffle(queue.bag)
    end
    table.insert(queue.shown, table.remove(queue.bag))
  end
end

---@param seed integer
---@param length integer
---@param stock integer? how many pieces there are, if they can run out
---@param mirrored boolean? for the player on the right of a duel, whose luck is then the same
---@return Queue
function queues.new(seed, length, stock, mirrored)
  local queue = {
    shown = {},
    length = length,
    left = stock or math.huge,
    bag = {},
    random = Random.new(seed),
    mirrored = mirrored,
  }
  refill(queue)
  return queue
end

---@param queue Queue
---@return integer piece
function queues.take(queue)
  local piece = table.remove(queue.shown, 1)
  queue.left = queue.left - 1
  refill(queue)
  return piece
end

return queues
