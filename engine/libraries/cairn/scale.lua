-- Musical scales as playSound's `pitch`, so that a run of pickups or a combo climbs in tune.

local MAJOR = { 1, 9 / 8, 5 / 4, 4 / 3, 3 / 2, 5 / 3, 15 / 8 }
local PENTATONIC = { 1, 9 / 8, 5 / 4, 3 / 2, 5 / 3 }
local MINOR_PENTATONIC = { 1, 6 / 5, 4 / 3, 3 / 2, 9 / 5 }
local OCTAVES = 3 -- above the first note

local Scale = {}

local function pitch(notes, step, top)
  local index = math.floor(math.clamp(step, 1, math.min(top or math.huge, OCTAVES * #notes + 1)))
    - 1
  return notes[index % #notes + 1] * (1 << index // #notes)
end

---The pitch of a step, from 1. It rises no further than step `top`, or three octaves.
---@param step number
---@param top? integer
---@return number
function Scale.major(step, top)
  return pitch(MAJOR, step, top)
end

---The same with five notes to the octave, which suit any tune in a major key.
---@param step number
---@param top? integer
---@return number
function Scale.pentatonic(step, top)
  return pitch(PENTATONIC, step, top)
end

---The same for a minor key.
---@param step number
---@param top? integer
---@return number
function Scale.minorPentatonic(step, top)
  return pitch(MINOR_PENTATONIC, step, top)
end

return Scale
