-- Plays a puzzle's answer on the buttons, at a person's pace.

local Board = require "rules.board"
local Game = require "game"
local Puzzle = require "puzzle"
local Solver = require "tests.helpers.solver"

local Hands = {}

local function toward(cursor, move)
  if cursor.y ~= move.y then return cursor.y < move.y and "down" or "up" end
  if cursor.x ~= move.x then return cursor.x < move.x and "right" or "left" end
end

---`frame(buttons)` runs a frame; without it, the game runs with no screen.
function Hands.play(game, answer, frame)
  local seat = game.seats[1]
  frame = frame or function(buttons)
    seat.pad:hold(buttons)
    Game.step(game)
  end
  local function idle(frames)
    for _ = 1, frames do
      frame("")
    end
  end
  local function await(matches)
    while not (Board.isStill(seat.board) or matches and game.attempt.matches >= matches) do
      frame("")
    end
  end
  for _, move in ipairs(Puzzle.parse(answer)) do
    local isNewClear = move.during and game.attempt.matches < move.during
    await(move.during)
    if isNewClear then idle(Solver.REACTION) end
    repeat
      local button = toward(seat.board.cursor, move) or "a"
      idle(Solver.PACE - 1)
      frame(button)
    until button == "a"
  end
  await()
end

return Hands
