local json = require "cairn.json"

test("decode reads every kind of value", function()
  local source = '\u{feff} {"a": [1, -2.5e1, true, false, "x"],\r\n\t"b": {"": {}}, "c": null} '
  expect(json.decode(source), { a = { 1, -25.0, true, false, "x" }, b = { [""] = {} } })
  expect(json.decode([["\"\\\/\b\f\n\r\t\u00e9\u0000\ud83d\uDE00é"]]), '"\\/\b\f\n\r\té\0😀é')
  expect(json.decode("[1, null, 3]"), { 1, nil, 3 })
  expect(json.decode("[null]", { null = false }), { false })
  expect(json.decode("null"), nil)
end)

test("numbers keep their kind and every bit", function()
  local numbers = { 0, 3.0, -0.0, 0.1, 1e22, 5e-324, (1 << 53) + 1, math.mininteger, 2.0 ^ 63 }
  while #numbers < 500 do
    local number = string.unpack("d", string.pack("j", math.random(0)))
    numbers[#numbers + 1] = number - number == 0 and number or math.random(0)
  end
  for i, back in ipairs(json.decode(json.encode(numbers))) do
    expect(("%q"):format(back), ("%q"):format(numbers[i]))
  end
  expect(json.encode({ 0.1, 3.0, 1 / 3, 7 }), "[0.1,3.0,0.3333333333333333,7]")
  expect(1 / json.decode("-0"), -math.huge)
end)

test("encode writes keys in order, and gives back what was read", function()
  expect(
    json.encode({ b = 1, a = { true, nil, "\1\n/é" }, B = {} }),
    [[{"B":[],"a":[true,null,"\u0001\n/é"],"b":1}]]
  )
  local source = '{"a":{},"b":[],"c":[null],"d":null}'
  expect(json.encode(json.decode(source, { null = json.null })), source)
  expect(json.encode({ a = { 1, {} } }, { indent = 2 }), '{\n  "a": [\n    1,\n    []\n  ]\n}')
  local shared = { 1 }
  expect(json.encode({ shared, shared }), "[[1],[1]]")
end)

test("bad text is refused with its place and cause", function()
  for source, message in pairs({
    [""] = "line 1, column 1: expected a value, but the text ends",
    ['{"é": 1,\r\n "é" 2}'] = "line 2, column 6: expected ':', not '2'",
    ["[1,\r\r2,]"] = "line 3, column 2: leave out the comma",
    ["[1 2]"] = "expected ',' or ']', not '2'",
    ["{a: 1}"] = "expected a key in double quotes, not 'a'",
    ["['a']"] = "strings take double quotes",
    ["// x\n1"] = "JSON has no comments",
    ['["a\n"]'] = "column 2: this string is not closed",
    ['"a\tb"'] = "column 3: write this character as \\t",
    ['"C:\\Users"'] = "column 4: this is no escape",
    ['"\\ud83d"'] = "only half of a character",
    ['"caf\xe9"'] = "column 5: this is not UTF-8",
    ["\xff\xfe1\0"] = "this is UTF-16",
    ["1e999"] = "too large",
    ["{} x"] = "expected nothing more",
    [("["):rep(100000)] = "column 201: this is over 200 levels deep",
  }) do
    expectError(function()
      json.decode(source)
    end, message)
  end
  for word in ("01 -  +1 1. .5 1e 1e+ 0x10 1.2.3 NaN Infinity True nul 1_0"):gmatch("%S+") do
    expectError(function()
      json.decode(word)
    end, "expected a value, not '" .. word .. "'")
  end
  expectError(json.decode, "expected a string, not nil")
end)

test("what JSON cannot hold is refused by its path", function()
  local loop, deep = {}, {}
  loop.again = loop
  for _ = 1, 200 do
    deep = { deep }
  end
  for message, value in pairs({
    ["value.a[2] is a function"] = { a = { 1, print } },
    ["value[1] is inf"] = { math.huge },
    ["value.again is a table that holds itself"] = loop,
    ["both numbers and strings"] = { 1, a = 2 },
    ["has the key 0"] = { [0] = 1 },
    ["too many gaps"] = { [1 << 40] = 1 },
    ["value.name holds bytes that are not UTF-8"] = { name = "\xff" },
    ["over 200 levels deep"] = deep,
  }) do
    expectError(function()
      json.encode(value)
    end, message)
  end
  expect(json.decode(json.encode(deep[1])), deep[1])
end)

test(
  "damaged text is either refused with a place, or read as what it is written back as",
  function()
    local whole = '{"a": [1, -2.5e1, true, null], "é\\n": {"b": "\\ud83d\\ude00", "c": [[], {}]}}'
    local options, read = { null = json.null }, 0
    for _ = 1, 3000 do
      local from, other = math.random(#whole), math.random(#whole)
      local piece = math.random(4) == 1 and string.char(math.random(0, 255))
        or whole:sub(other, other + math.random(-1, 3))
      local source = whole:sub(1, from - 1) .. piece .. whole:sub(from + math.random(0, 3))
      local ok, value = pcall(json.decode, source, options)
      if ok then
        read = read + 1
        expect(json.decode(json.encode(value), options), value, source)
      else
        assert(value:find("line %d+, column %d+: "), value)
      end
    end
    assert(read > 100 and read < 2900)
  end
)
