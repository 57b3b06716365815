-- The bag, hold, gravity, lock delay, and how each mode ends.

local bench = require "tests.helpers.bench"
local games = require "rules.game"
local modes = require "rules.modes"
local pieces = require "rules.pieces"
local wells = require "rules.well"

-- An O that has just landed on the stack.
local function landed(picture, up)
  local game = bench.game()
  bench.stack(game, picture or "..........")
  bench.place(game, "O", 0, 2, up or 2)
  bench.run(game, 1)
  return game
end

local function wiggle(game, moves, wait)
  for move = 1, moves do
    bench.run(game, wait)
    games.step(game, { shift = move % 2 == 0 and 1 or -1 })
  end
end

local function framesToLock(game)
  local piece, frames = game.piece, 0
  while game.piece == piece do
    games.step(game, {})
    frames = frames + 1
  end
  return frames
end

test("every seven pieces are one of each, as the previews promised", function()
  local game = bench.game()
  for _ = 1, 30 do
    local bag = {}
    for i = 1, 7 do
      local promised = game.queue[1]
      bag[i] = game.piece.kind
      game.well:fill(0)
      bench.drop(game)
      expect({ game.piece.kind, #game.queue >= games.PREVIEWS }, { promised, true })
    end
    table.sort(bag)
    expect(bag, { 1, 2, 3, 4, 5, 6, 7 })
  end
end)

test("hold works once a piece, and gives it back as it first appeared", function()
  local game = bench.game()
  local first, second = game.piece.kind, game.queue[1]
  games.step(game, { turn = 1, shift = 2 })
  bench.run(game, 2, { hold = true })
  expect({ game.held, game.piece.kind }, { first, second })
  bench.drop(game)
  games.step(game, { hold = true })
  expect(
    { game.piece.kind, game.piece.facing, game.piece.x },
    { first, 0, wells.newPiece(first).x }
  )
end)

test("gravity follows its formula", function()
  for level = 1, modes.TOP_LEVEL do
    local frames = 60
    for _ = 2, level do
      frames = frames * (0.8 - 0.007 * (level - 1))
    end
    expect(math.abs(modes.framesPerRow(level) / frames - 1) < 1e-5, true, "level " .. level)
  end
  local game = bench.game()
  local y = game.piece.y
  bench.run(game, 600)
  expect(game.piece.y, y + 10)
end)

test("a piece locks 30 frames after it lands", function()
  expect(framesToLock(landed()), 30)
end)

test("a move resets the lock delay 15 times, and no more", function()
  local game = landed()
  wiggle(game, 15, 28)
  expect({ game.tally.pieces, framesToLock(game) }, { 0, 30 })
  game = landed()
  wiggle(game, 16, 19)
  expect({ game.tally.pieces, framesToLock(game) }, { 0, 10 })
end)

test("a hard drop that comes just too late spares the next piece", function()
  local game = landed()
  framesToLock(game)
  bench.run(game, 5, { hard = true })
  expect(game.tally.pieces, 1)
  bench.run(game, 1, { hard = true })
  expect(game.tally.pieces, 2)
end)

test("pushing at a wall resets nothing", function()
  local game = landed()
  games.step(game, { shift = -1 })
  bench.run(game, 20, { shift = -1 })
  expect(framesToLock(game), 10)
end)

test("a new lowest row gives the resets back", function()
  local game = landed("XXX.......", 3)
  wiggle(game, 16, 5)
  games.step(game, { shift = 4, soft = 60 })
  wiggle(game, 15, 28)
  expect({ game.tally.pieces, framesToLock(game) }, { 0, 30 })
end)

test("no piece can be kept up for ever by turning it", function()
  for _, name in ipairs(pieces.NAMES) do
    local game = bench.game()
    bench.place(game, name, 0, 4, 2)
    bench.run(game, 600, { turn = 1 })
    expect(game.tally.pieces > 0, true, name)
  end
end)

test("a turn during a clear is kept for the next piece", function()
  local game = bench.game()
  bench.stack(game, "XXXXXX....")
  bench.place(game, "I", 0, 7, 2)
  games.step(game, { hard = true })
  games.step(game, { turn = -1 })
  bench.run(game, games.CLEAR_FRAMES)
  expect(game.piece.facing, 3)
end)

test("a clear gives a cut piece a new edge", function()
  local game = bench.game()
  bench.clear(game, 3)
  expect(game.well:get(10, wells.HEIGHT), pieces.KIND.I * pieces.JOINS)
end)

test("the level rises every ten lines, and 150 win a marathon", function()
  local game = bench.game()
  for lines = 2, 148, 2 do
    bench.clear(game, 2)
    expect({ game.level, game.phase }, { 1 + lines // 10, "falling" })
  end
  bench.clear(game, 2)
  expect(game.phase, "won")
end)

test("endless goes on past 150 lines, and past level 20 it locks pieces sooner", function()
  local game = bench.game("Endless", 15)
  for _ = 1, 50 do
    bench.clear(game, 4)
  end
  expect({ game.lines, game.level, game.phase }, { 200, 30, "falling" })
  expect(framesToLock(game), 10)
end)

test("ultra ends after two minutes, even in a clear", function()
  local game = bench.game("Ultra")
  bench.run(game, 1)
  game.frames = 7195
  bench.clear(game, 4)
  expect({ game.phase, game.frames, game.score, game.well:count() }, { "won", 7200, 800, 1 })
end)

test("a game is lost when a piece cannot appear, or locks wholly above the well", function()
  local game = bench.game("Sprint")
  bench.stack(game, ("....XX.... "):rep(21))
  bench.place(game, "O", 0, 1, 2)
  bench.drop(game)
  expect(game.phase, "lost")
  game = bench.game()
  bench.stack(game, ("XX........ "):rep(20))
  bench.place(game, "O", 0, 1, 22)
  bench.drop(game)
  expect(game.phase, "lost")
end)
