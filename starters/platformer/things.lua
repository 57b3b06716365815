-- Coins, beetles, springs, lanterns and the flag. Paint one on the map, and it comes to life when
-- it scrolls into view. One that you erase stays until Ctrl+R. For a new kind, draw a sprite
-- and add it to KINDS.

local Body = require "body"
local Hero = require "hero"

local COIN, BEETLE, SPRING, LANTERN, FLAG = 16, 20, 23, 25, 27 -- cells of sprites.png
local BEETLE_SPEED = 0.3
local STOMP_SPEED, SPRING_SPEED = 3, 6.6
local GOLD = { speed = { 0.5, 1.5 }, life = { 10, 24 }, drag = 0.08, colors = { 7, 19, 18, 17 } }
local PURPLE = { speed = { 0.5, 1.5 }, life = 20, size = 2, endSize = 0, colors = { 31, 30, 29 } }

local Things = {}

---@class Thing: Body
---@field kind integer its first sprite
---@field gone boolean?
---@field facingLeft boolean?
---@field usedAt integer? the frame when a spring was last pressed, or a lantern lit

-- Each kind may have `move`, for every frame; `touch`, for when the hero meets it; and `pose`, to
-- choose among the sprites that follow its first.
local KINDS = {}

KINDS[COIN] = {
  pose = function(coin)
    return (frame() + coin.x) // 8 % 4
  end,
  touch = function(coin, game)
    coin.gone = true
    game.coins = game.coins + 1
    game.sparks:emit(coin.x + 3, coin.y + 3, 10, GOLD)
    playSound("coin")
  end,
}

KINDS[BEETLE] = {
  pose = function()
    return frame() // 10 % 2
  end,
  move = function(beetle)
    local nose = beetle.facingLeft and beetle.x - 1 or beetle.x + beetle.w
    local blocked = mapHits(nose, beetle.y, 1, 1, "solid")
    local atEdge = not Body.isFloor(nose, beetle.y + beetle.h, 1)
    if blocked or atEdge then beetle.facingLeft = not beetle.facingLeft end
    beetle.x = beetle.x + (beetle.facingLeft and -BEETLE_SPEED or BEETLE_SPEED)
  end,
  touch = function(beetle, game)
    if game.hero.dy <= 0 then return Hero.knockOut(game.hero) end -- unless it is from above
    beetle.gone = true
    Hero.launch(game.hero, STOMP_SPEED)
    game.sparks:emit(beetle.x + 3, beetle.y + 3, 8, PURPLE)
    playSound("stomp")
  end,
}

KINDS[SPRING] = {
  pose = function(spring)
    return spring.usedAt and frame() < spring.usedAt + 6 and 1 or 0
  end,
  touch = function(spring, game)
    if game.hero.dy < 0 then return end
    spring.usedAt = frame()
    Hero.launch(game.hero, SPRING_SPEED)
    playSound("jump", { pitch = 1.5 })
  end,
}

KINDS[LANTERN] = {
  pose = function(lantern)
    return lantern.usedAt and 1 or 0
  end,
  touch = function(lantern, game)
    if lantern.usedAt then return end
    lantern.usedAt = frame()
    game.home = { x = lantern.x - 1, y = lantern.y - 1 }
    game.sparks:emit(lantern.x + 3, lantern.y + 2, 16, GOLD)
    playSound("coin", { pitch = 0.5 })
  end,
}

KINDS[FLAG] = {
  pose = function()
    return frame() // 12 % 2
  end,
  touch = function(flag, game)
    if game.won then return end
    game.won = true
    game.sparks:emit(flag.x + 3, flag.y, 60, GOLD)
    playMusic("summit")
  end,
}

-- Takes a thing off the map. Saving map.csv puts its tile back, so `woken` stops it coming twice.
local function wake(game, col, row)
  local kind = getTile(col, row)
  if not KINDS[kind] then return end
  setTile(col, row, nil)
  local cell = col .. "," .. row
  if game.woken[cell] then return end
  game.woken[cell] = true
  local x, y = col * 8 + 1, row * 8 + 1
  table.insert(game.things, { kind = kind, x = x, y = y, w = 6, h = 7, dx = 0, dy = 0 })
end

--- How many coins lie on the map.
---@return integer
function Things.countCoins()
  local count, cols, rows = 0, mapSize()
  for row = 0, rows - 1 do
    for col = 0, cols - 1 do
      if getTile(col, row) == COIN then count = count + 1 end
    end
  end
  return count
end

--- Brings to life whatever the camera sees.
---@param game Game
function Things.wake(game)
  local left, top = math.floor(game.camera.x / 8), math.floor(game.camera.y / 8)
  for row = top, top + 16 do
    for col = left, left + 16 do
      wake(game, col, row)
    end
  end
end

---@param game Game
function Things.update(game)
  for i = #game.things, 1, -1 do -- backwards, so that removing one skips none
    local thing = game.things[i]
    local kind = KINDS[thing.kind]
    if kind.move then kind.move(thing) end
    if kind.touch and not game.hero.hurt and Body.touches(thing, game.hero) then
      kind.touch(thing, game)
    end
    if thing.gone then table.remove(game.things, i) end
  end
end

---@param game Game
function Things.draw(game)
  for _, thing in ipairs(game.things) do
    local pose = KINDS[thing.kind].pose
    sprite(thing.kind + (pose and pose(thing) or 0), thing.x - 1, thing.y - 1, thing.facingLeft)
  end
end

return Things
