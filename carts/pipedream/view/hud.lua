-- What surrounds the board: score, queues, mascot, buttons and the gauge.

local Ease = require "cairn.ease"
local Players = require "cairn.players"
local art = require "view.art"
local campaigns = require "rules.campaign"
local colors = require "view.colors"
local cursors = require "view.cursor"
local flows = require "rules.flow"
local help = require "view.help"
local layout = require "layout"
local levels = require "rules.levels"
local rounds = require "rules.round"
local style = require "view.style"

local hud = {}

local CELL = layout.CELL
local NAME_WIDTH = 22
local QUEUE = { x = 2, y = 12, width = 82, height = 18 }
local BOTH_QUEUES = { x = 0, y = 12, width = 128, height = 18 }
local QUEUE_SLIDE_FRAMES = 8
local BLOB = { x = 87, y = 15 }
local GAUGE = { x = 2, y = 125, width = 99, height = 8 }
local LEAD_NOTCHES, LEAD_WIDTH = 10, 61
local LOW_STOCK = 5

-- Where each queue's front piece is, how far apart its pieces stand, and which way the rest lie.
local ALONE = { x = 5, y = 15, pitch = 16, way = 1, color = colors.GOLD }
local PAIRED = {
  { x = 3, y = 15, pitch = 15, way = 1, color = cursors.COLORS[1] },
  { x = 113, y = 15, pitch = 15, way = -1, color = cursors.COLORS[2] },
}

local function drawWell(box)
  rectFill(box.x, box.y + 1, box.width, box.height, colors.SLATE, 2)
  rectFill(box.x, box.y, box.width, box.height, colors.INK, 2)
end

local function drawWins(session)
  for player, wins in ipairs(session.campaign.wins) do
    local marks = ("●"):rep(wins) .. ("○"):rep(campaigns.WINS_NEEDED - wins)
    local name = session.bots[player] and "CPU" or "P" .. player
    if playerCount() > 1 and not session.isDemo then name = Players.name(player, NAME_WIDTH) end
    text(name .. " " .. marks, player == 1 and 3 or 80, 3, cursors.COLORS[player], style.LEFT)
  end
end

-- A level shows its own points, since they decide its medal. A run shows its total.
local function drawScore(campaign)
  local round = campaign.round
  local level, right = round.level, layout.PAUSE.x - 1
  local word = level.solution and "Puzzle " or level.medals and "Level " or "Board "
  text(level.bonus and "Bonus" or word .. campaign.number, 3, 3, colors.SILVER, style.LEFT)
  local score = level.medals and round.score or campaign.banked + round.score
  local width = text(score, right, 3, score < 0 and colors.CORAL or colors.GOLD, style.RIGHT)
  if level.medals and not level.solution and flows.hasPassed(round.flows[1]) then
    art.icon(art.MEDALS[levels.medalFor(round)], right - width - 9, 2)
  end
  local left = round.plumbers[1].queue.left
  if level.stock then
    text(left .. " left", 46, 3, left <= LOW_STOCK and colors.CORAL or colors.PALE, style.LEFT)
  end
end

-- Each piece has a tile of its own, so that neighbours do not read as one pipe.
local function drawQueue(queue, place, sinceMoved)
  local behind = 1 - Ease.outQuad(sinceMoved / QUEUE_SLIDE_FRAMES)
  for nth, piece in ipairs(queue.shown) do
    local x = place.x + place.way * math.ceil((nth - 1 + behind) * place.pitch)
    if nth < queue.length or behind < 0.2 then
      rectFill(x - 1, place.y - 1, CELL + 2, CELL + 2, nth == 1 and colors.SLATE or colors.PANEL)
      art.piece(piece, x, place.y)
    end
  end
  rectStroke(place.x - 2, place.y - 2, CELL + 4, CELL + 4, place.color, 1)
end

