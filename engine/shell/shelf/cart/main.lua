-- The shelf. The `shelf` table comes from engine/shell/shelf/shelf.c.

local browser = require "browser"
local room = require "room"
local view = require "view"

local state, furniture

function init()
  state = browser.new(shelf.count(), shelf.focus())
  furniture = room.paint()
end

function update()
  local wish = browser.step(state)
  if state.count > 0 then shelf.focus(state.index) end
  if wish then shelf.ask(wish) end
end

function draw()
  view.draw(state, furniture)
end
