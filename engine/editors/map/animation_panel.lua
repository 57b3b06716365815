-- The frames of the chosen tile, above the sheet. Wherever the map has that tile, they play.

local Rect = require "ui.rect"
local brush = require "map.brush"
local fields = require "map.fields"
local icons = require "ui.icons"
local menu = require "ui.menu"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local tilesets = require "map.tilesets"
local widgets = require "ui.widgets"
local xml = require "documents.xml"

local FRAME, USUAL_TIME, LONGEST_TIME, MOST_FRAMES = 16, 150, 60000, 64
local STYLE = { lineHeight = theme.LINE }

local panel = {}

local adding ---@type Rect? the block that was chosen, while clicks on the sheet add frames to it
local sliding ---@type number? the time that the slider is at, until it is let go
local first = 0 -- frames scrolled out of view

-- Frames that stay keep their elements.
local function save(tile, frames)
  local tileset = assert(tilesets.holding(tile))
  tilesets.changeTiles(tileset, { tile }, function(edit, element)
    local animation = xml.find(element, "animation") or edit:add(element, "animation")
    local old = xml.all(animation, "frame")
    for i, frame in ipairs(frames) do
      local each = old[i] or edit:add(animation, "frame")
      edit:set(each, "tileid", frame.tile - tileset.first)
      edit:set(each, "duration", frame.time)
    end
    for i = #frames + 1, #old do
      edit:remove(old[i])
    end
    if #frames == 0 then edit:remove(animation) end
  end)
end

local function append(tile, frames, more)
  for _, each in ipairs(more) do
    local time = frames[1] and frames[#frames].time or USUAL_TIME
    if each >= 0 and #frames < MOST_FRAMES then
      frames[#frames + 1] = { tile = each, time = time }
    end
  end
  save(tile, frames)
end

local function frameEntries(tile, frames, index)
  local function moving(label, icon, way)
    local function run()
      local frame = table.remove(frames, index)
      if way then table.insert(frames, math.clamp(index + way, 1, #frames + 1), frame) end
      save(tile, frames)
    end
    return { label = label, icon = icon, run = run }
  end
  local function stop()
    save(tile, {})
  end
  return {
    fields.number("Milliseconds", frames[index].time, 1, LONGEST_TIME, function(time)
      frames[index].time = math.round(time)
      save(tile, frames)
    end),
    moving("Earlier", "left", -1),
    moving("Later", "right", 1),
    moving("Remove", "minus"),
    { label = "Remove every frame", icon = "trash", run = stop },
  }
end

local function drawFrames(row, tile, frames)
  local room = row.w // (FRAME + 1)
  first = math.clamp(adding and #frames or first, 0, math.max(#frames - room, 0))
  pointer.area(row:inset(0), {
    wheel = function(event)
      first = first - event.y
    end,
  })
  for index = first + 1, math.min(first + room, #frames) do
    local place, frame = row:cutLeft(FRAME, 1), frames[index]
    local hint = "Frame %d of %d: tile %d for %d ms. Click to change it"
    widgets.fill(place, theme.INK)
    maps.drawTile(frame.tile, place:unpack())
    local hovered = pointer.area(place, {
      hint = hint:format(index, #frames, frame.tile, frame.time),
      press = function()
        menu.show(place, frameEntries(tile, frames, index))
      end,
    })
    if hovered then widgets.outline(place, theme.BRIGHT) end
  end
end

local function drawSpeed(row, tile, frames)
  widgets.slider(row, {
    label = "Each, in ms",
    hint = "How long every frame shows",
    value = sliding or frames[1].time,
    low = 10,
    high = 1000,
    step = 10,
    usual = USUAL_TIME,
    set = function(time)
      sliding = time
    end,
    finish = function()
      for _, frame in ipairs(frames) do
        frame.time = sliding or frame.time
      end
      sliding = nil
      save(tile, frames)
    end,
  })
end

---Takes its room off the top of the column.
---@param column Rect
---@param tileset Tileset
---@return TileSheetOptions
function panel.draw(column, tileset)
  local tiles, row = brush.tiles(), column:cutTop(FRAME, theme.GAP)
  local tile, below = tiles[1], column:cutTop(2 * theme.LINE, theme.GAP)
  local frames = (maps.tile(tile) or {}).frames
  if adding ~= brush.block then adding = nil end
  local options = { hint = "Drag out the frames of an animation, or click a tile that has one" }
  function options.mark(id, place)
    local other = tileset.animated and id < tileset.count and maps.tile(tileset.first + id)
    if other and other.frames[1] then widgets.outline(place, theme.ACCENT) end
  end
  if not frames then return options end
  local whole = #frames == 0 and #tiles > 1
  widgets.button(row:cutRight(#frames > 0 and icons.SIZE + 6 or row.w, 2), {
    icon = #frames > 0 and "plus" or "film",
    label = #frames == 0 and (whole and ("Animate %d tiles"):format(#tiles) or "Add frames") or nil,
    hint = whole and "Make the first tile play them all"
      or "Add each tile that you click as a frame",
    on = function()
      return adding ~= nil
    end,
    run = function()
      if #frames == 0 then append(tile, frames, tiles) end
      if whole then brush.take(tileset, Rect.new(brush.block.x, brush.block.y, 1, 1)) end
      adding = not whole and not adding and brush.block or nil
    end,
  })
  drawFrames(row, tile, frames)
  STYLE.width = below.w
  if #frames > 0 then
    drawSpeed(below:cutTop(theme.ROW), tile, frames)
  else
    text("Drag out the frames below, from the first.", below.x, below.y, theme.MUTED, STYLE)
  end
  if adding then
    options.hint = "Click to add it as a frame. Press + again when you are done"
    function options.choose(block)
      local id = block.y * brush.across(tileset) + block.x
      append(tile, frames, { id < tileset.count and tileset.first + id or -1 })
    end
  end
  return options
end

return panel
