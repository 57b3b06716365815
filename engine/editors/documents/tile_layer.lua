-- The cells of one layer of a Tiled map. Tools paint on it as on a document, but its edits go into
-- the history of its map.

local Cells = require "documents.cells"
local Document = require "documents.document"
local xml = require "documents.xml"

local AS_READ = 0

---@class TileLayer: CellsDocument
---@field map TiledDocument
---@field fresh boolean it is new or resized, so the old text of its <data> is of no use
---@field version integer undo brings it back with the cells
---@field sealedVersion integer
---@field written {version: integer, text: string}?
local TileLayer = Document.kind(Cells)

---@param map TiledDocument
---@param cells Raster
---@param fresh boolean
---@return TileLayer
function TileLayer.of(map, cells, fresh)
  local layer = { map = map, name = map.name, content = Cells.contentOf(cells, {}), fresh = fresh }
  layer.stamp, layer.version, layer.sealedVersion = map.stamp, AS_READ, AS_READ
  return setmetatable(layer, TileLayer) --[[@as TileLayer]]
end

function TileLayer:noteChange()
  self.map:noteChange()
  self.map.painted[self] = true
  self.stamp, self.version = self.map.stamp, self.map.stamp
end

---@param step Step
function TileLayer:record(step)
  local before, after = self.sealedVersion, self.version
  local function going(action, version)
    return function()
      action()
      self.version, self.sealedVersion = version, version
    end
  end
  self.sealedVersion = after
  self.map:record {
    redo = going(step.redo, after),
    undo = going(step.undo, before),
    weight = step.weight,
  }
end

function TileLayer:flush()
  Cells.flush(self)
  self.version = self.sealedVersion
end

function TileLayer:seal()
  self.map:seal()
end

---The new text of its <data>, or nothing if unedited. There is no packer for zstd here, so every
---packed layer is written with zlib, and one with an element for each tile becomes CSV.
---@param data Element
---@return string? open, string[]? contents, string? close
function TileLayer:write(data)
  if self.version == AS_READ and not self.fresh then return end
  local attributes, open = data.attributes, data.open:gsub("/>$", ">")
  local packed = (attributes.compression or "") ~= ""
  local form = attributes.encoding ~= "base64" and "csv" or packed and "zlib" or "base64"
  if not self.written or self.written.version ~= self.version then
    local old = xml.text(data)
    if form == "csv" and (self.fresh or old:find("<", 1, true)) then old = "" end
    local text = maps.writeCells(self.content.cells, form, old, self.map.content.root.indent)
    self.written = { version = self.version, text = text }
  end
  if form == "zlib" then open = xml.withAttribute(open, "compression", form) end
  if form == "csv" then open = xml.withAttribute(open, "encoding", form) end
  return open, { self.written.text }, "</data>"
end

return TileLayer
