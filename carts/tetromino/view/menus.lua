-- Draws the title and its pages. Under each page's menu is a panel about what is selected.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local Players = require "cairn.players"
local art = require "view.art"
local challenges = require "courses.challenges"
local colors = require "view.colors"
local layout = require "layout"
local lessons = require "courses.lessons"
local modes = require "rules.modes"
local pages = require "pages"
local pieces = require "rules.pieces"
local records = require "records"
local rivals = require "courses.rivals"
local settings = require "settings"
local shafts = require "courses.shafts"
local signs = require "view.signs"
local wells = require "rules.well"
local words = require "view.words"

local menus = {}

local MIDDLE = layout.MIDDLE
local LOGO = { x = 2, y = 9 }
local SHINE_EVERY, SHINE_SPEED, SHINE_WIDTH, SHINE_BAND = 200, 3, 10, 3
local PANEL = { x = 2, width = 124, top = 25, split = 140, lower = 146, bottom = 205 }
local TRIAL_FRAMES, TRIAL_REST = 100, 20 -- of the piece that shows the repeat settings

local HINTS = {
  Solo = "Play for points or time",
  Versus = "Beat eight rivals in turn",
  Dig = "Race down through stone",
  Lessons = "Puzzles that teach the game",
  [pages.TWO] = "Versus, here or online",
  Challenge = "One game, shared by number",
  Controls = "Repeat, soft drop and ↑",
  ["First level"] = "Where Marathon and Endless start. Higher is faster, and scores more.",
  ["Repeat delay"] = "Before a held ← → slides",
  ["Repeat rate"] = "Between the steps of a slide",
  ["Soft drop"] = "How much faster ↓ falls",
  ["↑ key"] = "What pressing ↑ does",
}
local HAS_STARS = { Solo = true, Versus = true, Dig = true, Lessons = true }

local function selectedLabel(menu)
  return menu.items[menu.index].label
end

