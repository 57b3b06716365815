-- The cards that come before and after a round, and on a pause.

local Ease = require "cairn.ease"
local Players = require "cairn.players"
local art = require "view.art"
local campaigns = require "rules.campaign"
local colors = require "view.colors"
local cursors = require "view.cursor"
local layout = require "layout"
local needs = require "rules.needs"
local style = require "view.style"

local cards = {}

local MIDDLE = layout.MIDDLE
local LEFT, RIGHT = MIDDLE - style.PANEL_WIDTH // 2 + 7, MIDDLE + style.PANEL_WIDTH // 2 - 6
local TOP, ROW_Y, ROW_HEIGHT = 40, 59, 9
local NAME_WIDTH = 58
local DROP_FRAMES, DROP_HEIGHT = 14, 16
local MEDAL_DELAY, MEDAL_FRAMES = 12, 24
local GOAL_Y, PROMPT_Y = 126, 135

local ADVICE = { align = "center", width = style.PANEL_WIDTH - 6, lineHeight = ROW_HEIGHT }
local HEADINGS = { "Bronze medal", "Silver medal!", "Gold medal!" }
local LACKS =
  { stars = "A star was missed", loops = "Too few loops", drain = "It missed the drain" }

local function drawGoal(session)
  local level = session.campaign.round.level
  local words = level.bonus and "Nothing to lose. 100 a pipe!"
    or level.duel and "First to win " .. campaigns.WINS_NEEDED .. " rounds"
  if words then return text(words, MIDDLE, GOAL_Y, colors.OOZE_BRIGHT, style.CENTER) end
  local x = 6 + text("Goal", 3, GOAL_Y, colors.SILVER, style.LEFT)
  for _, kind in ipairs(needs.KINDS) do
    local wanted = level.needs[kind]
    local isOnly = kind == "pipes" and not (level.needs.stars or level.needs.loops)
    words = kind == "drain" and "" or isOnly and wanted .. " pipes" or wanted
    if wanted then x = style.chip(kind, words, x, GOAL_Y, colors.OOZE_BRIGHT) end
  end
end

local function headingOf(campaign)
  local level = campaign.round.level
  if level.medals then return campaign.number .. ". " .. level.name end
  if campaign.mode == "random" then return ("%s of #%04d"):format(level.name, campaign.code) end
  return level.name
end

---Takes the place of the HUD, and leaves the board in view to be studied.
---@param session Session
function cards.intro(session)
  local round = session.campaign.round
  local level = round.level
  text(headingOf(session.campaign), MIDDLE, 3, colors.GOLD, style.CENTER)
  text(
    level.tip,
    MIDDLE,
    22 - textHeight(level.tip, style.WRAPPED) // 2,
    colors.PALE,
    style.WRAPPED
  )
  drawGoal(session)
  text(
    "Ⓐ Start",
    3,
    PROMPT_Y,
    frame() // 30 % 2 == 0 and colors.WHITE or colors.SILVER,
    style.LEFT
  )
  if level.medals then
    style.marks(level, layout.WIDTH - 2, PROMPT_Y)
  elseif #round.plumbers > 1 and not session.bots[2] and not online() then
    text("P2: WASD, F and G", layout.WIDTH - 2, PROMPT_Y, colors.PINK, style.RIGHT)
  end
end

