-- A cell is a local variable that closures share. Lua can only reach one through a closure that
-- holds it, so each gets a closure of its own, which stays true whatever becomes of the cart's.

local code = require "reload.code"

local cells = {}

---@class Cell
---@field holder fun(): any

---@type table<lightuserdata, Cell>
local known = {}
local isCell, byClosure = {}, {}

local function newHolder(value)
  return function()
    return value
  end
end

---The same Cell for the same variable, whichever closure it is reached through.
---@param closure function
---@param index integer
---@return Cell
function cells.of(closure, index)
  local id = debug.upvalueid(closure, index)
  if not known[id] then
    known[id] = { holder = newHolder() }
    isCell[known[id]] = true
    debug.upvaluejoin(known[id].holder, 1, closure, index)
  end
  return known[id]
end

---@param value any
---@return Cell
function cells.new(value)
  return cells.of(newHolder(value), 1)
end

---@param value any
---@return boolean
function cells.is(value)
  return isCell[value] == true
end

---@param cell Cell
---@return any
function cells.get(cell)
  return cell.holder()
end

---@param cell Cell
---@param value any
function cells.set(cell, value)
  debug.setupvalue(cell.holder, 1, value)
end

---Makes a closure's upvalue be this variable.
---@param closure function
---@param index integer
---@param cell Cell
function cells.join(closure, index, cell)
  debug.upvaluejoin(closure, index, cell.holder, 1)
end

---@param closure function written in Lua
---@return table<string, Cell>
function cells.byName(closure)
  if byClosure[closure] then return byClosure[closure] end
  local found, index = {}, 1
  while debug.getupvalue(closure, index) do
    found[debug.getupvalue(closure, index)] = cells.of(closure, index)
    index = index + 1
  end
  byClosure[closure] = found
  return found
end

---The file's top-level locals that any of the closures uses. The others no longer exist.
---@param version Version
---@param closures function[] from that file
---@return table<string, Cell>
function cells.ofTopLevel(version, closures)
  local found = {}
  for _, closure in ipairs(closures) do
    local prototype = code.prototypesOf(version, closure)[1]
    for index, upvalue in ipairs(prototype and prototype.upvalues or {}) do
      if upvalue.topLocal then found[upvalue.topLocal] = cells.of(closure, index) end
    end
  end
  return found
end

return cells
