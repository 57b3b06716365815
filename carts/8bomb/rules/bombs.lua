-- The kinds of bomb, and their fuses. What a blast does is in blasts.lua.

local physics = require "rules.physics"

local QUICKEN = 0.75 -- each wait between flashes is this much of the last
local FLASH = 4 -- frames
local PRIMED_WAIT = 16 -- the fuse of a bomb that a blast has set off: about a second
local KILL_SHARE = 0.75 -- of the radius that a blast digs
local CLING = 1.5 -- how far beyond its rim a sticky bomb holds on
local BORE_SPEED, BORE_RADIUS = 1.25, 10

---@class BombKind
---@field radius number of the ball
---@field wait number frames from landing to the first flash
---@field blast number the radius that it digs
---@field bounce? number
---@field sticky? boolean it stays where it first touches, so it widens a shaft
---@field drift? number the most sideways speed that it falls with
---@field bores? integer frames that it drills downwards before it blows
---@field scatters? integer how many crackers it throws

---@type table<string, BombKind>
local KINDS = {
  bomb = { radius = 4, wait = 100, blast = 25 },
  limpet = { radius = 4, wait = 70, blast = 25, sticky = true, drift = 0.7 },
  drill = { radius = 4, wait = 60, blast = 20, bores = 32 },
  bouncer = { radius = 4, wait = 80, blast = 25, bounce = 0.75 },
  whopper = { radius = 6, wait = 110, blast = 38 },
  cluster = { radius = 4, wait = 80, blast = 18, scatters = 3 },
  cracker = { radius = 3, wait = 30, blast = 13 },
  keg = { radius = 4, wait = 24, blast = 25 },
}

---@class Bomb: Ball
---@field kind string
---@field wait number from the last flash to the next
---@field timer number what is left of that wait
---@field left integer frames of fuse
---@field age integer
---@field lit boolean
---@field flash integer frames that it still shows white
---@field boring integer frames that it has drilled
---@field stompable boolean
---@field owner? Player who called it, and who alone may stomp it
---@field gone? boolean it has blown or joined a chain
---@field roll number its angle
---@field perch? { x: number, y: number } where it has stuck

local bombs = { KINDS = KINDS }

local function setFuse(bomb, wait)
  bomb.wait, bomb.timer, bomb.left = wait, wait, 0
  while wait >= 1 do
    bomb.left = bomb.left + math.ceil(wait)
    wait = wait * QUICKEN
  end
end

---@param kind string
---@param x number
---@param y number
---@param wait? number a fuse other than its kind's
---@return Bomb
function bombs.new(kind, x, y, wait)
  local bomb = physics.ball(x, y, KINDS[kind].radius) --[[@as Bomb]]
  bomb.kind, bomb.bounce = kind, KINDS[kind].bounce or 0
  bomb.lit, bomb.flash, bomb.boring, bomb.roll, bomb.age = false, 0, 0, 0, 0
  bomb.stompable = true
  setFuse(bomb, wait or KINDS[kind].wait)
  return bomb
end

---Takes a bomb out of the game.
---@param game Game
---@param i integer its place among the game's bombs
---@return Bomb
function bombs.remove(game, i)
  game.bombs[i].gone = true
  return table.remove(game.bombs, i)
end

---How near a bomb's blast is deadly.
---@param bomb Bomb
---@return number
function bombs.killRadius(bomb)
  return KINDS[bomb.kind].blast * KILL_SHARE
end

---Cuts the fuse short.
---@param bomb Bomb
function bombs.prime(bomb)
  bomb.lit = true
  if bomb.wait > PRIMED_WAIT then setFuse(bomb, PRIMED_WAIT) end
end

local function burn(game, bomb)
  bomb.left, bomb.timer = bomb.left - 1, bomb.timer - 1
  if bomb.timer > 0 then return end
  bomb.wait = bomb.wait * QUICKEN
  bomb.timer, bomb.flash = bomb.wait, FLASH
  table.insert(game.events, { name = "tick", at = bomb })
end

---Drills down for one frame's worth.
---@param ground Terrain
---@param bomb Bomb
function bombs.bore(ground, bomb)
  bomb.boring, bomb.y = bomb.boring + 1, bomb.y + BORE_SPEED
  ground:dig(bomb.x, bomb.y - BORE_RADIUS / 2, BORE_RADIUS)
end

-- A sticky bomb holds on, whatever pushes it, for as long as there is ground where it landed.
local function move(game, bomb, grip)
  local perch = bomb.perch
  if perch then
    local dx, dy = game.ground:collide(perch.x, perch.y, bomb.radius + CLING)
    if dx ~= 0 or dy ~= 0 then
      bomb.x, bomb.y, bomb.vx, bomb.vy = perch.x, perch.y, 0, 0
      bomb.grounded, bomb.impact = true, 0
      return
    end
  end
  physics.move(bomb, game.ground, grip)
  bomb.roll = bomb.roll + bomb.vx / bomb.radius
  bomb.perch = KINDS[bomb.kind].sticky and bomb.impact > 0 and { x = bomb.x, y = bomb.y } or nil
end

---Runs a bomb for one frame.
---@param game Game
---@param bomb Bomb
---@param grip number
---@return boolean blows
function bombs.step(game, bomb, grip)
  if bomb.flash > 0 then bomb.flash = bomb.flash - 1 end
  bomb.age = bomb.age + 1
  if bomb.boring == 0 then
    move(game, bomb, grip)
    if bomb.impact > 1 then table.insert(game.events, { name = "thud", at = bomb }) end
    bomb.lit = bomb.lit or bomb.grounded
    if bomb.lit and bomb.left > 0 then burn(game, bomb) end
    if bomb.left > 0 or not bomb.grounded then return false end
  end
  if bomb.boring >= (KINDS[bomb.kind].bores or 0) then return true end
  bomb.stompable = false
  bombs.bore(game.ground, bomb)
  table.insert(game.events, { name = "bore", at = bomb })
  return false
end

return bombs
