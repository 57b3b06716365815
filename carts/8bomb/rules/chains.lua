-- A stomped bomb starts a chain. It gathers every bomb within reach, and they go off one under
-- another, each wider and deeper than the last. Kegs that it lays bare join in. It hurts nobody.

local blasts = require "rules.blasts"
local bombs = require "rules.bombs"
local physics = require "rules.physics"
local players = require "rules.players"
local treasure = require "rules.treasure"

local REACH = 26 -- of the stomp; a link reaches as far as it digs, and a little more
local KEG_REACH = 4
local FIRST_WAIT, LINK_WAIT = 14, 11 -- frames
local FIRST_BITE, MORE_BITE = 7, 8 -- rows by which the first link lowers the floor, and each next
local FIRST_RADIUS, MORE_RADIUS = 25, 2
local GROWS_UNTIL = 6 -- links after this one are no greater
local LONGEST_DROP = 48 -- between links, when there is only air below
local PULL = 0.3 -- the share of the way to its place that a waiting bomb goes in a frame
local QUEUE_SPACING = 6
local FIRST_GEM = 4 -- this link and each after it leaves a gem

---@class Chain
---@field owner Player
---@field x number
---@field y number of the last link
---@field radius number of its blast
---@field links integer so far
---@field wait integer frames until the next
---@field queue Bomb[]

local chains = { REACH = REACH }

local function gather(game, chain, reach)
  for i = #game.bombs, 1, -1 do
    local bomb = game.bombs[i]
    local _, _, distance = physics.between(chain, bomb)
    if distance < reach and players.mayStomp(chain.owner, bomb) then
      bomb.lit, bomb.flash = true, 0
      table.insert(chain.queue, bombs.remove(game, i))
    end
  end
end

---A player has stomped a bomb or a creature. The bombs near either make a chain.
---@param game Game
---@param owner Player
---@param at Bomb|Hazard
function chains.start(game, owner, at)
  at.gone = true
  local chain = { owner = owner, x = at.x, y = at.y, radius = 0, queue = {} }
  chain.links, chain.wait = 0, FIRST_WAIT
  gather(game, chain, REACH)
  if #chain.queue > 0 then table.insert(game.chains, chain) end
  table.insert(game.events, { name = "stomp", at = owner, chain = chain })
end

local function fire(game, chain)
  local bomb = table.remove(chain.queue, 1)
  local kind = bombs.KINDS[bomb.kind]
  chain.links, chain.wait = chain.links + 1, LINK_WAIT
  local growth = math.min(chain.links, GROWS_UNTIL) - 1
  local radius = FIRST_RADIUS + growth * MORE_RADIUS
  local floor = physics.floorUnder(game.ground, chain.x, chain.y, LONGEST_DROP)
  bomb.x, bomb.y = chain.x, floor + FIRST_BITE + growth * MORE_BITE - radius
  for _ = 1, kind.bores or 0 do
    bombs.bore(game.ground, bomb)
  end
  chain.y, chain.radius = bomb.y, math.max(radius, kind.blast)
  blasts.blow(game, bomb, chain)
  gather(game, chain, chain.radius + KEG_REACH)
  if chain.links >= FIRST_GEM then treasure.drop(game, "gem", chain.x, chain.y) end
  local owner = chain.owner
  owner.longestChain, owner.watching = math.max(owner.longestChain, chain.links), chain.y
  table.insert(game.events, { name = "link", at = owner, chain = chain })
end

---Runs every chain for one frame.
---@param game Game
function chains.step(game)
  for i = #game.chains, 1, -1 do
    local chain = game.chains[i]
    for place, bomb in ipairs(chain.queue) do
      local dx, dy = physics.between(bomb, chain)
      bomb.x = (bomb.x + dx * PULL) % physics.WIDTH
      bomb.y = bomb.y + (dy - (place - 1) * QUEUE_SPACING) * PULL
    end
    chain.wait = chain.wait - 1
    if chain.wait == 0 then fire(game, chain) end
    if #chain.queue == 0 then table.remove(game.chains, i) end
  end
end

return chains
