-- A file being edited, with its undo history. It knows nothing of how it is shown.
--
-- Edits gather in an open group, which `seal` closes: one undo takes back one group. Every state
-- has a stamp, which undo brings back too, so "is it saved?" is a comparison of two numbers.
-- A kind of document adds `decode` and `encode`, between the file's bytes and its `content`.
--
-- One edit may change several documents, such as an image and its frames. They are then partners in
-- that edit: each has a group for it, and those are undone and redone together.

local MAX_HISTORY_BYTES = 128 << 20
local FIRST_STAMP, NEVER_SAVED = 0, -1

---@class Step
---@field redo fun()
---@field undo fun()
---@field weight integer roughly, the bytes that it holds on to

---@class Group
---@field steps Step[]
---@field before integer the stamps before and after it
---@field after integer?
---@field usedAt integer? when it was last done or undone
---@field weight integer
---@field partners table<Document, Group>? what is undone and redone with it
---@field loose boolean? each of those can also be undone alone

---@class Document
---@field name string
---@field content table
---@field stored string? the file as it is on disk
---@field conflict {bytes: string?}? a change on disk that clashes with the edits here
---@field readOnly string? why the editors only show it
---@field removed boolean the file is to be deleted
---@field renamedFrom Document?
---@field beganBlank boolean with no file
---@field stamp integer
---@field savedStamp integer
---@field undos Group[]
---@field redos Group[]
---@field open Group?
---@field weight integer
---@field cache {key: any, bytes: string}?
---@field decode fun(self: Document, bytes: string?): table
---@field encode fun(self: Document): string
local Document = {}
Document.__index = Document

local clock = 0

local function tick()
  clock = clock + 1
  return clock
end

---Changes whenever any document does.
---@return integer
function Document.clock()
  return clock
end

---@param base table? the kind to extend, if not Document itself
---@return table kind
function Document.kind(base)
  local kind = setmetatable({}, base or Document)
  kind.__index = kind
  return kind
end

---With no `stored` bytes the document starts blank, and no file is made until it is edited.
---@param kind table
---@param name string
---@param stored string?
---@param fields table? more of them, for `decode`
---@return any
function Document.new(kind, name, stored, fields)
  local self = setmetatable(fields or {}, kind)
  self.name, self.stored, self.removed = name, stored, false
  self.stamp, self.savedStamp, self.weight = FIRST_STAMP, FIRST_STAMP, 0
  self.beganBlank = stored == nil
  self.undos, self.redos = {}, {}
  self.content = self:decode(stored)
  return self
end

---Notes a change whose step will be recorded later.
function Document:noteChange()
  self.open = self.open or { steps = {}, before = self.stamp, weight = 0 }
  self.stamp = tick()
end

---@param step Step one that has been done
function Document:record(step)
  self:noteChange()
  table.insert(self.open.steps, step)
  self.open.weight = self.open.weight + step.weight
end

---Records the step for changes that have only been noted.
function Document:flush() end -- luacheck: no self

local function forgetOldest(self)
  while self.weight > MAX_HISTORY_BYTES and #self.undos > 1 do
    self.weight = self.weight - table.remove(self.undos, 1).weight
  end
end

function Document:seal()
  self:flush()
  local group = self.open
  if not group then return end
  self.open = nil
  if #group.steps == 0 then
    self.stamp = group.before
    tick()
    return
  end
  group.after, group.usedAt = self.stamp, self.stamp
  table.insert(self.undos, group)
  self.weight = self.weight + group.weight
  self.redos = {}
  forgetOldest(self)
end

local function takeBack(self, group)
  for i = #group.steps, 1, -1 do
    group.steps[i].undo()
  end
  self.stamp, group.usedAt = group.before, tick()
end

---Takes back the open group, as if it had never been.
function Document:cancel()
  self:flush()
  if self.open then takeBack(self, self.open) end
  self.open = nil
end

local function undoOwn(self)
  local group = table.remove(self.undos)
  takeBack(self, group)
  table.insert(self.redos, group)
  self.weight = self.weight - group.weight
end

local function redoOwn(self)
  local group = table.remove(self.redos)
  for _, step in ipairs(group.steps) do
    step.redo()
  end
  self.stamp, group.usedAt = group.after, tick()
  table.insert(self.undos, group)
  self.weight = self.weight + group.weight
end

local function holds(groups, group)
  for _, each in ipairs(groups) do
    if each == group then return true end
  end
  return false
end

