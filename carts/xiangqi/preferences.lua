-- A player's two-way choices, as menu items and in the save data. Online each player has their own,
-- and they last for the visit: the one save there belongs to the host.
local preferences = {}

local CHOICES = {
  { key = "icons", label = "Pieces", options = { "Chinese", "Icons" }, default = false },
  { key = "turnBoard", label = "Turn board", options = { "Off", "On" }, default = true },
  { key = "music", label = "Music", options = { "Off", "On" }, default = true },
}

---@param saved? any what `preferences` held in the save data
---@return Preferences
function preferences.new(saved)
  local prefs = {}
  for _, choice in ipairs(CHOICES) do
    prefs[choice.key] = choice.default
    if type(saved) == "table" and type(saved[choice.key]) == "boolean" then
      prefs[choice.key] = saved[choice.key]
    end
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
function preferences.take(prefs, menu)
  for _, item in ipairs(menu.items) do
    for _, choice in ipairs(CHOICES) do
      if choice.label == item.label and prefs[choice.key] ~= (item.index == 2) then
        prefs[choice.key] = item.index == 2
        if not online() then save(prefs) end
      end
    end
  end
end

return preferences
