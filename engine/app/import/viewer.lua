-- Shows what `cairn import` brought over from PICO-8. Write your game in place of this file.

local assets = require "assets"

local BLACK, NAVY, GREY, SILVER, WHITE, RED, YELLOW = 0, 1, 5, 6, 7, 8, 10
local BAR = 11 -- the height of the strip along the top or bottom
local COLUMNS = 8 -- of the lists of sounds and tunes

local view = { page = 1, sprite = 1, x = 0, y = 0, sounds = 0, music = 0 }

local function axis(held, less, more)
  return (held(more) and 1 or 0) - (held(less) and 1 or 0)
end

-- Moves through `count` things that lie in rows, and count from 0.
local function choose(chosen, count, columns)
  local step = axis(repeated, "left", "right") + columns * axis(repeated, "up", "down")
  return math.clamp(chosen + step, 0, math.max(count - 1, 0))
end

local function caption(left, right, y)
  rectFill(0, y, 128, BAR, NAVY)
  text(left, 2, y + 2, WHITE)
  text(right, 127 - textWidth(right), y + 2, SILVER)
end

local sheet = {}

function sheet.update()
  view.sprite = choose(view.sprite, 256, 16)
end

function sheet.draw()
  drawImage(image("sprites"), 0, 0)
  local x, y = view.sprite % 16 * 8, view.sprite // 16 * 8
  rectStroke(x - 1, y - 1, 10, 10, frame() % 40 < 20 and WHITE or RED)
  local name = "sprite " .. view.sprite .. " "
  for flag = 0, 7 do
    if tileFlag(view.sprite, flag) then name = name .. "f" .. flag end
  end
  caption(name, "X: map", y < 96 and 128 - BAR or 0)
end

local world = {}

function world.update()
  local columns, rows = mapSize()
  view.x = math.clamp(view.x + 4 * axis(button, "left", "right"), 0, columns * 8 - 128)
  view.y = math.clamp(view.y + 4 * axis(button, "up", "down"), 0, rows * 8 - 128 + BAR)
end

function world.draw()
  map(-view.x, -view.y)
  caption(("map %d, %d"):format(view.x // 8, view.y // 8), "X: sounds", 128 - BAR)
end

-- A page that lists assets[kind]. Z plays the chosen one, or stops it.
local function jukebox(kind, following, play, playing)
  local list, page = assets[kind], {}

  function page.update()
    view[kind] = choose(view[kind], #list, COLUMNS)
    local chosen = list[view[kind] + 1]
    if not (chosen and pressed("a")) then return end
    local was = playing(chosen.name)
    stopSound()
    stopMusic()
    if not was then play(chosen.name, { loop = chosen.loop }) end
  end

  function page.draw()
    caption(kind, #list > 0 and "Z: play or stop" or "none", 0)
    for index, each in ipairs(list) do
      local x, y = (index - 1) % COLUMNS * 16, 13 + (index - 1) // COLUMNS * 13
      rectFill(x + 1, y, 14, 11, playing(each.name) and RED or GREY)
      if index == view[kind] + 1 then rectStroke(x, y - 1, 16, 13, YELLOW) end
      local number = each.name:match("%d+")
      text(number, x + 9 - (textWidth(number) + 1) // 2, y + 2, WHITE)
    end
    caption(#list > 0 and list[view[kind] + 1].name or "", "X: " .. following, 128 - BAR)
  end

  return page
end

local PAGES = {
  sheet,
  world,
  jukebox("sounds", "music", playSound, soundPlaying),
  jukebox("music", "sprites", playMusic, function(name)
    return select(2, musicPosition()) == name
  end),
}

function update()
  if pressed("b") then view.page = view.page % #PAGES + 1 end
  PAGES[view.page].update()
end

function draw()
  clear(BLACK)
  PAGES[view.page].draw()
end
