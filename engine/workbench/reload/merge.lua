-- Applies the difference between the old top level and the new one to the live game: where an
-- initial value changed, the new one is set; everywhere else the running value stays.
--
-- What is set still belongs to the new world. A later walk of the heap mends that, using the map
-- that this returns.

local code = require "reload.code"
local node = require "reload.node"

local merge = {}

---@class Merge
---@field newOf table<any, any> old object -> its twin
---@field oldOf table<any, any> and back
---@field liveOf table<any, any> new object -> the live one that it stands for
---@field pending [any, any][] old and live objects, in the order that they are merged
---@field standIns table<any, table<any, true>> further live objects that an old one is merged into
---@field globals table
---@field imageNames table<any, string> of the old and new images that `image` gave

local function enqueue(state, old, live)
  local new = state.newOf[old]
  if rawequal(state.liveOf[new], live) then return end
  if state.liveOf[new] then
    state.standIns[old] = state.standIns[old] or {}
    if state.standIns[old][live] then return end
    state.standIns[old][live] = true
  else
    state.liveOf[new] = live
  end
  table.insert(state.pending, { old, live })
end

-- Whether the live value is to be merged only because it is at the old object's place: as when the
-- game has replaced a table of settings with a fresh one. Items of lists come and go, so being at
-- the same index means nothing.
local function standsIn(old, live, key)
  local kind = node.kind(old)
  if kind ~= node.kind(live) then return false end
  if kind == "cell" then return true end
  if native.birth(live) ~= 0 then return false end
  if kind == "closure" then return native.birth(old) == 0 and code.same(old, live) end
  return native.birth(old) == 0 or type(key) ~= "number"
end

local function mergeField(state, object, key, old, new, live)
  local opaque = type(new) == "userdata" or type(new) == "thread" or type(new) == "function"
  if new ~= nil and rawequal(state.newOf[old], new) then
    if standsIn(old, live, key) then enqueue(state, old, live) end
  elseif state.imageNames[new] and state.imageNames[new] ~= state.imageNames[old] then
    node.set(object, key, new)
  elseif node.alike(old, new) or (type(new) == "userdata" and type(live) == "userdata") then
    local ownObject = opaque and not rawequal(old, new) and node.alike(new, live)
    if ownObject then state.liveOf[new] = state.liveOf[new] or live end
  elseif node.kind(object) == "closure" then
    return -- its code uses other variables now, which is no change of a value
  elseif new == nil and type(old) ~= "function" and rawequal(object, state.globals) then
    -- A global whose first value has moved into init is still needed, if it was ever state.
    if node.alike(old, live) and type(old) ~= "userdata" then node.set(object, key, nil) end
  elseif new ~= nil or type(live) ~= "userdata" then
    node.set(object, key, new)
  end
end

-- An object that is only ever a key has no twin, so nothing is known about its entry.
local function isUnknown(key, twinOf)
  local kind = type(key)
  if kind == "string" or kind == "number" or kind == "boolean" then return false end
  return not twinOf[key] and not rawequal(key, node.METATABLE) and not rawequal(key, node.VALUE)
end

local function mergeNode(state, old, live)
  local new = state.newOf[old]
  for key, value in node.fields(old) do
    local newKey = state.newOf[key] or key
    local newValue, liveKey = node.get(new, newKey), state.liveOf[newKey] or newKey
    local plainlySame = rawequal(value, newValue)
      and (type(value) ~= "number" or math.type(value) == math.type(newValue))
    if not plainlySame and not isUnknown(key, state.newOf) then
      mergeField(state, live, liveKey, value, newValue, node.get(live, liveKey))
    end
  end
  for key, value in node.fields(new) do
    if node.get(old, state.oldOf[key] or key) == nil and not isUnknown(key, state.oldOf) then
      local liveKey = state.liveOf[key] or key
      mergeField(state, live, liveKey, nil, value, node.get(live, liveKey))
    end
  end
end

-- A named image stands for the live one of its name and for nothing else: the engine takes whatever
-- it finds under a name for that image.
local function pairImages(state, worlds)
  for name, old in pairs(worlds.old.images) do
    state.imageNames[old] = name
  end
  for name, new in pairs(worlds.new.images) do
    state.imageNames[new], state.liveOf[new] = name, worlds.live.images[name] or new
  end
end

---@param known [any, any][] old objects, each with the live one that it is for certain
---@param newOf table<any, any>
---@param oldOf table<any, any>
---@param worlds {old: World, new: World, live: World}
---@return table<any, any> liveOf
function merge.apply(known, newOf, oldOf, worlds)
  local state = { newOf = newOf, oldOf = oldOf, globals = worlds.live.globals, imageNames = {} }
  state.liveOf, state.pending, state.standIns = {}, {}, {}
  pairImages(state, worlds)
  for _, pair in ipairs(known) do
    enqueue(state, pair[1], pair[2])
  end
  for _, pair in ipairs(state.pending) do
    mergeNode(state, pair[1], pair[2])
  end
  return state.liveOf
end

return merge
