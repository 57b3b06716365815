-- The formatter and the linter do not know compound assignment, so it is written in strings.
local function run(code, ...)
  return assert(load(code, "=code"))(...)
end

test("each compound assignment is its operator", function()
  for operator, expected in pairs {
    ["+"] = 10,
    ["-"] = 4,
    ["*"] = 21,
    ["/"] = 7 / 3,
    ["//"] = 2,
    ["%"] = 1,
    [".."] = "73",
  } do
    for _, code in ipairs {
      "local x = 7 x @= 3 return x",
      "total = 7 total @= 3 return total",
      "local x = 7 local function f() x @= 3 end f() return x",
      "local t, k = { 7 }, 1 t[k] @= 3 return t[1]",
      "local t = { 7 } t[1] @= 1 + 2 return t[1]",
      "local t = { a = { b = 7 } } t.a.b @= 3 return t.a.b",
      "local t = { x = 7 } local function f() t.x @= false or 3 end f() return t.x",
      "local t = { [true] = 7 } t[1 < 2] @= select(2, 2, 3, 4) return t[true]",
    } do
      local source = code:gsub("@", (operator:gsub("%%", "%%%%")))
      expect(run(source), expected, source)
    end
  end
end)

test("the right side is one whole expression", function()
  expect(run "local x = 2 x *= 3 + 4 return x", 14)
  expect(run "local x = 9 x -= 3 - 1 return x", 7)
  expect(run "local s = 'a' s ..= 'b' .. 'c' return s", "abc")
  expect(run "local x = 1 x -=-1 x+=x return x", 4)
end)

test("the left side is evaluated once, and first", function()
  expect(
    run [[local log, t = "", { 5 }
      local function note(word, value) log ..= word return value end
      note("t", t)[note("k", 1)] += note("v", 2)
      return log .. t[1] ]],
    "tkv7"
  )
  expect(
    run [[local t, i = { 10, 20 }, 1
      local first = t
      local function move() i, t = 2, {} return 1 end
      t[i] += move()
      return first]],
    { 11, 20 }
  )
  expect(
    run [[local state = { score = 1 }
      local first = state
      local function reset() state = { score = 0 } return 5 end
      local function add() state.score += reset() end
      add()
      return { first.score, state.score }]],
    { 6, 0 }
  )
end)

test("compound assignment uses metamethods, and names what is nil", function()
  expect(
    run "local v = setmetatable({}, { __add = function(_, n) return n end }) v += 4 return v",
    4
  )
  for code, message in pairs {
    ["local t = {} t.hp -= 1"] = "nil value (field 'hp')",
    ["local k <const> = 1 k += 1"] = "const variable 'k'",
    ["f() += 1"] = "syntax error",
    ["local x = 1 x + = 1"] = "syntax error",
    ["local x, y = 1, 2 x, y += 1, 2"] = "'=' expected",
  } do
    expectError(function()
      run(code)
    end, message)
  end
end)

test("a function with very many constants and registers can use it", function()
  local lines = { "local t = {}" }
  for i = 1, 400 do
    lines[#lines + 1] = ("t.k%d = %d.5 g%d = 1 t.k%d += %d g%d += t.k%d"):format(
      i,
      i,
      i,
      i,
      i,
      i,
      i
    )
  end
  expect(run(table.concat(lines, "\n") .. "\nreturn t.k400 + g400"), 1602)
end)

test("require gives a standard library by its name", function()
  for _, name in ipairs { "string", "table", "math", "coroutine", "utf8" } do
    assert(require(name) == _G[name], name)
  end
  expectError(function()
    require "os"
  end, "no file os.lua")
end)

test("the maths names of older Luas", function()
  expect({ math.pow(2, 10), math.atan2(1, 1), math.log10(1000) }, { 1024, math.pi / 4, 3 })
  expect({ math.frexp(-12) }, { -0.75, 4 })
  expect({ math.frexp(math.huge) }, { math.huge, 0 })
  expect({ math.ldexp(0.75, 4), math.sinh(0), math.cosh(0), math.tanh(99) }, { 12, 0, 1, 1 })
end)

test("numbers are written and packed in one way", function()
  expect(
    { (0 / 0) .. "", -(0 / 0) .. "", ("%f %a"):format(0 / 0, -(0 / 0)) },
    { "nan", "nan", "nan nan" }
  )
  expect(("%a %q"):format(5e-324, 1.5), "0x0.0000000000001p-1022 0x1.8p+0")
  expect({ string.packsize "l", string.packsize "L", string.packsize "T" }, { 8, 8, 8 })
  expect(#string.pack("s", ""), 8)
  expect(string.pack("dfn", 0 / 0, 0 / 0, 0 / 0), string.pack("dfn", -(0 / 0), -(0 / 0), -(0 / 0)))
end)
