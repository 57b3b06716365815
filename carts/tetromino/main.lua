-- Leadlight: falling blocks of stained glass. This is the way from screen to screen. rules/ is the
-- game, and view/ draws it.

local Players = require "cairn.players"
local audio = require "audio"
local menus = require "view.menus"
local pages = require "pages"
local plays = require "play"
local records = require "records"
local settings = require "settings"

local DEMO_FRAMES = 30 * 60

-- The title starts sooner without these. They are loaded by frame number, so far apart that no
-- rollback holds two.
local LOADED_LATE = { [2] = "view.scene", [15] = "view.cards", [28] = "bot.player" }

-- All that the cart keeps from frame to frame.
---@class App
---@field screens Screens
---@field kept Records
---@field lobby Lobby
---@field play Play the one in hand, or the title's demo
---@field demos integer how many have begun
local app = {}

local function begin(play)
  records.abandon(app.kept)
  app.play, play.best = play, records.best(app.kept, play.course, play.level)
  pages.follow(app.screens, app.kept.progress, play)
  app.screens:show("play")
  audio.start(play)
end

local function start(course, level)
  begin(plays.new(course, level, app.kept.progress))
end

local function preparePage(screens)
  local progress = app.kept.progress
  if screens.name == pages.TWO then app.lobby:open(progress) end
  if screens.name == "Controls" then
    settings.show(screens.menu --[[@as Menu]], progress, 1)
  end
end

local function openFromTitle(screens, page)
  screens:show("title")
  screens:open(page)
  preparePage(screens)
end

-- A choice on a page starts a game. The others are on the cards for a pause and for game over.
local function choose(screens, choice)
  local play = app.play
  if screens.base == "title" then
    start(screens.name, choice)
  elseif choice == "Next" then
    start(play.course, play.result.next)
  elseif choice == "Rematch" then
    start(play.course)
  elseif choice == "Show me" then
    begin(plays.showLesson(play.level, app.kept.progress))
  elseif choice == "Leave" then
    records.abandon(app.kept)
    openFromTitle(screens, play.course)
    audio.title()
  end
end

local function updateDemo(screens, play)
  plays.step(play, app.kept.progress)
  local rest = play.match and play.match.rest
  if play.games[1].frames >= DEMO_FRAMES or rest or plays.isOver(play) then screens:wake() end
end

local function updateLobby(screens)
  local event = app.lobby:work(app.kept.progress)
  if event == "start" then start(pages.TWO) end
  if event == "back" then screens:close() end
end

local function updatePlay(screens, play)
  plays.step(play, app.kept.progress)
  audio.follow(play)
  if screens.name ~= "play" then return end
  records.track(app.kept, play)
  if not plays.isOver(play) then return end
  play.result = records.finish(app.kept, play)
  if play.course == pages.TWO then
    app.lobby.wins[play.match.winner] = app.lobby.wins[play.match.winner] + 1
    Players.finish(play.match.winner)
  end
  pages.offer(screens, app.kept.progress, play)
  screens:finish()
end

function init()
  app.kept, app.demos = records.load(), 0
  settings.adopt(app.kept.progress)
  app.screens = pages.newScreens(app.kept.progress, app.kept.scores)
  app.lobby = app.screens.pages[pages.TWO] --[[@as Lobby]]
  if playerCount() > 1 then openFromTitle(app.screens, pages.TWO) end
  audio.title()
end

function update()
  if LOADED_LATE[frame()] then require(LOADED_LATE[frame()]) end
  local screens, play = app.screens, app.play
  local event = screens:update()
  if event == "start" then
    start(play.course, play.level)
  elseif event == "choose" then
    choose(screens, screens.choice)
  elseif event == "open" then
    preparePage(screens)
  elseif event == "demo" then
    app.demos = app.demos + 1
    app.play = plays.demo(app.demos % 2 == 0)
  elseif event == "pause" then
    audio.pause()
  elseif event == "resume" then
    plays.resume(play, app.kept.progress)
  elseif screens.demo then
    updateDemo(screens, play)
  elseif screens.name == pages.TWO then
    updateLobby(screens)
  elseif screens.name == "Controls" then
    settings.keep(screens.menu --[[@as Menu]], app.kept.progress, 1)
  elseif screens.name == "play" or screens.name == "over" then
    updatePlay(screens, play)
  end
end

local function drawSide(side)
  local screens, play = app.screens, app.play
  if screens.name ~= screens.base or screens.name == "title" and not screens.demo then
    return menus.draw(app, side)
  end
  local scene, cards = require "view.scene", require "view.cards"
  scene.draw(play, side, screens.name == "paused")
  if screens.demo then
    cards.demo()
  elseif screens.name == "paused" then
    cards.paused(screens, play, side)
  elseif screens.name == "over" then
    cards.over(screens, play, side, app.lobby.wins)
  end
end

function draw()
  drawSide(1)
end

-- Online, the guest sees their own well large, and the host's small.
function drawFor(player)
  local isForTwo = app.screens.base ~= "title" and app.play.course == pages.TWO
  if player == 2 and (isForTwo or app.screens.name == pages.TWO) then drawSide(2) end
end

return app -- for the tests
