-- A user for the driver's scripts: keys and a mouse, as the events that the window would send.

local browser = require "frame.browser"
local files = require "project.files"
local pointer = require "ui.pointer"
local tabs = require "frame.tabs"

local PLACES =
  { ["/"] = "Slash", ["["] = "LBracket", ["]"] = "RBracket", ["-"] = "Minus", ["="] = "Equals" }

local user = {}

local function send(kind, fields)
  local event =
    { kind = kind, x = 0, y = 0, symbol = 0, button = 1, shift = false, ctrl = false, alt = false }
  for name, value in pairs(fields) do
    event[name] = value
  end
  return onEvent(event)
end

function user.wait(frames)
  for _ = 1, frames or 1 do
    coroutine.yield()
  end
end

-- Such as "Ctrl+Shift+Z Left Left".
function user.keys(list)
  for name in list:gmatch("%S+") do
    local key = name:match("[^+]+$")
    local fields = { place = PLACES[key] or key, symbol = #key == 1 and key:lower():byte() or 0 }
    for modifier in name:gmatch("(%a+)%+") do
      fields[modifier:lower()] = true
    end
    send("key", fields)
    send("keyUp", { place = fields.place })
  end
end

function user.type(text)
  for character in text:gmatch(utf8.charpattern) do
    if character == "\n" then
      user.keys("Enter")
    else
      send("key", {})
      send("text", { text = character })
    end
  end
end

function user.mouse(kind, x, y, fields)
  fields = {
    x = math.floor(x),
    y = math.floor(y),
    exactX = x,
    exactY = y,
    button = fields and fields.button,
    shift = fields and fields.shift,
    ctrl = fields and fields.ctrl,
  }
  send(kind, fields)
end

-- Through { x, y, x, y, ... }. The list may also have `button`, `shift` and `ctrl`.
function user.drag(path)
  user.mouse("move", path[1], path[2], path)
  user.mouse("press", path[1], path[2], path)
  for i = 3, #path, 2 do
    user.mouse("move", path[i], path[i + 1], path)
  end
  user.mouse("release", path[#path - 1], path[#path], path)
end

-- Where the first control with that hint is, on the surface.
function user.find(hint)
  local original, found = pointer.area, nil
  function pointer.area(rect, area)
    local hovered = original(rect, area)
    if not found and area.hint and area.hint:find(hint, 1, true) == 1 then found = area end
    return hovered
  end
  user.wait()
  pointer.area = original
  local rect, space = assert(found, hint).rect, found.space
  local x, y = rect.x + rect.w / 2, rect.y + rect.h / 2
  if not space then return math.floor(x), math.floor(y) end
  return space.rect.x + x / space.ratio, space.rect.y + y / space.ratio
end

function user.click(hint, button)
  user.drag { button = button, user.find(hint) }
end

-- Where a character of the code is, on the surface, and that one's pixels to one of the code's.
function user.placeOf(line, col)
  local original, space = pointer.enter, nil
  function pointer.enter(entered)
    space = entered or space
    original(entered)
  end
  user.wait()
  pointer.enter = original
  local cell = require("code.open_files").page():span(line, col, col + 1)
  return space.rect.x + (cell.x + 2.5) / space.ratio,
    space.rect.y + (cell.y + 5) / space.ratio,
    1 / space.ratio
end

function user.wheel(x, y, notches)
  user.mouse("move", x, y)
  send("wheel", { y = notches })
end

function user.open(name)
  tabs.show(tabs.of(name), name)
  user.wait()
  return tabs.document()
end

-- Makes a file, and opens it.
function user.create(name, bytes)
  files.open(name):create(bytes)
  return user.open(name)
end

-- Runs the first entry of the file's menu whose label starts so.
function user.fileMenu(label)
  for _, item in ipairs(browser.items(false)) do
    if item.label:find(label, 1, true) == 1 then return item.run() end
  end
  error("the menu has no " .. label, 2)
end

function user.expect(actual, expected)
  if actual ~= expected then error(("expected %q\n but got %q"):format(expected, actual), 2) end
end

-- Runs each test of a table, in order of name.
function user.run(tests)
  local names = {}
  for name in pairs(tests) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    tests[name]()
    print("ok " .. name)
  end
end

return user
