-- Clearout: swap the stall's goods into lines until none is left. rules/ is the game, and view/
-- draws it.

local Pad = require "cairn.pad"
local Screens = require "cairn.screens"
local audio = require "audio"
local boardView = require "view.board"
local bot = require "bot"
local campaign = require "campaign"
local cards = require "view.cards"
local coach = require "view.coach"
local effects = require "view.effects"
local hud = require "view.hud"
local layout = require "layout"
local menus = require "menus"
local receiptView = require "view.receipt"
local records = require "records"
local rounds = require "rules.round"
local sessions = require "session"
local sizes = require "rules.sizes"
local stall = require "view.stall"
local titleView = require "view.title"
local weekView = require "view.week"

local DEMO_SIZE = 2
local MENU_IDLE = 240 -- frames without input before the title's menu makes way for the demo
local MENU_SLIDE = 1 / 15 -- of the way, a frame
local OVER_QUIET = 12 -- frames without a press before the receipt or the stuck card takes one

-- All that the cart keeps from frame to frame.
---@class App
---@field screens Screens
---@field pages { Campaign: Levels, ["Free play"]: Menu, Challenge: Challenge, Takings: Menu }
---@field menus table<string, Menu> of the board in play
---@field kept Records
---@field pad Pad
---@field botPad Pad
---@field session Session
---@field inHand? Order the game that the title offers to continue
---@field result? Result of the board just cleared
---@field menuAway number 0 to 1
local app = { menuAway = 0 }

local function startDemo()
  app.session = sessions.new({ number = sizes.randomChallenge(DEMO_SIZE, false) })
end

local function showTitle()
  app.inHand, app.menuAway = records.gameInHand(app.kept), 0
  app.screens.menus.title = menus.title(app.inHand ~= nil)
  app.screens:show("title")
  audio.playTune("musette")
  startDemo()
end

local function resume()
  app.screens:show("play")
  audio.playTune(audio.tuneOf(app.session.round))
end

---@param order Order
local function play(order)
  app.session, app.menus = sessions.new(order, app.kept), menus.inPlay(order.level ~= nil)
  app.screens.menus.paused = app.menus.paused
  if order.level then app.pages.Campaign:select(order.level) end
  if order.number then
    app.pages.Challenge:set(order.number)
    app.kept.progress:set("challenge", order.number)
  end
  resume()
end

local function retry()
  local order = app.session.order
  if app.session.savedAt then records.dropGame(app.kept) end
  play({ level = order.level, number = order.number, isChallenge = order.isChallenge })
end

-- What each of the cart's own actions does, by its label, and each page with what was chosen on it.
local ACTIONS = {}

function ACTIONS.Campaign(level)
  play(app.inHand and app.inHand.level == level and app.inHand or { level = level })
end

function ACTIONS.Challenge(number)
  play({ number = number, isChallenge = true })
end

ACTIONS["Free play"] = function()
  play({ number = sizes.randomChallenge(menus.settings(app.pages["Free play"])) })
end

ACTIONS["New board"] = function()
  local round = app.session.round
  play({ number = sizes.randomChallenge(select(2, sizes.of(round.number)), round.isStrict) })
end

ACTIONS["Next board"] = function()
  local level = app.session.order.level
  local following = level < campaign.COUNT and level + 1 or app.kept.progress:next("campaign")
  if following and not app.result.endsWeek then return play({ level = following }) end
  app.screens:open("Takings")
  audio.playTune("sunday")
end

ACTIONS["All boards"] = function()
  local isCleared = app.session.round.phase == "cleared"
  if isCleared then app.pages.Campaign:select(app.session.order.level + 1) end
  showTitle()
  app.screens:open("Campaign")
end

function ACTIONS.Undo()
  rounds.undo(app.session.round)
  resume()
end

local function updateTitle()
  local session = app.session
  app.menuAway = math.clamp(app.menuAway + (app.screens.hidden and 1 or -1) * MENU_SLIDE, 0, 1)
  local buttons = app.menuAway == 1 and bot.think(session.round, session.cursor) or ""
  sessions.update(session, app.botPad:hold(buttons))
  if rounds.isOver(session.round) then app.screens:finish() end
end

local function updatePlay()
  local screens, session, round = app.screens, app.session, app.session.round
  sessions.update(session, app.pad)
  if screens.name == "play" and rounds.isOver(round) then
    if round.phase == "cleared" then app.result = records.finish(app.kept, session.order, round) end
    screens.menus.over = app.menus[round.phase]
    screens:finish()
  end
  if round.phase == "cleared" then receiptView.playSounds(round) end
  if screens.name == "Takings" then effects.confetti(session.fx, screens.age) end
end

function init()
  app.pad, app.botPad, app.kept = Pad.new(), Pad.new(), records.new()
  app.pages = menus.pages(app.kept.progress)
  app.screens = Screens.new({
    pages = app.pages,
    pauseButton = layout.PAUSE,
    demoAfter = 1,
    hideAfter = MENU_IDLE,
    overQuiet = OVER_QUIET,
  })
  showTitle()
end

function update()
  local screens = app.screens
  app.pad:read(1)
  local event = screens:update()
  if event == "start" and screens.previous == "title" then
    play(app.inHand)
  elseif event == "start" then
    retry()
  elseif event == "choose" then
    (ACTIONS[screens.name] or ACTIONS[screens.choice])(screens.choice)
  elseif event == "title" then
    showTitle()
  elseif event == "demo" and rounds.isOver(app.session.round) then
    startDemo()
  elseif event == "pause" then
    sessions.saveClock(app.session)
    audio.pause()
  elseif event == "resume" then
    resume()
  elseif screens.base == "title" then
    updateTitle()
  elseif screens.name ~= "paused" then
    updatePlay()
  end
end

local function drawTitle(screens)
  if screens.name == "Campaign" then return weekView.picker(app.pages.Campaign) end
  titleView.logo()
  if screens.name == "Challenge" then return titleView.dial(app.pages.Challenge, app.kept) end
  if screens.name == "Free play" then
    return titleView.freePlay(app.pages["Free play"], app.kept)
  end
  titleView.menu(screens.menus.title, app.menuAway, app.kept, app.inHand)
end

local function drawCard(screens, round)
  if screens.name == "paused" then
    cards.paused(screens, round)
  elseif screens.name == "Takings" then
    weekView.takings(app.pages.Takings, app.kept.progress, screens.age)
  elseif round.phase == "stuck" then
    cards.stuck(screens, round)
  elseif round.phase == "cleared" then
    receiptView.draw(round, screens.menu and app.menus.cleared, app.result)
  end
end

function draw()
  local screens, session = app.screens, app.session
  local round, fx = session.round, session.fx
  local level = screens.name == "Campaign" and app.pages.Campaign.level or round.level
  resetDraw()
  stall.drawBack(round, fx)
  boardView.draw(round, session.cursor, fx)
  stall.drawFront(level and select(2, campaign.day(level)) or 1)
  if screens.base == "title" then
    effects.draw(fx)
    return drawTitle(screens)
  end
  hud.draw(round, fx, app.pad.pointer)
  if screens.name ~= "paused" then coach.draw(round, session.cursor, fx) end
  effects.draw(fx)
  drawCard(screens, round)
  if round.phase == "cleared" then fx.particles:draw() end -- confetti falls over the receipt
end

return app -- for the tests
