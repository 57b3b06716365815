-- Draws what changes: the picture on the television, the caption and the cartridges.

local Ease = require "cairn.ease"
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

local function picture(state, cart)
  local screen = layout.screen(state.screenHeight)
  room.television(screen)
  clip(screen.x, screen.y, screen.w, screen.h)
  if not cart then
    message(screen, "No carts here yet", "Make one with\n\ncairn new mygame")
  elseif cart.problem then
    message(screen, "No preview", cart.problem)
  elseif shelf.drawScreen(screen.x, screen.y + (screen.h - cart.height) // 2) then
    static(screen, (TUNING_FRAMES - state.age) * 6)
  else
    static(screen, 60)
  end
  clip()
end

local function caption(state, cart)
  local area, play = layout.CAPTION, layout.PLAY
  clip(area.x, area.y, area.w + 4, area.h)
  local scale = textWidth(cart.title) * 2 <= area.w and 2 or 1
  local _, height = text(cart.title, area.x, area.y, 7, { scale = scale, shadow = 0 })
  local y = area.y + height + 2
  local place = cart.file == "." and "this folder" or cart.file
  for _, detail in ipairs { cart.author ~= "" and "by " .. cart.author or "", place } do
    if detail ~= "" then
      text(detail, area.x, y, 5, { shadow = 0 })
      y = y + textHeight() + 1
    end
  end
  clip()

  local sunk = state.launch and 2 or 0
  rectFill(play.x, play.y + 2, play.w, play.h - 2, 16, 3)
  rectFill(play.x, play.y + sunk, play.w, play.h - 2, state.overPlay and 19 or 18, 3)
  text("▶ Play", play.x + play.w / 2, play.y + 5 + sunk, 12, { align = "center" })
end

local function hints(state)
  local x, y = layout.CASE.x + 3, layout.HEIGHT - 12
  for _, hint in ipairs { { "←↑↓→", "choose" }, { "Enter", "play" } } do
    x = x + text(hint[1], x, y, 6) + 3
    x = x + text(hint[2], x, y, 4) + 8
  end
  local place = ("%d / %d"):format(math.min(state.index, state.count), state.count)
  if state.count > layout.ROWS * layout.COLUMNS then place = place .. " ▼" end
  text(place, layout.MORE.x + layout.MORE.w, y, 4, { align = "right" })
end

---@param state Browser
---@param furniture Furniture
function view.draw(state, furniture)
  local cart = state.count > 0 and shelf.cart(state.index) or nil
  drawImage(furniture.wall, 0, 0)
  picture(state, cart)
  if cart then caption(state, cart) end
  shelves(state, furniture.plank)
  hints(state)
  if state.launch then
    dither(Ease.inQuad(state.launch))
    rectFill(0, 0, layout.WIDTH, layout.HEIGHT, 0)
    dither()
  end
end

return view
