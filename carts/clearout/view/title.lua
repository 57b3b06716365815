-- The title screen, and its pages for free play and challenges.

local Ease = require "cairn.ease"
local Label = require "cairn.label"
local art = require "view.art"
local campaign = require "campaign"
local colors = require "view.colors"
local layout = require "layout"
local menus = require "menus"
local records = require "records"
local sizes = require "rules.sizes"

local MIDDLE = layout.MIDDLE
local BOTTOM = 159 -- of the chalkboard
local HELP = {
  Play = "Line up 3. Leave nothing!",
  Back = "To the title",
  ["Free play"] = "A new board every time",
  Challenge = "A friend's board, by number",
  Free = "Any two may swap",
  Strict = "Every swap must match",
}

local titleView = {}

function titleView.logo()
  local logo = image("logo")
  local y = math.lerp(-32, 3, Ease.outBounce(frame() / 45)) + math.sin(frame() / 30)
  drawImage(logo, MIDDLE - logo:size() // 2, math.round(y))
end

local function describe(challenge)
  local number, isStrict = sizes.fromChallenge(challenge)
  return assert(sizes.of(assert(number))).name .. (isStrict and ", strict" or ", free swaps")
end

local function helpFor(label, kept, inHand)
  if label == "Continue" then
    return inHand.level and "Board " .. inHand.level or describe(inHand.number)
  end
  if label ~= "Campaign" then return HELP[label] end
  local won, stars = kept.progress:tally("campaign")
  if won == 0 then return HELP.Play end
  return ("%d of %d boards, %d ★"):format(won, campaign.COUNT, stars)
end

local function drawMenu(menu, help)
  art.chalkboard(menu.y - 5, 124, BOTTOM - menu.y + 5)
  art.menu(menu)
  Label.center(help, MIDDLE, menu.y + #menu.items * menu.rowHeight + 3, colors.TEAL_LIGHT)
end

local function bestText(best)
  return best and "Best " .. best or "No best score yet"
end

---@param menu Menu
---@param away number 0 to 1, how far the menu has slid off the screen
---@param kept Records
---@param inHand? Order
function titleView.menu(menu, away, kept, inHand)
  Label.center("Everything must go!", MIDDLE, layout.COUNTER + 7, colors.CREAM, colors.INK)
  if frame() % 60 < 40 then
    Label.center("Press Ⓐ", MIDDLE, layout.COUNTER + 17, colors.GOLD, colors.INK)
  end
  camera(0, (menu.y - layout.HEIGHT - 8) * Ease.inOutCubic(away))
  drawMenu(menu, helpFor(menu.items[menu.index].label, kept, inHand))
  camera()
end

---@param menu Menu
---@param kept Records
function titleView.freePlay(menu, kept)
  local index, isStrict = menus.settings(menu)
  local item, size = menu.items[menu.index], sizes.ALL[index]
  local help = HELP[item.options and item.options[item.index] or item.label]
  drawMenu(menu, help or ("%d pieces of %d kinds"):format(size.width * size.height, size.kinds))
  local best = kept.scores:best(records.mode(size, isStrict))
  Label.center(bestText(best), MIDDLE, BOTTOM - 12, colors.STEEL)
end

---@param dial Challenge
---@param kept Records
function titleView.dial(dial, kept)
  local top = dial.y - 36
  art.chalkboard(top, 124, BOTTOM - top)
  Label.center("Type or turn a number", MIDDLE, top + 7, colors.TEAL_LIGHT)
  Label.center(describe(dial.number), MIDDLE, top + 17, colors.CREAM)
  local best = kept.progress:best("challenges", dial.number)
  Label.center(bestText(best), MIDDLE, top + 26, best and colors.GOLD or colors.STEEL)
  dial:draw(art.PICKER_STYLE)
end

return titleView
