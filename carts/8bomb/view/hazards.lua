-- Draws each hazard: first its warning, then the thing itself.

local art = require "view.art"
local hazards = require "rules.hazards"
local physics = require "rules.physics"

local WIDTH = physics.WIDTH
local DOTS, DASHES = 0xa0a0, 0xcccc
local FALLING_DUST = { 0x8020, 0x0802, 0x2080, 0x0208 }
local LAST_MOMENT = 24 -- frames; a warning quickens for these
local FLOOD_DEPTH, WAVE = 260, 14
local GLOW, GLOW_RANGE = 12, 80

-- Each takes the hazard, the frames until it strikes (0 or less once it has), and the game.
local DRAW = {}

local function tremble(due)
  return due // (due < LAST_MOMENT and 2 or 5) % 2
end

function DRAW.mole(mole, due)
  if due > 0 then return art.drawWrapped("mound", mole.x + tremble(due), mole.y - 1) end
  art.drawWrapped("mole", mole.x, mole.y - (due > -8 and 3 or 0), due // 20 % 2 == 0)
end

function DRAW.rock(rock, due, game)
  local floor = physics.floorUnder(game.ground, rock.x, rock.y, 160)
  ditherPattern(FALLING_DUST[rock.age // 2 % #FALLING_DUST + 1])
  rectFill(rock.x - 4, rock.y, 9, floor - rock.y, art.YELLOW)
  rectFill(art.twin(rock.x) - 4, rock.y, 9, floor - rock.y, art.YELLOW)
  dither()
  art.drawWrapped("rock", rock.x + (due > 0 and tremble(due) or 0), rock.y, due // 6 % 2 == 0)
end

function DRAW.puffer(puffer, due)
  local isSwollen = due <= 0 or due < LAST_MOMENT and tremble(due) == 0
  local rise = math.max(0, due - LAST_MOMENT) / 3
  art.drawWrapped(isSwollen and "pufferLit" or "puffer", puffer.x, puffer.y + rise)
end

function DRAW.burr(burr, due)
  if due > 0 then dither(0.25 + 0.5 * tremble(due)) end
  art.drawWrapped(due // 4 % 2 == 0 and "burr" or "burrTurned", burr.x, burr.y)
  dither()
end

function DRAW.beam(beam, due)
  if due > 0 then
    ditherPattern(due < LAST_MOMENT and DASHES or DOTS)
    rectFill(-WIDTH, beam.y - 1, 3 * WIDTH, 2, tremble(due) == 0 and art.WHITE or art.PINK)
    dither()
  else
    rectFill(-WIDTH, beam.y - 2 - due % 2, 3 * WIDTH, 5 + due % 2 * 2, art.PINK)
    rectFill(-WIDTH, beam.y - 1, 3 * WIDTH, 3, art.WHITE)
  end
  art.draw("prism", 4, beam.y)
  art.draw("prism", WIDTH - 4, beam.y, true)
end

local function drawJet(geyser, due, x)
  local height = hazards.GEYSER_HEIGHT
  if due > 0 then
    ditherPattern(FALLING_DUST[due // 3 % #FALLING_DUST + 1])
    rectFill(x - 4, geyser.y - height, 9, height, art.ORANGE)
    dither()
    return
  end
  height = math.min(height, 20 - 14 * due)
  for heat = 4, 1, -1 do
    local half = heat + (due // 2 + heat) % 2
    rectFill(
      x - half,
      geyser.y - height + 12 - 3 * heat,
      2 * half + 1,
      height - 10 + 3 * heat,
      art.FIRE[heat],
      half
    )
  end
end

function DRAW.geyser(geyser, due)
  drawJet(geyser, due, geyser.x)
  if art.nearEdge(geyser.x) then drawJet(geyser, due, art.twin(geyser.x)) end
  art.drawWrapped("vent", geyser.x, geyser.y - tremble(due))
end

-- While it is above the screen, it shows as a glow there that grows as it nears.
function DRAW.flood(flood, due, game)
  local top = game.players[1].camera
  local isFar = flood.y < top + GLOW
  local edge = isFar and top + GLOW * (1 - (top + GLOW - flood.y) / GLOW_RANGE) or flood.y
  if isFar or due > 0 then dither(0.5) end
  for heat = 5, 3, -1 do
    local y = edge - 3 * (5 - heat)
    rectFill(-WIDTH, y - 5 - FLOOD_DEPTH, 3 * WIDTH, FLOOD_DEPTH, art.FIRE[heat])
    for x = -WAVE, WIDTH + WAVE, WAVE do
      circFill(x, y - 9 + 2 * math.sin(flood.age / 14 + x), 9, art.FIRE[heat])
    end
  end
  dither()
end

local view = {}

---@param game Game
function view.draw(game)
  for _, hazard in ipairs(game.hazards) do
    DRAW[hazard.kind](hazard, hazards.KINDS[hazard.kind].warns - hazard.age, game)
  end
end

return view
