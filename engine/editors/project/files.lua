-- The cart's files: what is on disk, the documents opened from them, and how the two meet when
-- either changes. A file that is never opened stays a string of bytes.

local Aseprite = require "documents.aseprite"
local Document = require "documents.document"
local Image = require "documents.image"
local Map = require "documents.map"
local Recording = require "documents.recording"
local Text = require "documents.text"
local Tiled = require "documents.tiled"
local nearestColors = require("documents.palette").nearest

local KINDS = { image = Image, animation = Aseprite, map = Map, recording = Recording }

local files = { SHEET = "sprites.png", MAP = "map.csv", MAIN = "main.lua" }

local stored = {} ---@type table<string, string>
local documents = {} ---@type table<string, Document>
local disputed = {} ---@type table<string, true?>
local rereads = 0

-- The endings of other tools' files that can stand for one of ours.
local STAND_INS = { png = { "aseprite", "ase" }, csv = { "tmx", "tmj", "ldtk" } }
local USUAL_TILE_SIZE, MAX_PALETTE_BYTES, MOST_NAMED = 8, 3 * 255, 5
local tileSize = USUAL_TILE_SIZE
local artColors ---@type string? the palette, while the cart takes it from its art
local foreignSheet ---@type ImageDocument?

local roles = setmetatable({}, {
  __index = function(known, name)
    known[name] = formats.role(name) or false
    return known[name]
  end,
})

