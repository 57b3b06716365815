-- Text is edited as UTF-8, and saved in the encoding that it came in.

local UTF8_MARK = "\xef\xbb\xbf"
local UTF16_UNITS = { ["\xff\xfe"] = "<I2", ["\xfe\xff"] = ">I2" }
local FIRST_PAIRED, HIGH_SURROGATE, LOW_SURROGATE = 0x10000, 0xd800, 0xdc00

local encoding = {}

---@param bytes string
---@return string text
---@return string mark the byte-order mark, which may be empty
function encoding.decode(bytes)
  local start = bytes:sub(1, 2)
  local mark = UTF16_UNITS[start] and start or bytes:sub(1, 3) == UTF8_MARK and UTF8_MARK or ""
  return mark == "" and bytes or formats.text(bytes), mark
end

---@param text string
---@param mark string
---@return string bytes
function encoding.encode(text, mark)
  local unit = UTF16_UNITS[mark]
  if not unit then return mark .. text end
  return mark
    .. text:gsub(utf8.charpattern, function(character)
      local code = utf8.len(character) and utf8.codepoint(character) or 0xfffd
      if code < FIRST_PAIRED then return unit:pack(code) end
      code = code - FIRST_PAIRED
      return unit:pack(HIGH_SURROGATE + (code >> 10)) .. unit:pack(LOW_SURROGATE + (code & 0x3ff))
    end)
end

return encoding
