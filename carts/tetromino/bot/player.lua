-- The computer's player. It sees what a person sees and presses the same buttons, one at a time.
-- Its thinking is spread over frames, one piece's moves in each, so that the game never stalls.

local Random = require "cairn.random"
local judge = require "bot.judge"
local modes = require "rules.modes"
local moves = require "bot.moves"
local pieces = require "rules.pieces"
local stone = require "rules.stone"
local wells = require "rules.well"

---@class Skill
---@field pace integer frames from one press to the next, at least 2
---@field think integer frames from seeing a piece to the first press
---@field answer? string a lesson's, to play in place of its own choices
---@field taste? string one of judge.TASTES
---@field blur? number it misjudges each move by up to this much
---@field holds? boolean
---@field foresight? integer how many of its best moves it tries with the next piece too

---@class Choice
---@field move Move
---@field isHeld boolean it is for the piece that hold gives
---@field next? integer the kind of piece that follows it
---@field gain number
---@field value number

---@class Bot
---@field skill Skill
---@field random Random
---@field trial Grid
---@field piece? Piece the one that it is thinking about
---@field thought integer frames spent on that
---@field height? integer of the stack when the piece appeared
---@field choices Choice[]
---@field goal? Move where it means to put the piece
---@field route? Move[] the steps that are left
---@field expected? Piece how the last press should have left the piece
---@field pressed? string its last press
---@field rest integer frames until the next press

local bots = {}

local SPENT_T = -8 -- for a bot that spins, a T laid flat is a chance gone
local PRESSED_HEIGHT = 11 -- above this, any bot stops building and digs
local NO_ROOM = -10000

---@param skill Skill
---@param seed? integer
---@return Bot
function bots.new(skill, seed)
  local random = Random.new(seed)
  local trial = wells.new()
  return { skill = skill, random = random, trial = trial, thought = 0, choices = {}, rest = 0 }
end

-- Whether the piece lands before the bot could press much.
local function isHeavy(bot, game)
  return modes.framesPerRow(game.level) * 5 < bot.skill.pace
end

local function weigh(bot, game, rows, move)
  local waiting = stone.waiting(game.heap)
  local isPressed = bot.height + waiting > PRESSED_HEIGHT
  local taste = judge.TASTES[isPressed and "digger" or bot.skill.taste]
  local gain, outlook = judge.move(rows, move, taste, waiting)
  if taste.slot and move.kind == pieces.KIND.T and not move.spin then gain = gain + SPENT_T end
  return gain, outlook
end

local function listChoices(bot, game, piece, isHeld, next)
  local rows, blur = judge.rowsOf(game.well), bot.skill.blur or 0
  for _, move in ipairs(moves.find(game.well, piece, isHeavy(bot, game))) do
    local gain, outlook = weigh(bot, game, rows, move)
    gain = gain + bot.random:between(0, blur)
    local choice =
      { move = move, isHeld = isHeld, next = next, gain = gain, value = gain + outlook }
    table.insert(bot.choices, choice)
  end
end

