-- One player's place in the review of a finished game. The board shows the position before a ply.
local layout = require "layout"
local review = require "review"
local rules = require "rules"

local PLIES_A_FRAME = 3 -- on the way to a distant one
local REST = 4 -- frames between steps while a direction is held

---@class Browser
---@field shown Game
---@field index integer the ply in question; one past the last for the final position

local browser = {}

---@param m Match
---@return Browser
function browser.new(m)
  m.review = m.review or review.new(m.game)
  return { shown = rules.new(m.game.fen), index = 1 }
end

-- Whether the game can be taken up again from the position on show.
---@param b Browser
---@param m Match
---@return boolean
function browser.canRetry(b, m)
  return not online() and m.plan.course ~= "challenge" and b.index <= #m.game.plies
end

local function nearestFault(b, m, step)
  for index = b.index + step, step > 0 and #m.game.plies or 1, step do
    if review.fault(m.review, index) then return index end
  end
  return step > 0 and #m.game.plies + 1 or 1
end

local function wanted(b, m, pad)
  local at, rested = pad.pointer, frame() % REST < 2
  local function steps(name, box)
    return pad.pressed[name] or (rested and pad.repeated[name]) or layout.clicked(pad, box)
  end
  if steps("left", "back") then return b.index - 1 end
  if steps("right", "forward") then return b.index + 1 end
  if pad.pressed.up then return nearestFault(b, m, -1) end
  if pad.pressed.down or layout.clicked(pad, "remark") then return nearestFault(b, m, 1) end
  if at.down and layout.inBox("graph", at.x, at.y) then
    local box = layout.BOXES.graph
    return 1 + math.round((at.x - box.x) / (box.w - 1) * #m.game.plies)
  end
  return b.index
end

-- Once a frame. Brings the board nearer to the ply in question.
---@param b Browser
---@param m Match
function browser.update(b, m)
  for _ = 1, PLIES_A_FRAME do
    local made = #b.shown.plies
    if made >= b.index then
      rules.undo(b.shown)
    elseif made < b.index - 1 then
      rules.play(b.shown, m.game.plies[made + 1].move)
    end
  end
end

---@param b Browser
---@param m Match
---@param pad Pad
---@return "done"|"retry"|nil
function browser.work(b, m, pad)
  if pad.pressed.b or pad.pressed.start or layout.clicked(pad, "done") then return "done" end
  if (pad.pressed.a or layout.clicked(pad, "retry")) and browser.canRetry(b, m) then
    return "retry"
  end
  local index = math.clamp(wanted(b, m, pad), 1, #m.game.plies + 1)
  if index ~= b.index and not online() then playSound("tick") end
  b.index = index
  return nil
end

return browser
