-- The guide tab: how the piece in hand or under the cursor moves.
local board = require "rules.board"
local colors = require "view.colors"
local layout = require "layout"
local pieces = require "view.pieces"

local TEXT_X = 20
local WRAP = { width = layout.WIDTH - TEXT_X - 1 }
local NO_PIECE = "Point at a piece to see how it moves. You lose if you have no legal move, "
  .. "or check or chase without end."
local KINDS = {
  [board.GENERAL] = {
    name = "General",
    moves = "One step straight, in the palace. Never faces the other on an open file.",
  },
  [board.ADVISOR] = { name = "Advisor", moves = "One step diagonally, in the palace." },
  [board.ELEPHANT] = {
    name = "Elephant",
    moves = "Two steps diagonally, if the first is free. Never crosses the river.",
  },
  [board.HORSE] = {
    name = "Horse",
    moves = "One step straight, which must be free, then one diagonally onward.",
  },
  [board.CHARIOT] = { name = "Chariot", moves = "Any distance straight, without jumping." },
  [board.CANNON] = {
    name = "Cannon",
    moves = "Moves as a chariot, but captures by jumping exactly one piece.",
  },
  [board.SOLDIER] = {
    name = "Soldier",
    moves = "One step forward. Past the river, sideways too.",
  },
}

local REFUSALS = {
  check = "That would leave your general under attack.",
  facing = "The generals may not face each other on an open file.",
  theirs = "That piece is not yours. Lift one of your own first.",
  hunter = "In this step, use the piece that the lesson is about, and take only soldiers.",
}

local guide = {}

---@param piece integer
---@return string
function guide.nameOf(piece)
  return KINDS[math.abs(piece)].name
end

---@param piece integer 0 for none
function guide.draw(piece)
  local y = layout.PANE_Y + 1
  if piece == 0 then
    text(NO_PIECE, 3, y, colors.GREY, { width = layout.WIDTH - 6 })
    return
  end
  pieces.draw(piece, TEXT_X // 2, y + 7, false)
  pieces.draw(piece, TEXT_X // 2, y + 23, true)
  text(guide.nameOf(piece), TEXT_X, y, colors.YELLOW)
  text(KINDS[math.abs(piece)].moves, TEXT_X, y + layout.LINE_HEIGHT, colors.SILVER, WRAP)
end

-- Says why a try was not a move.
---@param refusal Refusal
function guide.drawRefusal(refusal)
  local words, y = REFUSALS[refusal.why], layout.PANE_Y + 1
  if not words then return guide.draw(refusal.piece) end
  pieces.drawMark("cross", TEXT_X // 2, y + 7, colors.CORAL)
  text(words, TEXT_X, y + 2, colors.CREAM, WRAP)
end

return guide
