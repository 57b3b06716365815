-- A CSV file as sprite numbers.

local Cells = require "documents.cells"
local Document = require "documents.document"
local encoding = require "documents.encoding"

local BLANK_SIDE = 32

---@class MapDocument: CellsDocument
local Map = Document.kind(Cells)

---@param bytes string?
---@return CellsContent
function Map:decode(bytes)
  local text, mark = encoding.decode(bytes or "")
  local cells, problem = formats.readMap(self.name, text)
  local original = { bytes = bytes, text = text, mark = mark, cells = cells }
  if cells then
    cells = bytes and cells:copy(0, 0, cells:size()) or newRaster(BLANK_SIDE, BLANK_SIDE)
  end
  return Cells.contentOf(cells, original, problem)
end

---@return string
function Map:encode()
  local content, original = self.content, self.content.original
  if content.problem then return original.bytes end
  local text = formats.writeMap(content.cells, original.cells, original.text)
  return encoding.encode(text, original.mark)
end

return Map
