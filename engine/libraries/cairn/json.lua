-- JSON to tables and back. Integers and floats keep their kind and every digit, and an object's
-- keys are written in order, so equal values give equal text.

local MAX_DEPTH = 200
local MAX_NULLS = 1000 -- that may be written for the gaps in one list

local UNESCAPED = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local ESCAPED = { ['"'] = '\\"', ["\\"] = "\\\\" }
for byte = 0, 31 do
  ESCAPED[string.char(byte)] = ("\\u%04x"):format(byte)
end
for letter, character in pairs(UNESCAPED) do
  ESCAPED[character] = "\\" .. letter
end
UNESCAPED['"'], UNESCAPED["\\"], UNESCAPED["/"] = '"', "\\", "/"

local SLIPS = {
  ["'"] = "strings take double quotes",
  ["“"] = "strings take plain double quotes",
  ["/"] = "JSON has no comments",
  ["\u{a0}"] = "that is a no-break space",
}

-- The metatable of a table that was `{}`, so that it is not written back as `[]`.
local EMPTY_OBJECT = {}

local Json = {}

-- Stands for `null` where nil cannot: give it to `encode`, or to `decode` as the option `null`.
Json.null = {}

-- Each reader takes the source and a place in it, and gives a value and the place after it.

local function failAt(source, at, problem)
  local before, breaks = ("\n" .. source:sub(1, at - 1)):gsub("\r\n?", "\n"):gsub("\n", "\n")
  local column = utf8.len(before:match("^.*\n(.*)")) + 1
  error(("line %d, column %d: %s"):format(breaks, column, problem), 0)
end

local function failExpecting(source, at, expected)
  local found = source:match("^[%w_.+-]+", at) or source:match("^" .. utf8.charpattern, at)
  if not found then failAt(source, at, "expected " .. expected .. ", but the text ends") end
  local slip = SLIPS[found] and " (" .. SLIPS[found] .. ")" or ""
  local shown = found:sub(1, 20):gsub("[\0-\31]", ESCAPED)
  failAt(source, at, ("expected %s, not '%s'%s"):format(expected, shown, slip))
end

---The next byte that is not a space, and its place.
local function peek(source, at)
  at = source:find("[^ \t\r\n]", at) or #source + 1
  return source:sub(at, at), at
end

local function readEscape(source, at)
  local plain = UNESCAPED[source:sub(at + 1, at + 1)]
  if plain then return plain, at + 2 end
  local digits = source:match("^\\u(%x%x%x%x)", at)
  if not digits then failAt(source, at, "this is no escape; write \\\\ for a backslash") end
  local code = tonumber(digits, 16)
  if code < 0xd800 or code > 0xdfff then return utf8.char(code), at + 6 end
  local low = code < 0xdc00 and source:match("^\\u([dD][c-fC-F]%x%x)", at + 6)
  if not low then return failAt(source, at, "\\u" .. digits .. " is only half of a character") end
  return utf8.char(0x10000 + (code - 0xd800 << 10) + tonumber(low, 16) - 0xdc00), at + 12
end

