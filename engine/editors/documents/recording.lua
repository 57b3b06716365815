-- A .wav or .ogg file. It is only ever made, replaced or removed as a whole.

local Document = require "documents.document"

local Recording = Document.kind()

---@param bytes string?
---@return table
function Recording:decode(bytes) -- luacheck: no self
  return { bytes = bytes or "", weight = #(bytes or "") }
end

---@return string
function Recording:encode()
  return self.content.bytes
end

return Recording
