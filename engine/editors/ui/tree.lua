-- Rows that open and close, such as tables and their fields. It asks for a row's children only while
-- that is open, and remembers what is open when they are asked for again.

local icons = require "ui.icons"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local INDENT, PAGE = 8, 100

---@class TreeNode
---@field label string
---@field id string? what tells it from its siblings, if the label does not
---@field value string?
---@field color integer? of the value
---@field ink integer? of the label
---@field icon {[1]: string, [2]: integer}? and its colour
---@field hint string? in place of the label and the value
---@field opens boolean? it has children, which are all given at once
---@field size integer? how many children it has
---@field group boolean? a heading, which always opens, and starts open if it is `open`
---@field open boolean?
---@field choose fun()? what a click does; only its arrow then opens it
---@field edit fun(node: any)? what a click on its value does, if it does not open, and Enter
---@field current boolean? it is the chosen one

---@class Tree
---@field childrenOf fun(node: TreeNode?, most: integer): TreeNode[] with no node, the roots
---@field actionsOf (fun(node: TreeNode): Command[])? the buttons of the row under the pointer
---@field shown table<string, integer|false> the children wanted of each open row, by its key
---@field values table<string, string> by key, to show which have changed
---@field listed table<string, TreeNode[]> the children of each open row
---@field kept table<string, TreeNode[]> those that need not be asked for again
---@field rows table[]?
---@field top integer
---@field selected string? the key of the row that the arrows move from
---@field editor fun(rect: Rect)? draws in place of that row's value, until another is selected
---@field pressed fun()? called when a row is clicked
---@field seen integer how many rows were in view when it was last drawn
local Tree = {}
Tree.__index = Tree

---@param childrenOf fun(node: any, most: integer): TreeNode[]
---@param actionsOf (fun(node: any): Command[])?
---@return Tree
function Tree.new(childrenOf, actionsOf)
  local tree =
    { childrenOf = childrenOf, actionsOf = actionsOf, shown = {}, values = {}, top = 0, seen = 1 }
  tree.listed, tree.kept = {}, {}
  return setmetatable(tree, Tree)
end

