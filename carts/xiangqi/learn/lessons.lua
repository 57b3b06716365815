-- The lessons: one for each piece, then check and the ways to win. A text has four lines of room.
local board = require "rules.board"

local function hunt(hunter, fen, words)
  return { hunter = hunter, fen = fen, text = words }
end

local function win(mateIn, fen, words)
  return { mateIn = mateIn, fen = fen, text = words }
end

local function escape(fen, words)
  return { fen = fen, text = words }
end

---@class Lesson
---@field name string
---@field piece integer its emblem
---@field [integer] Exercise

---@type Lesson[]
return {
  {
    name = "The chariot",
    piece = board.CHARIOT,
    hunt(
      board.CHARIOT,
      "3k5/9/9/9/9/9/2p4p1/9/9/5K1R1",
      "The chariot goes any distance in a straight line. Lift it with Ⓐ or a click, and take both soldiers."
    ),
    hunt(
      board.CHARIOT,
      "3k5/9/9/p5p2/9/2p6/P1P6/9/9/R4K3",
      "It cannot jump. Find a way round your own pieces, and take all three."
    ),
    win(
      1,
      "4k4/R8/9/9/9/7R1/9/9/9/3K5",
      "You win by trapping the general. One chariot bars his way forward. Attack him with the other."
    ),
  },
  {
    name = "The horse",
    piece = board.HORSE,
    hunt(
      board.HORSE,
      "3k5/9/9/9/2p6/4p4/9/5p3/9/5KN2",
      "The horse goes one step straight and then one diagonally onward. Take all three soldiers."
    ),
    hunt(
      board.HORSE,
      "3k5/9/9/9/5p3/4P4/4N4/9/9/5K3",
      "It cannot jump: a piece on its first step blocks it. Go the long way round."
    ),
    win(
      1,
      "3aka3/4n4/9/1N7/9/9/9/9/9/3K5",
      "Black's general is walled in by his own pieces. Attack him with the horse."
    ),
  },
  {
    name = "The cannon",
    piece = board.CANNON,
    hunt(
      board.CANNON,
      "3k5/9/9/2p1n1p2/9/9/2P6/2C6/9/5K3",
      "The cannon captures by jumping exactly one piece, of either side: its screen. Take both soldiers."
    ),
    hunt(
      board.CANNON,
      "3k5/9/9/p5p2/9/9/P5P2/4C4/9/5K3",
      "When it does not capture, it moves like a chariot. Line up behind a screen, and fire."
    ),
    win(
      1,
      "3aka3/9/9/9/4C4/9/9/1C7/9/3K5",
      "One cannon can be the screen for another, and then nothing can block. Win in one move."
    ),
  },
  {
    name = "The soldier",
    piece = board.SOLDIER,
    hunt(
      board.SOLDIER,
      "3k5/9/9/9/2p6/2p6/2P6/9/9/5K3",
      "The soldier moves one step forward, and captures the same way. Take both."
    ),
    hunt(
      board.SOLDIER,
      "3k5/9/9/6p2/4p2p1/6P2/9/9/9/5K3",
      "Past the river it can step sideways too, but never back. Leave nobody behind!"
    ),
    win(
      1,
      "4k4/3P1P3/9/9/9/8p/9/9/9/3K5",
      "Soldiers are deadly in the palace. Your general guards his open file. Win in one move."
    ),
  },
  {
    name = "The elephant",
    piece = board.ELEPHANT,
    hunt(
      board.ELEPHANT,
      "3k5/9/9/9/9/6p2/9/4p3p/9/2B2K3",
      "The elephant goes exactly two steps diagonally, and never crosses the river. Take all three."
    ),
    hunt(
      board.ELEPHANT,
      "3k5/9/9/9/9/9/9/4p4/3N5/2B2K3",
      "A piece on the point between blocks it. Go round your horse."
    ),
    escape(
      "3k5/9/9/9/5r3/4r4/9/9/9/2B1K4",
      "Your general is attacked: that is check. Guards are for blocking. Put the elephant in the way."
    ),
  },
  {
    name = "The advisor",
    piece = board.ADVISOR,
    hunt(
      board.ADVISOR,
      "3k5/9/9/9/9/9/9/3p1p3/9/3AK4",
      "The advisor goes one step diagonally, and stays in the palace: the box with the cross."
    ),
    escape(
      "5k3/9/9/9/4c4/9/9/9/4A4/3AK4",
      "Check! The cannon uses your own advisor as its screen. Take the screen away."
    ),
  },
  {
    name = "The general",
    piece = board.GENERAL,
    hunt(
      board.GENERAL,
      "4k4/4a4/9/9/9/9/9/3K5/9/5p3",
      "The general goes one step straight, and never leaves the palace. Take the soldier."
    ),
    escape(
      "3k5/9/9/9/4r4/9/9/9/9/4K4",
      "Check! Step aside, but choose well: the generals may never face each other on an open file."
    ),
    win(
      1,
      "3k5/9/9/9/9/7R1/9/9/9/4K4",
      "So your general guards an open file from afar. Black cannot step onto it. Win in one move."
    ),
  },
  {
    name = "How to win",
    piece = -board.GENERAL,
    escape(
      "5k3/9/9/9/6R2/9/9/9/6n2/3AKA3",
      "You must answer a check: take the attacker, block it or step away. Find the way out."
    ),
    win(
      1,
      "3k5/9/4P4/9/9/9/9/9/9/4K4",
      "A side with no legal move loses, even if it is not in check. Leave Black without one."
    ),
    win(
      2,
      "2bak4/4a4/8b/3N5/9/9/5C3/8C/9/3K5",
      "Endless checking or chasing loses, so make each check count. Win in two: horse first."
    ),
  },
}
