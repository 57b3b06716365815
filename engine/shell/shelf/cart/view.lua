-- Draws what changes: the picture on the television, and the cartridges.

local Ease = require "cairn.ease"
local caption = require "caption"
local layout = require "layout"
local room = require "room"

local LABEL_SIDE = 42
local LIFT = 6
local TUNING_FRAMES = 8

-- Dark, middle and light. Bundled carts take these in turn; the user's own are grey.
local SHELLS = {
  { 8, 9, 10 },
  { 24, 25, 26 },
  { 16, 17, 18 },
  { 20, 21, 22 },
  { 28, 29, 30 },
  { 13, 14, 15 },
}
local OWN_SHELL = { 3, 4, 5 }

local view = {}

local function cartridge(index, area)
  local cart = shelf.cart(index)
  local dark, middle, light =
    table.unpack(cart.file and OWN_SHELL or SHELLS[(index - 1) % #SHELLS + 1])
  local x, y, w, h = area.x, area.y, area.w, area.h
  rectFill(x + 2, y + 2, w, h - 2, 0, 2)
  rectFill(x, y, w, h, dark, 2)
  rectFill(x, y, w - 1, h - 1, light, 2)
  rectFill(x + 1, y + 1, w - 2, h - 2, middle, 2)
  for row = y + 3, y + 5, 2 do
    rectFill(x + 8, row, w - 16, 1, dark)
  end
  triFill(x + w / 2 - 3, y + h - 5, x + w / 2 + 2, y + h - 5, x + w / 2, y + h - 3, dark)

  local left, top = x + (w - LABEL_SIDE) / 2, y + 8
  rectFill(left - 1, top - 1, LABEL_SIDE + 2, LABEL_SIDE + 2, dark)
  if shelf.drawLabel(index, left, top) then return end
  rectFill(left, top, LABEL_SIDE, LABEL_SIDE, 1)
  local mark = cart.problem and "!" or utf8.char(utf8.codepoint(cart.title .. "?"))
  text(mark, left + LABEL_SIDE / 2 + 1, top + 12, light, { align = "center", scale = 3 })
end

local function shelves(state, plank)
  local case, first, last = layout.CASE, layout.visible(state.scroll)
  clip(case.x, case.y, case.w, case.h)
  for index = first, last, layout.COLUMNS do
    drawImage(plank, case.x, layout.cartridge(index, state.scroll).y + layout.CART_HEIGHT)
  end
  for index = first, math.min(last, state.count) do
    local area = layout.cartridge(index, state.scroll)
    if index == state.index then
      area.y = area.y - math.round(LIFT * Ease.outBack(state.age / 10))
    elseif index == state.hovered then
      area.y = area.y - 2
    end
    cartridge(index, area)
    if index == state.index then
      rectStroke(area.x - 2, area.y - 2, area.w + 4, area.h + 4, 7, 4)
    end
  end
  clip()
end

local function static(screen, rows)
  for _ = 1, rows do
    dither(math.random() * 0.6)
    rectFill(screen.x, screen.y + math.random(0, screen.h - 2), screen.w, 2, math.random(2, 5))
  end
  dither()
end

local function message(screen, heading, body)
  text(heading, screen.x + 6, screen.y + 8, 18)
  text(body, screen.x + 6, screen.y + 22, 6, { width = screen.w - 12 })
end

local function picture(state, cart, ornaments)
  local screen = layout.screen(state.screenHeight)
  room.television(screen, ornaments)
  clip(screen.x, screen.y, screen.w, screen.h)
  if not cart then
    message(screen, "No carts here yet", "Choose New cart to make one.")
  elseif cart.problem then
    message(screen, "No preview", cart.problem)
  elseif shelf.drawScreen(screen.x, screen.y + (screen.h - cart.height) // 2) then
    static(screen, (TUNING_FRAMES - state.age) * 6)
  else
    static(screen, 60)
  end
  clip()
end

local function count(state)
  local place = ("%d / %d"):format(math.min(state.index, state.count), state.count)
  if state.count > layout.ROWS * layout.COLUMNS then place = place .. " ▼" end
  text(place, layout.MORE.x + layout.MORE.w, layout.MORE.y + 3, 4, { align = "right" })
end

---@param state Browser
---@param furniture Furniture
function view.draw(state, furniture)
  local cart = state.count > 0 and shelf.cart(state.index) or nil
  drawImage(furniture.wall, 0, 0)
  picture(state, cart, furniture.ornaments)
  shelves(state, furniture.plank)
  caption.draw(state, cart)
  count(state)
  if state.launch then
    dither(Ease.inQuad(state.launch))
    rectFill(0, 0, layout.WIDTH, layout.HEIGHT, 0)
    dither()
  end
end

return view
