-- Makes a full board that can be cleared, by playing a game backwards from the empty one.
--
-- Push a run of three to five in among the pieces, so that it is the board's only match. Then hide
-- it with a swap that leaves no match. Played forwards, that swap clears the run, and the pieces
-- fall back to where they were. To plant a combo, skip the swap: the next run must then split this
-- one, which joins up again when that has gone. When no run will go in, the last few come out:
-- more as the setbacks mount, and in the end all.
--
-- Players share board numbers, so any change to what is drawn from the stream renumbers them all.

local Random = require "cairn.random"
local moves = require "rules.moves"
local room = require "rules.room"
local sizes = require "rules.sizes"

local RUNS_A_FRAME = 3
local TRIES = 40 -- at one run, before backing up
local SETBACKS_A_RUN = 4 -- how many it takes before backing up may go one run deeper
local COMBO_CHANCE = 0.3
local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

---@class Maker
---@field size Size
---@field random Random
---@field board Grid
---@field trial Grid
---@field solution Move[] in the order of play
---@field trail {board: Grid, isHidden: boolean}[] before each run, and whether that has a swap
---@field setbacks integer

local makers = {}

---@param number integer
---@return Maker
function makers.new(number)
  local size = sizes.of(number) or error(("no board has the number %d"):format(number), 2)
  return {
    size = size,
    random = Random.new(number),
    board = grid.new(size.width, size.height),
    trial = grid.new(size.width, size.height),
    solution = {},
    trail = {},
    setbacks = 0,
  }
end

-- The rarer of two kinds, which keeps the mix even.
local function pickKind(maker)
  local one, other = maker.random:int(1, maker.size.kinds), maker.random:int(1, maker.size.kinds)
  return maker.board:count(one) <= maker.board:count(other) and one or other
end

local function insertRun(maker, place)
  local y, kind = maker.random:int(place.highest, maker.size.height), pickKind(maker)
  for x = place.x, place.x + place.width - 1 do
    for _ = 1, place.height do
      maker.trial:insert(x, y, kind)
    end
  end
end

-- Swaps a piece out of the trial board's run, if that can leave no match.
local function hideRun(maker)
  local trial, random = maker.trial, maker.random
  for _, cell in ipairs(random:shuffle(trial:matches())) do
    local first = random:int(1, #SIDES)
    for turn = first, first + #SIDES - 1 do
      local side = SIDES[turn % #SIDES + 1]
      local move = moves.new(cell.x + side[1], cell.y + side[2], -side[1], -side[2])
      if moves.isLegal(trial, move, false) then
        moves.swap(trial, move)
        if trial:countMatches() == 0 then return move end
        moves.swap(trial, move)
      end
    end
  end
  return nil
end

local function addRun(maker, place)
  local size, random, trial = maker.size, maker.random, maker.board:copy(maker.trial)
  local length = place.width * place.height
  insertRun(maker, place)
  if trial:countMatches() ~= length then return false end

  -- The first run has nothing to swap with, so every solution ends on a combo.
  local count = trial:count()
  local isCombo = count == length or random:float() < COMBO_CHANCE
  local isHidden = not isCombo or count > size.width * (size.height - 1)
  if isHidden then
    local move = hideRun(maker)
    if not move then return false end
    table.insert(maker.solution, 1, move)
  end
  maker.trail[#maker.trail + 1] = { board = maker.board, isHidden = isHidden }
  maker.board = trial:copy()
  return true
end

local function backUp(maker)
  maker.setbacks = maker.setbacks + 1
  local deepest = 2 + maker.setbacks // SETBACKS_A_RUN
  for _ = 1, math.min(#maker.trail, maker.random:int(1, deepest)) do
    local before = table.remove(maker.trail)
    if before.isHidden then table.remove(maker.solution, 1) end
    maker.board = before.board
  end
end

local function hasEveryKind(maker)
  for kind = 1, maker.size.kinds do
    if maker.board:count(kind) == 0 then return false end
  end
  return true
end

local function grow(maker)
  local places = room.places(maker.board)
  for _ = 1, #places > 0 and TRIES or 0 do
    if addRun(maker, maker.random:pick(places)) then return true end
  end
  return false
end

---Does one frame's work.
---@param maker Maker
---@return boolean isDone `board` and `solution` are ready
function makers.step(maker)
  for _ = 1, RUNS_A_FRAME do
    if not grow(maker) then
      backUp(maker)
    elseif maker.board:count(0) == 0 and hasEveryKind(maker) then
      return true
    end
  end
  return false
end

return makers
