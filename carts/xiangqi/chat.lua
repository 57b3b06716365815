-- What two players online say to each other. Lines are kept ready wrapped, and only the latest.
local Players = require "cairn.players"
local layout = require "layout"
local script = require "view.script"

local MAX_LINES = 60
local MAX_CHARACTERS = 80

local LOG_HEIGHT, NAME_WIDTH = 26, 40 -- pixels

-- For players with no keyboard, or no language in common.
local PHRASES = {
  "你好 Hello!",
  "加油 Good luck!",
  "好棋 Nice move.",
  "哎呀 Oops!",
  "等一下 One moment.",
  "下得好 Well played!",
  "多謝 Thank you.",
  "再下一局 One more?",
}

---@class ChatLine
---@field player integer
---@field text string
---@field first boolean whether it starts a message, with its sender's name

---@class Chat
---@field lines ChatLine[]
---@field count integer messages ever sent

---@class Draft
---@field text string
---@field phrase integer the stock phrase last picked, or 0
---@field refused? boolean the last character typed is one that there is no picture of

local chat = { PHRASES = PHRASES }

---@return Chat
function chat.new()
  return { lines = {}, count = 0 }
end

---@return Draft
function chat.newDraft()
  return { text = "", phrase = 0 }
end

-- Adds a frame's typing to a draft.
---@param draft Draft
---@param keys string from `typed`
---@return boolean finished whether Enter was among the keys; what follows it is dropped
function chat.type(draft, keys)
  for character in keys:gmatch(utf8.charpattern) do
    if character == "\n" then return true end
    draft.refused = nil
    if character == "\b" then
      draft.text = draft.text:sub(1, (utf8.offset(draft.text, -1) or 1) - 1)
    elseif character:byte() >= (" "):byte() and utf8.len(character) then
      if not script.has(character) then
        draft.refused = true
      elseif utf8.len(draft.text) < MAX_CHARACTERS then
        draft.text = draft.text .. character
      end
    end
  end
  return false
end

-- Steps through the stock phrases and an empty line. It leaves a draft that was typed alone.
---@param draft Draft
---@param step integer 1 or -1
function chat.pickPhrase(draft, step)
  draft.refused = nil
  if draft.text ~= "" and draft.text ~= PHRASES[draft.phrase] then return end
  draft.phrase = (draft.phrase + step) % (#PHRASES + 1)
  draft.text = PHRASES[draft.phrase] or ""
end

---@param log Chat
---@param player integer
---@param message string a blank one is not sent
function chat.say(log, player, message)
  message = message:match("^ *(.-) *$")
  if message == "" then return end
  message = Players.name(player, NAME_WIDTH) .. ": " .. message
  for i, line in ipairs(script.wrap(message, layout.CHAT_WIDTH - 6)) do
    log.lines[#log.lines + 1] = { player = player, text = line, first = i == 1 }
    if #log.lines > MAX_LINES then table.remove(log.lines, 1) end
  end
  log.count = log.count + 1
  playSound("chat")
end

-- How many lines fit in the pane, going up or down from one of them. Chinese lines are taller.
---@param log Chat
---@param from integer
---@param step integer 1 or -1
---@return integer
function chat.fitting(log, from, step)
  local count, room = 0, LOG_HEIGHT
  while log.lines[from + count * step] do
    room = room - script.height(log.lines[from + count * step].text)
    if room < 0 then break end
    count = count + 1
  end
  return count
end

return chat
