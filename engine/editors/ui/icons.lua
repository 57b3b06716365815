-- The icons: cells of icons.png, which are white there, and in any colour here.

local WHITE = 7
local ACROSS = 12

local NAMES = [[
  code sprites map sound music undo redo save file down plus minus
  pencil eraser fill line box oval solid picker select hand flipX flipY
  rotate grid resize play stop loop record dice trash copy flag search
  pulse triangle saw sine noise metal restart menu keys palette up warning
  text cross help right bug pause over into out who plot runBack
  backOver backInto backOut dither lighten darken replace mirrorX mirrorY tiled onion lock
  eye left bounce layers pin terrain film image prompt gauge check outline
  sample tag stamp shut folder
]]

local icons = { SIZE = 9 }

local regions, count = {}, 0
for name in NAMES:gmatch("%S+") do
  local size = icons.SIZE
  regions[name] = { region = { count % ACROSS * size, count // ACROSS * size, size, size } }
  count = count + 1
end

---@param name string
---@param x integer
---@param y integer
---@param color integer
function icons.draw(name, x, y, color)
  colorSwap(WHITE, color)
  drawImage(image("icons"), x, y, regions[name])
  colorSwap()
end

---Takes room for an icon and a gap off the left of a row, and draws it there.
---@param row Rect
---@param name string
---@param color integer
function icons.lead(row, name, color)
  icons.draw(name, row:cutLeft(icons.SIZE, 3).x, row.y + (row.h - icons.SIZE) // 2, color)
end

return icons
