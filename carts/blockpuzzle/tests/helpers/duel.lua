-- Games of the computer against itself, on the ladder's level.

local Audit = require "tests.helpers.audit"
local Game = require "game"
local Tuning = require "rules.tuning"

local LONGEST = 20 * 60 * 60 -- frames

---Plays one to its end, and returns the rival who won and the game. Odd seeds change the seats
---round. The options are `classic`, and `audited` to check both boards in every frame.
return function(seed, first, second, options)
  options = options or {}
  local seat = 1 + seed % 2
  local bots = { [seat] = first, [3 - seat] = second }
  local game = Game.new {
    mode = Game.LADDER,
    level = Tuning.EASY,
    seed = seed,
    bots = bots,
    classic = options.classic,
  }
  local audits = { Audit.new(game.seats[1].board), Audit.new(game.seats[2].board) }
  while not game.over do
    Game.step(game)
    if options.audited then
      Audit.check(audits[1])
      Audit.check(audits[2])
    end
    assert(game.clock < LONGEST, "the game never ends")
  end
  return bots[game.winner], game
end
