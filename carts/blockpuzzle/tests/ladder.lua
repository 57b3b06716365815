-- The computer's players, and the matches that measure the steps between them.

local Bot = require "bot"
local Pad = require "cairn.pad"
local Rivals = require "rivals"
local Rules = require "rules"
local Share = require "tests.helpers.share"
local Well = require "tests.helpers.well"
local duel = require "tests.helpers.duel"

local GAMES = 200 -- between each pair of neighbours, in the whole proof
local LEAST, MOST = 0.65, 0.88 -- of them that the higher must win

for rung = 2, Share.WHOLE and #Rivals or 0 do
  local higher, lower = Rivals[rung], Rivals[rung - 1]
  test(("%s is a step above %s"):format(higher.name, lower.name), function()
    local wins, frames = 0, 0
    for match = 1, GAMES do
      local winner, game = duel((rung - 1) * GAMES + match, higher, lower)
      wins, frames = wins + (winner == higher and 1 or 0), frames + game.clock
    end
    print(("won %d of %d, in %d s on average"):format(wins, GAMES, frames // GAMES // 60))
    expect(wins >= LEAST * GAMES and wins <= MOST * GAMES, true, wins .. " wins")
  end)
end

test("each rival beats the one four rungs below, and no block is lost on the way", function()
  for rung = 5, #Rivals do
    local options = { audited = true, classic = rung == 6 }
    expect(duel(rung, Rivals[rung], Rivals[rung - 4], options), Rivals[rung])
  end
end)

test("the last rival builds chains", function()
  local _, game = duel(2, Rivals[#Rivals], Rivals[1])
  expect(game.seats[1].board.bestChain >= 3, true)
end)

test("every rival digs out from under a slab", function()
  for _, rival in ipairs(Rivals) do
    local board = Well.new("AAAAAA AAAAAA ..4... 1.31.1 234523 452345").board
    local bot, pad = Bot.new(rival, 1), Pad.new()
    for _ = 1, 1500 do
      Rules.step(board, pad:hold(Bot.think(bot, board)))
      if #board.slabs == 0 then break end
    end
    expect(#board.slabs, 0, rival.name)
  end
end)
