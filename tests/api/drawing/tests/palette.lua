test("a changed colour is seen, but the cart's own palette stays", function()
  clear(1)
  local before, own = screenHash(), { paletteColor(1) }
  setPaletteColor(1, 255, 0, 0)
  expect(screenHash() ~= before, true)
  expect({ paletteColor(1) }, own)
  expect(nearestColor(255, 0, 0), 16)
  expect(getPixel(0, 0), 1)
  resetDraw()
  expect(screenHash() ~= before, true)
  resetPalette()
  expect(screenHash(), before)
end)

local function seen(...)
  resetPalette()
  for _, call in ipairs({ ... }) do
    setPaletteColor(table.unpack(call))
  end
  return screenHash()
end

test("rows are clipped, and the last call wins", function()
  clear(1)
  rectFill(0, 0, 9, 128, 2)
  local plain, red = seen(), seen({ 1, 255, 0, 0 })
  expect(seen({ 1, 999, -5, 0 / 0, -1e300, 1e301 }), red)
  expect(seen({ 1, 0, 9, 0, 3, 4 }, { 1, 255, 0, 0 }), red)
  expect(seen({ 1, 255, 0, 0, 5.9 }), seen({ 1, 255, 0, 0, 5, 1 }))
  expect(seen({ 1, 255, 0, 0, 5 }) ~= seen({ 1, 255, 0, 0, 6 }), true)
  expect(seen({ 1, 255, 0, 0, 0 / 0 }, { 1, 255, 0, 0, 4, -2 }, { 1, 255, 0, 0, 128 }), plain)
  expect(
    seen({ 1, 9, 9, 9, 0 }, { 2, 0, 0, 99, 7 }, { 1, paletteColor(1) }),
    seen({ 2, 0, 0, 99, 7 })
  )
  expectError(function()
    setPaletteColor(255, 0, 0, 0)
  end, "must be from 0 to 254")
  expectError(function()
    setPaletteColor(1, 0, 0, 0, nil, 4)
  end, "argument 5 (y) must be a number")
end)
