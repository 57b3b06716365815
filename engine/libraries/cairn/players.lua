-- The people in an online game: names that fit a space, and what each keeps on their own machine.
-- That data comes from another machine, so nothing is assumed about what it holds.

local MOST_GAMES = 9999
local ELLIPSIS = "…"

local Players = {}

---@class Choices what a menu's `remember` needs
---@field choice fun(self, label: string): any
---@field choose fun(self, label: string, name: string|number|boolean)

local function shortened(name)
  return (name:sub(1, utf8.offset(name, -1) - 1):gsub(" +$", ""))
end

---A player's name, less any characters that the font lacks, and cut short to fit a width.
---@param player integer
---@param width? number in pixels, in the font in use
---@return string name "P2" and so on, if nothing of it can be shown
function Players.name(player, width)
  local name = playerName(player)
  if not fontHas(name) then
    local function shown(character)
      return fontHas(character) and character or ""
    end
    name = name:gsub(utf8.charpattern, shown):match("^ *(.-) *$")
  end
  if name ~= "" and not (width and textWidth(name) > width) then return name end
  if name == "Player " .. player then name = "" end
  while name ~= "" and textWidth(name .. ELLIPSIS) > width do
    name = shortened(name)
  end
  return name == "" and "P" .. player or name .. ELLIPSIS
end

---A value kept by `set`. With a default, a value of any other type counts as missing.
---@param player integer
---@param key string
---@param default? any
---@return any
function Players.get(player, key, default)
  local value = (loadPlayerData(player) or {})[key]
  if value == nil or default ~= nil and type(value) ~= type(default) then return default end
  return value
end

---Keeps a value on a player's own machine. nil forgets it. Offline, this does nothing.
---@param player integer
---@param key string
---@param value any
function Players.set(player, key, value)
  local data = loadPlayerData(player) or {}
  if not online() or data[key] == value then return end
  data[key] = value
  savePlayerData(data, player)
end

---A whole number kept by `set`, from 0 to `most`.
---@param player integer
---@param key string
---@param most? integer
---@return integer count 0 if there is none
function Players.count(player, key, most)
  return math.clamp(math.tointeger(Players.get(player, key, 0)) or 0, 0, most or math.maxinteger)
end

local Choices = {}
Choices.__index = Choices

function Choices:choice(label)
  return Players.get(self.player, "choices", {})[label]
end

function Choices:choose(label, name)
  local all = Players.get(self.player, "choices", {})
  if all[label] == name then return end
  all[label] = name
  Players.set(self.player, "choices", all)
end

---Stands in for a progress as a menu's `remember`, so that the settings are this player's own.
---@param player integer
---@return Choices
function Players.choices(player)
  return setmetatable({ player = player }, Choices)
end

---Adds a finished game to every player's record, if there are two or more.
---@param winner? integer nil for a draw
function Players.finish(winner)
  if playerCount() < 2 then return end
  for player = 1, playerCount() do
    local key = not winner and "drawn" or winner == player and "won" or "lost"
    Players.set(player, key, Players.count(player, key, MOST_GAMES - 1) + 1)
  end
end

---A player's record, as "3W 1L", or "3W 1L 2D" with draws.
---@param player integer
---@return string
function Players.record(player)
  local won, lost =
    Players.count(player, "won", MOST_GAMES), Players.count(player, "lost", MOST_GAMES)
  local drawn = Players.count(player, "drawn", MOST_GAMES)
  return (drawn > 0 and "%dW %dL %dD" or "%dW %dL"):format(won, lost, drawn)
end

---A player's name and record on one line. The name gives way to fit the width.
---@param player integer
---@param width number
---@return string
function Players.caption(player, width)
  local record = "  " .. Players.record(player)
  return Players.name(player, width - textWidth(record)) .. record
end

return Players
