-- Sets up rounds, and plays them to rest.

local makers = require "rules.maker"
local moves = require "rules.moves"
local rounds = require "rules.round"

-- With WHOLE, the tests prove and measure everything instead of a share, and print their figures.
local bench = { WHOLE = false }

function bench.report(format, ...)
  if bench.WHOLE then print(format:format(...)) end
end

local WAYS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

function bench.move(x, y, way)
  return moves.new(x, y, table.unpack(WAYS[way]))
end

function bench.settle(round)
  while round.phase ~= "ready" and not rounds.isOver(round) do
    rounds.step(round)
  end
  return round
end

-- A round on a board drawn as text.
function bench.round(picture, solution, isStrict)
  return bench.settle(rounds.given(grid.parse(picture), solution or {}, isStrict or false))
end

function bench.play(round, move)
  local isMade = rounds.play(round, move)
  bench.settle(round)
  return isMade
end

function bench.picture(round)
  return (round.board:format():gsub("\n$", ""):gsub("\n", " "))
end

-- The finished maker, and the frames that it took.
function bench.make(number)
  local maker, frames = makers.new(number), 1
  while not makers.step(maker) do
    frames = frames + 1
  end
  return maker, frames
end

function bench.hint(round)
  rounds.askHint(round)
  while not round.hint.isReady do
    rounds.step(round)
  end
  return round.hint
end

function bench.heard(round, name)
  local count = 0
  for _, event in ipairs(round.events) do
    if event.name == name then count = count + 1 end
  end
  return count
end

return bench
