-- The page that leads into each mode, and the ending.

local Blocks = require "view.blocks"
local Colors = require "view.colors"
local Game = require "game"
local Label = require "cairn.label"
local Layout = require "view.layout"
local Players = require "cairn.players"
local Puzzle = require "puzzle"
local Puzzles = require "puzzles"
local Records = require "records"
local Rivals = require "rivals"
local Sea = require "view.sea"
local Setup = require "setup"
local Ui = require "view.ui"

local INK, WHITE, PALE, QUIET = Colors.INK, Colors.WHITE, Colors.PALE, Colors.QUIET
local MIDDLE, TOP = Ui.MIDDLE, 20
local BEST_SCORES = 5
local PORTRAIT_X = 101
local PARADE_STEP = 36 -- pixels from one creature to the next

local Pages = {}

local function drawMenu(menu)
  Ui.card(menu.y - 4, #menu.items * menu.rowHeight + 8)
  menu:draw(Ui.MENU)
end

local function drawSolo(menu, settings, records)
  drawMenu(menu)
  local level, list = menu:value("Level"), Records.list(records, settings)
  Ui.card(63, 13)
  Ui.paragraph(level.about, 67, PALE)
  Ui.card(79, 17 + BEST_SCORES * 9)
  Label.center("Best on " .. level.name, MIDDLE, 83, Colors.GOLD)
  for place = 1, BEST_SCORES do
    Ui.fact(84 + place * 9, place, list[place] or "–")
  end
end

local function aboutVersus(menu, rival)
  local label = menu.items[menu.index].label
  if label == "Level" then return menu:value("Level").about end
  if label == "Rocks" then
    return menu:value("Rocks") == "Classic" and "A rock breaks a row at a time."
      or "A whole rock breaks at once."
  end
  if playerCount() > 1 then return Players.caption(1, 100) .. "\n" .. Players.caption(2, 100) end
  return rival and rival.about or "Player 2 takes a second pad, or WASD with F and G."
end

local function drawVersus(menu, settings, records)
  local rival, best = settings.bots[2], Records.list(records, settings)[1]
  drawMenu(menu)
  Ui.card(83, 23)
  Ui.paragraph(aboutVersus(menu, rival), 87, PALE)
  Sea.drawPair(rival, 113)
  if best then Label.center("Best win " .. Label.clock(best), MIDDLE, 150, WHITE, INK) end
end

local function drawChallenge(dial, settings, records)
  Ui.card(TOP + 2, 62)
  dial:draw(Ui.PICKER)
  Ui.card(87, 47)
  Ui.paragraph("Two minutes to score. One number deals the same blocks to everyone.", 92, PALE)
  Ui.fact(121, "Your best", Records.list(records, settings)[1] or "–")
end

local function drawStarGoals(medal)
  for star = 1, 3 do
    local chain, y = Records.STAR_CHAINS[star - 1], 64 + 14 * star
    text("★", PORTRAIT_X - 22, y, star <= medal and Colors.GOLD or Ui.PICKER.locked)
    text(
      chain and "Chain ×" .. chain or "Win",
      PORTRAIT_X - 15,
      y,
      star <= medal and WHITE or QUIET
    )
  end
end

local function drawLadder(picker, settings, records)
  local rival, best = settings.bots[2], Records.list(records, settings)[1]
  local isOpen = records.progress:isOpen(Game.LADDER, rival.rung)
  Ui.card(TOP, 115)
  picker:draw(Ui.PICKER)
  rectFill(PORTRAIT_X - 21, picker.y, 42, 46, Colors.WATER + 4, 3)
  if not isOpen then tint(0) end
  Sea.drawCreature(rival.rung, "calm", PORTRAIT_X, picker.y + 7)
  tint()
  drawStarGoals(records.progress:medal(Game.LADDER, rival.rung))
  Ui.card(136, 23)
  local about = isOpen and rival.about or ("Beat %s first."):format(Rivals[rival.rung - 1].name)
  Ui.paragraph(about, best and 140 or 144, PALE)
  if best then Ui.paragraph("Best win " .. Label.clock(best), 149, WHITE) end
end

local function drawPuzzles(picker, settings, records)
  local puzzle = Puzzles.get(settings.number)
  local board, bottom = Puzzle.board(puzzle), screenHeight() - 4
  Ui.card(TOP, bottom + 3 - TOP)
  picker:draw(Ui.PICKER)
  Label.center(
    "★ " .. select(2, records.progress:tally(Game.PUZZLES)),
    MIDDLE - 4,
    67,
    Colors.GOLD
  )
  if not records.progress:isOpen(Game.PUZZLES, settings.number) then
    return Ui.paragraph("Solve earlier puzzles to open this one.", 106, QUIET)
  end
  camera(-7, Layout.BOTTOM - bottom)
  rectFill(0, Layout.BOTTOM - 80, Layout.WIDTH, 80, Colors.WATER + 2, 2)
  Blocks.draw(board)
  camera()
  Ui.reading(3, "Goal", (Puzzle.describe(puzzle)))
  Ui.reading(4, "Swaps", board.swapsLeft)
  local hints = Records.hints(records, settings.number)
  if hints then Ui.reading(5, "Hinted", ("for %d more"):format(hints.left), Colors.GOLD) end
end

-- Every rival swims by, in a row that goes round for ever.
local function drawEnding(menu, records, age)
  local puzzles, puzzleStars = records.progress:tally(Game.PUZZLES)
  local rivals, rivalStars = records.progress:tally(Game.LADDER)
  Ui.heading("Daylight!", 6)
  for _, rival in ipairs(Rivals) do
    local x = (rival.rung * PARADE_STEP - age / 2) % (#Rivals * PARADE_STEP) - PARADE_STEP
    Sea.drawCreature(rival.rung, "glad", x, 30 + 4 * math.sin(x / 16))
  end
  Ui.card(70, 43)
  local isAll = puzzles == Puzzles.COUNT and rivals == #Rivals
  Ui.paragraph(isAll and "The whole sea is yours." or "And still more lies below.", 75, PALE)
  Ui.fact(85, "Rivals", rivals .. "/" .. #Rivals)
  Ui.fact(94, "Puzzles", puzzles .. "/" .. Puzzles.COUNT)
  Ui.fact(103, "Stars", rivalStars + puzzleStars .. "/" .. 3 * (#Rivals + Puzzles.COUNT))
  Sea.drawCreature(Sea.OCTOPUS, "glad", MIDDLE, 115)
  menu:draw(Ui.MENU)
end

local DRAW = {
  [Game.ENDLESS] = drawSolo,
  [Game.TIME_ATTACK] = drawSolo,
  [Game.VERSUS] = drawVersus,
  [Game.CHALLENGE] = drawChallenge,
  [Game.LADDER] = drawLadder,
  [Game.PUZZLES] = drawPuzzles,
}

---Draws the page that is open, with its backdrop.
---@param screens Screens
---@param setup Setup
function Pages.draw(screens, setup)
  local mode, page = screens.name, setup.pages[screens.name]
  Sea.draw(mode == Game.LADDER and Rivals[page.level] or nil)
  if mode == Setup.ENDING then return drawEnding(page, setup.records, screens.age) end
  Ui.heading(mode == Game.PUZZLES and select(2, Puzzles.get(page.level)) or mode, 4)
  DRAW[mode](page, Setup.settings(setup, mode), setup.records)
end

return Pages
