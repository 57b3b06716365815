-- A lamplighter, who walks, dashes and fires sparks. (x, y) is the middle of their feet.

local SPEED, DASH_SPEED, SHOT_SPEED = 0.9, 2.6, 3 -- pixels a frame
local DASH_FRAMES, DASH_REST, RELOAD_FRAMES, SAFE_FRAMES = 10, 25, 14, 120
local FRONT, SIDE, BACK = 0, 4, 8 -- sprites, each followed by a step
local SECOND_COAT = { [24] = 12, [25] = 16, [26] = 17, [9] = 29, [10] = 30, [11] = 31 }

local Hero = { HEARTS = 3 }

---@param player integer
---@param x number
---@param y number
---@return table
function Hero.new(player, x, y)
  local hero = { player = player, x = x, y = y, aim = math.pi / 2, hearts = Hero.HEARTS }
  hero.viewX, hero.viewY, hero.dash, hero.reload, hero.safe = 0, 0, -DASH_REST, 0, 0
  hero.pointerX, hero.pointerY = pointer(player)
  return hero
end

-- Aims with the right stick, or at the mouse once that is used, or else the way they walk.
local function aim(hero, dx, dy)
  local x, y = pointer(hero.player)
  local stickX, stickY = stick(hero.player, "right")
  local moved = x ~= hero.pointerX or y ~= hero.pointerY
  hero.mouse = hero.mouse or moved or pressed("click", hero.player)
  hero.pointerX, hero.pointerY = x, y
  if stickX ~= 0 or stickY ~= 0 then
    dx, dy, hero.mouse = stickX, stickY, false
  elseif hero.mouse then
    dx, dy = hero.viewX + x - hero.x, hero.viewY + y - (hero.y - 2)
  end
  if dx ~= 0 or dy ~= 0 then hero.aim = math.atan(dy, dx) end
end

local function act(hero, game)
  local dx, dy = stick(hero.player) -- which follows the keys too
  hero.walking = dx ~= 0 or dy ~= 0
  if pressed("dash", hero.player) and hero.walking and hero.dash <= -DASH_REST then
    hero.dash = DASH_FRAMES
    playSound("dash", { pan = dx / 2 })
  end
  if hero.dash > 0 then
    game.sparks:emit(hero.x, hero.y, 1, { speed = 0.2, size = 1, life = 10 })
  end
  local speed = hero.dash > 0 and DASH_SPEED or SPEED
  local left, top = mapMove(hero.x - 3, hero.y - 2, 6, 4, dx * speed, dy * speed, "solid")
  hero.x, hero.y = left + 3, top + 2
  aim(hero, dx, dy)
  if button("fire", hero.player) and hero.reload <= 0 then
    local shot = { hero = hero, x = hero.x, y = hero.y - 2, life = 24 }
    shot.dx, shot.dy = math.cos(hero.aim) * SHOT_SPEED, math.sin(hero.aim) * SHOT_SPEED
    table.insert(game.shots, shot)
    hero.reload = RELOAD_FRAMES
    playSound("fire", { pitch = math.between(0.9, 1.1), pan = math.cos(hero.aim) / 2 })
  end
end

---@param hero table
---@param game table
function Hero.update(hero, game)
  hero.dash, hero.reload, hero.safe = hero.dash - 1, hero.reload - 1, hero.safe - 1
  if hero.hearts > 0 then act(hero, game) end
  local cols, rows = mapSize()
  hero.viewX = math.clamp(math.floor(hero.x) - 64, 0, cols * 8 - 128)
  hero.viewY = math.clamp(math.floor(hero.y) - 68, 0, rows * 8 - 128)
end

---@param hero table
---@return boolean hurt
function Hero.hurt(hero)
  if hero.safe > 0 or hero.dash > 0 then return false end
  hero.hearts, hero.safe = hero.hearts - 1, SAFE_FRAMES
  playSound("hurt")
  return true
end

---@param hero table
function Hero.draw(hero)
  if hero.safe > 0 and frame() % 8 < 3 then return end
  local across, down = math.cos(hero.aim), math.sin(hero.aim)
  local pose = math.abs(across) > 0.7 and SIDE or down > 0 and FRONT or BACK
  if hero.walking and frame() % 16 < 8 then pose = pose + 2 end
  for from, to in pairs(hero.player > 1 and SECOND_COAT or {}) do
    colorSwap(from, to)
  end
  dither(hero.hearts > 0 and 1 or 0.5)
  spriteBlock(pose, hero.x - 8, hero.y - 14, 2, 2, pose // 4 * 4 == SIDE and across < 0)
  dither()
  colorSwap()
end

return Hero
