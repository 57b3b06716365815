-- Turns the game's events into sound, debris, fireballs, words and shaking. Nothing here changes
-- the game.

local Floaters = require "cairn.floaters"
local Scale = require "cairn.scale"
local Shake = require "cairn.shake"
local art = require "view.art"
local layers = require "rules.layers"

local SHAKE, SHAKE_DECAY = 20, 0.7
local PLAIN_BLAST = 25 -- the radius that SHAKE and the sound's pitch are set for
local FIREBALL_SCALE, FIREBALL_SHRINK, FIREBALL_STEP = 30 / 25, 0.8, 4
local EARSHOT = 90 -- rows from a player, beyond which only blasts are heard, and faintly
local DEMO_VOLUME = 0.35
local SQUASH_TIME = 6
local LINK_SHAKE = 0.3 -- a chain shakes less, so that the way down stays clear
local MOTE_EVERY = 6
local PIXELS_PER_CLOD = 24
local MAX_PARTICLES = 400
local PICKUP_WORDS = { shield = "Shield!", wings = "Wings!", drills = "Ⓑ Drills!" }
local HEARD_AFAR = { blast = true, flag = true }
local UP = -math.pi / 2

-- stylua: ignore start
local DUST = {
  speed = { 0.2, 0.7 }, angle = UP, spread = 3, drag = 0.08,
  life = { 8, 18 }, size = { 1, 1.6 }, endSize = 0, colors = { art.SAND, art.TAN, art.MUD },
}
local SPARKS = {
  speed = { 1.5, 4 }, drag = 0.06,
  life = { 10, 26 }, shape = "spark", colors = art.FIRE,
}
local EMBER = {
  speed = { 0.2, 0.7 }, vy = -0.3, gravity = 0.02,
  life = { 6, 14 }, colors = art.FIRE,
}
local SMOKE = {
  speed = { 0.1, 0.7 }, radius = 14, gravity = -0.012, drag = 0.04,
  life = { 24, 56 }, size = { 2, 5 }, endSize = 0, colors = { art.TAN, art.MUD, art.DUSK },
}
-- What drifts in the air of each layer's cave.
local MOTES = {
  topsoil = { speed = { 0.05, 0.15 }, life = 90, colors = { art.DUSK, art.MUD, art.DUSK } },
  clay = { speed = 0.05, vy = 0.3, life = 70, colors = { 26, 25, 26 } },
  sea = { speed = 0.1, vy = -0.4, life = 110, size = { 0, 1.6 }, colors = { 15, 14, 15 } },
  freeze = { speed = 0.15, vx = -0.3, vy = 0.35, life = 150, size = { 0, 1 }, colors = { art.ICE } },
  crystal = { speed = 0, life = 50, size = 1.2, endSize = 0, colors = { 22, art.PINK, art.WHITE, 21 } },
  furnace = { speed = 0.2, vy = -0.6, life = 80, colors = { art.ORANGE, art.RED, art.MAROON } },
  gold = { speed = 0.05, vy = 0.15, life = 70, colors = { 44, art.YELLOW, art.WHITE, 44 } },
}
-- stylua: ignore end

---@class Fireball
---@field x number
---@field y number
---@field radius number
---@field reach number the radius that it began with
---@field stage integer of its cooling
---@field age integer

---@class Effects
---@field motes Particles behind the ground
---@field particles Particles
---@field fireballs Fireball[]
---@field floaters Floaters
---@field lastLink? Floater
---@field shake Shake
---@field squash integer[] for each player, frames that it still looks flattened
---@field outfits Outfit[] for each player
---@field people integer the players, from the first, who are not a rival
---@field volume number

local effects = {}

---@param demo boolean
---@param rival? integer who plays second
---@return Effects
function effects.new(demo, rival)
  return {
    motes = newParticles(32),
    particles = newParticles(MAX_PARTICLES),
    fireballs = {},
    floaters = Floaters.new(),
    shake = Shake.new(SHAKE_DECAY),
    squash = { 0, 0 },
    outfits = { art.HERO, art.RIVALS[rival] or art.FRIEND },
    people = rival and 1 or 2,
    volume = demo and DEMO_VOLUME or 1,
  }
