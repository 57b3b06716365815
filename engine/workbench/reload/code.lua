-- The functions written in one version of a file: which closures came from each, which of the
-- file's top-level locals each uses, and which function of another version each has become.

local outline = require "reload.outline"

local code = {}

---@type table<function, string>
local bodies = {}

---@class Prototype: Outlined
---@field body string its compiled form
---@field line integer
---@field index integer
---@field parent? Prototype
---@field children Prototype[]
---@field upvalues { name: string, inParent: boolean, index: integer, topLocal?: string }[]
---@field birthplace integer the parent's instruction that makes it
---@field locals { name: string, start: integer, stop: integer, key?: string }[]
---@field size integer
---@field successor? Prototype
---@field ambiguous? boolean

---@class Version
---@field file string
---@field main Prototype
---@field prototypes Prototype[]
---@field byBody table<string, Prototype[]>
---@field topLocals string[] keys such as "speed#1", since a name can be declared twice

local function findTopLocals(main)
  local keys, counts = {}, {}
  for _, variable in ipairs(main.locals) do
    if variable.stop == main.size then
      counts[variable.name] = (counts[variable.name] or 0) + 1
      variable.key = variable.name .. "#" .. counts[variable.name]
      keys[#keys + 1] = variable.key
    end
  end
  return keys
end

-- The locals in scope take the registers in order. A local function's own scope starts just after
-- the instruction that makes it.
local function localInRegister(main, register, at)
  for _, variable in ipairs(main.locals) do
    if variable.start <= at + 1 and at < variable.stop then
      if register == 0 then return variable end
      register = register - 1
    end
  end
  return {}
end

local function addChildren(version, parent)
  for _, child in ipairs(parent.children) do
    table.insert(version.prototypes, child)
    child.index, child.parent = #version.prototypes, parent
    version.byBody[child.body] = version.byBody[child.body] or {}
    table.insert(version.byBody[child.body], child)
    for _, upvalue in ipairs(child.upvalues) do
      if not upvalue.inParent then
        upvalue.topLocal = parent.upvalues[upvalue.index + 1].topLocal
      elseif parent == version.main then
        upvalue.topLocal = localInRegister(parent, upvalue.index, child.birthplace).key
      end
    end
    addChildren(version, child)
  end
end

---Compiles a file, so a syntax error is raised here.
---@param edition Edition
---@param file string
---@return Version
function code.read(edition, file)
  local main = native.compile(edition, file)
  local version = { file = file, main = main, prototypes = {}, byBody = {} }
  version.topLocals = findTopLocals(main)
  addChildren(version, main)
  return version
end

local function groupBy(prototypes, field)
  local groups = {}
  for _, prototype in ipairs(prototypes) do
    groups[prototype[field]] = groups[prototype[field]] or {}
    table.insert(groups[prototype[field]], prototype)
  end
  return groups
end

local function pairInOrder(olds, news)
  for i, old in ipairs(olds) do
    old.successor = #olds == #news and news[i] or nil
  end
end

local function matchChildren(oldParent, newParent)
  local newsByName = groupBy(newParent.children, "name")
  for name, olds in pairs(groupBy(oldParent.children, "name")) do
    local news = newsByName[name] or {}
    pairInOrder(olds, news)
    -- One was added or removed, so order says nothing: only those left as they were are known.
    if #olds ~= #news then
      local newsByText = groupBy(news, "text")
      for text, sameOlds in pairs(groupBy(olds, "text")) do
        pairInOrder(sameOlds, newsByText[text] or {})
      end
    end
    for _, old in ipairs(olds) do
      old.ambiguous = not old.successor and #news > 0
      if old.successor then matchChildren(old, old.successor) end
    end
  end
end

local function addNames(version, edition)
  for index, outlined in ipairs(outline.read(native.source(edition, version.file))) do
    local prototype = version.prototypes[index]
    prototype.name, prototype.text = outlined.name, outlined.text
  end
end

---Sets the `successor` of each old function that has one: by enclosing name, own name and order.
---@param old Version
---@param new Version
function code.match(old, new)
  addNames(old, "old")
  addNames(new, "new")
  matchChildren(old.main, new.main)
end

---More than one only where the same function is written twice on one line.
---@param version Version
---@param closure function
---@return Prototype[]
function code.prototypesOf(version, closure)
  bodies[closure] = bodies[closure] or native.body(closure)
  return version.byBody[bodies[closure]] or {}
end

---The cart's file that a closure was written in, if any.
---@param closure function
---@return string?
function code.fileOf(closure)
  return (native.origin(closure) or ""):match("^@(.*)")
end

---Whether two closures, made from the same text of a file, are of the same function in it.
---@param a function
---@param b function
---@return boolean
function code.same(a, b)
  local source, first, last = native.origin(a)
  local otherSource, otherFirst, otherLast = native.origin(b)
  if source ~= otherSource or first ~= otherFirst or last ~= otherLast then return false end
  return first ~= last or native.body(a) == native.body(b)
end

---@param prototype Prototype
---@return string
function code.describe(prototype)
  if prototype.name ~= "" then return prototype.name end
  local parent = prototype.parent
  return parent and parent.parent and ("a function in " .. code.describe(parent)) or "a function"
end

return code
