-- A screen of textureLine: a floor that turns, as in a mode 7 racer.
local textureLine = textureLine

drawTo(image("sprites"))
for i = 0, 128 * 128 - 1 do
  setPixel(i % 128, i // 128, math.random(15))
end
drawTo()
newMap(64, 64)
for i = 0, 64 * 64 - 1 do
  setTile(i % 64, i // 64, math.random(0, 255))
end

local source = image("sprites")

function draw()
  local cos, sin = math.cos(frame() / 60), math.sin(frame() / 60)
  local leftU, leftV, rightU, rightV = cos + sin, sin - cos, cos - sin, sin + cos
  for y = 0, 127 do
    local far = 2000 / (y + 4)
    textureLine(source, 0, y, 127, y, leftU * far, leftV * far, rightU * far, rightV * far)
  end
end
