-- One edited file: its top-level locals in each world, and new code for its live closures.

local cells = require "reload.cells"
local code = require "reload.code"

local edit = {}

---@class Edit
---@field file string
---@field old Version
---@field new Version
---@field locals table<"old"|"new"|"live", table<string, Cell>>
---@field memory FileMemory
---@field stuck table<function, string> closures that keep their old code, and why

---What is kept in the game from one reload of a file to the next.
---@class FileMemory
---@field holders table<string, function> top-level locals, also while no function uses them
---@field waiting table<function, integer> closures with older code, to the function they should be

---@param file string
---@param memory FileMemory
---@return Edit
function edit.read(file, memory)
  -- An editor that empties a file before it writes would otherwise wipe the state that it held.
  if native.source("new", file) == "" then error(file .. ": the file is empty", 0) end
  local old, new = code.read("old", file), code.read("new", file)
  code.match(old, new)
  return { file = file, old = old, new = new, memory = memory, locals = {}, stuck = {} }
end

-- A variable that only gained or lost the word `local` is the same variable.
local function followScopes(change, worlds)
  local locals, old, live = change.locals, worlds.old.globals, worlds.live.globals
  for key in pairs(locals.new) do
    local name = key:match("[^#]*")
    local wasGlobal = rawget(live, name) ~= nil and rawget(worlds.new.globals, name) == nil
    if wasGlobal and rawget(old, name) ~= nil and not locals.old[key] and not locals.live[key] then
      locals.old[key], locals.live[key] =
        cells.new(rawget(old, name)), cells.new(rawget(live, name))
    end
  end
  for key, cell in pairs(locals.live) do
    local name = key:match("[^#]*")
    local isGlobal = rawget(worlds.new.globals, name) ~= nil and rawget(live, name) == nil
    if isGlobal and locals.old[key] and not locals.new[key] and rawget(old, name) == nil then
      rawset(old, name, cells.get(locals.old[key]))
      rawset(live, name, cells.get(cell))
    end
  end
end

---@param change Edit
---@param worlds table<"old"|"new"|"live", World>
function edit.findLocals(change, worlds)
  for name, world in pairs(worlds) do
    local version = name == "new" and change.new or change.old
    change.locals[name] = cells.ofTopLevel(version, world.closures[change.file] or {})
  end
  for key, holder in pairs(change.memory.holders) do
    change.locals.live[key] = change.locals.live[key] or cells.of(holder, 1)
  end
  followScopes(change, worlds)
end

---@param change Edit
---@param old function
---@param new function
---@return boolean
function edit.isSuccessor(change, old, new)
  local body = (code.prototypesOf(change.new, new)[1] or {}).body
  for _, prototype in ipairs(code.prototypesOf(change.old, old)) do
    if prototype.successor and prototype.successor.body == body then return true end
  end
  return false
end

local function prototypeOf(change, closure)
  local waiting = change.memory.waiting[closure]
  if waiting then return change.old.prototypes[waiting], false end
  local candidates, ambiguous = code.prototypesOf(change.old, closure), false
  for _, other in ipairs(candidates) do
    local mine, theirs = candidates[1].successor or {}, other.successor or {}
    ambiguous = ambiguous or mine.text ~= theirs.text
  end
  return candidates[1], ambiguous
end

-- The new closure, or nil and the name of a variable that the old one has no hold on.
local function rebuild(change, closure, prototype, globals)
  local rebuilt, held = native.load(prototype.body), cells.byName(closure)
  for index, upvalue in ipairs(prototype.upvalues) do
    local key, locals = upvalue.topLocal, change.locals
    local cell = locals.live[key] or locals.new[key] or held[upvalue.name]
    if cell then
      cells.join(rebuilt, index, cell)
    elseif upvalue.name == "_ENV" then
      debug.setupvalue(rebuilt, index, globals)
    else
      return nil, upvalue.name
    end
  end
  return rebuilt
end

local function notice(change, prototype, words)
  local line = (prototype.successor or prototype).line
  return ("%s:%d: %s %s"):format(change.file, line, code.describe(prototype), words)
end

---Finds new code for each closure that has no replacement yet, and adds it to `replacements`.
---@param change Edit
---@param closures function[]
---@param replacements table<any, any>
---@param globals table
function edit.rebuildClosures(change, closures, replacements, globals)
  local waiting = setmetatable({}, { __mode = "k" })
  for _, closure in ipairs(closures) do
    local prototype, ambiguous = prototypeOf(change, closure)
    if prototype and not replacements[closure] then
      ---@type string?
      local why = "was renamed or removed"
      if ambiguous or prototype.ambiguous then
        why = "is ambiguous among others like it"
      elseif prototype.successor then
        local missing
        replacements[closure], missing = rebuild(change, closure, prototype.successor, globals)
        why = missing and ("needs '%s', which it never captured"):format(missing)
        waiting[closure] = missing and prototype.successor.index
      end
      change.stuck[closure] = why and notice(change, prototype, why .. ", so it keeps its old code")
    end
  end
  change.memory.waiting = waiting
end

---@param change Edit
function edit.rememberLocals(change)
  local holders = {}
  for _, key in ipairs(change.new.topLocals) do
    local cell = change.locals.live[key] or change.locals.new[key]
    holders[key] = cell and cell.holder
  end
  change.memory.holders = holders
end

---@param change Edit
---@param closure function one that a suspended coroutine is in the middle of
---@return string?
function edit.runningNotice(change, closure)
  local prototype = code.prototypesOf(change.old, closure)[1]
  if not prototype or prototype.text == (prototype.successor or {}).text then return nil end
  return notice(change, prototype, "is running in a coroutine, so that call keeps its old code")
end

---@param change Edit
---@param init any the game's global of that name, from before the edit
---@return string?
function edit.initNotice(change, init)
  if type(init) ~= "function" or code.fileOf(init) ~= change.file then return nil end
  local prototype = code.prototypesOf(change.old, init)[1]
  local successor = prototype and prototype.successor
  if not successor or successor.text == prototype.text then return nil end
  return notice(change, prototype, "does not run again until you restart with Ctrl+R")
end

return edit
