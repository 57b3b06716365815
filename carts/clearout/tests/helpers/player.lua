-- A stand-in for a person, to grade boards by. It sees no further than the next match, and takes one
-- of the nearest at random. When the game says that the board is lost, it undoes and tries another.
-- One that counts passes over matches that would leave one or two of a kind.

local Pad = require "cairn.pad"
local bot = require "bot"
local controls = require "controls"
local moves = require "rules.moves"
local rounds = require "rules.round"
local search = require "tests.helpers.search"

local PRESS, THINK = 20, 120 -- frames: three presses a second, and two seconds to choose a match
local PATIENCE = 10 * 60 * 60 -- frames
local FURTHEST = 4 -- swaps to a match

local player = {}

-- A shortest run of swaps that ends in a match which has not been tried already.
local function pickRoute(round, counts, tried)
  local layer, seen = { { board = round.board } }, {}
  for _ = 1, FURTHEST do
    local following, ends = {}, {}
    for _, from in ipairs(layer) do
      for _, next in ipairs(search.successors(from.board, round.isStrict)) do
        local key = next.board:key()
        if not (seen[key] or tried[key] or counts and moves.stranded(next.board)) then
          seen[key], next.from = true, from
          table.insert(next.isMatch and ends or following, next)
        end
      end
    end
    if #ends > 0 then
      local route, last = {}, math.pick(ends)
      while last.move do
        table.insert(route, 1, last.move)
        last = last.from
      end
      return route
    end
    layer = following
  end
  return nil
end

-- Plays until the board is clear or patience runs out, and returns how many matches it took back.
function player.play(round, counts)
  local pad, cursor = Pad.new(), controls.newCursor(round)
  local function wait(frames, button)
    for i = 1, frames do
      controls.update(cursor, round, pad:hold(i == 1 and button or ""))
      rounds.step(round)
    end
    round.events = {}
  end
  local function settle()
    while round.phase ~= "ready" and not rounds.isOver(round) do
      wait(1)
    end
  end

  local tried, turnings, setbacks = {}, {}, 0
  settle()
  while round.phase ~= "cleared" and round.frames < PATIENCE do
    wait(THINK)
    local route = not round.isLost and round.phase == "ready" and pickRoute(round, counts, tried)
    if route then
      turnings[#turnings + 1] = #round.history
      for _, move in ipairs(route) do
        local swaps = #round.history
        while #round.history == swaps and round.phase ~= "stuck" do
          wait(PRESS, bot.buttonFor(cursor, move))
        end
        settle()
      end
    else
      tried[round.board:key()], setbacks = true, setbacks + 1
      local turning = table.remove(turnings)
      if not turning then break end
      while #round.history > turning do
        rounds.undo(round)
        wait(PRESS)
      end
    end
  end
  return setbacks
end

return player
