-- Keeps unsaved work in a file outside the cart, so that it outlives a crash.
--
-- The file is HEADER, then for each document its name, the hash of the file that it was edited
-- from, and its bytes; then a hash of all that. A missing file has a flag of 0 before it.

local files = require "project.files"

local HEADER = "Cairn unsaved work 1\n"
local ENTRY, ENTRY_HEAD, CHECKSUM = "<s2 B i8 B s4", "<s2 B i8 B I4", "<i8"
local PAUSE = 20 -- frames without an edit, after which it is written
local LONGEST_WAIT = 180 -- and at the latest after this many

---@class Kept
---@field name string
---@field origin integer? the hash
---@field bytes string?

local recovery = {}

local keptAt, seenAt, quiet, waited = nil, nil, 0, 0

-- The hash of a document's file on disk. A large map's takes long, so the last is remembered.
local origins = {} ---@type table<Document, {bytes: string?, hash: integer?}>

local function originOf(document)
  local bytes = document.stored
  if not origins[document] or origins[document].bytes ~= bytes then
    origins[document] = { bytes = bytes, hash = bytes and formats.hash(bytes) }
  end
  return origins[document].hash
end

---@param entries Kept[]
---@return string
function recovery.encode(entries)
  local pieces, hash = { HEADER }, nil
  for i, entry in ipairs(entries) do
    local origin, bytes = entry.origin, entry.bytes or ""
    pieces[2 * i] =
      ENTRY_HEAD:pack(entry.name, origin and 1 or 0, origin or 0, entry.bytes and 1 or 0, #bytes)
    pieces[2 * i + 1] = bytes
  end
  local longest = 1
  for i, piece in ipairs(pieces) do
    hash, longest = formats.hash(piece, hash), #piece > #pieces[longest] and i or longest
  end
  pieces[#pieces + 1] = CHECKSUM:pack(hash)
  -- table.concat would copy a large map three times.
  local before, after =
    table.concat(pieces, "", 1, longest - 1), table.concat(pieces, "", longest + 1)
  return before .. pieces[longest] .. after
end

---@param data string
---@return Kept[]? entries nil if it is damaged, or of another version
function recovery.decode(data)
  local body = data:sub(1, -CHECKSUM:packsize() - 1)
  if body:sub(1, #HEADER) ~= HEADER or CHECKSUM:unpack(data, #body + 1) ~= formats.hash(body) then
    return nil
  end
  local entries, at = {}, #HEADER + 1
  while at <= #body do
    local ok, name, hasOrigin, origin, hasBytes, bytes, after =
      pcall(string.unpack, ENTRY, body, at)
    if not ok or not files.role(name) then return nil end
    entries[#entries + 1] = {
      name = name,
      origin = hasOrigin == 1 and origin or nil,
      bytes = hasBytes == 1 and bytes or nil,
    }
    at = after
  end
  return entries
end

---Those that differ from the files as they are now. With a palette come all its images, which would
---otherwise change with it.
---@param entries Kept[]
---@return Kept[]
function recovery.worthOffering(entries)
  local list, recolors = {}, false
  for _, entry in ipairs(entries) do
    recolors = recolors
      or files.role(entry.name) == "palette" and entry.bytes ~= files.bytes(entry.name)
  end
  for _, entry in ipairs(entries) do
    if entry.bytes ~= files.bytes(entry.name) or recolors and files.role(entry.name) == "image" then
      list[#list + 1] = entry
    end
  end
  return list
end

---Loads them as edits. Where the file has changed since, the user is left a conflict to settle.
---@param entries Kept[]
function recovery.restore(entries)
  for _, palettesFirst in ipairs { true, false } do
    for _, entry in ipairs(entries) do
      if (files.role(entry.name) == "palette") == palettesFirst then
        local document = files.open(entry.name)
        document:load(entry.bytes)
        if originOf(document) ~= entry.origin then files.dispute(document) end
      end
    end
  end
end

---Writes the file now, or removes it if nothing is unsaved.
---@return string? problem
function recovery.keep()
  local entries = {}
  for i, document in ipairs(#files.unsaved() > 0 and files.modified() or {}) do
    entries[i] = { name = document.name, origin = originOf(document), bytes = document:bytes() }
  end
  keptAt, waited = files.clock(), 0
  return select(2, disk.keep(#entries > 0 and recovery.encode(entries) or nil))
end

---Call it every frame, once any earlier work has been restored or discarded.
---@return string? problem
function recovery.update()
  if keptAt == files.clock() then return nil end
  quiet, waited = seenAt == files.clock() and quiet + 1 or 0, waited + 1
  seenAt = files.clock()
  for _, document in ipairs(waited == PAUSE // 2 and files.modified() or {}) do
    originOf(document) -- so that the frame that writes has less to do
  end
  if quiet >= PAUSE or waited >= LONGEST_WAIT then return recovery.keep() end
end

return recovery
