local board = require "rules.board"
local play = require "tests.helpers.play"
local rules = require "rules"

local RED, BLACK = board.RED, board.BLACK
local DRAWN = { reason = "repetition" }

-- The result after a loop is played twice, which is its position's third occurrence.
local function afterLoop(fen, loop)
  expect(play.game(fen, loop).result, nil, "a second occurrence ends nothing")
  return play.game(fen, loop .. " " .. loop).result
end

test("checkmate wins", function()
  local game = play.game("4k4/R8/1R7/9/9/9/9/9/9/3K5 w", "b7b9")
  expect(game.result, { winner = RED, reason = "checkmate" })
end)

test("having no legal move loses, even out of check", function()
  local game = play.game("3k5/9/R8/9/9/9/9/9/9/4K4 w", "a7a8")
  expect(game.result, { winner = RED, reason = "stalemate" })
end)

test("120 plies without a capture draw, and a capture starts the count again", function()
  local fen = "4k4/9/9/p8/9/9/9/9/9/R2K5 w - - 118 70"
  expect(play.game(fen, "a0a1").result, nil)
  expect(play.game(fen, "a0a1 e9e8").result, { reason = "60 moves, no capture" })
  expect(play.game(fen, "a0a6 e9e8").result, nil)
end)

test("idle repetition draws", function()
  expect(afterLoop(nil, "b0c2 b9c7 c2b0 c7b9"), DRAWN)
end)

test("perpetual check loses, whichever side completes the repetition", function()
  local lost = { winner = BLACK, reason = "perpetual check" }
  expect(afterLoop("4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9"), lost)
  expect(afterLoop("R3k4/9/9/9/9/9/9/9/9/3K5 b", "e9e8 a9a8 e8e9 a8a9"), lost)
  lost.winner = RED
  expect(afterLoop("3k5/9/9/9/9/9/9/9/r8/4K4 b", "a1a0 e0e1 a0a1 e1e0"), lost)
end)

test("checking on every other move is allowed", function()
  expect(afterLoop("4k4/9/R8/9/9/9/9/9/9/3K5 w", "a7a9 e9e8 a9a7 e8e9"), DRAWN)
end)

test("perpetual chase of an unprotected piece loses", function()
  local result = afterLoop("4k4/9/1c7/9/9/9/R8/9/9/3K5 w", "a3b3 b7a7 b3a3 a7b7")
  expect(result, { winner = BLACK, reason = "perpetual chase" })
end)

test("a protected piece may be chased", function()
  expect(afterLoop("4k4/9/1c6r/9/9/9/R8/9/9/3K5 w", "a3b3 b7a7 b3a3 a7b7"), DRAWN)
end)

test("a pinned protector does not protect", function()
  local result = afterLoop("4k4/9/1c2r4/9/9/9/R8/9/4R4/3K5 w", "a3b3 b7a7 b3a3 a7b7")
  expect(result, { winner = BLACK, reason = "perpetual chase" })
end)

test("a pinned piece chases nothing", function()
  expect(afterLoop("3k5/9/9/9/c8/9/4R4/9/9/4K4 w", "e3e5 a5a3 e5e3 a3a5").winner, BLACK)
  expect(afterLoop("3k5/4r4/9/9/c8/9/4R4/9/9/4K4 w", "e3e5 a5a3 e5e3 a3a5").reason, "repetition")
end)

test("soldiers and generals may chase", function()
  expect(afterLoop("4k4/9/1c7/P8/9/9/9/9/9/3K5 w", "a6b6 b7a7 b6a6 a7b7"), DRAWN)
  expect(afterLoop("5k3/9/9/9/9/9/9/9/4c4/3K5 w", "d0e0 e1d1 e0d0 d1e1"), DRAWN)
end)

test("chasing two pieces in turn is allowed", function()
  expect(afterLoop("4k4/9/cc7/9/9/9/R8/9/9/3K5 w", "a3b3 e9e8 b3a3 e8e9"), DRAWN)
end)

test("a threat that merely stands is no chase", function()
  expect(afterLoop("4k4/9/c8/9/9/9/R8/9/9/3K5 w", "d0d1 e9e8 d1d0 e8e9"), DRAWN)
end)

local CHASED = { winner = BLACK, reason = "perpetual chase" }

test("attacking a piece of the same kind that can take back is an offer", function()
  expect(afterLoop("3k5/9/1r7/9/9/9/R7R/9/9/5K3 w", "a3b3 b7a7 b3a3 a7b7"), DRAWN)
end)

test("it is a chase if that piece cannot take back", function()
  -- The black chariot is pinned to its file.
  expect(afterLoop("4k4/9/4r4/R8/9/9/9/9/4R4/3K5 w", "a6a7 e7e6 a7a6 e6e7"), CHASED)
end)

test("a cannon or a horse may not chase a chariot, even a protected one", function()
  expect(afterLoop("3k5/9/1r6r/9/9/9/9/PP7/C8/5K3 w", "a1b1 b7a7 b1a1 a7b7"), CHASED)
  -- From c5 the horse attacks d7, and from e4 it attacks d6.
  expect(afterLoop("3r1k3/9/3r5/9/9/4N4/9/9/9/4K4 w", "e4c5 d7d6 c5e4 d6d7"), CHASED)
end)

test("a soldier may be chased until it has crossed the river", function()
  expect(afterLoop("3k5/9/9/9/9/1p7/9/R8/9/5K3 w", "a2b2 b4a4 b2a2 a4b4"), CHASED)
  expect(afterLoop("3k5/9/9/p8/9/9/1R7/9/9/5K3 w", "b3a3 d9d8 a3b3 d8d9"), DRAWN)
end)

test("with no piece on either side that can cross the river, the game is drawn", function()
  local fen = "2bak4/9/9/9/9/9/9/9/3p5/2BK1A3 w"
  expect(play.game(fen, "").result, nil)
  expect(play.game(fen, "d0d1").result, { reason = "lack of attackers" })
end)

test("a loop that has come round once looms, and the move that would lose is known", function()
  local fen, loop = "4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9"
  local lost = { winner = BLACK, reason = "perpetual check" }
  expect(play.game(fen, "a8a9 e9e8 a9a8").looming, nil)
  expect(play.game(fen, loop).looming, lost)
  expect(rules.forfeit(play.game(fen, loop), board.namedMove("a8a9")), nil)
  local game = play.game(fen, loop .. " a8a9 e9e8")
  expect(rules.forfeit(game, board.namedMove("a9a8")), lost, "Black's reply would end it")
  expect(rules.forfeit(game, board.namedMove("a9a7")), nil)
end)
