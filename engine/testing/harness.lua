-- What a cart's tests can call. It returns the globals of the test files, and the list that their
-- calls of `test` fill.

---@class TestNatives
---@field step fun(): boolean
---@field hold fun(buttons: string, player?: integer)
---@field point fun(x: number, y: number, down?: boolean, player?: integer)
---@field tiltStick fun(x: number, y: number, player?: integer, side?: string)
---@field turnWheel fun(steps: integer, player?: integer)
---@field chooseMenuItem fun(label: string, player?: integer)
---@field enter fun(text: string, player?: integer)
---@field replayEnd fun(name: string): integer
---@field replayInput fun(name: string, frame: integer)
---@field screenHash fun(): string
---@field readFile fun(name: string): string

---@type TestNatives, table, lightuserdata
local native, globals, runner = ...

local SHOWN_LENGTH = 200

local tests = {}
local harness = {
  hold = native.hold,
  point = native.point,
  tiltStick = native.tiltStick,
  turnWheel = native.turnWheel,
  chooseMenuItem = native.chooseMenuItem,
  enter = native.enter,
  readFile = native.readFile,
}

---@param name string
---@param body fun()
function harness.test(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then
    error('test: write test("what it checks", function() ... end)', 2)
  end
  tests[#tests + 1] = { name = name, body = body }
end

---@param frames? integer
---@return boolean running false once the cart has called quit()
function harness.step(frames)
  for _ = 1, frames or 1 do
    if not native.step() then return false end
  end
  return true
end

---@param buttons string
---@param player? integer
function harness.press(buttons, player)
  native.hold(buttons, player)
  native.step()
  native.hold("", player)
  native.step()
end

---@param name string
function harness.playReplay(name)
  for frame = 1, native.replayEnd(name) do
    native.replayInput(name, frame)
    if not native.step() then return end
  end
end

---@param player? integer
---@return string
function harness.screenHash(player)
  -- drawFor's effects are undone from a snapshot, which only the runner outside Lua can take.
  if player then return coroutine.yield(runner, player) end
  return native.screenHash()
end

local function show(value)
  if type(value) == "table" then return "a table" end
  if type(value) ~= "string" then return tostring(value) end
  return ("%q"):format(value:sub(1, SHOWN_LENGTH)) .. (#value > SHOWN_LENGTH and "..." or "")
end

local function child(path, key)
  if type(key) == "string" and key:find("^[%a_][%w_]*$") then return path .. "." .. key end
  return ("%s[%s]"):format(path, show(key))
end

-- The first difference, in words; nil if there is none.
local function difference(actual, expected, path, compared)
  if actual == expected or (actual ~= actual and expected ~= expected) then return nil end
  if type(actual) ~= "table" or type(expected) ~= "table" then
    local place = path == "" and "" or (" at " .. path)
    return ("expected %s%s, but got %s"):format(show(expected), place, show(actual))
  end
  if compared[actual] == expected then return nil end
  compared[actual] = expected
  for key, value in pairs(expected) do
    local found = difference(actual[key], value, child(path, key), compared)
    if found then return found end
  end
  for key, value in pairs(actual) do
    if expected[key] == nil then return difference(value, nil, child(path, key), compared) end
  end
  return nil
end

---@param actual any
---@param expected any
---@param why? string
function harness.expect(actual, expected, why)
  local found = difference(actual, expected, "", {})
  if found then error(why and ("%s: %s"):format(why, found) or found, 2) end
end

---@param body fun()
---@param text? string
function harness.expectError(body, text)
  local finished, message = pcall(body)
  if finished then error("expected an error, but there was none", 2) end
  if text and not tostring(message):find(text, 1, true) then
    error(("expected an error with %s, but got %s"):format(show(text), show(message)), 2)
  end
end

return setmetatable(harness, { __index = globals, __newindex = globals }), tests
