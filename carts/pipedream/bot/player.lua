-- The computer's player: for the title's demo, as a rival in a duel, and for the tests. It only
-- ever names a button to press.
--
-- After each piece it thinks for a few frames about a better route. Then it takes the next piece to
-- its place on that route, or else out of the way. In a sliding puzzle it is told the solution.

local boards = require "rules.board"
local flows = require "rules.flow"
local judge = require "bot.judge"
local laying = require "rules.laying"
local outlooks = require "bot.outlook"
local pieces = require "rules.pieces"
local plans = require "bot.plan"
local rounds = require "rules.round"
local surveys = require "bot.survey"

---@class Skill
---@field pace integer frames from one press to the next: 2 or more, to let go in between
---@field ambition? integer pipes that it may plan past the goal
---@field greed? number pieces that it would draw for a point
---@field wits? integer ideas that it has in a frame, if fewer than usual
---@field patience? integer pipes that it lets fill before it hurries

---@class Bot
---@field round Round
---@field plumber Plumber
---@field skill Skill
---@field rest integer frames until the next press
---@field ideas integer plans that it has still to try before that
---@field study? fun(): Survey?
---@field survey? Survey
---@field outlook? Outlook
---@field plan? Plan

local bots = {}

local IDEAS_A_FRAME = 4
local FIRST_IDEAS, IDEAS_A_PIECE = 320, 48
local REPLACE_PRESSES = 2 -- what it would walk to put a spare piece on an empty cell

---@param round Round
---@param number integer of the player
---@param skill Skill
---@param other? Bot in the same round, whose survey it shares
---@return Bot
function bots.new(round, number, skill, other)
  local bot = { round = round, plumber = round.plumbers[number], skill = skill, ideas = 0 }
  bot.rest = skill.pace
  if not round.level.solution then
    bot.ideas, bot.rest = FIRST_IDEAS, FIRST_IDEAS // IDEAS_A_FRAME
    bot.study = other and function()
      return other.survey
    end or surveys.study(round.board)
  end
  return bot
end

-- Takes in the round afresh, and keeps what still stands of the plan.
local function look(bot)
  bot.outlook = outlooks.new(bot.round, bot.plumber, bot.survey)
  bot.plan = judge.weigh(bot.outlook, plans.follow(bot.outlook, bot.plan), bot.skill)
end

local function think(bot)
  if not bot.outlook then look(bot) end
  local count = bot.skill.wits or IDEAS_A_FRAME
  for _ = 1, count do
    local idea = plans.vary(bot.outlook, bot.plan, bot.skill.ambition or 0)
    -- A plan that is not enough may be a dead end, so now and then it is dropped for any other.
    local isStuck = not bot.plan.isEnough and bot.outlook.wet == 0 and math.random() < 0.01
    if judge.weigh(bot.outlook, idea, bot.skill).cost <= bot.plan.cost or isStuck then
      bot.plan = idea
    end
  end
  bot.ideas = bot.ideas - count
end

local function cellOffRoute(bot)
  local cursor, outlook, best, least = bot.plumber.cursor, bot.outlook, nil, math.huge
  for x, y, piece in boards.each(bot.round.board) do
    local key = boards.key(x, y)
    if not bot.plan.first[key] and not outlook.locked[key] then
      local presses = math.abs(x - cursor.x) + math.abs(y - cursor.y)
      if piece ~= pieces.EMPTY then
        presses = presses + (bot.skill.greed and -0.5 or REPLACE_PRESSES)
      end
      if presses < least then
        best, least = { x = x, y = y }, presses
      end
    end
  end
  return best or cursor
end

local function wantsHurry(bot)
  local round, flow = bot.round, bot.plumber.flow
  if flow.hurry or flow.filled < (bot.skill.patience or 0) then return false end
  local rival = bot.plumber.rival
  if rival and flows.lead(flow) < flows.lead(rival) + 2 * rounds.DUEL_LEAD then return false end
  return rounds.mayHurry(round, bot.plumber)
end

local function nextLayingButton(bot)
  local plumber, cursor = bot.plumber, bot.plumber.cursor
  look(bot)
  local plan = bot.plan
  if (plan.missing == 0 or plumber.rival) and wantsHurry(bot) then return "b" end
  if not plan.isEnough then bot.ideas = IDEAS_A_PIECE end
  if plan.missing == 0 or plumber.queue.left == 0 then return nil end
  local cell = plan.place
  if not cell or laying.wouldJoin(bot.round, cell.x, cell.y, plumber.queue.shown[1]) then
    cell = cellOffRoute(bot)
  end
  if cell.x ~= cursor.x then return cell.x < cursor.x and "left" or "right" end
  if cell.y ~= cursor.y then return cell.y < cursor.y and "up" or "down" end
  if plumber.repair then return nil end
  bot.outlook, bot.ideas = nil, IDEAS_A_PIECE
  return "a"
end

---The button to hold in this frame, if any. Call it once a frame.
---@param bot Bot
---@return string?
function bots.press(bot)
  local round = bot.round
  if round.ending then return nil end
  if bot.study and not bot.survey then
    bot.survey = bot.study()
    return nil
  end
  if bot.ideas > 0 then think(bot) end
  bot.rest = bot.rest - 1
  if bot.rest > 0 then return nil end
  bot.rest = bot.skill.pace
  if bot.survey then return nextLayingButton(bot) end
  return round.level.solution[round.slides + 1] or wantsHurry(bot) and "b" or nil
end

return bots
