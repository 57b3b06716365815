-- The parts that pages and cards are made of: panels, headings, rows of figures and stars.

local Label = require "cairn.label"
local art = require "view.art"
local colors = require "view.colors"
local layout = require "layout"
local pieces = require "rules.pieces"
local records = require "records"
local stills = require "view.stills"

local signs = {}

-- For menus, pickers and the dial alike.
signs.STYLE = {
  color = colors.PALE,
  selected = colors.WHITE,
  label = colors.PALE,
  value = colors.GOLD,
  locked = colors.DUST,
  medal = colors.FLAME,
  cell = colors.SHADOW,
  bar = colors.glass(pieces.KIND.J, 0),
}

-- What the next star takes, by the stars in hand.
signs.MATCH_STARS = {
  [0] = "★ Win two rounds",
  "★★ Lose no round",
  "★★★ Stay off the top",
  "A flawless win",
}

local STAR_STEP = 8
local HEADING = { align = "center", scale = 2, outline = colors.INK }
local HEADING_HEIGHT = 18 -- with the outline

---@param x number
---@param y number
---@param width number
---@param height number
function signs.panel(x, y, width, height)
  rectFill(x - 1, y - 1, width + 2, height + 2, colors.INK, 2)
  rectStroke(x, y, width, height, colors.BRASS, 2)
  sprite(art.JEWEL, layout.MIDDLE - 4, y - 3)
end

---@param heading string
---@param y number
---@param color integer
function signs.heading(heading, y, color)
  local name = heading .. "/" .. color
  local still =
    stills.get(name, layout.WIDTH, HEADING_HEIGHT, text, heading, layout.MIDDLE, 1, color, HEADING)
  drawImage(still, 0, y - 1)
end

---@param rows any[][] each a name and a figure
---@param x number
---@param y number
---@param width number
function signs.rows(rows, x, y, width)
  for i, row in ipairs(rows) do
    Label.left(row[1], x, y + (i - 1) * 8, colors.PALE)
    Label.right(row[2], x + width + 1, y + (i - 1) * 8, colors.GOLD)
  end
end

---A star for each one earned and a dot for each of the rest, centred on x.
---@param earned integer
---@param x number
---@param y number
function signs.stars(earned, x, y)
  for star = 1, records.STARS do
    local mark, color = "★", colors.FLAME
    if star > earned then
      mark, color = "•", colors.DUST
    end
    Label.center(mark, x + (star - 2) * STAR_STEP, y, color)
  end
end

---@param figure integer
---@param isTime? boolean
---@return string
function signs.figure(figure, isTime)
  return isTime and Label.clock(figure, true) or tostring(figure)
end

---What the next star takes.
---@param mode Mode
---@param earned integer
---@return string
function signs.nextStar(mode, earned)
  local needed, stars = mode.medals[earned + 1], ("★"):rep(earned + 1)
  if not needed then return "Every star won" end
  if needed == math.maxinteger then return stars .. " for finishing" end
  return stars .. (mode.isRace and " within " .. Label.clock(needed) or " at " .. needed)
end

return signs
