-- XML as a tree that gives back the very text that it was read from. An edit rewrites only the
-- attribute or the element concerned, so comments, layout and unknown parts all stay.

---@class Element
---@field tag string
---@field attributes table<string, string>
---@field open string its start tag, as it is written
---@field close string its end tag; empty if the start tag closes it
---@field children (Element|string)[] with all the text between them, as it is written
---@field parent Element?
---@field indent string the space before it, with the line ending
---@field cells TileLayer? of a layer's <data>

local ESCAPES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

local xml = {}

local function link(parent)
  for i, child in ipairs(parent.children) do
    local before = parent.children[i - 1]
    if child.tag then
      child.parent = parent
      child.indent = type(before) == "string" and before:match("\r?\n[ \t]*$") or ""
      link(child)
    end
  end
end

---@param text string
---@return Element? root nil if it is damaged
---@return (Element|string)[]? items the root and the text around it
function xml.parse(text)
  local items = formats.readXml(text)
  for _, root in ipairs(items or {}) do
    if root.tag then
      root.indent = text:match("\r?\n") or "\n"
      link(root)
      return root, items
    end
  end
end

local function gather(items, pieces, instead)
  for _, item in ipairs(items) do
    if not item.tag then
      pieces[#pieces + 1] = item
    else
      local open, children, close = instead(item)
      pieces[#pieces + 1] = open or item.open
      gather(children or item.children, pieces, instead)
      pieces[#pieces + 1] = close or item.close
    end
  end
  return pieces
end

---@param items (Element|string)[]
---@param instead (fun(element: Element): string?, string[]?, string?)? may give an element another
---start tag, contents and end tag
---@return string
function xml.write(items, instead)
  return table.concat(gather(items, {}, instead or function() end))
end

---@param parent Element?
---@param tag string
---@return Element[]
function xml.all(parent, tag)
  local found = {}
  for _, child in ipairs(parent and parent.children or {}) do
    if child.tag == tag then found[#found + 1] = child end
  end
  return found
end

---@param parent Element?
---@param tag string
---@param name string? with `value`, an attribute that it must have
---@param value string?
---@return Element?
function xml.find(parent, tag, name, value)
  for _, child in ipairs(parent and parent.children or {}) do
    if child.tag == tag and (not name or child.attributes[name] == value) then
      return child --[[@as Element]]
    end
  end
end

---What is in an element that holds no others, as it is written.
---@param element Element
---@return string
function xml.text(element)
  return element.children[1] --[[@as string]] or ""
end

---@param element Element
---@param name string
---@param usual number?
---@return number
function xml.number(element, name, usual)
  return tonumber(element.attributes[name]) or usual or 0
end

---@param value string|number
---@return string
function xml.spell(value)
  if type(value) == "string" then return value end
  local rounded = math.round(value * 1000) / 1000
  return rounded == 0 and "0" or ("%.14g"):format(rounded)
end

---@param value string|number
---@return string
function xml.escape(value)
  return (
    xml.spell(value):gsub("[%c&<>\"']", function(sign)
      return ESCAPES[sign] or ("&#%d;"):format(sign:byte())
    end)
  )
end

---A start tag with one attribute changed, added at the end, or with no value removed.
---@param open string
---@param name string
---@param value string|number|nil
---@return string
function xml.withAttribute(open, name, value)
  local at = open:match("^<[^%s/>]+()")
  while true do
    local head, found, quote, after = open:match("^(%s+([^%s=]+)%s*=%s*)([\"']).-%3()", at)
    if not head or found == name then
      head, quote = head or (" " .. name .. "="), quote or '"'
      local attribute = value and head .. quote .. xml.escape(value) .. quote or ""
      return open:sub(1, at - 1) .. attribute .. open:sub(after or at)
    end
    at = after
  end
end

---@param element Element
---@return Element copy with no parent
function xml.copy(element)
  local copy = { children = {} }
  for _, field in ipairs { "tag", "attributes", "open", "close", "indent", "cells" } do
    copy[field] = element[field]
  end
  for i, child in ipairs(element.children) do
    copy.children[i] = child.tag and xml.copy(child --[[@as Element]]) or child
    if child.tag then copy.children[i].parent = copy end
  end
  return copy
end

---Makes changes to a tree. It never alters a list or a table of attributes, but puts another in its
---place, so whoever notes each `put` can undo them.
---@class XmlEdit
---@field put fun(element: Element, field: string, value: any)
local Edit = {}
Edit.__index = Edit

---@param put fun(element: Element, field: string, value: any)
---@return XmlEdit
function xml.edit(put)
  return setmetatable({ put = put }, Edit)
end

---@param element Element
---@param name string
---@param value string|number|nil
function Edit:set(element, name, value)
  value = value and xml.spell(value)
  if element.attributes[name] == value then return end
  local attributes = {}
  for key, old in pairs(element.attributes) do
    attributes[key] = old
  end
  attributes[name] = value
  self.put(element, "attributes", attributes)
  self.put(element, "open", xml.withAttribute(element.open, name, value))
end

---@param element Element
---@param children (Element|string)[]
function Edit:fill(element, children)
  local empty = #children == 0
  self.put(element, "children", children)
  if empty == (element.close == "") then return end
  self.put(element, "open", (element.open:gsub("%s*/?>$", empty and "/>" or ">")))
  self.put(element, "close", empty and "" or "</" .. element.tag .. ">")
end

-- The children before one, or else all of them; the space that follows those; and the rest.
local function split(parent, child)
  local before, after = {}, {}
  for _, each in ipairs(parent.children) do
    table.insert((each == child or #after > 0) and after or before, each)
  end
  local last, space = before[#before], ""
  if type(last) == "string" then
    last, space = last:match("^(.-)(%s*)$")
    before[#before] = last ~= "" and last or nil
  end
  return before, space, after
end

local function joined(before, middle, after)
  table.move(middle, 1, #middle, #before + 1, before)
  return table.move(after, 1, #after, #before + 1, before)
end

---@param parent Element
---@param child Element
---@param following Element? the child that it goes before, if not last
function Edit:insert(parent, child, following)
  local before, space, after = split(parent, following)
  local neighbor = following or before[#before]
  self.put(child, "parent", parent)
  self.put(child, "indent", neighbor and neighbor.indent or parent.indent .. " ")
  local alone = #parent.children == 0
  self:fill(
    parent,
    joined(before, { child.indent, child, alone and parent.indent or space }, after)
  )
end

---@param parent Element
---@param tag string
---@param attributes (string|number)[]? names and values in turn
---@param following Element?
---@return Element
function Edit:add(parent, tag, attributes, following)
  local child = { tag = tag, attributes = {}, open = "<" .. tag .. "/>", close = "", children = {} }
  for i = 1, #(attributes or {}), 2 do
    ---@cast attributes table
    xml.edit(rawset):set(child, attributes[i], attributes[i + 1])
  end
  self:insert(parent, child, following)
  return child
end

---@param child Element
function Edit:remove(child)
  local parent = assert(child.parent)
  local before, _, after = split(parent, child)
  table.remove(after, 1)
  local left = joined(before, {}, after)
  local blank = #left == 1 and not left[1].tag and not left[1]:find("%S")
  self:fill(parent, blank and {} or left)
end

return xml
