-- The results of the cart's tests: first each failure with all that is known of it, then the files.

local Tree = require "ui.tree"
local commands = require "ui.commands"
local files = require "project.files"
local places = require "debug.places"
local run = require "debug.test_run"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local FIRST_FILE = "tests/game.lua"
local FIRST_TEST = [[
-- Each test starts from a freshly booted game.

test("it runs for a second with right held", function()
  hold("right")
  step(60)
  expect(frame(), 60)
end)
]]
local MARKS = {
  passed = { "check", theme.GOOD_LIGHT },
  failed = { "cross", theme.ERROR_LIGHT },
  running = { "play", theme.ACCENT },
}
local DETAIL_INDENT = 40 -- what the tree leaves of its width, at most
local QUIET_TICKS = 6 -- between two pictures of a run

local tests = { title = "Tests" }

local width, visited, waited, stale = 0, 0, 0, false

-- A failure's own line, or else the line that names the test.
local function open(result)
  local file, line = places.find(result.message or "")
  if not (file and line and files.exists(file)) then
    local source = result.sources[result.file] or ""
    local at = source:find(result.name .. '"', 1, true) or source:find(result.name, 1, true) or 1
    file, line = result.file, select(2, source:sub(1, at - 1):gsub("\n", "")) + 1
  end
  places.open(file, line, result.sources[file])
end

local function resultNode(result, index, withFile)
  local failed, name = result.state == "failed", result.name ~= "" and result.name or result.file
  return {
    id = tostring(index) .. name,
    label = withFile and name ~= result.file and ("%s: %s"):format(result.file, name) or name,
    hint = failed and "Open the line that failed" or "Open the test",
    icon = MARKS[result.state],
    opens = failed or result.said ~= "",
    open = failed and withFile,
    result = result,
    choose = commands.bind(open, result),
  }
end

local function details(result)
  local nodes = {}
  local function add(text, ink, linked)
    for line in (text or ""):gmatch("[^\n]+") do
      local file, number = places.find(line)
      local choose = linked
        and file
        and number
        and commands.bind(places.open, file, number, result.sources[file])
      for _, part in ipairs(textWrap((line:gsub("%c", "  ")), math.max(width - DETAIL_INDENT, 40))) do
        local hint = choose and ("Open %s:%d"):format(file, number) or nil
        nodes[#nodes + 1] =
          { label = part, id = tostring(#nodes), ink = ink, choose = choose or nil, hint = hint }
      end
    end
  end
  add(result.message, theme.ERROR_LIGHT, true)
  add(result.traceback, theme.TEXT, true)
  add(result.locals, theme.MUTED)
  add(result.said, theme.COOL_LIGHT, true)
  return nodes
end

local function tally(file)
  local passed, failed = run.count(file)
  return ("%d passed"):format(passed) .. (failed > 0 and (", %d failed"):format(failed) or ""),
    failed
end

local function roots()
  local nodes, groups = {}, {}
  for index, result in ipairs(run.results) do
    if result.state == "failed" then nodes[#nodes + 1] = resultNode(result, index, true) end
  end
  for _, result in ipairs(run.results) do
    local group = groups[result.file]
    if not group then
      group = { label = result.file, file = result.file, opens = true, color = theme.MUTED }
      group.value, group.icon = tally(result.file), MARKS.passed
      groups[result.file], nodes[#nodes + 1] = group, group
    end
    if result.state ~= "passed" then group.icon = MARKS[result.state] end
  end
  return nodes
end

local function childrenOf(node)
  if not node then return roots() end
  local nodes = node.result and details(node.result) or {}
  for index, result in ipairs(run.results) do
    if result.file == node.file then nodes[#nodes + 1] = resultNode(result, index) end
  end
  return nodes
end

local function start(file, name)
  run.start(file, name)
  tests.tree.rows, visited = nil, 0
end

local function actionsOf(node)
  local file = node.file or node.result and node.result.file
  local again = commands.bind(start, file, node.result and node.result.name)
  return { file and { icon = "play", hint = "Run only this", run = again } or nil }
end

tests.tree = Tree.new(childrenOf, actionsOf)

function tests.runAll()
  start()
  tests.tree.top = 0
end

---Opens the next failure.
---@return false? none
function tests.showFailure()
  for step = 1, #run.results do
    local index = (visited + step - 1) % #run.results + 1
    if run.results[index].state == "failed" then
      visited = index
      return open(run.results[index])
    end
  end
  return false
end

---@param shown boolean
---@return boolean changed
function tests.update(shown)
  if shown and not run.clock then tests.runAll() end
  local wasGoing = run.going
  stale, waited = run.update() or stale, waited + 1
  if not stale or run.going and waited < QUIET_TICKS then return false end
  tests.tree.rows, stale, waited = nil, false, 0
  if wasGoing and not run.going and not shown then
    local summary, failed = tally()
    local tell = (failed > 0 or run.trouble) and status.complain or status.say
    tell("Tests: " .. (run.trouble or summary))
  end
  return shown
end

local RUN = {
  icon = "play",
  label = "Run",
  hint = "Run all the tests, with the unsaved edits",
  run = tests.runAll,
}
local STOP = {
  icon = "stop",
  label = "Stop",
  hint = "Stop the tests",
  run = function()
    run.stop()
    tests.tree.rows = nil
  end,
}
local MAKE = {
  icon = "plus",
  label = "Write one",
  hint = "Make " .. FIRST_FILE .. ", with a test to start from",
  run = function()
    if not files.exists(FIRST_FILE) then files.open(FIRST_FILE):load(FIRST_TEST) end
    places.open(FIRST_FILE, 3)
    tests.runAll()
  end,
}

local function drawSummary(row)
  widgets.buttons(row, { run.going and STOP or RUN })
  local summary, failed = tally()
  local color = failed > 0 and theme.ERROR_LIGHT
    or (run.going or run.trouble) and theme.TEXT
    or theme.GOOD_LIGHT
  if #run.results > 0 then row:cutLeft(widgets.label(row, summary, color), 2 * theme.GAP) end
  local remark = run.trouble
    or run.going and "Starting"
    or run.clock ~= files.clock() and "Edited since"
  for _, result in ipairs(run.results) do
    if result.state == "running" then remark = result.file .. ": " .. result.name end
  end
  if remark then widgets.label(row, remark, run.trouble and theme.ERROR_LIGHT or theme.MUTED) end
end

---@param room Rect
function tests.draw(room)
  room = room:inset(2, 0)
  drawSummary(room:cutTop(theme.BUTTON, 2))
  if #run.results == 0 and run.clock and not run.going then
    local none = "This cart has no tests. They are the Lua files in its folder tests/."
    return widgets.placeholder(room, run.trouble or none, not run.trouble and MAKE or nil)
  end
  if width ~= room.w then tests.tree.rows = nil end
  width = room.w
  tests.tree:draw(room)
end

return tests
