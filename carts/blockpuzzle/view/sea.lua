-- The backdrop, and the creatures who play. All its motion is a function of the frame number.

local Colors = require "view.colors"

local BUBBLES = 12
local KELP = { { x = 3, height = 44 }, { x = 70, height = 34 }, { x = 125, height = 58 } }
local STEM, LEAF = Colors.GREEN + 2, Colors.GREEN + 3
local ROW_SIN, ROW_COS = math.sin(1 / 7), math.cos(1 / 7)
local SEABED = 146
local DARKENING = 0.07 -- for each rung down the ladder
local SIZE = 32 -- creatures.png has a row for each creature, and a column for each mood
local MOODS = { calm = 0, glad = 1, worried = 2, beaten = 3 }

local Sea = { CREATURE_SIZE = SIZE, OCTOPUS = 0, FRIEND = 10 }

-- From the foot up, a leaf that is three rows thick and then five rows of stem. The tip is bare.
-- The wave is turned on by one angle for each row, which is quicker than a sine for each.
local function drawKelp(x, height)
  local sin, cos = math.sin(frame() / 40 + x), math.cos(frame() / 40 + x)
  for up = 0, height do
    local left = x + sin * up / 14
    sin, cos = sin * ROW_COS + cos * ROW_SIN, cos * ROW_COS - sin * ROW_SIN
    if up % 8 < 3 and up < height - 2 then
      rectFill(left - 1, SEABED - up, 4, 1, LEAF)
    else
      rectFill(left, SEABED - up, 2, 1, STEM)
    end
  end
end

---@param host? Rival whose depth it is; the shallows by default
function Sea.draw(host)
  if host then tint(1 - DARKENING * (host.rung - 1)) end
  drawImage(image("sea"), 0, 0)
  for _, kelp in ipairs(KELP) do
    drawKelp(kelp.x, kelp.height)
  end
  tint()
  for i = 1, BUBBLES do
    local size = i % 3
    local y = SEABED - (frame() * (3 + size) / 16 + i * 53) % (SEABED + 4)
    circStroke(i * 47 % 128 + 2 * math.sin(y / 9 + i), y, size * 1.1, Colors.QUIET)
  end
end

---@param creature integer its row; a rival's is its rung
---@param mood "calm"|"glad"|"worried"|"beaten"
---@param x number its middle
---@param y number its top
function Sea.drawCreature(creature, mood, x, y)
  if mood == "glad" then
    y = y - math.abs(math.sin(frame() / 6)) * 4
  elseif mood == "worried" then
    x = x + frame() // 3 % 2
  elseif mood == "calm" then
    y = y + math.sin(frame() / 25 + creature) * 1.6
  end
  local region = { MOODS[mood] * SIZE, creature * SIZE, SIZE, SIZE }
  drawImage(image("creatures"), x - SIZE // 2, y, { region = region })
end

---The player and an opponent, side by side.
---@param rival? Rival nil for a second player
---@param y number
function Sea.drawPair(rival, y)
  Sea.drawCreature(Sea.OCTOPUS, "calm", 30, y)
  Sea.drawCreature(rival and rival.rung or Sea.FRIEND, "calm", 96, y)
end

return Sea
