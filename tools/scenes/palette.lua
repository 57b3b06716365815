-- A new colour on every row of the screen, in every frame.
local setPaletteColor = setPaletteColor

function draw()
  local blue = frame() % 256
  for y = 0, 127 do
    setPaletteColor(0, y, y, blue, y)
  end
end
