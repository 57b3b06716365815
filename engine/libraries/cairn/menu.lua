-- A column of actions and settings, worked by buttons or pointer.

local Label = require "cairn.label"

local INSET = 9 -- from a row's ends to its words, which leaves room for the arrows

---@class MenuItem
---@field label string
---@field options? any[] makes the item a setting; a record among them shows its `name`
---@field count? integer stands for the options 1 to this
---@field note? string|number shown at the right of an action
---@field index? integer which option is set

---@class MenuLayout
---@field x? number the middle
---@field y? number the top
---@field width? number
---@field rowHeight? number
---@field back? string the action that b stands for in cairn.screens
---@field remember? Progress|Choices keeps the settings from one run to the next, by their labels
---@field sounds? { move: string?, change: string?, choose: string?, back: string? }

---@class MenuStyle
---@field color integer
---@field selected integer
---@field label? integer of a setting that is not selected, if not `color`
---@field value? integer of its option, and of a note
---@field edge? integer an outline
---@field bar? integer behind the selected row

---@class Menu
---@field items MenuItem[]
---@field index integer the selected item
---@field x number
---@field y number
---@field width number
---@field rowHeight number
---@field back? string
---@field sounds table<string, string>
---@field remember? Progress|Choices
local Menu = {}
Menu.__index = Menu

local function optionsOf(item)
  if not item.count then return item.options end
  local numbers = {}
  for number = 1, item.count do
    numbers[number] = number
  end
  return numbers
end

local function nameOf(option)
  return type(option) == "table" and option.name or option
end

local function optionName(item)
  return nameOf(item.options[item.index])
end

-- Leaves the item as it is if it has no option of that name.
local function pick(item, name)
  for index, option in ipairs(item.options) do
    if nameOf(option) == name then item.index = index end
  end
end

local function remember(menu, item)
  if menu.remember then menu.remember:choose(item.label, optionName(item)) end
end

---@param items (string|MenuItem)[]
---@param layout? MenuLayout
---@return Menu
function Menu.new(items, layout)
  if #items == 0 then error("Menu.new: a menu needs at least one item", 2) end
  layout = layout or {}
  local menu = setmetatable({
    items = {},
    index = 1,
    x = layout.x or 64,
    y = layout.y or 72,
    width = layout.width or 88,
    rowHeight = layout.rowHeight or 10,
    back = layout.back,
    sounds = layout.sounds or {},
    remember = layout.remember,
  }, Menu)
  for i, item in ipairs(items) do
    if type(item) == "string" then item = { label = item } end
    menu.items[i] =
      { label = item.label, options = optionsOf(item), index = item.index or 1, note = item.note }
  end
  menu:recall()
  return menu
end

---Takes up the remembered settings again, as when another menu has one of the same label.
function Menu:recall()
  if not self.remember then return end
  for _, item in ipairs(self.items) do
    if item.options then pick(item, self.remember:choice(item.label)) end
  end
end

---Where an item is on the screen.
---@param i integer
---@return number x, number y, number width, number height
function Menu:rect(i)
  return self.x - self.width // 2, self.y + (i - 1) * self.rowHeight, self.width, self.rowHeight
end

local function itemUnder(menu, at)
  local left, top = menu:rect(1)
  local i = math.floor((at.y - top) / menu.rowHeight) + 1
  return at.x >= left and at.x < left + menu.width and menu.items[i] and i or nil
end

local function activate(menu, step)
  local item = menu.items[menu.index]
  if not item.options then return "choose" end
  item.index = (item.index - 1 + step) % #item.options + 1
  remember(menu, item)
  return "change"
end

local function respond(menu, pad)
  local at, went = pad.pointer, pad.pressed
  local under = (at.moved or at.pressed) and itemUnder(menu, at)
  if under and at.pressed then
    menu.index = under
    return activate(menu, at.x < menu.x - menu.width / 4 and -1 or 1)
  end
  if went.a or went.start then return activate(menu, 1) end
  if went.b then return "back" end
  if went.left ~= went.right and menu.items[menu.index].options then
    return activate(menu, went.left and -1 or 1)
  end
  local target = under or menu.index
  if went.up ~= went.down then target = (menu.index - (went.up and 2 or 0)) % #menu.items + 1 end
  if target == menu.index then return nil end
  menu.index = target
  return "move"
end

---Runs one frame. Returns what happened, if anything, and the selected item's label.
---@param pad Pad
---@return "move"|"change"|"choose"|"back"|nil event
---@return string label
function Menu:update(pad)
  local event = respond(self, pad)
  if self.sounds[event] then playSound(self.sounds[event]) end
  return event, self.items[self.index].label
end

local function settingNamed(menu, caller, label)
  for _, item in ipairs(menu.items) do
    if item.label == label and item.options then return item end
  end
  error(("%s: the menu has no setting named '%s'"):format(caller, label), 3)
end

---A setting's option, and its place among the options.
---@param label string
---@return any option
---@return integer index
function Menu:value(label)
  local item = settingNamed(self, "value", label)
  return item.options[item.index], item.index
end

---Changes a setting as a player would, so that it is remembered.
---@param label string
---@param option any an option or its name; any other value changes nothing
function Menu:set(label, option)
  local item = settingNamed(self, "set", label)
  pick(item, nameOf(option))
  remember(self, item)
end

---What an item says: "Play", or "Speed < 3 >".
---@param i integer
---@return string
function Menu:caption(i)
  local item = self.items[i]
  if not item.options then return item.label end
  return ("%s < %s >"):format(item.label, optionName(item))
end

local function drawItem(menu, i, style)
  local item, isSelected, edge = menu.items[i], i == menu.index, style.edge
  local x, y, width, height = menu:rect(i)
  local selected = isSelected and style.selected
  if selected and style.bar then rectFill(x, y, width, height, style.bar, 2) end
  y = y + (height - textHeight() + 3) // 2
  local value = item.options and optionName(item) or item.note
  if not value then return Label.center(item.label, menu.x, y, selected or style.color, edge) end
  Label.left(
    item.label,
    x + INSET,
    y,
    selected or item.options and style.label or style.color,
    edge
  )
  Label.right(value, x + width - INSET + 1, y, selected or style.value or style.color, edge)
  if selected and item.options then
    Label.left("◀", x + 2, y, selected, edge)
    Label.right("▶", x + width - 1, y, selected, edge)
  end
end

---Actions are centred, and settings stand in two columns. For a look of your own, loop over
---`items` with `rect` and `caption`.
---@param style MenuStyle
function Menu:draw(style)
  for i = 1, #self.items do
    drawItem(self, i, style)
  end
end

return Menu
