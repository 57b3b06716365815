-- The title, and the pages that open from it.

local Players = require "cairn.players"
local art = require "view.art"
local boardView = require "view.board"
local colors = require "view.colors"
local cursors = require "view.cursor"
local layout = require "layout"
local levels = require "rules.levels"
local style = require "view.style"

local title = {}

local MIDDLE = layout.MIDDLE
local BOARD_DROP = 20 -- how far down the demo's board sits
local LOGO = { x = 10, y = 0 }
local LOGO_DRIPS = { 16, 47, 67, 91, 111 } -- where the logo's letters run
local DRIP_Y, DRIP_FRAMES = 53, 150
local DETAIL_Y = 125

local OUTLINED = { align = "center", outline = colors.INK }
local FOR_TWO = {
  ["Duel"] = "Two tanks on one board. The first to spill loses.",
  ["Team run"] = "One pipeline, two queues, and quicker ooze.",
  ["Duel the computer"] = "A duel for one.",
  ["Computer"] = "How quickly it works.",
}

local wallRow = newImage(layout.WIDTH, layout.CELL) -- one row of the wall's tiles

local function drawWall(theme, height)
  drawTo(wallRow)
  clear(art.TRANSPARENT)
  for x = 0, layout.WIDTH, layout.CELL do
    art.tile("wall", theme, x, 0)
  end
  drawTo()
  for y = 0, height, layout.CELL do
    drawImage(wallRow, 0, y)
  end
end

local function drawLogo()
  for i, x in ipairs(LOGO_DRIPS) do
    local age = (frame() + i * 67) % DRIP_FRAMES
    local y = DRIP_Y + age * age / 25
    rectFill(x - 1, y, 2, 3, colors.OOZE_LIGHT)
    setPixel(x - 1, y, colors.OOZE_FOAM)
  end
  drawImage(image("logo"), LOGO.x, LOGO.y)
end

local function drawPlayers(y)
  style.panel(y - 4, 25)
  for player = 1, 2 do
    local caption = Players.caption(player, style.PANEL_WIDTH - 12)
    text(caption, MIDDLE, y + 9 * (player - 1), cursors.COLORS[player], style.CENTER)
  end
end

local function drawFront(screens, session)
  local round, menu = session.campaign.round, screens.menu
  drawWall(round.level.theme, layout.BOARD.y + BOARD_DROP)
  camera(0, -BOARD_DROP)
  boardView.draw(round, session.fx)
  camera()
  drawLogo()
  if not screens.hidden then
    style.panel(menu.y - 4, #menu.items * menu.rowHeight + 8)
    menu:draw(style.MENU)
    if playerCount() > 1 then drawPlayers(menu.y - 28) end
  elseif frame() // 40 % 3 > 0 then
    text("Press Ⓐ", MIDDLE, 135, colors.WHITE, OUTLINED)
  end
end

local function drawLevel(picker, number)
  local progress, course = picker.progress, picker.course
  local x, y, width, height = picker:rect(number)
  local isOpen, isSelected = progress:isOpen(course, number), number == picker.level
  local medal, middle = progress:medal(course, number), x + width // 2
  rectFill(x, y + 1, width, height, colors.INK, 2)
  local fill = isSelected and colors.OOZE_DEEP or isOpen and colors.SLATE or colors.NIGHT
  rectFill(x, y, width, height, fill, 2)
  if isSelected then rectStroke(x - 1, y - 1, width + 2, height + 2, colors.OOZE_FOAM, 3) end
  local icon = art.MEDALS[medal] or not isOpen and "padlock"
  text(
    number,
    middle + 1,
    y + (icon and 2 or 6),
    isOpen and colors.WHITE or colors.STEEL,
    style.CENTER
  )
  if icon then art.icon(icon, middle - 3, y + 9) end
end

local function drawDetails(picker)
  local progress, course, number = picker.progress, picker.course, picker.level
  rectFill(0, DETAIL_Y - 3, layout.WIDTH, layout.HEIGHT, colors.INK)
  if not progress:isOpen(course, number) then
    return text(
      "Pass an earlier level to open this one.",
      MIDDLE,
      DETAIL_Y,
      colors.SILVER,
      style.WRAPPED
    )
  end
  local level, best = levels[course](number), progress:best(course, number)
  text(level.name, 3, DETAIL_Y, colors.WHITE)
  local unit = course == "sliding" and "Slides for" or "Points for"
  text(best and "Best " .. best or unit, 3, DETAIL_Y + 10, colors.SILVER)
  style.marks(level, layout.WIDTH - 2, DETAIL_Y + 10)
end

local function drawPicker(picker, kept)
  local course = picker.course
  local world, best = levels.worldOf(course, picker.level), kept.scores:best(course)
  drawWall(world, layout.HEIGHT)
  text(levels.WORLDS[world], 3, 4, colors.GOLD, style.LEFT)
  local won = kept.progress:tally(course) .. "/" .. picker.count
  text(won, layout.WIDTH - 2, 4, colors.PALE, style.RIGHT)
  for number = 1, picker.count do
    drawLevel(picker, number)
  end
  picker:drawFooter(style.MENU)
  if best then text("Best run " .. best, layout.WIDTH - 2, 113, colors.SILVER, style.RIGHT) end
  drawDetails(picker)
end

local function drawHeading(words, theme)
  drawWall(theme, layout.HEIGHT)
  text(words, MIDDLE, 6, colors.GOLD, style.CENTER)
end

local function drawChallenge(dial, kept)
  drawHeading("Challenge", 4)
  local about = "The same number gives everyone the same boards and pipes. Compare scores!"
  text(about, MIDDLE, 20, colors.PALE, style.WRAPPED)
  dial:draw(style.MENU)
  local best, bestOfAll = kept.progress:best("challenge", dial.number), kept.scores:best("random")
  local words = best and "Best on #" .. dial:format() .. ": " .. best or "Not played yet"
  text(words, MIDDLE, 119, best and colors.GOLD or colors.SILVER, style.CENTER)
  if bestOfAll then text("Best on any: " .. bestOfAll, MIDDLE, 130, colors.SILVER, style.CENTER) end
end

local function drawForTwo(menu, kept)
  drawHeading("Two players", 2)
  for player = 1, 2 do
    art.dye(player)
    art.blob("calm", 20 + 4 * player, MIDDLE - 44 + 24 * player, menu.y - 20)
    colorSwap()
  end
  style.panel(menu.y - 4, #menu.items * menu.rowHeight + 8)
  menu:draw(style.MENU)
  local label, best = menu.items[menu.index].label, kept.scores:best("team")
  local words = FOR_TWO[label] or ""
  if label == "Team run" and best then words = words .. "\nBest " .. best end
  text(words, MIDDLE, 114, colors.PALE, style.WRAPPED)
end

---@param screens Screens
---@param session Session the demo
---@param kept Records
function title.draw(screens, session, kept)
  if screens.name == "title" then
    drawFront(screens, session)
  elseif screens.name == "Challenge" then
    drawChallenge(screens.menu, kept)
  elseif screens.name == "Two players" then
    drawForTwo(screens.menu, kept)
  else
    drawPicker(screens.menu, kept)
  end
end

return title
