-- Every menu and page, and what each remembers from one run to the next.

local Challenge = require "cairn.challenge"
local Levels = require "cairn.levels"
local Menu = require "cairn.menu"
local Screens = require "cairn.screens"
local campaigns = require "rules.campaign"
local layout = require "layout"
local levels = require "rules.levels"

local menus = {
  PICKERS = { laying = "Levels", sliding = "Slide puzzles" }, -- the page of each course
  RIVALS = {
    { name = "Easy", pace = 50, patience = math.maxinteger },
    { name = "Fair", pace = 32 },
    { name = "Hard", pace = 20 },
  },
}

local SOUNDS =
  { move = "move", change = "slide", choose = "choose", back = "slide", refuse = "refuse" }
local HIDE_AFTER = 360 -- frames without input before the title's menu makes way for the demo
local QUIET = 8 -- frames for which the buttons must be up before a card takes any

local function newMenu(items, place, options)
  options = options or {}
  options.y, options.width, options.sounds = place.y, place.width, SOUNDS
  return Menu.new(items, options)
end

local function selectLabel(menu, label)
  for index, item in ipairs(menu.items) do
    if item.label == label then menu.index = index end
  end
  return menu
end

local function labelOf(menu)
  return menu.items[menu.index].label
end

local function newTitle(progress)
  if playerCount() > 1 then return newMenu({ "Duel", "Team run" }, layout.ONLINE_MENU) end
  local items = { "Levels", "Slide puzzles", "Random boards", "Challenge", "Two players" }
  return selectLabel(newMenu(items, layout.TITLE_MENU), progress:get("title"))
end

local function newPicker(progress, course)
  local columns = levels.COUNT[course] // #levels.WORLDS
  local picker = Levels.new(progress, course, {
    y = layout.PICKER.y,
    columns = columns,
    rows = #levels.WORLDS,
    cellWidth = layout.PICKER.width // columns,
    cellHeight = layout.PICKER.rowHeight,
    sounds = SOUNDS,
  })
  local last = math.tointeger(progress:get(course, 0))
  if last and progress:isOpen(course, last) then picker:select(last) end
  return picker
end

---@param kept Records
---@return Screens
function menus.newScreens(kept)
  local progress = kept.progress
  local strength = { label = "Computer", options = menus.RIVALS }
  local forTwo = { "Duel", "Team run", "Duel the computer", strength, "Back" }
  local two = newMenu(forTwo, layout.PAGE_MENU, { remember = progress })
  return Screens.new({
    title = newTitle(progress),
    pages = {
      [menus.PICKERS.laying] = newPicker(progress, "laying"),
      [menus.PICKERS.sliding] = newPicker(progress, "sliding"),
      ["Challenge"] = Challenge.new({
        y = layout.DIAL_Y,
        number = progress:get("challenge"),
        sounds = SOUNDS,
      }),
      ["Two players"] = selectLabel(two, progress:get("two")),
    },
    layout = { y = layout.CARD_MENU.y, width = layout.CARD_MENU.width, sounds = SOUNDS },
    pauseButton = layout.PAUSE,
    demoAfter = 1,
    hideAfter = HIDE_AFTER,
    overQuiet = QUIET,
    scores = kept.scores,
  })
end

---Keeps the choices that led to this game, so that the menus open on them next time.
---@param screens Screens
---@param progress Progress
---@param campaign Campaign
function menus.remember(screens, progress, campaign)
  if playerCount() > 1 then return end -- online, the menus are not the host's usual ones
  local title, picker = screens.menus.title, screens.pages[menus.PICKERS[campaign.mode]]
  progress:set("title", labelOf(title))
  if #campaign.round.plumbers > 1 then
    progress:set("two", labelOf(screens.pages["Two players"]))
  end
  if campaign.mode == "random" then
    screens.pages["Challenge"]:set(campaign.code)
    progress:set("challenge", campaign.code)
  end
  if picker then
    local round = campaign.round
    local isBehind = round.result == "passed" or round.level.bonus
    picker:select(campaign.number + (isBehind and 1 or 0))
    progress:set(campaign.mode, picker.level)
  end
end

---The menu for the card at the end of a round. A stray `b` never ends a game that could go on.
---@param campaign Campaign
---@return Menu
function menus.afterRound(campaign)
  local leave = menus.PICKERS[campaign.mode] and "Pick a level" or "Title"
  local items, back = { "Retry", leave }, leave
  if campaigns.goesOn(campaign) then
    items, back = { "Next", leave }, "Next"
    if campaign.round.level.medals then table.insert(items, 2, "Retry") end
  elseif campaign.round.result == "passed" then
    items = { leave, "Retry" }
  end
  return newMenu(items, layout.CARD_MENU, { back = back })
end

return menus
