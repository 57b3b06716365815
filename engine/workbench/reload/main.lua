-- Reloading: a three-way merge between the live game and fresh runs of the old and new top levels.
--
--   1. Run both top levels, each in a world of its own (world.lua).
--   2. Find which new object is which old one (twins.lua). Which live object is which old one is
--      known exactly, since the allocator numbers what a top level makes.
--   3. Set in the live game whatever differs between old and new (merge.lua).
--   4. Give each live closure of an edited file its new code (edit.lua).
--   5. Walk the heap, putting each replacement wherever the thing it replaces is held (heap.lua).
--
-- Any error leaves the state in pieces; the caller then restores a snapshot. Returns the notices.

local code = require "reload.code"
local edit = require "reload.edit"
local heap = require "reload.heap"
local merge = require "reload.merge"
local twins = require "reload.twins"
local world = require "reload.world"

local registry = debug.getregistry()
local globals = registry[native.GLOBALS]
local notices = {}

local function notify(text)
  if text and not notices[text] then
    notices[text] = true
    table.insert(notices, text)
  end
end

---@return table<string, Edit> by file
---@return table<string, Edit> by module
local function readEdits()
  registry.reloads = registry.reloads or {}
  local byFile, byModule = {}, {}
  for _, name in ipairs(registry[native.ORDER]) do
    local file = native.fileOf("old", name)
    local source = file and registry[native.MODULES][name] ~= nil and native.source("new", file)
    if file and source and source ~= native.source("old", file) then
      registry.reloads[file] = registry.reloads[file] or { holders = {}, waiting = {} }
      byFile[file] = byFile[file] or edit.read(file, registry.reloads[file])
      byModule[name] = byFile[file]
    end
  end
  return byFile, byModule
end

-- A module that cannot run outside the game is left out of the comparison, unless the edit broke it.
local function setAsideFailures(old, new, editsByModule)
  for _, name in ipairs(registry[native.ORDER]) do
    local change = editsByModule[name]
    if change and new.failures[name] and not old.failures[name] then
      error(new.failures[name], 0)
    end
    if old.failures[name] or new.failures[name] then
      old.registry[native.MODULES][name], new.registry[native.MODULES][name] = nil, nil
      notify(
        change and change.file .. ": its top level cannot run again, so only its functions changed"
      )
    end
  end
end

local function sameCodeUnder(edits)
  return function(old, new)
    local change = edits[code.fileOf(old)]
    if not change then return code.same(old, new) end
    return code.fileOf(new) == change.file and edit.isSuccessor(change, old, new)
  end
end

-- What stands for the same thing in all three worlds by its name alone.
local function findRoots(worlds, edits)
  local oldAndNew, oldAndLive = {}, {}
  local function add(old, new, live)
    if old and new then table.insert(oldAndNew, { old, new }) end
    if old and new and live then table.insert(oldAndLive, { old, live }) end
  end
  for i, root in ipairs(worlds.old.roots) do
    add(root, worlds.new.roots[i], worlds.live.roots[i])
  end
  for _, change in pairs(edits) do
    edit.findLocals(change, worlds)
    for _, key in ipairs(change.new.topLocals) do
      add(change.locals.old[key], change.locals.new[key], change.locals.live[key])
    end
  end
  return oldAndNew, oldAndLive
end

local function mergeWorlds(worlds, edits)
  local oldAndNew, oldAndLive = findRoots(worlds, edits)
  local newOf, oldOf, olds = twins.find(oldAndNew, sameCodeUnder(edits))
  local born = {}
  for _, object in ipairs(worlds.live.walk.order) do
    born[native.birth(object)] = object
  end
  born[0] = nil
  for _, old in ipairs(olds) do
    local live = born[native.birth(old)]
    if type(live) == type(old) and (type(old) == "table" or code.same(old, live)) then
      table.insert(oldAndLive, { old, live })
    end
  end
  local liveOf = merge.apply(oldAndLive, newOf, oldOf, worlds)

  for _, object in pairs(born) do
    native.setBirth(object, 0)
  end
  for new, live in pairs(liveOf) do
    native.setBirth(live, native.birth(new))
  end
  return liveOf
end

-- New objects give way to the live ones that they stand for, but for the closures of edited files.
local function findReplacements(liveOf, worlds, edits)
  local replacements = {}
  for new, live in pairs(liveOf) do
    if type(new) == "function" and edits[code.fileOf(new)] then
      replacements[live] = new
    else
      replacements[new] = live
    end
  end
  for copy, original in pairs(worlds.new.originals) do
    replacements[copy] = original
  end
  for file, change in pairs(edits) do
    for key, cell in pairs(change.locals.new) do
      replacements[cell] = change.locals.live[key]
    end
    edit.rebuildClosures(change, worlds.live.closures[file] or {}, replacements, globals)
    edit.rememberLocals(change)
  end
  return replacements
end

local function takeUpNames(new)
  for name in pairs(new.registry[native.ASSIGNED]) do
    registry[native.ASSIGNED][name] = true
  end
  for _, name in ipairs(new.registry[native.ORDER]) do
    if registry[native.MODULES][name] == nil then table.insert(registry[native.ORDER], name) end
  end
end

local edits, editsByModule = readEdits()
local init = rawget(globals, "init")
local live = world.live()
local worlds = { live = live, new = world.run("new", live), old = world.run("old", live) }
setAsideFailures(worlds.old, worlds.new, editsByModule)
takeUpNames(worlds.new)
local replacements = findReplacements(mergeWorlds(worlds, edits), worlds, edits)
local held = { live.roots }
for _, memory in pairs(registry.reloads) do
  table.insert(held, memory.holders)
end
local walk = heap.walk(held, replacements)

if not init and rawget(globals, "init") then notify("init runs when you restart with Ctrl+R") end
for _, change in pairs(edits) do
  notify(edit.initNotice(change, init))
  for closure, text in pairs(change.stuck) do
    if walk.seen[closure] then notify(text) end
  end
end
for _, closure in ipairs(walk.running) do
  local change = edits[code.fileOf(closure)]
  notify(change and edit.runningNotice(change, closure))
end
table.sort(notices)
return #notices > 0 and table.concat(notices, "\n") .. "\n" or ""
