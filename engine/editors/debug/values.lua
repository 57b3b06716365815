-- The game's values as a tree: the expressions that the user watches, then each scope of the call.

local Tree = require "ui.tree"
local plot = require "debug.plot"
local session = require "debug.session"
local theme = require "ui.theme"

local COLORS = { number = theme.ACCENT, string = theme.GOOD_LIGHT, boolean = theme.WARM }
COLORS["nil"], COLORS["function"] = theme.WARM, theme.FAINT

local values = {}

local watched = {} ---@type string[]

local function list(scope, expression, most)
  local nodes, refusal = debugger.list(scope, session.call, expression, most)
  for _, node in ipairs(nodes or {}) do
    node.id, node.color = node.path, node.value == "nan" and theme.ERROR_LIGHT or COLORS[node.type]
  end
  return nodes or { { label = expression, value = refusal, color = theme.FAINT } }
end

local function roots()
  local nodes, inCall = {}, #session.calls > 0
  for i, expression in ipairs(watched) do
    nodes[i] = list("value", expression, 1)[1]
    nodes[i].watched = i
  end
  for _, scope in ipairs(inCall and { "Locals", "Upvalues" } or {}) do
    nodes[#nodes + 1] = { label = scope, group = true, open = true }
  end
  for _, scope in ipairs { "File", "Globals" } do
    nodes[#nodes + 1] =
      { label = scope, id = scope .. tostring(inCall), group = true, open = not inCall }
  end
  return nodes
end

local function childrenOf(node, most)
  if not node then return roots() end
  return node.group and list(node.label, "", most) or list("fields", node.path, most)
end

local function actionsOf(node)
  local actions = {}
  local function add(icon, hint, action, argument)
    local function run()
      action(argument)
    end
    actions[#actions + 1] = { icon = icon, hint = hint, run = run }
  end
  if node.path then
    local hint = "Who set this? Go back to the line that last changed " .. node.label
    add("who", hint, session.whoSet, node.path)
    add("plot", "Plot it over the whole run", plot.show, node.path)
  end
  if node.watched then add("cross", "Stop watching it", values.forget, node.watched) end
  return actions
end

values.tree = Tree.new(childrenOf, actionsOf)

---Puts an expression at the top.
---@param expression string
function values.watch(expression)
  for i = #watched, 1, -1 do
    if watched[i] == expression then table.remove(watched, i) end
  end
  table.insert(watched, 1, expression)
  values.tree.top = 0
  values.tree:refresh()
end

---@param index integer
function values.forget(index)
  table.remove(watched, index)
  values.tree:refresh()
end

local version, glimpsed = nil, {}

local function followGame()
  local state = session.news.state
  if version == session.version or state == "busy" or state == "stepping" then return end
  version, glimpsed = session.version, {}
  values.tree:refresh()
end

---A line about an expression's value, if it has one.
---@param expression string
---@return string?
function values.glimpse(expression)
  followGame()
  glimpsed[expression] = glimpsed[expression] or list("value", expression, 1)[1]
  local node = glimpsed[expression]
  return node.path and node.type ~= "function" and expression .. " = " .. node.value or nil
end

---@param room Rect
function values.draw(room)
  followGame()
  values.tree:draw(room)
end

return values
