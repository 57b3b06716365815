-- Opening the code at a place that the game, the profiler or a test has named.

local dock = require "debug.dock"
local files = require "project.files"
local openFiles = require "code.open_files"
local sources = require "code.sources"
local status = require "ui.status"
local tabs = require "frame.tabs"

local places = {}

---The first "file.lua:12" in a text.
---@param text string
---@return string? file
---@return integer? line
function places.find(text)
  local file, line = text:match("^([^:\n(]+%.lua):(%d+)")
  if not file then
    file, line = text:match("%(([^:\n(]+%.lua):(%d+)%)")
  end
  return file, file and math.tointeger(tonumber(line))
end

-- The nearest line with the text that this one had.
local function follow(lines, line, bytesThen)
  local number, wanted = 0, nil
  for text in (formats.text(bytesThen):gsub("\r\n?", "\n") .. "\n"):gmatch("(.-)\n") do
    number = number + 1
    if number == line then wanted = text end
  end
  for distance = 0, wanted and math.max(#lines, line) or -1 do
    if lines[line + distance] == wanted then return line + distance end
    if lines[line - distance] == wanted then return line - distance end
  end
  return line
end

---@param file string
---@param line integer
---@param bytesThen string? the file when that line was named, if it may have been edited since
function places.open(file, line, bytesThen)
  local isLibrary = file:find("^cairn/") and sources.module((file:gsub("%.lua$", ""))) == file
  if not isLibrary and not (files.exists(file) and tabs.of(file) == tabs.CODE) then
    return status.complain(file .. " is not a file of the cart")
  end
  if bytesThen then line = follow(files.open(file).content.lines, line, bytesThen) end
  openFiles.jump { name = file, line = line, col = 0 }
  openFiles.page().cursor:moveHome(false)
  dock.focused = false
end

return places
