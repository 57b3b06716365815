-- How the user has laid the editors out: lines of a name and its value, in editors.txt beside the
-- settings. Only what changed here is written, so editors that run at once keep each other's.

local HEADER = "version 1"
local PAUSE = 20 -- frames without a change, after which it is written
local MOST_LINES = 200 -- the oldest go first

local preferences = {}

local function linesOf(text)
  local lines = {}
  for line in formats.text(text):gmatch("[^\r\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

local values, changed, quiet = {}, {}, 0
for _, line in ipairs(linesOf(disk.preferences() or "")) do
  local name, value = line:match("^(%S+)%s+(.*)")
  if name then values[name] = value end
end

---@param name string
---@return string?
function preferences.get(name)
  return values[name]
end

---@param name string
---@param value string? one line; with none, it goes back to the usual
function preferences.set(name, value)
  if value == values[name] then return end
  values[name], changed[name], quiet = value, true, 0
end

local function nameOfCart(name)
  return ("%s-%016x"):format(name, formats.hash((disk.place())))
end

---A list that this cart has of its own.
---@param name string
---@return string[]
function preferences.ofCart(name)
  local items = {}
  for item in (values[nameOfCart(name)] or ""):gmatch("[^\t]+") do
    items[#items + 1] = item
  end
  return items
end

---@param name string
---@param items string[] with no tabs or line breaks
---@param mostBytes integer the items that do not fit are left out
function preferences.setOfCart(name, items, mostBytes)
  local kept = {}
  for _, item in ipairs(items) do
    if #item < mostBytes then
      kept[#kept + 1], mostBytes = item, mostBytes - #item - 1
    end
  end
  preferences.set(nameOfCart(name), #kept > 0 and table.concat(kept, "\t") or nil)
end

---Writes any changes now.
---@return string? problem
function preferences.keep()
  if not next(changed) then return nil end
  local names, text, problem = changed, disk.preferences()
  changed = {}
  if not text then return problem end
  local header, lines = HEADER, {}
  for _, line in ipairs(linesOf(text)) do
    local name = line:match("^%S*")
    if name == "version" then header = line end
    if name ~= "version" and not names[name] then lines[#lines + 1] = line end
  end
  for name in pairs(names) do
    lines[#lines + 1] = values[name] and name .. " " .. values[name]
  end
  lines = table.move(lines, math.max(#lines - MOST_LINES, 0) + 1, #lines, 2, { header })
  return select(2, disk.setPreferences(table.concat(lines, "\n") .. "\n"))
end

---Call it every frame.
---@return string? problem
function preferences.update()
  quiet = quiet + 1
  if quiet == PAUSE then return preferences.keep() end
end

return preferences
