-- What the code editor knows of the API: the console's own entries, and Lua's names.

local files = require "project.files"

local LUA_GLOBALS =
  "assert error getmetatable ipairs next pairs pcall require select setmetatable tonumber tostring type"
local BUTTONS = { "left", "right", "up", "down", "a", "b", "x", "y", "start" }

---@class Entry
---@field name string
---@field parameters string[]? nil if they are not known
---@field returns string?
---@field help string?

local reference = {}

---By name: "sprite", "math.clamp", or for a method ":dig".
---@type table<string, Entry>
reference.entries = {}

local function parameterNames(declared)
  local names = {}
  for item in declared:gsub("%b{}", ""):gsub("%b<>", ""):gsub("%b()", ""):gmatch("[^,]+") do
    names[#names + 1] = item:match("[^%s:]+")
  end
  return names
end

for name in LUA_GLOBALS:gmatch("%S+") do
  reference.entries[name] = { name = name }
end
for library, members in pairs { math = math, string = string, table = table, coroutine = coroutine } do
  for member in pairs(members) do
    reference.entries[library .. "." .. member] = { name = library .. "." .. member }
  end
end
for _, entry in ipairs(studio.reference()) do
  local key = entry.name:match(":.*") or entry.name
  if entry.area ~= "Tests" and not (key ~= entry.name and reference.entries[key]) then
    entry.parameters = parameterNames(entry.parameters)
    reference.entries[key] = entry
  end
end

local function stems(pattern)
  return function()
    local list = {}
    for _, name in ipairs(files.names()) do
      list[#list + 1] = name:match(pattern)
    end
    return list
  end
end

local function buttons()
  return BUTTONS
end

local function modules()
  local list = {}
  for _, names in ipairs { files.names(), studio.libraries() } do
    for _, name in ipairs(names) do
      local stem = files.role(name) == "code" and name ~= files.MAIN and name:match("^(.*)%.lua$")
      list[#list + 1] = stem and stem:gsub("/init$", ""):gsub("/", ".") or nil
    end
  end
  return list
end

local sounds = stems("^sounds/(.*)%.%a+$")

---For a function whose first argument is one of a few strings, what gives those.
---@type table<string, fun(): string[]>
reference.choices = {
  button = buttons,
  pressed = buttons,
  released = buttons,
  repeated = buttons,
  playSound = sounds,
  stopSound = sounds,
  soundPlaying = sounds,
  playMusic = stems("^music/(.*)%.%a+$"),
  require = modules,
  image = stems("^(.*)%.png$"),
}

return reference