end

local function sound(fx, name, pitch, volume)
  playSound(name, { pitch = pitch or 1, volume = fx.volume * (volume or 1) })
end

local function say(fx, words, at, color)
  local half = textWidth(words) / 2 + 2
  return fx.floaters:add(words, math.clamp(at.x, half, 128 - half), at.y - 14, color)
end

local function burst(fx, at, count, colors)
  -- stylua: ignore
  fx.particles:emit(at.x, at.y, count, {
    speed = { 0.5, 2 }, drag = 0.05, gravity = 0.03,
    life = { 16, 40 }, size = { 0.5, 1.6 }, endSize = 0, colors = colors,
  })
end

local function throwClods(fx, at, count, speed)
  local surface, body, underside = table.unpack(layers.at(at.y).colors)
  -- stylua: ignore
  fx.particles:emit(at.x, at.y + at.radius, count, {
    speed = { speed / 3, speed }, angle = UP, spread = 2.4, radius = speed * 3, gravity = 0.09,
    life = { 24, 52 }, size = { 0, 1.4 }, shape = "square",
    colors = { surface, body, body, underside },
  })
end

local function nearAPerson(fx, game, at)
  for number, player in ipairs(game.players) do
    if number <= fx.people and math.abs(at.y - player.y) < EARSHOT then return true end
  end
  return false
end

local ON = {}

