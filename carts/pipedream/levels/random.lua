-- Boards made from a seed: the endless run, the bonus round, and the arena of a duel.

local Random = require "cairn.random"
local boards = require "rules.board"
local needs = require "rules.needs"
local pieces = require "rules.pieces"
local puzzle = require "rules.puzzle"
local route = require "rules.route"

local made = {}

local SECOND = 60
local THEMES = 5
local FIXTURES = { "reservoir", "bonus", "bonus", "oneWay", "reservoir", "bonus", "oneWay" }
local SOURCES = { "N", "E", "S", "W" }
local SPARE_LENGTH = 3 -- by which a board's hidden answer is longer than its goal

-- A board's task, with the board that brings it in. Any later board may have it again.
local TASKS = {
  { from = 1, tip = "Just keep the ooze flowing." },
  { from = 3, tip = "End in the drain.", drain = true },
  { from = 4, tip = "Pass every star.", stars = true },
  { from = 7, tip = "Pass every star, then end in the drain.", stars = true, drain = true },
}

local BONUS_TRAY = {
  "##########",
  "##......##",
  "##......##",
  "#E......##",
  "##......##",
  "##......##",
  "##########",
}

local function emptyBoard(level, x, y, letter)
  level.map = {}
  for row = 1, y do
    level.map[row] = row == y and ("."):rep(x - 1) .. letter or ""
  end
  return boards.new(level)
end

local function taskFor(depth, random)
  local open = 0
  for _, task in ipairs(TASKS) do
    if task.from == depth then return task end
    if task.from < depth then open = open + 1 end
  end
  return TASKS[random:int(1, open)]
end

-- The cells before the gaps in the wall, and those round the source, are kept clear.
local function isKeptClear(board, cell)
  local source = board.sources[1]
  if math.abs(cell.x - source.x) <= 1 and math.abs(cell.y - source.y) <= 1 then return true end
  for _, side in ipairs(pieces.SIDES) do
    local isEdge = not boards.contains(cell.x + pieces.DX[side], cell.y + pieces.DY[side])
    if isEdge and boards.beyond(board, cell.x, cell.y, side) then return true end
  end
  return false
end

local function scatterObstacles(board, count, random)
  for _, cell in ipairs(random:shuffle(board.cells:find(pieces.EMPTY))) do
    if count > 0 and not isKeptClear(board, cell) then
      board.cells:set(cell.x, cell.y, pieces.OBSTACLE)
      count = count - 1
    end
  end
end

local function withoutPipes(board)
  local bare = boards.copy(board)
  for x, y, piece in boards.each(bare) do
    if pieces.kind(piece) == "pipe" then bare.cells:set(x, y, pieces.EMPTY) end
  end
  return bare
end

---A board of the endless run. A pipeline is laid first, fixed pieces are put on it and obstacles
---off it, and then its ordinary pipes are taken away.
---@param depth integer from 1; each board is longer and quicker than the last
---@param seed integer
---@param players integer a team gets quicker ooze
---@return Level
---@return Board answer
function made.board(depth, seed, players)
  local random = Random.new(seed)
  local task, goal = taskFor(depth, random), math.min(9 + depth, 26)
  local level = {
    name = "Board " .. depth,
    tip = task.tip,
    needs = { pipes = goal },
    delay = math.max(21 - depth, 8) * SECOND,
    pipeFrames = math.max(240 - 11 * depth, 45) * 3 // (2 + players),
    theme = (depth - 1) // 2 % THEMES + 1,
  }
  if depth >= 3 and random:float() < 0.5 then level.gapRows = { random:int(2, boards.ROWS - 1) } end
  if depth >= 5 and random:float() < 0.4 then
    level.gapColumns = { random:int(2, boards.COLUMNS - 1) }
  end
  local x, y = random:int(3, boards.COLUMNS - 2), random:int(3, boards.ROWS - 2)
  local answer =
    route.lay(emptyBoard(level, x, y, random:pick(SOURCES)), goal + SPARE_LENGTH, random)
  route.furnish(answer, { table.unpack(FIXTURES, 1, math.min(1 + depth, #FIXTURES)) }, random)
  scatterObstacles(answer, math.min(2 + depth, 10), random)

  local path = boards.trace(answer)
  local tally = needs.tally(answer, path, #path)
  local drain = path[#path]
  local isCramped = math.abs(drain.x - x) + math.abs(drain.y - y) <= 2
  if isCramped or (task.stars and tally.stars == 0) then
    return made.board(depth, random:int(0, 1 << 30), players)
  end
  level.needs.stars, level.needs.drain = task.stars and tally.stars, task.drain and 1
  level.map = boards.map(withoutPipes(answer))
  return level, answer
end

---A sliding puzzle that needs nothing, so it cannot be lost.
---@param nth integer from 1; each is longer than the last, up to the fifth
---@param seed integer
---@param theme integer
---@return Level
function made.bonus(nth, seed, theme)
  local size = math.min(nth, 5)
  local length, tray = 9 + size, boards.new({ map = BONUS_TRAY })
  local map, solution = puzzle.new(tray, length, 3 + size, Random.new(seed))
  return {
    name = "Bonus Round",
    tip = "Slide blocks into the gap to mend the pipeline.",
    map = map,
    solution = solution,
    bonus = length,
    needs = { pipes = 0 },
    delay = 20 * SECOND,
    pipeFrames = 150,
    theme = theme,
  }
end

---An arena whose right half mirrors its left. Its fixed pieces stand well apart, so that no tank
---is shut in.
---@param number integer of the round
---@param seed integer
---@return Level
function made.arena(number, seed)
  local random = Random.new(seed)
  local level = {
    name = "Round " .. number,
    tip = "The first to spill loses. The ooze gathers speed!",
    duel = true,
    needs = { pipes = 0 },
    delay = 15 * SECOND,
    pipeFrames = 270,
    quickening = 6,
    theme = random:int(1, THEMES),
  }
  local board, taken = emptyBoard(level, 1, 1, "."), {}
  local function place(x, y, letter, mirrored)
    for _, other in ipairs(taken) do
      if math.abs(other.x - x) < 2 and math.abs(other.y - y) < 2 then return false end
    end
    board.cells:set(x, y, pieces.BY_LETTER[letter])
    board.cells:set(boards.COLUMNS + 1 - x, y, pieces.BY_LETTER[mirrored or letter])
    table.insert(taken, { x = x, y = y })
    return true
  end
  local row = random:int(3, boards.ROWS - 2)
  place(1, row, "E", "W")
  table.insert(taken, { x = 2, y = row })
  place(4, random:pick({ 2, boards.ROWS - 1 }), random:pick({ "O", "0" }))
  for _ = 1, 2 + number do
    place(random:int(1, boards.COLUMNS // 2), random:int(1, boards.ROWS), "#")
  end
  level.map = boards.map(board)
  return level
end

return made