-- A slanted band of light crosses the logo, in which all glass is a shade or two lighter.
local function drawLogo(age)
  local logo = image("logo")
  local y = math.round(math.lerp(-100, LOGO.y, Ease.outBounce(age / 40)))
  drawImage(logo, LOGO.x, y)
  for kind = 1, #pieces.NAMES do
    for shade = 0, 3 do
      colorSwap(
        colors.glass(kind, shade),
        shade < 3 and colors.glass(kind, shade + 1) or colors.WHITE
      )
    end
  end
  local _, height = logo:size()
  for band = 0, height, SHINE_BAND do
    clip(age % SHINE_EVERY * SHINE_SPEED - 150 - band // 2, y + band, SHINE_WIDTH * 2, SHINE_BAND)
    drawImage(logo, LOGO.x, y)
  end
  clip()
  colorSwap()
end

local function drawTitle(app, menu)
  drawLogo(app.screens.previous and app.screens.age + 40 or app.screens.age)
  local x, y, width, height = menu:rect(1)
  local bottom = y + #menu.items * height
  signs.panel(x - 6, y - 6, width + 12, bottom - y + 22)
  for _, item in ipairs(menu.items) do
    item.note = HAS_STARS[item.label] and ("★ %d/%d"):format(records.tally(app.kept, item.label))
      or ""
  end
  menu:draw(signs.STYLE)
  Label.center(HINTS[selectedLabel(menu)], MIDDLE, bottom + 5, colors.GOLD)
end

-- Lines of the lower panel, centred on x.
local function drawLines(lines, x)
  local y = PANEL.lower + 8
  for i, sentence in ipairs(lines) do
    local color = i == 1 and colors.WHITE or i == #lines and colors.GOLD or colors.PALE
    local style =
      { align = "center", width = 2 * (PANEL.width - (x or MIDDLE)) - 4, lineHeight = 9 }
    y = y + 2 + select(2, text(sentence, x or MIDDLE, y, color, style))
  end
end

local function bestLine(app, course, level, isTime)
  local best = records.best(app.kept, course, level)
  return best and "Best " .. signs.figure(best, isTime) or "No best yet"
end

local drawers = {}

function drawers.Solo(app, menu)
  for _, item in ipairs(menu.items) do
    local mode = modes.BY_NAME[item.label]
    if mode then item.note = ("★"):rep(records.stars(mode, app.kept.scores:best(item.label))) end
  end
  local label = selectedLabel(menu)
  local mode = modes.BY_NAME[label]
  if not mode then return drawLines({ HINTS[label] }) end
  local stars = records.stars(mode, app.kept.scores:best(label))
  drawLines({ mode.goal, bestLine(app, "Solo", label, mode.isRace), signs.nextStar(mode, stars) })
end

function drawers.Versus(app, picker)
  local level, progress = picker.level, app.kept.progress
  local rival, isOpen = rivals[level], progress:isOpen("Versus", level)
  tint(isOpen and 1 or 0.25)
  art.face(level, "calm", PANEL.x + 5, PANEL.lower + 10, 2)
  tint()
  local goal = isOpen and signs.MATCH_STARS[progress:medal("Versus", level)]
    or ("Beat %s first"):format(rivals[level - 1].name)
  drawLines({ rival.about, goal }, MIDDLE + 22)
end

function drawers.Dig(app, picker)
  local level = picker.level
  local mode = shafts[level]
  drawLines({
    ("Clear %d rows of stone"):format(mode.shaft.rows),
    mode.shaft.every and ("It rises every %d seconds"):format(mode.shaft.every // 60)
      or "It waits for you",
    bestLine(app, "Dig", level, true),
    signs.nextStar(mode, app.kept.progress:medal("Dig", level)),
  })
end

function drawers.Lessons(_, picker)
  local lesson = lessons[picker.level]
  drawLines({
    lesson.name,
    "Clear the stone with" .. (#lesson.deal > 1 and " these" or " this"),
    "",
  })
  for i = 1, #lesson.deal do
    art.preview(
      pieces.KIND[lesson.deal:sub(i, i)],
      MIDDLE + (2 * i - #lesson.deal - 1) * 10,
      PANEL.lower + 42
    )
  end
end

function drawers.Challenge(app, dial)
  local about = "A number deals the same game to everyone. Its first digit is the mode."
  text(
    about,
    MIDDLE,
    PANEL.top + 12,
    colors.PALE,
    { align = "center", width = 112, lineHeight = 9 }
  )
  local mode = challenges.mode(dial.number)
  drawLines({ mode.name, mode.goal, bestLine(app, "Challenge", dial.number, mode.isRace) })
end

-- A pane slides along a row, as it would if right were held.
local function drawTrial(handling, age, y)
  local cell, heldFor = layout.WHOLE.cell, age % TRIAL_FRAMES - TRIAL_REST
  local late, last = heldFor - handling.delay, wells.WIDTH - 1
  local repeats = late < 0 and 0 or handling.every == 0 and last or late // handling.every + 1
  local column = heldFor < 0 and 0 or math.min(1 + repeats, last)
  rectFill(layout.WHOLE.x - 1, y - 1, layout.WHOLE.width + 1, cell + 1, colors.SKIES[1] + 2)
  sprite(pieces.KIND.O * pieces.JOINS, layout.WHOLE.x + column * cell, y)
  Label.left("→", layout.WHOLE.x - 12, y + 1, heldFor < 0 and colors.STONE or colors.WHITE)
end

function drawers.Controls(app, menu)
  local handling = settings.handling(app.kept.progress, 1)
  Label.center(HINTS[selectedLabel(menu)] or "", MIDDLE, PANEL.split - 40, colors.WHITE)
  drawTrial(handling, app.screens.age, PANEL.split - 22)
  signs.rows(words.buttons(handling), 24, PANEL.lower + 8, 80)
end

local function drawLobby(lobby, side)
  for player, menu in ipairs(lobby.menus) do
    local isReady = lobby.isReady[player]
    local state = isReady and "✓ Ready" or online() and Players.record(player) or "Not ready yet"
    local mark = online() and player == side and "▶ " or ""
    local who = mark .. Players.name(player, PANEL.width - 14 - textWidth(mark .. state))
    signs.panel(PANEL.x, menu.y - 16, PANEL.width, 80)
    Label.left(who, PANEL.x + 6, menu.y - 10, colors.FLAME)
    Label.right(state, PANEL.width - 2, menu.y - 10, isReady and colors.GREEN or colors.DUST)
    menu:draw(signs.STYLE)
  end
  local foot = online() and "Clear lines to send stone" or "Online: Esc, then Play online"
  Label.center(foot, MIDDLE, PANEL.bottom - 8, colors.PALE, colors.INK)
end

---@param app App
---@param side integer whose screen it is
function menus.draw(app, side)
  local name, menu = app.screens.name, app.screens.menu
  drawImage(image("title"), 0, 0)
  if name == "title" then return drawTitle(app, menu) end
  signs.heading(name, 5, colors.FLAME)
  if name == pages.TWO then return drawLobby(app.lobby, side) end
  signs.panel(PANEL.x, PANEL.top, PANEL.width, PANEL.split - PANEL.top)
  signs.panel(PANEL.x, PANEL.lower, PANEL.width, PANEL.bottom - PANEL.lower)
  drawers[name](app, menu)
  if menu then menu:draw(signs.STYLE) end
end

return menus
