-- All that is saved about play: medals, best wins, and the game that is waiting to be continued.
-- Online the one save is the host's, and a game there goes into each player's own record instead.
local Players = require "cairn.players"
local Progress = require "cairn.progress"
local Scores = require "cairn.scores"
local board = require "rules.board"
local computer = require "computer.player"
local match = require "match"
local plans = require "plans"
local rules = require "rules"

local LESSONS, PUZZLES = 8, 48
local SILVER_HELPS = 2 -- the most hints, undos and misses that still earn two stars

local COURSES = {
  rivals = { count = #computer.STRENGTHS, ahead = #computer.STRENGTHS },
  lessons = { count = LESSONS, ahead = LESSONS, medals = 1 },
  puzzles = { count = PUZZLES, ahead = 6 },
  challenge = { medals = 1, lowest = true },
}

---@class Records
---@field progress Progress
---@field scores Scores the fewest moves in which each rival was beaten without help

---@class Award
---@field stars? integer out of three, where the course has them
---@field moves integer
---@field isBest boolean

local records = { COURSES = COURSES }

local function summarize(r)
  local progress = r.progress
  local rivals, puzzles = progress:tally("rivals"), progress:tally("puzzles")
  local line = ("%d/%d rivals, %d/%d puzzles"):format(
    rivals,
    COURSES.rivals.count,
    puzzles,
    PUZZLES
  )
  if rivals + puzzles == 0 then
    line = ("%d/%d lessons"):format(progress:tally("lessons"), LESSONS)
  end
  progress:summarize(line)
end

---@return Records
function records.new()
  local lowest = {}
  for _, strength in ipairs(computer.STRENGTHS) do
    lowest[strength.name] = true
  end
  local r = { progress = Progress.new(COURSES), scores = Scores.new({ keep = 1, lowest = lowest }) }
  -- A save may hold best wins and no medals. Such a win had no help, so it earns three stars.
  for level, strength in ipairs(online() and {} or computer.STRENGTHS) do
    if r.scores:best(strength.name) and r.progress:medal("rivals", level) == 0 then
      r.progress:record("rivals", level, 3)
      summarize(r)
    end
  end
  return r
end

-- The hints and misses that a puzzle has cost so far. They stay until it is solved.
local function debtKey(plan)
  return "puzzle " .. plan.level
end

-- A match for a plan, with any cost that is left from an earlier try.
---@param r Records
---@param plan Plan
---@return Match
function records.newMatch(r, plan)
  local m = plans.newMatch(plan)
  if plan.course == "puzzles" then m.helps = r.progress:get(debtKey(plan), 0) end
  return m
end

-- Saves a match that is under way.
---@param r Records
---@param m Match
function records.keep(r, m)
  if online() or m.over or m.plan.course == "demo" then return end
  if m.plan.course == "puzzles" and m.helps > 0 then r.progress:set(debtKey(m.plan), m.helps) end
  if m.tuition then return end
  local played = {}
  for i, ply in ipairs(m.game.plies) do
    played[i] = ply.move .. ":" .. m.spent[i]
  end
  r.progress:set("game", #played > 0 and {
    plan = m.plan,
    plies = table.concat(played, " "),
    clocks = { m.clocks[board.RED], m.clocks[board.BLACK] },
    helps = m.helps,
  } or nil)
end

local function rebuild(kept)
  local m, played = plans.newMatch(kept.plan), {}
  for move, spent in kept.plies:gmatch("(%d+):(%-?%d+)") do
    played[#played + 1] = tonumber(move)
    m.spent[#played] = tonumber(spent)
  end
  match.setGame(m, rules.replay(m.game.fen, played))
  m.clocks[board.RED], m.clocks[board.BLACK] = kept.clocks[1] // 1, kept.clocks[2] // 1
  m.helps = kept.helps // 1
  return not (m.game.result or m.tuition) and m or nil
end

-- The match that was kept. One that makes no sense, as from another version, counts as none.
---@param r Records
---@return Match?
function records.resume(r)
  local kept = not online() and r.progress:get("game")
  if not kept then return nil end
  local ok, m = pcall(rebuild, kept)
  return ok and m or nil
end

-- The stars that winning a match would earn.
---@param m Match
---@return integer
function records.stars(m)
  return m.helps == 0 and 3 or m.helps <= SILVER_HELPS and 2 or 1
end

-- Notes a match that has ended.
---@param r Records
---@param m Match
---@return Award? award if the player has won something
function records.settle(r, m)
  local plan, progress = m.plan, r.progress
  if plan.course == "demo" then return nil end
  if online() then
    local winner = m.entrants[m.game.result.winner]
    Players.finish(winner and winner.player)
    return nil
  end
  if not m.tuition then progress:set("game", nil) end
  local course = COURSES[plan.course]
  if not course or m.game.result.winner ~= match.sideOf(m, 1) then return nil end

  local award = { moves = (#m.game.plies + 1) // 2, isBest = false }
  if not course.medals then award.stars = records.stars(m) end
  local score = plan.course == "challenge" and award.moves or nil
  award.isBest = select(2, progress:record(plan.course, plan.level, award.stars or 1, score))
  if plan.course == "rivals" and m.helps == 0 then
    award.isBest = r.scores:add(computer.STRENGTHS[plan.level].name, award.moves) == 1
  end
  if plan.course == "puzzles" then progress:set(debtKey(plan), nil) end
  summarize(r)
  return award
end

return records
