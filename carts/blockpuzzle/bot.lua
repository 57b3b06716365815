-- The computer player. It sees what a person sees and presses the same buttons: it looks at the
-- board, thinks of a plan over a few frames, then walks the cursor through it.

local Board = require "rules.board"
local Picture = require "bot.picture"
local Random = require "cairn.random"
local Search = require "bot.search"

local WIDTH, FLOOR = Board.WIDTH, Board.FLOOR
local SAFE_TO_RAISE = 4 -- rows of headroom

local Bot = {}

---@class Skill
---@field pace integer frames from one press to the next
---@field rest integer frames between plans, at most
---@field stock integer it raises the stack when it has fewer blocks
---@field longest integer the longest line that it sets out to make
---@field flair number how much it cares for combos and chains
---@field breadth integer how many plans it keeps in mind
---@field rounds integer how many preparing moves it looks for
---@field links boolean it arranges the next link during a clear

---@class Bot
---@field skill Skill
---@field dice Random
---@field wait integer
---@field thought? thread
---@field picture? Picture what the board should look like by now
---@field plan integer[]
---@field rows integer how far the stack had risen when the picture was taken

---@param skill Skill
---@param seed integer
---@return Bot
function Bot.new(skill, seed)
  return { skill = skill, dice = Random.new(seed), wait = 0, plan = {}, rows = 0 }
end

local function isSwapping(board)
  return board.states.swapping > 0
end

local function wantsBlocks(bot, board)
  if Board.isBusy(board) or #board.slabs > 0 then return false end
  if Board.headroom(board) <= SAFE_TO_RAISE then return false end
  local stock = bot.skill.stock
  return board.loose:count() < (#board.incoming > 0 and math.min(stock, Search.RESERVE) or stock)
end

local function rest(bot)
  bot.wait = bot.wait + bot.dice:int(bot.skill.rest // 2, bot.skill.rest)
end

local function keepThinking(bot, ...)
  local ok, plan = coroutine.resume(bot.thought, ...)
  if not ok then error(plan, 0) end
  if coroutine.status(bot.thought) ~= "dead" then return end
  bot.thought, bot.plan = nil, plan or {}
  if #bot.plan == 0 then rest(bot) end
end

-- With no idea at all, more blocks help if there is room, and otherwise any swap might.
local function stir(bot, board)
  if Board.isBusy(board) then return "" end
  if Board.headroom(board) > 1 then return "b" end
  bot.plan = { Picture.swap(bot.dice:int(1, WIDTH - 1), bot.dice:int(FLOOR - 5, FLOOR)) }
  return ""
end

local function asExpected(bot, board, x, y, risen)
  local cells = bot.picture.cells
  return y - risen >= Board.TOP + (Board.headroom(board) > 0 and 1 or 0)
    and board.loose:get(x, y - risen) == cells:get(x, y)
    and board.loose:get(x + 1, y - risen) == cells:get(x + 1, y)
end

local function toward(cursor, x, y)
  if cursor.y ~= y then return cursor.y < y and "down" or "up" end
  if cursor.x ~= x then return cursor.x < x and "right" or "left" end
end

-- Gives the plan up if the board has changed under it.
local function follow(bot, board)
  local x, y = Picture.place(bot.plan[1])
  local risen = board.rows - bot.rows
  local still = not board.moving and not isSwapping(board)
  if still and not asExpected(bot, board, x, y, risen) then
    bot.plan = {}
    return ""
  end
  local press = toward(board.cursor, x, y - risen) or still and "a"
  if not press then return "" end
  bot.wait = bot.skill.pace - 1
  if press == "a" then
    bot.picture.cells:swap(x, y, x + 1, y)
    bot.picture.cells:fall()
    table.remove(bot.plan, 1)
    if #bot.plan == 0 then rest(bot) end
  end
  return press
end

---The buttons to hold in this frame.
---@param bot Bot
---@param board Board
---@return string
function Bot.think(bot, board)
  if bot.wait > 0 then
    bot.wait = bot.wait - 1
    return ""
  end
  if #bot.plan > 0 then return follow(bot, board) end
  if bot.thought then
    keepThinking(bot)
  elseif board.moving or board.raising or isSwapping(board) then
    return ""
  elseif wantsBlocks(bot, board) then
    return "b"
  else
    bot.picture, bot.rows = Picture.take(board), board.rows
    bot.thought = coroutine.create(Search.run)
    keepThinking(bot, board, bot.picture, bot.skill)
  end
  return (bot.thought or #bot.plan > 0) and "" or stir(bot, board)
end

return Bot
