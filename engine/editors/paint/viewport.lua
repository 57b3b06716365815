-- Panning and zooming a canvas, by the mouse and by keys.

local commands = require "ui.commands"
local pointer = require "ui.pointer"

local KEY_PAN, MARGIN = 32, 8 -- pixels

---@class Camera
---@field x integer where the corner of the canvas's bounds is, in its view
---@field y integer
---@field zoom number
---@field fitted table? how it stood when its owner last fitted it

---@class Viewport
---@field canvas Canvas
---@field zooms number[] those that the wheel steps through, from the least
---@field camera fun(): Camera that of the document in view
---@field spaceHeld boolean
---@field release fun(event: Event?) for an editor's `keyUp` and `leave`, to let go of Space
local Viewport = {}
Viewport.__index = Viewport

---@param canvas Canvas
---@param zooms number[]
---@param camera fun(): Camera
---@return Viewport
function Viewport.new(canvas, zooms, camera)
  local self = { canvas = canvas, zooms = zooms, camera = camera, spaceHeld = false }
  function self.release(event)
    if not event or event.place == "Space" then self.spaceHeld = false end
  end
  return setmetatable(self, Viewport)
end

---Whatever has the `tool` in hand. An editor with several sets of tools replaces this.
---@return {tool: string}
function Viewport:toolbox()
  return self.canvas
end

-- A picture that is larger than the view covers it, and a smaller one stays inside.
local function keptInView(offset, spare)
  spare = math.floor(spare)
  return math.clamp(offset, math.min(spare - MARGIN, MARGIN), math.max(spare - MARGIN, MARGIN))
end

---Places the canvas, whose `view` and `bounds` must be set.
function Viewport:aim()
  local canvas, at = self.canvas, self.camera()
  local view, bounds = canvas.view, canvas.bounds
  at.x = keptInView(at.x, view.w - bounds.w * at.zoom)
  at.y = keptInView(at.y, view.h - bounds.h * at.zoom)
  canvas.x = view.x + at.x - math.floor(bounds.x * at.zoom)
  canvas.y = view.y + at.y - math.floor(bounds.y * at.zoom)
  canvas.zoom = at.zoom
end

---@param dx integer
---@param dy integer
function Viewport:pan(dx, dy)
  local at = self.camera()
  at.x, at.y = at.x + dx, at.y + dy
end

---Looks a little way to one side, as for an arrow key.
---@param dx integer
---@param dy integer
function Viewport:step(dx, dy)
  self:pan(-dx * KEY_PAN, -dy * KEY_PAN)
end

---Zooms by a step, around the pointer if that is in view, or else around the middle.
---@param way integer in if above 0
function Viewport:zoomBy(way)
  local at, view, zoom = self.camera(), self.canvas.view, nil
  for _, each in ipairs(self.zooms) do
    if way > 0 and each > at.zoom and not zoom or way < 0 and each < at.zoom then zoom = each end
  end
  if not zoom then return end
  local x, y = view.w // 2, view.h // 2
  if view:has(pointer.x, pointer.y) then
    x, y = pointer.x - view.x, pointer.y - view.y
  end
  at.x = x + math.floor((at.x - x) * zoom / at.zoom)
  at.y = y + math.floor((at.y - y) * zoom / at.zoom)
  at.zoom = zoom
end

---The greatest of the zooms at which all of the bounds are in view, or else the least.
---@return number
function Viewport:fittingZoom()
  local view, bounds, zoom = self.canvas.view, self.canvas.bounds, self.zooms[1]
  for _, each in ipairs(self.zooms) do
    if bounds.w * each <= view.w and bounds.h * each <= view.h then zoom = each end
  end
  return zoom
end

---Puts the bounds in the middle of the view.
---@param zoom number?
function Viewport:fit(zoom)
  local at, view, bounds = self.camera(), self.canvas.view, self.canvas.bounds
  at.zoom = zoom or self:fittingZoom()
  at.x = math.max(math.floor(view.w - bounds.w * at.zoom) // 2, 0)
  at.y = math.max(math.floor(view.h - bounds.h * at.zoom) // 2, 0)
end

---@param event Event
---@return Drag
function Viewport:press(event)
  local byHand = event.button == pointer.MAIN and (self.spaceHeld or self:toolbox().tool == "hand")
  if not byHand and event.button ~= pointer.MIDDLE then return self.canvas:press(event) end
  local lastX, lastY = event.x, event.y
  return {
    move = function(x, y)
      self:pan(x - lastX, y - lastY)
      lastX, lastY = x, y
    end,
  }
end

---The area that takes the canvas's presses and the wheel.
---@return Area
function Viewport:area()
  local function wheel(event)
    if event.shift then return self:step(-event.y, 0) end
    if event.y ~= 0 then self:zoomBy(event.y) end
    self:step(event.x, 0)
  end
  local function press(event)
    return self:press(event)
  end
  return { press = press, wheel = wheel }
end

---@param fitHint string
---@param fit fun()? in place of the viewport's own
---@return Command hand
---@return Command[] zooms
function Viewport:commands(fitHint, fit)
  local hand = {
    icon = "hand",
    keys = "Space",
    hint = "Pan. So does a drag with Space held, or with the middle button",
    on = function()
      return self:toolbox().tool == "hand" or self.spaceHeld
    end,
    run = function(event)
      if event and event.kind == "key" then
        self.spaceHeld = true
      else
        self:toolbox().tool = "hand"
      end
    end,
  }
  local function command(icon, keys, hint, method, argument)
    return { icon = icon, keys = keys, hint = hint, run = commands.bind(method, self, argument) }
  end
  local zooms = {
    command("minus", "- NumMinus", "Zoom out, as the wheel does", self.zoomBy, -1),
    command("plus", "= + Shift+= NumPlus", "Zoom in", self.zoomBy, 1),
    command("search", "0 Home", fitHint, fit or self.fit),
  }
  return hand, zooms
end

return Viewport
