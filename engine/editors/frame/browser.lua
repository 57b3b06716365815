-- Choosing, making, renaming and deleting files. Like any edit, these reach the disk at a save.

local dialog = require "ui.dialog"
local files = require "project.files"
local status = require "ui.status"
local tabs = require "frame.tabs"
local templates = require "score.templates"

-- A browser keeps Ctrl+N for a new window.
local browser = { CREATE_KEYS = studio.inPage() and "Ctrl+J" or "Ctrl+N" }

-- Asks for the name of a file that the tab does not have yet.
local function askName(tab, title, stem, ending, accept)
  local body = ("It will be %sNAME%s."):format(tab.folder, ending)
  dialog.prompt(title, body, stem, function(value)
    local name = tab.folder .. value:gsub("%" .. ending .. "$", "") .. ending
    local role, problem = formats.role(name)
    if value == "" then return "Type a name." end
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
  local document = files.opened(name)
  return {
    label = name,
    icon = tab.id,
    note = document and (document.removed and "deleted" or document:modified() and "●") or nil,
    current = name == tabs.current().file,
    run = function()
      tabs.show(tab, name)
    end,
  }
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
  local function add(label, icon, run, note)
    items[#items + 1] = { label = label, icon = icon, run = run, note = note }
  end
  add("New " .. current.noun .. "…", "plus", browser.create, browser.CREATE_KEYS)
  local name = current.file
  if
    name
    and files.bytes(name)
    and tabs.of(name) == current
    and (
      current == tabs.MAP
      or files.role(name) == "recording"
      or name:find(current.ending, 1, true)
    )
  then
    add("Duplicate…", "copy", function()
      copyTo("Duplicate", false)
    end)
    if name ~= files.MAIN then
      add("Rename…", "pencil", function()
        copyTo("Rename", true)
      end)
      add("Delete", "trash", delete)
    end
  end
  if name and tabs.document().content.lines and current ~= tabs.CODE then
    add("Edit as text", "text", function()
      tabs.show(tabs.CODE, name)
    end)
  end
  return items
end

return browser
