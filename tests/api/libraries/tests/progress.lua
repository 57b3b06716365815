local Menu = require "cairn.menu"
local Pad = require "cairn.pad"
local Progress = require "cairn.progress"
local Scores = require "cairn.scores"

local COURSES = {
  ladder = { count = 3, medals = 1 },
  puzzles = { count = 10, ahead = 2, lowest = true },
  challenges = {},
}

test("a medal and a best each only improve, and are saved beside the cart's own data", function()
  saveData { scores = { endless = { 5 } } }
  local progress = Progress.new(COURSES)
  expect({ progress:record("puzzles", 1, 2, 90) }, { true, true })
  expect({ progress:record("puzzles", 1, 1, 80) }, { false, true })
  expect({ progress:record("puzzles", 1, 3, 85) }, { true, false })
  expect({ progress:record("puzzles", 1, 3, 80) }, { false, false })
  progress:summarize("1 of 10")
  Scores.new():add("endless", 7)
  local again = Progress.new(COURSES)
  expect({ again:medal("puzzles", 1), again:best("puzzles", 1) }, { 3, 80 })
  expect({ again:medal("puzzles", 2), again:best("puzzles", 2) }, { 0 })
  expect({ loadData().scores.endless, loadData().progress.summary }, { { 7, 5 }, "1 of 10" })
end)

test("winning opens levels, and a try that lost opens none", function()
  local progress = Progress.new(COURSES)
  local function open()
    local levels = {}
    for level = 0, 11 do
      if progress:isOpen("puzzles", level) then levels[#levels + 1] = level end
    end
    return levels
  end
  progress:record("puzzles", 1, 0, 500)
  expect(open(), { 1, 2 })
  progress:record("puzzles", 2, 2)
  progress:record("puzzles", 3, 3)
  expect(open(), { 1, 2, 3, 4 })
  expect({ progress:next("puzzles"), progress:tally("puzzles") }, { 1, 2, 5 })
  for rival = 1, 3 do
    expect(progress:isOpen("ladder", rival + 1), false)
    progress:record("ladder", rival, 1)
  end
  expect(progress:next("ladder"), nil)
end)

test("a course with no count keeps its latest hundred results", function()
  local progress = Progress.new(COURSES)
  for number = 0, 100 do
    progress:record("challenges", number * 7, 0, 10)
    progress:record("challenges", 0, 0, 10 + number)
  end
  expect({ progress:best("challenges", 0), progress:best("challenges", 14) }, { 110, 10 })
  expect({ progress:best("challenges", 7), progress:isOpen("challenges", 9999) }, { nil, true })
end)

test("a kept value is a copy, and gives way to a default of another type", function()
  local progress, game = Progress.new(), { moves = { 1, 2 } }
  progress:set("game", game)
  game.moves[3] = 3
  progress:get("game").moves[1] = 9
  progress:set("seen", false)
  expect(Progress.new():get("game"), { moves = { 1, 2 } })
  expect({ progress:get("game", 4), progress:get("seen", true) }, { 4, false })
  progress:set("game", nil)
  expect(Progress.new():get("game"), nil)
end)

test(
  "progress makes do with a save of another shape, and keeps courses it does not know",
  function()
    for _, saved in ipairs {
      7,
      { results = 1, kept = "", choices = true },
      { results = { ladder = 2 } },
    } do
      saveData { progress = saved }
      local progress = Progress.new(COURSES)
      expect({ progress:tally("ladder"), progress:get("game"), progress:choice("Size") }, { 0 })
      expect(progress:record("ladder", 1, 1), true)
    end
    local ladder = { { medal = 9, best = "x" }, "won", { medal = 0.5 } }
    saveData { progress = { results = { ladder = ladder, old = { { medal = 2 } } } } }
    local progress = Progress.new(COURSES)
    expect({ progress:best("ladder", 1), progress:tally("ladder") }, { nil, 1, 1 })
    progress:record("ladder", 2, 1)
    expect(loadData().progress.results.old, { { medal = 2 } })
  end
)

test("a wrong course, level, medal or score is an error", function()
  local progress = Progress.new(COURSES)
  for message, arguments in pairs {
    ["no course named 'rungs'"] = { "rungs", 1, 1 },
    ["has no level 4"] = { "ladder", 4, 1 },
    ["from 0 to 1"] = { "ladder", 1, 2 },
    ["must be a number"] = { "ladder", 1, 1, "9" },
  } do
    expectError(function()
      progress:record(table.unpack(arguments))
    end, message)
  end
end)

test("a menu remembers its settings by name, and only if it is asked to", function()
  local function newMenu(sizes, progress)
    local items = { { label = "Size", options = sizes }, { label = "Level", count = 9 } }
    return Menu.new(items, { remember = progress })
  end
  local small, large = { name = "Small" }, { name = "Large" }
  newMenu({ small, large }):update(Pad.new():hold("right"))
  local progress = Progress.new()
  local menu, twin = newMenu({ small, large }, progress), newMenu({ small, large }, progress)
  expect(loadData(), nil)
  menu:update(Pad.new():hold("right"))
  menu:set("Level", 4)
  twin:recall()
  expect({ twin:caption(1), twin:caption(2) }, { "Size < Large >", "Level < 4 >" })
  expect({ newMenu({ "Tiny", small, large }, Progress.new()):value("Size") }, { large, 3 })
  expect({ newMenu({ "Tiny", small }, Progress.new()):value("Size") }, { "Tiny", 1 })
end)

test("exact scores save each change that would be in the list", function()
  local scores = Scores.new { exact = true, keep = 1 }
  scores:track("endless", 34)
  scores:track("endless", 100)
  expect(Scores.new():best("endless"), 100)
  scores:track("endless", 0)
  expect(Scores.new():best("endless"), nil)
  scores:track("endless", 50)
  scores:finish()
  saveData {}
  scores:track("endless", 49)
  expect(loadData(), {})
end)
