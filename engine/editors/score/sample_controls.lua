-- The controls that give an instrument one of the cart's recordings as its wave.

local files = require "project.files"
local live = require "project.live"
local menu = require "ui.menu"
local model = require "score.model"
local recordings = require "score.recordings"
local session = require "score.session"
local status = require "ui.status"
local steps = require "score.steps"
local tabs = require "frame.tabs"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local USUAL_ROOT, LOWEST_ROOT, HIGHEST_ROOT = 60, 24, 96
local HOW_TO_ADD = "Drop a .wav or .ogg on this window, or put one in the cart's sounds folder"

local sampleControls = {}

local function sampleOf(instrument)
  return model.wave(instrument) == "sample" and instrument.settings.wave.values[1] or nil
end

local function choose(target, stem)
  local problem = recordings.unfit(stem)
  if problem then return status.complain(problem) end
  session.set(target, "wave", stem, "sample")
  live.flush() -- the editors play the samples of the cart that was last built
  session.finish(target)
end

local function itemsFor(instrument, target)
  local items, inUse = {}, nil
  local function add(...)
    items[#items + 1] = menu.entry(...)
    return items[#items]
  end
  for _, name in ipairs(recordings.samples()) do
    local stem = recordings.stem(name)
    local item = add(stem, "sample", choose, target, stem)
    item.note, item.current = name:match("%.%a+$"), stem == sampleOf(instrument)
    inUse = item.current and name or inUse
  end
  if inUse and files.bytes(inUse) then
    add("Show the recording", "eye", tabs.show, tabs.of(inUse), inUse)
  end
  add("Drop a .wav or .ogg here to add it", "plus", status.say, HOW_TO_ADD)
  return items
end

---@param rect Rect
---@param instrument Owner
---@param target PanelTarget
function sampleControls.drawChooser(rect, instrument, target)
  local stem, area =
    sampleOf(instrument), { hint = "Takes one of the cart's recordings as the wave" }
  menu.chooser(rect, stem or "No sample", area, function()
    return itemsFor(instrument, target)
  end)
  if stem then widgets.outline(rect, theme.ACCENT, 2) end
end

---The sample's own note, and whether it repeats.
---@param rect Rect
---@param instrument Owner
---@param target PanelTarget
function sampleControls.drawTuning(rect, instrument, target)
  local settings = instrument.settings
  widgets.button(rect:cutRight(theme.BUTTON, 1), {
    icon = "loop",
    hint = "Repeats the sample while the note lasts",
    on = function()
      return settings.sampleloop ~= nil
    end,
    run = function()
      session.set(
        target,
        "sampleloop",
        not target.of(assert(session.model())).settings.sampleloop and "" or nil
      )
      session.finish(target)
    end,
  })
  local root = settings.root and formats.pitch(settings.root.values[1]) or USUAL_ROOT
  widgets.slider(rect, {
    label = "Root",
    hint = "The note at which the sample plays as it was recorded",
    value = root,
    shown = steps.nameOf(root),
    low = LOWEST_ROOT,
    high = HIGHEST_ROOT,
    usual = USUAL_ROOT,
    set = function(pitch)
      session.set(target, "root", pitch ~= USUAL_ROOT and steps.nameOf(pitch) or nil)
    end,
    finish = function()
      session.finish(target)
    end,
  })
end

return sampleControls
