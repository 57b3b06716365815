-- Turns a pad into moves. With buttons, a picks a piece up and a direction swaps it; holding a works
-- too. With the pointer, drag a piece, or click it and then its neighbour.

local layout = require "layout"
local moves = require "rules.moves"
local rounds = require "rules.round"

local DRAG = 6 -- pixels
local REPEAT_EVERY = 4 -- frames between steps while a direction is held
local DIRECTIONS = {
  { button = "left", dx = -1, dy = 0 },
  { button = "right", dx = 1, dy = 0 },
  { button = "up", dx = 0, dy = -1 },
  { button = "down", dx = 0, dy = 1 },
}

---@class Cursor
---@field x integer
---@field y integer
---@field isHolding boolean the piece under it is picked up
---@field rest integer frames until a held direction moves it again
---@field drag? {x: number, y: number} the pixel where the pointer went down
---@field wish? {move: Move, kind: integer} asked for while the board was busy

local controls = {}

---It starts near the middle, on a piece if that column has one.
---@param round Round
---@return Cursor
function controls.newCursor(round)
  local size = round.size
  local x, y = (size.width + 1) // 2, (size.height + 1) // 2
  if not round.maker then y = math.clamp(round.board:top(x), y, size.height) end
  return { x = x, y = y, isHolding = false, rest = 0 }
end

local function moveTo(cursor, round, x, y)
  if round.board:inside(x, y) and y >= rounds.topRow(round) then
    cursor.x, cursor.y = x, y
  end
end

local function letGo(cursor)
  cursor.isHolding, cursor.drag = false, nil
end

local function pickUp(cursor, round)
  cursor.isHolding = round.board:get(cursor.x, cursor.y) ~= 0
  if cursor.isHolding then playSound("pick") end
end

local function swap(cursor, round, dx, dy)
  local kind = round.board:get(cursor.x, cursor.y)
  if kind ~= 0 then cursor.wish = { move = moves.new(cursor.x, cursor.y, dx, dy), kind = kind } end
  letGo(cursor)
  cursor.rest = math.maxinteger
end

local function readButtons(cursor, round, pad)
  if pad.pressed.a and cursor.isHolding then
    letGo(cursor)
  elseif pad.pressed.a then
    pickUp(cursor, round)
  end
  local isCarrying = cursor.isHolding or (pad.held.a and round.board:get(cursor.x, cursor.y) ~= 0)
  cursor.rest = math.max(0, cursor.rest - 1)
  for _, way in ipairs(DIRECTIONS) do
    if isCarrying and pad.pressed[way.button] then return swap(cursor, round, way.dx, way.dy) end
    local isRepeat = pad.repeated[way.button] and cursor.rest == 0 and not isCarrying
    if pad.pressed[way.button] or isRepeat then
      moveTo(cursor, round, cursor.x + way.dx, cursor.y + way.dy)
      cursor.rest = REPEAT_EVERY
      playSound("move")
    end
  end
end

local function click(cursor, round, at)
  local x, y = layout.cellAt(round.size, at)
  local reach = math.abs(x - cursor.x) + math.abs(y - cursor.y)
  if not round.board:inside(x, y) or y < rounds.topRow(round) then
    letGo(cursor)
  elseif cursor.isHolding and reach == 1 then
    swap(cursor, round, x - cursor.x, y - cursor.y)
  else
    if cursor.isHolding and reach == 0 then
      letGo(cursor)
    else
      moveTo(cursor, round, x, y)
      pickUp(cursor, round)
    end
    cursor.drag = { x = at.x, y = at.y }
  end
end

local function readPointer(cursor, round, at)
  if not at.down then cursor.drag = nil end
  if at.pressed then
    click(cursor, round, at)
  elseif cursor.drag then
    local dx, dy = at.x - cursor.drag.x, at.y - cursor.drag.y
    if math.abs(dx) >= math.max(DRAG, math.abs(dy)) then
      swap(cursor, round, dx < 0 and -1 or 1, 0)
    elseif math.abs(dy) >= DRAG then
      swap(cursor, round, 0, dy < 0 and -1 or 1)
    end
  elseif at.moved and not cursor.isHolding then
    moveTo(cursor, round, layout.cellAt(round.size, at))
  end
end

-- A wish is dropped if its piece has gone in the meantime.
local function grantWish(cursor, round)
  local wish = cursor.wish
  if not wish or round.phase ~= "ready" then return end
  local move = wish.move
  cursor.wish = nil
  if round.board:get(move.x1, move.y1) == wish.kind and rounds.play(round, move) then
    letGo(cursor)
    moveTo(cursor, round, move.x2, move.y2)
  end
end

local function clicks(pad, name)
  return pad.pointer.pressed and layout.buttonAt(pad.pointer) == name
end

---@param cursor Cursor
---@param round Round
---@param pad Pad
function controls.update(cursor, round, pad)
  if round.maker or rounds.isOver(round) then return end
  if pad.pressed.b and cursor.isHolding then
    letGo(cursor)
  elseif pad.pressed.b or clicks(pad, "undo") then
    cursor.wish = nil
    if not rounds.undo(round) then playSound("refuse") end
  elseif pad.pressed.x or clicks(pad, "hint") then
    rounds.askHint(round)
  end
  readButtons(cursor, round, pad)
  readPointer(cursor, round, pad.pointer)
  grantWish(cursor, round)
  if round.board:get(cursor.x, cursor.y) == 0 then letGo(cursor) end
  cursor.y = math.max(cursor.y, rounds.topRow(round))
end

return controls
