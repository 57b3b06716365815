-- Making a named animation, which the file calls a tag, and the popup that edits one.

local Focus = require "paint.focus"
local Rect = require "ui.rect"
local commands = require "ui.commands"
local dialog = require "ui.dialog"
local edits = require "paint.frame_edits"
local files = require "project.files"
local frames = require "documents.frames"
local overlay = require "ui.overlay"
local status = require "ui.status"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local WIDTH, HEIGHT, USUAL_MOST_PASSES = 190, 96, 16

local panel = {}

local function call(focus, name)
  local stem = focus.image.name:match("^(.*)%.")
  local image = files.exists(stem .. ".png") and focus.image.readOnly and focus.image.name or stem
  return ("drawAnimation(%q, %s, frame(), x, y)"):format(image, name)
end

---Puts the line of code that plays the animation in view on the clipboard.
function panel.copyCall()
  local focus = Focus.current()
  local tag = focus:tag()
  local line = call(focus, tag and ("%q"):format(tag.name) or "nil")
  studio.setClipboard(line)
  status.say("Copied " .. line)
end

local function askForName(title, body, old, accept)
  dialog.askName(title, body, old, function(name)
    local animation = Focus.current().animation
    if not animation then return end
    for _, tag in ipairs(animation.tags) do
      if tag.name == name and name ~= old then return "Another animation has that name." end
    end
    accept(name)
  end)
end

local function isTagged(animation, index)
  for _, tag in ipairs(animation.tags) do
    if tag.first <= index and index <= tag.last then return true end
  end
  return false
end

-- The frames that a new animation gets: those that are chosen, if there are several, or else the
-- run of unnamed frames around the one. If that has a name already there is no `last`: it gets a
-- new frame.
local function framesToName(focus)
  local animation, first, last = focus.animation, focus:range()
  if first < last then return first, last end
  if isTagged(animation, first) then return first, nil end
  while first > 1 and not isTagged(animation, first - 1) do
    first = first - 1
  end
  while last < #animation.frames and not isTagged(animation, last + 1) do
    last = last + 1
  end
  return first, last
end

function panel.create()
  local focus = Focus.current()
  local first, last = framesToName(focus)
  local body = not last and "It starts as a copy of this frame, after the others."
    or first == last and ("It is frame %d, and those that you add after it."):format(first)
    or ("It is frames %d to %d."):format(first, last)
  askForName("New animation", "Name it, such as walk. " .. body, "", function(name)
    if
      (last or first) > #focus.animation.frames or not edits.tag(focus.image, name, first, last)
    then
      return
    end
    local tags = assert(frames.of(focus.image)).tags
    focus:chooseFrames(last and focus.frame or tags[#tags].first)
    focus.tagIndex = #tags
    status.say("Play it with " .. call(focus, ("%q"):format(name)))
  end)
end

local function draw(box, index)
  local focus = Focus.current()
  local tag = focus.animation and focus.animation.tags[index]
  if not tag then return overlay.close() end
  local function set(field, value)
    edits.adjust(focus.image, function(animation)
      local own = animation.tags[index] or {}
      own[field] = value
      if field == "first" then own.last = math.max(own.last, value) end
      if field == "last" then own.first = math.min(own.first, value) end
    end)
  end
  local function seal()
    assert(frames.document(focus.image)):seal()
    local now = assert(frames.of(focus.image)).tags[index]
    if now then focus:chooseFrames(math.clamp(focus.frame, now.first, now.last)) end
  end
  local function switch(field, icon, label, hint)
    local function on()
      return tag[field]
    end
    local function run()
      set(field, not tag[field])
      seal()
    end
    return { icon = icon, label = label, hint = hint, on = on, run = run }
  end
  local function slider(field, label, hint, low, high, shown)
    widgets.slider(box:cutTop(theme.ROW, 2), {
      label = label,
      hint = hint,
      shown = shown,
      value = tag[field],
      low = low,
      high = high,
      set = function(value)
        set(field, math.min(value, field == "passes" and value or #focus.animation.frames))
      end,
      finish = seal,
    })
  end
  local function rename()
    askForName("Rename " .. tag.name, nil, tag.name, function(name)
      set("name", name)
      seal()
    end)
  end
  local function delete()
    overlay.close()
    edits.change(focus.image, function(animation)
      table.remove(animation.tags, index)
    end)
  end

  overlay.panel(box)
  box = box:inset(theme.GAP + 2)
  local top, count = box:cutTop(theme.BUTTON, theme.GAP), math.max(#focus.animation.frames, 2)
  widgets.buttons(top, {
    { icon = "pencil", hint = "Rename the animation", run = rename },
    { icon = "trash", hint = "Delete the animation. Its frames stay", run = delete },
  }, true)
  widgets.label(top, tag.name, theme.ACCENT)
  slider("first", "First frame", "Where the animation starts", 1, count)
  slider("last", "Last frame", "Where the animation ends", 1, count)
  local hint, most =
    "After so many passes it stays on its last frame", math.max(tag.passes, USUAL_MOST_PASSES)
  slider("passes", "Repeats", hint, 0, most, tag.passes == 0 and "for ever" or nil)
  widgets.buttons(box:cutBottom(theme.BUTTON), {
    switch("backwards", "left", "Backwards", "Start at the last frame"),
    switch("bounces", "bounce", "Ping-pong", "Turn round at each end"),
  })
end

---Opens the popup for a tag.
---@param above Rect what it stands on
---@param index integer
function panel.edit(above, index)
  local box = Rect.new(above.x + above.w - WIDTH, above.y - HEIGHT - theme.GAP, WIDTH, HEIGHT)
  overlay.show { draw = commands.bind(draw, box, index) }
end

return panel
