-- Moving along the shelves of carts and choosing one, by buttons or pointer.

local layout = require "layout"

local REPEAT_DELAY, REPEAT_INTERVAL = 18, 7
local SCROLL_EASE = 0.22
local DIRECTIONS = { "left", "right", "up", "down" }
local STEPS = { left = -1, right = 1, up = -layout.COLUMNS, down = layout.COLUMNS }
local LAUNCH_FRAMES = 16
local PLAYERS = 4

---@class Browser
---@field count integer
---@field index integer the selected cart
---@field age integer frames since it was selected
---@field screenHeight number of the television, on its way to the selected cart's
---@field scroll number rows
---@field wantedScroll number
---@field held integer frames that a direction has been held
---@field hovered integer? the cartridge under the pointer
---@field pointed Wish? what a click would ask for
---@field launch number? from 0 to 1, once a cart is chosen
---@field pointer {x: number, y: number, down: boolean}

local browser = {}

local function anyone(test, name)
  for player = 1, PLAYERS do
    if test(name, player) then return true end
  end
  return false
end

local function keepInView(state)
  local row = layout.rowOf(state.index)
  state.wantedScroll = math.clamp(state.wantedScroll, row - layout.ROWS + 1, row)
end

local function moveTo(state, index)
  if index == state.index then return end
  state.index, state.age = index, 0
  keepInView(state)
  playSound("move")
end

local function launch(state)
  state.launch = 0
  playSound("play")
end

---The cart `step` places on. Only from the last row does it go round to the first, and back.
local function wrapped(state, step)
  local index = state.index + step
  if math.abs(step) == 1 then return (index - 1) % state.count + 1 end
  local rows = layout.rowOf(state.count) + 1
  return math.min((index - 1) % (rows * layout.COLUMNS) + 1, state.count)
end

---A fresh press wraps round the ends; a held one stops there.
local function readDirections(state)
  local held
  for _, name in ipairs(DIRECTIONS) do
    if anyone(button, name) then held = STEPS[name] end
    if anyone(pressed, name) then
      state.held = 0
      moveTo(state, wrapped(state, STEPS[name]))
    end
  end
  state.held = held and state.held + 1 or 0
  if state.held > REPEAT_DELAY and state.held % REPEAT_INTERVAL == 0 then
    moveTo(state, math.clamp(state.index + held, 1, state.count))
  end
end

local function pressedWish()
  for _, action in ipairs(layout.ACTIONS) do
    if anyone(pressed, action.button) then return action.wish end
  end
  return anyone(pressed, "start") and "play" or nil
end

local function wishAt(state, x, y)
  for _, action in ipairs(layout.ACTIONS) do
    if layout.holds(action, x, y) then return action.wish end
  end
  return layout.holds(layout.screen(state.screenHeight), x, y) and "play" or nil
end

---A click selects a cartridge, and another on it, the screen or the button plays it.
---@return Wish?
local function readPointer(state)
  local x, y, down = pointer()
  local clicked = down and not state.pointer.down
  state.pointer = { x = x, y = y, down = down }
  state.pointed = wishAt(state, x, y)
  state.hovered = nil
  local first, last = layout.visible(state.scroll)
  for index = first, math.min(last, state.count) do
    local isOver = layout.holds(layout.cartridge(index, state.scroll), x, y)
    if isOver and layout.holds(layout.CASE, x, y) then state.hovered = index end
  end
  if not clicked then return end
  if state.hovered == state.index then
    return "play"
  elseif state.hovered then
    moveTo(state, state.hovered)
  elseif layout.holds(layout.MORE, x, y) and state.count > 0 then
    moveTo(state, wrapped(state, layout.COLUMNS))
  end
  return state.pointed
end

---@param count integer
---@param index integer
---@return Browser
function browser.new(count, index)
  local state = {
    count = count,
    index = index,
    age = 0,
    scroll = 0,
    wantedScroll = 0,
    screenHeight = 128,
    held = 0,
    pointer = { x = 0, y = 0, down = false },
  }
  keepInView(state)
  state.scroll = state.wantedScroll
  return state
end

---@param state Browser
---@return Wish? wish what is to be done now
function browser.step(state)
  state.age = state.age + 1
  state.scroll = math.lerp(state.scroll, state.wantedScroll, SCROLL_EASE)
  if math.abs(state.scroll - state.wantedScroll) < 0.005 then state.scroll = state.wantedScroll end
  if state.launch then
    state.launch = state.launch + 1 / LAUNCH_FRAMES
    return state.launch >= 1 and "play" or nil
  end

  local wish = readPointer(state) or pressedWish()
  if state.count == 0 then return wish == "new" and wish or nil end
  readDirections(state)
  state.screenHeight = math.lerp(state.screenHeight, shelf.cart(state.index).height, SCROLL_EASE)
  if wish ~= "play" then return wish end
  launch(state)
  return nil
end

return browser
