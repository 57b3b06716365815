-- Walks everything that a cart can reach, and can put one object in place of another as it goes.

local cells = require "reload.cells"
local code = require "reload.code"

local heap = {}

local IS_OBJECT = { table = true, ["function"] = true, thread = true, userdata = true }

---@class Walk
---@field seen table<any, true> every object that something holds
---@field order any[] the same, as they were found
---@field running function[] those that a suspended coroutine is in the middle of
---@field replacements table<any, any> for objects and for Cells
---@field replacing boolean

-- Returns what should be held in place of `value`.
local function visit(walk, value)
  if not IS_OBJECT[type(value)] then return value end
  value = walk.replacements[value] or value
  if not walk.seen[value] then
    walk.seen[value] = true
    walk.order[#walk.order + 1] = value
  end
  return value
end

-- Adds no key unless one is replaced, so the order of `pairs` stays as it was.
local function walkTable(walk, object)
  local movedKeys
  for key, value in next, object do
    if IS_OBJECT[type(value)] then rawset(object, key, visit(walk, value)) end
    if IS_OBJECT[type(key)] and not rawequal(visit(walk, key), key) then
      movedKeys = movedKeys or {}
      movedKeys[key] = visit(walk, key)
    end
  end
  if movedKeys then
    for key, newKey in next, movedKeys do
      rawset(object, newKey, rawget(object, key))
      rawset(object, key, nil)
    end
  end
  local metatable = debug.getmetatable(object)
  if metatable and not rawequal(visit(walk, metatable), metatable) then
    native.setMetatable(object, visit(walk, metatable))
  end
end

local function walkClosure(walk, closure)
  local mayShare = walk.replacing and native.origin(closure)
  for index = 1, math.maxinteger do
    if not debug.getupvalue(closure, index) then return end
    local cell = mayShare and walk.replacements[cells.of(closure, index)]
    if cell then cells.join(closure, index, cell) end
    local _, value = debug.getupvalue(closure, index)
    debug.setupvalue(closure, index, visit(walk, value))
  end
end

local function walkLocals(walk, thread, level, direction)
  for index = direction, direction * math.maxinteger, direction do
    local name, value = debug.getlocal(thread, level, index)
    if not name then return end
    debug.setlocal(thread, level, index, visit(walk, value))
  end
end

local function walkThread(walk, thread)
  if coroutine.status(thread) ~= "suspended" then return end
  if not debug.getinfo(thread, 0, "f") then
    native.threadBody(thread, visit(walk, native.threadBody(thread)))
  end
  for level = 0, math.maxinteger do
    local call = debug.getinfo(thread, level, "f")
    if not call then return end
    walk.running[#walk.running + 1] = call.func
    walkClosure(walk, call.func)
    walkLocals(walk, thread, level, 1)
    walkLocals(walk, thread, level, -1) -- those passed as ...
  end
end

-- What userdata holds is the engine's own.
local WALKERS = { table = walkTable, ["function"] = walkClosure, thread = walkThread }

---@param root table
---@param replacements? table<any, any>
---@return Walk
function heap.walk(root, replacements)
  local walk = { seen = {}, order = {}, running = {}, replacements = replacements or {} }
  walk.replacing = replacements ~= nil
  visit(walk, root)
  for _, object in ipairs(walk.order) do
    local walker = WALKERS[type(object)]
    if walker then walker(walk, object) end
  end
  return walk
end

---@param walk Walk
---@return table<string, function[]>
function heap.closuresByFile(walk)
  local byFile = {}
  for _, objects in ipairs { walk.running, walk.order } do
    for _, object in ipairs(objects) do
      local file = type(object) == "function" and code.fileOf(object)
      if file then
        byFile[file] = byFile[file] or {}
        table.insert(byFile[file], object)
      end
    end
  end
  return byFile
end

return heap
