-- One go at one of the modes: a game, whoever plays it, and all that shows it.

local Challenge = require "cairn.challenge"
local Pad = require "cairn.pad"
local career = require "career"
local coach = require "coach"
local effects = require "view.effects"
local ghost = require "ghost"
local layers = require "rules.layers"
local rivals = require "rivals"
local rules = require "rules"

---@alias Mode "Demo"|"Dig"|"Trials"|"Rivals"|"2 players"|"Challenge"

---@class Run
---@field mode Mode
---@field level? integer the trial, the rival or the challenge's number
---@field seed? integer if it is the same at every try
---@field game Game
---@field fx Effects
---@field pads Pad[]
---@field bots table<integer, Bot> by the number of the player
---@field rival? Rival
---@field coach? Coach
---@field trail? string[] where the player has been
---@field ghost? Ghost of the best run before this
---@field best? number the greatest depth before this
---@field result? Result once it is over

local Run = {}

local function setupFor(mode, level)
  if mode == "Trials" then
    return { seed = Challenge.seed(level, mode), layer = level, goal = layers.floor(level) }
  end
  if mode == "Challenge" then return { seed = Challenge.seed(level) } end
  if mode == "Rivals" then return { race = true, layer = level } end
  return { race = mode == "2 players" }
end

---Has the computer play for one of the players. Its code is not compiled until it is needed.
---@param run Run
---@param number integer
---@param skill? Skill that of a practised player by default
function Run.addBot(run, number, skill)
  local bot = require "bot"
  run.bots[number] = bot.new(skill or bot.SKILLED)
end

---@param saved Career
---@param mode Mode
---@param level? integer
---@return Run
function Run.new(saved, mode, level)
  local setup = setupFor(mode, level)
  local run = { mode = mode, level = level, seed = setup.seed, game = rules.new(setup), bots = {} }
  run.pads = { Pad.new(), Pad.new() }
  run.fx = effects.new(mode == "Demo", mode == "Rivals" and level or nil)
  if mode == "Demo" then return run end
  run.coach = coach.new(saved.progress, run.game, mode == "2 players")
  if mode == "Rivals" then
    run.rival = rivals[level]
    Run.addBot(run, 2, run.rival.skill)
  elseif not setup.race then
    run.trail, run.ghost, run.best = {}, career.ghost(saved, run), career.best(saved, run)
  end
  return run
end

---Runs one frame.
---@param run Run
function Run.step(run)
  local game = run.game
  for number, player in ipairs(game.players) do
    if run.bots[number] then
      run.pads[number]:hold(require("bot").think(run.bots[number], game, player))
    else
      run.pads[number]:read(number)
    end
  end
  rules.step(game, run.pads)
  effects.step(run.fx, game)
  if run.coach then coach.step(run.coach, game) end
  if run.trail then ghost.trace(run.trail, game) end
end

return Run
