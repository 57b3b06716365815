-- The menus and pages.

local Challenge = require "cairn.challenge"
local Levels = require "cairn.levels"
local Menu = require "cairn.menu"
local campaign = require "campaign"
local sizes = require "rules.sizes"

local SOUNDS =
  { move = "move", change = "pick", choose = "choose", refuse = "refuse", back = "undo" }
local TITLE_BOTTOM = 144 -- of the title menu's last row

local menus = {}

local function new(items, y, back)
  return Menu.new(items, { y = y, width = 84, sounds = SOUNDS, back = back })
end

---@param hasGame boolean there is one to continue
---@return Menu
function menus.title(hasGame)
  local items = { "Campaign", "Free play", "Challenge" }
  if hasGame then table.insert(items, 1, "Continue") end
  return new(items, TITLE_BOTTOM - #items * 10)
end

---The screens that the title leads to, by the label that opens each.
---@param progress Progress
---@return table pages
function menus.pages(progress)
  return {
    Campaign = Levels.new(progress, "campaign", {
      y = 102,
      columns = campaign.A_DAY // 2,
      rows = 2,
      cellWidth = 23,
      sounds = SOUNDS,
    }),
    ["Free play"] = Menu.new({
      "Play",
      { label = "Size", options = sizes.ALL, index = 2 },
      { label = "Swaps", options = { "Free", "Strict" } },
      "Back",
    }, { y = 95, width = 84, sounds = SOUNDS, remember = progress }),
    Challenge = Challenge.new({
      digits = sizes.DIGITS,
      number = progress:get("challenge", sizes.randomChallenge(2, false)),
      y = 96,
      sounds = SOUNDS,
    }),
    Takings = new({ "Title" }, 140),
  }
end

---@param isCampaign boolean
---@return table<string, Menu> menus `paused`, `cleared` and `stuck`
function menus.inPlay(isCampaign)
  local other = isCampaign and "All boards" or "New board"
  local afterwards = { "New board", "Retry", "Title" }
  if isCampaign then afterwards = { "Next board", "Retry", "All boards" } end
  return {
    paused = new({ "Resume", "Retry", other, "Title" }, 32),
    cleared = new(afterwards, 123),
    stuck = new({ "Undo", "Retry", other, "Title" }, 45, "Undo"),
  }
end

---@param freePlay Menu
---@return integer size a place in sizes.ALL
---@return boolean isStrict
function menus.settings(freePlay)
  local _, size = freePlay:value("Size")
  return size, freePlay:value("Swaps") == "Strict"
end

return menus
