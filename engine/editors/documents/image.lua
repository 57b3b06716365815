-- A PNG as palette indices. When a colour of the palette is edited the indices stay, so the file
-- changes with it.

local Cells = require "documents.cells"
local Document = require "documents.document"

local BLANK_SIDE = 128

---@class Palettes
---@field edited fun(): string
---@field shown fun(): string that, and a stand-in for each colour that it has lost
---@field stored fun(): string the one that the files on disk are in

---@class ImageDocument: CellsDocument
---@field palettes Palettes
---@field savedPalette string the one in which `stored` was read or written
local Image = Document.kind(Cells)

local function decode(self, bytes, palette)
  local original = { bytes = bytes or "", palette = palette }
  if not bytes then return Cells.contentOf(newRaster(BLANK_SIDE, BLANK_SIDE), original) end
  local cells, problem = formats.readImage(bytes, palette, not self.name:lower():find("%.png$"))
  return Cells.contentOf(cells, original, problem and self.name .. ": " .. problem)
end

---@param bytes string?
---@return CellsContent
function Image:decode(bytes)
  self.savedPalette = self.palettes.stored()
  return decode(self, bytes, self.savedPalette)
end

---@param bytes string?
---@return CellsContent
function Image:decodeEdited(bytes)
  return decode(self, bytes, self.palettes.edited())
end

---@param bytes string?
function Image:markSaved(bytes)
  Document.markSaved(self, bytes)
  self.savedPalette = self.palettes.edited()
end

---@param bytes string?
function Image:adopt(bytes)
  Document.adopt(self, bytes)
  self.savedPalette = self.palettes.stored()
end

---@return string
function Image:encode()
  local content, original = self.content, self.content.original
  if content.problem then return original.bytes end
  return formats.writeImage(content.cells, self.palettes.shown(), original.bytes, original.palette)
end

---@return string?
function Image:bytes()
  if self:isAbsent() then return nil end
  local palette = self.palettes.edited()
  if self.stamp == self.savedStamp and palette == self.savedPalette then return self.stored end
  return self:encoded(self.stamp .. self.palettes.shown())
end

---@return boolean
function Image:modified()
  return self.stamp ~= self.savedStamp or self:bytes() ~= self.stored
end

return Image
