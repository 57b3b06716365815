local screen = require "tests.helpers.screen"

test("text is legible", function()
  expect({ text("Hié", 0, 0, 1) }, { 12, 8 })
  expect(
    screen.read(0, 0, 12, 6),
    "1..1.1...11. 1..1........ 1111.1..11.. 1..1.1.1111. 1..1.1.1.... 1..1.1..111."
  )
end)

test("numbers show as people write them", function()
  for shown, number in pairs({ ["5"] = 5.0, ["0"] = -0.0, ["-2.5"] = -2.5, nan = -(0 / 0) }) do
    expect(screen.after(text, number, 0, 0, 1), screen.after(text, shown, 0, 0, 1))
    expect(textWidth(number), textWidth(shown))
  end
end)

test("bad UTF-8 and unknown characters show as a box", function()
  expect(screen.after(text, "a\xffb", 0, 0, 1), screen.after(text, "a語b", 0, 0, 1))
  expect(textWidth("語"), 5)
end)

test("sizes count lines, scale and the font", function()
  expect({ textWidth(""), textHeight(), textHeight("a\nb\n") }, { 0, 8, 24 })
  expect(textWidth("i\r\nHH"), 10)
  expect({ textWidth("H", { scale = 3 }), textHeight("a\nb", { lineHeight = 7 }) }, { 15, 14 })
  expect(font("mono"), "default")
  expect({ textWidth("iW"), textHeight() }, { 12, 9 })
  expect(font(), "mono")
end)

test("lines wrap at spaces, or inside a word that cannot fit", function()
  expect(textWrap("aa aa  aa\n  aa", 22), { "aa aa", "aa", "  aa" })
  expect(textWrap("aa aa", 21), { "aa", "aa" })
  expect(textWrap("ééééé a", 10), { "éé", "éé", "é", "a" })
  expect(textWrap("WW", 1), { "W", "W" })
  expect(textWrap("", 10), { "" })
  local wrapped = screen.after(text, "aa aa", 0, 0, 1, { width = 21 })
  expect(wrapped, screen.after(text, "aa\naa", 0, 0, 1))
end)

test("alignment goes by the ink", function()
  text("HH\nH", 128, 0, 1, { align = "right" })
  expect({ screen.ink().left, screen.ink().right }, { 119, 127 })
  screen.after(text, "H", 64, 0, 1, { align = "center" })
  expect({ screen.ink().left, screen.ink().right }, { 62, 65 })
end)

test("an outline surrounds the letters and a shadow falls behind them", function()
  text(".", 1, -4, 1, { outline = 2 })
  text(".", 5, -4, 1, { shadow = 3 })
  expect(screen.read(0, 0, 7, 3), "222.... 212..1. 222...3")
end)

test("a cart's font is stencilled or keeps its colours, and takes the other case", function()
  font(newFont(image("tiny"), 1, 2, { characters = "Aéb", spacing = 1 }))
  step(31)
  text("aé?B", 0, 0, 9)
  expect(screen.read(0, 0, 7, 2), "9.9...9 9.....9")
  font(newFont(image("tiny"), 3, 2, { characters = "A", colored = true }))
  screen.after(text, "AA", 0, 0, 9)
  expect(screen.read(0, 0, 7, 2), "123123. 4.64.6.")
  expect(font():height(), 2)
end)

test("a font's characters come in any order, and a repeated one takes its last cell", function()
  local sheet, codes, last = newImage(64, 8), {}, {}
  drawTo(sheet)
  for cell = 0, 511 do
    local code = 0x100 + cell * cell * 7 % 401
    codes[cell + 1], last[code] = code, cell % 31 + 1
    setPixel(cell % 64, cell // 64, last[code])
  end
  drawTo()
  font(newFont(sheet, 1, 1, { characters = utf8.char(table.unpack(codes)), colored = true }))
  for code, color in pairs(last) do
    text(utf8.char(code), 0, 0, 1)
    expect(getPixel(0, 0), color)
  end
end)

test("a proportional font trims its glyphs", function()
  local sheet = newImage(12, 1)
  drawTo(sheet)
  setPixels(6, 0, 5, 1, "\255\255\1\255\1")
  drawTo()
  font(newFont(sheet, 6, 1, { proportional = true }))
  expect({ text("! !", 0, 0, 2) }, { 11, 1 })
  expect(screen.read(0, 0, 11, 1), "2.2....2.2.")
end)
