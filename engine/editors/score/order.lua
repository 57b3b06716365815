-- The order list: which pattern each channel plays in each row, and where the tune loops.

local Rect = require "ui.rect"
local commands = require "ui.commands"
local dialog = require "ui.dialog"
local entry = require "score.entry"
local icons = require "ui.icons"
local menu = require "ui.menu"
local pointer = require "ui.pointer"
local session = require "score.session"
local theme = require "ui.theme"
local tracker = require "score.tracker"
local tune = require "score.tune"
local tuneEdits = require "score.tune_edits"
local widgets = require "ui.widgets"

local order = { ROWS = 5 }

local top, followed = 0, nil
local cursorPlace = Rect.new(0, 0, 0, 0)

local function setCell(text)
  return session.edit(function(document)
    tuneEdits.setCell(document, tune.currentRow(), tune.channel, text)
  end)
end

local function askForCell(old)
  local body = "A pattern with any marks: walk+5 moves it, walk*2 repeats it, walk:8 sets its level, "
    .. "walk@lead its instrument, and walk/turn plays one after the other."
  dialog.prompt("Write the cell", body, old, function(value)
    if value:find("[%s,]") or value:find("^#") then return "A cell is one word." end
    return setCell(value == "" and "-" or value)
  end)
end

local function newPattern(like)
  session.edit(function(document)
    entry.newPattern(document, like)
  end)
end

local function chooseCell()
  local read, row = tune.settle()
  local old, part =
    row.cells[tune.channel] and row.cells[tune.channel].word.text or "-", tune.located()
  local items = {
    menu.entry("New pattern", "plus", newPattern),
    menu.entry("Write the cell…", "pencil", askForCell, old),
    menu.entry("Nothing", "cross", setCell, "-"),
  }
  local like = part and part.pattern
  if like then
    table.insert(items, 2, menu.entry("A copy of " .. like.name, "copy", newPattern, like))
  end
  for _, pattern in ipairs(read.patterns) do
    local item = menu.entry(pattern.name, "music", setCell, pattern.name)
    item.note, item.current = tostring(#pattern.cells), pattern.name == old
    items[#items + 1] = item
  end
  items[#items + 1] =
    menu.entry("Remove unused patterns", "trash", session.edit, tuneEdits.removeUnused)
  menu.show(cursorPlace, items)
end

local function rowCount()
  return #tune.settle().rows
end

local function mover(icon, keys, way)
  return {
    icon = icon,
    keys = keys,
    hint = "Move this row " .. icon,
    enabled = function()
      return tune.settle().rows[tune.row + way] ~= nil
    end,
    run = function()
      session.edit(function(document, read)
        tuneEdits.swapRows(document, read, math.min(tune.row, tune.row + way))
      end)
      tune.row = tune.row + way
    end,
  }
end

order.rowCommands = {
  {
    icon = "plus",
    keys = "Ctrl+D",
    hint = "Add a row like this one",
    run = function()
      session.edit(function(document)
        tuneEdits.duplicateRow(document, tune.currentRow())
      end)
      tune.moveTo(tune.row + 1, 0, tune.channel)
    end,
  },
  {
    icon = "trash",
    keys = "Ctrl+Delete",
    hint = "Remove this row",
    enabled = function()
      return rowCount() > 1
    end,
    run = function()
      session.edit(function(document, read)
        tuneEdits.removeRow(document, read, tune.row)
      end)
    end,
  },
  mover("up", "Alt+Up", -1),
  mover("down", "Alt+Down", 1),
}

order.loopCommands = {
  {
    icon = "flag",
    keys = "Ctrl+L",
    hint = "After its last row, the tune goes back to this one",
    on = function()
      local read = tune.settle()
      return not read.once and tune.row == (read.loop and read.loop.at or 1)
    end,
    run = function()
      session.edit(function(document, read)
        if read.once then tuneEdits.toggleOnce(document, read) end
        tuneEdits.setLoop(document, (tune.settle()), tune.row)
      end)
    end,
  },
  {
    label = "Once",
    hint = "The tune ends after its last row",
    on = function()
      return tune.settle().once ~= nil
    end,
    run = commands.bind(session.edit, tuneEdits.toggleOnce),
  },
}

order.commands =
  { { keys = "Ctrl+Enter", hint = "Choose the pattern of this cell", run = chooseCell } }

local function drawCell(place, read, index, channel)
  local cell, chosen =
    read.rows[index].cells[channel], index == tune.row and channel == tune.channel
  local hovered = pointer.area(place, {
    keys = chosen and "Ctrl+Enter" or nil,
    hint = (cell and cell.word.text .. ". " or "") .. "A second click chooses the pattern",
    press = function(event)
      local follows = tune.playing() and not tune.isSoloing() and index ~= tune.row
      tune.moveTo(index, index == tune.row and tune.step or 0, channel)
      if follows then tune.play(false) end
      cursorPlace = place
      if chosen or event.button == pointer.SECOND then chooseCell() end
    end,
  })
  if chosen then cursorPlace = place end
  if chosen or hovered then widgets.fill(place, chosen and theme.COOL_DARK or theme.EDGE, 1) end
  local part = cell and cell.parts[1]
  local color = part and cell.word.text ~= "-" and tracker.colorOf(read, part.instrument)
    or theme.FAINT
  widgets.label(place:inset(3, 0), cell and cell.word.text or "-", color)
end

---@param room Rect
function order.draw(room)
  local read, rows = tune.settle(), room.h // theme.ROW
  if followed ~= tune.row then top = math.max(math.min(top, tune.row - 1), tune.row - rows) end
  top, followed = math.clamp(top, 0, math.max(#read.rows - rows, 0)), tune.row
  widgets.fill(room, theme.INK)
  pointer.area(room, {
    wheel = function(event)
      top = top - event.y
    end,
  })
  local count, loopRow = tune.channels(read), not read.once and (read.loop and read.loop.at or 1)
  for index = top + 1, math.min(top + rows, #read.rows) do
    local strip = Rect.new(room.x, room.y + (index - top - 1) * theme.ROW, room.w, theme.ROW)
    if index == tune.row then
      widgets.fill(strip, tune.playing() and theme.GOOD_DARK or theme.RAISED)
    end
    if index == loopRow then icons.draw("flag", strip.x, strip.y + 1, theme.GOOD) end
    widgets.label(strip:inset(0):cutLeft(tracker.GUTTER - 2), tostring(index), theme.MUTED, "right")
    for channel = 1, count do
      drawCell(tracker.channelOf(strip, channel, count), read, index, channel)
    end
  end
  widgets.scrollbar(room:cutRight(widgets.SCROLLBAR), top, rows, #read.rows, function(at)
    top = at
  end)
end

return order
