-- The mouse. Drawing a control also lists its area, and an event goes to the topmost area of the
-- last picture. A press may return a drag, which then gets every move until the release.

local DOUBLE_CLICK_FRAMES, DOUBLE_CLICK_REACH = 24, 3

---@class Event
---@field kind string
---@field x integer
---@field y integer
---@field exactX number? the same, with the fraction of a pixel
---@field exactY number?
---@field button integer 1 is the main one, 2 the second and 3 the middle
---@field clicks integer 2 for a double click
---@field place string? a key's name on a US keyboard
---@field symbol integer its character on the user's
---@field text string?
---@field repeated boolean
---@field shift boolean
---@field ctrl boolean
---@field alt boolean

---@class Drag
---@field move fun(x: integer, y: integer, event: Event)?
---@field finish fun()?

---@class Area
---@field rect Rect?
---@field hint string?
---@field keys string? a shortcut that does the same
---@field press (fun(event: Event): Drag?)?
---@field wheel fun(event: Event)?
---@field foreign boolean? the game's, which gets the events too
---@field resizes string? names the pane that it is the edge of
---@field space Space? that of its rectangle and its events, if not the surface's

---A part of the surface with pixels of its own.
---@class Space
---@field rect Rect
---@field ratio number its pixels to one of the surface's

local pointer = { x = -1, y = -1, MAIN = 1, SECOND = 2, MIDDLE = 3 }

local areas, covered = {}, false
local drag, dragged, dragButton ---@type Drag?, Area?, integer?
local lastClick, frames = { x = 0, y = 0, frame = -math.huge, clicks = 0 }, 0
local exactX, exactY = -1.0, -1.0
local space ---@type Space?
local aimX, aimY = exactX, exactY

-- Where the pointer is, in the pixels of a space or else of the surface.
local function placeIn(within)
  if not within then return math.floor(exactX), math.floor(exactY) end
  return math.floor((exactX - within.rect.x) * within.ratio),
    math.floor((exactY - within.rect.y) * within.ratio)
end

-- The same for telling what it is on: nowhere, if it is outside the space.
local function aimIn(within)
  if not within then return exactX, exactY end
  if not within.rect:has(exactX, exactY) then return math.huge, math.huge end
  return placeIn(within)
end

---Until it is called with none, `x`, `y` and new areas are in that space's pixels.
---@param entered Space?
function pointer.enter(entered)
  space = entered
  pointer.x, pointer.y = placeIn(space)
  aimX, aimY = aimIn(space)
end

---Starts a picture's list.
---@param underOverlay boolean whether what is drawn next is out of reach
function pointer.begin(underOverlay)
  areas, covered = {}, underOverlay
end

function pointer.uncover()
  covered = false
end

function pointer.update()
  frames = frames + 1
end

---Whether a control there should light up.
---@param rect Rect
---@return boolean
function pointer.over(rect)
  return not covered and not drag and rect:has(aimX, aimY)
end

---@return boolean
function pointer.dragging()
  return drag ~= nil
end

---@param rect Rect
---@param area Area
---@return boolean hovered
function pointer.area(rect, area)
  area.rect, area.space = rect, space
  if not covered then areas[#areas + 1] = area end
  return pointer.over(rect)
end

local function topmost(field)
  local within, x, y = nil, aimIn(nil)
  for i = #areas, 1, -1 do
    local area = areas[i]
    if area.space ~= within then
      within, x, y = area.space, aimIn(area.space)
    end
    if (area[field] or area.foreign) and area.rect:has(x, y) then return area end
  end
end

---The area being dragged, or else the one whose hint applies.
---@return Area?
function pointer.hinted()
  return dragged or topmost("hint")
end

---Ends any drag.
function pointer.letGo()
  local ended = drag
  drag, dragged = nil, nil
  if ended and ended.finish then ended.finish() end
end

---It has left the window, and is over nothing. A drag goes on.
function pointer.leave()
  if drag then return end
  exactX, exactY = -1.0, -1.0
  pointer.enter(nil)
end

local function countClicks(event)
  local near = math.abs(pointer.x - lastClick.x) + math.abs(pointer.y - lastClick.y)
    <= DOUBLE_CLICK_REACH
  local again = near and frames - lastClick.frame <= DOUBLE_CLICK_FRAMES
  event.clicks = again and lastClick.clicks + 1 or 1
  lastClick = { x = pointer.x, y = pointer.y, frame = frames, clicks = event.clicks }
end

---@param event Event a move, press, release or wheel
---@return Area? area the one that it went to
function pointer.handle(event)
  if event.kind == "wheel" then
    local area = topmost("wheel")
    if area and area.wheel and not drag then area.wheel(event) end
    return area
  end
  exactX, exactY = event.exactX or event.x, event.exactY or event.y
  pointer.enter(nil)
  local area = dragged or topmost("press")
  event.x, event.y = placeIn(area and area.space)
  if drag and event.kind == "move" then
    if drag.move then drag.move(event.x, event.y, event) end
  elseif drag then
    if event.kind == "release" and event.button == dragButton then pointer.letGo() end
  elseif area and event.kind == "press" then
    countClicks(event)
    drag, dragged, dragButton = area.press(event) or {}, area, event.button
  end
  return area
end

return pointer
