-- An Aseprite file, which is only shown: its frames in rows on one image.

local Cells = require "documents.cells"
local Document = require "documents.document"

---@class AsepriteDocument: ImageDocument
local Aseprite = Document.kind(Cells)

Aseprite.readOnly = "Read-only. Edit it in Aseprite, and each save shows here."

---@param bytes string?
---@return CellsContent
function Aseprite:decode(bytes)
  local palette = self.palettes.edited()
  local cells, result = formats.readAseprite(bytes or "", palette)
  if not cells then return Cells.contentOf(nil, {}, self.name .. ": " .. result) end
  local original = { palette = palette, animation = result }
  return { cells = cells, sealed = cells, original = original, weight = 0 }
end

---In the palette as it is now.
---@return Animation? animation none for a plain still picture
function Aseprite:animation()
  if self.content.original.palette ~= self.palettes.edited() and not self.content.problem then
    self.content = self:decode(self.stored)
  end
  local animation = self.content.original.animation
  return animation and #animation.frames + #animation.tags + animation.leftOut > 1 and animation
    or nil
end

---@return string
function Aseprite:encode()
  return self.stored or ""
end

return Aseprite
