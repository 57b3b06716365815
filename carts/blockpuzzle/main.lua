-- Upwell: swap blocks to match them before the stack reaches the top.
--
-- rules.lua plays one board and game.lua a whole game; bot.lua is the computer. view.lua and
-- audio.lua present what they did. This file leads from screen to screen.

local Audio = require "audio"
local Cards = require "view.cards"
local Game = require "game"
local Layout = require "view.layout"
local Records = require "records"
local Screens = require "cairn.screens"
local Sea = require "view.sea"
local Setup = require "setup"
local Title = require "view.title"

-- All that the cart keeps from frame to frame.
---@class App
---@field screens Screens
---@field setup Setup
---@field records Records
---@field game Game the one in play, or the demo
---@field view View
---@field audio Audio
local app = {}

-- The view is required where it is used, since the title starts sooner without it.
local function begin(settings)
  app.game = Game.new(settings)
  app.view = require("view").new(app.game, Records.list(app.records, settings)[1])
end

local function play(settings)
  Records.giveUp(app.records)
  Records.prepare(app.records, settings)
  Setup.deal(settings)
  begin(settings)
  app.audio = Audio.new(app.game)
  app.screens.menus.paused = Setup.pauseMenu(app.game)
  app.screens:show("play")
end

function init()
  local together = online() and playerCount() > 1
  app.records = Records.new()
  app.setup = Setup.new(app.records, together)
  app.screens = Screens.new {
    title = app.setup.title,
    pages = app.setup.pages,
    pauseButton = Layout.PAUSE,
    hideAfter = Title.HIDE_AFTER,
    overLock = Cards.RESULT_LOCK,
    overQuiet = 12,
    scores = app.records.scores,
  }
  if together then return play(Setup.settings(app.setup, Game.VERSUS)) end
  Audio.title()
end

local function stepGame()
  local game, wasOver = app.game, app.game.over
  for player, seat in ipairs(game.seats) do
    if not seat.bot then
      seat.pad:read(player)
      seat.grip = Layout.grip(game, player)
    end
  end
  Game.step(game)
  require("view").update(app.view)
  if wasOver then return end
  if not app.screens.demo then
    Audio.update(app.audio, game)
    Records.follow(app.records, game)
    if game.over then app.screens.menus.over = Setup.resultMenu(app.setup, game) end
  end
  if game.over then app.screens:finish() end
end

-- What to do on each of the screens' events.
local ON = { pause = Audio.pause }

function ON.start()
  play(app.game.settings)
end

function ON.demo()
  begin(Setup.demo())
end

-- Either a mode's page has been chosen from, or "Next" on a result.
function ON.choose()
  local screens, mode = app.screens, app.screens.name
  Records.clearTally(app.records)
  if mode == "over" then
    mode = app.game.settings.mode
    Setup.advance(app.setup, app.game.settings)
  elseif screens.base == "title" then
    Setup.remember(app.setup)
  end
  play(Setup.settings(app.setup, mode))
end

function ON.open()
  Setup.refresh(app.setup)
  if app.screens.name == Setup.ENDING then Audio.ending() end
  if app.screens.base == "title" then Setup.remember(app.setup) end
end

ON.close = ON.open

function ON.title()
  Setup.advance(app.setup, app.game.settings)
  Records.giveUp(app.records)
  Setup.refresh(app.setup)
  Audio.title()
end

function update()
  local event = app.screens:update()
  if ON[event] then
    ON[event]()
  elseif not event and (app.screens:running() or app.screens.name == "over") then
    stepGame()
  end
end

function draw()
  local screens, name = app.screens, app.screens.name
  if name ~= screens.base then return require("view.pages").draw(screens, app.setup) end
  local hasGame = name ~= "title" or screens.demo
  Sea.draw(hasGame and app.game.settings.mode == Game.LADDER and app.game.seats[2].rival or nil)
  if hasGame then require("view").draw(app.view, name == "paused") end
  if name == "title" then
    Title.draw(screens, Setup.rival(app.setup))
  elseif name == "play" then
    Cards.drawPauseButton()
  elseif name == "paused" then
    Cards.drawPause(screens.menus.paused)
  else
    Cards.drawResult(screens, app.game, app.records)
  end
end

---@param player integer
function drawFor(player)
  if online() and app.screens.name == "play" then require("view").markOwn(app.view, player) end
end

return app -- for the tests
