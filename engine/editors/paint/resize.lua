-- Asks for a document's new size.

local dialog = require "ui.dialog"

---@param document CellsDocument
---@param unit string
---@param most integer
return function(document, unit, most)
  local bounds = document:bounds()
  local body = ("Width x height in %s, up to %d each. The top left stays in place."):format(
    unit,
    most
  )
  dialog.askSize("Resize " .. document.name, body, bounds, most, function(width, height)
    document:resize(width, height)
  end)
end
