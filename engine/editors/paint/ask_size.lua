-- Asks for a width and a height.

local dialog = require "ui.dialog"

---@param title string
---@param body string
---@param size {w: integer, h: integer} to start from
---@param most integer
---@param accept fun(width: integer, height: integer): string? returns a complaint to keep asking
return function(title, body, size, most, accept)
  dialog.prompt(title, body, size.w .. " x " .. size.h, function(value)
    local across, down = value:match("^(%d+)[%sxX,*]+(%d+)$")
    local side = value:match("^%d+$") or "0"
    local width, height = tonumber(across or side, 10), tonumber(down or side, 10)
    if math.min(width, height) < 1 or math.max(width, height) > most then
      return ("Give two numbers from 1 to %d, such as 64 x 32."):format(most)
    end
    return accept(width, height)
  end)
end
