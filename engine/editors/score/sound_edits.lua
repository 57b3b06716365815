-- Drawing on a sound. A step may lean on the one before it, so before one changes, its neighbour
-- is spelt out: only the step under the pointer then sounds any different.

local Text = require "documents.text"
local edits = require "score.edits"
local model = require "score.model"
local steps = require "score.steps"
local words = require "score.words"

local SILENCE = { level = 0 }

local soundEdits = {}

local function layerOf(document, layer)
  return edits.read(document).patterns[layer]
end

-- A slide over several steps becomes one for each, so that they can differ.
local function splitSlide(document, layer, index)
  local pattern = layerOf(document, layer)
  for _, token in ipairs(pattern.tokens) do
    local step, start = token.step, token.start
    if
      step.kind == "slide"
      and step.length > 1
      and index >= start
      and index < start + step.length
    then
      local moments, cells = steps.trace(pattern.tokens), {}
      for i = 1, moments[start].pitch and step.length or 0 do
        local moment = moments[start + i - 1]
        local level = step.level and math.round(moment.level) or false
        cells[i] = steps.with(
          step,
          { pitch = step.pitch and math.round(moment.pitch) or false, level = level }
        )
      end
      if #cells > 0 then edits.splice(document, pattern, start, step.length, cells) end
      return
    end
  end
end

-- The shortest cell that sounds as `wanted` does, after `before`.
local function cellFor(wanted, before, wave)
  if not wanted.pitch then return steps.RELEASE end
  local drops = (before.vibrato and not wanted.vibrato) or (before.chord and not wanted.chord)
  local strikes = wanted.struck or not before.pitch or drops
  local base, cell = strikes and { level = steps.FULL } or before, { length = 1 }
  local function differing(field)
    return wanted[field] ~= base[field] and wanted[field] or nil
  end
  cell.pitch, cell.level = differing("pitch"), differing("level")
  cell.chord, cell.vibrato = differing("chord"), differing("vibrato")
  if (wanted.timbre or wave) ~= (base.timbre or wave) then cell.timbre = wanted.timbre or wave end
  cell.kind = strikes and "note" or (cell.pitch or wanted.slides) and "slide" or "hold"
  return cell
end

local function trim(document, layer)
  local read = edits.read(document)
  local pattern = read.patterns[layer]
  local moments, last = steps.trace(pattern.tokens), #pattern.cells
  while last > (read.loop and read.loop.at or 1) and not moments[last].pitch do
    last = last - 1
  end
  if last < #pattern.cells then
    edits.splice(document, pattern, last + 1, #pattern.cells - last, {})
  end
end

---@param document TextDocument
---@param layer integer
---@param index integer
---@param changes table fields of a Moment; `false` takes one away
function soundEdits.change(document, layer, index, changes)
  local old = steps.trace(layerOf(document, layer).tokens)[index] or SILENCE
  local differs = false
  for field, value in pairs(changes) do
    differs = differs or (old[field] or false) ~= value
  end
  if not differs or not (old.pitch or changes.pitch) then return end
  splitSlide(document, layer, index)
  splitSlide(document, layer, index + 1)

  local pattern, wave =
    layerOf(document, layer), model.wave(edits.read(document).instruments[layer])
  local moments = steps.trace(pattern.tokens)
  local before, after = moments[index - 1] or SILENCE, moments[index + 1]
  local fresh = {
    struck = true,
    level = before.pitch and before.level > 0 and math.round(before.level) or steps.FULL,
  }
  local wanted = steps.with(old.pitch and moments[index] or fresh, changes)
  if wave == "table" or wave == "harmonics" then
    -- These have no name to go back to, so only a strike can.
    wanted.struck = wanted.struck or (before.timbre and not wanted.timbre)
    if after and wanted.timbre and not after.timbre then after.struck = true end
  end
  local cell = cellFor(wanted, before, wave)
  if after and pattern.cells[index + 1].kind ~= "note" then
    edits.splice(document, pattern, index, 2, { cell, cellFor(after, wanted, wave) })
  else
    edits.put(document, pattern, index, cell, steps.RELEASE)
  end
  if not wanted.pitch then trim(document, layer) end
end

---Moves a whole layer by semitones, if that keeps it in range.
---@param document TextDocument
---@param pattern Pattern
---@param semitones integer
function soundEdits.transpose(document, pattern, semitones)
  for _, token in ipairs(pattern.tokens) do
    local pitch = token.step.pitch and token.step.pitch + semitones
    if pitch and (pitch < steps.LOWEST or pitch > steps.HIGHEST) then return end
  end
  for i = #pattern.tokens, 1, -1 do
    local word, step = pattern.tokens[i].word, pattern.tokens[i].step
    if step.pitch then
      words.replace(
        document,
        word,
        steps.write(steps.with(step, { pitch = step.pitch + semitones, length = step.length }))
      )
    end
  end
end

---@param document TextDocument
function soundEdits.addLayer(document)
  document:append("\nlayer\nwave triangle\n-")
end

---@param document TextDocument
---@param read Model
---@param layer integer not the only one
function soundEdits.removeLayer(document, read, layer)
  local list = { read.layerWords[math.max(layer, 2)] }
  for _, owner in ipairs { read.instruments[layer], read.patterns[layer] } do
    table.move(owner.words, 1, #owner.words, #list + 1, list)
  end
  table.sort(list, Text.isBefore)
  words.removeAll(document, list)
end

---Replaces all but the comments at the top.
---@param document TextDocument
---@param text string
function soundEdits.rewrite(document, text)
  local first = edits.read(document).top
  document:replace({ line = first.line, col = 0 }, document:endOf(#document.content.lines), text)
end

return soundEdits
