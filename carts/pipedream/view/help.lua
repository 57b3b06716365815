-- The line under the gauge. It says why a press was refused, or coaches the first level, or else
-- lists what the level still needs.

local boards = require "rules.board"
local colors = require "view.colors"
local flows = require "rules.flow"
local laying = require "rules.laying"
local layout = require "layout"
local needs = require "rules.needs"
local pieces = require "rules.pieces"
local rounds = require "rules.round"
local site = require "rules.site"
local style = require "view.style"

local help = {}

local Y = 135
local SECOND = 60
local REFUSAL_FRAMES = 100

local REFUSALS = {
  wet = "There is ooze in that one",
  fixed = "You cannot build there",
  rival = "That is your rival's",
  join = "The two may not be joined",
  stock = "No pieces are left",
  line = "Click in line with the gap",
}
local FIRST = {
  pipes = "To hurry, join %d pipes first",
  stars = "To hurry, join the stars first",
  loops = "To hurry, tie the loops first",
  drain = "To hurry, join the drain first",
}

local function whyNotHurry(round)
  local level = round.level
  if level.duel then return ("To hurry, get %d pipes ahead"):format(rounds.DUEL_LEAD) end
  if level.solution and round.flows[1].joined.drain == 0 then return FIRST.drain end
  local lacking = needs.lacking(level.needs, round.flows[1].joined)
  return lacking and FIRST[lacking]:format(level.needs.pipes)
end

local function refusal(session)
  local round, fx = session.campaign.round, session.fx
  for number, last in ipairs(fx.refusals) do
    if fx.age - last.at < REFUSAL_FRAMES and not session.bots[number] then
      return last.why == "hurry" and whyNotHurry(round) or REFUSALS[last.why]
    end
  end
  return nil
end

-- What a newcomer should do with the front piece.
local function coaching(round)
  local plumber, stop = round.plumbers[1], round.flows[1].stop
  local isShut = not boards.contains(stop.x, stop.y)
    or laying.obstacle(round, plumber, stop.x, stop.y)
  if isShut or plumber.flow.onPath[boards.key(stop.x, stop.y)] then
    return "Dead end! Lay over a dry pipe"
  end
  if not pieces.WAYS[plumber.queue.shown[1]][stop.from] then return "No fit? Lay it to one side" end
  local isThere = plumber.cursor.x == stop.x and plumber.cursor.y == stop.y
  if not isThere and site.isLoose(round, stop.x, stop.y) then
    return "It fits! Lay it over the misfit"
  end
  return isThere and "It fits! Ⓐ lays it" or "It fits at the arrow"
end

-- These count what is joined up, since that is what the player can still change.
local function drawNeeds(flow)
  local x = 3
  for _, kind in ipairs(needs.KINDS) do
    local wanted, joined = flow.level.needs[kind], flow.joined[kind]
    if wanted and kind ~= "pipes" then
      local isMet = joined >= wanted
      local words = isMet and "✓" or joined .. "/" .. wanted
      x = style.chip(kind, words, x, Y, isMet and colors.OOZE_BRIGHT or colors.PALE)
    end
  end
  return x > 3
end

local function drawCountdown(round, right, y)
  local flow = round.flows[1]
  if flow.state ~= "waiting" then return end
  local left = math.ceil((flow.duration - flow.elapsed) / SECOND)
  local color = left <= 3 and colors.CORAL or colors.GOLD
  text("ooze " .. left .. "s", right, y, color, style.RIGHT)
end

local function say(words, color)
  text(words, layout.MIDDLE, Y, color, style.CENTER)
end

---@param session Session
function help.draw(session)
  local campaign = session.campaign
  local round, refused = campaign.round, refusal(session)
  local level, flow = round.level, round.flows[1]
  if round.ending then return end
  if refused then return say(refused, colors.CORAL) end
  if not level.duel and rounds.mayHurry(round, round.plumbers[1]) then
    if flow.hurry then return say("Double points!", colors.GOLD) end
    if not flows.isEnough(flow) then return say("No pieces left. Ⓑ hurries", colors.CORAL) end
    return say("Enough! Ⓑ hurries, for x2", colors.OOZE_BRIGHT)
  end
  if campaign.mode == "laying" and campaign.number == 1 then
    drawCountdown(round, 84, 3) -- in the top line, since the coaching takes all of this one
    return say(coaching(round), colors.CREAM)
  end
  if level.solution then
    text("←→↑↓ move gap", 3, Y, colors.SILVER, style.LEFT)
  elseif not drawNeeds(flow) then
    text(level.duel and "Ⓐ lay  Ⓑ hurry" or "Ⓐ lay", 3, Y, colors.SILVER, style.LEFT)
  end
  drawCountdown(round, layout.WIDTH - 2, Y)
end

return help
