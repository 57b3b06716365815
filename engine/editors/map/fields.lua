-- The settings and properties of maps, layers, tiles and objects, as entries for a menu or a list.
-- Choosing one asks for its new value.

local Field = require "ui.field"
local dialog = require "ui.dialog"
local xml = require "documents.xml"

local HOW = "Such as 3, 1.5, true or some words. Quotes make anything text."
local LARGEST, LARGEST_TILE, MOST_SHOWN = 1 << 24, 256, 40

---Makes a change to an element, or to each of several, as one step of undo.
---@alias Changer fun(change: fun(edit: XmlEdit, element: Element))

local fields = {}

---@param label string
---@param value number
---@param low number?
---@param high number?
---@param set fun(value: number)
---@return MenuEntry
function fields.number(label, value, low, high, set)
  low, high = low or -LARGEST, high or LARGEST
  local function accept(text)
    local number = tonumber(text)
    if not number or number < low or number > high then
      return ("Give a number from %s to %s."):format(low, high)
    end
    set(number)
  end
  local function run()
    dialog.prompt(label, nil, xml.spell(value), accept)
  end
  return { label = label, note = xml.spell(value), run = run }
end

---A number that is an attribute, and is left out while it is as usual.
---@param label string
---@param element Element?
---@param changer Changer
---@param about {name: string, usual: number, low: number?, high: number?}
---@return MenuEntry
function fields.attribute(label, element, changer, about)
  local value = element and xml.number(element, about.name, about.usual) or about.usual
  return fields.number(label, value, about.low, about.high, function(number)
    changer(function(edit, each)
      edit:set(each, about.name, number ~= about.usual and number or nil)
    end)
  end)
end

---The name or the type of something. Tiled 1.9 called the type "class".
---@param label "Name"|"Type"
---@param value string
---@param changer Changer
---@return MenuEntry
function fields.word(label, value, changer)
  local function accept(text)
    changer(function(edit, element)
      local name = label == "Type" and element.attributes.class and "class" or label:lower()
      edit:set(element, name, text ~= "" and text or nil)
    end)
  end
  local function run()
    dialog.prompt(label, "A word for your code to know it by, such as coin.", value, accept)
  end
  return { label = label, note = value, run = run }
end

---@param title string
---@param width integer
---@param height integer
---@param accept fun(width: integer, height: integer): string?
function fields.askForTileSize(title, width, height, accept)
  dialog.askSize(
    title,
    "Width x height in pixels.",
    { w = width, h = height },
    LARGEST_TILE,
    accept
  )
end

-- The type that Tiled is to give a value as it was typed, and its text. A type that the property
-- has already is kept while the value suits it.
local function typed(text, old)
  local quoted = text:match('^"(.*)"$')
  if old == "file" or old == "color" and text:find("^#%x+$") then return old, text end
  if quoted then return nil, quoted end
  if text == "true" or text == "false" then return "bool", text end
  local number = text:find("^%-?[%d.]+$") and tonumber(text)
  if not number or math.abs(number) == math.huge then return nil, text end
  if math.type(number) == "float" or old == "float" or math.abs(number) >= 1 << 31 then
    return "float", text
  end
  return old == "object" and old or "int", text
end

local function firstChild(element)
  for _, child in ipairs(element.children) do
    if child.tag then return child end
  end
end

local function setProperty(edit, element, name, text)
  local list = xml.find(element, "properties")
  local property = xml.find(list, "property", "name", name)
  if not text then
    if property then edit:remove(property) end
    if property and list and #list.children == 0 then edit:remove(list) end
    return
  end
  list = list or edit:add(element, "properties", nil, firstChild(element))
  property = property or edit:add(list, "property", { "name", name })
  local kind, value = typed(text, property.attributes.type)
  if kind ~= property.attributes.type and (kind or property.attributes.type ~= "string") then
    edit:set(property, "propertytype", nil)
    edit:set(property, "type", kind)
  end
  edit:set(property, "value", value)
  if #property.children > 0 then edit:fill(property, {}) end
end

-- A property's value as it would be typed, with \n for a line break.
local function spelt(value)
  if type(value) == "table" then return "{…}" end
  if type(value) ~= "string" then return tostring(value) end
  local kind, text = typed(value)
  local plain = not kind and text == value and value:find("^%S") and value:find("%S$")
  return (plain and value or '"' .. value .. '"'):gsub("\n", "\\n")
end

local function askForValue(name, value, changer)
  local function set(text)
    changer(function(edit, element)
      setProperty(edit, element, name, text)
    end)
  end
  local field = Field.new(value == nil and "" or (spelt(value)))
  local function accept()
    local text = field.value:match("^%s*(.-)%s*$")
    if value ~= nil and text == spelt(value) then return end
    set(type(value) == "string" and value:find("\n") and text:gsub("\\n", "\n") or text)
  end
  local question = { title = name, body = HOW, field = field }
  question.choices = { { label = "OK", run = accept }, { label = "Cancel" } }
  if type(value) == "table" then
    question.body, question.field = "Only Tiled edits the members of a class or a list.", nil
    table.remove(question.choices, 1)
  end
  if value ~= nil then table.insert(question.choices, { label = "Remove", run = set }) end
  dialog.ask(question)
end

local function askForNew(values, changer)
  local body = 'Its name, and then its value if you like: "speed = 2".'
  dialog.prompt("New property", body, "", function(text)
    local name, value = text:match("^(.-)%s*=%s*(.*)$")
    name = name or text
    if name == "" then return "Type a name." end
    if not value then return askForValue(name, values[name], changer) end
    changer(function(edit, element)
      setProperty(edit, element, name, value)
    end)
  end)
end

---Adds an entry for each property, and one that makes another.
---@param entries MenuEntry[]
---@param values table<string, any>
---@param changer Changer? none if they cannot be changed
---@return MenuEntry[] entries
function fields.addProperties(entries, values, changer)
  local names = {}
  for name in pairs(values) do
    names[#names + 1] = tostring(name)
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local function run()
      if changer then askForValue(name, values[name], changer) end
    end
    local note = spelt(values[name]):match(("[^\x80-\xbf]?[\x80-\xbf]*"):rep(MOST_SHOWN))
    entries[#entries + 1] = { label = name, icon = "tag", note = note, run = run }
  end
  local function add()
    askForNew(values, changer)
  end
  entries[#entries + 1] = changer and { label = "New property…", icon = "plus", run = add }
  return entries
end

return fields
