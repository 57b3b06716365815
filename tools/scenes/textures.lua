-- 500 textured triangles in perspective, each in a box of 24x24.
local textureTri = textureTri

local seed = 1
local function rand(n)
  seed = seed * 171 % 30269
  return seed % n
end

local sheet = image("sprites")
drawTo(sheet)
for i = 0, 128 * 128 - 1 do
  setPixel(i % 128, i // 128, 1 + rand(15))
end
drawTo()

local X, Y, U, V, W, Z = {}, {}, {}, {}, {}, {}
for i = 1, 500 do
  local x, y = rand(104), rand(104)
  X[i], Y[i] = x + rand(25), y
  U[i], V[i] = x, y + 12 + rand(13)
  W[i], Z[i] = x + 24, y + 24
end

function draw()
  clip(0, 0, 128, 128)
  clear()
  for i = 1, 500 do
    local z = 504 - i -- from back to front
    textureTri(sheet, X[i], Y[i], 0, 0, U[i], V[i], 0, 32, W[i], Z[i], 32, 32, z, z + 1, z + 0.5)
  end
end
