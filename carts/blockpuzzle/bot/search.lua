-- Chooses the computer's next plan. It finds every way to make a match, then takes the best few
-- and tries each with one more carry in front, which is how a match grows into a chain. While
-- blocks are clearing, the plan to grow is the empty one: the next link is arranged in the gap.
--
-- It runs as a coroutine and yields after a set amount of work, so no frame waits for it and a
-- replay thinks exactly as the game did.

local Board = require "rules.board"
local Ideas = require "bot.ideas"
local Picture = require "bot.picture"

local WIDTH, TOP = Board.WIDTH, Board.TOP
local WORK_A_FRAME = 250 -- swaps tried
local SAFE_ROOM = 3 -- rows; with fewer, speed matters more than style
local STEEP = 3 -- rows; a tower that a block would drop this far from comes down first
local DIG_ROWS = 2 -- of the stack's top, where a match is sought that touches garbage

-- What a plan is worth, against a point for each frame that it takes.
local LINK, COMBO_BLOCK, BLOCK, BREAK, CROWDING = 110, 35, 6, 700, 25

local Search = { RESERVE = 22 } -- blocks

---@class Candidate
---@field plan integer[]
---@field worth number
---@field outcome Outcome
---@field grown? boolean

local function spend(search, work)
  search.work = search.work + work
  if search.work < WORK_A_FRAME then return end
  search.work, search.frames = 0, search.frames + 1
  coroutine.yield()
end

local function framesFor(search, plan, swaps)
  local x, y, presses = search.x, search.y, swaps
  for i = 1, swaps do
    local toX, toY = Picture.place(plan[i])
    presses = presses + math.abs(toX - x) + math.abs(toY - y)
    x, y = toX, toY
  end
  return presses * search.skill.pace
end

local function crowding(cells)
  local sum = 0
  for x = 1, WIDTH do
    local over = math.clamp(TOP + SAFE_ROOM + 1 - cells:top(x), 0, SAFE_ROOM + 1)
    sum = sum + over * over
  end
  return sum
end

local function worthOf(search, outcome, frames)
  local links = outcome.links - (outcome.continues and 0 or 1)
  local style = LINK * links + COMBO_BLOCK * math.max(outcome.largest - 3, 0)
  local worth = style * search.skill.flair + BLOCK * outcome.cleared
  if outcome.breaks then worth = worth + BREAK end
  if not search.hurried then return worth - frames end
  return worth - 3 * frames - CROWDING * crowding(search.picture.trial)
end

-- Keeps the plan if it is among the best so far.
local function consider(search, plan)
  spend(search, #plan + 1 + #search.picture.pending // 4)
  local outcome = Picture.try(search.picture, plan)
  if not outcome or search.continuing ~= outcome.continues then return end
  local frames = framesFor(search, plan, outcome.swaps)
  if outcome.continues and #plan > 0 and frames + search.frames > search.timeLeft then return end

  local best, worth = search.best, worthOf(search, outcome, frames)
  local place = #best + 1
  while place > 1 and best[place - 1].worth <= worth do
    if best[place - 1].worth == worth then return end -- most likely the same plan again
    place = place - 1
  end
  if place > search.skill.breadth then return end
  plan = table.move(plan, 1, outcome.swaps, 1, {})
  table.insert(best, place, { plan = plan, worth = worth, outcome = outcome })
  best[search.skill.breadth + 1] = nil
end

local function grow(search, candidate, carries)
  candidate.grown = true
  for _, carry in ipairs(carries) do
    local plan = table.move(carry, 1, #carry, 1, {})
    consider(search, table.move(candidate.plan, 1, #candidate.plan, #plan + 1, plan))
  end
end

local function growBest(search, carries, rounds)
  for _ = 1, rounds do
    for _, candidate in ipairs { table.unpack(search.best) } do
      if not candidate.grown then grow(search, candidate, carries) end
    end
  end
  return search.best[1]
end

-- Lines are gathered within rows. Reaching garbage often takes dropping a block first.
local function reachGarbage(search, carries)
  local lowest = Board.FLOOR - math.max(table.unpack(search.picture.heights)) + DIG_ROWS
  for _, carry in ipairs(carries) do
    if search.best[1] and search.best[1].outcome.breaks then return end
    if select(2, Picture.place(carry[1])) <= lowest then grow(search, { plan = carry }, carries) end
  end
end

local function findMatch(search, carries, colors)
  search.best, search.continuing = {}, false
  for _, carry in ipairs(carries) do
    consider(search, carry)
  end
  for color = 1, colors do
    local plans = Ideas.lines(search.picture, color, search.skill.longest)
    spend(search, #plans)
    for _, plan in ipairs(plans) do
      consider(search, plan)
    end
  end
  local rounds = search.skill.rounds
  if search.picture.hasGarbage and rounds > 0 then reachGarbage(search, carries) end
  return growBest(search, carries, search.hurried and math.min(rounds, 1) or rounds)
end

local function findLink(search, carries)
  search.best, search.continuing = {}, true
  consider(search, {})
  local best = growBest(search, carries, 2)
  return best and best.outcome.links > 0 and best or nil
end

local function choose(board, picture, match, sparing)
  if match and (match.outcome.breaks or Board.headroom(board) <= 0) then return match.plan end
  local flatten, drop = Ideas.flatten(picture)
  if not match or sparing or flatten and picture.hasGarbage then return flatten end
  return drop >= STEEP and match.outcome.links == 1 and flatten or match.plan
end

---@param board Board
---@param picture Picture
---@param skill Skill
---@return integer[]? plan nil if it is best to wait
function Search.run(board, picture, skill)
  -- stylua: ignore
  local search = {
    picture = picture, skill = skill, x = board.cursor.x, y = board.cursor.y,
    hurried = Board.headroom(board) < SAFE_ROOM, timeLeft = picture.timeLeft, work = 0, frames = 0,
  }
  local carries = Ideas.carries(picture)
  spend(search, #carries)
  -- Garbage is broken with blocks, so under attack the last ones are not spent on anything else.
  local attacked = picture.hasGarbage or #board.incoming > 0
  local sparing = attacked and picture.cells:count() < Search.RESERVE
  if #picture.pending > 0 and skill.links then
    local link = findLink(search, carries)
    if link and (link.outcome.breaks or not sparing) then return link.plan end
  end
  return choose(board, picture, findMatch(search, carries, board.level.colors), sparing)
end

return Search
