-- Talks a newcomer through their first game. The stack waits until they have made a few matches,
-- and a mark shows where the nearest one is.

local Board = require "rules.board"
local Ideas = require "bot.ideas"
local Picture = require "bot.picture"

local READING_TIME = 360
local DETOUR = 20 -- cursor steps that are worth taking to save a swap

-- A lesson with a `patience` lasts until a match, and marks one after that many frames.
local LESSONS = {
  {
    text = "Line up three! Move the frame to the gold mark and press Ⓐ, or drag a block.",
    patience = 0,
  },
  {
    text = "That's it! Blocks only move sideways, but both rows and columns match.",
    patience = 240,
  },
  { text = "One more. Take your time.", patience = 360 },
  { text = "Now the stack starts to rise. Keep it from the top!" },
  { text = "Short of blocks? Hold Ⓑ to raise it faster." },
}

local Coach = {}

---@class Coach
---@field lesson integer
---@field age integer frames of this lesson
---@field text? string nil once all is said
---@field mark? Move
---@field private seen? string the position that `swap` was found for
---@field private swap? Move

---@param board Board
---@return Coach
function Coach.new(board)
  board.anchored = true
  return { lesson = 1, age = 0, text = LESSONS[1].text }
end

-- The first swap of the shortest way to a match.
local function findSwap(board)
  local picture, best, least = Picture.take(board), nil, math.huge
  local function consider(plans)
    for _, plan in ipairs(plans) do
      local outcome = Picture.try(picture, plan)
      if outcome then
        local x, y = Picture.place(plan[1])
        local steps = math.abs(x - board.cursor.x) + math.abs(y - board.cursor.y)
        local cost = outcome.swaps * DETOUR + steps
        if cost < least then
          best, least = { x = x, y = y }, cost
        end
      end
    end
  end
  consider(Ideas.carries(picture))
  for color = 1, board.level.colors do
    consider(Ideas.lines(picture, color, 3))
  end
  return best
end

-- With no match to be had, waiting for one would last for ever.
local function isLearnt(coach, lesson, board)
  if not lesson.patience then return coach.age >= READING_TIME end
  for _, event in ipairs(board.events) do
    if event.kind == "match" and event.length == 1 then return true end
  end
  if not Board.isStill(board) then return false end
  local position = board.loose:key()
  if position ~= coach.seen then
    coach.seen, coach.swap = position, findSwap(board)
  end
  if coach.age >= lesson.patience then coach.mark = coach.swap end
  return not coach.swap
end

---Call it after each of the board's steps.
---@param coach Coach
---@param board Board
function Coach.step(coach, board)
  local lesson = LESSONS[coach.lesson]
  if not lesson then return end
  coach.age, coach.mark = coach.age + 1, nil
  if isLearnt(coach, lesson, board) then
    coach.lesson, coach.age = coach.lesson + 1, 0
    lesson = LESSONS[coach.lesson]
  end
  coach.text = lesson and lesson.text
  board.anchored = lesson and lesson.patience ~= nil
end

return Coach
