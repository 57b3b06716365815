-- How hard the game is, measured by bots that press and think at a person's speed.

local Game = require "game"
local Rivals = require "rivals"
local Share = require "tests.helpers.share"
local Tuning = require "rules.tuning"
local duel = require "tests.helpers.duel"

local MATCHES = 20 -- against each rival
local ENDLESS_GAMES = Share.WHOLE and 9 or 1

-- A rival's way of thinking, with a person's hands and eyes.
local function standIn(name, rung, pace, rest)
  return setmetatable({ name = name, pace = pace, rest = rest }, { __index = Rivals[rung] })
end

local NOVICE = standIn("a novice", 1, 30, 200)
local REGULAR = standIn("a regular", 5, 20, 60)
local EXPERT = standIn("an expert", #Rivals, 10, 10)

local function medianSeconds(person, level)
  local seconds = {}
  for seed = 1, ENDLESS_GAMES do
    local game = Game.new { mode = Game.ENDLESS, level = level, seed = seed, bots = { person } }
    repeat
      Game.step(game)
    until game.over
    seconds[seed] = game.clock // 60
  end
  table.sort(seconds)
  return seconds[(ENDLESS_GAMES + 1) // 2]
end

test("a novice lasts five minutes on the first level, and not half as long on Normal", function()
  local calm, normal = medianSeconds(NOVICE, Tuning.CALM), medianSeconds(NOVICE, Tuning.NORMAL)
  print(("%d s on Calm, %d s on Normal"):format(calm, normal))
  expect({ calm >= 300, normal < calm / 2 }, { true, true })
end)

-- Each meets the stretch of the ladder on which their luck turns.
local STRETCHES = { { NOVICE, 1, 3 }, { REGULAR, 4, 7 }, { EXPERT, 7, 9 } }

for _, stretch in ipairs(Share.WHOLE and STRETCHES or {}) do
  local person, first, last = table.unpack(stretch)
  test(("%s meets their match from rung %d to %d"):format(person.name, first, last), function()
    local wins = {}
    for rung = first, last do
      wins[rung] = 0
      for seed = 1, MATCHES do
        if duel(seed, person, Rivals[rung]) == person then wins[rung] = wins[rung] + 1 end
      end
      print(("%s: won %d of %d"):format(Rivals[rung].name, wins[rung], MATCHES))
    end
    expect(wins[first] >= 0.4 * MATCHES, true, "the first is a fair match or better")
    expect(wins[last] > 0 and wins[last] < MATCHES / 2, true, "the last is hard, but can be beaten")
  end)
end
