-- One side of the game: a person or a bot, at a pad.

local Pad = require "cairn.pad"
local controls = require "controls"

---@class Seat
---@field pad Pad
---@field controls Controls
---@field player? integer
---@field bot? Bot

local seats = {}

-- Bots lower a piece at a row a frame, as a practised player would set it.
local BOT_HANDLING = { delay = 10, every = 2, soft = 60, up = "turn" }

---@param player integer
---@param handling Handling
---@param place Place
---@return Seat
function seats.person(player, handling, place)
  local pad = Pad.new():read(player) -- so that the click that began the game is not a tap in it
  return { player = player, pad = pad, controls = controls.new(handling, place) }
end

---@param skill Skill
---@param seed? integer
---@return Seat
function seats.bot(skill, seed)
  local bot = require("bot.player").new(skill, seed)
  return { bot = bot, pad = Pad.new(), controls = controls.new(BOT_HANDLING) }
end

---Call it once a frame.
---@param seat Seat
---@param game Game
---@return Intent
function seats.read(seat, game)
  local pad = seat.bot and seat.pad:hold(require("bot.player").play(seat.bot, game))
    or seat.pad:read(seat.player)
  return controls.read(seat.controls, pad, game.piece)
end

return seats
