-- What a level asks of a pipeline: always a length, and perhaps stars, loops and the drain.

local boards = require "rules.board"
local pieces = require "rules.pieces"

---Counts of what a pipeline has. A level's `needs` has the same fields, less those it lets off.
---@class Tally
---@field pipes integer
---@field stars? integer star pipes passed
---@field loops? integer times that it crosses itself
---@field drain? integer 1 if it ends in the drain

local needs = { KINDS = { "pipes", "stars", "loops", "drain" } }

---Counts up the first `length` steps of a path.
---@param board Board
---@param path table[]
---@param length integer
---@return Tally
function needs.tally(board, path, length)
  local tally, seen = { pipes = length, stars = 0, loops = 0, drain = 0 }, {}
  for index = 1, length do
    local step = path[index]
    local key, kind = boards.key(step.x, step.y), pieces.kind(board.cells:get(step.x, step.y))
    if seen[key] then tally.loops = tally.loops + 1 end
    if kind == "bonus" then tally.stars = tally.stars + 1 end
    if kind == "drain" then tally.drain = 1 end
    seen[key] = true
  end
  return tally
end

---The first thing that a pipeline has too few of, or nil if it would pass.
---@param wanted Tally
---@param tally Tally
---@return string?
function needs.lacking(wanted, tally)
  for _, kind in ipairs(needs.KINDS) do
    if tally[kind] < (wanted[kind] or 0) then return kind end
  end
  return nil
end

return needs
