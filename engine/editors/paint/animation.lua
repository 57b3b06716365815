-- A preview that cycles through neighbouring sprites. It keeps to the run that it was set on while
-- any of its frames is edited.

local Sheet = require "paint.sheet"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local MOST_FRAMES, LONGEST_DELAY = 8, 30

local animation = { SIDE = 34 }

local first ---@type Rect?
local frames, delay, age = 1, 8, 0

---@return boolean changed
function animation.update()
  age = age + 1
  return frames > 1 and age % delay == 0
end

local function frameBlock(index, across)
  assert(first)
  local perRow = math.max((across - first.x % first.w) // first.w, 1)
  local at = first.x // first.w + index
  return first:moved((at % perRow - first.x // first.w) * first.w, at // perRow * first.h)
end

local function follow(block, across)
  for index = 0, first and first.w == block.w and frames - 1 or -1 do
    local each = frameBlock(index, across)
    if each.x == block.x and each.y == block.y then return end
  end
  first = block
end

---@param room Rect
---@param document ImageDocument
---@param block Rect the cells being edited
function animation.draw(room, document, block)
  local across, side = Sheet.across(document), block.w * Sheet.CELL
  follow(block, across)
  local shown, stage =
    frameBlock(age // delay % frames, across), room:cutLeft(animation.SIDE, theme.GAP)
  widgets.fill(stage, theme.INK, 2)
  pointer.area(stage, {
    hint = "A click starts the animation at this sprite",
    press = function()
      first = block
    end,
  })
  local zoom = math.clamp(stage.w // side, 1, 3)
  local place = stage:centered(side * zoom, side * zoom)
  local x, y = shown.x * Sheet.CELL, shown.y * Sheet.CELL
  surface.image(document.content.cells, x, y, side, side, place.x, place.y, zoom)

  room = room:inset(0, 3)
  widgets.slider(room:cutTop(theme.ROW + 1, 2), {
    label = "Frames",
    hint = "Previews this many sprites in turn",
    value = frames,
    low = 1,
    high = MOST_FRAMES,
    usual = 1,
    set = function(value)
      frames = value
    end,
  })
  widgets.slider(room, {
    label = "Delay",
    hint = "How many frames of the game each sprite is shown for",
    value = delay,
    low = 1,
    high = LONGEST_DELAY,
    set = function(value)
      delay = value
    end,
  })
end

return animation
