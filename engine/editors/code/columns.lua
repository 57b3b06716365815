-- Between the bytes of a line and the columns of monospaced text, where a character may take
-- several bytes and a tab several columns.

local TAB = 4
local CHARACTER = ".[\x80-\xbf]*"
local SPECIAL = "[\t\x80-\xff]"

local columns = {}

local function advance(column, character)
  return character == "\t" and column + TAB - column % TAB or column + 1
end

---The column that follows the first `col` bytes.
---@param line string
---@param col integer
---@return integer
function columns.of(line, col)
  line = line:sub(1, col)
  if not line:find(SPECIAL) then return #line end
  local column = 0
  for character in line:gmatch(CHARACTER) do
    column = advance(column, character)
  end
  return column
end

---The bytes before the gap between characters that is nearest to a column.
---@param line string
---@param wanted number
---@return integer
function columns.at(line, wanted)
  if not line:find(SPECIAL) then return math.clamp(math.round(wanted), 0, #line) end
  local column = 0
  for start, character in line:gmatch("()(" .. CHARACTER .. ")") do
    local after = advance(column, character)
    if wanted < (column + after) / 2 then return start - 1 end
    column = after
  end
  return #line
end

---One character on, or back.
---@param line string
---@param col integer
---@param way 1|-1
---@return integer
function columns.step(line, col, way)
  repeat
    col = col + way
  until col <= 0 or col >= #line or not line:find("^[\x80-\xbf]", col + 1)
  return math.clamp(col, 0, #line)
end

---Text with spaces for its tabs, given the column that it starts in.
---@param text string
---@param column integer
---@return string
function columns.expand(text, column)
  if not text:find("\t", 1, true) then return text end
  return (
    text:gsub(CHARACTER, function(character)
      local before = column
      column = advance(column, character)
      return character == "\t" and (" "):rep(column - before) or nil
    end)
  )
end

return columns
