-- 8bomb. Get as deep as you can on one life. You cannot dig: only the falling bombs remove ground.
--
-- This file leads from screen to screen. rules.lua and rules/ are the game, and view/ presents it.
-- Screens that the title does not need are required when they first show, for a quicker start.

local Players = require "cairn.players"
local Run = require "run"
local cards = require "view.cards"
local career = require "career"
local hud = require "view.hud"
local layers = require "rules.layers"
local menus = require "menus"

local PAUSED_VOLUME = 0.3

-- All that the cart keeps from frame to frame.
---@class App
---@field saved Career
---@field screens Screens
---@field run Run
---@field ending? Ending while it plays
local app = {}

local function begin(mode, level)
  local last = app.run
  if last and last.mode ~= "Demo" and not last.result then career.finish(app.saved, last) end
  app.run, app.ending = Run.new(app.saved, mode, level), nil
end

local function playLayerMusic()
  playMusic(layers.LIST[app.run.game.layer].id)
end

local function play(mode, level)
  begin(mode, level)
  if not online() then menus.remember(app.screens, app.saved.progress, mode, level) end
  stopMusic()
  playLayerMusic()
end

local ON = {}

function ON.title()
  begin("Demo")
  playMusic("title")
end

-- A demo that a page has interrupted carries on.
function ON.demo()
  if app.run.game.over then begin("Demo") end
  Run.addBot(app.run, 1)
end

function ON.start()
  if app.screens.previous == "title" then
    play(app.screens.choice)
  else
    play(app.run.mode, app.run.level)
  end
end

-- A level has been picked on a page, or Next under a result.
function ON.choose()
  local screens = app.screens
  if screens.name == "over" then
    play(app.run.mode, app.run.level + 1)
  else
    play(screens.name, screens.choice)
  end
  screens:show("play")
end

function ON.pause()
  career.keep(app.saved, app.run)
  adjustMusic { volume = PAUSED_VOLUME }
end

function ON.resume()
  adjustMusic { volume = 1 }
end

function init()
  app.saved = career.load()
  app.screens = menus.new(app.saved)
  ON.title()
end

local function finish(run)
  local game = run.game
  local hasWon = game.winner ~= nil and not run.bots[game.winner.number]
  local levels = app.screens.pages[run.mode] --[[@as Levels?]]
  run.result = career.finish(app.saved, run)
  if run.mode == "2 players" then Players.finish(game.winner.number) end
  app.screens.menus.over = menus.over(hasWon and levels ~= nil and run.level < (levels.count or 0))
  if hasWon and game.start == 0 and game.winner.depth == layers.BOTTOM then
    app.ending = require("view.ending").new()
  else
    playMusic((hasWon or run.result.isRecord) and "win" or "over")
    app.screens:finish()
  end
end

local function stepPlay(run)
  local layer, depth = run.game.layer, run.game.players[1].depth
  Run.step(run)
  if run.game.players[1].depth ~= depth then career.track(app.saved, run) end
  if run.game.over then
    finish(run)
  elseif run.game.layer ~= layer then
    career.keep(app.saved, run)
    playLayerMusic()
  end
end

function update()
  local screens = app.screens
  local event = screens:update()
  if event then
    if ON[event] then ON[event]() end
  elseif app.ending then
    local isOver = screens.name ~= "paused" and require("view.ending").step(app.ending)
    if isOver then screens:finish() end
  elseif screens.name == "play" then
    stepPlay(app.run)
  elseif screens.demo or screens.name == "over" and screens.age < menus.CURTAIN_TIME then
    Run.step(app.run)
    if app.run.game.over then screens:finish() end
  end
end

local function drawAll(viewer)
  local screens, run = app.screens, app.run
  if screens.name ~= screens.base then return require("view.pages").draw(screens, app.saved) end
  if app.ending then
    require("view.ending").draw(app.ending)
  else
    hud.draw(run, viewer, run.ghost ~= nil and screens.menus.paused:value("Ghost") == "on")
  end
  if screens.name == "title" then cards.title(screens, app.saved.scores:best("depth")) end
  if screens.name == "paused" then cards.paused(screens) end
  if screens.name == "over" then require("view.results").draw(screens, run, app.saved) end
end

function draw()
  drawAll(app.run.rival and app.run.game.players[1])
end

-- Online, each racer has a whole screen and a camera of their own.
function drawFor(player)
  if online() and app.run.mode == "2 players" then drawAll(app.run.game.players[player]) end
end

return app -- for the tests
