-- Sets up games for tests of the rules.

local games = require "rules.game"
local modes = require "rules.modes"
local pieces = require "rules.pieces"
local wells = require "rules.well"

local bench = {}

function bench.run(game, frames, intent)
  for _ = 1, frames do
    games.step(game, intent or {})
  end
end

-- A game whose first piece has just appeared.
function bench.game(mode, level)
  local game = games.new(modes.BY_NAME[mode or "Marathon"] or mode, level, 1)
  bench.run(game, games.READY_FRAMES)
  return game
end

-- Fills the bottom of the well from a picture in which X is glass.
function bench.stack(game, picture)
  local rows = grid.parse(picture, { X = pieces.JOINS })
  local _, height = rows:size()
  game.well:fill(0)
  game.well:stamp(rows, 1, wells.HEIGHT + 1 - height)
end

-- Replaces the falling piece. The top of its box is `up` rows from the floor.
function bench.place(game, name, facing, x, up)
  local piece = wells.newPiece(pieces.KIND[name])
  piece.facing, piece.shape = facing, pieces.shape(piece.kind, facing)
  piece.x, piece.y = x, wells.HEIGHT + 1 - up
  assert(wells.canMove(game.well, piece, 0, 0), "the piece does not fit there")
  game.piece, game.lock.lowest = piece, piece.y + piece.shape.bottom
  return piece
end

-- Hard drops and waits for the next piece. Returns the points gained.
function bench.drop(game)
  local before = game.score
  games.step(game, { hard = true })
  if game.phase == "clearing" then bench.run(game, games.CLEAR_FRAMES) end
  return game.score - before
end

-- Clears lines with an upright I. Returns the points gained.
function bench.clear(game, lines)
  bench.stack(game, "X......... " .. ("XXXXXXXXX. "):rep(lines))
  bench.place(game, "I", 1, 8, 4)
  return bench.drop(game)
end

return bench
