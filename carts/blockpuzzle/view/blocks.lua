-- Everything inside a well: blocks, garbage, the next row, the cursor and the block in hand.
-- The camera must put the well's left edge at x = 0.

local Board = require "rules.board"
local Colors = require "view.colors"
local Label = require "cairn.label"
local Layout = require "view.layout"
local Tuning = require "rules.tuning"

local CELL, STONE = Layout.CELL, Colors.STONE

-- sprites.png has a row of 16x16 slots for each look, with a slot for each colour.
local SLOT = 16
local PLAIN, SQUASHED, FACE, GREY, PETRIFIED, FOSSIL = 0, 32, 64, 96, 160, 192
local CRACKED, SLAB_ASLEEP, SLAB_AWAKE, FIRST_BARNACLE, BARNACLES = 12, 128, 130, 132, 4

local DANGER_ROW = Board.TOP + Tuning.DANGER_ROWS
local FLASH = 1.5 -- brightness
local SQUASH_TIME = 5
local HELD_SCALE, SHADOW_OPACITY = 1.2, 0.4
local HELD_LEAN = 0.4 -- cells by which a held block follows the pointer out of its place
local SINK_TIME = 3 -- frames for each row of a lost well to turn grey

local Blocks = {}

local function tile(look, color, x, y)
  spriteBlock(look + (color - 1) * 2, x, y, 2, 2)
end

local function cornerOf(board, block)
  local x = block.x
  if block.state == "swapping" then
    x = math.lerp(x, block.swappedFrom, (block.timer - 1) / Tuning.SWAP)
  end
  return Layout.corner(board, x, block.y)
end

local function inDanger(board, x)
  return board.tops[x] <= DANGER_ROW
end

local function flicker()
  return 1 + math.sin(frame() / 5) / 4
end

local function drawClearing(board, block, x, y)
  local age = block.clear.age
  if age < board.level.flash then
    tint(FLASH)
    tile(PLAIN, block.color, x, y)
    tint()
    if age % 6 < 3 then rectStroke(x, y, CELL, CELL, Colors.WHITE, 1) end
  elseif age < block.popAt then
    tile(FACE, block.color, x, y)
  end
end

local function drawBreaking(board, block, x, y)
  local age = block.clear.age
  if age >= block.popAt and block.color > 0 then return tile(PLAIN, block.color, x, y) end
  if age < board.level.flash and age % 6 < 3 then tint(FLASH) end
  spriteBlock(CRACKED, x, y, 2, 2)
  if block.fossil then tile(FOSSIL, block.fossil, x, y) end
  tint()
end

-- Even a grey block keeps the colour of its shape, as this is when it matters most.
local function drawEndangered(look, color, x, y, isTopped, brightness)
  if isTopped then return tile(GREY, color, x, y) end
  tint(brightness)
  tile(look, color, x, y)
  tint()
end

local function drawBlocks(board)
  local held, tops, brightness = board.drag and board.drag.block, board.tops, flicker()
  local isTopped, squashedAfter = Board.headroom(board) <= 0, board.frame - SQUASH_TIME
  local _, top = Layout.corner(board, 1, Board.TOP)
  for row = Board.TOP, Board.FLOOR do
    local blocks, y = board.cells[row], top + (row - Board.TOP) * CELL
    for column = 1, Board.WIDTH do
      local block = blocks[column]
      if block and block ~= held then
        local state, color, landedAt = block.state, block.color, block.landedAt
        local x = state == "swapping" and cornerOf(board, block) or (column - 1) * CELL
        local look = landedAt and landedAt > squashedAfter and SQUASHED or PLAIN
        if state == "clearing" then
          drawClearing(board, block, x, y)
        elseif state == "breaking" then
          drawBreaking(board, block, x, y)
        elseif color > 0 and tops[column] <= DANGER_ROW then
          drawEndangered(look, color, x, y, isTopped, brightness)
        elseif color > 0 then
          tile(look, color, x, y)
        end
      end
    end
  end
end

