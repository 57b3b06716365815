-- Each of the 16 ways through a piece: where it leads, how long it takes and how it looks.

local bench = require "tests.helpers.bench"
local colors = require "view.colors"
local ooze = require "view.ooze"

local WAYS = {
  "- left right",
  "- right left",
  "| up down",
  "| down up",
  "L up right",
  "L right up",
  "r down right",
  "r right down",
  "7 down left",
  "7 left down",
  "J up left",
  "J left up",
  "+ left right",
  "+ right left",
  "+ up down",
  "+ down up",
}
-- The piece goes at (2,2), with a source on one side.
local MAPS = { left = "... E? ...", right = "... .?W ...", up = ".S .? ...", down = "... .? .N" }
local BEYOND = { left = { 1, 2 }, right = { 3, 2 }, up = { 2, 1 }, down = { 2, 3 } }
local MOUTHS = { left = { 0, 6 }, right = { 11, 6 }, up = { 6, 0 }, down = { 6, 11 } }

local function roundWith(letter, from)
  local map = {}
  for row in MAPS[from]:gmatch("%S+") do
    map[#map + 1] = row:gsub("%?", letter)
  end
  return bench.round(map)
end

local function paintedPixels(from, to, filled)
  clear(colors.INK)
  ooze.stream(from, to, 0, 0, 0, filled, 1)
  local count = 0
  for pixel = 0, 12 * 12 - 1 do
    if getPixel(pixel % 12, pixel // 12) ~= colors.INK then count = count + 1 end
  end
  return count
end

local function isPainted(side)
  return getPixel(table.unpack(MOUTHS[side])) ~= colors.INK
end

local allowed = {}
for _, way in ipairs(WAYS) do
  local letter, from, to = way:match("(%S) (%S+) (%S+)")
  allowed[letter .. from] = true

  test(("%s carries ooze from %s to %s in one pipe's time"):format(letter, from, to), function()
    local round = roundWith(letter, from)
    local points, frames = bench.flow(round)
    expect(round.flows[1].path, { { x = 2, y = 2, from = from, to = to } })
    expect({ round.flows[1].stop.x, round.flows[1].stop.y }, BEYOND[to])
    expect(points, { 50 })
    expect(frames, bench.DELAY + bench.PIPE_FRAMES)
  end)

  test(("%s is seen to fill from %s to %s"):format(letter, from, to), function()
    local before = paintedPixels(from, to, 0)
    expect(before, 0)
    for quarter = 1, 4 do
      local count = paintedPixels(from, to, quarter / 4)
      expect(count > before, true, "it grows in every quarter")
      expect({ isPainted(from), isPainted(to) }, { true, quarter == 4 })
      before = count
    end
  end)
end

test("ooze spills at every other side of every piece", function()
  for letter in ("-|Lr7J+"):gmatch(".") do
    for _, from in ipairs({ "left", "right", "up", "down" }) do
      expect(
        #bench.flow(roundWith(letter, from)),
        allowed[letter .. from] and 1 or 0,
        letter .. from
      )
    end
  end
end)
