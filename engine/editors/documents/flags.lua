-- Edits to flags.txt that touch only the lists concerned, and keep every flag's number.

local Document = require "documents.document"

local flags = { COUNT = 8 }

---@class Flags
---@field names table<integer, string> from 0; empty for a flag with no name
---@field bits string a byte for each sprite

---@param document TextDocument
---@return Flags? flags
---@return string? problem
local function parse(document)
  local names, bits = formats.readFlags(document.name, document.removed and "" or document:text())
  if not names then return nil, bits end
  return { names = names, bits = bits }
end

flags.read = Document.cached(parse)

---@param read Flags
---@param sprite integer
---@param flag integer
---@return boolean
function flags.has(read, sprite, flag)
  return (read.bits:byte(sprite + 1) or 0) & 1 << flag ~= 0
end

-- The lines of one flag: where each one's head ends, and where its list does.
local function linesOf(document, read, flag)
  local found = {}
  for number, line in ipairs(document.content.lines) do
    local head, list = line:match("^([^#:]*):([^#]*)")
    local name = head and head:match("^%s*(.-)%s*$")
    local given = head and tonumber((name .. " "):match("^(%d+)%s") or "")
    if head and (given == flag or (not given and name == read.names[flag])) then
      found[#found + 1] = { number = number, headEnd = #head, list = (list:gsub("%s+$", "")) }
    end
  end
  return found
end

-- Rewrites a line's list with a sprite in it or not, unless it is so already.
local function setInList(document, line, sprite, on)
  local ranges, had = {}, false
  for from, to in line.list:gmatch("(%d+)%-?(%d*)") do
    local first, last = tonumber(from, 10), tonumber(to == "" and from or to, 10)
    had = had or (first <= sprite and sprite <= last)
    if first < sprite then ranges[#ranges + 1] = { first, math.min(last, sprite - 1) } end
    if last > sprite then ranges[#ranges + 1] = { math.max(first, sprite + 1), last } end
  end
  if had == on then return end
  if on then ranges[#ranges + 1] = { sprite, sprite } end
  table.sort(ranges, function(a, b)
    return a[1] < b[1]
  end)
  local text = ""
  for i, range in ipairs(ranges) do
    local following = ranges[i + 1]
    if following and following[1] <= range[2] + 1 then
      following[1], following[2] = range[1], math.max(range[2], following[2])
    else
      text = text .. " " .. range[1] .. (range[2] > range[1] and "-" .. range[2] or "")
    end
  end
  document:replaceIn(line.number, line.headEnd + 1, line.headEnd + 1 + #line.list, text)
end

local function readToEdit(document)
  if document.removed then document:load("") end
  return (flags.read(document))
end

---@param document TextDocument
---@param sprite integer
---@param flag integer
---@param on boolean
function flags.set(document, sprite, flag, on)
  local read = readToEdit(document)
  if not read or flags.has(read, sprite, flag) == on then return end
  local lines = linesOf(document, read, flag)
  if #lines == 0 then return document:append(("%d: %d"):format(flag, sprite)) end
  for i = 1, on and 1 or #lines do
    setInList(document, lines[i], sprite, on)
  end
end

---@param document TextDocument
---@param flag integer
---@param name string empty for none
---@return string? problem
function flags.rename(document, flag, name)
  local read = readToEdit(document)
  if not read or read.names[flag] == name then return nil end
  if name ~= "" and not name:find("^%a[%w_]*$") then return "A name is letters, digits and _" end
  local head, lines =
    name == "" and tostring(flag) or flag .. " " .. name, linesOf(document, read, flag)
  for _, line in ipairs(lines) do
    document:replaceIn(line.number, 0, line.headEnd, head)
  end
  if #lines == 0 then document:append(head .. ":") end
  local _, problem = flags.read(document)
  if problem then document:cancel() end
  return problem
end

return flags
