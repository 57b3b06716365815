-- Keeps the symbols of the cart's Lua files, and of the libraries that it requires, up to date.

local files = require "project.files"

local LONGEST_DRAFT = 100 -- lines

local sources = {}

-- What was last read of each file: the whole of a content at a stamp, and perhaps a draft since.
local states = {} ---@type table<string, {content: table, stamp: integer, result: string, draft: string?}>
local names, namesAt = {}, nil

local function readWhole(document)
  local content = document.content
  local text = document.removed and "" or table.concat(content.lines, "\n")
  states[document.name] =
    { content = content, stamp = document.stamp, result = symbols.read(document.name, text) }
  content.unreadFrom = math.maxinteger
end

-- Given a line, it may read only a draft: the lines from the first edit to that one.
local function read(document, line)
  local state, content = states[document.name], document.content
  if not state or state.content ~= content then return readWhole(document) end
  if state.stamp == document.stamp and not state.draft then return end
  local first = content.unreadFrom
  if not line or line - first > LONGEST_DRAFT or first == math.maxinteger then
    return readWhole(document)
  end
  local draft = document.stamp .. ":" .. line
  if line < first or state.draft == draft then return end
  state.draft = draft
  symbols.read(document.name, table.concat(content.lines, "\n", first, line), first)
end

---The cart's Lua files.
---@return string[]
function sources.names()
  if namesAt == files.clock() then return names end
  names, namesAt = {}, files.clock()
  for _, name in ipairs(files.names()) do
    if name:lower():find("%.lua$") and not files.open(name).removed then
      names[#names + 1] = name
    end
  end
  return names
end

---Reads one file that never was, so that no frame need read them all.
---@return boolean found
function sources.readAhead()
  for _, name in ipairs(sources.names()) do
    if not states[name] then
      readWhole(files.open(name))
      return true
    end
  end
  return false
end

---Reads what has changed. Given the line that is being typed, it is quick however long that file is.
---@param document TextDocument?
---@param line integer?
function sources.refresh(document, line)
  for _, name in ipairs(sources.names()) do
    if not states[name] and files.open(name) ~= document then read(files.open(name)) end
  end
  for name in pairs(states) do
    if files.open(name) ~= document then read(files.open(name)) end
  end
  if document then read(document, line) end
end

-- A library's source stands in the blank document of its name, which is never saved.
local function openLibrary(name)
  local source = studio.library(name)
  local document = source and files.open(name)
  if not document or document.removed then return document end
  if not document.content.readOnly then
    document.content = document:decode(source)
    document.content.readOnly = name .. " is built in, so it cannot be changed here"
  end
  return document
end

---The file that `require` would load.
---@param stem string the module's name, with slashes
---@return string? name
---@return string? result the path of what it returns
function sources.module(stem)
  local document
  for _, name in ipairs(sources.names()) do
    if name == stem .. ".lua" or (name == stem .. "/init.lua" and not document) then
      document = files.open(name)
    end
  end
  document = document or openLibrary(stem .. ".lua")
  if not document then return nil end
  if not states[document.name] then read(document) end
  return document.name, states[document.name].result
end

return sources
