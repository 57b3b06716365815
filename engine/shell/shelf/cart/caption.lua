-- What the shelf says about the selected cart, and the buttons that act on it.

local layout = require "layout"

local AREA = layout.CAPTION
local LINE, GAP = 9, 6
local BYLINE_Y, ABOUT_Y, SUMMARY_Y = AREA.y + 17, AREA.y + 27, AREA.y + 46

-- The edge, the face, the face under the pointer, the label and the key.
local PLAY_COLORS, OTHER_COLORS = { 16, 18, 19, 12, 16 }, { 2, 3, 4, 7, 18 }

local caption = {}

---`line`, cut short with an ellipsis if it is wider than `width`.
local function fitted(line, width)
  if textWidth(line) <= width then return line end
  while line ~= "" and textWidth(line .. "…") > width do
    line = line:match("^(.*)[^\128-\191]") or ""
  end
  return line .. "…"
end

local function write(line, y, color, width)
  text(fitted(line, width or AREA.w), AREA.x, y, color, { shadow = 0 })
end

local function title(cart)
  if textWidth(cart.title) * 2 > AREA.w then return write(cart.title, AREA.y + 6, 7) end
  text(cart.title, AREA.x, AREA.y, 7, { scale = 2, shadow = 0 })
end

local function byline(cart)
  local players = cart.players == 1 and "1 player"
    or cart.players and ("1–%d players"):format(cart.players)
    or ""
  text(players, AREA.x + AREA.w - 5, BYLINE_Y, 27, { align = "right", shadow = 0 })
  local parts = { cart.file == "." and "this folder" or cart.file }
  if cart.author ~= "" then table.insert(parts, 1, "by " .. cart.author) end
  write(table.concat(parts, " · "), BYLINE_Y, 4, AREA.w - 5 - textWidth(players) - GAP)
end

local function about(cart)
  local lines = textWrap(cart.about, AREA.w)
  write(lines[1] or "", ABOUT_Y, 6)
  write(table.concat(lines, " ", 2), ABOUT_Y + LINE, 6)
end

local function action(state, shown)
  local isPlay = shown.wish == "play"
  local edge, face, lit, ink, keyInk = table.unpack(isPlay and PLAY_COLORS or OTHER_COLORS)
  local y = shown.y + (isPlay and state.launch and 2 or 0)
  rectFill(shown.x, shown.y + 2, shown.w, shown.h - 2, edge, 3)
  rectFill(shown.x, y, shown.w, shown.h - 2, state.pointed == shown.wish and lit or face, 3)
  local key = fitted(shelf.key(shown.button), shown.w - textWidth(shown.label) - 8)
  local x = shown.x + (shown.w - textWidth(key) - 4 - textWidth(shown.label)) // 2
  text(key, x, y + 4, keyInk)
  text(shown.label, x + textWidth(key) + 4, y + 4, ink)
end

---@param state Browser
---@param cart ShelfCart? nil on an empty shelf
function caption.draw(state, cart)
  for _, shown in ipairs(layout.ACTIONS) do
    if cart or shown.wish == "new" then action(state, shown) end
  end
  if not cart then return end
  title(cart)
  byline(cart)
  about(cart)
  write(cart.summary, SUMMARY_Y, 18)
end

return caption
