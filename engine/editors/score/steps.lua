-- Steps such as C4:9*2, written out, and what a run of them sounds like at each moment.

---@class ScoreStep
---@field kind "note"|"hold"|"slide"|"release"
---@field length integer
---@field pitch integer? 60 is C4
---@field spelling string? how that pitch was written
---@field drum string? an instrument struck by its name
---@field level number?
---@field chord string?
---@field vibrato boolean?
---@field timbre string? an instrument or a wave
---@field continues boolean? it is the rest of a longer slide

---What is heard in one step.
---@class Moment
---@field pitch number? nil in silence
---@field level number
---@field struck boolean?
---@field slides boolean?
---@field chord string?
---@field vibrato boolean?
---@field timbre string?

local steps = { FULL = formats.scoreGrammar().fullLevel, OCTAVE = 12 }
steps.LOWEST, steps.HIGHEST = assert(formats.pitch("C0")), assert(formats.pitch("B9"))

local NAMES = { [0] = "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B" }
local HEADS = { hold = ".", release = "-", slide = ">", note = "" }

---@param pitch number
---@return string
function steps.nameOf(pitch)
  pitch = math.clamp(math.round(pitch), steps.LOWEST, steps.HIGHEST)
  return NAMES[pitch % steps.OCTAVE] .. pitch // steps.OCTAVE - 1
end

---@param step ScoreStep
---@return string
function steps.write(step)
  local length = step.length > 1 and "*" .. step.length or ""
  if step.kind == "release" then return "-" .. length end
  local named = step.pitch
    and (
      formats.pitch(step.spelling or "") == step.pitch and step.spelling or steps.nameOf(step.pitch)
    )
  return HEADS[step.kind]
    .. (step.kind ~= "hold" and (step.drum or named) or "")
    .. (step.chord and "+" .. step.chord or "")
    .. (step.level and (":%g"):format(step.level) or "")
    .. (step.timbre and "@" .. step.timbre or "")
    .. (step.vibrato and "~" or "")
    .. length
end

---A copy that lasts one step. `false` among the changes takes a field away.
---@generic T: ScoreStep|Moment
---@param step T
---@param changes table?
---@return T
function steps.with(step, changes)
  local copy = {}
  for _, fields in ipairs { step, { length = 1, continues = false }, changes or {} } do
    for key, value in pairs(fields) do
      copy[key] = value or nil
    end
  end
  return copy
end

steps.HOLD = { kind = "hold", length = 1 }
steps.RELEASE = { kind = "release", length = 1 }
local REST_OF_SLIDE = { kind = "hold", length = 1, continues = true }

---Whether it only holds what is playing.
---@param step ScoreStep
---@return boolean
function steps.isBlank(step)
  return step.kind == "hold" and not (step.level or step.chord or step.vibrato or step.timbre)
end

---Adds a step to a list as cells, which last one step each.
---@param step ScoreStep
---@param cells ScoreStep[]
function steps.expand(step, cells)
  cells[#cells + 1] = steps.with(step)
  for _ = 2, step.length do
    cells[#cells + 1] = step.kind == "slide" and REST_OF_SLIDE or steps.HOLD
  end
end

---Cells as words, as few as mean the same.
---@param cells ScoreStep[]
---@return string[]
function steps.pack(cells)
  local packed = {}
  for _, cell in ipairs(cells) do
    local last = packed[#packed]
    local lengthens = last and steps.isBlank(cell) and (last.kind ~= "slide" or cell.continues)
    if lengthens or (last and last.kind == "release" and cell.kind == "release") then
      last.length = last.length + 1
    else
      packed[#packed + 1] = steps.with(cell)
    end
  end
  for i, step in ipairs(packed) do
    packed[i] = steps.write(step)
  end
  return packed
end

---@param list {step: ScoreStep}[]
---@return Moment[]
function steps.trace(list)
  local moments, now = {}, { level = 0 }
  for _, token in ipairs(list) do
    local step, from = token.step, now
    local strikes = step.kind == "note" or (step.pitch and not now.pitch)
    if step.kind == "release" or not (strikes or now.pitch) then
      now = { level = 0 }
    else
      local base = strikes and { level = steps.FULL } or now
      now = { pitch = step.pitch or base.pitch, level = step.level or base.level }
      now.chord, now.timbre = step.chord or base.chord, step.timbre or base.timbre
      now.vibrato = step.vibrato or base.vibrato
    end
    local slides = step.kind == "slide" and not strikes and now.pitch ~= nil
    for i = 1, step.length do
      local moment =
        { chord = now.chord, timbre = now.timbre, vibrato = now.vibrato, slides = slides }
      moment.pitch = slides and math.lerp(from.pitch, now.pitch, i / step.length) or now.pitch
      moment.level = slides and math.lerp(from.level, now.level, i / step.length) or now.level
      moment.struck = i == 1 and strikes and now.pitch ~= nil
      moments[#moments + 1] = moment
    end
  end
  return moments
end

return steps
