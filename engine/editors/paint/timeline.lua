-- An image's frames in a row, under the bars of its named animations, and the commands for both.

local Focus = require "paint.focus"
local Rect = require "ui.rect"
local commands = require "ui.commands"
local dialog = require "ui.dialog"
local easel = require "paint.easel"
local edits = require "paint.frame_edits"
local menu = require "ui.menu"
local picture = require "paint.picture"
local pointer = require "ui.pointer"
local preview = require "paint.preview"
local status = require "ui.status"
local tagPanel = require "paint.tag_panel"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local THUMB, PITCH, LANE, MOST_LANES = 20, 22, 11, 3
local TAG_COLORS = { theme.COOL_DARK, theme.GOOD_DARK, theme.WOOD, theme.ERROR_DARK }

local timeline = {}

local place, scroll, revealed = Rect.new(0, 0, 0, 0), 0, nil

local function hasFrames()
  return Focus.current().animation ~= nil
end

local function mayEdit()
  return hasFrames() and not Focus.current().image.readOnly
end

-- Gives an image its first frames. If it is a row of squares, that size is suggested for them.
local function animate(focus)
  if focus:isSheet() then
    if edits.take(focus.image, 0, focus.block:overlap(focus.image:bounds())) then
      focus:chooseFrames(1)
    end
    return
  end
  local size = focus.mode == "block" and focus:area() or focus.image:bounds()
  if size.w % size.h == 0 then size.w = size.h end
  local body = "Width x height of a frame, in pixels. The image is cut into them along its rows."
  dialog.askSize("Animate " .. focus.image.name, body, size, edits.MAX_SIDE, function(width, height)
    local complaint = edits.cut(focus.image, width, height)
    focus:chooseFrames(1)
    return complaint
  end)
end

local function add(blank)
  local focus = Focus.current()
  local first, last = focus:range()
  if focus.problem then return status.complain(focus.problem) end
  if not focus.animation then return animate(focus) end
  if focus.mode == "block" and not blank then
    if edits.take(focus.image, last, focus:area()) then focus:chooseFrames(last + 1) end
  elseif edits.add(focus.image, first, blank and first or last, blank) then
    focus:chooseFrames(blank and first + 1 or 2 * last - first + 1, not blank and last + 1 or nil)
  end
end

local function remove()
  local focus = Focus.current()
  local first, last = focus:range()
  edits.remove(focus.image, first, last)
  focus:chooseFrames(first)
end

local function move(way)
  local focus = Focus.current()
  local first, last = focus:range()
  if not focus.animation.frames[way > 0 and last + 1 or first - 1] then return end
  if edits.move(focus.image, first, last, way) then
    focus:chooseFrames(focus.frame + way, focus.anchor + way)
  end
end

