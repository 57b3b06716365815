-- The path of a run, kept so that a later run can race against it.

local physics = require "rules.physics"

local EVERY = 6 -- frames between the points of a path
local MOST_POINTS = 9000 -- a quarter of an hour
local POINT, POINT_SIZE = "<Bi2", 3 -- a column and a row, as string.pack writes them

---@class Ghost
---@field path string
---@field depth integer that it reached
---@field time integer frames that it took
---@field seed? integer of its world, if that was not a random one

local ghost = {}

---Adds where the player is to a trail. Call it after each frame of the game.
---@param trail string[]
---@param game Game
function ghost.trace(trail, game)
  if game.age % EVERY ~= 0 or #trail >= MOST_POINTS then return end
  local player = game.players[1]
  trail[#trail + 1] = POINT:pack(math.floor(player.x), math.round(player.y))
end

---@param trail string[]
---@param game Game
---@param seed? integer
---@return Ghost
function ghost.new(trail, game, seed)
  return { path = table.concat(trail), depth = game.players[1].depth, time = game.time, seed = seed }
end

---The ghost in a saved value, if it holds one for this world.
---@param saved table
---@param seed? integer
---@return Ghost?
function ghost.load(saved, seed)
  local isWhole = type(saved.path) == "string" and #saved.path >= POINT_SIZE
  local hasResult = type(saved.depth) == "number" and type(saved.time) == "number"
  return isWhole and hasResult and saved.seed == seed and saved or nil
end

---Where a ghost is at a frame of its run. It stays where its path ends.
---@param run Ghost
---@param age integer
---@return number x, number y
---@return number dx how far it is going sideways
---@return boolean hasEnded
function ghost.at(run, age)
  local last = #run.path // POINT_SIZE - 1
  local along = math.clamp(age / EVERY - 1, 0, last)
  local i = math.floor(along)
  local x, y = POINT:unpack(run.path, i * POINT_SIZE + 1)
  local nextX, nextY = POINT:unpack(run.path, math.min(i + 1, last) * POINT_SIZE + 1)
  local dx = (nextX - x + physics.WIDTH / 2) % physics.WIDTH - physics.WIDTH / 2
  return (x + dx * (along - i)) % physics.WIDTH, math.lerp(y, nextY, along - i), dx, i == last
end

return ghost
