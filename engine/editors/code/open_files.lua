-- The files that the code editor has open: the row of their tabs, the page of each, and the way back
-- from a jump. Closing a tab keeps the file's edits, which are saved with the rest.

local Cursor = require "code.cursor"
local Page = require "code.page"
local commands = require "ui.commands"
local files = require "project.files"
local icons = require "ui.icons"
local menu = require "ui.menu"
local pointer = require "ui.pointer"
local preferences = require "project.preferences"
local status = require "ui.status"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local WIDEST_LABEL, MOST_JUMPS = 90, 100

---A place in any file.
---@class Location: Place
---@field name string

local openFiles = {
  NEXT_KEYS = commands.orInPage("Ctrl+Tab", "Alt+PageDown"),
  CLOSE_KEYS = commands.orInPage("Ctrl+W", "Alt+W"),
}

local names = {} ---@type string[] in the order of their tabs
local pages = {} ---@type table<TextDocument, CodePage>
local jumps = { [-1] = {}, [1] = {} } ---@type table<integer, Location[]> back, and forward again
local firstShown = 1

local function indexOf(name)
  for index, each in ipairs(names) do
    if each == name then return index end
  end
end

local function pageOf(document)
  pages[document] = pages[document] or Page.new(Cursor.new(document))
  pages[document].cursor:settle()
  return pages[document]
end

---The page of the file in view.
---@return CodePage
function openFiles.page()
  return pageOf(files.open(tabs.CODE.file))
end