---Edits the frame before or after.
---@param way integer
function timeline.step(way)
  local focus = Focus.current()
  focus:chooseFrames((focus.frame + way - 1) % #assert(focus.animation).frames + 1)
end

local function editTag()
  local _, index = Focus.current():tag()
  if index then tagPanel.edit(place, index) end
end

local function command(icon, keys, hint, enabled, action, argument)
  local run = commands.bind(action, argument)
  return { icon = icon, keys = keys, hint = hint, enabled = enabled, run = run }
end

timeline.ANIMATE = command(
  "film",
  "N",
  "Give the image frames, which drawAnimation plays",
  function()
    return not hasFrames() and not Focus.current().image.readOnly
  end,
  add,
  false
)
timeline.ANIMATE.label = "Animate"

local VIEWING = { preview.PLAY, easel.ONION }
local FRAME_EDITS = {
  command(
    "plus",
    "N",
    "Add a frame: a copy of this one, or the block in view",
    mayEdit,
    add,
    false
  ),
  command("file", "Shift+N", "Add a blank frame", mayEdit, add, true),
  command("trash", "Shift+Delete", "Delete the chosen frames", mayEdit, remove),
  command("left", "Shift+PageUp <", "Move the chosen frames earlier", mayEdit, move, -1),
  command("right", "Shift+PageDown >", "Move the chosen frames later", mayEdit, move, 1),
}
local TAG_EDITS = {
  command(
    "tag",
    "Shift+A",
    "Make a named animation, of the chosen frames or a new one",
    mayEdit,
    tagPanel.create
  ),
  command("menu", "Shift+E", "Edit the animation's name, frames, direction and repeats", function()
    return mayEdit() and Focus.current():tag() ~= nil
  end, editTag),
}
local COPY_CALL = command(
  "code",
  "Shift+C",
  "Copy the line of code that plays this animation",
  hasFrames,
  tagPanel.copyCall
)

timeline.commands = commands.join(VIEWING, FRAME_EDITS, TAG_EDITS, {
  timeline.ANIMATE,
  COPY_CALL,
  command(nil, "PageUp ,", "The frame before", hasFrames, timeline.step, -1),
  command(nil, "PageDown .", "The next frame", hasFrames, timeline.step, 1),
})

local function chooseTag(focus, index)
  local tag = focus.animation and focus.animation.tags[index]
  focus.tagIndex = index
  if tag then focus:chooseFrames(tag.first) end
end

local function tagItems()
  local focus, items = Focus.current(), {}
  local _, current = focus:tag()
  for index = 0, #focus.animation.tags do
    local tag = focus.animation.tags[index]
    items[index + 1] = {
      label = tag and tag.name or "All frames",
      note = tag and tag.first .. "-" .. tag.last,
      current = index == (current or 0),
      run = function()
        chooseTag(Focus.current(), index)
      end,
    }
  end
  return items
end

local laid = {}

-- The row of each tag's bar, from 1, and how many rows there are.
local function lanesOf(tags)
  if laid.tags == tags then return laid, laid.count end
  laid = { tags = tags, count = 0 }
  local taken = {}
  for index, tag in ipairs(tags) do
    local busy, lane = 0, 1
    for at = tag.first, tag.last do
      busy = busy | (taken[at] or 0)
    end
    while lane < MOST_LANES and busy & 1 << lane ~= 0 do
      lane = lane + 1
    end
    for at = tag.first, tag.last do
      taken[at] = (taken[at] or 0) | 1 << lane
    end
    laid[index], laid.count = lane, math.max(laid.count, lane)
  end
  return laid, laid.count
end

local function drawTag(bar, focus, index, chosen)
  if bar:isEmpty() then return end
  local tag = focus.animation.tags[index]
  pointer.area(bar, {
    hint = ('"%s", frames %d to %d. A double click edits it'):format(tag.name, tag.first, tag.last),
    press = function(event)
      chooseTag(focus, index)
      focus.anchor = tag.last
      if mayEdit() and (event.clicks == 2 or event.button ~= pointer.MAIN) then editTag() end
    end,
  })
  widgets.fill(bar, chosen and theme.ACCENT or TAG_COLORS[(index - 1) % #TAG_COLORS + 1], 2)
  widgets.label(bar:inset(2, 0), tag.name, chosen and theme.INK or theme.BRIGHT)
end

local function drawThumbs(row, focus)
  local list, left, first, last = focus.animation.frames, row.x - scroll, focus:range()
  local function indexAt(x)
    return math.clamp((x - left) // PITCH + 1, 1, #list)
  end
  pointer.area(row, {
    hint = ("Frame %d. Drag or Shift+click to choose several"):format(indexAt(pointer.x)),
    press = function(event)
      local anchor = event.shift and focus.anchor or indexAt(event.x)
      local function choose(x)
        focus:chooseFrames(indexAt(x), anchor)
      end
      choose(event.x)
      return { move = choose }
    end,
  })
  for index = indexAt(row.x), indexAt(row.x + row.w) do
    local thumb = Rect.new(left + (index - 1) * PITCH, row.y, THUMB, THUMB)
    local chosen = index >= first and index <= last
    widgets.fill(thumb, chosen and theme.EDGE or theme.INK)
    picture.drawFrame(focus.image.content.cells, list[index], thumb:inset(2))
    if index == focus.frame and focus.mode == "frame" then widgets.outline(thumb, theme.BRIGHT) end
    if index == preview.shown then
      rectFill(thumb.x + 2, thumb.y + THUMB + 1, THUMB - 4, 1, theme.GOOD)
    end
  end
end

local function drawStrip(strip, focus)
  local animation, bar = focus.animation, strip:cutBottom(widgets.SCROLLBAR)
  local width, at = #animation.frames * PITCH, focus.frame * PITCH
  if revealed ~= at then scroll = math.min(math.max(scroll, at - strip.w), at - PITCH) end
  scroll, revealed = math.clamp(scroll, 0, math.max(width - strip.w, 0)), at
  widgets.scrollbar(bar, scroll, strip.w, width, function(to)
    scroll = to
  end)
  pointer.area(strip, {
    wheel = function(event)
      scroll = scroll + (event.x - event.y) * PITCH
    end,
  })
  local lanes, _, chosen = lanesOf(animation.tags), focus:tag()
  widgets.within(strip, function()
    local row = Rect.new(strip.x, strip.y + strip.h - PITCH, strip.w, PITCH)
    for index, tag in ipairs(animation.tags) do
      local x, span =
        strip.x - scroll + (tag.first - 1) * PITCH, (tag.last - tag.first) * PITCH + THUMB
      drawTag(
        Rect.new(x, row.y - lanes[index] * LANE, span, LANE - 1):overlap(strip),
        focus,
        index,
        index == chosen
      )
    end
    drawThumbs(row, focus)
  end)
end

---Takes what it needs off the bottom of a room.
---@param room Rect
---@param focus Focus of an image that has frames
function timeline.draw(room, focus)
  local _, lanes = lanesOf(assert(focus.animation).tags)
  place = room:cutBottom(theme.TOOLBAR + lanes * LANE + PITCH + widgets.SCROLLBAR)
  local rest = place:inset(0)
  local bar, editable, tag = widgets.toolbar(rest), not focus.image.readOnly, focus:tag()
  widgets.buttons(bar, VIEWING)
  if editable then widgets.buttons(bar, FRAME_EDITS) end
  widgets.buttons(bar, commands.join(editable and TAG_EDITS or {}, { COPY_CALL }), true)
  local area = { hint = "Choose an animation" }
  menu.chooser(bar:cutRight(5 * PITCH), tag and tag.name or "All frames", area, tagItems)
  drawStrip(rest:inset(theme.GAP, 0), focus)
end

return timeline
