-- A player's two-way choices, as menu items and in the save data. Online each player has their own,
-- which are kept on their own machine.
local Players = require "cairn.players"

local preferences = {}

local CHOICES = {
  { key = "icons", label = "Pieces", options = { "Chinese", "Icons" }, default = false },
  { key = "turnBoard", label = "Turn board", options = { "Off", "On" }, default = true },
  { key = "music", label = "Music", options = { "Off", "On" }, default = true },
}

-- The save is player 1's, so it stands in for what they have not chosen online.
---@param player integer
---@return Preferences
function preferences.load(player)
  local prefs, saved = {}, player == 1 and (loadData() or {}).preferences
  for _, choice in ipairs(CHOICES) do
    prefs[choice.key] = choice.default
    if type(saved) == "table" and type(saved[choice.key]) == "boolean" then
      prefs[choice.key] = saved[choice.key]
    end
    prefs[choice.key] = Players.get(player, choice.key, prefs[choice.key])
  end
  return prefs
end

---@param prefs Preferences
---@param key string
---@return MenuItem
function preferences.item(prefs, key)
  for _, choice in ipairs(CHOICES) do
    if choice.key == key then
      return { label = choice.label, options = choice.options, index = prefs[key] and 2 or 1 }
    end
  end
  error("no preference is called " .. key)
end

local function save(prefs)
  local data = loadData() or {}
  data.preferences = prefs
  saveData(data)
end

-- Takes what has been changed in a menu, and saves it.
---@param prefs Preferences
---@param menu Menu
---@param player integer
function preferences.take(prefs, menu, player)
  for _, item in ipairs(menu.items) do
    for _, choice in ipairs(CHOICES) do
      if choice.label == item.label and prefs[choice.key] ~= (item.index == 2) then
        prefs[choice.key] = item.index == 2
        if online() then
          Players.set(player, choice.key, prefs[choice.key])
        else
          save(prefs)
        end
      end
    end
  end
end

return preferences
