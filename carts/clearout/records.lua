-- All that is saved: stars, best scores, the game in hand, and the hints taken on each board.

local Progress = require "cairn.progress"
local Scores = require "cairn.scores"
local campaign = require "campaign"
local moves = require "rules.moves"
local score = require "rules.score"
local sizes = require "rules.sizes"

local OPEN_AHEAD = 3 -- so that one hard board does not bar the way
local MOST_DEBTS = 50

---@class Records
---@field progress Progress
---@field scores Scores

---@class Result
---@field best number on this board in the campaign or a challenge, and otherwise for its size
---@field isRecord boolean
---@field endsWeek boolean it was the last campaign board left to clear

-- The hints taken on a board stay on its bill, or a retry could use them for nothing. They are
-- forgotten once enough other boards have been cleared for the moves to be forgotten too.
---@class Debt
---@field board string
---@field hints integer
---@field since string[] the other boards cleared since the last of them

local records = { FORGET_AFTER = 10 }

---@return Records
function records.new()
  local courses = { campaign = { count = campaign.COUNT, ahead = OPEN_AHEAD }, challenges = {} }
  return { progress = Progress.new(courses), scores = Scores.new() }
end

---The name under which the best scores of a size and a rule are kept.
---@param size Size
---@param isStrict boolean
---@return string
function records.mode(size, isStrict)
  return size.name .. (isStrict and " strict" or "")
end

-- A board is the same under either rule, and so are its hints.
local function nameOf(round)
  return round.level and "level " .. round.level or "number " .. round.number
end

local function isDebt(debt)
  return type(debt) == "table"
    and math.type(debt.hints) == "integer"
    and type(debt.since) == "table"
end

---@return Debt[] others
---@return integer hints
local function debtsApartFrom(kept, round)
  local others, hints = {}, 0
  for _, debt in ipairs(kept.progress:get("debts", {})) do
    if isDebt(debt) and debt.board == nameOf(round) then
      hints = math.max(0, debt.hints)
    elseif isDebt(debt) then
      others[#others + 1] = debt
    end
  end
  return others, hints
end

---The hints that earlier tries at a round's board took.
---@param kept Records
---@param round Round
---@return integer
function records.hintsOwed(kept, round)
  return (select(2, debtsApartFrom(kept, round)))
end

---Call it when a hint has been taken.
---@param kept Records
---@param round Round
function records.oweHints(kept, round)
  local debts = debtsApartFrom(kept, round)
  debts[#debts + 1] = { board = nameOf(round), hints = round.hintsTaken, since = {} }
  if #debts > MOST_DEBTS then table.remove(debts, 1) end
  kept.progress:set("debts", debts)
end

local function addOnce(list, name)
  for _, other in ipairs(list) do
    if other == name then return end
  end
  list[#list + 1] = name
end

local function ageDebts(kept, cleared)
  local debts = {}
  for _, debt in ipairs(kept.progress:get("debts", {})) do
    if isDebt(debt) then
      if debt.board ~= cleared then addOnce(debt.since, cleared) end
      if #debt.since < records.FORGET_AFTER then debts[#debts + 1] = debt end
    end
  end
  kept.progress:set("debts", debts)
end

---Saves a game so that it can be continued.
---@param kept Records
---@param order Order
---@param round Round
function records.keepGame(kept, order, round)
  local played = {}
  for i, turn in ipairs(round.history) do
    played[i] = turn.move
  end
  kept.progress:set("game", {
    level = order.level,
    number = order.number,
    isChallenge = order.isChallenge,
    moves = moves.format(played),
    frames = round.frames,
  })
end

---@param kept Records
function records.dropGame(kept)
  kept.progress:set("game", nil)
end

---The game to continue. A save that this version cannot make sense of counts as none.
---@param kept Records
---@return Order?
function records.gameInHand(kept)
  local game = kept.progress:get("game", {})
  if type(game.moves) ~= "string" or math.type(game.frames) ~= "integer" then return nil end
  local order = { resume = { moves = moves.parse(game.moves), frames = math.max(0, game.frames) } }
  if math.type(game.level) == "integer" and game.level >= 1 and game.level <= campaign.COUNT then
    order.level = game.level
  elseif math.type(game.number) == "integer" and sizes.fromChallenge(game.number) then
    order.number, order.isChallenge = game.number, game.isChallenge == true
  else
    return nil
  end
  return order
end

local function finishLevel(kept, level, receipt)
  local progress = kept.progress
  local wasOpen = progress:next("campaign") ~= nil
  local _, isRecord = progress:record("campaign", level, receipt.stars, receipt.total)
  local won, stars = progress:tally("campaign")
  progress:summarize(("%d of %d boards, %d ★"):format(won, campaign.COUNT, stars))
  local best = progress:best("campaign", level)
  return { best = best, isRecord = isRecord, endsWeek = wasOpen and won == campaign.COUNT }
end

local function finishNumber(kept, order, round, receipt)
  local progress, mode = kept.progress, records.mode(round.size, round.isStrict)
  local isTop = kept.scores:add(mode, receipt.total) == 1
  local _, isRecord = progress:record("challenges", order.number, receipt.stars, receipt.total)
  if progress:tally("campaign") == 0 then
    progress:summarize(("Best %d on %s"):format(kept.scores:best(mode) // 1, mode))
  end
  if not order.isChallenge then return { best = kept.scores:best(mode), isRecord = isTop } end
  return { best = progress:best("challenges", order.number), isRecord = isRecord }
end

---Saves what a cleared board has earned.
---@param kept Records
---@param order Order
---@param round Round
---@return Result
function records.finish(kept, order, round)
  records.dropGame(kept)
  ageDebts(kept, nameOf(round))
  if order.level then return finishLevel(kept, order.level, score.receipt(round)) end
  return finishNumber(kept, order, round, score.receipt(round))
end

return records
