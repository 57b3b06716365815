-- The edges of engine/vm/shortcuts.h, where it must give way to Lua's own code or agree with it.

local function walk(...)
  local seen = {}
  for key, value, third in ... do
    seen[#seen + 1] = ("%s=%s%s"):format(key, value, third or "")
  end
  return table.concat(seen, " ")
end

local function walkTwo(...)
  local seen = {}
  for key, value in ... do
    seen[#seen + 1] = ("%s=%s"):format(key, value)
  end
  expect(table.concat(seen, " "), walk(...))
  return table.concat(seen, " ")
end

test("ipairs goes through false, the hash part and __index, and stops at nil", function()
  expect(walkTwo(ipairs { 1, false, 3, nil, 5 }), "1=1 2=false 3=3")
  expect(walkTwo(ipairs { [1] = "a", [2] = "b", [4] = "d" }), "1=a 2=b")
  expect(walkTwo(ipairs(setmetatable({ 7 }, { __index = { 0, 8, 9 } }))), "1=7 2=8 3=9")
  expect(walkTwo(ipairs "text"), "")
  expect(walkTwo(ipairs {}, { 5, 6, 7 }, 1.0), "2=6 3=7")
  expect(walkTwo(ipairs {}, { [math.mininteger] = 1 }, math.maxinteger), math.mininteger .. "=1")
end)

test("pairs lets entries be cleared, and blames next for a key that is gone", function()
  local set, count = { 1, 2, a = 1, b = 2, c = 3 }, 0
  for key in pairs(set) do
    set[key], count = nil, count + 1
  end
  expect(count, 5)
  expect(select(2, pcall(walkTwo, next, { a = 1 }, "b")), "invalid key to 'next'")
end)

test("a method comes from the object, then from any depth of __index", function()
  local function named(name)
    return function()
      return name
    end
  end
  local base = { a = named "base", b = named "base", c = named "base" }
  local class = setmetatable({ a = named "class", b = named "class" }, { __index = base })
  local object = setmetatable({ a = named "object" }, { __index = class })
  expect(object:a() .. object:b() .. object:c(), "objectclassbase")
  object.a = nil
  expect(object:a(), "class")
  getmetatable(object).__index = named(named "function")
  expect(object:a(), "function")
end)

test("min and max keep the first of equals, and compare integers with floats exactly", function()
  local nan, large = 0 / 0, 1 << 53
  for _, extreme in ipairs { math.min, math.max } do
    expect(tostring(extreme(1, 1.0)) .. tostring(extreme(1.0, 1)), "11.0")
    expect(tostring(extreme(0.0, -0.0)) .. tostring(extreme(-0.0, 0.0)), "0.0-0.0")
    expect(tostring(extreme(nan, 1.5)) .. tostring(extreme(1.5, nan)), "nan1.5")
  end
  expect(math.max(large + 0.0, large + 1), large + 1)
  expect(math.min(3, 2) .. math.min(2.5, 3.5) .. math.max(2, 3, 4) .. math.max("a", "b"), "22.54b")
end)

test("floor gives an integer where one fits", function()
  for number, floor in pairs { [-0.5] = "-1", [2.9] = "2", [2 ^ 52 - 0.5] = "4503599627370495" } do
    expect(tostring(math.floor(number)), floor)
  end
  expect(tostring(math.floor(-0.0)) .. tostring(math.floor(-3.0, 9)), "0-3")
  expect(tostring(math.floor(1e100)) .. tostring(math.floor(0 / 0)), "1e+100nan")
  expect(pcall(math.floor), false)
end)

test("table.insert follows __len and __newindex", function()
  local behind = {}
  local list = setmetatable({}, { __newindex = behind })
  getmetatable(list).__len = function()
    return 4
  end
  table.insert(list, "x")
  expect(behind[5], "x")
  expect(next(list), nil)
end)

test("a call's missing arguments and results are nil", function()
  local function second(_, b)
    return b
  end
  expect(second(1, 2), 2)
  expect(second(1), nil)
  expect((table.unpack {}), nil)
  expect((table.unpack { 1, 2 }), 1)
end)
