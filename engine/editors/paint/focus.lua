-- What the sprite editor is looking at: a block of cells, a frame, or the whole image. Each image
-- has its own.

local Rect = require "ui.rect"
local files = require "project.files"
local frames = require "documents.frames"
local tabs = require "frame.tabs"

---@class Focus
---@field image ImageDocument
---@field mode "block"|"frame"|"whole"
---@field block Rect in pixels
---@field cell integer the side of the cells that it was chosen in
---@field animation Animation?
---@field problem string? with its frames
---@field frame integer
---@field anchor integer the other end of the chosen frames
---@field tagIndex integer? the tag that was chosen last; 0 for all the frames
---@field camera Camera
local Focus = {}
Focus.__index = Focus

local all = {} ---@type table<Document, Focus>

---That of the image in view, brought up to date.
---@return Focus
function Focus.current()
  local image, cell = tabs.document(), files.tileSize()
  local self = all[image]
  if not self or self.cell ~= cell then
    self = setmetatable({ image = image, cell = cell, frame = 1, anchor = 1 }, Focus)
    self.block, self.camera = Rect.new(0, 0, cell, cell), { x = 0, y = 0, zoom = 1 }
    all[image], self.mode = self, self:isSheet() and "block" or "frame"
  end
  self.animation, self.problem = frames.of(image)
  local count = self.animation and #self.animation.frames or 1
  self.frame, self.anchor = math.min(self.frame, count), math.min(self.anchor, count)
  if self:editedFrame() and self:isSheet() then self.block = self:area() end
  if not image:bounds():has(self.block.x, self.block.y) then
    self.block = Rect.new(0, 0, self.block.w, self.block.h)
  end
  return self
end

---Whether the image's cells are the game's sprites.
---@return boolean
function Focus:isSheet()
  local name = self.image.name
  return name == files.SHEET or name == files.standIn(files.SHEET) and not frames.of(self.image)
end

---@return Frame? frame if one is what is being edited
function Focus:editedFrame()
  return self.mode == "frame" and self.animation and self.animation.frames[self.frame] or nil
end

---@return boolean
function Focus:isWhole()
  return self.mode == "whole" or self.mode == "frame" and not self.animation and not self:isSheet()
end

---The pixels that are being edited.
---@return Rect
function Focus:area()
  local frame, bounds = self:editedFrame(), self.image:bounds()
  return frame and frames.rect(frame) or self:isWhole() and bounds or self.block:overlap(bounds)
end

---Moves the block, as far as it stays on the image.
---@param block Rect
function Focus:place(block)
  local bounds, cell = self.image:bounds(), self.cell
  block.x = math.max(math.min(block.x, -(-bounds.w // cell) * cell - block.w), 0)
  block.y = math.max(math.min(block.y, -(-bounds.h // cell) * cell - block.h), 0)
  self.block = block
end

---Edits a block, or the frame that is just that.
---@param block Rect
function Focus:chooseBlock(block)
  self:place(block)
  self.mode = "block"
  for index, frame in ipairs(self.animation and self.animation.frames or {}) do
    if frames.rect(frame):equals(block) then return self:chooseFrames(index) end
  end
end

---@param index integer the one to edit
---@param anchor integer? the other end of several
function Focus:chooseFrames(index, anchor)
  self.animation = frames.of(self.image)
  if not self.animation then return end
  local count = #self.animation.frames
  self.frame, self.anchor = math.clamp(index, 1, count), math.clamp(anchor or index, 1, count)
  self.mode = "frame"
  if self:isSheet() then self.block = self:area() end
end

---The chosen frames.
---@return integer first, integer last
function Focus:range()
  return math.min(self.frame, self.anchor), math.max(self.frame, self.anchor)
end

---The tag that the frame is in: of several, the one that was chosen.
---@return Tag? tag
---@return integer? index
function Focus:tag()
  local tags = self.animation and self.tagIndex ~= 0 and self.animation.tags or {}
  for at = 0, #tags do
    local index = at == 0 and self.tagIndex or at
    local tag = tags[index]
    if tag and tag.first <= self.frame and self.frame <= tag.last then return tag, index end
  end
end

---That tag, or one of all the frames.
---@return Tag
function Focus:played()
  local last = self.animation and #self.animation.frames or 1
  return self:tag()
    or { name = "", first = 1, last = last, backwards = false, bounces = false, passes = 0 }
end

---The frame before or after, going round within the tag.
---@param way 1|-1
---@return integer
function Focus:neighbor(way)
  local tag = self:played()
  return tag.first + (self.frame + way - tag.first) % (tag.last - tag.first + 1)
end

---The numbers of the sprites in the block.
---@return integer[]
function Focus:sprites()
  local list, cell, block = {}, self.cell, self.block
  local across = math.max(self.image:bounds().w // cell, 1)
  for y = block.y // cell, (block.y + block.h - 1) // cell do
    local first = block.x // cell
    for x = first, math.max(math.min((block.x + block.w - 1) // cell, across - 1), first) do
      list[#list + 1] = y * across + x
    end
  end
  return list
end

return Focus
