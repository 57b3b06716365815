-- The stack: how it is dealt, how it rises, and the countdown once it reaches the top.

local Board = require "rules.board"
local Garbage = require "rules.garbage"
local Tuning = require "rules.tuning"

local WIDTH, TOP, FLOOR = Board.WIDTH, Board.TOP, Board.FLOOR
local LOWEST_START, HIGHEST_START = 2, 5
local SLAB_LETTERS = { A = -1, B = -2, C = -3, D = -4 }

local Stack = {}

---Makes the next row. No colour repeats the one over it, or comes three in a row.
---@param board Board
function Stack.prepareRow(board)
  local row = {}
  for x = 1, WIDTH do
    local over = board.matchable:get(x, FLOOR)
    repeat
      row[x] = board.rowDice:int(1, board.level.colors)
    until row[x] ~= over and not (row[x] == row[x - 1] and row[x] == row[x - 2])
  end
  board.nextRow = row
end

local function pushRow(board)
  Board.lift(board)
  for x, color in ipairs(board.nextRow) do
    Board.add(board, x, FLOOR, color)
  end
  Stack.prepareRow(board)
end

local function isFalling(block)
  return block.state == "falling" or block.slab and block.slab.falling
end

---Brings `board.tops` up to date.
---@param board Board
function Stack.measure(board)
  for x = 1, WIDTH do
    local y = board.loose:top(x)
    while y <= FLOOR and (not board.cells[y][x] or isFalling(board.cells[y][x])) do
      y = y + 1
    end
    board.tops[x] = y
  end
end

---Fills an empty well with the opening blocks.
---@param board Board
function Stack.deal(board)
  Stack.prepareRow(board)
  for _ = 1, HIGHEST_START do
    pushRow(board)
  end
  for x = 1, WIDTH do
    local height = board.rowDice:int(LOWEST_START, HIGHEST_START)
    for y = FLOOR - HIGHEST_START + 1, FLOOR - height do
      Board.remove(board, board.cells[y][x] --[[@as Block]])
    end
  end
  Stack.measure(board)
end

---Fills an empty well from a drawing, which has a word for each row and ends at the floor.
---1 to 6 are colours, and each of the letters A to D is a slab.
---@param board Board
---@param drawing string
---@param fossils? string the colours inside the slabs: a word for each, in the letters' order
function Stack.lay(board, drawing, fossils)
  local drawn, nextFossil = grid.parse(drawing, SLAB_LETTERS), (fossils or ""):gmatch("%d")
  local down = FLOOR - select(2, drawn:size())
  for _, cell in ipairs(drawn:find()) do
    Board.add(board, cell.x, cell.y + down, drawn:get(cell.x, cell.y))
  end
  for value = SLAB_LETTERS.A, SLAB_LETTERS.D, -1 do
    local cells = drawn:find(value)
    local first, last = cells[1], cells[#cells]
    if first then
      local width, height = last.x - first.x + 1, last.y - first.y + 1
      local slab = Garbage.place(board, first.x, first.y + down, width, height)
      slab.landed = true
      for _, block in ipairs(slab.blocks) do
        block.fossil = tonumber(nextFossil() or "")
      end
    end
  end
  Stack.measure(board)
end

local function speedUp(board)
  local rowTime = math.max(board.rowTime * Tuning.SPEED_UP, Tuning.FASTEST_ROW)
  board.rise = board.rise * rowTime / board.rowTime
  board.rowTime, board.speed = rowTime, board.speed + 1
  Board.report(board, { kind = "faster" })
end

local function rise(board)
  board.rise = board.rise + (board.raising and board.rowTime / Tuning.RAISE or 1)
  if board.rise < board.rowTime then return end
  Board.report(board, { kind = board.raising and "raise" or "row" })
  pushRow(board)
  Stack.measure(board)
  board.rise, board.raising, board.rows = 0, false, board.rows + 1
  board.cursor.y = math.max(board.cursor.y - 1, TOP)
  for _, press in ipairs(board.presses) do
    press.y = press.y - 1
  end
end

local function countDown(board)
  board.countdown = board.countdown - 1
  if board.countdown > 0 then return end
  board.lost, board.drag = true, nil
  Board.report(board, { kind = "lose" })
end

---Nothing here moves while blocks clear or fall. After that comes the stop clock, and only then
---the rise or the countdown. Raising by hand gives up the stop clock, and always finishes its row.
---@param board Board
---@param raise boolean
function Stack.step(board, raise)
  Stack.measure(board)
  if board.anchored then return end
  if board.frame % Tuning.SPEED_UP_EVERY == 0 then speedUp(board) end
  local topped, busy = Board.headroom(board) <= 0, Board.isBusy(board)
  board.raising = (board.raising or raise) and not topped and not busy
  if not topped then board.countdown = board.level.countdown end
  if board.raising then board.stop = 0 end

  if busy then return end
  if board.stop > 0 then
    board.stop = board.stop - 1
  elseif topped then
    countDown(board)
  else
    rise(board)
  end
end

return Stack
