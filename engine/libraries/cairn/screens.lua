-- The way through a game: a title that plays itself, play, pause, game over and retry.
-- It keeps track of the screen and works the menus. The cart runs the game and draws.

local Menu = require "cairn.menu"
local Pad = require "cairn.pad"

local PLAYERS = 4
local DEMO_AFTER = 180 -- frames on the title before the first demo
local DEMO_REST = 120 -- frames between one demo's end and the next
local OVER_LOCK = 40 -- frames in which game over ignores buttons still being mashed
local WAKE_LOCK = 15 -- frames in which a menu that has just come back ignores the pointer's press

---@alias Page Menu|Levels|Challenge

---@class ScreensOptions
---@field title? Menu any action on it starts a game
---@field paused? Menu
---@field over? Menu
---@field layout? MenuLayout for the menus that are not given
---@field pauseButton? { x: number, y: number, width: number, height: number } a click there pauses
---@field demoAfter? integer
---@field overLock? integer
---@field overQuiet? integer game over also waits until a, b and start have been up for this long
---@field hideAfter? integer|"demo" idle frames until the title's menu hides, or with each demo
---@field pages? table<string, Page> screens of your own, each opened by any action of its name
---@field scores? Scores whose tracked score is saved on a pause

---@class Screens
---@field name string "title", "play", "paused", "over" or a page's
---@field base "title"|"play"|"paused"|"over" the name, or on a page the screen that lies under it
---@field hidden boolean the title's menu is away, and a touch only brings it back
---@field previous? string the screen before this one
---@field age integer frames on this screen
---@field idle integer frames on this screen since it was last touched
---@field demo boolean the title has a game playing itself
---@field touched boolean a button or the pointer stirred a menu screen in this frame
---@field choice? any the title's action that started the game, the cart's own, or a page's number
---@field menu? Page the one that takes input now
---@field menus table<string, Menu> by screen
---@field pages table<string, Page>
---@field private trail string[] the screens that lead to this page
---@field private pads Pad[]
---@field private pauseButton? table
---@field private demoAfter integer
---@field private demoIn? integer
---@field private overLock integer
---@field private overQuiet integer
---@field private quiet integer frames since a, b or start was down
---@field private hideAfter? integer|"demo"
---@field private wakeLock integer
---@field private scores? Scores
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
    overQuiet = options.overQuiet or 0,
    hideAfter = options.hideAfter,
    pages = options.pages or {},
    scores = options.scores,
  }, Screens)
  for player = 1, PLAYERS do
    screens.pads[player] = Pad.new()
  end
  screens:show("title")
  return screens
end

local function enter(screens, name)
  screens.previous, screens.name, screens.age, screens.idle = screens.name, name, 0, 0
  screens.demo, screens.hidden, screens.wakeLock, screens.quiet = false, false, 0, 0
  screens.menu = screens.menus[name] or screens.pages[name]
  screens.demoIn = name == "title" and screens.demoAfter or nil
end

---Goes straight to a screen.
---@param name "title"|"play"|"paused"|"over"
function Screens:show(name)
  local menu = self.menus[name]
  if not menu and name ~= "play" then error(("show: no screen is named '%s'"):format(name), 2) end
  if menu and name ~= "title" then menu.index = 1 end
  enter(self, name)
  self.base, self.trail = name, {}
  if name == "over" and (self.overLock ~= 0 or self.overQuiet ~= 0) then self.menu = nil end
  if name == "paused" and self.scores then self.scores:flush() end
end

---Opens a page over this screen.
---@param name string
function Screens:open(name)
  if not self.pages[name] then error(("open: no page is named '%s'"):format(name), 2) end
  self.trail[#self.trail + 1] = self.name
  enter(self, name)
end

---Goes back from a page to the screen that opened it.
function Screens:close()
  if #self.trail > 0 then enter(self, table.remove(self.trail)) end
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
    self.demo, self.demoIn, self.hidden = false, self.demoAfter, false
  end
end

---Says that the title's menu is out of sight, so that the next touch only brings it back.
function Screens:hide()
  self.hidden = self.name == "title"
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
  local onPage = screens.name ~= screens.base
  for player, pad in ipairs(screens.pads) do
    pad:read(player)
    if screens.age == 1 then
      pad.pointer.pressed, pad.pointer.moved = false, false
    end
    if screens.wakeLock > 0 then pad.pointer.pressed = false end
    local characters = onPage and typed(player) or ""
    local stirred = pad.pointer.moved or pad:anyPressed() or characters ~= ""
    if pad.held.a or pad.held.b or pad.held.start then screens.quiet = 0 end
    screens.touched = screens.touched or stirred
    if stirred then screens.idle = 0 end
    if stirred and screens.menu and not screens.hidden and not event then
      event, label = screens.menu:update(pad, characters)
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

local function openPage(screens, name)
  screens:open(name)
  return "open"
end

local function updateHiding(screens)
  local after = screens.hideAfter
  screens.wakeLock = math.max(screens.wakeLock - 1, 0)
  if screens.hidden and screens.touched then
    screens.hidden, screens.wakeLock = false, WAKE_LOCK
  end
  if after == "demo" then
    if screens.touched then screens:wake() end
  elseif after and screens.idle >= after then
    screens.hidden = true
  end
end

local function updateTitle(screens)
  local event, label = workMenu(screens)
  updateHiding(screens)
  if event == "choose" and screens.pages[label] then return openPage(screens, label) end
  if event == "choose" then
    screens.choice = label
    return go(screens, "play", "start")
  end
  if not screens.demoIn then return nil end
  screens.demoIn = screens.demoIn - 1
  if screens.demoIn > 0 then return nil end
  screens.demo, screens.demoIn = true, nil
  if screens.hideAfter == "demo" then screens.hidden = true end
  return "demo"
end

---Runs one frame. The cart makes a new game on "start" and "demo".
---@return "start"|"demo"|"pause"|"resume"|"title"|"choose"|"open"|"close"|nil event
function Screens:update()
  self.age, self.idle, self.touched = self.age + 1, self.idle + 1, false
  self.quiet = self.quiet + 1
  if self.name == "title" then return updateTitle(self) end
  if self.name == "play" then
    return (anyStart() or clicksPause(self)) and go(self, "paused", "pause") or nil
  end
  local isUnlocked = self.age >= self.overLock and self.quiet > self.overQuiet
  if self.name == "over" and isUnlocked then self.menu = self.menus.over end

  local event, label = workMenu(self)
  if self.name ~= self.base and (event == "back" or event == "choose" and label == "Back") then
    self:close()
    return "close"
  end
  if event == "back" then
    label = self.menu.back or (self.name == "paused" and "Resume" or "Title")
  elseif event ~= "choose" then
    return nil
  end
  if label == "Resume" then return go(self, "play", "resume") end
  if label == "Retry" then return go(self, "play", "start") end
  if label == "Title" then return go(self, "title", "title") end
  if self.pages[label] then return openPage(self, label) end
  self.choice = label
  return "choose"
end

return Screens
