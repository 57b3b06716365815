-- Which editor is in view, which file each one has open, and whether the keys go to the game.

local dock = require "debug.dock"
local files = require "project.files"

---An editor is a view of one document. Only `draw` and `commands` are required.
---@class Editor
---@field draw fun(room: Rect, document: any)
---@field commands Command[]
---@field key (fun(event: Event): boolean)? sees keys before the commands do
---@field type fun(text: string)?
---@field keyUp fun(event: Event)?
---@field update (fun(): boolean?)? returns whether it looks different
---@field leave fun()? it is no longer in view, or has another file
---@field undone fun(document: Document)?
---@field companions (fun(): Document[])? other documents that it edits
---@field position (fun(): string?)?
---@field created fun(document: Document)? the user has just made that file
---@field carry fun(source: Document, copy: Document?, edit: fun())? runs an edit that copies, renames
---or deletes a file, and takes along the files that belong to that
---@field start fun()? once the cart's files are read
---@field keep fun()? notes in the preferences what it wants at the next start
---@field leastWidth integer? if it can do with less than the others
---@field hushes boolean? the game is silent while it has the keys

---@class Tab
---@field id string also its icon
---@field title string
---@field noun string what one of its files is called
---@field folder string
---@field ending string
---@field file string? the one that is open
---@field editor Editor? main.lua sets it, since the editors need this module

local tabs = {}

---@type Tab[]
tabs.list = {
  {
    id = "code",
    title = "Code",
    noun = "Lua file",
    folder = "",
    ending = ".lua",
    file = files.MAIN,
  },
  {
    id = "sprites",
    title = "Sprites",
    noun = "image",
    folder = "",
    ending = ".png",
    file = files.SHEET,
  },
  { id = "map", title = "Map", noun = "map", folder = "", ending = ".csv", file = files.MAP },
  { id = "sound", title = "Sound", noun = "sound", folder = "sounds/", ending = ".sound" },
  { id = "music", title = "Music", noun = "tune", folder = "music/", ending = ".music" },
}

tabs.CODE, tabs.SPRITES, tabs.MAP, tabs.SOUND, tabs.MUSIC = table.unpack(tabs.list)

local LAYERED_MAPS = { tmx = true, tmj = true, ldtk = true }

local current, keysToGame = tabs.CODE, false

---@return Tab
function tabs.current()
  return current
end

---@return Editor
function tabs.editor()
  return (assert(current.editor))
end

---@return boolean
function tabs.gameHasKeys()
  return keysToGame
end

---@param toGame boolean
function tabs.giveKeys(toGame)
  keysToGame = toGame
  studio.giveKeys(toGame)
  studio.hush(not toGame and current.editor.hushes == true)
end

---The tab that a file belongs in, or nil if no editor opens it.
---@param name string
---@return Tab?
function tabs.of(name)
  local role = files.role(name)
  if role == "test" then
    return (name:find("%.lua$") or name:find("%.replay$")) and tabs.CODE or nil
  end
  if role == "recording" then return name:find("^sounds/") and tabs.SOUND or tabs.MUSIC end
  if role == "animation" then return tabs.SPRITES end
  if role and LAYERED_MAPS[name:lower():match("%.(%a+)$")] then return tabs.MAP end
  for _, tab in ipairs(tabs.list) do
    if role and name:lower():sub(-#tab.ending) == tab.ending then return tab end
  end
  return role and tabs.CODE or nil
end

---The current editor's document, if it has one. A layered map takes the place of a missing CSV map.
---@return any
function tabs.document()
  if current == tabs.MAP then current.file = files.standIn(current.file) or current.file end
  return current.file and files.open(current.file)
end

---@param tab Tab
---@param name string? the file to open in it
function tabs.show(tab, name)
  if tab ~= current or (name and name ~= tab.file) then
    if current.file then tabs.document():seal() end
    if current.editor.leave then current.editor.leave() end
    dock.focused = false
  end
  current, tab.file = tab, name or tab.file
  for _, each in ipairs(tab.file and {} or files.names()) do
    if not tab.file and tabs.of(each) == tab then tab.file = each end
  end
  tabs.giveKeys(false)
end

return tabs
