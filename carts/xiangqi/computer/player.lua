-- The computer's strengths, and its thinking, which `player.think` does a frame at a time. The
-- search is not loaded with this file, so that the cart starts quickly.
local DRAW_DEFICIT = 150 -- it takes a draw when this far behind
local DEADLOCK_PLIES = 40 -- or when not that far ahead after this long without a capture

---@class Strength
---@field name string
---@field blurb? string
---@field depth integer the most plies that it looks ahead, not counting captures and checks
---@field nodes integer the most positions that it visits for a move
---@field pace integer how many of those it visits in one frame
---@field whim integer the most that it misjudges a move by
---@field book? boolean whether it knows the openings

---@class Thought
---@field routine? thread until it has finished
---@field move? integer what it has decided on
---@field value? integer what that move is worth

local player = {}

-- The nodes that fit in a frame with room to spare. This sets how long a move takes, and not which
-- move is chosen.
player.PACE = 250

local function rival(name, blurb, depth, nodes, whim)
  return {
    name = name,
    blurb = blurb,
    depth = depth,
    nodes = nodes,
    pace = player.PACE,
    whim = whim,
    book = depth > 1,
  }
end

---@type Strength[]
player.STRENGTHS = {
  rival("Child", "Gives pieces away", 1, 2000, 700),
  rival("Pupil", "Often careless", 1, 2000, 260),
  rival("Clerk", "Punishes a loose piece", 2, 4000, 130),
  rival("Scholar", "Sees simple traps", 4, 8000, 50),
  rival("Captain", "Plans an attack", 40, 16000, 6),
  rival("Master", "Looks far ahead", 40, 80000, 0),
}

-- Wraps a function that returns a move and yields after each frame's work.
---@param work fun(): integer?, integer?
---@return Thought
function player.thoughtOf(work)
  return { routine = coroutine.create(work) }
end

-- Starts on a move for the side to move. Drop the thought if the game changes under it.
---@param game Game not yet over
---@param strength Strength
---@return Thought
function player.ponder(game, strength)
  local choice = require "computer.choice"
  return player.thoughtOf(function()
    return choice.make(game, strength)
  end)
end

---@param thought Thought
---@return integer? move nil until it has decided
function player.think(thought)
  if thought.routine then
    local _, move, value = assert(coroutine.resume(thought.routine))
    thought.move, thought.value = move, value
    if coroutine.status(thought.routine) == "dead" then thought.routine = nil end
  end
  return thought.move
end

---@param game Game
---@param side integer the computer's
---@return boolean
function player.acceptsDraw(game, side)
  local lead = require("computer.evaluate").position(game.pos, {}) * game.pos.side * side
  return lead <= -DRAW_DEFICIT or (game.quiet >= DEADLOCK_PLIES and lead < DRAW_DEFICIT)
end

return player
