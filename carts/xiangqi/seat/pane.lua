-- The pane under the board: its two tabs, scrolling, and writing a message.
local chat = require "chat"
local layout = require "layout"

local clicked = layout.clicked

---@class Pane
---@field tab "moves"|"chat"|"guide" the second tab is the chat online, and the guide offline
---@field scroll integer lines back from the newest
---@field log? Chat only online
---@field seen integer how many of the log's messages have been shown
---@field tapping? boolean X is held, and no arrow has been pressed with it
---@field draft? Draft the message being written

local pane = {}

pane.PLIES_PER_LINE = 2

---@param log? Chat
---@return Pane
function pane.new(log)
  return { tab = log and "chat" or "moves", scroll = 0, log = log, seen = 0 }
end

-- The lines that the open tab has, and the first and last of them that show.
---@param p Pane
---@param game Game
---@return integer total
---@return integer first
---@return integer last
function pane.window(p, game)
  local total, room = math.ceil(#game.plies / pane.PLIES_PER_LINE), layout.PANE_LINES
  if p.tab == "chat" then
    total = #p.log.lines
    local last = math.max(total - p.scroll, chat.fitting(p.log, 1, 1))
    return total, last + 1 - chat.fitting(p.log, last, -1), last
  end
  local last = math.max(total - p.scroll, math.min(total, room))
  return total, math.max(1, last - room + 1), last
end

local function show(p, tab)
  p.tab, p.scroll = tab, 0
end

local function scroll(p, game, lines)
  p.scroll = math.max(0, p.scroll + lines)
  local total, _, last = pane.window(p, game)
  p.scroll = total - last
end

---@param p Pane
function pane.update(p)
  if p.tab == "chat" then p.seen = p.log.count end
end

-- Holding X gives the pane the arrows, and a tap on X changes tab. Online, Y starts a message.
---@param p Pane
---@param pad Pad
---@param player integer
---@param game Game
---@return boolean used whether the board should ignore this frame's input
function pane.work(p, pad, player, game)
  local focused, second = pad.held.x, p.log and "chat" or "guide"
  if clicked(pad, "moves") or (focused and pad.pressed.left) then show(p, "moves") end
  if clicked(pad, second) or (focused and pad.pressed.right) then show(p, second) end
  if clicked(pad, "older") or (focused and pad.repeated.up) then scroll(p, game, 1) end
  if clicked(pad, "newer") or (focused and pad.repeated.down) then scroll(p, game, -1) end
  if pad.pressed.x then p.tapping = true end
  if focused and (pad.dx ~= 0 or pad.dy ~= 0) then p.tapping = false end
  if pad.released.x and p.tapping then show(p, p.tab == "moves" and second or "moves") end
  if p.log and (pad.pressed.y or (p.tab == "chat" and clicked(pad, "pane"))) then
    show(p, "chat")
    p.draft = chat.newDraft()
    textInput(true, player)
  end
  return focused or p.draft ~= nil
end

-- One frame of writing. Enter or A sends, B or a click elsewhere gives up.
---@param p Pane
---@param pad Pad
---@param player integer
function pane.write(p, pad, player)
  local keys, went = typed(player), pad.pressed
  local entered = chat.type(p.draft, keys)
  if went.up ~= went.down then chat.pickPhrase(p.draft, went.down and 1 or -1) end
  -- A key that types is never also a button here, however the keys are bound.
  local send = entered or (keys == "" and (went.a or went.start))
  local cancel = (keys == "" and went.b) or (pad.pointer.pressed and not clicked(pad, "pane"))
  if send then chat.say(p.log, player, p.draft.text) end
  if send or cancel then
    p.draft = nil
    textInput(false, player)
  end
end

return pane
