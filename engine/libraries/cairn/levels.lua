-- Picks a level of a course, from a grid of numbers or a list of names, a page at a time. It shows
-- each level's medal, and refuses those that are not open.

local Label = require "cairn.label"

local GAP = 2 -- between cells
local FOOTER = 12 -- the height of the row under the cells
local BACK_WIDTH, ARROW_WIDTH, PAGES_WIDTH = 34, 14, 46 -- the parts of that row
local STAR_STEP = 6

---@class LevelsLayout
---@field names? (string|{ name: string })[] makes it a list, with a name for each level
---@field x? number the middle
---@field y? number the top
---@field columns? integer
---@field rows? integer on a page
---@field cellWidth? integer with the gap between cells
---@field cellHeight? integer
---@field sounds? { move: string?, choose: string?, refuse: string?, back: string? }

---@class LevelsStyle
---@field color integer
---@field selected integer
---@field locked? integer of a level that is not open, and of a star not yet earned
---@field medal? integer|integer[] of the stars, or one for each medal
---@field cell? integer behind each level
---@field bar? integer behind the selected one
---@field edge? integer an outline

---@class Levels
---@field level integer the selected one
---@field progress Progress
---@field course string
---@field count integer
---@field names? (string|{ name: string })[]
---@field x number
---@field y number
---@field columns integer
---@field rows integer
---@field cellWidth integer
---@field cellHeight integer
---@field sounds table<string, string>
local Levels = {}
Levels.__index = Levels

