-- Runs a line typed at the prompt, with the cart's top-level locals in scope. Returns its results
-- as text, and whether it can have changed anything.

local cells = require "reload.cells"
local code = require "reload.code"
local show = require "reload.show"
local world = require "reload.world"

local line = ...
local registry = debug.getregistry()
local globals = registry[native.GLOBALS]

-- name -> Cell, or false for a local that no function uses. Earlier files hide later ones, and
-- main.lua is the first.
local function findLocals()
  local live, found = world.live(), {}
  for _, module in ipairs(registry[native.ORDER]) do
    local file = registry[native.MODULES][module] ~= nil and native.fileOf("old", module)
    if file then
      local version, own = code.read("old", file), {}
      local used = cells.ofTopLevel(version, live.closures[file] or {})
      for _, key in ipairs(version.topLocals) do
        own[key:match("[^#]*")] = used[key] or false
      end
      for name, cell in pairs(own) do
        local hidden = found[name] or (module ~= "main" and rawget(globals, name) ~= nil)
        if not hidden then found[name] = cell end
      end
    end
  end
  return found
end

local locals = findLocals()
local scope = setmetatable({}, {
  __index = function(_, name)
    if locals[name] then return cells.get(locals[name]) end
    if locals[name] == false and rawget(globals, name) == nil then
      error(name .. " is a local that no function uses, so it no longer exists", 0)
    end
    return globals[name]
  end,
  __newindex = function(_, name, value)
    if locals[name] then
      cells.set(locals[name], value)
    else
      globals[name] = value
    end
  end,
  __metatable = false,
})

local expression = load("return " .. line, "=prompt", "t", scope)
local chunk, problem = load(line, "=prompt", "t", scope)
if not expression and not chunk then error(problem, 0) end

local ourStrings = debug.getmetatable("")
debug.setmetatable("", native.cartStrings)
local results = table.pack((expression or chunk --[[@as function]])())
debug.setmetatable("", ourStrings)

local lines = {}
for i = 1, results.n do
  lines[i] = show(results[i]) .. "\n"
end
return table.concat(lines),
  not expression or line:find("[({\"']") ~= nil or line:find("%[[[=]") ~= nil
