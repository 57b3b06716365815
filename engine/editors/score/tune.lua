-- The music editor's place in the open tune, and its playing. The order list, the tracker and the
-- side panel all read this.

local model = require "score.model"
local session = require "score.session"
local tabs = require "frame.tabs"
local tuneEdits = require "score.tune_edits"

local LEAST_CHANNELS = 4

local tune = {
  row = 1,
  step = 0,
  channel = 1,
  column = 1, -- the note, the level or the effect
  anchor = nil, ---@type integer? the step at a selection's other end
  instrument = nil, ---@type string?
}

local soloing = false -- only the cursor's row plays, over and over
local loaded ---@type string? what the deck holds

---Keeps the cursor within the tune as it is now.
---@return Model read
---@return Row row
function tune.settle()
  local read = assert(session.model())
  tune.row = math.clamp(tune.row, 1, #read.rows)
  local row = read.rows[tune.row]
  tune.step = math.clamp(tune.step, 0, row.length - 1)
  tune.anchor = tune.anchor and math.min(tune.anchor, row.length - 1)
  tune.channel = math.clamp(tune.channel, 1, tune.channels(read))
  if not read.named.instruments[tune.instrument] then
    tune.instrument = read.instruments[1] and read.instruments[1].name
  end
  return read, row
end

---The row of the order list that the cursor is in.
---@return Row
function tune.currentRow()
  return (select(2, tune.settle()))
end

---How many to show: those in use, and one to spare.
---@param read Model
---@return integer
function tune.channels(read)
  local count = LEAST_CHANNELS
  for _, row in ipairs(read.rows) do
    count = math.max(count, #row.cells + 1)
  end
  return math.min(count, model.grammar.channels)
end

---What is under the cursor.
---@return Part? part
---@return integer index
function tune.located()
  local part, index = model.locate(tune.currentRow(), tune.channel, tune.step)
  return part, index
end

---Entering another pattern takes up its instrument.
---@param row integer
---@param step integer
---@param channel integer
---@param selecting boolean?
function tune.moveTo(row, step, channel, selecting)
  local before = tune.located()
  local within = selecting and row == tune.row and channel == tune.channel
  tune.anchor = within and (tune.anchor or tune.step) or nil
  tune.row, tune.step, tune.channel = row, step, channel
  local part = tune.located()
  if part and part ~= before and part.instrument then tune.instrument = part.instrument end
end

---@return integer first, integer last steps
function tune.selection()
  return math.min(tune.anchor or tune.step, tune.step),
    math.max(tune.anchor or tune.step, tune.step)
end

local function load()
  local document, read = tabs.document(), tune.settle()
  local key = document.stamp .. (soloing and " " .. tune.row or "")
  if key == loaded then return end
  loaded = key
  audition.load(
    session.DECK,
    document.name,
    soloing and tuneEdits.soloText(document, read, tune.row) or document:text()
  )
end

---The row and the step that are being heard.
---@return integer? row, integer? step
function tune.playing()
  local position, read = audition.position(session.DECK), session.model()
  if not position or not read then return nil end
  if soloing then return tune.row, math.floor(position) end
  for index, row in ipairs(read.rows) do
    if position < row.start + row.length then return index, math.floor(position) - row.start end
  end
end

---@return boolean
function tune.isSoloing()
  return soloing and tune.playing() ~= nil
end

function tune.stop()
  audition.stop(session.DECK)
end

---From the top of the cursor's row.
---@param solo boolean
function tune.play(solo)
  local read, row = tune.settle()
  soloing, loaded = solo, nil
  load()
  audition.play(session.DECK, solo and 0 or row.start, solo or not read.once)
end

---Lets edits be heard, and takes the cursor along with the tune.
---@return boolean playing
function tune.update()
  local row, step = tune.playing()
  if not row or not step then return false end
  if not soloing then
    tune.row, tune.step, tune.anchor = row, step, nil
  end
  load()
  return true
end

return tune
