-- A mode 7 racer. Read view.lua for the perspective, kart.lua for the handling, and track.lua for
-- how the rivals find their way. The drivers are in data/race.json.

local Json = require "cairn.json"
local Kart = require "kart"
local Label = require "cairn.label"
local Track = require "track"
local View = require "view"

local RACE = Json.decode(readFile("data/race.json"))
local COUNTDOWN = 180 -- frames
local INK, WHITE, YELLOW = 1, 7, 18

local game = {}

function init()
  game.karts, game.order, game.time, game.angle = {}, {}, -COUNTDOWN, -2
  for place, driver in ipairs(RACE.karts) do
    game.karts[place] = Kart.new(place, driver)
    game.order[place] = game.karts[place]
  end
  game.you, game.dust = game.karts[#game.karts], newParticles()
  menuItem(1, "Race again", init)
  stopMusic()
end

local function drive(kart)
  local mine, boost, lap = kart == game.you and not kart.finish, kart.boost, kart.lap
  local steer, gas, brake = Kart.think(kart)
  if mine then
    steer = math.clamp(stick() * 1.5, -1, 1) -- with no stick, this follows the arrow keys
    gas, brake = button("a") or button("up"), button("b") or button("down")
  end
  local bumped = Kart.drive(kart, steer, gas, brake)
  for _, things in ipairs { game.karts, Track.palms } do
    for _, other in ipairs(things) do
      bumped = Kart.bounce(kart, other) or bumped
    end
  end
  if kart.lap > RACE.laps then kart.finish = kart.finish or game.time end
  if not mine then return end
  if bumped and not soundPlaying("bump") then playSound("bump") end
  if kart.boost > 0 and boost == 0 then playSound("boost") end
  if kart.sliding and not soundPlaying("skid") then playSound("skid", { pan = -steer / 2 }) end
  if kart.lap > math.max(lap, 1) then playSound("lap") end
end

local function isAhead(a, b)
  if a.finish or b.finish then return (a.finish or math.huge) < (b.finish or math.huge) end
  return a.lap > b.lap or a.lap == b.lap and a.left < b.left
end

function update()
  if game.you.finish and pressed("start") then init() end
  local you = game.you
  if game.time <= 0 and game.time % 60 == 0 then playTone(game.time < 0 and "A4" or "A5", 16) end
  if game.time == 0 then playMusic("race") end
  game.time = game.time + 1
  for _, kart in ipairs(game.time > 0 and game.karts or {}) do
    drive(kart)
  end
  table.sort(game.order, isAhead)
  game.angle = math.lerp(game.angle, you.angle, game.time > 0 and 0.15 or 0.04) -- the camera lags
  playSound("engine", { loop = true, pitch = 1 + math.abs(you.speed) * 0.8 })

  -- Dust is on the screen, and not on the map: it comes from under the back wheels.
  local colors = you.boost > 0 and { 19, 18, 17 } or you.rough and { 23, 22 } or { 7, 6 }
  if you.speed > 0.3 and (you.boost > 0 or you.rough or you.sliding) then
    local puff = { vy = 1, life = 12, size = 1, endSize = 3, colors = colors }
    game.dust:emit(math.pick { 54, 74 }, 114, 1, puff)
  end
  game.dust:update()
end

function draw()
  local you = game.you
  View.draw(game.karts, you, game.angle)
  game.dust:draw()
  for place, kart in ipairs(game.order) do
    if you.finish then
      Label.left(place .. " " .. kart.driver.name, 22, 8 + place * 10, kart.driver.color + 3, INK)
      local time = kart.finish and Label.clock(kart.finish, true) or "…"
      Label.right(time, 106, 8 + place * 10, WHITE, INK)
    elseif kart == you then
      text(place .. "/" .. #game.karts, 97, 111, YELLOW, { outline = INK, scale = 2 })
    end
  end
  if you.finish then return Label.center("Press start to race again", 64, 4, YELLOW, INK) end
  Label.left("Lap " .. math.max(you.lap, 1) .. "/" .. RACE.laps, 3, 3, WHITE, INK)
  Label.right(Label.clock(math.max(game.time, 0), true), 125, 3, WHITE, INK)
  if game.time < 40 then
    local count = game.time < 0 and -(game.time // 60) or "Go!"
    text(count, 64, 14, YELLOW, { align = "center", outline = INK, scale = 2 })
    Label.center("← → steer  Ⓐ go  Ⓑ slide", 64, 78, WHITE, INK)
  end
end

return game -- so that the tests can look at it
