-- The whole image in small, on which a block of cells or a frame is chosen.

local Rect = require "ui.rect"
local Scroller = require "ui.scroller"
local easel = require "paint.easel"
local frames = require "documents.frames"
local picture = require "paint.picture"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local USUAL_WIDTH, LEAST_CELL, MOST_ZOOM = 128, 4, 4

local overview = {}

local scroller = Scroller.new()

---Takes the column that it stands in off the right of the editor's room.
---@param room Rect
---@param wanted integer the width to be left, without which the column is not doubled
---@return Rect
function overview.cutColumn(room, wanted)
  local zoom = room.w - wanted >= 2 * USUAL_WIDTH and 2 or 1
  local column = room:cutRight(zoom * USUAL_WIDTH + widgets.SCROLLBAR + 2 * theme.GAP + 2)
  widgets.fill(column, theme.PANEL)
  return column:inset(theme.GAP, 0)
end

-- A sheet fits across, as long as its cells can still be told apart. Another image fits whole.
local function zoomFor(focus, view)
  local bounds = focus.image:bounds()
  if not focus:isSheet() and focus.mode ~= "block" then
    return math.min(picture.fittingZoom(bounds.w, bounds.h, view), MOST_ZOOM)
  end
  local least = 1 / math.max(focus.cell // LEAST_CELL, 1)
  return math.clamp(
    picture.fittingZoom(bounds.w, 1, view),
    least,
    math.max(view.w // USUAL_WIDTH, 1)
  )
end

local function scaled(rect, zoom)
  local x, y = math.floor(rect.x * zoom), math.floor(rect.y * zoom)
  return Rect.new(x, y, math.ceil(rect.w * zoom), math.ceil(rect.h * zoom))
end

-- A click keeps the block's size, and a drag gives it another.
local function blockFor(focus, size, fromX, fromY, x, y)
  local cell = focus.cell
  local cells = Rect.spanning(fromX // cell, fromY // cell, x // cell, y // cell)
  if cells.w * cells.h > 1 then return scaled(cells, cell) end
  local step = size.w == size.h and size.w % cell == 0 and size.w or cell
  return Rect.new(x - x % step, y - y % step, size.w, size.h)
end

local function choose(focus, size, fromX, fromY, x, y)
  if focus:isWhole() then
    focus:place(blockFor(focus, size, x, y, x, y))
    return easel.lookAt(x, y)
  elseif focus:isSheet() or focus.mode == "block" then
    return focus:chooseBlock(blockFor(focus, size, fromX, fromY, x, y))
  end
  for index, frame in ipairs(focus.animation.frames) do
    if frames.rect(frame):has(x, y) then return focus:chooseFrames(index) end
  end
end

local function areaOf(focus, left, top, zoom)
  local bounds, cell = focus.image:bounds(), focus.cell
  local function pixelAt(x, y)
    return bounds:clamp(math.floor((x - left) / zoom), math.floor((y - top) / zoom))
  end
  local area = { hint = focus:isWhole() and "Click where to look" or "Choose what to edit" }
  if focus:isSheet() then
    local x, y = pixelAt(pointer.x, pointer.y)
    local more = focus:isWhole() and "" or ", or drag out a block"
    area.hint = ("Sprite %d. %s%s"):format(
      y // cell * (bounds.w // cell) + x // cell,
      area.hint,
      more
    )
  end
  function area.press(event)
    local size, fromX, fromY = focus.block, pixelAt(event.x, event.y)
    local function move(x, y)
      choose(focus, size, fromX, fromY, pixelAt(x, y))
    end
    move(event.x, event.y)
    return { move = move }
  end
  return area
end

---@param room Rect
---@param focus Focus
---@param inView Rect the pixels that the easel shows
function overview.draw(room, focus, inView)
  local bounds, zoom = focus.image:bounds(), zoomFor(focus, Scroller.viewOf(room))
  local marked = scaled(focus:isSheet() and focus.block or focus:area(), zoom)
  local cell = scaled(Rect.new(0, 0, focus.cell, focus.cell), zoom)
  local place, seen = scroller:draw(room, scaled(bounds, zoom), marked, cell)
  local x, y = place.x, place.y
  pointer.area(seen, areaOf(focus, x, y, zoom))
  picture.draw(focus.image.content.cells, bounds, x, y, zoom, seen)
  widgets.within(seen:inset(-2), function()
    if not inView:equals(focus:area()) then
      widgets.outline(scaled(inView, zoom):moved(x, y), theme.ACCENT)
    end
    if focus:isSheet() or not focus:isWhole() then
      widgets.marker(marked:moved(x, y), theme.BRIGHT)
    end
  end)
end

return overview
