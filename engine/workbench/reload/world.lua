-- A world is a cart's globals, modules and assets. The live one is the running game. Others are
-- made by running a top level again, on a machine that is put back afterwards.

local heap = require "reload.heap"

local world = {}

---@alias Edition "old"|"new"

---@class World
---@field registry table what Lua's registry holds for it
---@field globals table
---@field images table<string, userdata> those that `image` has given, by name
---@field roots table[] the tables that stand for each other in every world
---@field walk Walk
---@field closures table<string, function[]> by file
---@field failures table<string, string> modules that could not run again, and why
---@field originals table<table, table> copies of live data that it was lent, to what they copy

local registry = debug.getregistry()
local GLOBALS = native.GLOBALS

-- Every world shares the metatables of the engine's objects, so that those can move between them.
local function isOwn(key)
  return key == GLOBALS or (type(key) == "string" and key ~= native.TYPES)
end

local function copyRegistry()
  local copy = {}
  for key, value in pairs(registry) do
    if isOwn(key) then copy[key] = value end
  end
  return copy
end

local function setRegistry(contents)
  for key in pairs(copyRegistry()) do
    registry[key] = nil
  end
  for key, value in pairs(contents) do
    registry[key] = value
  end
end

local function finish(made, contents, strings)
  made.registry, made.globals = contents, contents[GLOBALS]
  made.roots = { contents[GLOBALS], contents[native.MODULES], contents[native.BUILTINS], strings }
  contents[native.IMAGES] = contents[native.IMAGES] or {}
  made.images = contents[native.IMAGES]
  table.insert(made.roots, 1, made.images)
  made.walk = heap.walk { contents, strings }
  made.closures = heap.closuresByFile(made.walk)
  return made
end

---@return World
function world.live()
  return finish({ failures = {}, originals = {} }, copyRegistry(), native.cartStrings)
end

local function copyData(value, copies, originals)
  if type(value) ~= "table" then
    return (type(value) == "number" or type(value) == "string" or type(value) == "boolean")
        and value
      or nil
  end
  if not copies[value] then
    copies[value] = {}
    originals[copies[value]] = value
    for key, item in next, value do
      if type(key) ~= "table" then rawset(copies[value], key, copyData(item, copies, originals)) end
    end
  end
  return copies[value]
end

-- Modules first required after the top level may read globals that the game had set by then, so
-- they are lent copies of those.
local function runLateModules(made, live)
  local globals, builtins, copies = registry[GLOBALS], registry[native.BUILTINS], {}
  local metatable = debug.getmetatable(globals)
  debug.setmetatable(globals, {
    __index = function(_, name)
      return copyData(rawget(live.globals, name), copies, made.originals)
    end,
  })
  for _, name in ipairs(live.registry[native.ORDER]) do
    if live.registry[native.MODULES][name] ~= nil and registry[native.MODULES][name] == nil then
      native.reseed()
      local loaded, why = pcall(builtins.require, name)
      if not loaded then made.failures[name] = type(why) == "string" and why or "it failed" end
    end
  end
  debug.setmetatable(globals, metatable)
end

---Runs the top level as it ran at boot, then the modules that the game has required since.
---@param edition Edition
---@param live World
---@return World
function world.run(edition, live)
  local made = { failures = {}, originals = {} }
  local machine, ourStrings, kept = native.saveMachine(), debug.getmetatable(""), copyRegistry()
  setRegistry { [GLOBALS] = {} }
  native.runTopLevel(edition)
  runLateModules(made, live)
  local contents, strings = copyRegistry(), debug.getmetatable("")
  debug.setmetatable("", ourStrings)
  setRegistry(kept)
  native.restoreMachine(machine)
  return finish(made, contents, strings)
end

return world
