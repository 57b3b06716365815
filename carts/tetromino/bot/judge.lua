-- How good a bot thinks a move is. It looks at the well as a list of numbers, a row each from the
-- floor up, with a bit for each column. That makes a whole row one operation.

local wells = require "rules.well"

---@class Taste
---@field clears number[] what clearing one to four lines is worth
---@field shaft number for each row, up to four, that lacks only the deepest column
---@field slot? number for a T-spin's slot; without it the bot never plans one
---@field cover number for each filled cell above a hole

local judge = {}

---@type table<string, Taste>
judge.TASTES = {
  tidy = { clears = { 0, 2, 5, 12 }, shaft = 0, cover = -1.2 },
  digger = { clears = { 4, 8, 12, 16 }, shaft = 0, cover = -2 },
  quads = { clears = { -13, -12, -7, 30 }, shaft = 3, cover = -1 },
  spins = { clears = { -13, -12, -7, 30 }, shaft = 2.5, cover = -1, slot = 22 },
}

local WIDTH = wells.WIDTH
local FULL = (1 << WIDTH) - 1
local HOLE, HOLED_ROW, STEP, CLIFF, LANDING, PRESS = -7, -16, -1.3, -1.6, -0.8, -0.15
local SAFE_HEIGHT, PERIL = 10, -0.6 -- for the square of each row above that
local SPINS = { full = { [0] = 0, 14, 55, 70 }, mini = { [0] = 0, -10, -8 } }
local DEEPEST_COVER = 5

local ONES, COLUMN = { [0] = 0 }, {}
for bits = 1, FULL do
  ONES[bits] = ONES[bits >> 1] + (bits & 1)
end
for x = 1, WIDTH do
  COLUMN[1 << x - 1] = x
end

local rows, heights = {}, {} -- those of the move in hand

---@param well Grid
---@return integer[]
function judge.rowsOf(well)
  local list = {}
  for up = 1, wells.stackHeight(well) do
    local bits = 0
    for x = 1, WIDTH do
      if well:get(x, wells.HEIGHT + 1 - up) ~= 0 then bits = bits | 1 << x - 1 end
    end
    list[up] = bits
  end
  return list
end

-- Fills `rows` with the well after a move. Returns its height and the lines cleared.
local function place(before, move)
  local top = math.max(#before, wells.HEIGHT + 1 - move.y - move.shape.cells[1].y)
  for up = 1, top do
    rows[up] = before[up] or 0
  end
  for _, cell in ipairs(move.shape.cells) do
    local up = wells.HEIGHT + 1 - move.y - cell.y
    rows[up] = rows[up] | 1 << move.x + cell.x - 1
  end
  local height = 0
  for up = 1, top do
    if rows[up] ~= FULL then
      height = height + 1
      rows[height] = rows[up]
    end
  end
  return height, top - height
end

-- Goes down the rows. It fills `heights`, and weighs the holes: the empty cells under a roof.
local function weighHoles(height, taste)
  local value, roof = 0, 0
  for x = 1, WIDTH do
    heights[x] = 0
  end
  for up = height, 1, -1 do
    local row = rows[up]
    local holes, fresh = roof & ~row, row & ~roof
    if holes ~= 0 then
      local cover = math.min(heights[COLUMN[holes & -holes]] - up, DEEPEST_COVER)
      value = value + HOLED_ROW + HOLE * ONES[holes] + taste.cover * cover
    end
    while fresh ~= 0 do
      heights[COLUMN[fresh & -fresh]] = up
      fresh = fresh & fresh - 1
    end
    roof = roof | row
  end
  return value
end

-- A flat top takes any piece. A bot that wants four lines at once leaves out the deepest column.
local function weighSurface(height, shaftWorth)
  local value, shaft, before = 0, 0, nil
  if shaftWorth > 0 then
    shaft = WIDTH
    for x = 1, WIDTH - 1 do
      if heights[x] < heights[shaft] then shaft = x end
    end
    for up = heights[shaft] + 1, math.min(heights[shaft] + 4, height) do
      if ONES[rows[up]] == WIDTH - 1 then value = value + shaftWorth end
    end
  end
  for x = 1, WIDTH do
    if x ~= shaft then
      local step = math.abs(heights[x] - (before or heights[x]))
      value, before = value + STEP * step + (step > 2 and CLIFF * (step - 2) or 0), heights[x]
    end
  end
  return value
end

-- A slot is a notch, with three free cells over it and a lip over one end of those:   #..
-- The lip makes a hole, which is forgiven.                                            ...
--                                                                                     #.#
local function weighSlot(height, taste)
  for x = 2, WIDTH - 1 do
    local up, shift = heights[x] + 1, x - 2
    if up + 2 <= height and rows[up] >> shift & 7 == 5 and rows[up + 1] >> shift & 7 == 0 then
      local lip = rows[up + 2] >> shift & 7
      if lip == 1 and heights[x + 1] == up or lip == 4 and heights[x - 1] == up then
        local missing = 2 * WIDTH - 4 - ONES[rows[up]] - ONES[rows[up + 1]]
        return taste.slot - HOLE - HOLED_ROW - 2 * missing
      end
    end
  end
  return 0
end

---@param before integer[] the well, from rowsOf
---@param move Move
---@param taste Taste
---@param waiting integer rows of stone that are about to come in
---@return number gain for what the move does
---@return number outlook for the well that it leaves
function judge.move(before, move, taste, waiting)
  local height, lines = place(before, move)
  local peril = math.max(height + waiting - SAFE_HEIGHT, 0)
  local outlook = weighHoles(height, taste) + PERIL * peril * peril
  outlook = outlook + weighSurface(height, taste.shaft)
  if taste.slot then outlook = outlook + weighSlot(height, taste) end
  local gain = taste.slot and move.spin and SPINS[move.spin][lines] or taste.clears[lines] or 0
  local landing = wells.HEIGHT - move.y - (move.shape.cells[1].y + move.shape.bottom) / 2
  return gain + LANDING * landing + PRESS * move.presses, outlook
end

return judge
