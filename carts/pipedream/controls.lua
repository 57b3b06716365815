-- Turns a pad, whether a person's or the bot's, into what the rules should do.

local layout = require "layout"
local pieces = require "rules.pieces"

local controls = {}

-- A pad repeats every 2 frames, which overshoots on a board of ten cells. One in three is kept.
local REPEAT_FRAMES = 6

local function direction(pad, repeats)
  local repeating
  for _, side in ipairs(pieces.SIDES) do
    if pad.pressed[side] then return side end
    if pad.repeated[side] then repeating = side end
  end
  return repeats and frame() % REPEAT_FRAMES < 2 and repeating or nil
end

---@param pad Pad
---@param round Round
---@return Intent
function controls.read(pad, round)
  local at = pad.pointer
  local aim = (at.moved or at.pressed) and layout.cellAt(at) or nil
  local move = direction(pad, not round.level.solution)
  if move and not at.pressed then aim = nil end
  return {
    move = move,
    aim = aim,
    act = pad.pressed.a and not round.level.solution or at.pressed and aim ~= nil,
    hurry = pad.pressed.b or at.pressed and layout.holds(layout.hurryButton(round), at),
  }
end

---Whether the player has asked to get past a card.
---@param pad Pad
---@return boolean
function controls.confirms(pad)
  return pad.pressed.a or pad.pointer.pressed
end

return controls
