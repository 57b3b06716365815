-- The plot of an expression over the recorded run. A click goes to a frame, and the wheel zooms.

local commands = require "ui.commands"
local dock = require "debug.dock"
local icons = require "ui.icons"
local pointer = require "ui.pointer"
local session = require "debug.session"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local ZOOM, FEWEST_FRAMES = 0.6, 16

local plot = {
  title = nil, ---@type string?
}

local span ---@type {from: integer, to: integer}? nil for the whole run
local columns, columnsFor = {}, nil

---It stops the game, since a plot is worked out only while that stands still.
---@param expression string
function plot.show(expression)
  local begun, refusal = debugger.plot(session.call, expression)
  plot.title, span, columnsFor = begun and expression or nil, nil, nil
  if not begun then return status.complain("No plot: " .. refusal) end
  session.open, dock.tool = true, nil
  if session.news.state ~= "stopped" then session.ask(debugger.pause) end
end

function plot.close()
  debugger.plot(1)
  plot.title = nil
end

local function shownFrames()
  local last = math.max(session.news.last, 1)
  if not span or span.to > last then return 1, last end
  return span.from, span.to
end

local function zoom(frame, notches)
  local from, to = shownFrames()
  local count = math.max(math.round((to - from + 1) * ZOOM ^ notches), FEWEST_FRAMES)
  local last = session.news.last
  from = math.round(frame - (frame - from) * count / (to - from + 1))
  from = math.clamp(from, 1, math.max(last - count + 1, 1))
  span = count < last and { from = from, to = from + count - 1 } or nil
end

-- Each column reaches the one before, so that a jump is a line.
local function drawCurve(room)
  local low, high, last = columns.low, columns.high, nil
  local function yOf(value)
    local share = high > low and (value / 2 - low / 2) / (high / 2 - low / 2) or 0.5
    return room.y + math.round((1 - share) * (room.h - 1))
  end
  for i, column in ipairs(columns) do
    local x = room.x + i - 1
    if column.odd then rectFill(x, room.y, 1, room.h, theme.ERROR_DARK) end
    if column.low then
      local top = yOf(last and math.max(column.high, last.low) or column.high)
      local bottom = yOf(last and math.min(column.low, last.high) or column.low)
      rectFill(x, top, 1, bottom - top + 1, theme.ACCENT)
    end
    last = column.low and column
  end
end

local CLOSE = { icon = "cross", hint = "Close the plot", run = plot.close }

local function drawHeading(row, frame)
  widgets.button(row:cutRight(theme.BUTTON), CLOSE, true)
  if columns.odd then
    local run = commands.bind(session.ask, debugger.goTo, columns.odd)
    local label = ("First %s: frame %d"):format(debugger.plotAt(columns.odd), columns.odd)
    local odd = { label = label, hint = "Go to that frame", run = run }
    widgets.button(row:cutRight(widgets.widthOf(odd), theme.GAP), odd)
  end
  icons.lead(row, "plot", theme.MUTED)
  row:cutLeft(widgets.label(row, plot.title .. ":", theme.BRIGHT), theme.GAP)
  local value = ("%s, in frame %d"):format(debugger.plotAt(frame), frame)
  row:cutLeft(widgets.label(row, value, theme.ACCENT), 2 * theme.GAP)
  if columns.low or session.news.plotted > 0 then widgets.label(row, columns.range, theme.FAINT) end
end

---@param room Rect
function plot.draw(room)
  local news, heading = session.news, room:cutTop(theme.ROW)
  local from, to = shownFrames()
  widgets.fill(room, theme.INK)
  room = room:inset(2)
  if room:isEmpty() then return end
  local key = table.concat({ from, to, room.w, news.plotted, news.stops }, " ")
  if key ~= columnsFor then
    columns, columnsFor = debugger.plotColumns(from, to, room.w), key
  end
  local function frameAt(x)
    local column = columns[math.clamp(x - room.x + 1, 1, #columns)]
    return column.odd or column.frame
  end
  local function xOf(frame)
    return room.x + math.floor((frame - from + 0.5) * room.w / (to - from + 1))
  end
  local hoveredFrame = pointer.over(room) and frameAt(pointer.x)
  pointer.area(room, {
    hint = ("Frames %d to %d. A click goes there, and the wheel zooms"):format(from, to),
    press = function(event)
      session.ask(debugger.goTo, frameAt(event.x))
    end,
    wheel = function(event)
      if hoveredFrame then zoom(hoveredFrame, event.y) end
    end,
  })
  widgets.within(room, function()
    if news.plotted < to then
      rectFill(xOf(math.max(news.plotted, from) + 0.5), room.y, room.w, room.h, theme.PANEL)
    end
    drawCurve(room)
    rectFill(xOf(math.min(news.frame, news.last)), room.y, 1, room.h, theme.GOOD_LIGHT)
    if hoveredFrame then rectFill(pointer.x, room.y, 1, room.h, theme.FAINT) end
  end)
  drawHeading(heading, hoveredFrame or math.min(news.frame, news.last))
end

return plot
