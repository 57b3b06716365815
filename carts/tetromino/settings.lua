-- Each player's controls: the menu that sets them, and how they are kept: in the save, or online
-- on that player's own machine.

local Menu = require "cairn.menu"
local Players = require "cairn.players"
local controls = require "controls"

local settings = {}

local INSTANT = { name = "Instant", value = 0 }

local function durations(options, first, last)
  for frames = first, last do
    table.insert(options, { name = math.round(frames * 1000 / 60) .. " ms", value = frames })
  end
  return options
end

local function speeds(factors)
  local options = {}
  for i, factor in ipairs(factors) do
    options[i] = { name = "×" .. factor, value = factor }
  end
  table.insert(options, INSTANT)
  return options
end

local UP = {
  { name = "Turns", value = "turn" },
  { name = "Half turn", value = "half" },
  { name = "Drops", value = "drop" },
}

-- Each is a row of the menu, and a field of a Handling.
local SETTINGS = {
  { field = "delay", label = "Repeat delay", options = durations({}, 3, 20) },
  { field = "every", label = "Repeat rate", options = durations({ INSTANT }, 1, 6) },
  { field = "soft", label = "Soft drop", options = speeds({ 5, 10, 20, 40, 60 }) },
  { field = "up", label = "↑ key", options = UP },
}

-- Earlier saves have one setting for all three speeds.
local PRESETS = {
  Fast = { delay = 8, every = 1, soft = 60 },
  Instant = { delay = 7, every = 0, soft = 0 },
}

local function key(setting, player)
  return setting.field .. player
end

local function optionFor(setting, value)
  for _, option in ipairs(setting.options) do
    if option.value == value then return option end
  end
  return nil
end

-- Online the save is the host's, so it stands in only for what the host has not chosen there.
local function savedOption(progress, setting, player)
  local own = online() and optionFor(setting, Players.get(player, setting.field))
  local usesSave = player == 1 or not online()
  return own
    or usesSave and optionFor(setting, progress:choice(key(setting, player)))
    or optionFor(setting, controls.USUAL[setting.field])
end

---@param progress Progress
---@param player integer
---@return Handling
function settings.handling(progress, player)
  local handling = {}
  for _, setting in ipairs(SETTINGS) do
    handling[setting.field] = savedOption(progress, setting, player).value
  end
  return handling
end

---The four settings, and Back.
---@param layout MenuLayout
---@param action? string stands above them
---@return Menu
function settings.newMenu(layout, action)
  local items = { action }
  table.move(SETTINGS, 1, #SETTINGS, #items + 1, items)
  table.insert(items, "Back")
  return Menu.new(items, layout)
end

---Shows a player's settings on such a menu.
---@param menu Menu
---@param progress Progress
---@param player integer
function settings.show(menu, progress, player)
  for _, setting in ipairs(SETTINGS) do
    menu:set(setting.label, savedOption(progress, setting, player))
  end
end

local function store(progress, setting, player, value)
  if online() then return Players.set(player, setting.field, value) end
  progress:choose(key(setting, player), value)
end

---Saves those that have been changed on it.
---@param menu Menu
---@param progress Progress
---@param player integer
function settings.keep(menu, progress, player)
  for _, setting in ipairs(SETTINGS) do
    local value = menu:value(setting.label).value
    if value ~= savedOption(progress, setting, player).value then
      store(progress, setting, player, value)
    end
  end
end

---Takes over the settings of an earlier save, once.
---@param progress Progress
function settings.adopt(progress)
  local old = (loadData() or {}).settings
  if type(old) ~= "table" then return end
  local handling = PRESETS[old.Repeat] or {}
  for _, setting in ipairs(SETTINGS) do
    local value = setting.field == "up" and old["↑ key"] == "Drops" and "drop"
      or handling[setting.field]
    if value then progress:choose(key(setting, 1), value) end
  end
  if math.type(old.Level) == "integer" then progress:choose("First level", old.Level) end
  local data = loadData() or {}
  data.settings = nil
  saveData(data)
end

return settings