local function drawSlides(round)
  local y = QUEUE.y + 6
  if round.level.bonus then
    local words = #round.flows[1].path .. " of " .. round.level.bonus .. " joined"
    return text(words, QUEUE.x + QUEUE.width // 2, y, colors.OOZE_BRIGHT, style.CENTER)
  end
  text("Slides " .. round.slides, QUEUE.x + 4, y, colors.PALE, style.LEFT)
  local medal = levels.medalFor(round)
  style.chip(art.MEDALS[medal], round.level.medals[medal - 1] or "", QUEUE.x + 58, y, colors.SILVER)
end

local function drawBlob(flow)
  local mood, beat = "calm", 24
  if flow.state == "waiting" then
    mood, beat = "asleep", 50
  elseif flows.inDanger(flow) then
    mood, beat = "worried", 4
  elseif flows.hasPassed(flow) then
    mood, beat = "happy", 12
  elseif flows.isOver(flow) then
    mood, beat = "sad", 60
  end
  art.blob(mood, beat, BLOB.x, BLOB.y)
  if mood == "asleep" then
    local drift = frame() // 20 % 4
    text("z", BLOB.x + 9 + drift, BLOB.y - 1 - drift, colors.SILVER)
  end
end

-- It wears a padlock for as long as hurrying would be refused.
local function drawHurryButton(round, bots)
  local box, isOn = layout.hurryButton(round), rounds.isHurried(round)
  local isFree = false
  for number, plumber in ipairs(round.plumbers) do
    isFree = isFree or not bots[number] and rounds.mayHurry(round, plumber)
  end
  local x, y = box.x + box.width // 2, box.y + box.height // 2 - 4 + (isOn and 2 or 0)
  drawWell(box)
  if not (isOn or isFree) then return art.icon("padlock", x - 3, y + 1) end
  rectFill(box.x + 1, box.y + 3, box.width - 2, box.height - 4, colors.BLOOD, 2)
  local face = isOn and colors.OOZE_DARK or colors.RED
  rectFill(box.x + 1, box.y + (isOn and 3 or 1), box.width - 2, box.height - 4, face, 2)
  text(isOn and "x2" or "▶▶", x + 1, y + 1, colors.WHITE, style.CENTER)
end

-- Notches are tall and bright once filled, half as tall while only joined, and otherwise dark.
local function drawNotches(left, width, count, filled, joined)
  local pitch = (width - 1) // count
  drawWell({ x = left, y = GAUGE.y, width = pitch * count + 1, height = GAUGE.height })
  for notch = 1, count do
    local x, y, height = left + 1 + (notch - 1) * pitch, GAUGE.y + 1, GAUGE.height - 2
    rectFill(x, y, pitch - 1, height, notch <= filled and colors.OOZE or colors.PANEL)
    if notch <= filled then
      rectFill(x, y + 1, pitch - 1, 2, colors.OOZE_BRIGHT)
    elseif notch <= joined then
      rectFill(x, y + height // 2, pitch - 1, height // 2, colors.OOZE_DARK)
    end
  end
end

local function drawGauge(flow)
  local goal = flow.level.bonus or flow.level.needs.pipes
  drawNotches(GAUGE.x, GAUGE.width, goal, flow.filled, #flow.path)
  local color = #flow.path >= goal and colors.OOZE_BRIGHT or colors.PALE
  text(#flow.path .. "/" .. goal, layout.WIDTH - 1, GAUGE.y + 1, color, style.RIGHT)
end

-- In a duel, each gauge shows the pipes that a player has in hand.
local function drawLeads(round)
  for player, flow in ipairs(round.flows) do
    art.dye(player)
    drawNotches(player == 1 and 2 or 65, LEAD_WIDTH, LEAD_NOTCHES, flows.lead(flow), 0)
    colorSwap()
  end
end

---@param session Session
function hud.draw(session)
  local round, fx = session.campaign.round, session.fx
  if round.level.duel then
    drawWins(session)
    drawLeads(round)
  else
    drawScore(session.campaign)
    drawGauge(round.flows[1])
  end
  if #round.plumbers == 1 then
    drawWell(QUEUE)
    drawBlob(round.flows[1])
  else
    drawWell(BOTH_QUEUES)
  end
  for number, plumber in ipairs(round.plumbers) do
    if round.level.solution then
      drawSlides(round)
    else
      local place = #round.plumbers == 1 and ALONE or PAIRED[number]
      drawQueue(plumber.queue, place, fx.age - fx.queueMovedAt[number])
    end
  end
  drawHurryButton(round, session.bots)
  rectFill(layout.PAUSE.x + 4, 3, 2, 6, colors.STEEL)
  rectFill(layout.PAUSE.x + 7, 3, 2, 6, colors.STEEL)
  help.draw(session)
end

return hud
