-- Boards drawn as text, resting on the floor, and ways to play them.
-- 1 to 6 are colours, and each capital letter is a slab. Tests count rows up from the floor.

local Board = require "rules.board"
local Hand = require "rules.hand"
local Pad = require "cairn.pad"
local Rules = require "rules"
local Stack = require "rules.stack"
local Tuning = require "rules.tuning"

local NEVER = 1e9 -- frames for a row, so that the stack stays put

local Well = {}
Well.__index = Well

local function rowToY(row)
  return Board.FLOOR + 1 - row
end

function Well.around(board)
  return setmetatable({ board = board, pad = Pad.new(), log = {}, sent = {} }, Well)
end

function Well.new(picture, options)
  options = options or {}
  local board = Board.new(Tuning.LEVELS[options.level or Tuning.NORMAL], 1, options.classic)
  Stack.lay(board, picture)
  if not options.rising then board.rowTime = NEVER end
  Stack.prepareRow(board)
  return Well.around(board)
end

function Well:step(frames, buttons, grip)
  for _ = 1, frames or 1 do
    Rules.step(self.board, self.pad:hold(buttons or ""), grip)
    table.move(self.board.events, 1, #self.board.events, #self.log + 1, self.log)
    table.move(self.board.outgoing, 1, #self.board.outgoing, #self.sent + 1, self.sent)
  end
  return self
end

---Steps until the condition holds, and returns the frames that it took.
function Well:await(condition)
  for frames = 1, 5000 do
    self:step()
    if condition(self.board) then return frames end
  end
  error("waited in vain at\n" .. self:picture(), 2)
end

function Well:settle()
  self:await(Board.isStill)
  return self
end

---Starts a swap with the cell to the right.
function Well:trySwap(x, row)
  return Hand.swap(self.board, x, rowToY(row))
end

function Well:swap(x, row)
  assert(self:trySwap(x, row), "the swap was refused")
  return self:step(Tuning.SWAP)
end

function Well:at(x, row)
  return Board.at(self.board, x, rowToY(row))
end

---One field of each event of a kind so far.
function Well:seen(kind, field)
  local values = {}
  for _, event in ipairs(self.log) do
    if event.kind == kind then values[#values + 1] = event[field or "kind"] end
  end
  return values
end

---What was sent, as "6x2 3x1".
function Well:attacks()
  local sizes = {}
  for i, attack in ipairs(self.sent) do
    sizes[i] = attack.width .. "x" .. attack.height
  end
  return table.concat(sizes, " ")
end

---The rows that hold anything, with a space between them. Garbage is #.
function Well:picture()
  return (self.board.loose:format():gsub("%.%.%.%.%.%.\n", ""):gsub("\n", " "))
end

return Well
