-- A challenge is a number that gives everyone the same game. This is the dial that takes one:
-- typed, turned a digit at a time with the directions, or clicked.

local Label = require "cairn.label"
local Random = require "cairn.random"

local DIGITS, MOST_DIGITS = 4, 7
local STEP, DIGIT_HEIGHT, ARROW_HEIGHT = 16, 18, 11 -- an arrow above and below each digit
local BUTTONS_TOP, BUTTON_WIDTH, BUTTON_HEIGHT = 44, 38, 12
local BUTTONS = { "Ⓑ Back", "Ⓧ Roll", "Ⓐ Play" }
local BACK, ROLL, PLAY = 1, 2, 3
local LARGE = { align = "center", scale = 2 }

---@class ChallengeOptions
---@field digits? integer 4 by default, and at most 7
---@field first? integer[] the least and the most that the first digit may be
---@field number? integer a random one by default
---@field x? number the middle
---@field y? number the top; the dial is 56 pixels high
---@field sounds? { move: string?, change: string?, choose: string?, refuse: string?, back: string? }

---@class Challenge
---@field number integer
---@field place integer the digit being changed, from 1 at the left
---@field digits integer
---@field x number
---@field y number
---@field sounds table<string, string>
---@field private first integer[]
local Challenge = {}
Challenge.__index = Challenge

---The seed that a number stands for. It is the same on every machine and in every version.
---@param number integer
---@param name? string such as a mode, so that one number gives each mode another game
---@return integer seed from 0 to 2^31 - 1
function Challenge.seed(number, name)
  local mixed = math.tointeger(number) or error("seed: the number must be a whole number", 2)
  for i = 1, #(name or "") do
    mixed = (mixed ~ string.byte(name or "", i) << 32) * 0x100000001b3
  end
  return Random.new(mixed):int(0, 0x7fffffff)
end

---@param options? ChallengeOptions
---@return Challenge
function Challenge.new(options)
  options = options or {}
  local dial = setmetatable({
    number = 0,
    place = 1,
    digits = options.digits or DIGITS,
    first = options.first or { 0, 9 },
    x = options.x or 64,
    y = options.y or 40,
    sounds = options.sounds or {},
  }, Challenge)
  if dial.digits < 1 or dial.digits > MOST_DIGITS then
    error(("Challenge.new: a dial has 1 to %d digits"):format(MOST_DIGITS), 2)
  end
  dial:set(options.number)
  return dial
end

-- What a 1 in this place is worth.
local function unitOf(dial, place)
  local unit = 1
  for _ = place + 1, dial.digits do
    unit = unit * 10
  end
  return unit
end

local function rangeOf(dial, place)
  if place == 1 then return dial.first[1], dial.first[2] end
  return 0, 9
end

---Shows a number. Given nil, or anything else that the dial cannot show, it takes a random one.
---@param number? integer
function Challenge:set(number)
  local unit, low, high = unitOf(self, 1), rangeOf(self, 1)
  low, high = low * unit, (high + 1) * unit - 1
  local whole = type(number) == "number" and math.tointeger(number)
  self.number = whole and whole >= low and whole <= high and whole or math.random(low, high)
  self.place = 1
end

---A number with all of its digits, such as "0042".
---@param number? integer the dial's own by default
---@return string
function Challenge:format(number)
  return ("%0" .. self.digits .. "d"):format(number or self.number)
end

local function digitAt(dial, place)
  return dial.number // unitOf(dial, place) % 10
end

local function setDigit(dial, digit)
  dial.number = dial.number + (digit - digitAt(dial, dial.place)) * unitOf(dial, dial.place)
end

local function turn(dial, by)
  local low, high = rangeOf(dial, dial.place)
  setDigit(dial, (digitAt(dial, dial.place) - low + by) % (high - low + 1) + low)
  return "change"
end

local function shift(dial, by)
  dial.place = (dial.place - 1 + by) % dial.digits + 1
  return "move"
end

local function typeIn(dial, character)
  if character == "\b" then return shift(dial, -1) end
  local digit, low, high = tonumber(character), rangeOf(dial, dial.place)
  if digit < low or digit > high then return "refuse" end
  setDigit(dial, digit)
  shift(dial, 1)
  return "change"
end

local function push(dial, which)
  if which == BACK then return "back" end
  if which == PLAY then return "choose" end
  dial:set(nil)
  return "change"
end

local function click(dial, at)
  local x, y = at.x - dial.x, at.y - dial.y
  if y >= BUTTONS_TOP and y < BUTTONS_TOP + BUTTON_HEIGHT then
    local which = math.floor(x / BUTTON_WIDTH + #BUTTONS / 2) + 1
    return BUTTONS[which] and push(dial, which) or nil
  end
  local place, height = math.floor(x / STEP + dial.digits / 2) + 1, DIGIT_HEIGHT + 2 * ARROW_HEIGHT
  if place < 1 or place > dial.digits or y < 0 or y >= height then return nil end
  dial.place = place
  return turn(dial, y < height / 2 and 1 or -1)
end

local function respond(dial, pad, characters)
  local event, went = nil, pad.pressed
  for character in characters:gmatch("[%d\b]") do
    event = typeIn(dial, character)
  end
  if went.a or went.start then return push(dial, PLAY) end
  if went.b then return push(dial, BACK) end
  if went.x then return push(dial, ROLL) end
  if went.left ~= went.right then return shift(dial, went.left and -1 or 1) end
  if went.up ~= went.down then return turn(dial, went.up and 1 or -1) end
  return pad.pointer.pressed and click(dial, pad.pointer) or event
end

---Runs one frame. Returns what happened, if anything, and the number.
---@param pad Pad
---@param characters? string from `typed()`
---@return "move"|"change"|"choose"|"refuse"|"back"|nil event
---@return integer number
function Challenge:update(pad, characters)
  local event = respond(self, pad, characters or "")
  if self.sounds[event] then playSound(self.sounds[event]) end
  return event, self.number
end

---@param style LevelsStyle of which it uses `color`, `selected`, `cell`, `bar` and `edge`
function Challenge:draw(style)
  local top, edge = self.y + ARROW_HEIGHT, style.edge
  LARGE.outline = edge
  for place = 1, self.digits do
    local x, isSelected = self.x + (2 * place - self.digits - 1) * STEP // 2, place == self.place
    local color = isSelected and style.selected or style.color
    local fill = isSelected and style.bar or style.cell
    local left, width = x - STEP // 2 + 1, STEP - 2
    if fill then rectFill(left, top, width, DIGIT_HEIGHT, fill, 2) end
    if isSelected then rectStroke(left, top, width, DIGIT_HEIGHT, color, 2) end
    text(digitAt(self, place), x, top + 3, color, LARGE)
    Label.center("▲", x, self.y + 2, color, edge)
    Label.center("▼", x, top + DIGIT_HEIGHT + 2, color, edge)
  end
  for which, caption in ipairs(BUTTONS) do
    local x, y = self.x + (which - ROLL) * BUTTON_WIDTH, self.y + BUTTONS_TOP
    if style.cell then
      rectFill(x - BUTTON_WIDTH // 2 + 1, y, BUTTON_WIDTH - 2, BUTTON_HEIGHT, style.cell, 2)
    end
    Label.center(caption, x, y + 3, which == PLAY and style.selected or style.color, edge)
  end
end

return Challenge