function ON.blast(fx, event, near)
  local bomb, size = event.at, event.radius / PLAIN_BLAST
  local radius = event.radius * FIREBALL_SCALE
  local fireball = { x = bomb.x, y = bomb.y, radius = radius, reach = radius, stage = 1, age = 0 }
  table.insert(fx.fireballs, fireball)
  fx.shake:add(SHAKE * math.min(size, 1) * (near and 1 or 0.1) * (event.chain and LINK_SHAKE or 1))
  sound(fx, "blast", 1 / size, near and 1 or 0.4)
  if not near then return end
  fx.particles:emit(bomb.x, bomb.y, math.floor(12 * size), SMOKE)
  fx.particles:emit(bomb.x, bomb.y, math.floor(16 * size), SPARKS)
  throwClods(fx, bomb, event.removed // PIXELS_PER_CLOD, 3.2)
end

-- Each link's number takes the place of the last, beside whoever stomped.
function ON.link(fx, event)
  local chain = event.chain
  sound(fx, "chain", Scale.pentatonic(chain.links, 9))
  if chain.links == 1 then return end
  if fx.lastLink then fx.lastLink.age = fx.lastLink.life end
  fx.lastLink = say(fx, "Chain x" .. chain.links, event.at, art.YELLOW)
end

-- One tick at a time, or a heap of bombs would take every voice.
function ON.tick(fx, event)
  local bomb = event.at
  if not soundPlaying("tick") then
    sound(fx, "tick", 1 + 8 / (bomb.wait + 8), bomb.wait > 40 and 0.5 or 1)
  end
end

function ON.thud(fx, event)
  local bomb = event.at
  sound(fx, bomb.bounce > 0 and "boing" or "thud", 4 / bomb.radius)
  fx.particles:emit(bomb.x, bomb.y + bomb.radius, 5, DUST)
end

function ON.bore(fx, event)
  if event.at.boring == 1 then sound(fx, "drill") end
  fx.shake:add(1.5)
  throwClods(fx, event.at, 2, 2)
end

function ON.shatter(fx, event)
  burst(fx, event.at, 5, { art.WHITE, art.SAND, art.TAN })
end

function ON.jump(fx, event)
  sound(fx, "jump", event.at.number == 1 and 1 or 1.25)
  fx.particles:emit(event.at.x, event.at.y + event.at.radius, 3, DUST)
end

function ON.land(fx, event)
  local player = event.at
  fx.squash[player.number] = SQUASH_TIME
  sound(fx, "land")
  fx.particles:emit(player.x, player.y + player.radius, 4, DUST)
end

function ON.whistle(fx, event)
  sound(fx, "whistle", event.at.number == 1 and 1 or 1.25)
  say(fx, "♪", event.at, art.WHITE)
end

function ON.puff(fx, event)
  sound(fx, "puff")
  say(fx, "…", event.at, art.STEEL)
end

function ON.dive(fx)
  sound(fx, "dive")
end

function ON.stomp(fx, event)
  fx.squash[event.at.number] = SQUASH_TIME
  sound(fx, "stomp")
  burst(fx, event.chain, 10, { art.WHITE, art.YELLOW })
end

function ON.menace(fx)
  sound(fx, "menace")
end

function ON.strike(fx, event)
  sound(fx, event.at.kind)
end

function ON.vanish(fx, event)
  local hazard = event.at
  if hazard.kind == "beam" then return end
  if hazard.kind == "rock" then sound(fx, "thud", 0.7) end
  throwClods(fx, hazard, 10, 1.5)
end

function ON.collect(fx, event)
  local words = PICKUP_WORDS[event.kind]
  burst(fx, event.at, words and 14 or 6, { art.WHITE, art.ICE, art.BLUE })
  sound(fx, words and "power" or "gem", words and 1 or 1 + event.at.gems / 8)
  if words then say(fx, words, event.at, art.ICE) end
end

function ON.saved(fx, event)
  sound(fx, "saved")
  say(fx, "Phew!", event.at, art.ICE)
  burst(fx, event.at, 24, { art.WHITE, art.ICE, art.BLUE })
end

function ON.die(fx, event)
  sound(fx, "die")
  burst(fx, event.at, 30, fx.outfits[event.at.number].colors)
end

function ON.revive(fx, event)
  sound(fx, "power")
  burst(fx, event.at, 14, { art.WHITE, art.ICE })
end

function ON.layer(fx)
  sound(fx, "fanfare")
end

function ON.flag(fx, event)
  local colors = fx.outfits[event.at.number].colors
  sound(fx, "fanfare", 1.5)
  say(fx, "Flag " .. event.at.flags .. "!", event.at, colors[1])
  burst(fx, event.at, 24, colors)
end

local function addMote(fx, game)
  local player = game.players[game.age // MOTE_EVERY % math.min(#game.players, fx.people) + 1]
  local y = player.camera + math.random(160)
  if y > layers.SURFACE then fx.motes:emit(math.random(128), y, 1, MOTES[layers.at(y).id]) end
end

local function ageFireballs(fireballs)
  for i = #fireballs, 1, -1 do
    local ball = fireballs[i]
    ball.age = ball.age + 1
    if ball.age % FIREBALL_STEP == 0 then
      ball.stage, ball.radius = ball.stage + 1, ball.radius * FIREBALL_SHRINK
    end
    if ball.stage > #art.COOLING then table.remove(fireballs, i) end
  end
end

---Where a bomb's fuse ends. It turns as the bomb rolls.
---@param bomb Bomb
---@param x number the column at which the bomb is drawn
---@return number x, number y
function effects.fuseTip(bomb, x)
  local length = bomb.radius + 1 + math.min(bomb.left / 100, 3)
  return x + math.sin(bomb.roll) * length, bomb.y - math.cos(bomb.roll) * length
end

---Runs one frame, after the game's.
---@param fx Effects
---@param game Game
function effects.step(fx, game)
  ageFireballs(fx.fireballs)
  for number, left in ipairs(fx.squash) do
    fx.squash[number] = math.max(0, left - 1)
  end
  for _, event in ipairs(game.events) do
    local near = nearAPerson(fx, game, event.at)
    if near or HEARD_AFAR[event.name] then ON[event.name](fx, event, near) end
  end
  -- The bombs take turns to spit an ember.
  local bomb = game.bombs[game.age % math.max(#game.bombs, 4) + 1]
  if bomb and bomb.lit then
    local x, y = effects.fuseTip(bomb, bomb.x)
    fx.particles:emit(x, y, 1, EMBER)
  end
  if game.age % MOTE_EVERY == 0 then addMote(fx, game) end
  fx.motes:update()
  fx.particles:update()
  fx.floaters:update()
  fx.shake:update()
end

return effects
