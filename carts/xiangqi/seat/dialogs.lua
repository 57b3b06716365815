-- The boxes that open over the board: the pause menu, questions, and the result. Each belongs to
-- one seat, so online the other player carries on meanwhile. This module alone sets `seat.dialog`.
local Menu = require "cairn.menu"
local Players = require "cairn.players"
local layout = require "layout"
local match = require "match"
local preferences = require "preferences"
local records = require "records"

local ROW_HEIGHT, WIDTH, NAME_WIDTH = 10, 100, 29
local SURPRISE_LOCK = 30 -- frames in which a box that opened by itself ignores input
local RESULT_DELAY = 70 -- frames to look at the final position first
local SOUNDS = { move = "tick", change = "lift", choose = "lift" }
local WISHES = {
  ["New game"] = "again",
  ["Start anew"] = "again",
  ["Start over"] = "again",
  ["Play again"] = "again",
  Next = "next",
  ["Next rival"] = "next",
  Lessons = "list",
  Puzzles = "list",
  Title = "title",
}
local LISTS = { lessons = "Lessons", puzzles = "Puzzles" }
local LOW_Y = 134 -- clear of Black's palace, where an exercise ends
local OFFER_Y = layout.BAR_Y + 19 -- under the board, which one needs to see to answer
local QUESTIONS = {
  undo = "%s asks to undo",
  draw = "%s offers a draw",
  again = "%s wants a rematch",
  title = "Go back to the title?",
}

---@class Dialog
---@field kind "pause"|"question"|"offer"|"result"
---@field title string
---@field note? string
---@field menu Menu
---@field age integer
---@field lock integer frames before it takes input
---@field stars? integer shown under the title
---@field offer? table the offer that it asks about
---@field move? integer the move that it asks about
---@field ply? integer and how many plies had been played then

local dialogs = {}

local function open(s, kind, title, note, items, y)
  y = y or layout.RIVER_Y - #items * ROW_HEIGHT // 2 + (note and 14 or 9)
  local sounds = not online() and SOUNDS or nil
  local menu = Menu.new(items, { y = y, width = WIDTH, rowHeight = ROW_HEIGHT, sounds = sounds })
  s.dialog = { kind = kind, title = title, note = note, menu = menu, age = 0, lock = 0 }
  return s.dialog
end

-- With two at one machine, it is the one who has just moved who wants it back.
local function undoingSide(s)
  return s.shared and -s.side or s.side
end

