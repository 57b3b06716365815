-- What the sound and music editors do alike with the open file: edit it, and let it be heard.

local commands = require "ui.commands"
local edits = require "score.edits"
local model = require "score.model"
local status = require "ui.status"
local steps = require "score.steps"
local tabs = require "frame.tabs"
local widgets = require "ui.widgets"

local NOTE_FRAMES = 14

-- The open file plays on one deck, and a note that is tried out on the other.
local session = { DECK = 1, NOTE_DECK = 2, looping = false }

---The open file's model, or nil if it has an error.
---@return Model?
function session.model()
  return (model.of(tabs.document()))
end

---An edit that is part of a drag. One that would spoil the file is refused.
---@param edit fun(document: TextDocument, read: Model)
---@return string? problem
function session.adjust(edit)
  local document = tabs.document()
  local problem = edits.try(document, function(read)
    edit(document, read)
  end)
  if problem then status.complain(problem) end
  return problem
end

function session.seal()
  tabs.document():seal()
end

---A whole edit, which is one undo.
---@param edit fun(document: TextDocument, read: Model)
---@return string? problem
function session.edit(edit)
  session.seal()
  local problem = session.adjust(edit)
  session.seal()
  return problem
end

---The instrument that a panel of controls changes.
---@class PanelTarget
---@field of fun(read: Model): Owner
---@field changed fun() called after each change, to let it be heard

---Changes a setting, as edits.set does, as part of a drag.
---@param target PanelTarget
---@param key string
---@param values string?
---@param name string?
function session.set(target, key, values, name)
  session.adjust(function(document, read)
    edits.set(document, target.of(read), key, values, name)
  end)
end

---@param target PanelTarget
function session.finish(target)
  session.seal()
  target.changed()
end

---Plays one note, over whatever else is playing.
---@param instrument Owner?
---@param step ScoreStep
function session.preview(instrument, step)
  local note = steps.write(steps.with(step, { kind = "note", drum = false }))
  local text = ("step %d%s\n%s"):format(NOTE_FRAMES, instrument and instrument.text or "", note)
  if audition.load(session.NOTE_DECK, "sounds/note.sound", text) then
    audition.play(session.NOTE_DECK)
  end
end

---The button that has a sound or a recording played over and over.
---@param play fun()
---@param stop fun()
---@return Command
function session.loopSwitch(play, stop)
  local button = { icon = "loop", keys = "L", hint = "Play it over and over" }
  return commands.switch(session, "looping", button, function()
    (session.looping and play or stop)()
  end)
end

---A slider that shows a number of a setting, and has yet to be given its `set`.
---@param owner Owner
---@param control Control
---@return Slider
function session.sliderOf(owner, control)
  local value, usual = model.number(owner, control)
  return setmetatable({ value = value, usual = usual }, { __index = control })
end

---The sliders for the settings of the whole file.
---@param scope "sound"|"tune"
---@param changed fun()? called after each change
---@return Slider[]
function session.headerSliders(scope, changed)
  local sliders = {}
  for i, control in ipairs(model.grammar[scope]) do
    sliders[i] = session.sliderOf(assert(session.model()).header, control)
    sliders[i].set = function(value)
      session.adjust(function(document, read)
        edits.set(document, read.header, control.key, ("%g"):format(value))
      end)
    end
    sliders[i].finish = function()
      session.seal()
      if changed then changed() end
    end
  end
  return sliders
end

---If the file has an error, draws that in place of the editor.
---@param room Rect
---@return Model?
function session.modelOrPlaceholder(room)
  local document = tabs.document()
  local read, problem = model.of(document)
  if read then return read end
  local remedy = {
    icon = "text",
    label = "Edit as text",
    run = commands.bind(tabs.show, tabs.CODE, document.name),
  }
  widgets.placeholder(room, assert(problem), remedy)
end

---Makes commands do nothing while the file has an error.
---@param list Command[]
---@return Command[]
function session.guarded(list)
  for _, command in ipairs(list) do
    local enabled = command.enabled
    function command.enabled()
      return session.model() ~= nil and (not enabled or enabled())
    end
  end
  return list
end

return session
