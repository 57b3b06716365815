-- A value as a person would write it, with big and deep tables cut short. Runs none of its code.

local WIDTH, MAX_FIELDS, MAX_DEPTH, MAX_STRING = 60, 40, 3, 300
local MAX_SORTED = 1000 -- of a larger table, only so many of the first keys

local function showFlat(value)
  local kind = type(value)
  if kind == "string" then
    local quoted = ("%q"):format(value:sub(1, MAX_STRING)):gsub("\\\n", "\\n")
    return #value > MAX_STRING and quoted .. "..." or quoted
  elseif kind == "function" then
    local info = debug.getinfo(value, "S")
    return info.what == "C" and "function"
      or ("function (%s:%d)"):format(info.short_src, info.linedefined)
  elseif kind == "userdata" then
    return (debug.getmetatable(value) or {}).__name or kind
  elseif kind == "thread" then
    return coroutine.status(value) .. " coroutine"
  end
  return kind == "table" and "{...}" or tostring(value)
end

local function comesFirst(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  return (type(a) == "number" or type(a) == "string") and a < b
end

local function label(key, position)
  if key == position then return "" end
  if type(key) == "string" and key:find("^[%a_][%w_]*$") then return key .. " = " end
  return "[" .. showFlat(key) .. "] = "
end

local function show(value, depth, outer)
  if type(value) ~= "table" then return showFlat(value) end
  if outer[value] then return "{cycle}" end
  if next(value) == nil then return "{}" end
  if depth > MAX_DEPTH then return "{...}" end
  local keys, parts, count = {}, {}, 0
  for key in next, value do
    count = count + 1
    if count <= MAX_SORTED then keys[count] = key end
  end
  table.sort(keys, comesFirst)
  outer[value] = true
  for position = 1, math.min(#keys, MAX_FIELDS) do
    local key = keys[position]
    parts[position] = label(key, position) .. show(rawget(value, key), depth + 1, outer)
  end
  outer[value] = nil
  if count > MAX_FIELDS then parts[#parts + 1] = ("... %d more"):format(count - MAX_FIELDS) end

  local flat = table.concat(parts, ", ")
  if not flat:find("\n") and (#flat <= WIDTH or not flat:find("[{=]")) then
    return "{ " .. flat .. " }"
  end
  return "{\n  " .. table.concat(parts, ",\n"):gsub("\n", "\n  ") .. "\n}"
end

---@param value any
---@return string
return function(value)
  return show(value, 1, {})
end
