-- The menus: the title's, a page for each mode, and the game that a page describes.

local Challenge = require "cairn.challenge"
local Game = require "game"
local Levels = require "cairn.levels"
local Menu = require "cairn.menu"
local Players = require "cairn.players"
local Records = require "records"
local Rivals = require "rivals"
local Tuning = require "rules.tuning"

local SOUNDS =
  { move = "move", change = "swap", choose = "select", back = "undo", refuse = "refuse" }
local MODES =
  { Game.ENDLESS, Game.PUZZLES, Game.LADDER, Game.TIME_ATTACK, Game.CHALLENGE, Game.VERSUS }
local FRIEND = { name = Players.name(2, 44) }
local MENU_Y, VERSUS_RESULT_Y = 82, 124 -- each leaves the creatures in sight

local Setup = { ENDING = "Surface" }

---@class Setup
---@field title Menu
---@field pages table<string, any> by mode: a Menu, a Levels or a Challenge
---@field records Records

local function newPages(records, together)
  local progress = records.progress
  -- An online game is the same whoever hosts it, so it remembers nothing.
  local layout =
    { y = 26, width = 110, sounds = SOUNDS, remember = not together and progress or nil }
  local level = { label = "Level", options = Tuning.LEVELS }
  level.index = together and Tuning.NORMAL or Records.levelPlayed(records) or Tuning.CALM
  local against = { label = "Against", options = { FRIEND } }
  if not together then table.move(Rivals, 1, #Rivals, 2, against.options) end
  local rocks = { label = "Rocks", options = { "Shatter", "Classic" } }
  -- stylua: ignore
  return {
    [Game.ENDLESS] = Menu.new({ "Play", level, "Back" }, layout),
    [Game.TIME_ATTACK] = Menu.new({ "Play", level, "Back" }, layout),
    [Game.VERSUS] = Menu.new({ "Play", against, level, rocks, "Back" }, layout),
    [Game.PUZZLES] = Levels.new(progress, Game.PUZZLES, { y = 24, rows = 2, sounds = SOUNDS }),
    [Game.LADDER] = Levels.new(progress, Game.LADDER, {
      names = Rivals, x = 41, y = 23, rows = #Rivals, cellWidth = 72, cellHeight = 11, sounds = SOUNDS,
    }),
    [Game.CHALLENGE] = Challenge.new { y = 24, number = progress:get("challenge", 1), sounds = SOUNDS },
    [Setup.ENDING] = Menu.new({ "Title" }, { y = 146, width = 40, sounds = SOUNDS }),
  }
end

---The game that a mode's page describes now. Its seed is left to `Setup.deal`.
---@param setup Setup
---@param mode string
---@return GameSettings
function Setup.settings(setup, mode)
  local page, settings = setup.pages[mode], { mode = mode, seed = 0, level = Tuning.EASY }
  if mode == Game.CHALLENGE then
    settings.number = page.number
  elseif mode == Game.PUZZLES or mode == Game.LADDER then
    settings.number = page.level
    settings.bots = mode == Game.LADDER and { [2] = Rivals[page.level] } or nil
  else
    settings.level = select(2, page:value("Level"))
  end
  if mode == Game.VERSUS then
    local against = page:value("Against")
    settings.bots = { [2] = against ~= FRIEND and against or nil }
    settings.classic = page:value("Rocks") == "Classic"
  end
  return settings
end

---Gives a game its blocks: new ones each time, unless it is a challenge.
---@param settings GameSettings
function Setup.deal(settings)
  local isChallenge = settings.mode == Game.CHALLENGE
  settings.seed = isChallenge and Challenge.seed(settings.number) or math.random(0)
end

local function noteOf(setup, mode)
  local progress = setup.records.progress
  if mode == Game.PUZZLES or mode == Game.LADDER then
    return ("%d/%d"):format(progress:tally(mode), progress:course(mode).count)
  end
  if mode == Game.CHALLENGE or mode == Game.VERSUS then return "" end
  return Records.list(setup.records, Setup.settings(setup, mode))[1] or ""
end

---Brings the menus up to date with the save, each on something that can be played.
---Call it when the screen changes.
---@param setup Setup
function Setup.refresh(setup)
  for _, mode in ipairs { Game.ENDLESS, Game.TIME_ATTACK, Game.VERSUS } do
    setup.pages[mode]:recall()
    setup.pages[mode].index = 1
  end
  for _, mode in ipairs { Game.PUZZLES, Game.LADDER } do
    local picker, progress = setup.pages[mode], setup.records.progress
    if not progress:isOpen(mode, picker.level) then picker:select(progress:next(mode) or 1) end
  end
  for _, item in ipairs(setup.title.items) do
    item.note = noteOf(setup, item.label)
  end
end

---Saves the choices that the menus do not save by themselves.
---@param setup Setup
function Setup.remember(setup)
  if playerCount() > 1 then return end -- these menus are not the host's usual ones
  local progress = setup.records.progress
  progress:set("mode", setup.title.items[setup.title.index].label)
  progress:set("challenge", setup.pages[Game.CHALLENGE].number)
end

---@param records Records
---@param together boolean the players have come for a game with each other
---@return Setup
function Setup.new(records, together)
  local modes = together and { Game.VERSUS } or MODES
  local title = Menu.new(modes, { y = 44, width = 110, sounds = SOUNDS })
  for index, mode in ipairs(modes) do
    if mode == records.progress:get("mode") then title.index = index end
  end
  local setup = { title = title, pages = newPages(records, together), records = records }
  Setup.refresh(setup)
  return setup
end

---The rival who waits on the title: the one chosen for versus, or else the one on the ladder.
---@param setup Setup
---@return Rival? rival nil for a second player
function Setup.rival(setup)
  local isVersus = setup.title.items[setup.title.index].label == Game.VERSUS
  return Setup.settings(setup, isVersus and Game.VERSUS or Game.LADDER).bots[2]
end

-- The puzzle or rival to go on to after a win; nil if there is none.
local function following(setup, settings)
  local progress, mode, number = setup.records.progress, settings.mode, settings.number
  if progress:isOpen(mode, number + 1) then return number + 1 end
  return progress:next(mode)
end

---Moves a picker on from the puzzle or rival that the last game won, if it won one.
---@param setup Setup
---@param settings GameSettings
function Setup.advance(setup, settings)
  local number = setup.records.stars and following(setup, settings)
  if number then setup.pages[settings.mode]:select(number) end
end

---@param game Game
---@return Menu
function Setup.pauseMenu(game)
  local items = { "Resume", "Retry", "Title" }
  if game.attempt then table.insert(items, 3, Game.PUZZLES) end
  return Menu.new(items, { y = MENU_Y, sounds = SOUNDS })
end

---@param setup Setup
---@param game Game which is over, and recorded
---@return Menu
function Setup.resultMenu(setup, game)
  local items, settings = { "Retry", "Title" }, game.settings
  if game.attempt then table.insert(items, 2, Game.PUZZLES) end
  if setup.records.stars then
    table.insert(items, 1, following(setup, settings) and "Next" or Setup.ENDING)
  end
  return Menu.new(items, { y = game.seats[2] and VERSUS_RESULT_Y or MENU_Y, sounds = SOUNDS })
end

---The game that the title plays by itself.
---@return GameSettings
function Setup.demo()
  local bots = { Rivals[#Rivals], Rivals[#Rivals - 1] }
  return { mode = Game.VERSUS, level = Tuning.NORMAL, seed = math.random(0), bots = bots, ready = 0 }
end

return Setup
