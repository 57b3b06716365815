-- The strata of the earth, from the top down: what falls, lies and lurks in each, and its colours.

local SURFACE = 70 -- the first row of ground, where depth is 0
local BOTTOM = 3000 -- the depth of the vault, where the game is won
local GRIP, ICE = 0.95, 0.975
local ROUGHNESS = 6
local BAND, SEAM = 70, 14 -- a seam of another shade runs through the ground every so many rows

---@class Layer
---@field name string
---@field id string names its tune and the picture of its cave
---@field depth integer where it begins
---@field grip number the share of its speed that a grounded ball keeps
---@field bombs string[] kinds to pick from; one named twice falls twice as often
---@field hazard string
---@field advice string how to survive the hazard
---@field relics string[]
---@field colors integer[] of the ground: its surface, inside, underside and specks
---@field seam integer the inside's colour in a seam
---@field stones integer[]

---@type Layer[]
local LAYERS = {
  {
    name = "Topsoil",
    id = "topsoil",
    depth = 0,
    grip = GRIP,
    bombs = { "bomb", "bomb", "limpet" },
    hazard = "mole",
    advice = "Moles toss bombs about.",
    relics = { "bone", "worm", "boot" },
    colors = { 0, 1, 2, 2 },
    seam = 36,
    stones = { 2, 3, 4 },
  },
  {
    name = "Red Clay",
    id = "clay",
    depth = 200,
    grip = GRIP,
    bombs = { "bomb", "bomb", "limpet", "drill" },
    hazard = "rock",
    advice = "Step out of the dust!",
    relics = { "pot", "skull", "column" },
    colors = { 24, 25, 26, 26 },
    seam = 37,
    stones = { 24, 26, 12 },
  },
  {
    name = "Old Sea",
    id = "sea",
    depth = 500,
    grip = GRIP,
    bombs = { "bomb", "bomb", "limpet", "bouncer" },
    hazard = "puffer",
    advice = "Never jump under a puffer.",
    relics = { "fish", "shell", "anchor" },
    colors = { 13, 38, 15, 15 },
    seam = 39,
    stones = { 14, 15, 5 },
  },
  {
    name = "Deep Freeze",
    id = "freeze",
    depth = 900,
    grip = ICE,
    bombs = { "bomb", "bomb", "limpet", "whopper" },
    hazard = "burr",
    advice = "Jump over the ice burrs.",
    relics = { "tusk", "flake", "fish" },
    colors = { 8, 17, 18, 16 },
    seam = 40,
    stones = { 16, 18, 40 },
  },
  {
    name = "Crystal Halls",
    id = "crystal",
    depth = 1350,
    grip = GRIP,
    bombs = { "bomb", "limpet", "cluster", "bouncer" },
    hazard = "beam",
    advice = "Get off the dotted line!",
    relics = { "crystal", "geode" },
    colors = { 20, 22, 23, 21 },
    seam = 41,
    stones = { 20, 21, 23 },
  },
  {
    name = "The Furnace",
    id = "furnace",
    depth = 1850,
    grip = GRIP,
    bombs = { "bomb", "limpet", "bouncer", "cluster", "whopper" },
    hazard = "geyser",
    advice = "Keep off the hot spots.",
    relics = { "ember", "anvil", "skull" },
    colors = { 10, 42, 27, 11 },
    seam = 51,
    stones = { 10, 11, 12 },
  },
  {
    name = "Heart of Gold",
    id = "gold",
    depth = 2400,
    grip = GRIP,
    bombs = { "bomb", "limpet", "bouncer", "cluster", "whopper", "drill" },
    hazard = "flood",
    advice = "The roof is melting. Hurry!",
    relics = { "crown", "coins" },
    colors = { 8, 43, 44, 9 },
    seam = 44,
    stones = { 8, 9, 25 },
  },
}

local layers = { SURFACE = SURFACE, BOTTOM = BOTTOM, LIST = LAYERS }

---The layer at a row of the world.
---@param y number
---@return Layer layer
---@return integer number
function layers.at(y)
  local depth = y - SURFACE
  for i = 2, #LAYERS do
    if depth < LAYERS[i].depth then return LAYERS[i - 1], i - 1 end
  end
  return LAYERS[#LAYERS], #LAYERS
end

---The depth at which a layer ends.
---@param number integer
---@return integer
function layers.floor(number)
  return number < #LAYERS and LAYERS[number + 1].depth or BOTTOM
end

---@param top integer the first solid row
---@param seed integer
---@return Terrain
function layers.newGround(top, seed)
  local strata = {}
  for number, layer in ipairs(LAYERS) do
    local plain, from = layer.colors, SURFACE + layer.depth
    local seam = { plain[1], layer.seam, plain[3], plain[4] }
    table.insert(strata, { from = from, colors = plain, stoneColors = layer.stones })
    for row = from + BAND // 2, SURFACE + layers.floor(number) - BAND, 2 * BAND do
      table.insert(strata, { from = row, colors = seam })
      table.insert(strata, { from = row + SEAM, colors = plain })
    end
  end
  return terrain.new { top = top, seed = seed, roughness = ROUGHNESS, strata = strata }
end

return layers