-- Leaves the camera on the card, so that what follows drops in with it.
local function openCard(screens, heading, color, top)
  local menu = screens.menus[screens.name]
  camera(0, math.round(DROP_HEIGHT * (1 - Ease.outBack(screens.age / DROP_FRAMES))))
  style.panel(top, menu.y + #menu.items * menu.rowHeight + 4 - top)
  text(heading, MIDDLE, top + 5, color, style.CENTER)
  rectFill(LEFT, top + 14, RIGHT - LEFT - 1, 1, colors.PANEL)
  if screens.menu then menu:draw(style.MENU) end
end

local function drawRow(row, name, value, color, left)
  local y = ROW_Y + (row - 1) * ROW_HEIGHT
  text(name, left or LEFT, y, colors.SILVER)
  text(value, RIGHT, y, color or colors.PALE, style.RIGHT)
end

local function drawBest(row, award, name, left)
  local color = award.isRecord and colors.OOZE_BRIGHT or colors.PALE
  drawRow(row, award.isRecord and "New best" or name, award.best or 0, color, left)
end

---@param screens Screens
function cards.paused(screens)
  openCard(screens, "Paused", colors.GOLD, layout.CARD_MENU.y - 18)
end

local function drawMedalCard(screens, campaign, award)
  local level, left = campaign.round.level, LEFT + 26
  local isLast = not campaigns.goesOn(campaign)
  openCard(screens, isLast and "Master plumber!" or HEADINGS[award.medal], colors.OOZE_BRIGHT, TOP)
  if isLast then art.blob("happy", 12, MIDDLE - 8, TOP - 15) end
  local grown = Ease.outBack((screens.age - MEDAL_DELAY) / MEDAL_FRAMES)
  art.medal(award.medal, LEFT + 10, ROW_Y + 12, grown)
  drawRow(1, level.solution and "Slides" or "Points", award.figure, colors.GOLD, left)
  drawBest(2, award, "Best", left)
  if level.medals[award.medal] then
    drawRow(3, award.medal == 1 and "Silver at" or "Gold at", level.medals[award.medal], nil, left)
  else
    drawRow(3, "Run", campaigns.score(campaign), nil, left)
  end
end

local function drawPassedCard(screens, campaign)
  local round = campaign.round
  openCard(screens, round.level.bonus and "Bonus over" or "Board clear!", colors.OOZE_BRIGHT, TOP)
  drawRow(1, "Pipes", round.flows[1].filled)
  drawRow(2, "Points", math.max(round.score, 0))
  drawRow(3, "Run", campaigns.score(campaign), colors.GOLD)
end

local function adviceFor(round)
  if round.level.solution then
    return "The ooze waits for your first slide, so think it through first."
  end
  if round.plumbers[1].queue.left == 0 then
    return "The pieces ran out. Put each one where the route will want it."
  end
  if round.flows[1].filled >= round.level.needs.pipes or round.flows[1].state == "drained" then
    return "The bottom of the screen shows all that the level still needs."
  end
  return "Pipes cannot be turned. Lay a misfit further on, or out of the way."
end

local function drawFailedCard(screens, campaign, award)
  local level, flow = campaign.round.level, campaign.round.flows[1]
  local ending = flow.state == "drained" and "Drained" or "Spilled"
  local heading = LACKS[needs.lacking(level.needs, flow.done)]
    or ("%s at %d of %d"):format(ending, flow.filled, level.needs.pipes)
  openCard(screens, heading, colors.CORAL, TOP)
  art.blob("sad", 60, MIDDLE - 8, TOP - 15)
  if level.medals then
    return text(adviceFor(campaign.round), MIDDLE, ROW_Y, colors.PALE, ADVICE)
  end
  local name = campaign.mode == "team" and "Team run" or ("#%04d"):format(campaign.code)
  drawRow(1, name, "board " .. campaign.number)
  drawRow(2, "Run", campaigns.score(campaign), colors.GOLD)
  drawBest(3, award, "Best run")
end

local function drawDuelCard(screens, session)
  local campaign, winner = session.campaign, session.campaign.round.winner
  local name = winner and (session.bots[winner] and "Computer" or Players.name(winner, NAME_WIDTH))
  local heading = not winner and "Both spilled: a draw"
    or name .. (campaigns.goesOn(campaign) and " holds on" or " wins!")
  openCard(screens, heading, cursors.COLORS[winner] or colors.PALE, TOP)
  for player, wins in ipairs(campaign.wins) do
    local side = player == 1 and -1 or 1
    art.dye(player)
    art.blob(player == winner and "happy" or "sad", 16, MIDDLE - 8 + side * 34, ROW_Y + 3)
    text(wins, MIDDLE + side * 12, ROW_Y + 6, colors.OOZE_BRIGHT, { align = "center", scale = 2 })
    colorSwap()
    if playerCount() > 1 then
      local x, align = player == 1 and LEFT or RIGHT, player == 1 and style.LEFT or style.RIGHT
      text(Players.record(player), x, ROW_Y + 21, colors.SILVER, align)
    end
  end
  text("–", MIDDLE, ROW_Y + 9, colors.SILVER, style.CENTER)
end

---@param screens Screens
---@param session Session
function cards.result(screens, session)
  local campaign, award = session.campaign, session.award
  if campaign.mode == "duel" then
    drawDuelCard(screens, session)
  elseif campaign.round.result == "failed" then
    drawFailedCard(screens, campaign, award)
  elseif campaign.round.level.medals then
    drawMedalCard(screens, campaign, award)
  else
    drawPassedCard(screens, campaign)
  end
end

return cards