---Forgets the rows, so that they are asked for again. A value that then differs is outlined.
---@param inViewOnly boolean? the children of a row are kept if none of them is in view
function Tree:refresh(inViewOnly)
  if not self.rows then return end
  self.values, self.kept = {}, inViewOnly and self.listed or {}
  for index = self.top + 1, math.min(self.top + self.seen, #self.rows) do
    local row = self.rows[index]
    self.values[row.key], self.kept[row.parentKey] = row.node.value, nil
  end
  self.rows = nil
end

local function addRows(self, parent, parentKey, depth)
  local most = self.shown[parentKey] or PAGE
  local children = self.kept[parentKey]
  if not children or #children == 0 then children = self.childrenOf(parent, most) end
  self.listed[parentKey] = children
  for _, node in ipairs(children) do
    local key = parentKey .. "\0" .. (node.id or node.label)
    if self.shown[key] == nil and node.open then self.shown[key] = PAGE end
    local opens = node.group or node.opens or (node.size or 0) > 0
    local row = { node = node, key = key, parentKey = parentKey, depth = depth, opens = opens }
    table.insert(self.rows, row)
    if opens and self.shown[key] then addRows(self, node, key, depth + 1) end
  end
  local rest = parent
      and not parent.opens
      and #children == most
      and (parent.size or math.huge) - most
    or 0
  if rest > 0 then
    local label = rest < math.huge and ("%d more…"):format(rest) or "More…"
    table.insert(self.rows, {
      node = { label = label },
      key = parentKey .. "\1",
      parentKey = parentKey,
      depth = depth,
      more = true,
    })
  end
end

---The rows that are not inside a closed one, each with its `node` and `depth`.
---@return table[]
function Tree:list()
  if not self.rows then
    self.rows, self.listed = {}, {}
    addRows(self, nil, "", 0)
    self.kept = {}
  end
  return self.rows
end

local function toggle(self, row)
  local key = row.more and row.parentKey or row.key
  self.shown[key] = row.more and 2 * self.shown[key] or not self.shown[key] and PAGE
  self.rows = nil
end

local function choose(self, row)
  self.selected, self.editor = row.key, nil
end

---Moves through the rows, opens and closes them, and with Enter edits a value.
---@param name string of a key
---@return boolean taken
function Tree:key(name)
  local rows, at = self:list(), 0
  for index, row in ipairs(rows) do
    if row.key == self.selected then at = index end
  end
  local row = rows[at]
  local way = ({ Up = -1, Down = 1, PageUp = -self.seen, PageDown = self.seen })[name]
  if way then
    at = math.clamp(at + way, 1, math.max(#rows, 1))
  elseif not row or name ~= "Left" and name ~= "Right" and name ~= "Enter" then
    return false
  elseif name == "Left" and not (row.opens and self.shown[row.key]) then
    while at > 1 and rows[at].depth >= math.max(row.depth, 1) do
      at = at - 1
    end
  elseif name == "Enter" and row.node.edit then
    row.node.edit(row.node)
  elseif (row.opens or row.more) and not (name == "Right" and self.shown[row.key]) then
    toggle(self, row)
  end
  if rows[at] ~= row then choose(self, rows[at]) end
  self.top = math.clamp(self.top, at - self.seen, math.max(at - 1, 0))
  return true
end

local function drawValue(self, rect, row, hovered)
  local node = row.node
  if self.editor and row.key == self.selected then return self.editor(rect:moved(-theme.GAP, 0)) end
  local before = self.values[row.key]
  local changed, edits = before and before ~= node.value, hovered and node.edit and not row.opens
  if changed or edits then
    local box = rect:moved(-2, 0):cutLeft(math.min(textWidth(node.value) + 3, rect.w))
    widgets.outline(box, edits and theme.MUTED or theme.COOL_LIGHT, 2)
  end
  widgets.label(rect, node.value, node.color or theme.TEXT)
end

local function drawRow(self, rect, row)
  local node, valueX = row.node, math.huge
  local whole = rect:inset(0)
  rect:cutLeft(row.depth * INDENT)
  local mark = rect:cutLeft(icons.SIZE, 1)
  local function press(event)
    choose(self, row)
    if self.pressed then self.pressed() end
    local onArrow = event.x < mark.x + mark.w
    if row.more or row.opens and (onArrow or not node.choose) then return toggle(self, row) end
    if node.choose then return node.choose() end
    if node.edit and (event.x >= valueX or event.clicks > 1) then node.edit(node) end
  end
  local hint = node.hint or node.value and node.label .. ": " .. node.value or node.label
  local hovered = pointer.area(whole, { press = press, hint = hint })
  if node.current or hovered or row.key == self.selected then widgets.fill(whole, theme.RAISED) end
  if hovered and self.actionsOf and not row.more then
    local actions = self.actionsOf(node)
    for i = #actions, 1, -1 do
      widgets.button(rect:cutRight(widgets.widthOf(actions[i])), actions[i], true)
    end
  end
  if row.opens then
    icons.draw(self.shown[row.key] and "down" or "right", mark.x, mark.y + 1, theme.FAINT)
  end
  if node.icon then icons.lead(rect, node.icon[1], node.icon[2]) end
  local color = node.current and theme.ACCENT
    or (node.group or row.more) and theme.MUTED
    or node.ink
    or theme.BRIGHT
  local labelRoom = rect:inset(0):cutLeft(node.value and rect.w // 2 or rect.w)
  rect:cutLeft(widgets.label(labelRoom, node.label, color), theme.GAP + 1)
  valueX = rect.x - 2
  if node.value then drawValue(self, rect, row, hovered) end
end

---@param room Rect
function Tree:draw(room)
  local rows, seen = self:list(), math.max(room.h // theme.LINE, 1)
  self.seen, room = seen, room:inset(0)
  widgets.scrollRows(room, self, seen, #rows)
  local face = font("mono")
  for index = self.top + 1, math.min(self.top + seen, #rows) do
    drawRow(self, room:cutTop(theme.LINE), rows[index])
  end
  font(face)
end

return Tree
