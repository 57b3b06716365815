-- Draws the pages on which a trial, a rival or a challenge is chosen.

local Label = require "cairn.label"
local art = require "view.art"
local backdrop = require "view.backdrop"
local career = require "career"
local layers = require "rules.layers"
local rivals = require "rivals"

local SIZE, MIDDLE = 128, 64
local NOTE_ROW = 119
local STYLE = {
  color = art.SAND,
  selected = art.WHITE,
  locked = art.STEEL,
  medal = art.YELLOW,
  cell = art.NAVY,
  bar = art.RED,
}

-- Each draws what its picker does not, and returns a line for the foot of the screen.
local NOTES = {}

function NOTES.Trials(page, progress)
  local level = page.level
  if not progress:isOpen("Trials", level) then return "Cross the layer above first." end
  local best, medal = progress:best("Trials", level), math.max(progress:medal("Trials", level), 1)
  if best then Label.right("Best " .. Label.clock(best, true), 121, 103, art.YELLOW, art.SKY) end
  if medal == 3 then return "All three stars!" end
  return ("%s within %s"):format(("★"):rep(medal + 1), Label.clock(career.par(level, medal + 1)))
end

function NOTES.Rivals(page, progress)
  for level, outfit in ipairs(art.RIVALS) do
    local _, y = page:rect(level)
    local hop = level == page.level and 3 * math.abs(math.sin(frame() / 10)) or 0
    tint(progress:isOpen("Rivals", level) and 1 or 0.4)
    art.figure(outfit, "stand", 14, y + 9 - hop, false, true)
    tint()
  end
  if not progress:isOpen("Rivals", page.level) then return "Beat the rival above first." end
  return rivals[page.level].about
end

function NOTES.Challenge(page, progress)
  Label.center("One number, one world.\nWho gets deeper?", MIDDLE, 19, art.TAN, art.SKY)
  local time = progress:best("ChallengeTime", page.number)
  local depth = progress:best("Challenge", page.number)
  if time then return "You won it in " .. Label.clock(time, true) end
  return depth and "Your best is " .. depth .. " m" or "You have not tried this one."
end

local pages = {}

---@param screens Screens
---@param saved Career
function pages.draw(screens, saved)
  local page = screens.pages[screens.name] --[[@as Levels]]
  local layer = layers.LIST[page.level or #layers.LIST]
  backdrop.draw(layers.SURFACE + layer.depth, 0, SIZE)
  rectFill(0, 0, SIZE, 13, art.SKY)
  rectFill(0, NOTE_ROW - 3, SIZE, SIZE, art.SKY)
  Label.center(screens.name, MIDDLE, 3, art.YELLOW)
  page:draw(STYLE)
  Label.center(NOTES[screens.name](page, saved.progress), MIDDLE, NOTE_ROW, art.SAND)
end

return pages