---@param name string
---@return string|false role "code", "test", "image", "map", "palette", "flags", "score",
---"animation" (Aseprite's), "frames" (a .json), "recording" or "foreign"
function files.role(name)
  return roles[name]
end

---Changes whenever a document or the disk does.
---@return integer
function files.clock()
  return Document.clock() + rereads
end

local function sortedKeys(...)
  local names, seen = {}, {}
  for _, set in ipairs { ... } do
    for name in pairs(set) do
      if not seen[name] then names[#names + 1] = name end
      seen[name] = true
    end
  end
  table.sort(names)
  return names
end

---Those on disk, and those made here.
---@return string[]
function files.names()
  local made = {}
  for name, document in pairs(documents) do
    made[name] = not document:isAbsent() or nil
  end
  return sortedKeys(stored, made)
end

---Those to choose from: also the deleted, which an undo brings back, and the usual sheet and map.
---@return string[]
function files.listed()
  local others = {
    [files.SHEET] = not files.standIn(files.SHEET) or nil,
    [files.MAP] = not files.standIn(files.MAP) or nil,
  }
  for name, document in pairs(documents) do
    if document.removed or not document:isAbsent() then others[name] = true end
  end
  return sortedKeys(stored, others)
end

---Names the first few, for a message.
---@param items {name: string}[]
---@return string
function files.few(items)
  local names = {}
  for i, item in ipairs(items) do
    names[i] = item.name
  end
  table.sort(names)
  return table.concat(names, ", ", 1, math.min(#names, MOST_NAMED))
    .. (#names > MOST_NAMED and (" and %d more"):format(#names - MOST_NAMED) or "")
end

---@param name string
---@return string?
function files.bytes(name)
  if documents[name] then return documents[name]:bytes() end
  return stored[name]
end

---Whether it has bytes, which this need not work out.
---@param name string
---@return boolean
function files.exists(name)
  if documents[name] then return not documents[name]:isAbsent() end
  return stored[name] ~= nil
end

---The Tiled, LDtk or Aseprite file that a new file of this name would hide from the game.
---@param name string
---@return string?
function files.standIn(name)
  local stem, ending = name:match("^(.*%.)(%a+)$")
  for _, other in ipairs(not files.exists(name) and STAND_INS[ending] or {}) do
    if files.exists(stem .. other) then return stem .. other end
  end
end

---As cart.lua has it on disk.
---@return integer
function files.tileSize()
  return tileSize
end

---Whether the palette comes from the cart's pictures, so that it cannot be edited.
---@return boolean
function files.paletteIsFromArt()
  return artColors ~= nil
end

-- As in a cart, a .hex file wins over a .gpl, which wins over the sheet's own colours.
local function paletteName(bytesOf)
  local found
  for _, set in ipairs { stored, documents } do
    for name in pairs(set) do
      local wins = roles[name] == "palette" and (not found or name:lower():find("%.hex$"))
      if wins and bytesOf(name) then found = name end
    end
  end
  return found
end

local function paletteReader(bytesOf)
  local time, source, colors
  return function()
    if artColors then return artColors end
    if time == files.clock() then return colors end
    local name = paletteName(bytesOf)
    local bytes = name and bytesOf(name) or stored[files.SHEET]
    if not colors or bytes ~= source then
      local read = name and formats.readPalette(name, formats.text(bytes))
      colors = read or name and colors or formats.sheetPalette(stored[files.SHEET])
    end
    time, source = files.clock(), bytes
    return colors
  end
end

local palettes = {
  edited = paletteReader(files.bytes),
  stored = paletteReader(function(name)
    return stored[name]
  end),
}

local everSeen, shownFor, shownColors = "", nil, ""

function palettes.shown()
  local colors = palettes.edited()
  if colors == shownFor then return shownColors end
  local lost = everSeen:sub(#colors + 1)
  everSeen, shownFor, shownColors = colors .. lost, colors, colors .. nearestColors(lost, colors)
  return shownColors
end

---The cart's colours, three bytes each.
files.palette = palettes.edited

---Those, and then the nearest of them to each colour that the palette has lost from its end. Pixels
---keep such a number, so that they are whole again if the colour comes back.
files.shownPalette = palettes.shown

---A file that does not exist opens blank, and is made only once it is edited.
---@param name string
---@return any
function files.open(name)
  local kind = KINDS[roles[name]] or name:lower():find("%.tmx$") and Tiled or Text
  documents[name] = documents[name]
    or Document.new(kind, name, stored[name], { palettes = palettes })
  return documents[name]
end

---The sprite sheet, to be looked at. One that is an Aseprite file is no document to be saved.
---@return ImageDocument
function files.sheet()
  local name = files.standIn(files.SHEET)
  if not name then return files.open(files.SHEET) end
  local old = foreignSheet
  if old and old.stored == stored[name] and old.savedPalette == palettes.stored() then
    return old
  end
  foreignSheet = Document.new(Image, name, stored[name], { palettes = palettes })
  return foreignSheet
end

---The file of a role that a cart has only one of, in whatever letter case.
---@param usual string its name if there is none yet
---@return TextDocument
function files.openSole(usual)
  if roles[usual] == "palette" then return files.open(paletteName(files.bytes) or usual) end
  for name in pairs(documents[usual] and {} or stored) do
    if name:lower() == usual then return files.open(name) end
  end
  return files.open(usual)
end

---@param name string
---@return Document?
function files.opened(name)
  return documents[name]
end

---The documents edited since their last save, in order of name. A new palette edits every image.
---@return Document[]
function files.modified()
  if palettes.edited() ~= palettes.stored() then
    for name in pairs(stored) do
      if roles[name] == "image" then files.open(name) end
    end
  end
  local list = {}
  for name, document in pairs(documents) do
    if document:modified() then list[#list + 1] = name end
  end
  table.sort(list)
  for i, name in ipairs(list) do
    list[i] = documents[name]
  end
  return list
end

---Those of them that differ from the disk, since edits can cancel out.
---@return Document[]
function files.unsaved()
  local list = {}
  for _, document in ipairs(files.modified()) do
    if document:bytes() ~= document.stored then list[#list + 1] = document end
  end
  return list
end

---The whole cart, as a save would leave it.
---@return table<string, string>
function files.all()
  local all = {}
  for name, bytes in pairs(stored) do
    all[name] = bytes
  end
  for _, document in ipairs(files.modified()) do
    all[document.name] = document:bytes()
  end
  return all
end

local function store(name, bytes)
  stored[name], rereads = bytes, rereads + 1
end

-- Colours from the art are only added to, as an open image's indices must keep their meaning.
local function readStyle()
  local info, sheet = formats.text(stored["cart.lua"] or ""), files.standIn(files.SHEET)
  if not (sheet or info:find("images") or info:find("tileSize")) then
    tileSize, artColors = USUAL_TILE_SIZE, nil
    return
  end
  local colors, fromImages, side = studio.style(stored)
  if not colors then return end
  local known, kept = {}, artColors or ""
  for color in kept:gmatch("...") do
    known[color] = ""
  end
  local fromArt = fromImages or (sheet and not paletteName(files.bytes))
  tileSize = side
  artColors = fromArt and (kept .. colors:gsub("...", known)):sub(1, MAX_PALETTE_BYTES) or nil
end

-- An image with no edits of its own means whatever its file does in the palette on disk.
local function followStoredPalette(before)
  if palettes.stored() == before then return end
  for name, document in pairs(documents) do
    local unedited = roles[name] == "image" and document.stamp == document.savedStamp
    ---@cast document ImageDocument
    if unedited and document.stored and document.savedPalette ~= palettes.stored() then
      document:adopt(document.stored)
    end
  end
end

---Takes up changes on disk. A document with edits of its own gets a `conflict` instead.
---@return string[]? taken the names
---@return string? problem
function files.reread()
  local found, problem = disk.read()
  if not found then return nil, problem end
  local taken, mine, palette = {}, {}, palettes.stored()
  for _, name in ipairs(sortedKeys(stored, found, documents)) do
    local document, bytes = documents[name], found[name]
    if document then document.conflict = disputed[name] and { bytes = bytes } end
    if bytes ~= stored[name] then
      local edited = document and document:bytes()
      if document and edited ~= stored[name] and edited ~= bytes then
        document.conflict = { bytes = bytes }
      else
        taken[#taken + 1], mine[name] = name, document
      end
    end
  end
  for _, name in ipairs(taken) do
    store(name, found[name])
  end
  if #taken > 0 then readStyle() end
  for name, document in pairs(mine) do
    document:adopt(found[name])
  end
  followStoredPalette(palette)
  return taken
end

---Gives a document a conflict with its file, which changed while no editor was watching.
---@param document Document
function files.dispute(document)
  disputed[document.name], document.conflict = true, { bytes = document.stored }
end

---@return Document?
function files.conflicted()
  local first
  for name, document in pairs(documents) do
    if document.conflict and (not first or name < first.name) then first = document end
  end
  return first
end

---@param document Document
---@param keepMine boolean
function files.resolve(document, keepMine)
  if not document.conflict then return end
  local bytes, palette = document.conflict.bytes, palettes.stored()
  disputed[document.name] = nil
  store(document.name, bytes)
  if keepMine then return document:keepOver(bytes) end
  document:adopt(bytes)
  followStoredPalette(palette)
end

local function markSaved(saved, unasked)
  for _, entry in ipairs(saved) do
    store(entry.document.name, entry.bytes)
  end
  for _, entry in ipairs(saved) do
    if not unasked then entry.document:seal() end
    entry.document:markSaved(entry.bytes)
  end
  for _, entry in ipairs(saved) do
    if entry.document.name == "cart.lua" then
      local palette = palettes.stored()
      readStyle()
      followStoredPalette(palette)
    end
  end
end

local function pendingWrites()
  local list = {}
  for i, document in ipairs(files.modified()) do
    list[i] = { document = document, bytes = document:bytes() }
  end
  return list
end

-- The palette goes first and deletions last, since each may depend on what came before.
local function inSavingOrder(entries)
  local function rank(entry)
    return roles[entry.document.name] == "palette" and 1 or entry.bytes and 2 or 3
  end
  table.sort(entries, function(a, b)
    if rank(a) ~= rank(b) then return rank(a) < rank(b) end
    return a.document.name < b.document.name
  end)
  return entries
end

---Writes the files whose bytes differ. One that fails keeps its edits, and holds back only what
---would do harm without it: images in a palette that is not on disk, and any deletion, which may
---be half of a renaming.
---@param unasked boolean? so that it does not end a step of undo
---@return integer written
---@return string? problem the first
function files.save(unasked)
  local saved, written, problem, paletteFailed = {}, 0, nil, false
  for _, entry in ipairs(inSavingOrder(pendingWrites())) do
    local name = entry.document.name
    local heldBack = (problem and not entry.bytes) or (paletteFailed and roles[name] == "image")
    if entry.bytes == stored[name] then
      saved[#saved + 1] = entry
    elseif not heldBack then
      local ok, failure = disk.write(name, entry.bytes, stored[name])
      if ok then
        saved[#saved + 1], written = entry, written + 1
      else
        problem, paletteFailed = problem or failure, paletteFailed or roles[name] == "palette"
      end
    end
  end
  markSaved(saved, unasked)
  return written, problem
end

---Saves the whole cart in a new folder, which is its place from then on.
---@param folder string
---@return string? problem
function files.saveIn(folder)
  local entries = pendingWrites()
  local ok, problem = disk.move(folder, files.all())
  if ok then markSaved(entries) end
  return problem
end

return files
