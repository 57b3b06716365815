-- Tables, closures and cells seen as one kind of thing: a node with named fields.

local cells = require "reload.cells"

local node = {}

-- Keys that no table of a cart's can have.
node.METATABLE, node.VALUE = {}, {}

---@param value any
---@return "table"|"closure"|"cell"|nil
function node.kind(value)
  local kind = type(value)
  if kind == "table" then return cells.is(value) and "cell" or "table" end
  if kind == "function" and native.origin(value) then return "closure" end
  return nil
end

local NO_FIELDS = {}

-- A table's own, a closure's Cells by name, or none.
local function plainFields(object)
  if type(object) == "function" then return cells.byName(object) end
  return cells.is(object) and NO_FIELDS or object
end

---@param object any
---@param key any
---@return any
function node.get(object, key)
  if rawequal(key, node.VALUE) then return cells.get(object) end
  if rawequal(key, node.METATABLE) then return debug.getmetatable(object) end
  return rawget(plainFields(object), key)
end

local function nextField(object, key)
  if key == nil then
    local special = cells.is(object) and node.VALUE or node.METATABLE
    local value = node.get(object, special)
    if value ~= nil then return special, value end
  elseif rawequal(key, node.VALUE) or rawequal(key, node.METATABLE) then
    key = nil
  end
  return next(plainFields(object), key)
end

---Iterates over the keys and values of a node. A closure's values are the Cells of its upvalues.
---@param object any
---@return function, any
function node.fields(object)
  if type(object) == "table" and not cells.is(object) and not debug.getmetatable(object) then
    return next, object
  end
  return nextField, object
end

---@param object any a table or a Cell
---@param key any
---@param value any
function node.set(object, key, value)
  if rawequal(key, node.VALUE) then
    cells.set(object, value)
  elseif rawequal(key, node.METATABLE) then
    native.setMetatable(object, value)
  else
    rawset(object, key, value)
  end
end

---Whether two values that are not nodes, each from its own run of a top level, count as the same.
---@param a any
---@param b any
---@return boolean
function node.alike(a, b)
  local kind = type(a)
  if kind ~= type(b) or node.kind(a) or node.kind(b) then return false end
  if kind == "number" then return math.type(a) == math.type(b) and (a == b or a ~= a and b ~= b) end
  if kind == "function" and debug.getupvalue(a, 1) then return debug.getupvalue(b, 1) ~= nil end
  return kind == "userdata" or kind == "thread" or a == b
end

return node
