-- The page before a game for two. Each player works a menu of their own, so that both can set their
-- controls at once, at one keyboard or online.

local Pad = require "cairn.pad"
local settings = require "settings"

---@class Lobby
---@field menus Menu[] by player, as are the rest
---@field pads Pad[]
---@field isReady boolean[]
---@field wins integer[] matches since the cart started
local Lobby = {}
Lobby.__index = Lobby

local MENU_Y = { 40, 126 }

---@param sounds table<string, string>
---@return Lobby
function Lobby.new(sounds)
  local lobby = { menus = {}, pads = {}, isReady = {}, wins = { 0, 0 } }
  for player, y in ipairs(MENU_Y) do
    lobby.menus[player] = settings.newMenu({ y = y, width = 116, sounds = sounds }, "Ready")
    lobby.pads[player] = Pad.new()
  end
  return setmetatable(lobby, Lobby)
end

---Screens calls this with any player's pad, and does not say whose. `work` reads them instead.
function Lobby.update() end

---@param progress Progress
function Lobby:open(progress)
  for player, menu in ipairs(self.menus) do
    settings.show(menu, progress, player)
    menu.index, self.isReady[player] = 1, false
    self.pads[player]:read(player) -- so that the click that opened it is not a click on it
  end
end

---Call it once a frame.
---@param progress Progress
---@return "start"|"back"|nil
function Lobby:work(progress)
  for player, menu in ipairs(self.menus) do
    local event, label = menu:update(self.pads[player]:read(player))
    if event == "change" then settings.keep(menu, progress, player) end
    if event == "choose" and label == "Ready" then
      self.isReady[player] = true
    elseif event == "back" and self.isReady[player] or event == "change" then
      self.isReady[player] = false
    elseif event == "back" or event == "choose" then
      return "back"
    end
  end
  return self.isReady[1] and self.isReady[2] and "start" or nil
end

return Lobby
