-- What the game tells the player: a notice on the awning, and the cat's lesson in the campaign.

local art = require "view.art"
local campaign = require "campaign"
local colors = require "view.colors"
local layout = require "layout"
local rounds = require "rules.round"

local TIP_FRAMES = 200
local TIPS = { "Ⓐ and a direction, or drag", "Line up 3. Leave nothing!" }
local RULES = { [false] = "Any swap goes. Aim for par", [true] = "Every swap must match" }
local COUNTS_FROM = 7 -- the first campaign board on which the notice counts instead of giving tips
-- The matches that use up a count exactly. Larger counts split in too many ways to matter.
local SPLITS = {
  [3] = "one line",
  [4] = "all at once",
  [5] = "all at once",
  [6] = "3+3",
  [7] = "3+4",
  [8] = "3+5 or 4+4",
  [9] = "3+3+3 or 4+5",
}
local BUBBLE = { x = 4, width = 120, margin = 4, above = 20 } -- the last is from the crate's top
local LESSON = { width = BUBBLE.width - 2 * BUBBLE.margin + 1 }

local coach = {}

local function hintText(hint)
  if not hint.isReady then return "The cat is thinking…" end
  if hint.move then return "Mew! Try this one" end
  return ("Mew! Undo %d swap%s"):format(hint.undos, hint.undos > 1 and "s" or "")
end

---Why a lost board cannot be cleared.
---@param round Round
---@return string
function coach.reason(round)
  local left = round.stranded and round.board:count(round.stranded) or 0
  if left == 0 then return "No way to clear it!" end
  return ("Only %d %s left!"):format(left, art.NAMES[round.stranded][left])
end

local function countText(round, cursor)
  local kind = round.board:get(cursor.x, cursor.y)
  local count = kind > 0 and round.board:count(kind)
  return SPLITS[count] and ("%d %s: %s"):format(count, art.NAMES[kind][2], SPLITS[count]) or nil
end

---@param round Round
---@param cursor Cursor
---@return string? words
---@return boolean? isWarning
function coach.notice(round, cursor)
  if round.hint then return hintText(round.hint) end
  if round.phase == "refusing" and round.isStrict and not round.isLost then return RULES[true] end
  if round.phase ~= "ready" then return nil end
  if round.isLost then return coach.reason(round) .. " Undo?", true end
  local turn = round.frames // TIP_FRAMES
  if round.level and round.level < COUNTS_FROM then return TIPS[turn % #TIPS + 1] end
  if round.level or #round.history > 0 then return countText(round, cursor) end
  return TIPS[turn % (#TIPS + 1) + 1] or RULES[round.isStrict]
end

local function drawNotice(words, isWarning)
  local width = textWidth(words) + 5
  local x = layout.MIDDLE - width // 2
  rectFill(x - 1, layout.AWNING, width + 2, 11, colors.INK, 2)
  rectFill(x, layout.AWNING, width, 10, isWarning and colors.RED or colors.WHITE, 2)
  text(words, x + 3, layout.AWNING + 2, isWarning and colors.WHITE or colors.INK)
end

---The top and the height of the cat's speech bubble.
---@param words string
---@param size Size
---@return number y, integer height
function coach.bubble(words, size)
  local _, crate = layout.corner(size, 1, 1)
  local height = textHeight(words, LESSON) + BUBBLE.margin
  return crate - BUBBLE.above - height, height
end

local function drawLesson(words, size)
  local y, height = coach.bubble(words, size)
  local tail, bottom = layout.corner(size, 1, 1) + 9, y + height
  rectFill(BUBBLE.x - 1, y - 1, BUBBLE.width + 2, height + 2, colors.INK, 4)
  triFill(tail - 4, bottom, tail + 4, bottom, tail, bottom + 4, colors.INK)
  rectFill(BUBBLE.x, y, BUBBLE.width, height, colors.CREAM, 3)
  triFill(tail - 3, bottom - 1, tail + 3, bottom - 1, tail, bottom + 2, colors.CREAM)
  text(words, BUBBLE.x + BUBBLE.margin, y + 3, colors.INK, LESSON)
end

---@param round Round
---@param cursor Cursor
---@param fx Effects
function coach.draw(round, cursor, fx)
  local words, isWarning = coach.notice(round, cursor)
  if words then drawNotice(words, isWarning) end
  local lesson = round.level and campaign.puzzle(round.level).says
  if lesson and fx.comboLeft == 0 and not rounds.isOver(round) then
    drawLesson(lesson, round.size)
  end
end

return coach
