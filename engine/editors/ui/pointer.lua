-- The mouse. Drawing a control also lists its area, and an event goes to the topmost area of the
-- last picture. A press may return a drag, which then gets every move until the release.

local DOUBLE_CLICK_FRAMES, DOUBLE_CLICK_REACH = 24, 3

---@class Event
---@field kind string
---@field x integer
---@field y integer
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

local pointer = { x = -1, y = -1, MAIN = 1, SECOND = 2, MIDDLE = 3 }

local areas, covered = {}, false
local drag, dragged, dragButton ---@type Drag?, Area?, integer?
local lastClick, frames = { x = 0, y = 0, frame = -math.huge, clicks = 0 }, 0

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
  return not covered and not drag and rect:has(pointer.x, pointer.y)
end

---@return boolean
function pointer.dragging()
  return drag ~= nil
end

---@param rect Rect
---@param area Area
---@return boolean hovered
function pointer.area(rect, area)
  area.rect = rect
  if not covered then areas[#areas + 1] = area end
  return pointer.over(rect)
end

local function topmost(field)
  for i = #areas, 1, -1 do
    local area = areas[i]
    if area.rect:has(pointer.x, pointer.y) and (area[field] or area.foreign) then return area end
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

local function countClicks(event)
  local near = math.abs(event.x - lastClick.x) + math.abs(event.y - lastClick.y)
    <= DOUBLE_CLICK_REACH
  local again = near and frames - lastClick.frame <= DOUBLE_CLICK_FRAMES
  event.clicks = again and lastClick.clicks + 1 or 1
  lastClick = { x = event.x, y = event.y, frame = frames, clicks = event.clicks }
end

---@param event Event a move, press, release or wheel
---@return Area? area the one that it went to
function pointer.handle(event)
  if event.kind == "wheel" then
    local area = topmost("wheel")
    if area and area.wheel and not drag then area.wheel(event) end
    return area
  end
  pointer.x, pointer.y = event.x, event.y
  local area = dragged or topmost("press")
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