-- Drops all but the best few, and puts those in order.
local function keepBest(choices, count)
  for place = 1, math.min(count, #choices) do
    for i = place + 1, #choices do
      if choices[i].value > choices[place].value then
        choices[i], choices[place] = choices[place], choices[i]
      end
    end
  end
  for i = #choices, count + 1, -1 do
    choices[i] = nil
  end
end

-- Values a choice afresh, by the best that the next piece could then do.
local function lookAhead(bot, game, choice)
  local well, move, piece = game.well:copy(bot.trial), choice.move, wells.newPiece(choice.next)
  well:stamp(move.shape.grid, move.x, move.y)
  well:removeRows(well:fullRows())
  choice.value = NO_ROOM
  if not wells.canMove(well, piece, 0, 0) then return end
  local rows = judge.rowsOf(well)
  for _, second in ipairs(moves.find(well, piece, isHeavy(bot, game))) do
    local gain, outlook = weigh(bot, game, rows, second)
    choice.value = math.max(choice.value, choice.gain + gain + outlook)
  end
end

-- One frame of thought. Returns the choice once it is made.
local function think(bot, game)
  local skill, queue, foresight = bot.skill, game.queue, bot.skill.foresight or 0
  bot.thought = bot.thought + 1
  if bot.thought == 1 then
    bot.height = wells.stackHeight(game.well)
    listChoices(bot, game, game.piece, false, queue[1])
  elseif bot.thought == 2 then
    local other = game.canHold and skill.holds and wells.newPiece(game.held or queue[1])
    if other and wells.canMove(game.well, other, 0, 0) then
      listChoices(bot, game, other, true, queue[game.held and 1 or 2])
    end
    keepBest(bot.choices, math.max(foresight, 1))
  elseif bot.thought - 2 <= math.min(foresight, #bot.choices) then
    lookAhead(bot, game, bot.choices[bot.thought - 2])
  elseif bot.thought >= skill.think then
    keepBest(bot.choices, 1)
    return bot.choices[1]
  end
  return nil
end

-- The next step of a lesson's answer, as a choice.
local function recite(bot, game)
  local steps = {}
  for step in bot.skill.answer:gmatch("[^,]+") do
    table.insert(steps, step)
  end
  bot.thought = bot.thought + 1
  if bot.thought < bot.skill.think then return nil end
  local name, facing, x, up, spin =
    steps[game.tally.pieces + 1]:match("(%u) (%d) (%S+) (%d) ?(%l*)")
  local move = { facing = tonumber(facing), x = tonumber(x), y = wells.HEIGHT + 1 - tonumber(up) }
  move.spin = spin ~= "" and spin or nil
  return { move = move, isHeld = pieces.KIND[name] ~= game.piece.kind }
end

local function reconsider(bot, piece)
  bot.piece, bot.thought, bot.choices, bot.goal = piece, 0, {}, nil
end

local function isAt(piece, goal, depth)
  return piece.x == goal.x and piece.y + depth == goal.y and piece.facing == goal.facing
end

local function findRoute(bot, game)
  for _, move in ipairs(moves.find(game.well, game.piece, isHeavy(bot, game))) do
    if isAt(move, bot.goal, 0) and move.spin == bot.goal.spin then return moves.route(move) end
  end
  return nil
end

local function press(bot, buttons)
  bot.rest, bot.pressed = bot.skill.pace, buttons
  return buttons
end

-- The next press on the way to the goal. If gravity has spoilt the way, the bot thinks again.
local function steer(bot, game)
  local piece, expected = game.piece, bot.expected
  local depth = wells.depth(game.well, piece)
  if expected and expected.buttons == "down" and depth > 0 then return "down" end
  if bot.rest > 0 then return "" end
  bot.route = bot.route or findRoute(bot, game)
  local step = bot.route and table.remove(bot.route, 1)
  local isAstray = expected and (piece.x ~= expected.x or piece.facing ~= expected.facing)
  if isAstray or not step and not isAt(piece, bot.goal, depth) then
    reconsider(bot, piece)
    return ""
  end
  bot.expected = step
  return press(bot, step and step.buttons or "y")
end

local function aim(bot, piece, goal)
  bot.piece, bot.goal, bot.route, bot.expected = piece, goal, nil, nil
end

---The buttons to hold in this frame, with the controls that a newcomer has.
---@param bot Bot
---@param game Game
---@return string
function bots.play(bot, game)
  local piece = game.piece
  bot.rest = bot.rest - 1
  if not piece then return "" end
  if piece ~= bot.piece then
    local hasHeld = bot.goal and not game.canHold
    if hasHeld then
      aim(bot, piece, bot.goal)
    else
      reconsider(bot, piece)
    end
  end
  if bot.goal then return steer(bot, game) end
  local choice = (bot.skill.answer and recite or think)(bot, game)
  if not choice then return "" end
  aim(bot, piece, choice.move)
  if not choice.isHeld then
    bot.route = choice.move.presses and moves.route(choice.move)
    return steer(bot, game)
  end
  return press(bot, "x")
end

return bots
