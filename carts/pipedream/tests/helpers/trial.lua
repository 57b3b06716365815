-- Plays whole rounds with bots, on the rules alone.

local bots = require "bot.player"
local rounds = require "rules.round"

local trial = {
  STEADY = { pace = 20 }, -- three presses a second, and no more pipe than the level asks for
  GREEDY = { pace = 20, ambition = 8, greed = 0.004 }, -- as quick, but out for points
}

local INTENTS = { a = { act = true }, b = { hurry = true } }
for _, side in ipairs({ "left", "right", "up", "down" }) do
  INTENTS[side] = { move = side }
end
local NOTHING = {}

-- There is a skill for each player. Its `kind` may be a module to use in place of the bot.
function trial.play(level, seed, ...)
  math.randomseed(seed)
  local skills = { ... }
  local round, players, intents = rounds.new(level, seed, #skills), {}, {}
  for number, skill in ipairs(skills) do
    players[number] = (skill.kind or bots).new(round, number, skill)
  end
  while not round.result do
    for number, skill in ipairs(skills) do
      intents[number] = INTENTS[(skill.kind or bots).press(players[number])] or NOTHING
    end
    rounds.step(round, intents)
  end
  return round
end

return trial
