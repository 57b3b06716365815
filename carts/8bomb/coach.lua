-- Chooses the words under the action: a newcomer's lessons, and each layer's name and danger.
-- A lesson stays until the player has done what it says, and is then never shown again.

local layers = require "rules.layers"
local rules = require "rules"

local NOTICE_TIME = 210 -- frames
local READING_TIME = 90 -- a lesson stays for this long, even if it is done at once
local RACE = ("Dig through each line first.\n%d flags win the race!"):format(rules.FLAGS_TO_WIN)
local CONTROLS = "Ⓑ calls a bomb. Jump with Ⓐ,\nthen press ▼ to stomp it!"

-- Each ends on an event of the game. The last needs a chain of so many links.
local LESSONS = {
  { words = "Only bombs can dig.\nGet out before a ring fills!", event = "blast" },
  { words = "Press Ⓑ to call a bomb.", event = "whistle" },
  { words = "Ⓐ jumps. Above a bomb,\npress ▼ to stomp it!", event = "stomp" },
  { words = "Stomp a heap of 3 or more:\na chain digs far deeper.", event = "link", links = 3 },
}

---@class Coach
---@field progress Progress
---@field lesson integer
---@field isDone boolean the player has done what the lesson says
---@field notices string[] come before any lesson, each for a while
---@field words? string to show now
---@field age integer frames that they have shown

local coach = {}

local function announce(mind, number)
  local layer = layers.LIST[number]
  table.insert(mind.notices, ("— %s —\n%s"):format(layer.name, layer.advice))
end

---@param progress Progress
---@param game Game
---@param forTwo boolean the save cannot say what a friend knows, so a notice replaces the lessons
---@return Coach
function coach.new(progress, game, forTwo)
  local mind = { progress = progress, notices = {}, isDone = false, age = 0 }
  mind.lesson = forTwo and #LESSONS + 1 or progress:get("lesson", 1)
  if game.race then
    mind.notices = forTwo and { RACE, CONTROLS } or { RACE }
  elseif game.layer > 1 then
    announce(mind, game.layer)
  end
  return mind
end

local function fulfils(event, lesson, player)
  local isTheirs = event.at == player or event.name == "blast"
  return event.name == lesson.event and isTheirs and player.longestChain >= (lesson.links or 0)
end

---Runs one frame, after the game's.
---@param mind Coach
---@param game Game
function coach.step(mind, game)
  local lesson = LESSONS[mind.lesson]
  for _, event in ipairs(game.events) do
    if event.name == "layer" then announce(mind, game.layer) end
    if lesson and fulfils(event, lesson, game.players[1]) then mind.isDone = true end
  end
  mind.age = mind.age + 1
  if mind.words == mind.notices[1] and mind.age >= NOTICE_TIME then
    table.remove(mind.notices, 1)
  end
  if mind.isDone and mind.age >= READING_TIME then
    mind.lesson, mind.isDone = mind.lesson + 1, false
    mind.progress:set("lesson", mind.lesson)
  end
  local words = mind.notices[1] or LESSONS[mind.lesson] and LESSONS[mind.lesson].words
  if words ~= mind.words then
    mind.words, mind.age = words, 0
  end
end

return coach
