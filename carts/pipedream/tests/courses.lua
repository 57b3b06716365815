-- The numbered levels and puzzles, each played by bots at a person's speed.

local boards = require "rules.board"
local hasty = require "tests.helpers.hasty"
local levels = require "rules.levels"
local pieces = require "rules.pieces"
local share = require "tests.helpers.share"
local solver = require "tests.helpers.solver"
local trial = require "tests.helpers.trial"

local GOLD = 3
local FIRST_LATE = 19

local function winsOn(number, seeds, skill)
  local wins = 0
  for seed = 1, seeds do
    if trial.play(levels.laying(number), seed, skill).result == "passed" then wins = wins + 1 end
  end
  return wins
end

test("the bot wins every level at three presses a second", function()
  local seeds, row = share.of(1, 20), {}
  for number = 1, levels.COUNT.laying do
    row[number] = winsOn(number, seeds, trial.STEADY)
  end
  share.report("wins in %d: %s", seeds, table.concat(row, " "))
  expect(math.min(table.unpack(row)) >= 0.8 * seeds, true, table.concat(row, " "))
end)

test("without a plan, even ten presses a second win early levels and not late ones", function()
  local seeds, shares = share.of(1, 20), {}
  for _, pace in ipairs(share.of({ 6 }, { 20, 6 })) do
    for world = 1, #levels.WORLDS do
      local wins = 0
      for number = 6 * world - 5, 6 * world do
        wins = wins + winsOn(number, seeds, { kind = hasty, pace = pace })
      end
      shares[world] = math.round(100 * wins / (6 * seeds))
    end
    share.report("%% won with no plan at %d frames a press: %s", pace, table.concat(shares, " "))
    expect(shares[1] >= 50 and shares[4] <= 20 and shares[5] <= 20, true, table.concat(shares, " "))
  end
end)

test("a plan wins late levels at two presses a second too", function()
  local seeds, wins, played = share.of(1, 10), 0, 0
  for number = FIRST_LATE, levels.COUNT.laying, share.of(4, 1) do
    wins, played = wins + winsOn(number, seeds, { pace = 30 }), played + seeds
  end
  share.report("late levels at 30 frames a press: %d of %d", wins, played)
  expect(2 * wins > played, true)
end)

test("gold can be won at three presses a second", function()
  for number = 1, levels.COUNT.laying, share.of(29, 1) do
    local level, seed = levels.laying(number), 0
    repeat
      seed = seed + 1
      expect(seed <= 10, true, level.name)
      local round = trial.play(level, seed, trial.GREEDY)
    until round.result == "passed" and levels.medalFor(round) == GOLD
  end
end)

test("no fixed piece of any level opens onto an obstacle or the wall", function()
  for number = 1, levels.COUNT.laying do
    local board = boards.new(levels.laying(number))
    for x, y, piece in boards.each(board) do
      for from in pairs(not pieces.isMovable(piece) and pieces.WAYS[piece] or {}) do
        local nextX, nextY = boards.beyond(board, x, y, from)
        local isOpen = nextX and board.cells:get(nextX, nextY) ~= pieces.OBSTACLE
        expect(isOpen, true, ("level %d at %d,%d"):format(number, x, y))
      end
    end
  end
end)

test("every puzzle's moves win gold at one press a second, and no fewer mend it", function()
  for number = 1, levels.COUNT.sliding do
    local level = levels.sliding(number)
    local round = trial.play(level, 1, { pace = 60 })
    expect({ round.result, (levels.medalFor(round)) }, { "passed", GOLD }, level.name)
    if share.isWhole or #level.solution <= 12 then
      expect(solver.canMend(level, #level.solution - 1), false, level.name)
      expect(solver.canMend(level, #level.solution), true, level.name)
    end
  end
end)

test(
  "a puzzle has no pipe but its pipeline's, and a third of its blocks or more are blank",
  function()
    local blanks, blocks = 0, 0
    for number = 1, levels.COUNT.sliding do
      local level = levels.sliding(number)
      local letters = table.concat(level.map)
      local _, blank = letters:gsub("=", "")
      local _, pipes = letters:gsub("[-|+rL7J]", "")
      expect(pipes < level.needs.pipes and 2 * blank >= pipes, true, level.name)
      blanks, blocks = blanks + blank, blocks + blank + pipes
    end
    share.report("blank blocks: %d of %d", blanks, blocks)
  end
)

test("medals go by points on a level, and by slides in a puzzle", function()
  local function medals(level, field, figures)
    for index, figure in ipairs(figures) do
      figures[index] = levels.medalFor({ level = level, [field] = figure })
    end
    return figures
  end
  expect(medals(levels.laying(1), "score", { -100, 999, 1000, 1499, 1500 }), { 1, 1, 2, 2, 3 })
  expect(medals(levels.sliding(3), "slides", { 9, 8, 4, 3 }), { 1, 2, 2, 3 })
end)
