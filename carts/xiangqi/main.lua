-- Xiangqi: Chinese chess against the computer, a friend at this machine, or a friend online, with
-- lessons and puzzles. This file leads from the title to a match and back; README.md says what the
-- others do.
--
-- There is no network code. Online, the console gives every peer both players' input.

local chat = require "chat"
local effects = require "view.effects"
local match = require "match"
local pane = require "seat.pane"
local plans = require "plans"
local preferences = require "preferences"
local records = require "records"
local setup = require "setup"
local view = require "view.view"

local MUSIC_FADE = 30
local KEEP_EVERY = 60 -- frames between saves of a clock that is running down

-- The big modules that the title can do without. Loading them by frame number keeps the start
-- quick and spares the first move a hitch. They are so far apart that no rollback holds two.
local LOADED_LATE = {
  [5] = "seat.seat",
  [20] = "view.pane",
  [35] = "computer.evaluate",
  [50] = "computer.choice",
}

-- All that the cart keeps from frame to frame.
---@class App
---@field screens Screens the title and its pages: pause and game over belong to each seat
---@field records Records
---@field preferences Preferences[] by player
---@field chat? Chat only online
---@field match? Match nil on the title until the demo begins
---@field waiting? Match on the title, the one that can be continued
---@field pending? Plan what will replace that one, if the player agrees
---@field effects? Effects
---@field seats Seat[] by player; empty on the title
local app = {}

-- Goes to the title, or to one of its pages.
---@param page? string
function app.showTitle(page)
  for _, s in ipairs(app.seats) do
    textInput(false, s.player)
  end
  app.waiting = records.resume(app.records)
  app.screens = setup.newScreens(app.records.progress, app.preferences[1], app.waiting ~= nil)
  if page then app.screens:open(page) end
  app.match, app.effects, app.seats = nil, nil, {}
end

function init()
  app.records = records.new()
  app.preferences = { preferences.load(1), preferences.load(2) }
  app.chat = online() and chat.new() or nil
  app.seats = {}
  app.showTitle()
end

-- Seats the players at a match.
---@param m Match
function app.begin(m)
  local seat = require "seat.seat"
  app.screens:show("play")
  app.match, app.effects, app.waiting = m, effects.new(false), nil
  for player = 1, online() and 2 or 1 do
    -- Online, a pane outlasts the match, with any message that is half written.
    local kept = online() and app.seats[player] and app.seats[player].pane
    app.seats[player] = seat.new(player, app.preferences[player], m, kept or pane.new(app.chat))
  end
  records.keep(app.records, m)
  playSound("start")
end

---@param plan Plan
function app.start(plan)
  if plan.level then app.records.progress:set(plan.course, plan.level) end
  app.begin(records.newMatch(app.records, plan))
end

-- There is room to keep one game, so starting another asks first. Exercises leave it alone.
local function choose(screens)
  if screens.choice == "Continue" then return app.begin(app.waiting) end
  if screens.name == "Replace" then return app.start(app.pending) end
  local plan = setup.plan(screens)
  if not app.waiting or plan.course == "lessons" or plan.course == "puzzles" then
    return app.start(plan)
  end
  app.pending = plan
  screens:open("Replace")
end

local function updateTitle()
  local screens = app.screens
  local event = screens:update()
  if not online() then preferences.take(app.preferences[1], screens.menus.title, 1) end
  if event == "start" or event == "choose" then return choose(screens) end
  if event == "demo" then
    app.match, app.effects = plans.newMatch({ course = "demo" }), effects.new(true)
  elseif not screens.demo then
    app.match, app.effects = nil, nil
  end
  if app.match then
    match.step(app.match)
    if app.match.over then screens:finish() end
  end
end

---@param wish Wish
local function grant(wish, m, s)
  local plan = m.plan
  if wish == "title" then return app.showTitle() end
  if wish == "list" then return app.showTitle(setup.PAGES[plan.course]) end
  if wish == "next" then return app.start(plans.vary(plan, { level = plan.level + 1 })) end
  if wish == "retry" then
    return app.begin(match.branch(plans.newMatch(plan), m, s.browser.index - 1))
  end
  app.start(online() and plans.vary(plan, { side = -plan.side }) or plan)
end

local function updatePlay()
  local m = app.match --[[@as Match]]
  local wasPaused = app.seats[1].dialog ~= nil
  for _, s in ipairs(app.seats) do
    local wish = require("seat.seat").update(s, m) or m.sequel
    if wish then return grant(wish, m, s) end
  end
  local paused = app.seats[1].dialog ~= nil and not online()
  if not paused then
    match.step(m)
    if m.tuition then require("learn.tutor").step(m) end
    if m.review then require("review").step(m.review) end
    effects.warnOfTime(app.effects, m)
  end
  local ticking = m.control.frames and not paused and frame() % KEEP_EVERY == 0
  if ticking or (paused and not wasPaused) then records.keep(app.records, m) end
end

local function updateMusic()
  local m = app.screens.name == "play" and app.match
  if (m and m.over and not m.tuition) or not (app.preferences[1].music or online()) then
    if musicPosition() then stopMusic(MUSIC_FADE) end
  else
    playMusic(m and "river" or "title")
  end
end

function update()
  if LOADED_LATE[frame()] then require(LOADED_LATE[frame()]) end
  if app.screens.name == "play" then
    updatePlay()
  else
    updateTitle()
  end
  local m = app.match
  if m then
    for event in match.nextEvent, m do
      effects.show(app.effects, m, event)
      if event.kind == "over" then m.award = records.settle(app.records, m) end
      records.keep(app.records, m)
    end
    effects.update(app.effects, m)
  end
  updateMusic()
end

function draw()
  view.draw(app, app.seats[1])
end

-- Player 1's picture is already there. Player 2 gets their own, with their side at the bottom.
function drawFor(player)
  if player ~= 1 and app.seats[player] then view.draw(app, app.seats[player]) end
end

return app -- for the tests
