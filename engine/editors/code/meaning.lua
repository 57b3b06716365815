-- What a name in the code stands for, and what members a value has. It follows the definitions of
-- symbols/symbols.h from path to path: through variables, `require`, calls, items and metatables.

local files = require "project.files"
local sources = require "code.sources"

local MOST_PATHS, MOST_LOOKUPS = 40, 400 -- for one value, and for one question
local MOST_ANCESTORS, MOST_HELP_LINES = 8, 30

---A name where it is written.
---@class Symbol: Location
---@field text string
---@field value string? the path of what it holds
---@field parameters string? if that is a function
---@field isMethod boolean? one that was defined with a colon
---@field isWritten boolean? of a definition: it names a member or a global
---@field owner string? of a use: the path that it is a member of
---@field afterColon boolean?
---@field declared Symbol? of a use of a local

local meaning = {}

local known, lookups = {}, 0

local function begin()
  known, lookups = {}, 0
end

local function definitionsOf(path)
  lookups = lookups + 1
  return lookups < MOST_LOOKUPS and symbols.definitions(path) or {}
end

local function addAll(set, paths)
  for _, path in ipairs(paths) do
    if not set[path] and #set < MOST_PATHS then
      set[path], set[#set + 1] = true, path
    end
  end
end

local generations

-- All the paths that may be the same value as this one.
local function aliases(path)
  if known[path] then return known[path] end
  local same = {}
  known[path] = same
  local function follow(each)
    if same[each] then return end
    addAll(same, { each })
    for _, definition in ipairs(definitionsOf(each)) do
      if definition.value then addAll(same, aliases(definition.value)) end
    end
  end
  follow(path)
  local owner, name = path:match("^(.*)%.([^.]*)$")
  if owner == "R" then
    local _, result = sources.module(name)
    if result then follow(result) end
  elseif owner and owner ~= "G" and owner ~= "M" then
    for _, generation in ipairs(generations(owner)) do
      for _, holder in ipairs(generation) do
        follow(holder .. "." .. name)
      end
    end
    -- Whatever makes its objects, a class's `new` gives one that has its methods.
    local class = name == "()" and owner:match("^(.*)%.new$")
    if class and class ~= "G" then addAll(same, aliases(class)) end
  end
  return same
end

-- The paths where a value's members are looked for: its own, then its class's, and so on up.
function generations(path)
  local list, seen = { aliases(path) }, {}
  while #list < MOST_ANCESTORS do
    local parents = {}
    for _, child in ipairs(list[#list]) do
      for _, meta in ipairs(seen[child] and {} or definitionsOf(child .. ".(meta)")) do
        if meta.value then addAll(parents, aliases(meta.value .. ".__index")) end
      end
      seen[child] = true
    end
    if #parents == 0 then break end
    list[#list + 1] = parents
  end
  return list
end

-- The definitions of a member in the nearest generation that has it.
local function memberDefinitions(path)
  local owner, name = path:match("^(.*)%.([^.]*)$")
  for _, generation in ipairs(owner and generations(owner) or {}) do
    local found = {}
    for _, holder in ipairs(generation) do
      for _, definition in ipairs(definitionsOf(holder .. "." .. name)) do
        if definition.isWritten then found[#found + 1] = definition end
      end
    end
    if #found > 0 then return found end
  end
  return {}
end

-- The definitions worth going to: the functions among them, or else the first in each file, since
-- later ones only change the value.
local function chief(definitions)
  local functions, firsts, seen = {}, {}, {}
  for _, each in ipairs(definitions) do
    if each.parameters then functions[#functions + 1] = each end
    local first = seen[each.name]
    if not first then
      seen[each.name], firsts[#firsts + 1] = #firsts + 1, each
    elseif each.line < firsts[first].line then
      firsts[first] = each
    end
  end
  return #functions > 0 and functions or firsts
end

local function definitionsOfPath(path)
  local stem = path:match("^R%.([^.]*)$")
  if not stem then return chief(memberDefinitions(path)) end
  local name = sources.module(stem)
  return { name and { name = name, line = 1, col = 0, text = "" } or nil }
end

---The name that touches a place.
---@param document TextDocument
---@param place Place
---@return Symbol?
function meaning.at(document, place)
  sources.refresh(document, place.line)
  return symbols.at(document.name, place.line, place.col)
end

---Where a name is defined. From a local's declaration, that is where its value comes from.
---@param symbol Symbol
---@return Symbol[] definitions
---@return boolean guessed they are only of the same name, as its owner is not known
function meaning.definitions(symbol)
  begin()
  local declared = symbol.declared
  local isDeclaration = declared and declared.line == symbol.line and declared.col == symbol.col
  if declared and declared.line > 0 and not isDeclaration then return { declared }, false end
  local found = symbol.value and definitionsOfPath(symbol.value) or {}
  if #found > 0 or symbol.owner == "G" or symbol.owner == "R" then return found, false end
  if declared then return { declared.line > 0 and declared or nil }, false end
  return chief(symbols.named(symbol.text)), true
end

-- A library may make its names in a loop, as cairn.ease does, so it is loaded to list them. Each
-- gets the parameters of the function that the loop assigns.
local function addComputed(list, stem, start)
  local name = sources.module(stem)
  if not name or not files.open(name).content.readOnly then return end
  local like =
    meaning.functionOf { name = name, line = 0, col = 0, text = "", value = "R." .. stem .. ".[]" }
  for member in pairs(like and require(stem) or {}) do
    if member:lower():find(start:lower(), 1, true) == 1 then
      list[#list + 1] = setmetatable({ text = member }, { __index = like })
    end
  end
end

---The members of a value that start so, its own before those that it inherits.
---@param path string
---@param start string
---@return Symbol[]
function meaning.members(path, start)
  begin()
  local list = {}
  for _, generation in ipairs(generations(path)) do
    for _, holder in ipairs(generation) do
      local members = symbols.members(holder, start)
      table.move(members, 1, #members, #list + 1, list)
      if holder:find("^R%.[^.]*$") then addComputed(list, holder:sub(3), start) end
    end
  end
  return list
end

---The definition of the function that a name holds, if that is known.
---@param symbol Symbol
---@return Symbol?
function meaning.functionOf(symbol)
  if symbol.parameters then return symbol.declared or symbol end
  begin()
  local nearest = symbol.value and chief(memberDefinitions(symbol.value))[1]
  if nearest and nearest.parameters then return nearest end
  for _, path in ipairs(symbol.value and aliases(symbol.value) or {}) do
    for _, definition in ipairs(definitionsOf(path)) do
      if definition.parameters then return definition end
    end
  end
end

-- The comment above a definition, less its annotations, and the types that those say it returns.
local function commentAbove(definition)
  local lines, help, returns = files.open(definition.name).content.lines, {}, {}
  for number = definition.line - 1, math.max(definition.line - MOST_HELP_LINES, 1), -1 do
    local comment = (lines[number] or ""):match("^%s*%-%-+%s*(.*)")
    if not comment then break end
    local returned = comment:match("^@return%s+(%S+)")
    if returned then table.insert(returns, 1, returned) end
    if not comment:find("^@") then table.insert(help, 1, comment) end
  end
  return table.concat(help, " "), table.concat(returns, ", ")
end

---Describes a function for the hints, with the parameters that a call with or without a colon
---passes.
---@param definition Symbol
---@param name string
---@param withColon boolean?
---@return Entry
function meaning.entry(definition, name, withColon)
  local parameters = { definition.isMethod and "self" or nil }
  local written = assert(definition.parameters):gsub("%-%-%[%[.-%]%]", ""):gsub("%-%-[^\n]*", "")
  for parameter in written:gmatch("[^%s,]+") do
    parameters[#parameters + 1] = parameter
  end
  if withColon then table.remove(parameters, 1) end
  local help, returns = commentAbove(definition)
  return { name = name, parameters = parameters, help = help, returns = returns }
end

return meaning
