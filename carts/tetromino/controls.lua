-- Turns a pad into the Intent that the rules read.
--
-- Left, right   shift, and repeat     a, b   turn left, right; together, a half turn
-- Down          soft drop             x      hold
-- Up            as the player chose   y      hard drop, or a half turn if up drops
-- Pointer       drag to shift or lower, tap to turn, flick down to drop; tap HOLD to hold,
--               and NEXT for a half turn

local layout = require "layout"
local pieces = require "rules.pieces"
local wells = require "rules.well"

---@class Handling one player's settings
---@field delay integer frames before a held direction repeats
---@field every integer frames between repeats; 0 goes straight to the wall
---@field soft integer how many times as fast a soft drop falls; 0 goes straight to the floor
---@field up "turn"|"half"|"drop"

---@class Controls
---@field handling Handling
---@field place Place
---@field way integer the direction being held
---@field heldFor integer
---@field sinceTurn integer frames since a or b went down
---@field drag? { x: number, y: number, lastY: number, age: integer, isTap: boolean, piece: Piece }

local controls = {}

---@type Handling
controls.USUAL = { delay = 10, every = 2, soft = 20, up = "turn" }

local TOGETHER = 3 -- frames within which a and b count as one press
local TAP_FRAMES = 20
local FLICK_FRAMES, FLICK_PIXELS = 15, 24

---@param handling? Handling
---@param place? Place where the pointer finds the well
---@return Controls
function controls.new(handling, place)
  handling, place = handling or controls.USUAL, place or layout.WHOLE
  return { handling = handling, place = place, way = 0, heldFor = 0, sinceTurn = TOGETHER }
end

-- With both directions held, the later one wins.
local function heldWay(state, pad)
  if not (pad.held.left and pad.held.right) then return pad.dx end
  if pad.pressed.left ~= pad.pressed.right then return pad.pressed.left and -1 or 1 end
  return state.way
end

local function readShift(state, pad)
  local way, handling = heldWay(state, pad), state.handling
  if way ~= state.way or pad.pressed[way < 0 and "left" or "right"] then
    state.way, state.heldFor = way, 0
    return way
  end
  state.heldFor = state.heldFor + 1
  local late = state.heldFor - handling.delay
  if late < 0 then return 0 end
  if handling.every == 0 then return way * wells.WIDTH end
  return late % handling.every == 0 and way or 0
end

-- Returns the turn, and whether it amends the one before.
local function readTurn(state, pad)
  local went, up = pad.pressed, state.handling.up
  state.sinceTurn = state.sinceTurn + 1
  if went.a and went.b or went.up and up == "half" or went.y and up == "drop" then
    return pieces.HALF_TURN
  end
  if not (went.a or went.b) then return went.up and up == "turn" and 1 or nil end
  if pad.held.a and pad.held.b and state.sinceTurn <= TOGETHER then
    return pieces.HALF_TURN, true
  end
  state.sinceTurn = 0
  return went.b and 1 or -1
end

local function softSpeed(handling)
  return handling.soft == 0 and math.huge or handling.soft
end

local function followDrag(state, at, intent)
  local drag, cell = state.drag, state.place.cell
  local columns = math.modf((at.x - drag.x) / cell)
  local isLow = at.y - drag.y >= cell
  local isFlick = drag.age <= FLICK_FRAMES and at.y - drag.y >= FLICK_PIXELS
  -- A finger that is going down wanders sideways without meaning to.
  if at.y - drag.lastY > cell / 2 then
    drag.x, columns = at.x, 0
  end
  drag.x, drag.lastY, drag.age = drag.x + columns * cell, at.y, drag.age + 1
  drag.isTap = drag.isTap and columns == 0 and not isLow and drag.age <= TAP_FRAMES
  if columns ~= 0 and not isLow then drag.age = 0 end
  intent.shift = intent.shift + math.round(columns)
  if isLow then intent.soft = softSpeed(state.handling) end
  if isFlick then intent.hard = true end
  if at.released and drag.isTap then intent.turn = at.x < state.place.middle and -1 or 1 end
end

local function readPointer(state, at, piece, intent)
  if at.pressed and layout.contains(state.place.hold, at) then
    intent.hold = true
  elseif at.pressed and layout.contains(state.place.next, at) then
    intent.turn = pieces.HALF_TURN
  elseif at.pressed and piece then
    state.drag = { x = at.x, y = at.y, lastY = at.y, age = 0, isTap = true, piece = piece }
  end
  -- A drag ends with its piece, so that it never throws the next one down too.
  if state.drag and state.drag.piece ~= piece then state.drag = nil end
  if state.drag then followDrag(state, at, intent) end
  if not at.down then state.drag = nil end
end

---Call it once a frame.
---@param state Controls
---@param pad Pad
---@param piece? Piece the one that is falling
---@return Intent
function controls.read(state, pad, piece)
  local handling = state.handling
  local turn, amends = readTurn(state, pad)
  local intent = {
    shift = readShift(state, pad),
    turn = turn,
    amends = amends,
    soft = pad.held.down and softSpeed(handling) or nil,
    hard = pad.pressed[handling.up == "drop" and "up" or "y"],
    hold = pad.pressed.x,
  }
  readPointer(state, pad.pointer, piece, intent)
  return intent
end

return controls
