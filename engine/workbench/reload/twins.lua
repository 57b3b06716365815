-- Finds which object of the new top level is which of the old one.
--
-- Objects at the same place are candidates. But an edit can point a variable at another object
-- (`scene = scenes.title` to `scenes.play`), so the candidates that look most alike go first.

local node = require "reload.node"

local twins = {}

local BEST = 10

local function likeness(old, new, sameCode)
  local birth = native.birth(old)
  if node.kind(old) ~= "table" or (birth > 0 and birth == native.birth(new)) then return BEST end
  local same, total = 0, 0
  for key, value in node.fields(old) do
    local kind, other = node.kind(value), node.get(new, key)
    if kind == "closure" then
      same = same + (node.kind(other) == kind and sameCode(value, other) and 1 or 0)
    elseif kind and kind == node.kind(other) or node.alike(value, other) then
      same = same + 1
    end
    total = total + 1
  end
  for key in node.fields(new) do
    if node.get(old, key) == nil then total = total + 1 end
  end
  return total == 0 and BEST - 1 or (BEST - 1) * same // total
end

---@param roots [any, any][] pairs that are twins for certain
---@param sameCode fun(old: function, new: function): boolean
---@return table<any, any> newOf
---@return table<any, any> oldOf
---@return any[] olds those that have a twin, as they were found
function twins.find(roots, sameCode)
  local newOf, oldOf, olds = {}, {}, {}
  local queues = {}
  for score = 0, BEST do
    queues[score] = { first = 1 }
  end

  local function offer(old, new)
    local kind = node.kind(old)
    if kind ~= node.kind(new) or newOf[old] or oldOf[new] then return end
    if kind == "closure" and not sameCode(old, new) then return end
    table.insert(queues[likeness(old, new, sameCode)], { old, new })
  end

  local function takeBest()
    for score = BEST, 0, -1 do
      local queue = queues[score]
      if queue[queue.first] then
        queue.first = queue.first + 1
        return queue[queue.first - 1]
      end
    end
    return nil
  end

  table.move(roots, 1, #roots, 1, queues[BEST])
  for pair in takeBest do
    local old, new = pair[1], pair[2]
    if not newOf[old] and not oldOf[new] then
      newOf[old], oldOf[new], olds[#olds + 1] = new, old, old
      for key, value in node.fields(old) do
        if node.kind(value) then offer(value, node.get(new, newOf[key] or key)) end
      end
    end
  end
  return newOf, oldOf, olds
end

return twins
