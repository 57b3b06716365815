-- What laying and sliding both do to a round: look at its cells, and say what has happened.

local boards = require "rules.board"
local flows = require "rules.flow"
local pieces = require "rules.pieces"

---@class Event
---@field name string
---@field x? integer
---@field y? integer
---@field points? integer
---@field player? integer who did it
---@field flow? Flow which ooze it befell
---@field kind? string of a "fill": the piece's kind, or "crossing"
---@field side? Side of a "slide": where the block came from
---@field why? string of a "refuse"

local site = {}

---@param round Round
---@param event Event
function site.report(round, event)
  round.score = round.score + (event.points or 0)
  table.insert(round.events, event)
end

---@param round Round
---@param plumber Plumber
---@param why string
function site.refuse(round, plumber, why)
  site.report(round, { name = "refuse", player = plumber.number, why = why })
end

---To be called after any change to the board.
---@param round Round
function site.retrace(round)
  round.begun = true
  for _, flow in ipairs(round.flows) do
    flows.retrace(flow)
  end
end

---@param round Round
---@param x integer
---@param y integer
---@return boolean
function site.isWet(round, x, y)
  for _, flow in ipairs(round.flows) do
    if flow.passes[boards.key(x, y)] then return true end
  end
  return false
end

---Whether a cell holds an ordinary pipe or a blank block that no ooze has reached.
---@param round Round
---@param x integer
---@param y integer
---@return boolean
function site.isLoose(round, x, y)
  if not boards.contains(x, y) then return false end
  return pieces.isMovable(round.board.cells:get(x, y)) and not site.isWet(round, x, y)
end

return site
