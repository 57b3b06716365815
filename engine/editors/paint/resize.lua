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
  dialog.prompt("Resize " .. document.name, body, bounds.w .. " x " .. bounds.h, function(value)
    local across, down = value:match("^(%d+)[%sxX,*]+(%d+)$")
    local width, height = tonumber(across or "0", 10), tonumber(down or "0", 10)
    if math.min(width, height) < 1 or math.max(width, height) > most then
      return ("Give two numbers from 1 to %d, such as 64 x 32."):format(most)
    end
    document:resize(width, height)
  end)
end
