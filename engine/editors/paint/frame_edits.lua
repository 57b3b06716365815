-- Adding, removing and arranging frames. Pixels never move unless the frames are resized, since on
-- the sheet that would renumber sprites: a new frame takes a free place, and order is in the data.

local Cells = require "documents.cells"
local Document = require "documents.document"
local Rect = require "ui.rect"
local files = require "project.files"
local frames = require "documents.frames"
local status = require "ui.status"

local MAX_SIDE = studio.inPage() and 2048 or 4096 -- a page's editors have less memory
local USUAL_DURATION = 8
local MOST_TRIED = 1 << 16 -- places for a new frame
local TOO_MANY = ("An image can have %d frames, on %d x %d pixels."):format(
  frames.MOST,
  MAX_SIDE,
  MAX_SIDE
)

local edits = { MAX_SIDE = MAX_SIDE }

---Changes only the frames' data, and leaves the step of undo open, as a slider needs.
---@param image ImageDocument
---@param edit fun(animation: Animation): string? may give a complaint
---@return boolean done
function edits.adjust(image, edit)
  local animation, problem = frames.open(image)
  if animation then
    problem = edit(animation)
    frames.write(image, animation)
  end
  if problem then status.complain(problem) end
  return not problem
end

---The same for a change that may reach the image too, as one step of undo.
---@param image ImageDocument
---@param edit fun(animation: Animation): string?
---@return boolean done
function edits.change(image, edit)
  local done, data = false, frames.document(image)
  Document.together({ image, data }, function()
    if image:isAbsent() then image:create(image:encode()) end
    -- An empty step, so that undoing the image's making takes its first frames too.
    if data and data:isAbsent() then image:swap(image.content) end
    done = edits.adjust(image, edit)
  end)
  return done
end

local function frameAt(rect, duration)
  local frame = { left = 0, top = 0, width = rect.w, height = rect.h }
  frame.x, frame.y, frame.w, frame.h = rect:unpack()
  frame.duration = duration or USUAL_DURATION
  return frame
end

local function isBlank(image, rect)
  return image.content.cells:copy(rect:unpack()):equals(newRaster(rect.w, rect.h))
end

local function isInFrame(animation, rect)
  for _, frame in ipairs(animation.frames) do
    if not frames.rect(frame):overlap(rect):isEmpty() then return true end
  end
  return false
end

