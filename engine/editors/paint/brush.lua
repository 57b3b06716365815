-- How the sprite editor's tools lay colour: the brush's size, dither and shading, mirrors, and
-- painting round the edges of a tile. Each pixel of a stroke changes from what it was before the
-- stroke, so shading takes one step however often it is crossed.

local Canvas = require "paint.canvas"
local Rect = require "ui.rect"
local colors = require "paint.colors"
local commands = require "ui.commands"
local files = require "project.files"
local pointer = require "ui.pointer"
local setOf = require "set_of"
local shades = require "paint.shades"
local status = require "ui.status"

local SIZES = { 1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32 }
local FULL = 4 -- pixels of each four
local NEXT_DENSITY = { [FULL] = 2, [2] = 1, [1] = 3, [3] = FULL }
local SIZED_TOOLS = setOf "pencil eraser line box oval"

local brush = { size = 1, density = FULL, mirrorX = false, mirrorY = false }

local function inkOf(canvas, pattern)
  if colors.shading and canvas.tool ~= "eraser" then
    return shades.step(files.palette(), colors.shading, colors.ramp)
  end
  return string.char(pattern:get(0, 0) & 255):rep(256)
end

local function grown(rect)
  local before, extra = (brush.size - 1) // 2, brush.size - 1
  return Rect.new(rect.x - before, rect.y - before, rect.w + extra, rect.h + extra)
end

local function mirrored(rect, around, paint)
  local dx = 2 * (around.x - rect.x) + around.w - rect.w
  local dy = 2 * (around.y - rect.y) + around.h - rect.h
  paint(rect)
  if brush.mirrorX then paint(rect:moved(dx, 0)) end
  if brush.mirrorY then paint(rect:moved(0, dy)) end
  if brush.mirrorX and brush.mirrorY then paint(rect:moved(dx, dy)) end
end

-- The first and last copy of a tile that a run lies on. Of a longer run only the middle three
-- copies count, since they already cover the whole tile.
local function copies(from, size, side)
  local middle = (from + size // 2) // side
  return math.max(from // side, middle - 1), math.min((from + size - 1) // side, middle + 1)
end

local function wrapped(bounds, paint)
  return function(rect)
    local left, right = copies(rect.x - bounds.x, rect.w, bounds.w)
    local top, bottom = copies(rect.y - bounds.y, rect.h, bounds.h)
    for row = top, bottom do
      for col = left, right do
        paint(rect:moved(-col * bounds.w, -row * bounds.h))
      end
    end
  end
end

local function painter(canvas, pattern)
  local reach, ink = canvas:reach(), inkOf(canvas, pattern)
  local function paint(shape)
    canvas.document:ink(reach, shape, ink, brush.density, brush.size)
  end
  local spread = canvas.wraps and wrapped(canvas.bounds, paint) or paint
  return function(run)
    if not run:isEmpty() then mirrored(grown(run), reach, spread) end
  end
end

local function flood(canvas, pattern, x, y)
  local reach, ink, content = canvas:reach(), inkOf(canvas, pattern), canvas.document.content
  mirrored(Rect.new(x, y, 1, 1), reach, function(seed)
    local old = content.sealed:get(seed.x, seed.y)
    if content.cells:get(seed.x, seed.y) ~= old then return end
    local weave = newRaster(3, 3, old)
    weave:ink(weave, 0, 0, 3, 3, 0, 0, 3, 3, ink, brush.density, 1)
    canvas.document:flood(reach, weave:copy(seed.x % 2, seed.y % 2, 2, 2), seed.x, seed.y)
  end)
end

local function nib(canvas, x, y)
  local cell = Rect.new(x, y, 1, 1)
  return SIZED_TOOLS[canvas.tool] and grown(cell) or cell
end

local function replace(canvas, x, y, event)
  if not canvas.bounds:has(x, y) then return {} end
  local old, ink = canvas.document.content.cells:get(x, y) & 255, inkOf(canvas, canvas.brush())
  local area = event.shift and canvas.document:bounds() or canvas:reach()
  local only = shades.ink(function(color)
    return color == old and ink:byte(color + 1) or nil
  end)
  canvas.document:ink(area, area, only, brush.density, 1)
  return {}
end

---@type Canvas
brush.canvas = Canvas.new {
  kind = "pixels",
  brush = function()
    return newRaster(1, 1, colors.current)
  end,
  pick = function(cells)
    colors.choose(cells:get(0, 0))
  end,
  painter = painter,
  flood = flood,
  nib = nib,
  tools = { replace = replace },
}

---What a click there would paint.
---@param x integer
---@param y integer
---@return Raster
function brush.dab(x, y)
  local canvas, size = brush.canvas, brush.size
  local place = nib(canvas, x, y)
  local left, top = place.x % 2, place.y % 2
  local under =
    canvas.document.content.cells:copy(place.x - left, place.y - top, size + 1, size + 1)
  local dab, ink = newRaster(size + 1, size + 1), inkOf(canvas, canvas.brush())
  dab:ink(under, left, top, size, size, left, top, size, size, ink, brush.density, size)
  return dab:copy(left, top, size, size)
end

---@param way integer
function brush.resize(way)
  for i, size in ipairs(SIZES) do
    if size == brush.size then
      brush.size = SIZES[math.clamp(i + way, 1, #SIZES)]
      return status.say("Brush size " .. brush.size)
    end
  end
end

local function shading(icon, way, keys, word)
  return {
    icon = icon,
    keys = keys,
    hint = word .. " what is painted over. Then drag along colours to keep to those",
    on = function()
      return colors.shading == way
    end,
    run = function()
      colors.shading = colors.shading ~= way and way or nil
    end,
  }
end

local function mirror(field, keys, hint)
  return commands.switch(brush, field, { icon = field, keys = keys, hint = hint })
end

brush.REPLACE = commands.choice(brush.canvas, "tool", "replace", {
  icon = "replace",
  keys = "C",
  hint = "Replace the colour that is clicked. With Shift, all over the image",
})
brush.LARGER = {
  keys = "S",
  hint = "A larger brush. The right button makes it smaller, and the wheel does both",
  on = function()
    return brush.size > 1
  end,
  run = function(event)
    brush.resize(event and event.kind == "press" and event.button ~= pointer.MAIN and -1 or 1)
  end,
}

brush.SMALLER = commands.new("A Shift+S", "A smaller brush", brush.resize, -1)

brush.INKS = {
  {
    icon = "dither",
    keys = "D",
    hint = "Dither: a half of the pixels, a quarter, three quarters, or off",
    on = function()
      return brush.density < FULL
    end,
    run = function()
      brush.density = NEXT_DENSITY[brush.density]
      status.say(brush.density < FULL and ("Dither %d%%"):format(25 * brush.density) or "No dither")
    end,
  },
  shading("lighten", 1, "U", "Lighten"),
  shading("darken", -1, "J", "Darken"),
}

brush.MIRRORS = {
  mirror("mirrorX", "X", "Mirror strokes left to right. A selection moves the axis"),
  mirror("mirrorY", "Y", "Mirror strokes top to bottom. A selection moves the axis"),
}

return brush
