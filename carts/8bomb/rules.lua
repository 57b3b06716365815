-- A whole game, with no drawing or sound. What happens in a frame is listed in `game.events`.
--
-- Alone, you have one life to reach the goal. In a race, the first to dig through each line
-- takes its flag, and a blast only knocks you out for a while.

local Random = require "cairn.random"
local blasts = require "rules.blasts"
local bombs = require "rules.bombs"
local chains = require "rules.chains"
local hazards = require "rules.hazards"
local layers = require "rules.layers"
local physics = require "rules.physics"
local players = require "rules.players"
local rain = require "rules.rain"
local treasure = require "rules.treasure"

local KEEP_ABOVE, STOCK_BELOW = 200, 400 -- rows from the top of the screen
local LEFT_BEHIND = 110 -- rows from a player
local FLAG_SPACING, FLAGS_TO_WIN = 100, 5
local STARTS = { { 24 }, { 20, 108 } } -- by the number of players
local VAULT_RADIUS = 32

---@class GameEvent
---@field name string
---@field at any the thing that it happened to, with an x and a y
---@field kind? string of a pickup
---@field radius? number of a blast
---@field removed? integer pixels that a blast dug
---@field chain? Chain that a stomp began, or that a blast is a link of

---@class Setup
---@field seed? integer equal seeds give the same ground, and the same game for the same presses
---@field race? boolean two players, not one
---@field layer? integer the one to start on
---@field goal? integer the depth that wins, if not the bottom of the world

---@class Game
---@field age integer frames
---@field time integer frames until it was over
---@field race boolean
---@field over boolean
---@field winner? Player
---@field start integer the depth that it began at
---@field goal integer
---@field ground Terrain
---@field players Player[]
---@field bombs Bomb[]
---@field chains Chain[]
---@field hazards Hazard[]
---@field pickups Pickup[]
---@field buried Buried[] from the top down
---@field buriedTo number the row of the next thing to bury
---@field buriedX number the column of the last
---@field geology Random what is buried, which no play can change
---@field weather Random the rain
---@field luck Random the hazards
---@field lull integer frames since a bomb last fell by itself
---@field layer integer the deepest yet reached
---@field flagDepth integer of the race's next line
---@field events GameEvent[]

local rules = { FLAGS_TO_WIN = FLAGS_TO_WIN }

local function keepWorld(game)
  local first, last = game.players[1].camera, game.players[#game.players].camera
  local top = math.min(first, last) - KEEP_ABOVE
  game.ground:forget(top)
  treasure.stock(game, top, math.max(first, last) + STOCK_BELOW)
end

---@param setup Setup
---@return Game
function rules.new(setup)
  local seeds, layer = Random.new(setup.seed), setup.layer or 1
  local function seed()
    return seeds:int(0, 1 << 40)
  end
  local start = layers.LIST[layer].depth
  local game = {
    age = 0,
    time = 0,
    race = setup.race or false,
    over = false,
    start = start,
    goal = setup.goal or layers.BOTTOM,
    ground = layers.newGround(layers.SURFACE + start, seed()),
    geology = Random.new(seed()),
    weather = Random.new(seed()),
    luck = Random.new(seed()),
    players = {},
    bombs = {},
    chains = {},
    hazards = {},
    pickups = {},
    buried = {},
    layer = layer,
    flagDepth = start + FLAG_SPACING,
    events = {},
  }
  for number, x in ipairs(STARTS[game.race and 2 or 1]) do
    game.players[number] = players.new(number, x, start)
  end
  for x = 0, physics.WIDTH, VAULT_RADIUS // 2 do
    game.ground:dig(x, layers.SURFACE + layers.BOTTOM + VAULT_RADIUS // 2, VAULT_RADIUS)
  end
  rain.begin(game)
  treasure.begin(game)
  keepWorld(game)
  return game
end

-- Whether a lit bomb is so far from every screen that it could only come back as a surprise.
local function isLeftBehind(game, bomb)
  for _, player in ipairs(game.players) do
    if math.abs(bomb.y - player.y) < LEFT_BEHIND then return false end
  end
  return bomb.lit
end

local function stepBombs(game)
  for i = #game.bombs, 1, -1 do
    local bomb = game.bombs[i]
    if isLeftBehind(game, bomb) then
      bombs.remove(game, i)
    elseif bombs.step(game, bomb, layers.at(bomb.y).grip) then
      blasts.blow(game, bombs.remove(game, i))
    elseif bomb.boring > 0 then
      treasure.uncover(game)
    end
  end
end

local function jostle(game)
  local balls = {}
  for _, bomb in ipairs(game.bombs) do
    balls[#balls + 1] = bomb
  end
  for _, player in ipairs(game.players) do
    if player.alive and not player.diving then balls[#balls + 1] = player end
  end
  physics.separate(balls)
end

local function leaderOf(game)
  local first, last = game.players[1], game.players[#game.players]
  if first.depth == last.depth then return last.y > first.y and last or first end
  return last.depth > first.depth and last or first
end

-- A flag goes to whoever's chain breaks its line, so that following the other down earns nothing.
-- If a stray blast has done that, it goes to the first through.
local function flagTaker(game, leader)
  for _, event in ipairs(game.events) do
    local chain = event.name == "link" and event.chain
    if chain and chain.y + chain.radius >= layers.SURFACE + game.flagDepth then
      return chain.owner
    end
  end
  return leader.depth >= game.flagDepth and leader or nil
end

local function judge(game)
  local leader = leaderOf(game)
  local _, layer = layers.at(layers.SURFACE + math.min(leader.depth, game.goal - 1))
  if layer > game.layer then
    game.layer = layer
    table.insert(game.events, { name = "layer", at = leader })
  end
  local taker = game.race and flagTaker(game, leader)
  if taker then
    game.flagDepth, taker.flags = game.flagDepth + FLAG_SPACING, taker.flags + 1
    table.insert(game.events, { name = "flag", at = taker })
    if taker.flags == FLAGS_TO_WIN then game.winner = taker end
  end
  if leader.depth >= game.goal then game.winner = leader end
  game.time, game.over = game.age, game.winner ~= nil or not (game.race or leader.alive)
end

---Runs one frame. The world runs on after the game is over, but nothing more counts.
---@param game Game
---@param pads Pad[] one for each player
function rules.step(game, pads)
  game.age, game.events = game.age + 1, {}
  rain.step(game)
  jostle(game)
  for i, player in ipairs(game.players) do
    local called, stomped = players.step(game, player, pads[i])
    if called then rain.answer(game, player) end
    if stomped then chains.start(game, player, stomped) end
  end
  stepBombs(game)
  chains.step(game)
  hazards.step(game)
  treasure.step(game)
  if not game.over then judge(game) end
  keepWorld(game)
end

return rules
