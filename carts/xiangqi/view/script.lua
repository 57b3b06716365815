-- Text that may hold Chinese. The console's font has none, as a character needs 11 pixels where a
-- letter has 5, so hanzi.png has the few that the ready phrases need.
local CHARACTERS = "你好加油棋哎呀等一下得再局多謝"
local SIZE, SHORT = 12, 8

local script = { TALL = SIZE }

local hanzi = newFont(image("hanzi"), SIZE, SIZE, { characters = CHARACTERS })

local IS_HANZI = {}
for character in CHARACTERS:gmatch(utf8.charpattern) do
  IS_HANZI[character] = true
end

-- Whether a character can be shown.
---@param character string
---@return boolean
function script.has(character)
  return IS_HANZI[character] or fontHas(character)
end

local function widthOf(character)
  return IS_HANZI[character] and SIZE or textWidth(character)
end

---@param words string
---@return integer
function script.width(words)
  local width = 0
  for character in words:gmatch(utf8.charpattern) do
    width = width + widthOf(character)
  end
  return width
end

---@param words string one line
---@return integer
function script.height(words)
  for character in words:gmatch("[\xe4-\xe9][\x80-\xbf]*") do
    if IS_HANZI[character] then return SIZE end
  end
  return SHORT
end

-- Breaks lines at spaces, or anywhere in a word that is too long.
---@param words string
---@param width integer
---@return string[]
function script.wrap(words, width)
  local lines, row, used = {}, "", 0
  for character in words:gmatch(utf8.charpattern) do
    if used + widthOf(character) > width then
      local head, tail = row:match("^(.*) (.-)$")
      if not head or character == " " then
        head, tail = row, ""
      end
      lines[#lines + 1], row, used = head, tail, script.width(tail)
    end
    if row ~= "" or character ~= " " then
      row, used = row .. character, used + widthOf(character)
    end
  end
  lines[#lines + 1] = row
  return lines
end

---@param words string one line
---@param x number
---@param y number
---@param color integer
function script.draw(words, x, y, color)
  if script.height(words) == SHORT then
    text(words, x, y, color)
    return
  end
  for character in words:gmatch(utf8.charpattern) do
    font(IS_HANZI[character] and hanzi or "default")
    x = x + text(character, x, IS_HANZI[character] and y or y + 3, color)
  end
  font()
end

return script
