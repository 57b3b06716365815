-- Dusk and lamplight. Wherever no light falls, each colour c is turned into colour c + 32, which
-- palette.hex explains. The hour then only changes how those colours are shown.

local LANTERN, LAMP, SPARK = 26, 44, 9 -- how far each shines
-- What is left of red, green and blue by day, at sunset, in twilight and at night.
local SKIES = { { 1, 1, 1 }, { 1, 0.72, 0.55 }, { 0.55, 0.38, 0.62 }, { 0.17, 0.2, 0.42 } }
local FLAME = { { 1, 1, 1 }, { 1.05, 0.8, 0.6 }, { 1.15, 0.92, 0.62 } } -- the same, in the light

local darkness = newImage(128, 128)

local Light = {}

-- Shows 32 colours from `first` on, in the light that is `night` of the way through `hours`.
local function recolor(first, hours, night)
  local at = 1 + night * (#hours - 1)
  local from, to = hours[math.floor(at)], hours[math.ceil(at)]
  for color = 0, 31 do
    local rgb = { paletteColor(color) }
    for i = 1, 3 do
      rgb[i] = math.min(rgb[i] * math.lerp(from[i], to[i], at % 1), 255)
    end
    setPaletteColor(first + color, rgb[1], rgb[2], rgb[3])
  end
end

local function shine(x, y, reach)
  reach = reach + math.sin(frame() / 7) * 0.7
  for ring = 1, 3 do
    dither(ring * ring / 9)
    circFill(x, y, reach * (1.1 - ring / 10), 0)
  end
end

---@param game table
---@param viewX integer
---@param viewY integer
function Light.draw(game, viewX, viewY)
  recolor(0, FLAME, game.night)
  recolor(32, SKIES, game.night)
  drawTo(darkness)
  clear(0)
  erase(true) -- so each circle cuts a hole
  for _, hero in ipairs(game.heroes) do
    shine(hero.x, hero.y - 4, LANTERN)
  end
  for _, lamp in ipairs(game.lamps) do
    if lamp.litAt then shine(lamp.x, lamp.y + 2, math.min((frame() - lamp.litAt) * 3, LAMP)) end
  end
  for _, shot in ipairs(game.shots) do
    shine(shot.x, shot.y, SPARK)
  end
  erase()
  drawTo()
  tint(1, 0.5)
  drawImage(darkness, viewX, viewY)
  tint()
end

return Light
