-- Pipe Drama: lay pipe ahead of the ooze. rules/ is the game, view/ draws it, and this file is the
-- way from screen to screen.

local audio = require "audio"
local boardView = require "view.board"
local campaigns = require "rules.campaign"
local colors = require "view.colors"
local cursors = require "view.cursor"
local menus = require "menus"
local records = require "records"
local sessions = require "session"
local title = require "view.title"

-- The title starts sooner without these. They are loaded by frame number, and not as a game begins,
-- when there is a board to make too.
local LOADED_LATE = { [2] = "view.cards", [15] = "levels.random", [28] = "view.hud" }

-- All that the cart keeps from frame to frame.
---@class App
---@field screens Screens
---@field records Records
---@field session Session the game being played, or the title's demo
---@field demo integer how many demos have been shown
---@field isDialled boolean the game's number was chosen, so a retry keeps it
local app = {}

local function roll()
  return math.random(0, 9999)
end

local function startDemo()
  app.demo = app.demo + 1
  app.session = sessions.demo(app.demo)
end

-- A game that is given up counts too.
local function closeGame()
  if not app.session.isDemo then records.noteChallenge(app.records, app.session.campaign) end
  app.records.scores:finish()
end

local function showTitle()
  audio.startTitle()
  startDemo()
end

local function remember()
  menus.remember(app.screens, app.records.progress, app.session.campaign)
end

local function startGame(mode, number, code, rival)
  closeGame()
  app.isDialled = code ~= nil
  app.session = sessions.new(campaigns.new(mode, number, code or roll()), { [2] = rival })
  remember()
  app.screens:show("play")
end

-- A level is tried again at once. A run or a duel starts over.
local function retry()
  local campaign = app.session.campaign
  local isLevel = menus.PICKERS[campaign.mode] ~= nil
  local code = app.isDialled and campaign.code or nil
  startGame(campaign.mode, isLevel and campaign.number or 1, code, app.session.skills[2])
  if isLevel and not campaign.round.level.bonus then app.session.intro = nil end
end

-- What choosing does: by the name of a picker or of the dial, or else by the action's label.
local CHOICES = {
  ["Levels"] = function(number)
    startGame("laying", number)
  end,
  ["Slide puzzles"] = function(number)
    startGame("sliding", number)
  end,
  ["Challenge"] = function(code)
    startGame("random", 1, code)
  end,
  ["Random boards"] = function()
    startGame("random", 1)
  end,
  ["Duel"] = function()
    startGame("duel", 1)
  end,
  ["Team run"] = function()
    startGame("team", 1)
  end,
  ["Duel the computer"] = function()
    startGame("duel", 1, nil, (app.screens.pages["Two players"]:value("Computer")))
  end,
  ["Next"] = function()
    sessions.advance(app.session)
    app.screens:show("play")
  end,
  ["Pick a level"] = function()
    local page = menus.PICKERS[app.session.campaign.mode]
    closeGame()
    showTitle()
    app.screens:show("title")
    app.screens:open(page)
  end,
}

local function handle(event)
  local screens = app.screens
  if event == "start" and screens.previous ~= "title" then
    retry()
  elseif event == "start" or event == "choose" then
    local choose = CHOICES[screens.choice] or CHOICES[screens.name]
    choose(screens.choice)
  elseif event == "title" then
    closeGame()
    showTitle()
  elseif event == "demo" and app.session.campaign.round.result then
    startDemo()
  elseif event == "pause" or event == "resume" then
    records.noteChallenge(app.records, app.session.campaign)
    audio.setPaused(event == "pause")
  end
end

local function endRound()
  local session = app.session
  session.award = records.award(app.records, session.campaign)
  remember()
  audio.endRound(session.campaign, session.award)
  app.screens.menus.over = menus.afterRound(session.campaign)
end

function init()
  app.records, app.demo = records.load(), 0
  app.screens = menus.newScreens(app.records)
  showTitle()
end

function update()
  if LOADED_LATE[frame()] then require(LOADED_LATE[frame()]) end
  local screens = app.screens
  local event = screens:update()
  if event then handle(event) end
  sessions.read(app.session)
  if event or screens.name == "paused" or screens.name ~= screens.base then return end

  sessions.update(app.session)
  local campaign = app.session.campaign
  if screens.name == "play" then
    records.track(app.records, campaign)
    if campaign.round.result then endRound() end
  end
  if campaign.round.result then screens:finish() end
end

function draw()
  local session, screens = app.session, app.screens
  resetDraw()
  clear(colors.NIGHT)
  if screens.base == "title" then return title.draw(screens, session, app.records) end
  local cards = require "view.cards"
  if session.intro then
    cards.intro(session)
  else
    require("view.hud").draw(session)
  end
  camera(session.fx.shake.x, session.fx.shake.y)
  boardView.draw(session.campaign.round, session.fx)
  camera()
  if screens.name == "paused" then cards.paused(screens) end
  if screens.name == "over" then cards.result(screens, session) end
end

function drawFor(player)
  local session = app.session
  if online() and app.screens.name == "play" then
    cursors.drawYou(session.campaign.round, player)
  end
end

return app -- for the tests
