-- Rows that open and close, such as tables and their fields. It asks for a row's children only while
-- that is open, and remembers what is open when they are asked for again.

local icons = require "ui.icons"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local INDENT, PAGE, WHEEL_ROWS = 8, 100, 3

---@class TreeNode
---@field label string
---@field id string? what tells it from its siblings, if the label does not
---@field value string?
---@field color integer? of the value
---@field size integer? how many children it has
---@field group boolean? a heading, which always opens, and starts open if it is `open`
---@field open boolean?
---@field choose fun()? what a click does, if it does not open
---@field current boolean? it is the chosen one

---@class Tree
---@field childrenOf fun(node: TreeNode?, most: integer): TreeNode[] with no node, the roots
---@field actionsOf (fun(node: TreeNode): Command[])? the buttons of the row under the pointer
---@field shown table<string, integer|false> the children wanted of each open row, by its key
---@field values table<string, string> by key, to show which have changed
---@field rows table[]?
---@field top integer
local Tree = {}
Tree.__index = Tree

---@param childrenOf fun(node: any, most: integer): TreeNode[]
---@param actionsOf (fun(node: any): Command[])?
---@return Tree
function Tree.new(childrenOf, actionsOf)
  local tree = { childrenOf = childrenOf, actionsOf = actionsOf, shown = {}, values = {}, top = 0 }
  return setmetatable(tree, Tree)
end

---Has the rows asked for again. Those whose values then differ stand out.
function Tree:refresh()
  if not self.rows then return end
  self.values = {}
  for _, row in ipairs(self.rows) do
    self.values[row.key] = row.node.value
  end
  self.rows = nil
end

local function addRows(self, parent, parentKey, depth)
  local most = self.shown[parentKey] or PAGE
  local children = self.childrenOf(parent, most)
  for _, node in ipairs(children) do
    local key = parentKey .. "\0" .. (node.id or node.label)
    if self.shown[key] == nil and node.open then self.shown[key] = PAGE end
    local opens = node.group or (node.size or 0) > 0
    local row = { node = node, key = key, depth = depth, opens = opens }
    table.insert(self.rows, row)
    if opens and self.shown[key] then addRows(self, node, key, depth + 1) end
  end
  local rest = parent and #children == most and (parent.size or math.huge) - most or 0
  if rest > 0 then
    local label = rest < math.huge and ("%d more…"):format(rest) or "More…"
    table.insert(
      self.rows,
      { node = { label = label }, key = parentKey, depth = depth, more = true }
    )
  end
end

---The rows that are not inside a closed one, each with its `node` and `depth`.
---@return table[]
function Tree:list()
  if not self.rows then
    self.rows = {}
    addRows(self, nil, "", 0)
  end
  return self.rows
end

local function toggle(self, row)
  local shown = self.shown[row.key]
  self.shown[row.key] = row.more and 2 * shown or not shown and PAGE
  self.rows = nil
end

local function drawRow(self, rect, row)
  local node = row.node
  local function press()
    if row.opens or row.more then return toggle(self, row) end
    if node.choose then node.choose() end
  end
  if node.current then widgets.fill(rect, theme.RAISED) end
  local hint = node.value and node.label .. ": " .. node.value or node.label
  if pointer.area(rect, { press = press, hint = hint }) then
    widgets.fill(rect, theme.RAISED)
    local actions = self.actionsOf and not row.more and self.actionsOf(node) or {}
    for i = #actions, 1, -1 do
      widgets.button(rect:cutRight(widgets.widthOf(actions[i])), actions[i], true)
    end
  end
  rect:cutLeft(row.depth * INDENT)
  local mark = rect:cutLeft(icons.SIZE, 1)
  if row.opens then
    icons.draw(self.shown[row.key] and "down" or "right", mark.x, mark.y + 1, theme.FAINT)
  end
  local color = node.current and theme.ACCENT
    or (node.group or row.more) and theme.MUTED
    or theme.BRIGHT
  local labelRoom = rect:inset(0):cutLeft(node.value and rect.w // 2 or rect.w)
  rect:cutLeft(widgets.label(labelRoom, node.label, color), theme.GAP + 1)
  if not node.value then return end
  local before = self.values[row.key]
  if before and before ~= node.value then
    local width = math.min(textWidth(node.value) + 3, rect.w)
    widgets.outline(rect:moved(-2, 0):cutLeft(width), theme.COOL_LIGHT, 2)
  end
  widgets.label(rect, node.value, node.color or theme.TEXT)
end

---@param room Rect
function Tree:draw(room)
  local rows, seen = self:list(), math.max(room.h // theme.LINE, 1)
  local function scroll(top)
    self.top = math.clamp(top, 0, math.max(#rows - seen, 0))
  end
  scroll(self.top)
  pointer.area(room, {
    wheel = function(event)
      scroll(self.top - event.y * WHEEL_ROWS)
    end,
  })
  room = room:inset(0)
  widgets.scrollbar(room:cutRight(widgets.SCROLLBAR), self.top, seen, #rows, scroll)
  for index = self.top + 1, math.min(self.top + seen, #rows) do
    drawRow(self, room:cutTop(theme.LINE), rows[index])
  end
end

return Tree
