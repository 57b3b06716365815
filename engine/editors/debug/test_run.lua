-- Runs the cart's tests on its files as they are edited, beside the game, and keeps the results.

local files = require "project.files"

local MOST_SAID = 4000 -- bytes that are kept of what a test printed

---@class TestResult
---@field file string
---@field name string empty for a file that stands as one test, or that failed to load
---@field state "running"|"passed"|"failed"
---@field said string
---@field sources table<string, string> the files that it ran on
---@field message string?
---@field traceback string?
---@field locals string?

local run = { going = false }

run.results = {} ---@type TestResult[]
run.trouble = nil ---@type string? why the last run did not reach its end
run.clock = nil ---@type integer? of the files, when it began

local sources, current, finished
local at = 0 -- the results of this run go after that one

local function drop(index)
  table.remove(run.results, index)
  if index <= at then at = at - 1 end
end

-- Drops the entry that is still running: that of a file whose tests now begin, or a stopped test.
local function dropUnfinished()
  if current and current.state == "running" then drop(at) end
end

local function begin(file, name)
  dropUnfinished()
  current, at =
    { file = file, name = name, state = "running", said = "", sources = sources }, at + 1
  table.insert(run.results, at, current)
end

local NEWS = {
  file = function(name)
    begin(name, "")
  end,
  test = function(name)
    begin(current.file, name)
  end,
  said = function(_, text)
    if current then current.said = (current.said .. text):sub(-MOST_SAID) end
  end,
  passed = function()
    current.state = "passed"
  end,
  failed = function(_, text)
    current.state = "failed"
    current.message, current.traceback, current.locals = text:match("^(.-)\0(.-)\0(.*)")
  end,
  done = function(_, text)
    finished, run.trouble = true, text ~= "" and text or nil
  end,
}

local function finish(trouble)
  dropUnfinished()
  run.going, run.trouble, current = false, run.trouble or trouble, nil
end

function run.stop()
  workbench.stopTests()
  if run.going then finish("Stopped") end
end

---Runs all the tests, or some. The results of the others stay.
---@param file string? only this one
---@param name string? only this test of it
function run.start(file, name)
  run.stop()
  name, at = name ~= "" and name or nil, #run.results
  for index = #run.results, 1, -1 do
    local each = run.results[index]
    if not file or each.file == file and (not name or each.name == name or each.name == "") then
      drop(index)
      at = index - 1
    end
  end
  sources, finished, run.clock = files.all(), false, files.clock()
  local begun, refusal = workbench.runTests(sources, file or "", name or "")
  run.going, run.trouble = begun == true, refusal
end

---Call it every frame.
---@return boolean changed
function run.update()
  if not run.going then return false end
  local news, going = workbench.testNews()
  local from = 1
  while from <= #news do
    local kind, name, text, after = ("<s4s4s4"):unpack(news, from)
    NEWS[kind](name, text)
    from = after
  end
  if not going then
    finish(not finished and "The tests ended early, perhaps for lack of memory" or nil)
  end
  return news ~= "" or not going
end

---@param file string? with none, of all
---@return integer passed
---@return integer failed
function run.count(file)
  local counts = { passed = 0, failed = 0, running = 0 }
  for _, each in ipairs(run.results) do
    if not file or each.file == file then counts[each.state] = counts[each.state] + 1 end
  end
  return counts.passed, counts.failed
end

return run
