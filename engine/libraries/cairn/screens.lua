-- The way through a game: a title that plays itself, play, pause, game over and retry.
-- It keeps track of the screen and works the menus. The cart runs the game and draws.

local Menu = require "cairn.menu"
local Pad = require "cairn.pad"

local PLAYERS = 4
local DEMO_AFTER = 180 -- frames on the title before the first demo
local DEMO_REST = 120 -- frames between one demo's end and the next
local OVER_LOCK = 40 -- frames in which game over ignores buttons still being mashed

---@class ScreensOptions
---@field title? Menu any action on it starts a game
---@field paused? Menu
---@field over? Menu
---@field layout? MenuLayout for the menus that are not given
---@field pauseButton? { x: number, y: number, width: number, height: number } a click there pauses
---@field demoAfter? integer
---@field overLock? integer

---@class Screens
---@field name "title"|"play"|"paused"|"over"
---@field previous? string the screen before this one
---@field age integer frames on this screen
---@field idle integer frames on this screen since it was last touched
---@field demo boolean the title has a game playing itself
---@field touched boolean a button or the pointer stirred a menu screen in this frame
---@field choice? string the title's action that started the game, or the cart's own action
---@field menu? Menu the one that takes input now
---@field menus table<string, Menu> by screen
---@field private pads Pad[]
---@field private pauseButton? table
---@field private demoAfter integer
---@field private demoIn? integer
---@field private overLock integer
local Screens = {}
Screens.__index = Screens

---@param options? ScreensOptions
---@return Screens
function Screens.new(options)
  options = options or {}
  local screens = setmetatable({
    menus = {
      title = options.title or Menu.new({ "Play" }, options.layout),
      paused = options.paused or Menu.new({ "Resume", "Retry", "Title" }, options.layout),
      over = options.over or Menu.new({ "Retry", "Title" }, options.layout),
    },
    pads = {},
    touched = false,
    pauseButton = options.pauseButton,
    demoAfter = options.demoAfter or DEMO_AFTER,
    overLock = options.overLock or OVER_LOCK,
  }, Screens)
  for player = 1, PLAYERS do
    screens.pads[player] = Pad.new()
  end
  screens:show("title")
  return screens
end

---Goes straight to a screen.
---@param name "title"|"play"|"paused"|"over"
function Screens:show(name)
  local menu = self.menus[name]
  if not menu and name ~= "play" then error(("show: no screen is named '%s'"):format(name), 2) end
  if menu and name ~= "title" then menu.index = 1 end
  self.previous, self.name, self.age, self.idle, self.demo = self.name, name, 0, 0, false
  self.menu = (name ~= "over" or self.overLock == 0) and menu or nil
  self.demoIn = name == "title" and self.demoAfter or nil
end

---Says that the game has ended. It does no harm to say so every frame.
function Screens:finish()
  if self.name == "play" then
    self:show("over")
  elseif self.demo and not self.demoIn then
    self.demoIn = DEMO_REST
  end
end

---Ends the demo, and starts the wait for the next one afresh.
function Screens:wake()
  if self.name == "title" then
    self.demo, self.demoIn = false, self.demoAfter
  end
end

---Whether the game should step in this frame: in play, or as the demo.
---@return boolean
function Screens:running()
  return self.name == "play" or self.demo
end

-- Any player may work a menu. The pads are read even while it is locked or opening, so that a
-- pointer that was already down does not count as a click.
local function workMenu(screens)
  local event, label
  for player, pad in ipairs(screens.pads) do
    pad:read(player)
    if screens.age == 1 then
      pad.pointer.pressed, pad.pointer.moved = false, false
    end
    local stirred = pad.pointer.moved or pad:anyPressed()
    screens.touched = screens.touched or stirred
    if stirred then screens.idle = 0 end
    if stirred and screens.menu and not event then
      event, label = screens.menu:update(pad)
    end
  end
  return event, label
end

local function anyStart()
  for player = 1, PLAYERS do
    if pressed("start", player) then return true end
  end
  return false
end

local function clicksPause(screens)
  local box = screens.pauseButton
  if not box then return false end
  local at = screens.pads[1]:point(pointer()).pointer
  local x, y = at.x - box.x, at.y - box.y
  return at.pressed and x >= 0 and x < box.width and y >= 0 and y < box.height
end

local function go(screens, name, event)
  screens:show(name)
  return event
end

local function updateTitle(screens)
  local event, label = workMenu(screens)
  if event == "choose" then
    screens.choice = label
    return go(screens, "play", "start")
  end
  if not screens.demoIn then return nil end
  screens.demoIn = screens.demoIn - 1
  if screens.demoIn > 0 then return nil end
  screens.demo, screens.demoIn = true, nil
  return "demo"
end

---Runs one frame. The cart makes a new game on "start" and "demo".
---@return "start"|"demo"|"pause"|"resume"|"title"|"choose"|nil event
function Screens:update()
  self.age, self.idle, self.touched = self.age + 1, self.idle + 1, false
  if self.name == "title" then return updateTitle(self) end
  if self.name == "play" then
    return (anyStart() or clicksPause(self)) and go(self, "paused", "pause") or nil
  end
  if self.name == "over" and self.age >= self.overLock then self.menu = self.menus.over end

  local event, label = workMenu(self)
  if event == "back" then
    label = self.menu.back or (self.name == "paused" and "Resume" or "Title")
  elseif event ~= "choose" then
    return nil
  end
  if label == "Resume" then return go(self, "play", "resume") end
  if label == "Retry" then return go(self, "play", "start") end
  if label == "Title" then return go(self, "title", "title") end
  self.choice = label
  return "choose"
end

return Screens
