-- One screen's place at the table. Offline there is one seat, whoever sits at the machine. Online
-- each player has one. Every peer runs every seat from that player's input, so all of this is
-- shared state, and `drawFor` only chooses which seat to show.
local Pad = require "cairn.pad"
local board = require "rules.board"
local dialogs = require "seat.dialogs"
local hand = require "seat.hand"
local layout = require "layout"
local match = require "match"
local pane = require "seat.pane"

local TURN_BOARD_AFTER = 30 -- frames to see a move land before the board turns

---@class Preferences
---@field icons boolean pieces as icons, not characters
---@field turnBoard boolean at one machine, the side to move is at the bottom
---@field music boolean

-- What a player can ask for that only the cart as a whole can do.
---@alias Wish "again"|"next"|"retry"|"list"|"title"

---@class Seat
---@field player integer
---@field pads Pad[] its player's and, offline, player 2's too
---@field preferences Preferences
---@field shared boolean it plays both sides
---@field side integer the side that it speaks for now
---@field bottom integer the side shown at the bottom
---@field hand Hand
---@field pane Pane
---@field dialog? Dialog
---@field exercise? integer the one of a lesson that its hand was set up for
---@field browser? Browser while it reviews the game
---@field resultShown boolean

local seat = {}

---@param player integer
---@param preferences Preferences
---@param m Match
---@param lowerPane Pane
---@return Seat
function seat.new(player, preferences, m, lowerPane)
  local side = match.sideOf(m, player)
  -- Reading the pads now keeps the click that began the match from counting again.
  local pads = { Pad.new():read(player) }
  if not online() then pads[2] = Pad.new():read(2) end
  local shared = m.entrants[-side].player == player
  if shared then side = m.game.pos.side end
  return {
    player = player,
    pads = pads,
    preferences = preferences,
    shared = shared,
    side = side,
    bottom = side,
    hand = hand.new(m),
    pane = lowerPane,
    resultShown = false,
  }
end

-- Returns whether the board is about to turn, when a click would land on the wrong point.
local function followTurn(s, m)
  if not s.shared or m.over then return false end
  s.side = m.game.pos.side
  if not s.preferences.turnBoard then
    s.bottom = board.RED
  elseif m.turnAge >= TURN_BOARD_AFTER or s.dialog then
    s.bottom = s.side
  end
  return s.preferences.turnBoard and s.bottom ~= s.side
end

local function browse(s, m, pad)
  local outcome = require("seat.browser").work(s.browser, m, pad)
  if outcome ~= "done" then return outcome end
  s.browser = nil
  dialogs.openResult(s, m)
end

local function work(s, m, pad, turning)
  if s.pane.draft then return pane.write(s.pane, pad, s.player) end
  if s.dialog then return dialogs.work(s, m, pad) end
  if s.browser then return browse(s, m, pad) end
  if dialogs.openIfAsked(s, m, pad) or pane.work(s.pane, pad, s.player, m.game) then return end
  if pad.pressed.y or layout.clicked(pad, "hint") then match.askHint(m, s.side) end
  if not turning then hand.work(s.hand, pad, m, s.side, s.bottom) end
  if s.hand.risk then dialogs.openRisk(s, m) end
end

-- Runs one frame of the seat's input.
---@param s Seat
---@param m Match
---@return Wish?
function seat.update(s, m)
  local turning, wish = followTurn(s, m), nil
  if m.tuition and m.tuition.index ~= s.exercise then
    s.exercise, s.hand = m.tuition.index, hand.new(m)
  end
  dialogs.update(s, m)
  pane.update(s.pane)
  hand.update(s.hand, m, s.side)
  if s.browser then require("seat.browser").update(s.browser, m) end
  for i, pad in ipairs(s.pads) do
    pad:read(s.player + i - 1)
    wish = work(s, m, pad, turning) or wish
  end
  return wish
end

return seat