local function drawFossils(slab, x, y)
  for i, block in ipairs(slab.blocks) do
    tile(FOSSIL, block.fossil, x + (i - 1) % slab.width * CELL, y + (i - 1) // slab.width * CELL)
  end
end

local function drawRock(slab, x, y, grey)
  local width, height, shade = slab.width * CELL, slab.height * CELL, STONE + (grey and 3 or 4)
  rectFill(x, y, width, height, shade - 2, 2)
  rectFill(x, y, width - 1, height - 1, shade + 1, 2)
  rectFill(x + 1, y + 1, width - 2, height - 2, shade, 1)
  if slab.blocks[1].fossil then return drawFossils(slab, x, y) end
  -- Scattered by a fixed hash, so that they keep their places, and clear of the face.
  for i = 0, #slab.blocks - 1 do
    local column, row, hash = i % slab.width, i // slab.width, (i * i * 7 + i * 3 + 1) % 11
    local onFace = math.abs(2 * column + 1 - slab.width) < 3
      and math.abs(2 * row + 1 - slab.height) < 2
    if hash < 2 * BARNACLES and not onFace then
      sprite(FIRST_BARNACLE + hash % BARNACLES, x + column * CELL + 1, y + row * CELL + 1)
    end
  end
  local face = (grey or slab.falling) and SLAB_AWAKE or SLAB_ASLEEP
  spriteBlock(face, x + (width - SLOT) // 2, y + height // 2 - 4, 2, 1)
end

local function drawSlab(board, slab)
  local corner = slab.blocks[1]
  if corner.state ~= "garbage" then return end
  local danger = false
  for x = corner.x, corner.x + slab.width - 1 do
    danger = danger or inDanger(board, x)
  end
  local grey = danger and Board.headroom(board) <= 0
  if danger and not grey then tint(flicker()) end
  local x, y = cornerOf(board, corner)
  drawRock(slab, x, y, grey)
  tint()
end

local function drawNextRow(board)
  tint(1, Layout.risen(board) / 2)
  local left, top = Layout.corner(board, 1, Board.FLOOR + 1)
  for column, color in ipairs(board.nextRow) do
    tile(PLAIN, color, left + (column - 1) * CELL, top)
  end
  tint()
end

---@param board Board
function Blocks.draw(board)
  drawNextRow(board)
  for _, slab in ipairs(board.slabs) do
    drawSlab(board, slab)
  end
  drawBlocks(board)
end

---A lost well: from the top down, its blocks gape and then turn to stone.
---@param board Board
---@param age integer frames since it was lost
function Blocks.drawLost(board, age)
  for _, slab in ipairs(board.slabs) do
    drawSlab(board, slab)
  end
  Board.each(board, function(_, block)
    if block.color == 0 then return end
    local sunk = age > (block.y - Board.TOP + Board.ROWS) * SINK_TIME
    tile(sunk and PETRIFIED or FACE, block.color, cornerOf(board, block))
  end)
end

local function drawHeld(board, drag)
  local block = drag.block
  local x, y = cornerOf(board, block)
  if block.state == "resting" then
    x = x + math.round(math.clamp(drag.x - 0.5 - block.x, -HELD_LEAN, HELD_LEAN) * CELL)
  end
  local gained = math.round(CELL * (HELD_SCALE - 1))
  tint(0, SHADOW_OPACITY)
  tile(PLAIN, block.color, x + gained, y + gained)
  tint()
  local region = { (block.color - 1) * SLOT, 0, CELL, CELL }
  drawImage(
    image("sprites"),
    x - gained // 2,
    y - gained // 2,
    { region = region, scale = HELD_SCALE }
  )
end

---Points out a swap. The arrow still shows when the cursor is on it.
---@param board Board
---@param move Move
function Blocks.drawMark(board, move)
  local x, y = Layout.corner(board, move.x, move.y)
  local bob = frame() // 15 % 2
  tint(1, 0.4 * bob)
  rectFill(x, y, 2 * CELL, CELL, Colors.GOLD)
  tint()
  rectStroke(x, y, 2 * CELL, CELL, Colors.GOLD, 1)
  Label.center("▼", x + CELL + 1, y - 9 - bob, Colors.GOLD, Colors.INK)
end

local function drawCursor(board, refused)
  local x, y = Layout.corner(board, board.cursor.x, board.cursor.y)
  x = x + (refused > 0 and refused // 2 % 2 * 2 - 1 or 0)
  local out = 1 + frame() // 20 % 2
  x, y = x - out, y - out
  local width, height = 2 * CELL + 2 * out, CELL + 2 * out
  rectStroke(x - 1, y - 1, width + 2, height + 2, Colors.INK, 2)
  rectStroke(x, y, width, height, Colors.WHITE, 1)
  for _, top in ipairs { y, y + height - 2 } do
    rectFill(x + width // 2 - 1, top, 2, 2, Colors.WHITE)
  end
end

---The block in hand if there is one, or else the cursor if it is wanted.
---@param board Board
---@param showCursor boolean
---@param refused integer frames left of the shake that says no to a swap
function Blocks.drawHand(board, showCursor, refused)
  if board.drag then
    drawHeld(board, board.drag)
  elseif showCursor then
    drawCursor(board, refused)
  end
end

return Blocks
