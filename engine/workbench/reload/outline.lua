-- Names the functions in a source file, so that two versions of it can be matched up without line
-- numbers. The source has already compiled, so a scan of its tokens is enough.

local outline = {}

---@class Outlined
---@field name string what it is defined as or assigned to; "" if nothing
---@field text string its tokens, without comments or spacing

local OPENS_BLOCK = { ["if"] = true, ["do"] = true, ["repeat"] = true }
local CLOSES_BLOCK = { ["end"] = true, ["until"] = true }

-- Where a long string or comment that opens at `at` ends; nil if none opens there.
local function longBracketEnd(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and select(2, source:find("]" .. level .. "]", at, true))
end

local function quotedEnd(source, at)
  local stops = "[\\" .. source:sub(at, at) .. "]"
  local stop = source:find(stops, at + 1)
  while source:sub(stop, stop) == "\\" do
    stop = source:find(stops, stop + 2)
  end
  return stop
end

local function tokenize(source)
  local tokens = {}
  local at = source:find("%S", #(source:match("^#![^\n]*") or "") + 1)
  while at do
    local _, last = source:find("^[%w_]+", at)
    local isComment = not last and source:find("^%-%-", at)
    if isComment then
      last = longBracketEnd(source, at + 2) or source:find("[\r\n]", at) or #source
    elseif not last then
      last = source:find("^[\"']", at) and quotedEnd(source, at)
        or longBracketEnd(source, at)
        or select(2, source:find("^[=~<>]=", at))
        or at
    end
    if not isComment then tokens[#tokens + 1] = source:sub(at, last) end
    at = source:find("%S", last + 1)
  end
  return tokens
end

-- What the value that starts at tokens[at] is assigned to, such as "a.b" or "keys[3]"; or "".
local function targetOf(tokens, at)
  if tokens[at - 1] ~= "=" then return "" end
  local first = at - 2
  while true do
    if tokens[first] == "]" and tokens[first - 2] == "[" then
      first = first - 2
      if not (tokens[first - 1] or ""):find("^[%w_%]]") then break end
      first = first - 1
    elseif tokens[first - 1] == "." then
      first = first - 2
    else
      break
    end
  end
  return table.concat(tokens, "", first, at - 2)
end

local function declaredName(tokens, at)
  local last = at
  while tokens[last + 1] ~= "(" do
    last = last + 1
  end
  return (table.concat(tokens, "", at + 1, last):gsub(":", "."))
end

local function within(outer, name)
  if outer == "" then return name end
  return name == "" and outer .. "[]" or outer .. "." .. name
end

---Every function in the order that it starts, which is the order that Lua compiles them in.
---@param source string
---@return Outlined[]
function outline.read(source)
  local tokens, functions = tokenize(source), {}
  -- Open blocks and table constructors. `path` names the table that a function would be put in.
  local open = { { path = "" } }
  for at, token in ipairs(tokens) do
    local path = open[#open].path
    if token == "function" then
      local declared = declaredName(tokens, at)
      local name = declared ~= "" and declared or within(path, targetOf(tokens, at))
      functions[#functions + 1] = { name = name }
      open[#open + 1] = { path = "", start = at, outlined = functions[#functions] }
    elseif token == "{" then
      open[#open + 1] = { path = within(path, targetOf(tokens, at)) }
    elseif OPENS_BLOCK[token] then
      open[#open + 1] = { path = "" }
    elseif CLOSES_BLOCK[token] or token == "}" then
      local closed = table.remove(open)
      if closed.outlined then closed.outlined.text = table.concat(tokens, " ", closed.start, at) end
    end
  end
  return functions
end

return outline
