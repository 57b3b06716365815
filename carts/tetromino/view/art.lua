-- What is where in sprites.png, faces.png and capitals.png. Each of the sheet's first eleven rows
-- has a pane for all 16 ways of joining its neighbours, and the next eleven repeat them smaller.

local colors = require "view.colors"
local layout = require "layout"
local pieces = require "rules.pieces"
local stills = require "view.stills"

local art = {}

art.GHOST_ROW, art.FLASH_ROW = 0, 10 -- the rows between are the kinds of cell
art.FLAME, art.FLAME_FRAMES = 368, 4
art.PAUSE, art.JEWEL, art.GLINT, art.SMALL_GLINT = 372, 373, 374, 375
art.LAMP, art.LIT_LAMP = 376, 377

local FIRST_PANE = { [8] = 0, [6] = 176 } -- by the size of a cell
local FACE_SIZE, MOOD_ROWS = 20, { calm = 0, sly = 1, hurt = 2 }
local PLAYER_FACES = 8 -- the sun and moon come after the rivals
local CHIPS, CHIP_SIZE = 352, 4 -- the small cells of previews, in the order of the rows
local WORD_WIDTH, WORD_HEIGHT = 40, 8 -- room for a word in capitals, with its outline
local CAPITALS = newFont(image("capitals"), 6, 6, {
  characters = " ABCDEFGHIJKLMNOPQRSTUVWXYZ2",
  proportional = true,
})

---The sprite for a cell.
---@param place Place
---@param value integer
---@param row? integer of the sheet, if not its own
---@return integer
function art.pane(place, value, row)
  return FIRST_PANE[place.cell] + (row and row * pieces.JOINS + value % pieces.JOINS or value)
end

---@param place Place
---@param piece Piece
---@param drop? integer rows below where it is
---@param row? integer of the sheet, if not its own
function art.piece(place, piece, drop, row)
  local left, top = layout.cell(place, piece.x, piece.y + (drop or 0))
  for _, cell in ipairs(piece.shape.cells) do
    sprite(art.pane(place, cell.value, row), left + cell.x * place.cell, top + cell.y * place.cell)
  end
end

---A small piece, centred on (x, y).
---@param kind integer
---@param x number
---@param y number
---@param isDull? boolean
function art.preview(kind, x, y, isDull)
  local shape = pieces.shape(kind, 0)
  local left = x - shape.grid:size() * CHIP_SIZE / 2
  local top = y - (shape.cells[1].y + shape.bottom + 1) * CHIP_SIZE / 2
  local chip = CHIPS + (isDull and pieces.DULL or kind)
  for _, cell in ipairs(shape.cells) do
    sprite(chip, left + cell.x * CHIP_SIZE, top + cell.y * CHIP_SIZE)
  end
end

---@param player integer
---@return integer face
function art.playerFace(player)
  return PLAYER_FACES + player
end

---@param face integer a rival's rung, or from playerFace
---@param mood "calm"|"sly"|"hurt"
---@param x number
---@param y number
---@param scale? integer
function art.face(face, mood, x, y, scale)
  local region = { (face - 1) * FACE_SIZE, MOOD_ROWS[mood] * FACE_SIZE, FACE_SIZE, FACE_SIZE }
  drawImage(image("faces"), x, y, { region = region, scale = scale })
end

local function paintCapitals(word)
  font(CAPITALS)
  text(word, WORD_WIDTH // 2, 1, colors.GOLD, { align = "center", outline = colors.INK })
  font()
end

---A word in small gold capitals, centred on x.
---@param word string
---@param x number
---@param y number
function art.capitals(word, x, y)
  local still = stills.get(word, WORD_WIDTH, WORD_HEIGHT, paintCapitals, word)
  drawImage(still, x - WORD_WIDTH // 2, y - 1)
end

return art