local function readString(source, start)
  local parts, at = nil, start + 1
  while true do
    local stop = source:find('["\\\0-\31]', at) or #source + 1
    local mark, plain = source:sub(stop, stop), source:sub(at, stop - 1)
    if mark == '"' then return parts and table.concat(parts) .. plain or plain, stop + 1 end
    if mark == "" or mark == "\n" or mark == "\r" then
      failAt(source, start, "this string is not closed on its line")
    end
    if mark ~= "\\" then failAt(source, stop, "write this character as " .. ESCAPED[mark]) end
    local character
    character, at = readEscape(source, stop)
    parts = parts or {}
    parts[#parts + 1] = plain .. character
  end
end

local function readNumber(source, at, word)
  local rest = word:match("^-?0(.*)") or word:match("^-?[1-9]%d*(.*)")
  rest = rest and (rest:match("^%.%d+(.*)") or rest)
  local number = rest and (rest == "" or rest:find("^[eE][+-]?%d+$")) and tonumber(word)
  if not number then return failExpecting(source, at, "a value") end
  if math.abs(number) == math.huge then failAt(source, at, "this number is too large") end
  return word == "-0" and -0.0 or number
end

local readValue

local function readItems(source, at, depth, null, closer)
  if depth > MAX_DEPTH then failAt(source, at, "this is over " .. MAX_DEPTH .. " levels deep") end
  local items, count = {}, 0
  local mark
  mark, at = peek(source, at + 1)
  if mark == closer then
    return setmetatable(items, closer == "}" and EMPTY_OBJECT or nil), at + 1
  end
  while true do
    count = count + 1
    local key = count
    if closer == "}" then
      if mark ~= '"' then failExpecting(source, at, "a key in double quotes") end
      key, at = readString(source, at)
      mark, at = peek(source, at)
      if mark ~= ":" then failExpecting(source, at, "':'") end
      mark, at = peek(source, at + 1)
    end
    items[key], at = readValue(source, mark, at, depth, null)
    mark, at = peek(source, at)
    if mark == closer then return items, at + 1 end
    if mark ~= "," then failExpecting(source, at, "',' or '" .. closer .. "'") end
    local comma = at
    mark, at = peek(source, at + 1)
    if mark == closer then failAt(source, comma, "leave out the comma after the last item") end
  end
end

readValue = function(source, mark, at, depth, null)
  if mark == '"' then return readString(source, at) end
  if mark == "{" then return readItems(source, at, depth + 1, null, "}") end
  if mark == "[" then return readItems(source, at, depth + 1, null, "]") end
  local word = source:match("^[%w_.+-]*", at)
  if word == "true" or word == "false" then return word == "true", at + #word end
  if word == "null" then return null, at + #word end
  return readNumber(source, at, word), at + #word
end

local function readAll(source, null)
  if source:find("^\xff\xfe") or source:find("^\xfe\xff") then
    failAt(source, 1, "this is UTF-16; save it as UTF-8")
  end
  if source:find("^\u{feff}") then source = source:sub(4) end
  local _, flaw = utf8.len(source)
  if flaw then failAt(source, flaw, "this is not UTF-8; save it as that") end
  local mark, at = peek(source, 1)
  local value, after = readValue(source, mark, at, 0, null)
  mark, at = peek(source, after)
  if mark ~= "" then failExpecting(source, at, "nothing more") end
  return value
end

---The value that the text holds. `null` gives nil, or the option `null`. An error gives the line
---and column.
---@param source string
---@param options? {null?: any}
---@return any
function Json.decode(source, options)
  if type(source) ~= "string" then
    error("json.decode: expected a string, not " .. type(source), 2)
  end
  local ok, result = pcall(readAll, source, options and options.null)
  if not ok then error("json.decode: " .. result, 2) end
  return result
end

-- A writer is a list of the pieces so far. Its `path` has the keys that lead to the value in hand,
-- and `open` the tables that hold it.

local function refuse(writer, problem)
  local place = "value"
  for depth, key in ipairs(writer.path) do
    if depth <= 8 then place = place .. (math.type(key) and "[" .. key .. "]" or "." .. key) end
  end
  error(place .. (#writer.path > 8 and "... " or " ") .. problem, 0)
end

local function quoted(writer, words)
  if not utf8.len(words) then refuse(writer, "holds bytes that are not UTF-8") end
  return '"' .. words:gsub('["\\\0-\31]', ESCAPED) .. '"'
end

local function digitsOf(writer, number)
  if math.type(number) == "integer" then return tostring(number) end
  if number ~= number or math.abs(number) == math.huge then
    refuse(writer, "is " .. tostring(number) .. ", which JSON cannot hold")
  end
  for precision = 15, 17 do
    local digits = ("%." .. precision .. "g"):format(number)
    if not digits:find("[.e]") then digits = digits .. ".0" end
    if tonumber(digits) == number then return digits end
  end
end

---The keys of an object in order, or nil and the length of a list.
local function shapeOf(writer, items)
  local names, count, length = {}, 0, 0
  for key in next, items do
    if type(key) == "string" then
      names[#names + 1] = key
    elseif math.type(key) == "integer" and key > 0 then
      count, length = count + 1, math.max(length, key)
    else
      refuse(writer, "has the key " .. tostring(key) .. ": keys must be strings, or count from 1")
    end
  end
  if count > 0 and #names > 0 then refuse(writer, "has both numbers and strings as keys") end
  if length - count > MAX_NULLS then
    refuse(writer, "has too many gaps for a list; use strings as keys")
  end
  if #names == 0 and (count > 0 or getmetatable(items) ~= EMPTY_OBJECT) then return nil, length end
  table.sort(names)
  return names, #names
end

local writeValue

local function writeTable(writer, items, margin)
  local path, indent = writer.path, writer.indent
  if writer.open[items] then refuse(writer, "is a table that holds itself") end
  if #path == MAX_DEPTH then refuse(writer, "is over " .. MAX_DEPTH .. " levels deep") end
  local names, length = shapeOf(writer, items)
  local inner = margin .. indent
  writer.open[items] = true
  writer[#writer + 1] = names and "{" or "["
  for i = 1, length do
    local key = names and names[i] or i
    local label = names and quoted(writer, key) .. (margin == "" and ":" or ": ") or ""
    writer[#writer + 1] = (i > 1 and "," or "") .. inner .. label
    path[#path + 1] = key
    writeValue(writer, rawget(items, key), inner)
    path[#path] = nil
  end
  writer[#writer + 1] = (length > 0 and margin or "") .. (names and "}" or "]")
  writer.open[items] = nil
end

writeValue = function(writer, value, margin)
  local kind = type(value)
  if value == nil or rawequal(value, Json.null) then
    writer[#writer + 1] = "null"
  elseif kind == "boolean" then
    writer[#writer + 1] = tostring(value)
  elseif kind == "number" then
    writer[#writer + 1] = digitsOf(writer, value)
  elseif kind == "string" then
    writer[#writer + 1] = quoted(writer, value)
  elseif kind == "table" then
    writeTable(writer, value, margin)
  else
    refuse(writer, "is a " .. kind .. ", which JSON cannot hold")
  end
end

---The text of a value, on one line unless there is an `indent` of so many spaces. A table must have
---only strings as keys, or be a list, whose gaps become `null`. An empty one is `[]`.
---@param value any
---@param options? {indent?: integer}
---@return string
function Json.encode(value, options)
  local indent = options and options.indent
  local writer = { path = {}, open = {}, indent = (" "):rep(indent or 0) }
  local ok, problem = pcall(writeValue, writer, value, indent and "\n" or "")
  if not ok then error("json.encode: " .. problem, 2) end
  return table.concat(writer)
end

return Json
