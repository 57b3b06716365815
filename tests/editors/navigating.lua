-- Finding across files, definitions, the outline and completion. Runs on a cart of one main.lua.

local user = ...

local completion = require "code.completion"
local files = require "project.files"
local meaning = require "code.meaning"
local openFiles = require "code.open_files"
local overlay = require "ui.overlay"
local recovery = require "project.recovery"
local sources = require "code.sources"
local tabs = require "frame.tabs"

local expect, tests = user.expect, {}

local function placeOf(text, mark)
  local at = text:find(mark, 1, true)
  local before = text:sub(1, at - 1):gsub("[$@]", "")
  return {
    line = select(2, before:gsub("\n", "")) + 1,
    col = #(before:match("^.*\n(.*)") or before),
  }
end

-- Makes these the cart's only other files. The caret goes to the $, and each @ is returned.
local function cart(texts)
  for _, name in ipairs(files.names()) do
    if name ~= files.MAIN then files.open(name):swap(nil) end
  end
  local marks = {}
  for name, text in pairs(texts) do
    files.open(name):create((text:gsub("[$@]", "")))
    if text:find("@") then
      local place = placeOf(text, "@")
      marks[#marks + 1] = ("%s:%d:%d"):format(name, place.line, place.col)
    end
    if text:find("$", 1, true) then
      user.open(name)
      openFiles.page().cursor:moveTo(placeOf(text, "$"))
    end
  end
  return table.concat(marks, " ")
end

local function selection()
  local from = openFiles.page().cursor:range()
  return ("%s:%d:%d"):format(tabs.CODE.file, from.line, from.col)
end

local function expectJump(texts)
  local wanted = cart(type(texts) == "string" and { ["a.lua"] = texts } or texts)
  user.keys("Alt+G")
  local actual = overlay.current() and "a menu" or selection()
  assert(actual == wanted, ("%s, not %s, in:\n%s"):format(actual, wanted, texts["a.lua"] or texts))
end

local function offers()
  local list, names = completion.at(openFiles.page().cursor, true), {}
  for i, offer in ipairs(list and list.offers or {}) do
    local parameters = offer.entry and offer.entry.parameters
    names[i] = offer.text .. (parameters and "(" .. table.concat(parameters, ",") .. ")" or "")
  end
  return table.concat(names, " ")
end

local SHIP = [[
local Ship = { count = 0 }
Ship.__index = Ship

---Makes a ship.
function Ship.new(x, y)
  local self = setmetatable({ x = x }, Ship)
  self.fuel = 9
  return self
end

function Ship:fire(angle, ...) end

return Ship
]]

local function shipWith(word)
  return (SHIP:gsub(word, "@%0", 1))
end

tests["a local is found in its true scope"] = function()
  for _, text in ipairs {
    "local @x = 1\ndo local x = 2 end\nprint($x)",
    "local x = 1\ndo local @x = 2\nprint(x$) end",
    "local @x = 1\nlocal x = $x + 1",
    "local x\nlocal @x\nprint($x)",
    "local f\nlocal function @f() return $f() end",
    "local @f\nlocal f = function() return $f() end",
    "local n\nfunction f(a, @n) return function() return $n end end",
    "local @i\nfor i = 1, $i do end",
    "local v\nfor k, @v in pairs(t) do print($v) end",
    "local done\nrepeat local @done = f() until $done",
    "local @a\nif x then local a elseif y then local a else print($a) end",
    "local a <const>, @b <close> = 1\nprint($b)",
    "local @x\n--[==[ local x ]] ]==] s = 'local x \\' ' .. [[\nlocal x]] t = { x = $x }",
    "local @x\ngoto x ::x:: x += 1 x ..= 'é' x //= 1.5e-3 print(1 ..$x)",
    "@x = 1\nfunction f(x) end\nprint($x)",
    "#!/usr/bin/env cairn\r\nlocal @x\r\n\tprint($x)",
  } do
    expectJump(text)
  end
end

tests["code that does not compile keeps its scopes"] = function()
  for _, text in ipairs {
    "local @x\nfunction f(x)\n  if x then\nend\nfunction g()\n  print($x)\nend",
    "function f(@x)\n  end\n  print($x)\nend",
    "local t = {\nfunction @g() end\n$g()",
    "local y =\nfunction @g() end\n$g()",
    "f(1,\nlocal @x = 'open\nprint($x",
    "t.\n@x = 1 ) ] } != \nprint($x)",
    "local @x\n" .. ("("):rep(5000) .. ("{"):rep(5000) .. ("do "):rep(5000) .. "\nprint($x)",
  } do
    expectJump(text)
  end
  expectJump {
    ["a.lua"] = 'require("ship").$new()',
    ["ship.lua"] = shipWith("new"):gsub("self.fuel = 9", "if x then"),
  }
end

tests["members are found through require, calls, items and metatables"] = function()
  for text, word in pairs {
    ["Ship.$new()"] = "new",
    ["print(Ship.$count)"] = "count",
    ["local s = Ship.new()\ns:$fire()"] = "fire",
    ["local s\nfunction init() s = Ship.new() end\nprint(s.$fuel)"] = "fuel",
    ["local all = {}\ntable.insert(all, Ship.new())\nfor _, s in ipairs(all) do s:$fire() end"] = "fire",
    ["game = { ships = {} }\ngame.ships[1] = old or Ship.new()\ngame.ships[2]:$fire()"] = "fire",
    ["local Big = setmetatable({}, { __index = Ship })\nfunction Big:go() self:$fire() end"] = "fire",
    ["function aim(n, it) it:$fire() end\naim(1, Ship.new())"] = "fire",
    ["local G = {}\nfunction G:aim(it) it:$fire() end\nG:aim(Ship.new())"] = "fire",
    ["local $make = Ship.new"] = "new",
  } do
    local decoy =
      "local T = {}\nfunction T.new() end\nfunction T:fire() end\nT.fuel, T.count = 1, 2"
    text = 'local Ship = require "things.ship"\n' .. text
    expectJump { ["a.lua"] = text, ["things/ship.lua"] = shipWith(word), ["b.lua"] = decoy }
  end
  expectJump { ["a.lua"] = 'local m = require "$b"', ["b/init.lua"] = "@return {}" }
  expectJump { ["a.lua"] = "$boom()", ["b.lua"] = "function @boom() end" }
  expectJump {
    ["a.lua"] = 'require("b").$f()',
    ["b.lua"] = "local function g() end\nreturn { @f = g }",
  }
  expectJump { ["a.lua"] = "function f(it) it:$fire() end", ["b.lua"] = shipWith("fire") }
  expectJump "A = {}\nfunction A:f() end\nB = setmetatable({}, { __index = A })\nfunction B:@f() end\nB:$f()"
  expectJump "local A, B = class(), class()\nfunction A:f() end\nfunction B:@f() end\nB:new():$f()"
  expectJump "local n = {}\nn = n.next\nn.@next = n\nsetmetatable(n, n).__index = n\nprint(n.next.next.$next)"
end

tests["what was typed and then undone is forgotten"] = function()
  local wanted = cart { ["a.lua"] = "$\nlocal @x\nprint(x)" }
  sources.refresh()
  user.type("gone = 1 go")
  expect(offers(), "gone")
  user.keys("Esc Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+End Left Alt+G")
  expect(selection(), wanted)
  expect(#symbols.members("G", "gone"), 0)
end

tests["a click goes there, several are offered, and Alt+Left comes back"] = function()
  cart { ["a.lua"] = "$function f(it) it:fire() end", ["b.lua"] = SHIP, ["c.lua"] = SHIP }
  local x, y = user.placeOf(1, 19)
  user.drag { x, y, ctrl = true }
  user.keys("Down Enter")
  expect(selection(), "c.lua:11:14")
  user.keys("Alt+Left")
  expect(selection(), "a.lua:1:19")
end

tests["a library opens to be read, and is never saved"] = function()
  cart { ["a.lua"] = 'local Random = require "cairn.random"\nRandom.new(1):$int(1, 2)' }
  user.keys("Alt+G")
  expect(tabs.CODE.file .. " " .. openFiles.page().cursor:selected(), "cairn/random.lua int")
  user.type("x\n")
  user.keys("Backspace Delete Ctrl+D Alt+Up Ctrl+/ Tab Ctrl+X Ctrl+V Ctrl+Z")
  expect(tabs.document():text(), studio.library("cairn/random.lua"))
  expect(files.all()["cairn/random.lua"], nil)
  user.keys("Alt+Left Alt+Right")
  expect(tabs.CODE.file, "cairn/random.lua")
  user.keys("Ctrl+W")
end

tests["members are completed from the module, with their parameters"] = function()
  local function after(typed)
    cart { ["a.lua"] = "local x = 1\n$\nlocal y = 2", ["ship.lua"] = SHIP }
    sources.refresh()
    user.type(typed)
    return offers()
  end
  local REQUIRE = 'local Ship = require "ship"\n'
  expect(after(REQUIRE .. "Ship."), "count fire(self,angle,...) new(x,y)")
  expect(after(REQUIRE .. "function f()\nif Ship.new(1):f"), "fire(angle,...)")
  expect(after(REQUIRE .. "local s = Ship.new()\nprint('a' .. s.f"), "fire(self,angle,...) fuel")
  expect(after('local R = require "cairn.random"\nR.new():in'), "int(low,high)")
  expect(after('require "cairn.sc'), "cairn.scale cairn.scores cairn.screens")
  expect(after('require("sh'), "ship")
  expect(after("local function zoomBy(n) end\nfunction f(zone)\nzo"), "zone zoomBy(n)")
  after(REQUIRE .. "Ship.new(1, ")
  local entry, argument = completion.callAt(openFiles.page().cursor)
  expect(entry.parameters[argument] .. " " .. entry.help, "y Makes a ship.")
  after(REQUIRE .. "Ship.")
  files.open("ship.lua"):insertAfter(2, "function Ship.all() end")
  expect(offers():match("%S+"), "all()")
  files.open("ship.lua"):swap(nil)
  expect(offers(), "")
end

tests["every library completes all that it has"] = function()
  cart { ["a.lua"] = "$" }
  for _, file in ipairs(studio.libraries()) do
    local stem, found = file:match("(.*)%.lua"), {}
    for _, member in ipairs(meaning.members("R." .. stem, "")) do
      found[member.text] = true
    end
    for name in pairs(require(stem)) do
      assert(found[name], file .. " " .. name)
    end
  end
end

tests["any piece of a file can be read, whole or as a draft"] = function()
  math.randomseed(1)
  local text = studio.library("cairn/menu.lua")
  for _ = 1, 150 do
    local from = math.random(#text)
    local broken = text:sub(1, from) .. text:sub(from + math.random(40), math.random(#text))
    local lines = files.open(files.MAIN):decode(broken).lines
    symbols.read("piece", broken)
    symbols.read("piece", text:sub(from, from + math.random(400)), math.random(200))
    for _, heading in ipairs(symbols.outline("piece")) do
      local line = lines[heading.line]
      expect(line:sub(heading.col + 1, heading.col + #heading.text), heading.text)
    end
  end
  symbols.read("piece", "")
end

tests["the outline lists functions and the top level's variables"] = function()
  local text = 'local B = require "b"\nlocal M, n = { f = function() end, g = 1 }\n'
    .. "function M:go(a)\n  local v\n  local function inner(\n  if\nend\nscore = 0\nn = 1$"
  cart { ["a.lua"] = text }
  sources.refresh()
  local labels = {}
  for i, heading in ipairs(symbols.outline("a.lua")) do
    labels[i] = heading.label .. heading.depth
  end
  expect(table.concat(labels, " "), "f0 M0 n0 M:go0 inner1 score0")
  user.keys("Alt+O")
  user.type("inn\n")
  expect(selection(), "a.lua:5:17")
  user.click("Show the outline")
  user.click("Go to its definition")
  expect(selection(), "a.lua:2:6")
  user.keys("Alt+Shift+O")
end

local SPEEDS = {
  ["a.lua"] = "$speed = maxSpeed\r\n-- é speed speed\r\n",
  ["b.lua"] = "none",
  ["sounds/c.sound"] = "C4 # speed",
  ["z.lua"] = "\nreturn speeds",
}

local function contents()
  return files.bytes("a.lua") .. files.bytes("sounds/c.sound") .. files.bytes("z.lua")
end

tests["matches in all files are stepped through and clicked"] = function()
  cart(SPEEDS)
  user.keys("Ctrl+Shift+F")
  user.type("speed")
  local visited = {}
  for i = 1, 6 do
    user.keys("Enter")
    visited[i] = selection()
  end
  expect(
    table.concat(visited, " "),
    "a.lua:1:0 a.lua:1:11 a.lua:2:6 a.lua:2:12 sounds/c.sound:1:5 z.lua:2:7"
  )
  user.keys("Shift+Enter")
  expect(selection(), "sounds/c.sound:1:5")
  user.click("Show this match")
  user.type("_")
  expect(files.bytes("a.lua"):match("[^\r]*"), "_ = maxSpeed")
  user.keys("Esc")
end

tests["undoing a replacement spares a file that was edited since"] = function()
  cart { ["a.lua"] = "$old = 1", ["b.lua"] = "old = 2", ["c.lua"] = "old = 3" }
  local function all()
    return ("%s, %s, %s"):format(files.bytes("a.lua"), files.bytes("b.lua"), files.bytes("c.lua"))
  end
  user.keys("Ctrl+Shift+H")
  user.type("old")
  user.keys("Tab Ctrl+A")
  user.type("new")
  user.keys("Ctrl+Enter Esc")
  user.open("b.lua")
  user.keys("End")
  user.type("0")
  user.open("a.lua")
  user.keys("Ctrl+Z")
  expect(all(), "old = 1, new = 20, old = 3")
  user.open("b.lua")
  user.keys("Ctrl+Z Ctrl+Z")
  expect(all(), "old = 1, old = 2, old = 3")
  user.keys("Ctrl+Y Ctrl+Y")
  expect(all(), "new = 1, new = 20, new = 3")
end

tests["a replacement in many files is one undo, and is kept through a kill"] = function()
  cart(SPEEDS)
  local before = contents()
  user.open("b.lua")
  user.keys("Ctrl+Shift+H")
  user.type("speed")
  user.keys("Alt+X Tab Ctrl+A")
  user.type("%1 speed")
  user.keys("Ctrl+Enter Alt+X Esc")
  local after = "%1 speed = maxSpeed\r\n-- é %1 speed %1 speed\r\nC4 # %1 speed\nreturn speeds"
  expect(contents(), after)
  local kept = {}
  recovery.keep()
  for _, entry in ipairs(recovery.decode(disk.kept())) do
    kept[entry.name] = entry.bytes
  end
  expect(kept["a.lua"] .. kept["sounds/c.sound"] .. kept["z.lua"], after)
  user.keys("Ctrl+Z")
  expect(contents(), before)
  user.keys("Ctrl+Y")
  expect(contents(), after)
end

tests["more matches than are listed are all replaced"] = function()
  cart { ["a.lua"] = "$" .. ("--qq qq\n"):rep(700), ["b.lua"] = "--qq" }
  user.keys("Ctrl+Shift+H")
  user.type("qq")
  user.keys("Tab Ctrl+A Delete Ctrl+Enter Esc")
  expect(files.bytes("a.lua") .. files.bytes("b.lua"), ("-- \n"):rep(700) .. "--")
end

user.run(tests)
