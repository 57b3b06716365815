-- The menus, and the choices on them that are remembered. Each action of the title opens the page
-- of its name, and that is also the name of the course that is played from there.

local Challenge = require "cairn.challenge"
local Levels = require "cairn.levels"
local Lobby = require "lobby"
local Menu = require "cairn.menu"
local Screens = require "cairn.screens"
local challenges = require "courses.challenges"
local layout = require "layout"
local rivals = require "courses.rivals"
local settings = require "settings"
local shafts = require "courses.shafts"

local pages = {}

pages.TWO = "Two players"

local SOUNDS = { move = "shift", change = "turn", choose = "hold", back = "lock", refuse = "alarm" }
local TITLE = { "Solo", "Versus", "Dig", "Lessons", pages.TWO, "Challenge", "Controls" }
local SOLO =
  { "Marathon", "Endless", "Sprint", "Ultra", { label = "First level", count = 15 }, "Back" }
local DEMO_AFTER, OVER_QUIET = 8 * 60, 12

local function withSounds(options)
  options.sounds = SOUNDS
  return options
end

-- It stands at the foot of its card.
local function cardMenu(card, items, back)
  local y = card.y + card.height - 4 - 10 * #items
  return Menu.new(items, withSounds({ y = y, width = 64, back = back }))
end

-- Only actions are remembered, so that `a` always leads on into a game.
local function selectAction(menu, label)
  for i, item in ipairs(menu.items) do
    if item.label == label and not item.options then menu.index = i end
  end
end

local function recall(screens, progress)
  selectAction(screens.menus.title, progress:get("course"))
  selectAction(screens.pages.Solo --[[@as Menu]], progress:get("Solo"))
  for _, course in ipairs({ "Versus", "Dig", "Lessons" }) do
    local level = math.tointeger(progress:get(course, 0))
    if level and progress:isOpen(course, level) then screens.pages[course]:select(level) end
  end
end

---@param progress Progress
---@param scores Scores
---@return Screens
function pages.newScreens(progress, scores)
  -- Any player can work a menu, so with a guest there are none that lead to the host's records.
  local courses = playerCount() > 1 and { pages.TWO } or TITLE
  local screens = Screens.new({
    title = Menu.new(courses, withSounds({ y = 112, width = 108 })),
    pages = {
      Solo = Menu.new(
        SOLO,
        withSounds({ y = 40, width = 116, rowHeight = 13, remember = progress })
      ),
      Versus = Levels.new(
        progress,
        "Versus",
        withSounds({ y = 30, names = rivals, rows = 8, cellHeight = 12 })
      ),
      Dig = Levels.new(
        progress,
        "Dig",
        withSounds({ y = 30, names = shafts, rows = 6, cellHeight = 16 })
      ),
      Lessons = Levels.new(
        progress,
        "Lessons",
        withSounds({ y = 30, columns = 6, cellWidth = 20, cellHeight = 24 })
      ),
      Challenge = Challenge.new(withSounds({
        y = 76,
        first = { 1, #challenges.MODES },
        number = progress:get("Challenge", 0),
      })),
      Controls = settings.newMenu(withSounds({ y = 32, width = 116, rowHeight = 11 })),
      [pages.TWO] = Lobby.new(SOUNDS) --[[@as Menu]],
    },
    scores = scores,
    pauseButton = layout.PAUSE,
    demoAfter = DEMO_AFTER,
    hideAfter = "demo",
    overQuiet = OVER_QUIET,
  })
  recall(screens, progress)
  return screens
end

---Remembers what is being played, and readies the pause menu for it.
---@param screens Screens
---@param progress Progress
---@param play Play
function pages.follow(screens, progress, play)
  if play.course == pages.TWO then
    screens.menus.paused = cardMenu(layout.CARD, { "Resume", "Leave" })
    return
  end
  local help = play.course == "Lessons" and "Show me" or "Controls"
  screens.menus.paused = cardMenu(layout.CARD, { "Resume", "Retry", help, "Leave" })
  progress:set("course", play.course)
  progress:set(play.course, play.level)
  recall(screens, progress)
end

---Readies the menu for the end of a game. After a win, its picker moves on a level.
---@param screens Screens
---@param progress Progress
---@param play Play
function pages.offer(screens, progress, play)
  local items = { play.course == pages.TWO and "Rematch" or "Retry", "Leave" }
  if play.result.next then
    table.insert(items, 1, "Next")
    progress:set(play.course, play.result.next)
    recall(screens, progress)
  elseif play.course == "Lessons" and not play.result.isWon then
    table.insert(items, 2, "Show me")
  end
  local card = play.course == "Lessons" and layout.LESSON_CARD or layout.CARD
  screens.menus.over = cardMenu(card, items, "Leave")
end

return pages
