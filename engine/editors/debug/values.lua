-- The game's values as a tree: the expressions that the user watches, then each scope. The debugger
-- has one for the call that it is stopped in, and the inspector one for the game between frames.

local Tree = require "ui.tree"
local commands = require "ui.commands"
local live = require "project.live"
local places = require "debug.places"
local plot = require "debug.plot"
local session = require "debug.session"
local theme = require "ui.theme"

local PAGE = 100 -- rows of a table, after which come ranges of them
local REST_FRAMES = 3 -- between two looks at a game that plays, for each millisecond that one takes

local COLORS = { number = theme.ACCENT, string = theme.GOOD_LIGHT, boolean = theme.WARM }
COLORS["nil"], COLORS["function"] = theme.WARM, theme.FAINT

---@class Values
---@field tree Tree
---@field watched string[]
---@field inCall boolean? it looks from the debugger's call
---@field edit fun(node: table)? called for a click on a value
---@field changed fun()? called when the list of watches changes
---@field glimpsed table<string, table> what `glimpse` has looked up, by expression
---@field version integer? the session's, at the last look
---@field rest number the frames until it may look again
local Values = {}
Values.__index = Values

local function openFunction(node)
  local file, line = places.find(node.value)
  if file and line then places.open(file, line) end
end

local function list(self, scope, expression, first, most)
  local nodes, refusal =
    debugger.list(scope, self.inCall and session.call or nil, expression, first, most)
  for _, node in ipairs(nodes or {}) do
    node.id, node.color = node.path, node.value == "nan" and theme.ERROR_LIGHT or COLORS[node.type]
    node.edit = node.type == "function" and openFunction or self.edit
  end
  return nodes or { { label = expression, value = refusal, color = theme.FAINT } }
end

local function group(label, scope, open, file)
  return {
    label = label,
    id = label .. tostring(open),
    group = true,
    open = open,
    scope = scope,
    file = file,
  }
end

local function roots(self)
  local nodes, inCall = {}, self.inCall and #session.calls > 0
  for i, expression in ipairs(self.watched) do
    nodes[i] = list(self, "value", expression, 0, 1)[1]
    nodes[i].watched = i
  end
  for _, scope in ipairs(inCall and { "Locals", "Upvalues" } or {}) do
    nodes[#nodes + 1] = group(scope, scope, true)
  end
  nodes[#nodes + 1] = group(inCall and "File" or "main.lua", "File", not inCall)
  nodes[#nodes + 1] = group("Globals", "Globals", not inCall)
  if not inCall then nodes[#nodes + 1] = group("Other files", "Modules", false) end
  return nodes
end

-- In a file and among the globals, what a game changes comes before its constants and functions.
local function scopeNodes(self, node, most)
  local ranks, sorts = { {}, {}, {} }, node.scope == "File" or node.scope == "Globals"
  for _, each in ipairs(list(self, node.scope, node.file or "", 0, most)) do
    if node.scope == "Modules" and each.path then
      each = group(each.label, "File", false, each.path)
    end
    local rank = each.type == "function" and 3 or each.label:find("^%u") and 2 or 1
    table.insert(ranks[sorts and rank or 1], each)
  end
  return commands.join(table.unpack(ranks))
end

-- At most PAGE ranges, so that any field of a large table is a few clicks away.
local function addRanges(nodes, path, first, after)
  local span = PAGE
  while after - first > span * PAGE do
    span = span * PAGE
  end
  for start = first // span * span, after - 1, span do
    local from, to = math.max(start, first), math.min(start + span, after)
    local label = ("%d to %d"):format(from + 1, to)
    nodes[#nodes + 1] = {
      label = label,
      id = from .. "+" .. span,
      group = true,
      opens = true,
      of = path,
      from = from,
      to = to,
    }
  end
end

local function fieldNodes(self, node)
  local path, from = node.of or node.path, node.from or 0
  local split = node.of and node.to - from > PAGE
  local nodes = split and {} or list(self, "fields", path, from, PAGE)
  if split then addRanges(nodes, path, from, node.to) end
  if from == 0 and (nodes.whole or 0) > PAGE then addRanges(nodes, path, PAGE, nodes.whole) end
  return nodes
end

local function actionsOf(self, node)
  local actions = {}
  local function add(icon, hint, action, ...)
    actions[#actions + 1] = { icon = icon, hint = hint, run = commands.bind(action, ...) }
  end
  if node.path and not node.watched then
    add("pin", "Watch it at the top", self.watch, self, node.path)
  end
  local sameInDebugger = self.inCall or #session.calls == 0
  if node.path and sameInDebugger and not node.path:find("__local(", 1, true) then
    local hint = "Who set this? Go back to the line that last changed " .. node.label
    add("who", hint, session.whoSet, node.path)
    add("plot", "Plot it over the whole run", plot.show, node.path)
  end
  if node.watched then add("cross", "Stop watching it", self.forget, self, node.watched) end
  return actions
end

---@param self table with any of `watched`, `inCall`, `edit` and `changed`
---@return Values
function Values.new(self)
  local function childrenOf(node, most)
    if not node then return roots(self) end
    return node.scope and scopeNodes(self, node, most) or fieldNodes(self, node)
  end
  self.watched, self.glimpsed, self.rest = self.watched or {}, {}, 0
  self.tree = Tree.new(childrenOf, function(node)
    return actionsOf(self, node)
  end)
  return setmetatable(self, Values)
end

---Puts an expression at the top.
---@param expression string
function Values:watch(expression)
  for i = #self.watched, 1, -1 do
    if self.watched[i] == expression then table.remove(self.watched, i) end
  end
  table.insert(self.watched, 1, expression)
  self.tree.top = 0
  self.tree:refresh()
  if self.changed then self.changed() end
end

---@param index integer
function Values:forget(index)
  table.remove(self.watched, index)
  self.tree:refresh()
  if self.changed then self.changed() end
end

---Looks at the game again, if it may have changed. Call it every frame while it is in view.
---@return boolean looked
function Values:follow()
  local news = session.news
  local playing = news.state == "idle" and not news.paused
  self.rest = self.rest - 1
  if self.version == session.version or news.state == "busy" or news.state == "stepping" then
    return false
  elseif self.rest > 0 and playing then
    return false
  end
  local began = studio.clock()
  self.version, self.glimpsed = session.version, {}
  self.tree:refresh(playing and not live.news().done)
  self.tree:list()
  self.rest = (studio.clock() - began) * REST_FRAMES
  return true
end

---A line about an expression's value, if it has one.
---@param expression string
---@return string?
function Values:glimpse(expression)
  self:follow()
  self.glimpsed[expression] = self.glimpsed[expression] or list(self, "value", expression, 0, 1)[1]
  local node = self.glimpsed[expression]
  return node.path and node.type ~= "function" and expression .. " = " .. node.value or nil
end

Values.ofDebugger = Values.new { inCall = true }

return Values
