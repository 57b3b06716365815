-- Picking a piece up and putting it down: by cursor and buttons, by two clicks, or by dragging.
local board = require "rules.board"
local layout = require "layout"
local match = require "match"
local moves = require "rules.moves"
local position = require "rules.position"
local rules = require "rules"

local CURSOR_REST = 5 -- frames between steps while a direction is held
local DRAG_DISTANCE = 4 -- pixels that the pointer must go before a click becomes a drag
local REFUSAL_FRAMES = 210
local START_SQUARE = board.square(7, 7) -- the right cannon, as its owner sees it
local DIRECTIONS = {
  { button = "left", step = -1 },
  { button = "right", step = 1 },
  { button = "up", step = -board.STRIDE },
  { button = "down", step = board.STRIDE },
}

---@class Refusal
---@field why "shape"|"check"|"facing"|"theirs"|"hunter"
---@field piece integer
---@field age integer

---@class Hand
---@field cursors table<integer, integer> a square for each side, so that two players keep their own
---@field held? integer the square of the piece picked up
---@field grip? { x: number, y: number, moved: boolean } where the pointer has that piece
---@field rest integer
---@field refusal? Refusal why the last try was not a move
---@field risk? { move: integer, loss: Result } a move that is held back, as it loses by repetition

local hand = {}

---@param m Match
---@return Hand
function hand.new(m)
  local cursors = {}
  for _, side in ipairs({ board.RED, board.BLACK }) do
    cursors[side] = board.seenBy(START_SQUARE, side)
  end
  -- In a set position that point may be empty, so the cursor starts on a piece that can move.
  local game = m.game
  if game.fen ~= position.START and game.legal[1] then
    cursors[game.pos.side] = board.ends(game.legal[1])
  end
  return { cursors = cursors, rest = 0 }
end

-- Both players online hear every sound, so there the hand keeps quiet.
local function click(sound)
  if not online() then playSound(sound) end
end

local function letGo(h)
  h.held, h.grip = nil, nil
end

local function canMove(m, side)
  return m.game.pos.side == side and #m.game.legal > 0
end

local function refuse(h, why, piece)
  h.refusal = { why = why, piece = piece, age = 0 }
  click("refuse")
end

local function whyIllegal(pos, move)
  if not moves.isPossible(pos, move) then return "shape" end
  if moves.isSafe(pos, move) then return "hunter" end
  local captured = position.make(pos, move)
  local attacked = moves.covers(pos.cells, pos.generals[-pos.side], pos.side)
  position.unmake(pos, move, captured)
  return attacked and "check" or "facing"
end

local function tryMove(h, m, square)
  local game, move = m.game, board.move(h.held, square)
  if not rules.isLegal(game, move) then
    return refuse(h, whyIllegal(game.pos, move), game.pos.cells[h.held])
  end
  letGo(h)
  local loss = rules.forfeit(game, move)
  h.refusal, h.risk = nil, loss and { move = move, loss = loss }
  if not loss then match.play(m, move) end
end

local function touch(h, m, side, square)
  if not canMove(m, side) then return end
  local piece = m.game.pos.cells[square]
  if square == h.held then
    letGo(h)
  elseif board.sideOf(piece) == side then
    h.held, h.grip, h.refusal = square, nil, nil
    click("lift")
  elseif h.held then
    tryMove(h, m, square)
  elseif piece ~= 0 then
    refuse(h, "theirs", piece)
  end
end

local function workButtons(h, pad, m, side, bottom)
  local rested = h.rest == 0
  for _, direction in ipairs(DIRECTIONS) do
    if pad.pressed[direction.button] or (rested and pad.repeated[direction.button]) then
      local square = h.cursors[side] + direction.step * bottom
      if m.game.pos.cells[square] then
        h.cursors[side], h.rest = square, CURSOR_REST
        click("tick")
      end
    end
  end
  if pad.pressed.a then touch(h, m, side, h.cursors[side]) end
  if pad.pressed.b then letGo(h) end
end

local function drag(h, at, m, square)
  local grip = h.grip
  grip.moved = grip.moved or math.abs(at.x - grip.x) + math.abs(at.y - grip.y) >= DRAG_DISTANCE
  if grip.moved then
    grip.x, grip.y = at.x, at.y
  end
  if not at.released then return end
  h.grip = nil
  if grip.moved and square and square ~= h.held then tryMove(h, m, square) end
end

local function workPointer(h, at, m, side, bottom)
  if not (at.moved or at.pressed or at.released) then return end
  local square = layout.squareAt(at.x, at.y, bottom)
  h.cursors[side] = square or h.cursors[side]
  if at.pressed and square then
    touch(h, m, side, square)
    if h.held == square then h.grip = { x = at.x, y = at.y, moved = false } end
  elseif h.grip and (at.down or at.released) then
    drag(h, at, m, square)
  else
    h.grip = nil -- it was let go while a menu had the pointer
  end
end

-- Once a frame. Lets go of a piece that is no longer this side's to move.
---@param h Hand
---@param m Match
---@param side integer
function hand.update(h, m, side)
  h.rest = math.max(0, h.rest - 1)
  if h.refusal then h.refusal.age = h.refusal.age + 1 end
  if h.refusal and h.refusal.age > REFUSAL_FRAMES then h.refusal = nil end
  if h.held and not (canMove(m, side) and board.sideOf(m.game.pos.cells[h.held]) == side) then
    letGo(h)
  end
end

---@param h Hand
---@param pad Pad
---@param m Match
---@param side integer the side that this hand moves
---@param bottom integer the side at the bottom of its player's screen
function hand.work(h, pad, m, side, bottom)
  workButtons(h, pad, m, side, bottom)
  workPointer(h, pad.pointer, m, side, bottom)
end

return hand
