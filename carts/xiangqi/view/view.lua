-- Puts a whole picture together. Drawing changes no state, so it can be done for any seat.
local board = require "rules.board"
local colors = require "view.colors"
local overlays = require "view.overlays"
local plates = require "view.plates"
local tabletop = require "view.tabletop"
local title = require "view.title"

local view = {}

---@param app App
---@param seat? Seat nil on the title
function view.draw(app, seat)
  clear(colors.INK)
  local m, fx, icons = app.match, app.effects, app.preferences[seat and seat.player or 1].icons
  if not (m and fx and seat) then
    if m and fx then
      tabletop.draw(m.game, fx, icons)
      overlays.drawBanner(fx)
    end
    return (app.screens.name == "title" and title or require "view.pages").draw(app)
  end
  local game = seat.browser and seat.browser.shown or m.game
  tabletop.draw(game, fx, icons, seat)
  if m.hint then tabletop.drawHint(m.hint, seat.bottom) end
  overlays.drawBanner(fx)
  for _, side in ipairs({ board.RED, board.BLACK }) do
    plates.draw(m, game, side, side == seat.bottom, icons)
  end
  if seat.browser then
    require("view.review").draw(m, seat)
  else
    require("view.pane").draw(app, seat)
  end
  if seat.dialog and not seat.pane.draft then overlays.drawDialog(seat.dialog) end
end

return view
