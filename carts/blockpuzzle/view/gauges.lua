-- The readings around a well: garbage on its way, the stop clock and the countdown.
-- The camera must put the well's left edge at x = 0.

local Board = require "rules.board"
local Colors = require "view.colors"
local Label = require "cairn.label"
local Layout = require "view.layout"
local Ui = require "view.ui"

local WIDTH, INK, STONE = Layout.WIDTH, Colors.INK, Colors.STONE
local QUEUE_Y, STRIP_Y = Layout.TOP - 12, Layout.STRIP_Y
local FULL_STOP = 224 -- frames that fill the bar

local Gauges = {}

local function seconds(frames)
  return ("%.1f"):format(math.ceil(frames / 6) / 10)
end

-- A small slab as wide as the real one. A chain's shows its rows, and one that is ready blinks.
local function drawAttack(attack, x)
  local width = 2 * attack.width + 1
  local ready = attack.chain.over and attack.wait < 45 and frame() % 10 < 5
  local tall = attack.height > 1
  local y, height = tall and QUEUE_Y or QUEUE_Y + 4, tall and 8 or 4
  rectFill(x - 1, y - 1, width + 2, height + 2, INK, 1)
  rectFill(x, y, width, height, ready and Colors.ALARM or STONE + 5)
  line(x, y, x + width - 1, y, Colors.WHITE)
  if tall then Label.center(attack.height, x + width // 2 + 1, y + 1, INK) end
  return x + width + 2
end

---@param board Board
function Gauges.drawQueue(board)
  local x = 1
  for place, attack in ipairs(board.incoming) do
    local left = #board.incoming - place + 1
    if x > WIDTH - (left > 1 and 26 or 14) then
      return Label.left("+" .. left, x, QUEUE_Y + 1, Colors.WHITE, INK)
    end
    x = drawAttack(attack, x)
  end
end

local function drawBar(caption, frames, full, color, y)
  rectFill(0, y - 1, WIDTH, 12, INK, 2)
  rectFill(2, y + 8, math.ceil((WIDTH - 4) * math.min(frames / full, 1)), 2, color)
  text(caption, 3, y + 1, color)
  Label.right(seconds(frames), WIDTH - 2, y + 1, Colors.WHITE)
end

---In a timed puzzle: how long is left to swap before the blocks fall.
---@param board Board
---@param y number
function Gauges.drawWindow(board, y)
  local clear = board.clears[#board.clears]
  if not clear or board.swapsLeft == 0 then return end
  drawBar("Falls in", clear.length - clear.age, clear.length, Colors.GOLD, y)
end

---The strip under the well: the stop clock, else the countdown, else the handle that raises.
---@param board Board
---@param person boolean
function Gauges.drawStrip(board, person)
  if board.stop > 0 then
    drawBar("STOP", board.stop, FULL_STOP, Colors.STOP, STRIP_Y)
  elseif Board.headroom(board) <= 0 then
    drawBar("DANGER", board.countdown, board.level.countdown, Colors.ALARM, STRIP_Y)
  elseif person then
    Ui.button("Ⓑ raise ▲", 0, WIDTH, board.raising)
  end
end

---The seconds left, large, while the countdown runs.
---@param board Board
function Gauges.drawCountdown(board)
  if Board.headroom(board) > 0 or board.countdown == board.level.countdown then return end
  local color = board.countdown % 60 > 45 and Colors.WHITE or Colors.ALARM
  local style = { align = "center", scale = 2, outline = INK }
  text(math.ceil(board.countdown / 60), WIDTH // 2, Layout.TOP + 3, color, style)
end

return Gauges