local function openPause(s, m)
  local items = { "Resume" }
  local function addIf(wanted, item)
    if wanted then items[#items + 1] = item end
  end
  addIf(match.canHint(m, s.side), "Hint")
  addIf(match.canOffer(m, undoingSide(s), "undo"), "Undo")
  addIf(match.canOffer(m, s.side, "draw"), "Offer a draw")
  addIf(not m.tuition, "Resign")
  addIf(true, preferences.item(s.preferences, "icons"))
  addIf(s.shared, preferences.item(s.preferences, "turnBoard"))
  addIf(not online(), preferences.item(s.preferences, "music"))
  addIf(not online(), m.tuition and "Start over" or "New game")
  addIf(m.tuition, LISTS[m.plan.course])
  addIf(not online(), "Title")
  local note = online() and "The clocks run on" or not m.tuition and "The game is saved" or nil
  open(s, "pause", online() and "Menu" or "Paused", note, items)
end

local function hasNext(m)
  local course = records.COURSES[m.plan.course]
  return m.award and course.count and m.plan.level < course.count
end

local function openSolved(s, m)
  local items = { "See the board", LISTS[m.plan.course] }
  table.insert(items, hasNext(m) and 1 or 3, hasNext(m) and "Next" or "Title")
  local title = m.plan.course == "lessons" and "Lesson learnt!" or "Solved!"
  return open(s, "result", title, nil, items, LOW_Y)
end

local function openEnding(s, m)
  local result, title = m.game.result, "Draw"
  if result.winner then
    local verdict = result.winner == s.side and "You win!" or "You lose"
    title = s.shared and match.SIDE_NAMES[result.winner] .. " wins!" or verdict
  end
  if m.award then title = ("You win in %d!"):format(m.award.moves) end
  if online() then title = title .. "  " .. Players.record(s.player) end
  local items = { "Play again", "See the board", "Title" }
  if #m.game.plies > 0 then table.insert(items, 2, "Review") end
  if hasNext(m) then table.insert(items, 1, "Next rival") end
  return open(s, "result", title, "by " .. result.reason, items)
end

---@param s Seat
---@param m Match
---@return Dialog
function dialogs.openResult(s, m)
  local dialog = m.tuition and openSolved(s, m) or openEnding(s, m)
  dialog.stars, s.resultShown = m.award and m.award.stars, true
  return dialog
end

-- Asks about the move that the hand has held back.
---@param s Seat
---@param m Match
function dialogs.openRisk(s, m)
  local risk, items = assert(s.hand.risk), { "Think again", "Play it" }
  local dialog = open(s, "question", "That move loses", "by " .. risk.loss.reason, items)
  dialog.move, dialog.ply, s.hand.risk = risk.move, #m.game.plies, nil
end

local function openOffer(s, m, offer)
  local question = QUESTIONS[offer.kind]:format(match.nameOf(m, offer.from, NAME_WIDTH))
  local dialog = open(s, "offer", question, nil, { "Decline", "Accept" }, OFFER_Y)
  dialog.offer, dialog.lock = offer, SURPRISE_LOCK
end

local function isStale(dialog, m)
  if dialog.kind == "offer" then return dialog.offer ~= m.offer end
  if dialog.move and dialog.ply ~= #m.game.plies then return true end
  return dialog.kind ~= "result" and m.over
end

-- Once a frame. Opens the boxes that the match calls for, and closes those that it has overtaken.
---@param s Seat
---@param m Match
function dialogs.update(s, m)
  if s.dialog and isStale(s.dialog, m) then s.dialog = nil end
  if s.dialog then s.dialog.age = s.dialog.age + 1 end
  local offer = m.offer
  if offer and (s.shared or offer.from ~= s.side) then
    if not (s.dialog and s.dialog.offer) then openOffer(s, m, offer) end
  elseif m.over and not s.resultShown and m.turnAge >= RESULT_DELAY then
    dialogs.openResult(s, m).lock = SURPRISE_LOCK
  end
end

-- Opens the menu on Start or a click on its button; after the game, on A too.
---@param s Seat
---@param m Match
---@param pad Pad
---@return boolean opened
function dialogs.openIfAsked(s, m, pad)
  local asked = pad.pressed.start or layout.clicked(pad, "menu")
  if not m.over then
    if asked then openPause(s, m) end
  elseif asked or (s.resultShown and pad.pressed.a) then
    dialogs.openResult(s, m)
  end
  return s.dialog ~= nil
end

local function choose(s, m, dialog, label)
  if label == "Hint" then
    match.askHint(m, s.side)
  elseif label == "Play it" then
    match.play(m, dialog.move)
  elseif label == "Review" then
    s.browser = require("seat.browser").new(m)
  elseif label == "New game" and #m.game.plies > 0 then
    open(s, "question", "New game?", "This one will be lost", { "Play on", "Start anew" })
  elseif label == "Undo" then
    match.offer(m, undoingSide(s), "undo")
  elseif label == "Offer a draw" then
    match.offer(m, s.side, "draw")
  elseif label == "Resign" then
    local note = match.nameOf(m, -s.side, WIDTH - textWidth(" will win")) .. " will win"
    open(s, "question", "Resign?", note, { "Play on", "Give up" })
  elseif label == "Give up" then
    match.resign(m, s.side)
  elseif WISHES[label] and online() then
    match.offer(m, s.side, WISHES[label] --[[@as OfferKind]])
  else
    return WISHES[label]
  end
end

-- One frame of input for the open box.
---@param s Seat
---@param m Match
---@param pad Pad
---@return Wish?
function dialogs.work(s, m, pad)
  local dialog = s.dialog --[[@as Dialog]]
  if dialog.age < dialog.lock or isStale(dialog, m) then return nil end
  local event, label = dialog.menu:update(pad)
  if event == "change" then preferences.take(s.preferences, dialog.menu, s.player) end
  if event ~= "choose" and event ~= "back" then return nil end
  s.dialog = nil
  if dialog.offer then return match.answer(m, event == "choose" and label == "Accept") end
  return event == "choose" and choose(s, m, dialog, label) or nil
end

return dialogs
