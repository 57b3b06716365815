-- Finds the ways through a lesson by trying every move of every piece, with and without the hold.

local games = require "rules.game"
local moves = require "bot.moves"
local pieces = require "rules.pieces"
local stone = require "rules.stone"
local wells = require "rules.well"

local solver = {}

local function gapsInStone(well)
  local gaps = 0
  for y = wells.HEIGHT + 1 - wells.stackHeight(well), wells.HEIGHT do
    for x = 1, stone.isInRow(well, y) and wells.WIDTH or 0 do
      if well:get(x, y) == 0 then gaps = gaps + 1 end
    end
  end
  return gaps
end

-- Whether a move takes a skill: "tuck", "spin" or "half", each done after lowering the piece.
local function takes(move, skill)
  for _, step in ipairs(moves.route(move)) do
    local buttons = step.isLow and step.buttons
    if skill == "tuck" and buttons then return true end
    if skill == "half" and buttons == "a b" then return true end
    if skill == "spin" and buttons and buttons:find("^[ab]") then return true end
  end
  return false
end

local function describe(move)
  local name, up = pieces.NAMES[move.kind], wells.HEIGHT + 1 - move.y
  return ("%s %d %d %d%s"):format(
    name,
    move.facing,
    move.x,
    up,
    move.spin and " " .. move.spin or ""
  )
end

-- With the hold, either of the first two pieces that are left can be played.
local function search(well, kinds, without, path, answers)
  local gaps = gapsInStone(well)
  if gaps == 0 then return table.insert(answers, table.concat(path, ", ")) end
  if gaps > 4 * #kinds then return end
  for i = 1, math.min(#kinds, (without == "hold" or kinds[1] == kinds[2]) and 1 or 2) do
    local rest = table.move(kinds, 1, #kinds, 1, {})
    for _, move in ipairs(moves.find(well, wells.newPiece(table.remove(rest, i)))) do
      if not takes(move, without) then
        local after = well:copy()
        after:stamp(move.shape.grid, move.x, move.y)
        after:removeRows(after:fullRows())
        table.insert(path, describe(move))
        search(after, rest, without, path, answers)
        table.remove(path)
      end
    end
  end
end

-- Every answer to a lesson, or those that do without a skill.
function solver.solve(lesson, without)
  local game, answers = games.new(lesson, 1, 1), {}
  search(game.well, game.queue, without, {}, answers)
  return answers
end

return solver
