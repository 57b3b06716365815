-- Names for the colours of palette.hex and the pictures of sprites.png.

local physics = require "rules.physics"

local SHEET_COLUMNS = 16 -- of 8x8 cells; each picture is 2x2 of them, around its middle
local WRAP_MARGIN = 28 -- half a picture, and the most that the screen shakes
local CREST_ROW = { step1 = -3, rise = -3, fall = -3, squash = 0 } -- by pose, if not -2

-- stylua: ignore
local PICTURES = {
  "stand", "blink", "step1", "step2", "rise", "fall", "squash", "scared",
  "whistle", "dive", "cheer", "ghost", "wing1", "wing2", "bubble", "marker",
  "ears", "sprout", "horns", "fin", "bobble", "tiara", "arrow", "flag",
  "bomb", "limpet", "drill", "bouncer", "whopper", "cluster", "cracker", "keg",
  "bombLit", "limpetLit", "drillLit", "bouncerLit", "whopperLit", "clusterLit", "crackerLit", "kegLit",
  "gem", "shield", "wings", "drills", "pip", "noPip", "call", "target",
  "mound", "mole", "rock", "puffer", "pufferLit", "burr", "burrTurned", "prism",
  "vent", "warning", "rockWarning", "grass", "flower", "sign", "bone", "worm",
  "boot", "pot", "skull", "column", "fish", "shell", "anchor", "tusk",
  "flake", "crystal", "geode", "ember", "anvil", "crown", "coins",
}

local SPRITE_OF = {}
for i, name in ipairs(PICTURES) do
  local cell = (i - 1) * 2
  SPRITE_OF[name] = cell // SHEET_COLUMNS * 2 * SHEET_COLUMNS + cell % SHEET_COLUMNS
end

local art = {
  SAND = 0,
  TAN = 1,
  MUD = 2,
  DUSK = 4,
  NAVY = 5,
  NIGHT = 6,
  SKY = 7,
  WHITE = 8,
  YELLOW = 9,
  ORANGE = 10,
  RED = 11,
  MAROON = 12,
  ICE = 16,
  BLUE = 17,
  PINK = 20,
  STEEL = 29,
  FIRE = { 8, 9, 10, 11, 12 },
  COOLING = { 8, 9, 10, 11, 12, 4, 5, 6 }, -- a fireball, from flash to smoke
}

---@class Outfit
---@field colors integer[] body, its shade, helmet, its brim
---@field crest? string a picture on the helmet, so that no two differ by colour alone

art.HERO = { colors = { 13, 14, 9, 10 } }
art.FRIEND = { colors = { 20, 21, 17, 18 }, crest = "ears" }
art.GHOST = { colors = { 16, 28, 16, 28 } }
---@type Outfit[]
art.RIVALS = {
  { colors = { 0, 24, 34, 35 }, crest = "sprout" },
  { colors = { 10, 11, 28, 29 }, crest = "horns" },
  { colors = { 17, 18, 11, 12 }, crest = "fin" },
  { colors = { 8, 28, 11, 8 }, crest = "bobble" },
  { colors = { 20, 21, 22, 23 }, crest = "tiara" },
}

---Draws a picture around a point.
---@param name string
---@param x number
---@param y number
---@param flip? boolean
---@param upsideDown? boolean
function art.draw(name, x, y, flip, upsideDown)
  spriteBlock(SPRITE_OF[name], x - 7.5, y - 7.5, 2, 2, flip, upsideDown)
end

---The same, and again across the edge of the world if it is near.
---@param name string
---@param x number
---@param y number
---@param flip? boolean
function art.drawWrapped(name, x, y, flip)
  art.draw(name, x, y, flip)
  if art.nearEdge(x) then art.draw(name, art.twin(x), y, flip) end
end

---Whether a picture at this column may also show at the other edge of the screen.
---@param x number
---@return boolean
function art.nearEdge(x)
  return x < WRAP_MARGIN or x > physics.WIDTH - WRAP_MARGIN
end

---The same column, once round the world, where it shows at the other edge.
---@param x number
---@return number
function art.twin(x)
  return x < physics.WIDTH / 2 and x + physics.WIDTH or x - physics.WIDTH
end

---Swaps the hero's colours for an outfit's, until colorSwap().
---@param outfit Outfit
function art.dress(outfit)
  if outfit == art.HERO then return end
  for i, color in ipairs(art.HERO.colors) do
    colorSwap(color, outfit.colors[i])
  end
end

---Draws a player in an outfit.
---@param outfit Outfit
---@param pose string
---@param x number
---@param y number
---@param flip? boolean
---@param once? boolean not again across the edge of the world
function art.figure(outfit, pose, x, y, flip, once)
  local draw = once and art.draw or art.drawWrapped
  art.dress(outfit)
  draw(pose, x, y, flip)
  colorSwap()
  if outfit.crest then draw(outfit.crest, x, y + (CREST_ROW[pose] or -2), flip) end
end

return art
