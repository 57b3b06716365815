-- Has bots play whole games, with no drawing.

local Pad = require "cairn.pad"
local Random = require "cairn.random"
local bot = require "bot"
local rules = require "rules"

local LONGEST = 36000 -- frames

local trial = {}

-- A player is made from a seed, and gives the buttons to hold in each frame.

---Holds right, and taps jump twice a second.
function trial.blind()
  return function(game)
    return { right = true, a = game.age % 30 == 0 }
  end
end

---Holds a random direction and presses a random button, five times a second.
function trial.masher(seed)
  local random, buttons = Random.new(seed), {}
  return function(game)
    if game.age % 12 == 0 then
      buttons = { [random:pick { "left", "right" }] = true }
      return { [next(buttons)] = true, [random:pick { "a", "b", "down" }] = true }
    end
    return buttons
  end
end

---The bot, with a skill.
function trial.bot(skill)
  return function(seed)
    local mind = bot.new(skill, seed)
    return function(game, player)
      return bot.think(mind, game, player)
    end
  end
end

---The skilled bot, but content with heaps of this size.
function trial.heaps(size)
  return trial.bot { pace = bot.SKILLED.pace, reaction = bot.SKILLED.reaction, heap = size }
end

---Plays a game to its end. `seed` is for the players.
function trial.play(setup, seed, ...)
  local game, minds, pads = rules.new(setup), {}, {}
  for number, maker in ipairs { ... } do
    minds[number], pads[number] = maker(seed * 2 + number), Pad.new()
  end
  while not game.over and game.age < LONGEST do
    for number, player in ipairs(game.players) do
      pads[number]:hold(minds[number](game, player))
    end
    rules.step(game, pads)
  end
  return game
end

function trial.median(list)
  table.sort(list)
  return (list[(#list + 1) // 2] + list[#list // 2 + 1]) / 2
end

return trial
