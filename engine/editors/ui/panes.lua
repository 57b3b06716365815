-- Panes with an edge that can be dragged. Each keeps its share of the room, from one run to the next.

local pointer = require "ui.pointer"
local preferences = require "project.preferences"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local REACH = 2 -- either side of the edge

local SIDES = {
  left = { cut = "cutLeft", place = "x", size = "w", grows = 1 },
  right = { cut = "cutRight", place = "x", size = "w", grows = -1 },
  top = { cut = "cutTop", place = "y", size = "h", grows = 1 },
  bottom = { cut = "cutBottom", place = "y", size = "h", grows = -1 },
}

---@class Pane
---@field name string in the preferences
---@field side "left"|"right"|"top"|"bottom"
---@field usual number its share of the room, until it is dragged
---@field least integer pixels
---@field leaves integer? the least for the rest, if not the same

local panes = {}

local function edgeArea(pane, size, whole, fit)
  local side, key = SIDES[pane.side], "pane-" .. pane.name
  local function press(event)
    if event.clicks > 1 then return preferences.set(key, nil) end
    local function move(_, _, moved)
      local by = (moved[side.place] - event[side.place]) * side.grows
      preferences.set(key, ("%.4f"):format((fit(size + by) + 0.5) / whole))
    end
    return { move = move }
  end
  return { hint = "Drag to resize. A double click puts it back", press = press, resizes = key }
end

---Takes a pane off a side of the room. Call `drawEdge` once both are drawn, so that it is on top.
---@param room Rect
---@param pane Pane
---@return Rect pane
---@return fun() drawEdge
function panes.cut(room, pane)
  local side, key = SIDES[pane.side], "pane-" .. pane.name
  local whole = room[side.size]
  local function fit(size)
    local most = whole - 1 - (pane.leaves or pane.least)
    return most < pane.least and math.min(pane.least, whole // 2)
      or math.clamp(size, pane.least, most)
  end
  local share = math.clamp(tonumber(preferences.get(key)) or pane.usual, 0, 1)
  local size = fit(math.floor(share * whole))
  local rect, edge = room[side.cut](room, size), room[side.cut](room, 1)
  local function drawEdge()
    local grip = side.place == "x" and edge:inset(-REACH, 0) or edge:inset(0, -REACH)
    local hovered = pointer.area(grip, edgeArea(pane, size, whole, fit))
    local held = pointer.dragging() and (pointer.hinted() or {}).resizes == key
    widgets.fill(edge, (hovered or held) and theme.ACCENT or theme.RAISED)
  end
  return rect, drawEdge
end

return panes
