-- Choosing, making, renaming and deleting files. Like any edit, these reach the disk at a save.

local dialog = require "ui.dialog"
local files = require "project.files"
local menu = require "ui.menu"
local status = require "ui.status"
local tabs = require "frame.tabs"
local templates = require "frame.templates"

-- A browser keeps Ctrl+N for a new window.
local browser = { CREATE_KEYS = studio.inPage() and "Ctrl+J" or "Ctrl+N" }

-- Asks for the name of a file that the tab does not have yet.
local function askName(tab, title, stem, ending, accept)
  local body = ("It will be %sNAME%s."):format(tab.folder, ending)
  dialog.askName(title, body, stem, function(value)
    local name = tab.folder .. value:gsub("%" .. ending .. "$", "") .. ending
    local role, problem = formats.role(name)
    if not role or tabs.of(name) ~= tab then return problem or "That is no name for one." end
    problem = select(2, formats.checkNewName(name))
    if role == "score" and not problem then
      problem = select(2, formats.checkScore(name, templates[tab.id]))
    end
    if problem then return problem end
    if tab == tabs.MAP and files.standIn(name) then
      return files.standIn(name) .. " exists already."
    end
    for _, other in ipairs(files.names()) do
      if other:lower() == name:lower() and files.bytes(other) then
        return other .. " exists already."
      end
    end
    accept(files.open(name))
  end)
end

local function freeStem(tab)
  for number = 1, math.maxinteger do
    local stem = tab.noun:match("%l+$") .. number
    local name = tab.folder .. stem .. tab.ending
    if not files.exists(name) and not files.standIn(name) then return stem end
  end
end

---Asks for a name, and makes a file in the current editor.
function browser.create()
  local tab = tabs.current()
  askName(tab, "New " .. tab.noun, freeStem(tab), tab.ending, function(document)
    document:create(templates[tab.id])
    tabs.show(tab, document.name)
    if tab.editor.created then tab.editor.created(document) end
  end)
end

local function withCompanions(source, copy, edit)
  local carry = tabs.editor().carry
  if carry then return carry(source, copy, edit) end
  edit()
end

local function copyTo(title, removing)
  local tab, source = tabs.current(), tabs.document()
  local stem, ending = source.name:sub(#tab.folder + 1):match("^(.*)(%.%w+)$")
  askName(tab, title .. " " .. source.name, stem, ending, function(document)
    withCompanions(source, document, function()
      if removing then return document:renameFrom(source) end
      document:create(source:bytes())
    end)
    tabs.show(tab, document.name)
  end)
end

local function delete()
  local document = tabs.document()
  withCompanions(document, nil, function()
    document:swap(nil)
  end)
  local fate = disk.savesItself() and " is deleted. Undo brings it back"
    or " will be deleted when you save"
  status.say(document.name .. fate)
end

local function fileItem(name, tab)
  local item, document = menu.entry(name, tab.id, tabs.show, tab, name), files.opened(name)
  item.note = document and (document.removed and "deleted" or document:modified() and "●") or nil
  item.current = name == tabs.current().file
  return item
end

-- Whether the menu offers to duplicate, rename and delete the file that a tab has open.
local function isOwnFile(tab, name)
  if not name or not files.exists(name) or tabs.of(name) ~= tab then return false end
  return tab == tabs.MAP or files.role(name) == "recording" or name:find(tab.ending, 1, true)
end

---@param everyTab boolean or only the current one's files, and what can be done with them
---@return MenuEntry[]
function browser.items(everyTab)
  local current, items = tabs.current(), {}
  for _, name in ipairs(files.listed()) do
    local tab = tabs.of(name)
    if tab and files.role(name) ~= "palette" and (everyTab or tab == current) then
      items[#items + 1] = fileItem(name, tab)
    end
  end
  if everyTab then return items end
  local function add(...)
    items[#items + 1] = menu.entry(...)
  end
  add("New " .. current.noun .. "…", "plus", browser.create)
  items[#items].note = browser.CREATE_KEYS
  local name = current.file
  if isOwnFile(current, name) then
    add("Duplicate…", "copy", copyTo, "Duplicate", false)
    if name ~= files.MAIN then
      add("Rename…", "pencil", copyTo, "Rename", true)
      add("Delete", "trash", delete)
    end
  end
  if name and tabs.document().content.lines and current ~= tabs.CODE then
    add("Edit as text", "text", tabs.show, tabs.CODE, name)
  end
  return items
end

return browser
