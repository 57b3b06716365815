-- The title's menu and the pages behind it, and the plan that a choice there stands for.
local Challenge = require "cairn.challenge"
local Levels = require "cairn.levels"
local Menu = require "cairn.menu"
local Players = require "cairn.players"
local Screens = require "cairn.screens"
local board = require "rules.board"
local computer = require "computer.player"
local layout = require "layout"
local lessons = require "learn.lessons"
local match = require "match"
local preferences = require "preferences"

local SIDES = { board.RED, board.BLACK }
local SIDE_OPTIONS = { "Red", "Black" }
local ROW_HEIGHT = 9
local MIDDLE, ONLINE_MIDDLE = 28, 17 -- of the title's menu, under the picture
local SOUNDS = { move = "tick", change = "lift", refuse = "refuse" }

local setup = {}

setup.DEMO_AFTER = 240 -- frames on the title

-- The course behind each page that has one, and the other way round.
setup.COURSES =
  { Computer = "rivals", Lessons = "lessons", Puzzles = "puzzles", Challenge = "challenge" }
setup.PAGES = {}
for page, course in pairs(setup.COURSES) do
  setup.PAGES[course] = page
end

local function titleMenu(items, middle, remember)
  return Menu.new(items, {
    y = layout.TITLE_HEIGHT + middle - #items * ROW_HEIGHT // 2,
    width = 112,
    rowHeight = ROW_HEIGHT,
    sounds = SOUNDS,
    remember = remember,
  })
end

local function pageMenu(items, y, remember)
  return Menu.new(
    items,
    { y = y, width = 116, rowHeight = 14, sounds = SOUNDS, remember = remember }
  )
end

-- A picker starts on the level last played, or past it if that is a solved exercise.
local function picker(progress, course, options)
  options.sounds = SOUNDS
  local levels, last = Levels.new(progress, course, options), progress:get(course, 0)
  if last > 0 and (course == "rivals" or progress:medal(course, last) == 0) then
    levels:select(last)
  end
  return levels
end

local function newPages(progress)
  local side = { label = "Your side", options = SIDE_OPTIONS }
  local clock = { label = "Clock", options = match.CONTROLS }
  local y = layout.PAGE_Y
  return {
    Play = pageMenu({ "Computer", "A friend", side, clock, "Back" }, y + 16, progress),
    Computer = picker(progress, "rivals", { y = y, names = computer.STRENGTHS, cellHeight = 16 }),
    Lessons = picker(progress, "lessons", { y = y, names = lessons, rows = 8, cellHeight = 13 }),
    Puzzles = picker(progress, "puzzles", { y = y, columns = 4, rows = 3, cellWidth = 29 }),
    Challenge = Challenge.new({ y = y, number = progress:get("challenge"), sounds = SOUNDS }),
    Replace = pageMenu({ "Back", "Start anew" }, y + 50),
  }
end

---@param progress Progress
---@param prefs Preferences
---@param canContinue boolean
---@return Screens
function setup.newScreens(progress, prefs, canContinue)
  local options = { demoAfter = setup.DEMO_AFTER }
  if online() then
    local side = { label = "Host plays", options = SIDE_OPTIONS }
    local clock = { label = "Clock", options = match.CONTROLS }
    options.title = titleMenu({ "Play", side, clock }, ONLINE_MIDDLE, Players.choices(1))
  else
    local items = { "Play", "Lessons", "Puzzles", "Challenge", preferences.item(prefs, "icons") }
    if canContinue then table.insert(items, 1, "Continue") end
    options.title, options.pages = titleMenu(items, MIDDLE), newPages(progress)
  end
  return Screens.new(options)
end

-- The plan for what has just been chosen.
---@param screens Screens
---@return Plan
function setup.plan(screens)
  local course = setup.COURSES[screens.name]
  local plan = { course = course or "friend", level = course and screens.choice or nil }
  if plan.course == "friend" or plan.course == "rivals" then
    local menu = online() and screens.menus.title or screens.pages.Play
    plan.side = SIDES[select(2, menu:value(online() and "Host plays" or "Your side"))]
    plan.clock = select(2, menu:value("Clock"))
    if plan.course == "friend" and not online() then plan.side = board.RED end
  end
  return plan
end

return setup
