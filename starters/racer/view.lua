-- Mode 7: a flat map in perspective. A thing `depth` pixels ahead of the camera looks FOCUS / depth
-- times its size. All else here follows from that.

local Track = require "track"

local HORIZON, FOCUS = 44, 90
local HEIGHT, BEHIND = 17, 23 -- where the camera is: over the ground, and from the kart
local NEAR, FAR = 8, 400 -- things outside these depths are left out
local SKY, FIRST_GROUND, LAST_GROUND = 32, 33, 45 -- in palette.hex
local ZENITH, HAZE = { 84, 72, 176 }, { 255, 182, 128 }
local KART_W, KART_H, KART_COLOR = 36, 32, 8 -- karts.png has a view every 15 degrees, in reds

local View = {}
local eye = { x = 0, y = 0, cos = 1, sin = 0 }

-- Shows a colour, on one row only, as a mix of the given one and the haze.
local function fade(color, y, amount, r, g, b)
  r, g = math.lerp(r, HAZE[1], amount), math.lerp(g, HAZE[2], amount)
  setPaletteColor(color, r, g, math.lerp(b, HAZE[3], amount), y)
end

-- The palette keeps its changes, so a smooth sky and a fog cost nothing from frame to frame.
for y = 0, HORIZON - 1 do
  fade(SKY, y, (y / HORIZON) ^ 1.3, table.unpack(ZENITH))
end
for y = HORIZON, 127 do
  for color = FIRST_GROUND, LAST_GROUND do
    fade(color, y, math.min(3.5 / (y - HORIZON + 1), 1), paletteColor(color))
  end
end

-- Each row of the screen shows a straight line across the map: the lower, the nearer and shorter.
local function drawGround()
  for y = HORIZON, 127 do
    local depth = HEIGHT * FOCUS / (y - HORIZON + 1)
    local u, v = eye.x + eye.cos * depth, eye.y + eye.sin * depth
    local du, dv = -eye.sin * depth * 64 / FOCUS, eye.cos * depth * 64 / FOCUS
    textureLine("map", 0, y, 127, y, u - du, v - dv, u + du, v + dv)
  end
end

-- The other way round: where a place on the map is on the screen, its scale, and its depth.
function View.project(x, y)
  local depth = (x - eye.x) * eye.cos + (y - eye.y) * eye.sin
  local side, scale = (y - eye.y) * eye.cos - (x - eye.x) * eye.sin, FOCUS / depth
  return 64 + side * scale, HORIZON + HEIGHT * scale, scale, depth
end

local function drawPalm(_, x, y, scale)
  drawImage(image("palm"), x, y, { scale = scale * 0.7, originX = 20, originY = 52 })
end

local function drawKart(kart, x, y, scale)
  local turn = kart.angle + kart.steer * 0.25 - math.atan(kart.y - eye.y, kart.x - eye.x)
  local view = math.round(turn / math.rad(15)) % 24
  local region = { math.min(view, 24 - view) * KART_W, 0, KART_W, KART_H }
  if kart.rough and kart.speed > 0.3 then y = y - frame() // 3 % 2 end
  for shade = 0, 3 do
    colorSwap(KART_COLOR + shade, kart.driver.color + shade)
  end
  local look = { region = region, flipX = view > 12, originX = KART_W / 2, originY = 26 }
  look.scale = scale * BEHIND / FOCUS
  drawImage(image("karts"), math.round(x), math.round(y), look)
  colorSwap()
end

-- The arch does not turn to face the camera. It is two triangles, whose depths give perspective.
local function drawArch(at)
  local arch = image("arch")
  local x1, y1, scale1, z1 = View.project(at.x, at.y - 36)
  local x2, y2, scale2, z2 = View.project(at.x, at.y + 36)
  if z1 < NEAR or z2 < NEAR then return end
  local top1, top2, w, h = y1 - 32 * scale1, y2 - 32 * scale2, 79.9, 35.9
  textureTri(arch, x1, top1, 0, 0, x2, top2, w, 0, x1, y1, 0, h, z1, z2, z1)
  textureTri(arch, x2, y2, w, h, x2, top2, w, 0, x1, y1, 0, h, z2, z2, z1)
end

-- Draws the world from behind a kart, looking along `angle`.
function View.draw(karts, followed, angle)
  eye.cos, eye.sin = math.cos(angle), math.sin(angle)
  eye.x, eye.y = followed.x - eye.cos * BEHIND, followed.y - eye.sin * BEHIND
  clear(SKY)
  local scroll = angle / (2 * math.pi) % 1 * 512 -- skyline.png is one whole turn
  drawImage(image("skyline"), -scroll, 0)
  drawImage(image("skyline"), 512 - scroll, 0)
  drawGround()

  local seen = {}
  local kinds = { [drawPalm] = Track.palms, [drawKart] = karts, [drawArch] = { Track.start } }
  for draw, things in pairs(kinds) do
    for _, thing in ipairs(things) do
      local _, _, _, depth = View.project(thing.x, thing.y)
      if depth > NEAR and depth < FAR then table.insert(seen, { depth = depth, draw, thing }) end
    end
  end
  table.sort(seen, function(a, b)
    return a.depth > b.depth -- the farthest first, so that the nearer cover it
  end)
  for _, each in ipairs(seen) do
    local draw, thing = table.unpack(each)
    dither(math.min((FAR - each.depth) / 100, (each.depth - NEAR) / 8))
    draw(thing, View.project(thing.x, thing.y))
  end
  dither()
end

return View