local function placeInGrid(index, across, width, height)
  return Rect.new(index % across * width, index // across * height, width, height)
end

-- Finds a blank place for a frame like `model`, or grows the image for one. On the sheet it looks
-- only after the model, since an earlier blank sprite may be in use.
local function freePlace(image, animation, model)
  local bounds, width, height = image:bounds(), model.width, model.height
  local across, onSheet = bounds.w // width, image.name == files.SHEET
  local first = onSheet and model.y // height * across + model.x // width or 0
  for index = first, math.min(across * (bounds.h // height), first + MOST_TRIED) - 1 do
    local place = placeInGrid(index, across, width, height)
    if isBlank(image, place) and not isInFrame(animation, place) then return place end
  end
  local beside = Rect.new(-(-bounds.w // width) * width, 0, width, height)
  local isRow = not onSheet and bounds.h <= height and beside.x + width <= MAX_SIDE
  local place = isRow and beside or Rect.new(0, -(-bounds.h // height) * height, width, height)
  local grown = bounds:union(place)
  if math.max(grown.w, grown.h) > MAX_SIDE or (onSheet and grown.w > bounds.w) then return nil end
  image:resize(grown.w, grown.h)
  return place
end

-- A slice has a key at each frame where it changes, counted from 0.
local function shiftSlices(animation, after, by)
  local slices = animation.tree.meta.slices
  for _, slice in ipairs(slices or {}) do
    for _, key in ipairs(type(slice.keys) == "table" and slice.keys or {}) do
      local at = tonumber(key.frame)
      if at and at >= after then key.frame = at + by end
    end
  end
end

local function insert(animation, after, frame, inTags)
  table.insert(animation.frames, after + 1, frame)
  for _, tag in ipairs(inTags and animation.tags or {}) do
    tag.first = tag.first + (tag.first > after and 1 or 0)
    tag.last = tag.last + (tag.last >= after and 1 or 0)
  end
  shiftSlices(animation, after, 1)
end

local function insertLike(image, animation, model, after, blank, inTags)
  local place = #animation.frames < frames.MOST and freePlace(image, animation, model)
  if not place then return TOO_MANY end
  if not blank then
    local cells = image.content.cells:copy(frames.rect(model):unpack())
    image:paste(place, cells, place.x + model.left, place.y + model.top)
  end
  insert(animation, after, frameAt(place, model.duration), inTags)
end

---Cuts the image into frames along its rows, as far as the last that has anything in it.
---@param image ImageDocument
---@param width integer
---@param height integer
---@return string? complaint
function edits.cut(image, width, height)
  local bounds = image:bounds()
  local across, down = -(-bounds.w // width), -(-bounds.h // height)
  if across * down > frames.MOST or math.max(across * width, down * height) > MAX_SIDE then
    return TOO_MANY
  end
  edits.change(image, function(animation)
    local count = across * down
    while count > 1 and isBlank(image, placeInGrid(count - 1, across, width, height)) do
      count = count - 1
    end
    for index = 1, count do
      animation.frames[index] = frameAt(placeInGrid(index - 1, across, width, height))
      bounds = bounds:union(frames.rect(animation.frames[index]))
    end
    image:resize(bounds.w, bounds.h)
  end)
end

---Makes a part of the image a frame, as it is.
---@param image ImageDocument
---@param after integer
---@param rect Rect
---@return boolean done
function edits.take(image, after, rect)
  return edits.change(image, function(animation)
    local before = animation.frames[after]
    if #animation.frames == frames.MOST then return TOO_MANY end
    insert(animation, after, frameAt(rect, before and before.duration), true)
  end)
end

---Puts a copy of some frames, or as many blank ones, after them.
---@param image ImageDocument
---@param first integer
---@param last integer
---@param blank boolean
---@return boolean done
function edits.add(image, first, last, blank)
  return edits.change(image, function(animation)
    for index = first, last do
      local after = last + index - first
      local problem = insertLike(image, animation, animation.frames[index], after, blank, true)
      if problem then return problem end
    end
  end)
end

---Names some frames. With no `last`, the tag is a new frame at the end, which is a copy of `first`.
---@param image ImageDocument
---@param name string
---@param first integer
---@param last integer?
---@return boolean done
function edits.tag(image, name, first, last)
  return edits.change(image, function(animation)
    if not last then
      local problem = insertLike(image, animation, animation.frames[first], #animation.frames)
      if problem then return problem end
      first, last = #animation.frames, #animation.frames
    end
    local tag = { name = name, first = first, last = last, passes = 0 }
    table.insert(animation.tags, tag)
  end)
end

local function erase(image, animation, rect)
  if isInFrame(animation, rect) then return end
  image:fill(rect, newRaster(1, 1), 0, 0)
  local bounds = image:bounds()
  if rect.h == bounds.h and rect.x + rect.w == bounds.w then image:resize(rect.x, bounds.h) end
end

---Removes frames and erases their pixels. The pixels stay on the sheet, or if no frame is left.
---@param image ImageDocument
---@param first integer
---@param last integer
function edits.remove(image, first, last)
  edits.change(image, function(animation)
    local tags, erases =
      animation.tags, image.name ~= files.SHEET and last - first + 1 < #animation.frames
    for index = last, first, -1 do
      local rect = frames.rect(table.remove(animation.frames, index))
      if erases then erase(image, animation, rect) end
      shiftSlices(animation, index, -1)
      for at = #tags, 1, -1 do
        local tag = tags[at]
        tag.first = tag.first - (tag.first > index and 1 or 0)
        tag.last = tag.last - (tag.last >= index and 1 or 0)
        if tag.last < tag.first then table.remove(tags, at) end
      end
    end
  end)
end

---Some frames change places with their neighbour. Tags stay where they are.
---@param image ImageDocument
---@param first integer
---@param last integer
---@param way 1|-1
---@return boolean done
function edits.move(image, first, last, way)
  return edits.change(image, function(animation)
    local list = animation.frames
    table.insert(
      list,
      way > 0 and first or last,
      table.remove(list, way > 0 and last + 1 or first - 1)
    )
  end)
end

---Makes the image anew, of its frames alone: in their order, untrimmed, and of one size.
---@param image ImageDocument
---@param width integer
---@param height integer
---@return string? complaint
function edits.layOut(image, width, height)
  local count = #assert(frames.of(image)).frames
  local across = math.min(count, MAX_SIDE // width)
  local down = -(-count // across)
  if down * height > MAX_SIDE then return TOO_MANY end
  edits.change(image, function(animation)
    local cells = newRaster(across * width, down * height)
    for index, old in ipairs(animation.frames) do
      local place = placeInGrid(index - 1, across, width, height)
      local part = image.content.cells:copy(frames.rect(old):unpack())
      cells:paste(part:copy(-old.left, -old.top, width, height), place.x, place.y)
      local frame = frameAt(place, old.duration)
      animation.frames[index], frame.key, frame.node = frame, old.key, old.node
    end
    image:swap(Cells.contentOf(cells, image.content.original))
  end)
end

---Runs an edit that copies, renames or deletes an image, and does the same for its frames.
---@param source ImageDocument
---@param copy ImageDocument? none if it is deleted
---@param edit fun()
function edits.carry(source, copy, edit)
  local animation = frames.of(source) and frames.open(source)
  local data, target = frames.document(source), copy and frames.document(copy)
  if not animation or not data then return edit() end
  Document.together({ source, data, copy, target }, function()
    edit()
    if copy and target then frames.write(copy, animation) end
    if source.removed then data:swap(nil) end
  end)
end

return edits
