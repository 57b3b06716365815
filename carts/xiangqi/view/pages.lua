-- The pages behind the title: a heading over the painted hills, the page's list or dial, and under
-- it a word on what is selected.
local board = require "rules.board"
local colors = require "view.colors"
local computer = require "computer.player"
local layout = require "layout"
local lessons = require "learn.lessons"
local pieces = require "view.pieces"
local position = require "rules.position"

local BANNER = { region = { 0, 84, layout.WIDTH, 52 } }
local HEADING = { align = "center", scale = 2, shadow = colors.MAROON }
local NOTE = { align = "center", width = layout.WIDTH - 8, lineHeight = 10 }
local NOTE_Y = 188
local MINI_STEP, MINI_X, MINI_Y = 6, 9, 160
local STYLE = {
  color = colors.SILVER,
  selected = colors.CREAM,
  label = colors.GREY,
  value = colors.GOLD,
  locked = colors.ASH,
  medal = colors.YELLOW,
  cell = colors.NIGHT,
  bar = colors.CRIMSON,
}
local HEADINGS = { Computer = "Rivals", Replace = "New game?" }
local PLAY_NOTES = {
  Computer = "Six rivals, from a child to a master.",
  ["A friend"] = "Two at this machine. To play online, press Esc.",
  ["Your side"] = "Against the computer. Red moves first.",
  Clock = "Run out, and you lose.",
}
local RIVAL_EMBLEMS =
  { board.SOLDIER, board.ELEPHANT, board.HORSE, board.CANNON, board.CHARIOT, board.GENERAL }

local pages = {}

local function note(words, y, color)
  text(words, layout.MIDDLE, y or NOTE_Y, color or colors.JADE, NOTE)
end

-- A small board, with a bead for each piece, and words beside it.
local function drawPreview(fen, heading, words)
  local cells, step = position.fromFen(fen).cells, MINI_STEP
  rectFill(MINI_X - 5, MINI_Y - 5, 8 * step + 11, 9 * step + 11, colors.TAN, 2)
  for square = board.FIRST, board.LAST do
    local col, row = board.place(square)
    local x, y, piece = MINI_X + col * step, MINI_Y + row * step, cells[square]
    if piece == 0 then
      setPixel(x, y, colors.UMBER)
    elseif piece then
      circFill(x, y, 2.4, piece > 0 and colors.RED or colors.INK)
      if piece > 0 then circFill(x, y, 1.5, colors.CREAM) end
    end
  end
  local x, wrap = MINI_X + 8 * step + 10, { width = 58, lineHeight = 9 }
  local _, height = text(heading, x, MINI_Y - 3, colors.YELLOW, wrap)
  text(words, x, MINI_Y + height + 1, colors.SILVER, wrap)
end

local DETAILS = {}

function DETAILS.Play(_, menu)
  note(PLAY_NOTES[menu.items[menu.index].label] or "")
end

function DETAILS.Replace()
  note(
    "You have a game to continue. Starting another will end it.",
    layout.PAGE_Y + 8,
    colors.CREAM
  )
end

function DETAILS.Computer(app, picker)
  local strength = computer.STRENGTHS[picker.level]
  local best = app.records.scores:best(strength.name)
  pieces.draw(RIVAL_EMBLEMS[picker.level], layout.MIDDLE, NOTE_Y - 4, app.preferences[1].icons)
  note(strength.blurb, NOTE_Y + 9, colors.CREAM)
  note(
    best and ("Best win: %d moves"):format(best) or "Win with no hint or undo for three stars.",
    NOTE_Y + 24
  )
end

function DETAILS.Lessons(app, picker)
  local piece = lessons[picker.level].piece
  for i, shown in ipairs({ piece, -piece }) do
    pieces.draw(shown, 16 + i * 18, NOTE_Y + 6, false)
    pieces.draw(shown, 58 + i * 18, NOTE_Y + 6, true)
  end
  note(("%d of %d learnt"):format(app.records.progress:tally("lessons"), #lessons), NOTE_Y + 24)
end

function DETAILS.Puzzles(app, picker)
  local puzzles, progress = require "learn.puzzles", app.records.progress
  local puzzle, solved, stars = puzzles[picker.level], progress:tally("puzzles")
  if progress:isOpen("puzzles", picker.level) then
    drawPreview(puzzle.fen, puzzle.name, ("Red wins in %d."):format(puzzle.mateIn))
  else
    note("Solve earlier puzzles to open this one.", MINI_Y + 14, colors.GREY)
  end
  note(("%d of %d solved   ★ %d"):format(solved, #puzzles, stars), 228)
end

local preview = {} -- the challenge that was dealt last, since dealing takes a while

function DETAILS.Challenge(app, dial)
  if preview.number ~= dial.number then
    preview = { number = dial.number, fen = require("garrison").deal(dial.number) }
  end
  local best = app.records.progress:best("challenge", dial.number)
  note("Give a friend the number, and compare your moves.", layout.PAGE_Y + 65)
  drawPreview(
    preview.fen,
    best and ("Your best: %d"):format(best) or "Not won yet",
    "Storm the palace in the fewest moves."
  )
end

---@param app App
function pages.draw(app)
  local name, page = app.screens.name, assert(app.screens.menu)
  drawImage(image("title"), 0, 0, BANNER)
  rectFill(0, BANNER.region[4], layout.WIDTH, 2, colors.CRIMSON)
  local heading = HEADINGS[name] or name
  local width = textWidth(heading, HEADING) + 12
  rectFill(layout.MIDDLE - width // 2, 30, width, 24, colors.CRIMSON, 2)
  text(heading, layout.MIDDLE + 1, 36, colors.CREAM, HEADING)
  page:draw(STYLE)
  DETAILS[name](app, page)
end

return pages
