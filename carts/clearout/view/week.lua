-- The campaign's own screens: a day's boards to pick from, and the takings at the end of the week.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local art = require "view.art"
local campaign = require "campaign"
local colors = require "view.colors"
local layout = require "layout"
local moves = require "rules.moves"

local MIDDLE = layout.MIDDLE
local PREVIEW = { x = 8, y = 45, width = 62, height = 54, cell = 8 }
local FACTS = { x = 75, y = 48, step = 10 }
local STARS_A_DAY = campaign.A_DAY * 3
local LINE_EVERY = 12 -- frames between the lines of the takings

local weekView = {}

local function starsOn(progress, day)
  local stars = 0
  for level = (day - 1) * campaign.A_DAY + 1, day * campaign.A_DAY do
    stars = stars + progress:medal("campaign", level)
  end
  return stars
end

-- A board that is not open yet shows only its outline.
local function drawPreview(puzzle, isOpen)
  local board, cell = grid.parse(puzzle[1]), PREVIEW.cell
  local width, height = board:size()
  local left = PREVIEW.x + (PREVIEW.width - (width + 1) * cell) // 2
  local top = PREVIEW.y + (PREVIEW.height - (height + 1) * cell) // 2
  rectFill(PREVIEW.x, PREVIEW.y, PREVIEW.width, PREVIEW.height, colors.CRATE, 2)
  for _, at in ipairs(board:find()) do
    local x, y = left + at.x * cell, top + at.y * cell
    if isOpen then
      art.icon(board:get(at.x, at.y), x, y)
    else
      rectFill(x - 3, y - 3, cell - 1, cell - 1, colors.STEEL_DARK, 1)
    end
  end
end

local function drawFacts(progress, level, isOpen)
  local best = progress:best("campaign", level)
  local facts = {
    "Board " .. level,
    "Par " .. #moves.parse(campaign.puzzle(level)[2]),
    campaign.day(level).isStrict and "Strict" or "Any swap",
    best and "Best" or not isOpen and "Locked" or nil,
    best,
  }
  for i, fact in ipairs(facts) do
    local color = (i == 1 or i == 5) and colors.GOLD or colors.CREAM
    Label.left(fact, FACTS.x, FACTS.y + (i - 1) * FACTS.step, color)
  end
end

---@param picker Levels
function weekView.picker(picker)
  local progress, level = picker.progress, picker.level
  local day, index = campaign.day(level)
  local isOpen = progress:isOpen("campaign", level)
  art.chalkboard(19, 124, 139)
  Label.left(day.name:upper(), PREVIEW.x, 25, colors.GOLD)
  Label.right(("%d/%d ★"):format(starsOn(progress, index), STARS_A_DAY), 121, 25, colors.GOLD)
  Label.left(day.topic, PREVIEW.x, 35, colors.TEAL_LIGHT)
  drawPreview(campaign.puzzle(level), isOpen)
  drawFacts(progress, level, isOpen)
  picker:draw(art.PICKER_STYLE)
end

---@param menu Menu
---@param progress Progress
---@param age integer
function weekView.takings(menu, progress, age)
  local _, stars = progress:tally("campaign")
  local missing = STARS_A_DAY * #campaign.DAYS - stars
  camera(0, layout.HEIGHT * (1 - Ease.outCubic(age / 30)))
  art.chalkboard(1, 128, 158)
  text("WHAT A WEEK", MIDDLE, 11, colors.GOLD, { align = "center", scale = 2, shadow = colors.INK })
  Label.center(("All %d boards sold out"):format(campaign.COUNT), MIDDLE, 29, colors.TEAL_LIGHT)
  for index, day in ipairs(campaign.DAYS) do
    local y = 33 + index * 10
    if age > (index + 2) * LINE_EVERY then
      art.icon((index - 1) % moves.KINDS + 1, 20, y + 3)
      Label.left(day.name, 28, y, colors.CREAM)
      Label.right(starsOn(progress, index) .. " ★", 112, y, colors.GOLD)
    end
  end
  Label.center(("%d ★ in all"):format(stars), MIDDLE, 117, colors.GOLD)
  local words = missing == 0 and "The cat is speechless" or missing .. " still to earn"
  Label.center(words, MIDDLE, 127, colors.TEAL_LIGHT)
  art.menu(menu)
  camera()
end

return weekView