---It starts on the first level that is not won.
---@param progress Progress
---@param course string
---@param layout? LevelsLayout
---@return Levels
function Levels.new(progress, course, layout)
  layout = layout or {}
  local count, names = progress:course(course).count, layout.names
  if not count then error("Levels.new: the course needs a count", 2) end
  local columns = layout.columns or names and 1 or 5
  return setmetatable({
    level = progress:next(course) or count,
    progress = progress,
    course = course,
    count = count,
    names = names,
    x = layout.x or 64,
    y = layout.y or 24,
    columns = columns,
    rows = math.min(layout.rows or names and 6 or 4, (count - 1) // columns + 1),
    cellWidth = layout.cellWidth or names and 116 or 24,
    cellHeight = layout.cellHeight or names and 13 or 20,
    sounds = layout.sounds or {},
  }, Levels)
end

---Moves the selection, and so the page, to a level or the nearest that there is.
---@param level integer
function Levels:select(level)
  self.level = math.clamp(level, 1, self.count)
end

---@return integer page the one on show, from 1
---@return integer pages
function Levels:page()
  local size = self.columns * self.rows
  return (self.level - 1) // size + 1, (self.count - 1) // size + 1
end

---The levels on this page, as in `for level = first, last do`.
---@return integer first
---@return integer last
function Levels:shown()
  local size, page = self.columns * self.rows, self:page()
  return (page - 1) * size + 1, math.min(page * size, self.count)
end

---Where a level is on its page.
---@param level integer
---@return number x, number y, number width, number height
function Levels:rect(level)
  local column, row = (level - 1) % self.columns, (level - 1) // self.columns % self.rows
  local left = self.x - (self.columns * self.cellWidth - GAP) // 2
  local width, height = self.cellWidth, self.cellHeight
  return left + column * width, self.y + row * height, width - GAP, height - GAP
end

-- The left and right ends of the row under the cells, and its top.
local function footerOf(levels)
  local left = levels:rect(1)
  local right = left + levels.columns * levels.cellWidth - GAP
  return left, right, levels.y + levels.rows * levels.cellHeight
end

local function isIn(at, x, y, width, height)
  return at.x >= x and at.x < x + width and at.y >= y and at.y < y + height
end

local function levelUnder(levels, at)
  local first, last = levels:shown()
  for level = first, last do
    if isIn(at, levels:rect(level)) then return level end
  end
  return nil
end

local function moveTo(levels, level)
  local before = levels.level
  levels:select(level)
  return levels.level ~= before and "move" or nil
end

local function turnPage(levels, by)
  local page, pages = levels:page()
  if page + by < 1 or page + by > pages then return nil end
  return moveTo(levels, levels.level + by * levels.columns * levels.rows)
end

local function clickFooter(levels, at)
  local left, right, top = footerOf(levels)
  if isIn(at, left, top, BACK_WIDTH, FOOTER) then return "back" end
  if isIn(at, right - PAGES_WIDTH, top, ARROW_WIDTH, FOOTER) then return turnPage(levels, -1) end
  if isIn(at, right - ARROW_WIDTH, top, ARROW_WIDTH, FOOTER) then return turnPage(levels, 1) end
  return nil
end

local function choose(levels)
  return levels.progress:isOpen(levels.course, levels.level) and "choose" or "refuse"
end

local function respond(levels, pad)
  local at, went = pad.pointer, pad.pressed
  local under = (at.moved or at.pressed) and levelUnder(levels, at)
  if under and at.pressed then
    levels:select(under)
    return choose(levels)
  end
  if at.pressed then return clickFooter(levels, at) end
  if went.a or went.start then return choose(levels) end
  if went.b then return "back" end
  if went.left ~= went.right then
    local by = went.left and -1 or 1
    if levels.columns == 1 then return turnPage(levels, by) end
    return moveTo(levels, levels.level + by)
  end
  if went.up ~= went.down then
    local row = (levels.level - 1) // levels.columns + (went.up and -1 or 1)
    if row < 0 or row * levels.columns >= levels.count then return nil end
    return moveTo(levels, row * levels.columns + (levels.level - 1) % levels.columns + 1)
  end
  return under and moveTo(levels, under) or nil
end

---Runs one frame. Returns what happened, if anything, and the selected level.
---@param pad Pad
---@return "move"|"choose"|"refuse"|"back"|nil event
---@return integer level
function Levels:update(pad)
  local event = respond(self, pad)
  if self.sounds[event] then playSound(self.sounds[event]) end
  return event, self.level
end

local function drawPadlock(x, y, color)
  rectStroke(x - 1, y, 3, 4, color)
  rectFill(x - 2, y + 2, 5, 4, color)
end

-- A star for each medal earned and a dot for each still to earn, so that colour is not needed.
local function drawMedal(levels, level, x, y, style)
  local medal = levels.progress:medal(levels.course, level)
  local most = levels.progress:course(levels.course).medals
  local color = type(style.medal) == "table" and style.medal[medal] or style.medal
  for star = 1, most do
    local middle = x + (2 * star - most - 1) * STAR_STEP // 2
    if star <= medal then
      Label.left("★", middle - 2, y, color or style.selected, style.edge)
    else
      setPixel(middle, y + 3, style.locked or style.color)
    end
  end
end

local function drawLevel(levels, level, style)
  local x, y, width, height = levels:rect(level)
  local isOpen, isSelected = levels.progress:isOpen(levels.course, level), level == levels.level
  local color = isSelected and style.selected or not isOpen and style.locked or style.color
  local fill = isSelected and style.bar or style.cell
  if fill then rectFill(x, y, width, height, fill, 2) end
  if isSelected then rectStroke(x, y, width, height, style.selected, 2) end

  local markX, markY
  if levels.names then
    local name, most = levels.names[level], levels.progress:course(levels.course).medals
    markX, markY = x + width - 3 - most * STAR_STEP // 2, y + (height - textHeight() + 2) // 2
    Label.left(type(name) == "table" and name.name or name, x + 4, markY, color, style.edge)
  else
    markX, markY = x + width // 2, y + height // 2
    Label.center(level, markX, markY - textHeight() + 1, color, style.edge)
  end
  if isOpen then return drawMedal(levels, level, markX, markY, style) end
  drawPadlock(markX, markY, color)
end

---Draws the row under the cells: Back, and the arrows that turn the page.
---@param style LevelsStyle
function Levels:drawFooter(style)
  local left, right, top = footerOf(self)
  local page, pages = self:page()
  local y, color, edge = top + 3, style.color, style.edge
  Label.left("Ⓑ Back", left + 1, y, color, edge)
  if pages == 1 then return end
  Label.center(page .. "/" .. pages, right - PAGES_WIDTH // 2, y, color, edge)
  if page > 1 then Label.center("◀", right - PAGES_WIDTH + ARROW_WIDTH // 2, y, color, edge) end
  if page < pages then Label.center("▶", right - ARROW_WIDTH // 2, y, color, edge) end
end

---For a look of your own, loop over `shown` with `rect`, and call `drawFooter`.
---@param style LevelsStyle
function Levels:draw(style)
  local first, last = self:shown()
  for level = first, last do
    drawLevel(self, level, style)
  end
  self:drawFooter(style)
end

return Levels
