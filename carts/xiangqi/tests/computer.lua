local board = require "rules.board"
local book = require "computer.book"
local computer = require "computer.player"
local effort = require "tests.helpers.effort"
local evaluate = require "computer.evaluate"
local notation = require "rules.notation"
local play = require "tests.helpers.play"
local position = require "rules.position"
local rules = require "rules"

local SCHOLAR, CAPTAIN = play.strength("Scholar"), play.strength("Captain")
local MASTER = play.strength("Master")

-- None of these has a mate in one.
local MATES_IN_TWO = {
  "2ba1k3/r3a3r/n3b4/4C1N1p/p2R5/6P2/P1P1P3P/2NR5/9/2BAKAB2 w",
  "3P5/9/5k3/5N3/4P3p/4C4/1p6P/4B4/4A1n2/3K4c w",
  "2b1kab2/9/9/9/4p4/2B1c4/2p3p1p/3K5/9/2c1rA3 b",
  "2bakab2/1r7/c1n1c2C1/4p3p/2p2np2/C8/p1P1P1P1P/4B1N2/R1NrA3R/4KAB2 b",
  "3aka3/1R1nC4/P3b4/5N3/9/6p2/9/9/9/3K5 w",
  "2Raka3/4N4/4b4/8P/n8/8C/8p/9/9/3K5 w", -- starts quietly
  "3aka3/9/C2Rb3N/9/9/7p1/9/9/9/3K5 w", -- starts quietly
  "N2aka3/9/1P2bRn2/9/2C6/p8/9/9/9/3K5 w", -- starts quietly
  "3aka3/5P3/C3b4/9/9/p1N5R/9/9/9/3K5 w", -- starts quietly
  "n2aka3/2P1N4/4b4/4C4/1R7/9/7p1/9/9/3K5 w", -- starts quietly
  "3aka3/4n4/4bR1P1/9/9/N7C/9/1p7/9/3K5 w", -- starts quietly
  "3aka3/9/C2Pb4/7N1/2nR5/9/9/p8/9/3K5 w", -- starts quietly
}

test("the Master mates in two against every defence", function()
  for _, fen in ipairs(MATES_IN_TWO) do
    local game = rules.new(fen)
    local side = game.pos.side
    rules.play(game, (play.decide(game, MASTER)))
    expect(game.result, nil, fen)
    for _, defence in ipairs(game.legal) do
      rules.play(game, defence)
      rules.play(game, (play.decide(game, MASTER)))
      expect(game.result and game.result.winner, side, fen)
      rules.undo(game)
      rules.undo(game)
    end
  end
end)

local function playWritten(record)
  local game = rules.new()
  for written in record:gmatch("%S+") do
    local byText = {}
    for _, move in ipairs(game.legal) do
      byText[notation.write(game.pos, move)] = move
    end
    rules.play(game, byText[written])
  end
  return game
end

test("the book follows each of its openings to the end", function()
  for _, opening in ipairs(book.LINES) do
    local game = playWritten(opening)
    rules.undo(game)
    expect(rules.isLegal(game, book.pick(game)), true, opening)
  end
end)

test("when ahead, it does not let the other side complete a repetition", function()
  local game = playWritten([[
    P7+1 C2=3 C2=5 E3+5 H2+3 P3+1 C5+4 A6+5 E7+5 H2+4 C5-2 P3+1 E5+7 C8-1 R1=2 R1=2
    R2+8 R2+7 C5=1 R9+2 C1+3 C3=9 E3+5 C9+4 H3+1 R2-1 H8+7 R2=3 H7-8 R3=2 H8+6 R2+2]])
  rules.play(game, (play.decide(game, CAPTAIN)))
  for _, reply in ipairs(game.legal) do
    expect(select(2, rules.judgeRepeat(game, reply)), false)
  end
end)

test("the Pupil, the Clerk and the Scholar take a free chariot", function()
  for _, strength in ipairs({ table.unpack(computer.STRENGTHS, 2, 4) }) do
    local game = rules.new("3akab2/9/9/r8/9/9/9/9/4A4/R2AK4 w")
    expect(play.decide(game, strength), board.namedMove("a0a6"), strength.name)
  end
end)

test("it breaks off a perpetual check", function()
  local game = play.game("4k4/R8/9/9/7r1/9/9/9/4A4/3K1A3 w", "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8")
  for _, strength in ipairs({ table.unpack(computer.STRENGTHS, 1, 5) }) do
    expect(play.decide(game, strength) ~= board.namedMove("a9a8"), true, strength.name)
  end
end)

test("thinking is spread over frames, leaves the game alone, and follows the seed", function()
  local game = play.game(nil, "a3a4")
  math.randomseed(5)
  local move, frames = play.decide(game, SCHOLAR)
  expect(game, play.game(nil, "a3a4"))
  expect(frames > 1 and frames <= SCHOLAR.nodes // SCHOLAR.pace + 4, true)
  math.randomseed(5)
  expect({ play.decide(game, SCHOLAR) }, { move, frames })
end)

test("the Master wins with a soldier against a bare general", function()
  for _, rank in ipairs({ "P8", "2P6", "4P4", "8P" }) do
    for _, general in ipairs({ "4k4/9", "9/5k3" }) do
      local game = rules.new(("%s/9/9/9/9/%s/9/9/3K5 w"):format(general, rank))
      local result = play.out(game, { [board.RED] = MASTER, [board.BLACK] = SCHOLAR })
      expect(result.winner, board.RED, game.fen)
    end
  end
end)

test("the position is worth the same to either side when the board is turned round", function()
  for fen in readFile("tests/perft.txt"):gmatch("\n([^;\n]+);") do
    local ranks, side = fen:match("(%S+) (%a)")
    local turned = ranks:reverse():gsub("%a", function(letter)
      return letter == letter:upper() and letter:lower() or letter:upper()
    end)
    local other = position.fromFen(turned .. (side == "w" and " b" or " w"))
    expect(evaluate.position(other, {}), evaluate.position(position.fromFen(fen), {}), fen)
  end
end)

test("each rival outscores the one below", function()
  for level = 2, effort.TOP_RIVAL do
    local upper, lower, points = computer.STRENGTHS[level], computer.STRENGTHS[level - 1], 0
    for round = 1, effort.MATCH_ROUNDS do
      math.randomseed(round)
      local side = round % 2 == 1 and board.RED or board.BLACK
      local winner = play.out(rules.new(), { [side] = upper, [-side] = lower }).winner
      points = points + (winner == side and 1 or winner and 0 or 0.5)
    end
    print(("%s against %s: %g of %d"):format(upper.name, lower.name, points, effort.MATCH_ROUNDS))
    expect(points > effort.MATCH_ROUNDS / 2, true, upper.name)
  end
end)