-- Undoes or redoes a loose group in each partner where it comes next. Returns the other partners.
local function moveLoose(group, list, move)
  local left = {}
  for document, own in pairs(group.partners) do
    document:seal()
    if document[list][#document[list]] == own then
      move(document)
    elseif holds(document[list], own) then
      left[#left + 1] = document
    end
  end
  return left
end

---A partner's later edits are undone first, since they rest on what is taken back. A loose partner
---that has any is left alone.
---@return Document[]? left those loose partners; nil if there was nothing to undo
---@return Document[]? rewound the partners whose later edits were undone
function Document:undo()
  self:seal()
  local group, rewound = self.undos[#self.undos], {}
  if not group then return end
  if group.loose then return moveLoose(group, "undos", undoOwn), {} end
  for document, own in pairs(group.partners or { [self] = group }) do
    document:seal()
    local undos = document.undos
    while #undos > 0 and undos[#undos].after > own.after do
      document:undo()
      if rewound[#rewound] ~= document then rewound[#rewound + 1] = document end
    end
    if undos[#undos] == own then undoOwn(document) end
  end
  return {}, rewound
end

---Undoes an edit that turned out to be bad, and leaves nothing to redo.
function Document:retract()
  self:undo()
  self.redos = {}
end

---An edit that was made together with another document cannot be redone once that has had others.
---@return Document[]? left the loose partners that have earlier edits to redo; nil if nothing was done
function Document:redo()
  self:seal()
  local group = self.redos[#self.redos]
  if not group then return end
  if group.loose then return moveLoose(group, "redos", redoOwn) end
  local partners = group.partners or { [self] = group }
  for document, own in pairs(partners) do
    document:seal()
    if not holds(document.redos, own) then self.redos = {} end
  end
  if #self.redos == 0 then return end
  for document, own in pairs(partners) do
    while #document.redos > 0 and document.redos[#document.redos] ~= own do
      document:redo()
    end
    if #document.redos > 0 then redoOwn(document) end
  end
  return {}
end

---Runs `edit`, and makes all that it does to these documents one step of undo in any of them.
---@param documents Document[]
---@param edit fun()
---@param loose boolean? whether each is sound without the others' part
function Document.together(documents, edit, loose)
  for _, document in ipairs(documents) do
    document:seal()
  end
  local began, partners = tick(), {}
  edit()
  for _, document in ipairs(documents) do
    document:seal()
    local undos = document.undos
    while #undos > 1 and undos[#undos - 1].after > began do
      local later, group = table.remove(undos), undos[#undos]
      table.move(later.steps, 1, #later.steps, #group.steps + 1, group.steps)
      group.after, group.usedAt, group.weight =
        later.after, later.usedAt, group.weight + later.weight
    end
    local group = undos[#undos]
    if group and group.after > began then partners[document] = group end
  end
  for _, group in pairs(partners) do
    group.partners, group.loose = partners, loose
  end
end

---Of documents that are edited together, the one that an undo or a redo should go to.
---@param documents Document[]
---@param action "undo"|"redo"
---@return Document?
function Document.latest(documents, action)
  local best, bestTime = nil, 0
  for _, document in ipairs(documents) do
    local groups = document[action .. "s"]
    local time = #groups > 0 and groups[#groups].usedAt or 0
    if action == "undo" and document.open then time = document.stamp end
    if time > bestTime then
      best, bestTime = document, time
    end
  end
  return best
end

---Swaps in whole new content, or with none removes the file, as one group.
---@param content table?
function Document:swap(content)
  self:seal()
  local old, wasRemoved = self.content, self.removed
  local step = { weight = content and content.weight or 0 }
  function step.redo()
    self.content, self.removed = content or old, not content
  end
  function step.undo()
    self.content, self.removed = old, wasRemoved
  end
  step.redo()
  self:record(step)
  self:seal()
end

---As `decode`, for bytes that come from the editors. An image reads those in the edited palette.
---@param bytes string?
---@return table content
function Document:decodeEdited(bytes)
  return self:decode(bytes)
end

---Takes a whole file, or its absence, as an edit.
---@param bytes string?
function Document:load(bytes)
  self:swap(bytes and self:decodeEdited(bytes))
end

---Makes the file, blank if there are no `bytes`. An undo deletes it again.
---@param bytes string?
function Document:create(bytes)
  local content = self:decodeEdited(bytes)
  if self.beganBlank and self.stamp == FIRST_STAMP then
    self.content, self.removed = content, true
  end
  self:swap(content)
end

---Takes over another file's bytes, and removes that. An undo here brings the other back.
---@param source Document
function Document:renameFrom(source)
  Document.together({ self, source }, function()
    self:create(source:bytes())
    source:swap(nil)
  end)
  self.renamedFrom = source
end

---Brings back a deleted file, and any that were deleted with it.
function Document:revive()
  local last, documents = self.undos[#self.undos], { self }
  for partner in pairs(last and last.partners or {}) do
    if partner ~= self and partner.removed then documents[#documents + 1] = partner end
  end
  Document.together(documents, function()
    for _, document in ipairs(documents) do
      document:swap(document.content)
    end
  end)
end

---Whether a save would leave no file.
---@return boolean
function Document:isAbsent()
  return self.removed or (self.beganBlank and self.stamp == FIRST_STAMP)
end

---Notes that the file on disk is `bytes`, and is what the document holds.
---@param bytes string?
function Document:markSaved(bytes)
  self.stored, self.savedStamp, self.conflict = bytes, self.stamp, nil
end

---Gives way to the file on disk. An undo brings back what was here, unless that is only shown.
---@param bytes string?
function Document:adopt(bytes)
  self:swap(bytes and self:decode(bytes))
  self:seal()
  if self.readOnly then
    self.undos, self.weight = {}, 0
  end
  self:markSaved(bytes)
end

---Keeps what is here, to be saved over the file on disk.
---@param bytes string?
function Document:keepOver(bytes)
  self.stored, self.savedStamp, self.conflict = bytes, NEVER_SAVED, nil
  tick()
end

---Whether it has been edited since its last save, even by edits that cancel out.
---@return boolean
function Document:modified()
  return self.stamp ~= self.savedStamp
end

---Wraps a function of a document, so that it runs again only after a change or for another one.
---@generic F: function
---@param read F returns up to two values
---@return F
function Document.cached(read)
  local lastDocument, lastStamp, first, second
  return function(document)
    if document ~= lastDocument or document.stamp ~= lastStamp then
      first, second = read(document)
      lastDocument, lastStamp = document, document.stamp
    end
    return first, second
  end
end

---@param key any what the bytes depend on
---@return string
function Document:encoded(key)
  if not self.cache or self.cache.key ~= key then
    self.cache = { key = key, bytes = self:encode() }
  end
  return self.cache.bytes
end

---The file as a save would leave it.
---@return string?
function Document:bytes()
  if self:isAbsent() then return nil end
  if self.stamp == self.savedStamp then return self.stored end
  return self:encoded(self.stamp)
end

return Document
