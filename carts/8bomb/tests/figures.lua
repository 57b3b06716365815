-- How well bots do. The README's figures are what this prints with WHOLE set to true.

local WHOLE = false

local Challenge = require "cairn.challenge"
local bot = require "bot"
local career = require "career"
local layers = require "rules.layers"
local rivals = require "rivals"
local trial = require "tests.helpers.trial"

local skilled = trial.bot(bot.SKILLED)

local function dig(name, player, games)
  local depths, speeds, deep, wins = {}, {}, 0, 0
  for seed = 1, games do
    local game = trial.play({ seed = seed }, seed, player)
    depths[seed] = game.players[1].depth
    speeds[seed] = depths[seed] / game.time * 60
    deep, wins = deep + (game.layer >= 5 and 1 or 0), wins + (game.winner and 1 or 0)
  end
  local depth, speed = trial.median(depths), trial.median(speeds)
  local line = "%s: %.0f m at %.1f m/s; of %d games, %d see five layers and %d win"
  print(line:format(name, depth, speed, games, deep, wins))
  return { depth = depth, speed = speed, deep = deep / games }
end

test("skill goes four times as deep as luck, usually sees five layers, and chains pay", function()
  local games = WHOLE and 100 or 3
  local best = dig("skilled", skilled, games)
  expect(best.depth >= 4 * dig("blind", trial.blind, games).depth, true)
  expect(best.depth >= 4 * dig("masher", trial.masher, games).depth, true)
  expect(best.depth >= 4 * dig("never stomps", trial.heaps(math.huge), games).depth, true)
  expect(
    best.speed >= 1.3 * dig("stomps at once", trial.heaps(1), WHOLE and games or 2).speed,
    true
  )
  expect(best.deep > 0.5, true)
end)

local function race(name, player, level, games)
  local wins = 0
  for seed = 1, games do
    local setup = { seed = seed, race = true, layer = level }
    local game = trial.play(setup, seed, player, trial.bot(rivals[level].skill))
    if game.winner == game.players[1] then wins = wins + 1 end
  end
  print(("%s beats %s in %d of %d races"):format(name, rivals[level].name, wins, games))
  return wins
end

test("each rival is harder to beat than those before", function()
  local before = math.huge
  for level = 1, #rivals, WHOLE and 1 or #rivals - 1 do
    local wins = race("masher", trial.masher, level, WHOLE and 100 or 3)
    if WHOLE then wins = wins + race("skilled", skilled, level, 100) end
    expect(wins < before, true, rivals[level].name)
    before = wins
  end
end)

test("the skilled bot can earn three stars in the trials", function()
  for level = 1, #layers.LIST, WHOLE and 1 or 3 do
    local layer = layers.LIST[level]
    local setup =
      { seed = Challenge.seed(level, "Trials"), layer = level, goal = layers.floor(level) }
    local times, golds = {}, 0
    for seed = 1, 30 do
      local game = trial.play(setup, seed, skilled)
      if game.winner then times[#times + 1] = game.time end
      if game.winner and game.time <= career.par(level, 3) then golds = golds + 1 end
      if golds > 0 and not WHOLE then break end
    end
    if WHOLE then
      local line = "%s: %d of 30 cross, in %.0f s, and %d earn three stars"
      print(line:format(layer.name, #times, trial.median(times) / 60, golds))
    end
    expect(golds > 0, true, layer.name)
  end
end)
