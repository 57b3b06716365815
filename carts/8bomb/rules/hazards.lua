-- Each layer's own danger. Every one shows itself for a while before it can hurt.

local bombs = require "rules.bombs"
local layers = require "rules.layers"
local physics = require "rules.physics"
local players = require "rules.players"

local PEACE = 420 -- frames at the start of a game with no hazard
local MOLES_FROM = 50 -- a depth, which leaves a newcomer room to learn
local MOLE_REACH, MOLE_TOSS = 14, 1.9
local ROCK_HEIGHT = 80
local PUFFER_HEIGHT, PUFFER_SWIM = 27, 0.12 -- safe to roll under, but not to jump
local BURR_AWAY, BURR_PUSH, BURR_GRIP = 22, 0.03, 0.96
local BEAM_HIGH = 26 -- half of the beams are at the height of a jump
local GEYSER_HEIGHT = 70
local FLOOD_SPEED, FLOOD_LAG = 0.14, 110 -- it is never further above the deepest point than this

---@class Hazard: Ball
---@field kind string
---@field age integer
---@field facing integer -1 or 1
---@field stompable? boolean
---@field gone? boolean

---@class HazardKind
---@field every integer frames from one to the next
---@field warns integer frames before it strikes
---@field lasts number frames after that
---@field radius number
---@field shape? string what it hurts, if anything: a "ball", "row", "column" or "roof"
---@field frail? boolean a blast destroys it
---@field stompable? boolean and so does a stomp
---@field place fun(game: Game, player: Player): number?, number?
---@field move? fun(game: Game, hazard: Hazard) runs in each frame after the warning

---@type table<string, HazardKind>
local KINDS = {}

local hazards = { KINDS = KINDS, GEYSER_HEIGHT = GEYSER_HEIGHT }

---How far a ball is from being hurt by a hazard, once that strikes. Under 0, it is hit.
---@param hazard Hazard|Danger one of no kind is a ball
---@param ball Ball
---@return number
function hazards.gap(hazard, ball)
  local dx, dy, distance = physics.between(hazard, ball)
  local shape = not hazard.kind and "ball" or KINDS[hazard.kind].shape
  if shape == "row" then
    distance = math.abs(dy)
  elseif shape == "column" then
    distance = dy < GEYSER_HEIGHT / 8 and dy > -GEYSER_HEIGHT and math.abs(dx) or math.huge
  elseif shape == "roof" then
    distance = dy
  end
  return shape and distance - hazard.radius - ball.radius or math.huge
end

-- A spot on the floor that is `dx` to the player's side, unless a wall or a drop is there.
local function floorBeside(game, player, dx)
  local x, from = (player.x + dx) % physics.WIDTH, player.y - 20
  local y = physics.floorUnder(game.ground, x, from, 48)
  if y > from and game.ground:solid(x, y) then return x, y end
  return nil
end

local function toss(mole, balls)
  for _, ball in ipairs(balls) do
    local dx, _, distance = physics.between(mole, ball)
    if distance < MOLE_REACH then
      ball.vx, ball.vy = dx / MOLE_REACH * MOLE_TOSS, -MOLE_TOSS
    end
  end
end

KINDS.mole = {
  every = 420,
  warns = 70,
  lasts = 110,
  radius = 4,
  frail = true,
  stompable = true,
  place = function(game, player)
    if player.depth < MOLES_FROM then return nil end
    return floorBeside(game, player, game.luck:between(-14, 14))
  end,
  move = function(game, mole)
    if mole.age > KINDS.mole.warns then return end
    toss(mole, game.bombs)
    toss(mole, game.players)
  end,
}

KINDS.rock = {
  every = 300,
  warns = 60,
  lasts = 120,
  radius = 3,
  shape = "ball",
  place = function(game, player)
    local x = (player.x + game.luck:between(-8, 8)) % physics.WIDTH
    return x, physics.roofOver(game.ground, x, player.y, ROCK_HEIGHT) + KINDS.rock.radius + 2
  end,
  move = function(game, rock)
    physics.move(rock, game.ground, 1)
    rock.gone = rock.impact > 0
  end,
}

