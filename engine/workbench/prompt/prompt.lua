-- Runs a line typed at the prompt, with the cart's top-level locals in scope. Returns its results
-- as text, whether it can have changed anything, and the first result itself.

---A top-level local is an upvalue of some closure; false if no function uses it.
---@alias Local {closure: function, index: integer}|false

---@type string, table, table<string, Local>[], table, fun(value: any): string
local line, globals, files, cartStrings, show = ...

-- Earlier files hide later ones. The first is main.lua, and only its locals hide globals.
---@type table<string, Local>
local locals = {}
for number, own in ipairs(files) do
  for name, where in pairs(own) do
    local hidden = locals[name] or (number > 1 and rawget(globals, name) ~= nil)
    if not hidden then locals[name] = where end
  end
end

local scope = setmetatable({}, {
  __index = function(_, name)
    local where = locals[name]
    if where then return (select(2, debug.getupvalue(where.closure, where.index))) end
    if where == false and rawget(globals, name) == nil then
      error(name .. " is a local that no function uses, so it no longer exists", 0)
    end
    return globals[name]
  end,
  __newindex = function(_, name, value)
    local where = locals[name]
    if where then
      debug.setupvalue(where.closure, where.index, value)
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
debug.setmetatable("", cartStrings)
local results = table.pack((expression or chunk --[[@as function]])())
debug.setmetatable("", ourStrings)

local lines = {}
for i = 1, results.n do
  lines[i] = show(results[i]) .. "\n"
end
return table.concat(lines),
  not expression or line:find("[({\"']") ~= nil or line:find("%[[[=]") ~= nil,
  results[1]
