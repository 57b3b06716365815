-- The list of completions, and the strip that tells of a function in the API or the cart.

local Rect = require "ui.rect"
local commands = require "ui.commands"
local pointer = require "ui.pointer"
local theme = require "ui.theme"
local widgets = require "ui.widgets"

local ROWS, PAD = 7, 3
local LONGEST_PARAMETERS = 28
local STRIP = 2 * theme.LINE + 2 * PAD

local assist = {}

---@param room Rect it lies over the bottom of this, or the top if the caret is there
---@param caret Rect
---@param entry Entry
---@param argument integer? the one to stress
function assist.drawSignature(room, caret, entry, argument)
  if not entry.parameters then return end
  room = room:inset(0)
  local strip = caret.y + caret.h > room.y + room.h - STRIP and room:cutTop(STRIP)
    or room:cutBottom(STRIP)
  widgets.fill(strip, theme.RAISED)
  strip = strip:inset(theme.GAP + 1, PAD)
  local row = strip:cutTop(theme.LINE)
  local function write(piece, color)
    row:cutLeft((text(piece, row.x, row.y + 1, color)))
  end
  font("mono")
  write(entry.name, theme.COOL_LIGHT)
  write("(", theme.MUTED)
  for i, parameter in ipairs(entry.parameters) do
    write(parameter, i == argument and theme.ACCENT or theme.TEXT)
    if i < #entry.parameters then write(", ", theme.MUTED) end
  end
  write(entry.returns ~= "" and ") → " .. entry.returns or ")", theme.MUTED)
  font()
  widgets.label(strip, entry.help:gsub("`", ""), theme.MUTED)
end

local function parametersOf(offer)
  local names = offer.entry and offer.entry.parameters
  if not names then return "" end
  local list = table.concat(names, ", ")
  return "("
    .. (#list > LONGEST_PARAMETERS and list:sub(1, LONGEST_PARAMETERS - 3) .. "..." or list)
    .. ")"
end

---@param room Rect
---@param start Rect the first character of what is being completed
---@param list Completion
---@param accept fun(offer: Offer)
function assist.drawOffers(room, start, list, accept)
  local rows, longest = math.min(#list.offers, ROWS), 0
  for _, offer in ipairs(list.offers) do
    longest = math.max(longest, #offer.text + #parametersOf(offer))
  end
  local box = Rect.new(
    start.x - PAD - 1,
    start.y + start.h + 1,
    longest * theme.CHAR + 2 * PAD + 24,
    rows * theme.LINE + 2
  )
  if box.y + box.h > room.y + room.h - STRIP then box.y = start.y - box.h - 1 end
  box.x = math.max(math.min(box.x, room.x + room.w - box.w), room.x)
  widgets.fill(box, theme.PANEL, 2)
  widgets.outline(box, theme.EDGE, 2)
  box = box:inset(1)
  local first = math.clamp(list.index - rows // 2, 1, #list.offers - rows + 1)
  for index = first, first + rows - 1 do
    local offer, row = list.offers[index], box:cutTop(theme.LINE)
    local hovered = pointer.area(row, { press = commands.bind(accept, offer) })
    if index == list.index or hovered then
      widgets.fill(row, index == list.index and theme.SELECTION or theme.RAISED)
    end
    if index == list.index then widgets.label(row:inset(PAD, 0), "Tab", theme.FAINT, "right") end
    font("mono")
    text(offer.text, row.x + PAD, row.y + 1, offer.entry and theme.COOL_LIGHT or theme.TEXT)
    text(parametersOf(offer), row.x + PAD + #offer.text * theme.CHAR, row.y + 1, theme.MUTED)
    font()
  end
end

return assist
