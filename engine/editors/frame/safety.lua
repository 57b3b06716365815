-- The questions that keep work from being lost: at the start, at a save, on a clash with a change
-- made outside, and at quitting.

local commands = require "ui.commands"
local dialog = require "ui.dialog"
local files = require "project.files"
local gamePane = require "frame.game_pane"
local live = require "project.live"
local openFiles = require "code.open_files"
local overlay = require "ui.overlay"
local pointer = require "ui.pointer"
local preferences = require "project.preferences"
local recovery = require "project.recovery"
local status = require "ui.status"
local tabs = require "frame.tabs"

local safety = {}

-- Whether the record of unsaved work must be left alone: the user has yet to restore or discard
-- what an earlier run left there, or has discarded this run's work and is quitting.
local recordFrozen = false
local savedAt ---@type integer? the files' clock when they last saved themselves
local afterConflicts ---@type fun()?
local asked ---@type {question: Overlay?, document: Document, bytes: string?}? the last conflict

local function tryToKeep(write)
  local problem = not recordFrozen and write()
  if problem then status.complain("Unsaved work has no safety copy: " .. problem) end
end

local function tryToKeepLayout(write)
  local problem = write()
  if problem then status.complain("The layout cannot be kept: " .. problem) end
end

---Writes the record of unsaved work now, and the preferences.
function safety.keep()
  for _, tab in ipairs(tabs.list) do
    if tab.editor.keep then tab.editor.keep() end
  end
  tryToKeepLayout(preferences.keep)
  tryToKeep(recovery.keep)
end

local function askForFolder(title, reason, after, refusal)
  local _, name = disk.place()
  local inFolder = disk.takes(files.SHEET)
  local function accept(folder)
    local problem = files.saveIn(folder)
    if problem then return problem end
    status.say("Saved in " .. disk.place())
    if after then after() end
  end
  local body = reason .. " Name a folder, and editing goes on in a copy there."
  dialog.prompt(title, body, inFolder and name .. "-copy" or "my-" .. name, accept, refusal)
end

-- Returns why the cart cannot be read, if it cannot.
local function takeUpChanges()
  local taken, problem = files.reread()
  if problem then status.complain(problem) end
  if taken and #taken > 0 then status.say("Changed on disk: " .. table.concat(taken, ", ")) end
  return problem
end

-- What cannot be saved now is left to the record of unsaved work, and to the next edit.
local function saveUnasked()
  if savedAt == files.clock() or recordFrozen or not disk.savesItself() then return end
  live.overlook(function()
    local problem = not files.conflicted() and select(2, files.save(true))
    if problem and not takeUpChanges() and not files.conflicted() then
      status.complain("Not saved: " .. problem)
    end
  end)
  savedAt = files.clock()
end

-- Why a save needs a new folder, if it does.
local function whyNotInPlace(unreadable)
  if not disk.takes(files.MAIN) then
    return unreadable and unreadable .. "." or "This cart cannot be changed in place."
  end
  for _, document in ipairs(files.unsaved()) do
    if not disk.takes(document.name) then
      return "A single Lua file cannot hold " .. document.name .. "."
    end
  end
end

---@param after fun()? runs once everything is saved
function safety.save(after)
  local unreadable = takeUpChanges()
  if files.conflicted() then
    afterConflicts = commands.bind(safety.save, after)
    return
  end
  local reason = whyNotInPlace(unreadable)
  if reason then return askForFolder("Save as a folder", reason, after) end
  live.flush() -- so that an edit which is still held back is not left as a draft
  live.finishLine()
  local written, problem = files.save()
  safety.keep()
  if problem then
    print("cairn: " .. problem)
    return askForFolder("Cannot save", problem .. ".\nYour edits are still here.", after, "Not now")
  end
  status.say(
    disk.savesItself() and "Every change is saved as you make it"
      or written == 0 and "Nothing to save"
      or ("Saved %d file%s"):format(written, written > 1 and "s" or "")
  )
  if after then after() end
end

function safety.saveElsewhere()
  askForFolder("Save as", "The cart stays as it was last saved.")
end

local function quit()
  studio.ask("quit")
end

function safety.quit()
  saveUnasked()
  local unsaved = files.unsaved()
  safety.keep()
  if #unsaved == 0 then return quit() end
  local function discard()
    disk.keep(nil)
    recordFrozen = true
    quit()
  end
  dialog.ask {
    title = "Save before quitting?",
    body = "Not saved: " .. files.few(unsaved) .. ".",
    choices = {
      { label = "Save and quit", run = commands.bind(safety.save, quit) },
      { label = "Discard", run = discard },
      { label = "Cancel" },
    },
  }
end

local function askAboutConflict(document)
  local deleted = not document.conflict.bytes
  dialog.ask {
    title = document.name .. (deleted and " was deleted" or " changed on disk"),
    body = "You have edited it here too. Keep yours, and the next save replaces the file. "
      .. "Take theirs, and Undo still brings yours back.",
    insists = true,
    choices = {
      { label = "Keep mine", run = commands.bind(files.resolve, document, true) },
      { label = "Take theirs", run = commands.bind(files.resolve, document, false) },
    },
  }
  asked = { question = overlay.current(), document = document, bytes = document.conflict.bytes }
end

-- The file may change again, or change back, while the question about it is open.
local function dropStaleQuestion()
  if not asked or asked.question ~= overlay.current() then return false end
  local conflict = asked.document.conflict
  if conflict and conflict.bytes == asked.bytes then return false end
  overlay.close()
  return true
end

local function offerCopy()
  if disk.takes(files.MAIN) then return end
  askForFolder("Make a copy to edit", "A packed or bundled cart is never changed.", nil, "Later")
end

-- The game began from the saved files, so it starts again from these.
local function restore(entries)
  recovery.restore(entries)
  for _, entry in ipairs(entries) do
    if entry.name:find("%.lua$") then openFiles.add(entry.name) end
  end
  gamePane.restart(true)
end

local function offer(entries)
  recordFrozen = true
  local function decide(restoring)
    recordFrozen = false
    if restoring then restore(entries) end
    safety.keep()
    offerCopy()
  end
  dialog.ask {
    title = "Restore unsaved work?",
    body = "The editors were last closed with unsaved changes to " .. files.few(entries) .. ".",
    insists = true,
    choices = {
      { label = "Restore", run = commands.bind(decide, true) },
      { label = "Discard", run = commands.bind(decide, false) },
    },
  }
end

function safety.start()
  local kept = disk.kept()
  local entries = kept and recovery.decode(kept)
  if kept and not entries then
    local path, problem = disk.setAside()
    local message = problem or ("Unsaved work cannot be read, and was set aside as " .. path)
    print("cairn: " .. message)
    status.complain(message)
  end
  entries = recovery.worthOffering(entries or {})
  if #entries > 0 then return offer(entries) end
  offerCopy()
end

---Call it every frame.
---@return boolean changed
function safety.update()
  if pointer.dragging() then return false end
  local changed = disk.stirred()
  if changed then takeUpChanges() end
  changed = dropStaleQuestion() or changed
  saveUnasked()
  tryToKeepLayout(preferences.update)
  tryToKeep(recovery.update)
  if overlay.current() then return changed end
  local conflicted, after = files.conflicted(), afterConflicts
  if conflicted then
    askAboutConflict(conflicted)
  elseif after then
    afterConflicts = nil
    after()
  end
  return changed or conflicted ~= nil or after ~= nil
end

return safety