KINDS.puffer = {
  every = 330,
  warns = 80,
  lasts = 170,
  radius = 4,
  shape = "ball",
  frail = true,
  place = function(game, player)
    local x, y = floorBeside(game, player, game.luck:between(-18, 18))
    return x, y and math.min(player.y - PUFFER_HEIGHT, y - 8)
  end,
  move = function(game, puffer)
    puffer.vx = puffer.facing * PUFFER_SWIM
    puffer.x = (puffer.x + puffer.vx) % physics.WIDTH
    if game.ground:solid(puffer.x + puffer.facing * puffer.radius, puffer.y) then
      puffer.facing = -puffer.facing
    end
  end,
}

KINDS.burr = {
  every = 280,
  warns = 70,
  lasts = 150,
  radius = 3,
  shape = "ball",
  frail = true,
  stompable = true,
  place = function(game, player)
    local x, y = floorBeside(game, player, game.luck:pick { -BURR_AWAY, BURR_AWAY })
    return x, y and y - KINDS.burr.radius
  end,
  move = function(game, burr)
    burr.vx = burr.vx + burr.facing * BURR_PUSH
    physics.move(burr, game.ground, BURR_GRIP)
  end,
}

KINDS.beam = {
  every = 220,
  warns = 75,
  lasts = 14,
  radius = 1,
  shape = "row",
  place = function(game, player)
    return player.x, player.y - game.luck:pick { 0, BEAM_HIGH }
  end,
}

KINDS.geyser = {
  every = 190,
  warns = 70,
  lasts = 45,
  radius = 4,
  shape = "column",
  place = function(game, player)
    return floorBeside(game, player, game.luck:between(-10, 10))
  end,
  move = function(game, geyser)
    for _, bomb in ipairs(game.bombs) do
      if hazards.gap(geyser, bomb) < 0 then bombs.prime(bomb) end
    end
  end,
}

KINDS.flood = {
  every = math.maxinteger,
  warns = 150,
  lasts = math.huge,
  radius = 0,
  shape = "roof",
  place = function(_, player)
    return 0, player.camera + 8
  end,
  move = function(game, flood)
    flood.y = math.max(flood.y + FLOOD_SPEED, layers.SURFACE + game.players[1].depth - FLOOD_LAG)
  end,
}

-- A hazard comes for a player who is on their feet, so that it is in sight and can be dodged.
local function send(game, player)
  player.hazardIn = player.hazardIn - 1
  if player.hazardIn > 0 or not (player.grounded and player.alive) then return end
  local name = layers.at(layers.SURFACE + player.depth).hazard
  local kind = KINDS[name]
  local x, y = kind.place(game, player)
  if not (x and y) then return end
  local hazard = physics.ball(x, y, kind.radius) --[[@as Hazard]]
  hazard.kind, hazard.age, hazard.stompable = name, 0, false
  hazard.facing = physics.between(hazard, player) < 0 and -1 or 1
  player.hazardIn = kind.every
  table.insert(game.hazards, hazard)
  table.insert(game.events, { name = "menace", at = hazard })
end

local function strike(game, hazard, kind)
  if hazard.age == kind.warns then
    hazard.stompable = kind.stompable
    table.insert(game.events, { name = "strike", at = hazard })
  end
  if kind.move then kind.move(game, hazard) end
  for _, player in ipairs(game.players) do
    local attacking = player.diving and player.target == hazard
    if hazards.gap(hazard, player) < 0 and not attacking then
      players.hurt(game, player, hazard.kind)
    end
  end
end

---Destroys the frail hazards near a blast.
---@param game Game
---@param at { x: number, y: number }
---@param radius number
function hazards.destroy(game, at, radius)
  for _, hazard in ipairs(game.hazards) do
    local _, _, distance = physics.between(at, hazard)
    if KINDS[hazard.kind].frail and distance < radius + hazard.radius then hazard.gone = true end
  end
end

---Runs the hazards for one frame.
---@param game Game
function hazards.step(game)
  if game.age < PEACE then return end
  for _, player in ipairs(game.players) do
    send(game, player)
  end
  for i = #game.hazards, 1, -1 do
    local hazard = game.hazards[i]
    local kind = KINDS[hazard.kind]
    hazard.age = hazard.age + 1
    if hazard.age >= kind.warns and not hazard.gone then strike(game, hazard, kind) end
    if hazard.gone or hazard.age >= kind.warns + kind.lasts then
      hazard.gone = true
      table.insert(game.events, { name = "vanish", at = table.remove(game.hazards, i) })
    end
  end
end

return hazards
