-- Shove the other penguins off the melting ice. There is no network code: online, every machine
-- runs this same file with everyone's input, as if all four sat at one keyboard.

local Label = require "cairn.label"
local Players = require "cairn.players"

local PUSH, GRIP, DASH, DASH_REST, BOUNCE, MELT = 0.035, 0.96, 1.2, 80, 0.85, 0.02 -- try others
local X, Y, WIDTH, GOAL = 64, 68, 11, 3 -- the ice's middle; a penguin; the rounds that win a star
local INK, WHITE, SEA, FOAM, ICE, COATS = 0, 7, 24, 25, 27, { 10, 17, 22, 30 }

local game = { penguins = {}, spray = newParticles() }

local function newRound(afresh)
  game.ice, game.age, game.winner = 47, -120, nil
  for player, p in ipairs(game.penguins) do
    p.x, p.y = X + (player % 2 == 0 and 19 or -19), Y + (player > 2 and 21 or -15)
    p.dx, p.dy, p.rest, p.score, p.sunk = 0, 0, 0, afresh and 0 or p.score, false
  end
end

function init()
  for player = 1, 4 do
    local p = { player = player, bot = player > playerCount() } -- bots fill the empty seats
    -- Online, the save is the host's. Each player brings data of their own, from their machine.
    local own = loadPlayerData(player) or not online() and not p.bot and loadData() or {}
    p.hat, p.stars = math.tointeger(own.hat) or player, math.tointeger(own.stars) or 0
    p.name = p.bot and "Bot" or online() and Players.name(player, 31) or "You" -- in 31 pixels
    game.penguins[player] = p
  end
  newRound(true)
end

-- Sends a player's data home with them. Call it only on a change, as it writes to their disk.
local function keep(p, hat, stars)
  p.hat, p.stars = hat, stars
  if online() then return savePlayerData({ hat = hat, stars = stars }, p.player) end
  saveData { hat = hat, stars = stars }
end

-- Whether to dash, and the way to lean. math.random gives the same numbers on every machine.
local function steer(p)
  if not p.bot then return pressed("a", p.player), stick(p.player) end -- keys, pad or touch
  if not p.prey or p.prey.sunk or math.random(90) == 1 then p.prey = math.pick(game.penguins) end
  local scared = (p.x + p.dx * 12 - X) ^ 2 + (p.y + p.dy * 12 - Y) ^ 2 > (game.ice * 0.6) ^ 2
  local angle = math.atan((scared and Y or p.prey.y) - p.y, (scared and X or p.prey.x) - p.x)
  return math.random(120) == 1, math.cos(angle), math.sin(angle)
end

local function slide(p)
  local dashes, x, y = steer(p)
  local push = dashes and p.rest <= 0 and (x ~= 0 or y ~= 0) and DASH or PUSH
  if push == DASH then playSound("dash") end
  p.dx, p.dy = p.dx * GRIP + x * push, p.dy * GRIP + y * push
  p.x, p.y, p.rest = p.x + p.dx, p.y + p.dy, push == DASH and DASH_REST or p.rest - 1
  for _, other in ipairs(game.penguins) do
    local dx, dy = other.x - p.x, other.y - p.y
    local closing = (p.dx - other.dx) * dx + (p.dy - other.dy) * dy
    if closing > 0 and dx ^ 2 + dy ^ 2 < WIDTH ^ 2 and not other.sunk then
      local kick = closing * BOUNCE / (dx ^ 2 + dy ^ 2) + 0.01
      p.dx, p.dy = p.dx - dx * kick, p.dy - dy * kick
      other.dx, other.dy = other.dx + dx * kick, other.dy + dy * kick
      playSound("bump", { volume = math.min(0.3 + kick * 6, 1) })
    end
  end
  p.sunk = (p.x - X) ^ 2 + (p.y - Y) ^ 2 > (game.ice + 2) ^ 2
  if p.sunk then game.spray:emit(p.x, p.y, 40, { size = 2, endSize = 0 }) end
  if p.sunk then playSound("splash") end
end

function update()
  game.age = game.age + 1
  game.spray:update()
  local standing = {}
  for player, p in ipairs(game.penguins) do
    if not p.bot and pressed("b", player) then keep(p, p.hat % 6 + 1, p.stars) end
    if not p.sunk then table.insert(standing, p) end
  end
  if game.winner and game.age > 120 then return newRound(game.winner.score == GOAL) end
  if game.winner or game.age < 0 then return end
  game.ice = game.ice - (standing[1].bot and 6 * MELT or MELT) -- with only bots left, hurry up
  for i = #standing, 1, -1 do
    if #standing > 1 then slide(standing[i]) end
    if standing[i].sunk then table.remove(standing, i) end
  end
  if #standing > 1 then return end
  local p = standing[1]
  game.winner, game.age, p.score = p, 0, p.score + 1
  playSound("win", { pitch = p.score == GOAL and 1.5 or 1 })
  if p.score == GOAL and not p.bot then keep(p, p.hat, p.stars + 1) end
end

-- What everyone sees.
function draw()
  clear(SEA)
  circFill(X, Y + 2, game.ice + 4 + math.sin(frame() / 20), FOAM)
  circFill(X, Y + 3, game.ice, ICE)
  circFill(X, Y, game.ice, WHITE)
  for player, p in ipairs(game.penguins) do
    Label.center(p.name, player * 32 - 16, 1, COATS[player])
    Label.center(("●"):rep(p.score) .. ("○"):rep(GOAL - p.score), player * 32 - 16, 9, ICE)
    local hop = p == game.winner and math.abs(math.sin(frame() / 6)) * 5 or 0
    colorSwap(COATS[1], COATS[player])
    spriteBlock(p.sunk and 4 or p.rest > 0 and 2 or 0, p.x - 8, p.y - 11 - hop, 2, 2, p.dx < 0)
    sprite(6 + (p.hat - 1) % 6, p.x - 4, p.y - 16 - hop + (p.sunk and 6 or 0))
    colorSwap()
  end
  game.spray:draw()
end

-- What only the player at this screen sees. Anything else that this changes is thrown away.
function drawFor(player)
  local me, winner = game.penguins[player], game.winner
  local words = game.age < 0 and "Ⓐ dash   Ⓑ hat   ★ " .. me.stars
    or me.sunk and "Splash!"
    or ""
  if winner then words = winner.name .. (winner.score == GOAL and " won a ★" or " stayed dry") end
  Label.center("▼", me.x + 1, me.y - 23 + frame() // 15 % 2, COATS[player], INK)
  Label.center(words, X, 120, WHITE, INK)
end

return game -- so that the tests can look at it
