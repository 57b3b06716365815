-- Stone that has to be cleared: the shafts of Dig, and the drawn wells of the lessons.

local pieces = require "rules.pieces"
local stone = require "rules.stone"
local wells = require "rules.well"

---@class Shaft
---@field rows integer in all
---@field kept integer the well is topped up to this many
---@field run integer rows that share a gap
---@field every? integer frames after which more comes, however much is there

---@class Dig how far a game has got
---@field total integer rows of stone
---@field left integer those not cleared yet
---@field buried integer those of them that are still below the well

local dig = {}

local LEGEND = { ["#"] = pieces.STONE * pieces.JOINS, o = pieces.DULL * pieces.JOINS }

local function unearth(state, shaft, heap, wait)
  local rows = math.min(shaft.run, state.buried)
  state.buried = state.buried - rows
  stone.add(heap, rows, wait)
end

---Call it once a frame. It adds to the heap whatever stone is due.
---@param state Dig
---@param shaft Shaft
---@param heap Heap
---@param frames integer on the game's clock
function dig.feed(state, shaft, heap, frames)
  while state.buried > 0 and state.left - state.buried + shaft.run <= shaft.kept do
    unearth(state, shaft, heap, 0)
  end
  if shaft.every and frames > 0 and frames % shaft.every == 0 then
    unearth(state, shaft, heap, stone.WARNING)
  end
end

---Fills the bottom of the well with the first rows of a shaft.
---@param shaft Shaft
---@param heap Heap
---@param well Grid
---@return Dig
function dig.openShaft(shaft, heap, well)
  local state = { total = shaft.rows, left = shaft.rows, buried = shaft.rows }
  dig.feed(state, shaft, heap, 0)
  stone.raise(heap, well, shaft.kept)
  return state
end

---Fills the bottom of the well from a picture, in which # is stone and o is old glass.
---@param picture string
---@param well Grid
---@return Dig
function dig.openPicture(picture, well)
  local drawn, rows = grid.parse(picture, LEGEND), 0
  local _, height = drawn:size()
  well:stamp(drawn, 1, wells.HEIGHT + 1 - height)
  for y = wells.HEIGHT + 1 - height, wells.HEIGHT do
    stone.bond(well, y, y)
    if stone.isInRow(well, y) then rows = rows + 1 end
  end
  return { total = rows, left = rows, buried = 0 }
end

---Counts the stone among the rows that are about to go.
---@param state Dig
---@param well Grid
---@param fullRows integer[]
function dig.count(state, well, fullRows)
  for _, y in ipairs(fullRows) do
    if stone.isInRow(well, y) then state.left = state.left - 1 end
  end
end

return dig
