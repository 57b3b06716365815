-- One frame of a player's controls, as a record. Rules that read a pad instead of calling
-- button() can be played by a person, a bot or a demo alike.

local BUTTONS = { "left", "right", "up", "down", "a", "b", "x", "y", "start" }
local REPEAT_AFTER, REPEAT_EVERY = 10, 2 -- frames, as the console's repeated()

---@class PadPointer
---@field x number
---@field y number
---@field down boolean
---@field pressed boolean
---@field released boolean
---@field moved boolean

---@class Pad
---@field held table<string, boolean>
---@field pressed table<string, boolean>
---@field released table<string, boolean>
---@field repeated table<string, boolean>
---@field dx integer -1, 0 or 1, from left and right
---@field dy integer -1, 0 or 1, from up and down
---@field pointer PadPointer
---@field private heldFor table<string, integer>
local Pad = {}
Pad.__index = Pad

local function eachButton(value)
  local values = {}
  for _, name in ipairs(BUTTONS) do
    values[name] = value
  end
  return values
end

local KNOWN = eachButton(true)

local function setDirections(pad)
  local held = pad.held
  pad.dx = (held.right and 1 or 0) - (held.left and 1 or 0)
  pad.dy = (held.down and 1 or 0) - (held.up and 1 or 0)
end

---@return Pad
function Pad.new()
  return setmetatable({
    held = eachButton(false),
    pressed = eachButton(false),
    released = eachButton(false),
    repeated = eachButton(false),
    heldFor = eachButton(0),
    dx = 0,
    dy = 0,
    pointer = { x = -1, y = -1, down = false, pressed = false, released = false, moved = false },
  }, Pad)
end

---Fills the pad from a person's buttons and pointer.
---@param player? integer
---@return Pad self
function Pad:read(player)
  local held, lifted = self.held, self.released
  for i = 1, #BUTTONS do
    local name = BUTTONS[i]
    local down = button(name, player)
    if down or held[name] or lifted[name] then
      lifted[name] = held[name] and released(name, player)
      self.pressed[name] = down and pressed(name, player)
      self.repeated[name] = down and repeated(name, player)
      held[name] = down
    end
  end
  setDirections(self)
  return self:point(pointer(player))
end

---Fills the pad's buttons for one frame of a bot.
---@param buttons string|table<string, boolean> "left a", or { left = true, a = true }
---@return Pad self
function Pad:hold(buttons)
  if type(buttons) == "string" then
    local names = buttons
    buttons = {}
    for name in names:gmatch("%S+") do
      if not KNOWN[name] then error(("hold: there is no button named '%s'"):format(name), 2) end
      buttons[name] = true
    end
  end
  local held, lifted = self.held, self.released
  for i = 1, #BUTTONS do
    local name = BUTTONS[i]
    local down = buttons[name] and true or false
    if down or held[name] or lifted[name] then
      local age = held[name] and self.heldFor[name] or 0
      local again = age >= REPEAT_AFTER and (age - REPEAT_AFTER) % REPEAT_EVERY == 0
      lifted[name] = held[name] and not down
      self.pressed[name] = down and age == 0
      self.repeated[name] = down and (age == 0 or again)
      held[name], self.heldFor[name] = down, age + 1
    end
  end
  setDirections(self)
  return self
end

---Fills the pad's pointer for one frame.
---@param x number
---@param y number
---@param down? boolean
---@return Pad self
function Pad:point(x, y, down)
  local at = self.pointer
  down = down or false
  at.moved = x ~= at.x or y ~= at.y
  at.pressed, at.released = down and not at.down, at.down and not down
  at.x, at.y, at.down = x, y, down
  return self
end

---Whether a button or the pointer went down in this frame.
---@return boolean
function Pad:anyPressed()
  local went = self.pressed
  local direction = went.left or went.right or went.up or went.down
  return direction or went.a or went.b or went.x or went.y or went.start or self.pointer.pressed
end

return Pad
