-- The position that a challenge number stands for: a strong red army against a small garrison, to
-- be beaten in as few moves as possible. Black's replies have no luck in them, so two people who
-- play the same number face the same test.
local Challenge = require "cairn.challenge"
local Random = require "cairn.random"
local board = require "rules.board"
local computer = require "computer.player"
local moves = require "rules.moves"
local position = require "rules.position"

local RED, BLACK = board.RED, board.BLACK
local GENERAL, ADVISOR, ELEPHANT = board.GENERAL, board.ADVISOR, board.ELEPHANT
local HORSE, CHARIOT, CANNON, SOLDIER = board.HORSE, board.CHARIOT, board.CANNON, board.SOLDIER

-- Where each kind may start, as its owner sees the board. The rest start anywhere at home.
local POSTS = {
  [GENERAL] = { "e0" },
  [ADVISOR] = { "d0", "f0", "e1" },
  [ELEPHANT] = { "c0", "g0", "e2", "a2", "i2" },
  [SOLDIER] = { "a3", "c3", "e3", "g3", "i3", "a4", "c4", "e4", "g4", "i4" },
}

local garrison = {}

---@type Strength
garrison.DEFENDER = { name = "Garrison", depth = 4, nodes = 8000, pace = computer.PACE, whim = 0 }

local function place(cells, random, side, kinds)
  for _, kind in ipairs(kinds) do
    local square
    repeat
      square = POSTS[kind] and board.named(random:pick(POSTS[kind]))
        or board.square(random:int(0, board.COLS - 1), random:int(5, 8))
      square = board.seenBy(square, side)
    until not cells[square]
    cells[square] = kind * side
  end
end

local function isCalm(pos)
  for _ = 1, 2 do
    if moves.inCheck(pos, pos.side) or moves.generate(pos, {}, true) > 0 then return false end
    position.pass(pos)
  end
  return true
end

-- Draws positions until there is one in which nothing is attacked.
---@param number integer
---@return string fen
function garrison.deal(number)
  local random = Random.new(Challenge.seed(number, "xiangqi"))
  while true do
    local cells = {}
    place(cells, random, RED, { GENERAL, ADVISOR, ADVISOR, ELEPHANT, SOLDIER, SOLDIER })
    place(cells, random, RED, { CHARIOT, HORSE, CANNON, random:int(HORSE, CANNON) })
    place(cells, random, BLACK, { GENERAL, ADVISOR, ADVISOR, ELEPHANT, ELEPHANT })
    place(cells, random, BLACK, { SOLDIER, SOLDIER, random:pick({ HORSE, CANNON }) })
    local fen = position.toFen(cells)
    if isCalm((position.fromFen(fen))) then return fen end
  end
end

return garrison
