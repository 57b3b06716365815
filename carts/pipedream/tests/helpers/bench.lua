-- Small boards to test the rules on.

local pieces = require "rules.pieces"
local rounds = require "rules.round"

local bench = { PIPE_FRAMES = 20, DELAY = 10 }

local function step(round, player, intent)
  local intents = { {}, {} }
  intents[player or 1] = intent
  rounds.step(round, intents)
end

-- `fields` are the level's, and `goal` is short for its need of pipes.
function bench.round(map, fields, players)
  local level = { map = map, delay = bench.DELAY, pipeFrames = bench.PIPE_FRAMES, theme = 1 }
  level.needs = { pipes = fields and fields.goal or 99 }
  for key, value in pairs(fields or {}) do
    level[key] = value
  end
  return rounds.new(level, 1, players or 1)
end

function bench.wait(round, frames)
  for _ = 1, frames do
    step(round, 1, {})
  end
end

function bench.click(round, x, y, player)
  step(round, player, { aim = { x = x, y = y }, act = true })
end

-- Lays a piece of the test's own choosing. Returns why it was refused, if it was.
function bench.lay(round, letter, x, y, player)
  round.plumbers[player or 1].queue.shown[1] = pieces.BY_LETTER[letter]
  bench.click(round, x, y, player)
  return round.events[1].why
end

function bench.move(round, side)
  step(round, 1, { move = side })
end

function bench.hurry(round, player)
  step(round, player, { hurry = true })
end

-- Runs until the ooze stops. Returns the points of each pipe, and the frames that it all took.
function bench.flow(round)
  local points, frames = {}, 0
  while not round.ending do
    step(round, 1, {})
    frames = frames + 1
    for _, event in ipairs(round.events) do
      if event.name == "fill" then points[#points + 1] = event.points end
    end
  end
  return points, frames
end

function bench.result(round)
  while not round.result do
    step(round, 1, {})
  end
  return round.result
end

return bench