---Gives a file a tab, if it has none.
---@param name string
function openFiles.add(name)
  if not indexOf(name) then names[#names + 1] = name end
end

---The files that have tabs. The one in view gets one, and another that is deleted loses its own.
---@return string[]
function openFiles.names()
  local current = tabs.CODE.file
  openFiles.add(assert(current))
  for index = #names, 1, -1 do
    if names[index] ~= current and files.open(names[index]).removed then
      table.remove(names, index)
    end
  end
  return names
end

local function here()
  local caret = openFiles.page().cursor.caret
  return { name = tabs.CODE.file, line = caret.line, col = caret.col }
end

---Puts the caret there, or with a length selects that many bytes.
---@param location Location
---@param length integer?
function openFiles.show(location, length)
  openFiles.names()
  tabs.show(tabs.CODE, location.name)
  local page = openFiles.page()
  page.cursor.document:seal()
  page.cursor:select(location, { line = location.line, col = location.col + (length or 0) })
  page.centering = true
end

---As `show`, and notes where the caret was, for `retrace`.
---@param location Location
---@param length integer?
function openFiles.jump(location, length)
  table.insert(jumps[-1], here())
  if #jumps[-1] > MOST_JUMPS then table.remove(jumps[-1], 1) end
  jumps[1] = {}
  openFiles.show(location, length)
end

---Goes back to before a jump, or forward again.
---@param way 1|-1
function openFiles.retrace(way)
  local location = table.remove(jumps[way])
  if not location then return end
  local document = files.open(location.name)
  if document:isAbsent() and not document.content.readOnly then return openFiles.retrace(way) end
  table.insert(jumps[-way], here())
  openFiles.show(location)
end

---@param way 1|-1
function openFiles.cycle(way)
  openFiles.names()
  tabs.show(tabs.CODE, names[(indexOf(tabs.CODE.file) + way - 1) % #names + 1])
end

---Closes a tab, unless it is the only one.
---@param name string? the one in view, if not given
function openFiles.close(name)
  name = name or assert(tabs.CODE.file)
  if #openFiles.names() == 1 then return end
  local index = indexOf(name)
  table.remove(names, index)
  if name == tabs.CODE.file then tabs.show(tabs.CODE, names[index] or names[#names]) end
  if files.open(name):modified() then status.say(name .. " keeps its edits, until you save") end
end

---Notes the tabs and their carets' lines for the next run, as `main.lua:12`. The one in view ends in *.
function openFiles.remember()
  local items = {}
  for i, name in ipairs(openFiles.names()) do
    local line = pageOf(files.open(name)).cursor.caret.line
    items[i] = ("%s:%d%s"):format(name, line, name == tabs.CODE.file and "*" or "")
  end
  preferences.setOfCart("tabs", #items > 1 and items or {}, math.maxinteger)
end

---Opens those that the cart had last time.
function openFiles.restore()
  for _, item in ipairs(preferences.ofCart("tabs")) do
    local name, line, inView = item:match("^(.+):(%d+)(%*?)$")
    local isText = name
      and files.bytes(name)
      and (tabs.of(name) == tabs.CODE or files.role(name) == "score")
    if isText and not indexOf(name) then
      local page = pageOf(files.open(name))
      page.cursor:moveTo { line = math.tointeger(tonumber(line)) or 1, col = 0 }
      page.centering, names[#names + 1] = true, name
      if inView ~= "" then tabs.CODE.file = name end
    end
  end
end

-- Its name without the folders, unless another tab has the same.
local function labelOf(name)
  local leaf = name:match("[^/]*$")
  for _, other in ipairs(names) do
    if other ~= name and other:match("[^/]*$") == leaf then return name end
  end
  return leaf
end

local function widthOf(name)
  return math.min(textWidth(labelOf(name)), WIDEST_LABEL) + icons.SIZE + 2 * theme.GAP + 2
end

-- A dragged tab changes places with its neighbour once it is past that one's middle.
local function dragTab(name, x)
  local function move(toX)
    local index, way = indexOf(name), toX > x and 1 or -1
    local neighbour = index and names[index + way]
    if not neighbour or math.abs(toX - x) <= widthOf(neighbour) // 2 + 1 then return end
    names[index], names[index + way], x = neighbour, name, x + way * widthOf(neighbour)
    return move(toX)
  end
  return { move = move }
end

local function drawTab(rect, name)
  local current = name == tabs.CODE.file
  local close = commands.bind(openFiles.close, name)
  local function press(event)
    if event.button == pointer.MIDDLE then return close() end
    tabs.show(tabs.CODE, name)
    return dragTab(name, event.x)
  end
  local hovered = pointer.area(rect, { keys = openFiles.NEXT_KEYS, hint = name, press = press })
  if current or hovered then widgets.fill(rect, current and theme.INK or theme.RAISED) end
  local inner = rect:inset(theme.GAP, 0)
  local mark = inner:cutRight(icons.SIZE)
  widgets.label(inner, labelOf(name), current and theme.BRIGHT or theme.MUTED)
  local area = { keys = openFiles.CLOSE_KEYS, hint = "Close the tab", press = close }
  local onCross = #names > 1 and pointer.area(mark, area)
  if files.open(name):modified() and not onCross then
    widgets.label(mark, "●", theme.ACCENT, "center")
  elseif #names > 1 and (current or hovered) then
    icons.draw(
      "cross",
      mark.x,
      mark.y + (mark.h - icons.SIZE) // 2,
      onCross and theme.BRIGHT or theme.FAINT
    )
  end
end

local function widthFrom(first, last)
  local width = 0
  for index = first, last do
    width = width + widthOf(names[index])
  end
  return width
end

---As many tabs as fit, and always the one in view.
---@param row Rect
function openFiles.draw(row)
  local count, current = #openFiles.names(), indexOf(tabs.CODE.file)
  local function wheel(event)
    openFiles.cycle(event.y > 0 and -1 or 1)
  end
  pointer.area(row, { wheel = wheel })
  if widthFrom(1, count) > row.w then
    local function items()
      local list = {}
      for i, name in ipairs(names) do
        list[i] = menu.entry(name, nil, tabs.show, tabs.CODE, name)
        list[i].current = i == current
      end
      return list
    end
    local label = tostring(count)
    local place = row:cutRight(textWidth(label) + icons.SIZE + 2 * theme.GAP):inset(0, 1)
    menu.chooser(place, label, { hint = "All the open files" }, items)
  end
  firstShown = math.min(firstShown, current)
  while firstShown > 1 and widthFrom(firstShown - 1, count) <= row.w do
    firstShown = firstShown - 1
  end
  while firstShown < current and widthFrom(firstShown, current) > row.w do
    firstShown = firstShown + 1
  end
  for index = firstShown, count do
    if index > current and widthOf(names[index]) > row.w then return end
    drawTab(row:cutLeft(widthOf(names[index])), names[index])
  end
end

return openFiles
