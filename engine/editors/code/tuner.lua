-- Dragging a number in the code. It keeps its decimals, and changes by one in the last of them.

local lexer = require "code.lexer"

local PIXELS_A_STEP, COARSE = 3, 10
local MOST_DIGITS = 12

---@class Tunable
---@field line integer
---@field col integer
---@field text string with its sign
---@field decimals integer

local tuner = {}

local function isOperand(token)
  return token and token.kind ~= "keyword" and (token.kind ~= "sign" or token.text:find("[%)%]}]"))
end

---The plain decimal number that has the byte after a place.
---@param document TextDocument
---@param place Place
---@return Tunable?
function tuner.at(document, place)
  local token, tokens, index = lexer.at(document, place)
  local decimals = token and token.kind == "number" and token.text:match("^%-?%d*%.?(%d*)$")
  if not token or not decimals or #token.text > MOST_DIGITS then return nil end
  local number = { line = place.line, col = token.col, text = token.text, decimals = #decimals }
  local sign, before = tokens[index - 1], tokens[index - 2]
  if before and before.kind == "space" then before = tokens[index - 3] end
  if sign and sign.text == "-" and not isOperand(before) then
    number.col, number.text = number.col - 1, "-" .. number.text
  end
  return number
end

---@param document TextDocument
---@param number Tunable follows the changes
---@param startX integer
---@return Drag
function tuner.drag(document, number, startX)
  local original, scale = number.text, tonumber("1e" .. number.decimals)
  local units, lastX = math.round(tonumber(original) * scale), startX
  local start = units
  local afterMinus = document.content.lines[number.line]:sub(number.col, number.col) == "-"
  document:seal()
  local function move(x, _, event)
    local steps = math.sign(x - lastX) * (math.abs(x - lastX) // PIXELS_A_STEP)
    units, lastX = units + steps * (event.shift and COARSE or 1), lastX + steps * PIXELS_A_STEP
    local text = units == start and original
      or ("%." .. number.decimals .. "f"):format(units / scale)
    if afterMinus and units < 0 then text = " " .. text end -- or it would start a comment
    document:replaceIn(number.line, number.col, number.col + #number.text, text)
    number.text = text
  end
  return {
    move = move,
    finish = function()
      document:seal()
    end,
  }
end

return tuner
